from html.parser import HTMLParser
from random import Random

import pytest

import belot
from belot import Contract, Match, Round
from belot.cards.card import symbol
from belot.display.text import csv_cell
from games import DEAL, PLAY, RICH_DEAL, RICH_PLAY, SAMPLES, played_out

HOSTILE = '<script>alert(1)</script><img src=x onerror="y"> [bold]&amp; \x1b[2J\u202e'
PLAYED = Round(deal=DEAL, calls="pass H pass pass pass", played=PLAY)


class Page(HTMLParser):
    """The elements, cards and text of a drawing. It checks that the tags nest."""

    def __init__(self, value):
        super().__init__()
        self.open, self.tags, self.cards, self.text = [], set(), [], ""
        self.feed(value._repr_html_())
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.cards += [value for name, value in attrs if name == "title"]
        if tag != "br":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


def rows(value):
    return [" ".join(line.split()) for line in str(value).splitlines()]


def test_the_score_sheet():
    (match,) = belot.read_matches(SAMPLES / "version-1.belot")
    assert rows(match)[-9:] == [
        "1 West ♥ by East 54:158 made 5 16 5 16",
        "2 South ♥ by East 81:81 8 hanging 8 0 13 16",
        "3 East — thrown in 13 16",
        "4 North — thrown in 13 16",
        "5 West AT XX by South 348:60 made, capot, +8 hanging 172 0 185 16",
        "6 South ♠ X by West 0:252 made, capot 0 50 185 66",
        "7 East NT by North 136:124 made 14 12 199 78",
        "",
        "North-South win 199:78.",
    ]
    assert "North-South win 199:78." in Page(match).text
    assert rows(Match(hanging=3))[-1] == "Level at 0:0, with 3 hanging. West deals next."


def test_the_score_shows_its_working():
    round = Round(deal=RICH_DEAL, calls="AT X pass pass pass", hanging=7, played=RICH_PLAY)
    assert {
        "East: tierce to A♠, cancelled",
        "West: belot with Q♣",
        "Cards 248 0",
        "Last trick 10 0",
        "Belots 0 40",
        "Declarations 270 0",
        "Capot 90 0",
        "Hanging collected 7 0",
        "Written 139 0",
        "North-South write the pot of 132 (658 points in tens, doubled by the contra).",
    } <= set(rows(round.score))
    assert str(round).endswith(str(round.score))


def first_round_with(wanted, **options):
    random = Random(1)
    rounds = (played_out(Round(seed=seed, **options), random) for seed in range(10_000))
    return next(r for r in rounds if r.score and r.contract.multiplier == 1 and wanted(r.score))


def test_a_tie_and_a_shared_last_digit_are_explained():
    tie = first_round_with(lambda score: score.outcome == "hanging", hanging=5).score
    assert f"Left hanging: {tie.hanging}, with 5 from before." in rows(tie)
    sixes = first_round_with(
        lambda score: score.outcome == "made" and score.points.ns % 10 == score.points.ew % 10 == 6,
        rules="official",
    )
    assert "Both end in 6, so the team with fewer points rounds up." in rows(sixes.score)
    assert "rounds up" not in str(PLAYED.score)


def test_an_auction_prints_from_the_first_seat_to_call():
    assert rows(belot.Auction("E", "pass H X pass NT")) == [
        "North West South East",
        "pass ♥ X pass",
        "NT ?",
        "",
        "West to call.",
    ]


def test_drawings_show_the_right_cards():
    pack = sorted(PLAY.split())
    position = belot.Position(DEAL, Contract("H", "E")).play("JD 7D")
    assert sorted(Page(belot.Deal(DEAL)).cards) == pack
    assert sorted(Page(position).cards) == sorted([*pack, "JD", "7D"])
    assert sorted(Page(PLAYED).cards) == sorted(pack * 2)
    assert len(Page(Round(seed=1)).cards) == 20
    assert "South leads" in Page(belot.table(DEAL)).text
    assert f"Best card: {symbol(belot.solve(position).best)}" in Page(belot.solve(position)).text
    assert "Written516" in Page(PLAYED.score).text
    assert "Hearts by East." in Page(PLAYED.auction).text


@pytest.mark.parametrize("wrap", [lambda round: round, lambda round: Match().add(round)])
def test_tags_stay_text(wrap):
    value = wrap(PLAYED.with_tags({"North": HOSTILE}))
    page = Page(value)
    assert page.tags <= {"div", "span", "br", "table", "tr", "th", "td"}
    shown = "North: " + HOSTILE.replace("\x1b", r"\x1b").replace("\u202e", r"\u202e")
    assert shown in page.text
    assert shown in str(value)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("+x", "'+x"),
        ("\t=1\r", r"\t=1\r"),
        ('North: x;=1+1; "@A1', "North: x;'=1+1;' \"@A1"),
        ("Петък; 6-7", "Петък; 6-7"),
    ],
)
def test_a_spreadsheet_never_runs_a_cell(text, cell):
    assert csv_cell(text) == cell
