"""Scores as people keep them, format version 2, and lines that must not go unmentioned."""

import io
import pickle
import warnings
from pathlib import Path
from random import Random

import pytest

import belot
from belot import BelotError, Contract, Match, NotationError, Round, Tally
from command import run
from games import DEAL, PLAY, SAMPLES, played_out, rounds_in, stream_of, text_of

pytestmark = pytest.mark.filterwarnings("error")

UNTIDY = Path(__file__).parents[1] / "cases" / "untidy"
TALLY = '[Tally "H by E, 62:100"]\n'
CLAIM = (UNTIDY / "claim.belot").read_text(encoding="utf-8")
HEARTS = Contract("H", "N")


def match_in(text):
    (match,) = belot.read_matches(stream_of(text))
    return match


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("as_counted.belot", (55, 28)),
        ("claim.belot", (35, 0)),
        ("paper_sheet.csv", (24, 34)),
        ("semicolon_empty_first_cell.csv", (26, 22)),
    ],
)
def test_untidy_files_score_and_write_back(name, totals):
    text = (UNTIDY / name).read_text(encoding="utf-8")
    match = match_in(text)
    assert match.totals == totals
    assert match == match_in(text.replace(";", ",")) == match_in(text_of(match))
    assert pickle.loads(pickle.dumps(match)) == match


def test_kinds_in_a_record_stand_for_the_seats_cards():
    (round,) = belot.read(UNTIDY / "bridge_habits.belot")
    assert round == Round(deal=DEAL, calls="pass H pass pass pass")
    assert [each.name for each in round.position.declarations["W"]] == ["fifty to Q♣"]
    with pytest.raises(NotationError, match="line 5: West"):
        rounds_in((UNTIDY / "bridge_habits.belot").read_text("utf-8").replace("кварта", "сто"))


def test_dashes_underline_the_heading_or_are_a_deal_thrown_in():
    assert [bool(score) for score in match_in("Ние;Вие\n-;-\n10;6\n-;-").scores] == [True, False]


def test_a_dash_is_not_dropped_from_an_auction():
    with pytest.raises(NotationError, match=r"line 3: .* could be a pass"):
        list(belot.read(UNTIDY / "dash_for_pass.belot"))


def test_a_match_starts_from_totals():
    match = Match("official", totals=(140, 120), dealer="N")
    won = match.add_written((14, 12))
    assert (won.totals, str(won.winner)) == ((154, 132), "NS")
    assert "Totals at the start: 140:120." in str(won)
    assert match != Match("official", dealer="N")
    for each in (match, won):
        assert text_of(each).startswith('[Version "2"]')
        assert match_in(text_of(each)) == pickle.loads(pickle.dumps(each)) == each
    with pytest.raises(BelotError, match="whether it was a capot"):
        match.add_written((25, 0))
    assert not match.add_written((25, 0), capot=True).is_over
    assert match_in(text_of(match.add_written((25, 0), capot=False))).is_over
    with pytest.raises(BelotError, match="it is won"):
        Match(totals=(151, 0))


def test_written_lines_keep_the_same_sheet_as_the_rounds():
    random = Random(1)
    for seed in range(5):
        played = paper = Match()
        while not played.is_over:
            played = played.add(played_out(played.next_round(seed=seed), random))
            score, contract = played.scores[-1], played.rounds[-1].contract
            if score and score.hanging:
                paper = paper.add_result(contract, score.points)
            else:
                paper = paper.add_written((score.ns, score.ew) if score else (0, 0), contract)
        assert paper.scores == played.scores
        assert match_in(text_of(paper)) == paper


def test_a_written_line_holds_the_hanging_points_that_it_collects():
    match = match_in('[Tally "H by E, 8:0"]\n[Tally "pass"]\n[Tally "NT by N, 22:12"]')
    assert [score and score.hanging for score in match.scores] == [8, None, 0]
    assert match.totals == (30, 12)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("H by N, 182:20, capot", (272, 20)),
        ("AT by E, 0:258, валат", (0, 348)),
        ("NT by N, 130:0, capot", (350, 0)),
        ("NT by N, 260:0, capot", (350, 0)),
        ("H by N, 162:0", (162, 0)),
        ("H by N, 252:0, capot", (252, 0)),
        ("H XX by N, 252:0, counted", (252, 0)),
        ("купа от Север/Юг - 100:62", (100, 62)),
    ],
)
def test_points_as_counted_at_the_table(text, points):
    assert rounds_in(f'[Tally "{text}"]')[0].points == points


def test_a_team_as_declarer_is_never_shown_as_a_seat():
    text = '[Tally "H by NS, 100:62"]'
    assert "♥ by North-South" in str(match_in(text))
    (sheet,) = run("score", "-", "--json", stdin=text).json_lines()
    assert sheet["rounds"][0]["contract"]["declarer"] == "NS"


@pytest.mark.parametrize(
    "text",
    [
        "Петък\n\nНие,Вие\n10,6\n,\n0,16\n14,12\n",
        "Вие\tНие\n6\t10\n16\t-\n12\t14",
        "Ние | Вие\n----|----\n10 | 6\n0 | 16\nНие | Вие\n14 | 12",
        "Ние   Вие\n 10   6\n# tea\n  0  16\n 14  12",
        '№;NS;EW;Игра\n#1;10;6;купа от Север\n#2;0;16;\n;14.0;12;"БК от Юг"\nОбщо;24;34',
    ],
)
def test_paper_sheets(text):
    assert match_in(text).totals == (24, 34)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ние;Вие\n10;6\n;16", "line 3: under 'Ние' there must be a whole number"),
        ("Ние;Вие\n10;6\n1O;6", "line 3: .*not '1O'"),
        ("Ние;Вие\n#N/A;6", "line 2: .*not '#N/A'"),
        ("Ние;Вие\n10;6;16", "line 2: .*more numbers"),
        ("Ние;Вие\n100;62", "line 2: 100:62 could be counted points"),
        (";Ние;Вие\n;10;6\ntotal;10;7", "line 3: the rows above add up to 10:6"),
        ('[Tally "H by E, 10:6"]', "no deal in hearts by East writes 10:6"),
        ('[Tally "H by E, 10:0"]', "leaves 10 or 11 hanging"),
        ('[Tally "H XX by N, 232:0, capot"]', "could be written or counted"),
        (CLAIM.replace('Claim "S"', 'Claim "E"'), "line 5: East-West cannot claim"),
        (f'[Version "2"]\n[Totals "soon"]\n{TALLY}', "line 2: 'soon' is not a pair of totals"),
        (f'[Version "2"]\n{TALLY}\n[Totals "6:11"]\n{TALLY}', "line 4: .*at 6:10"),
        (f'[Version "2"]\n{TALLY}[Claim "S"]', "line 3: a claim needs the round's cards"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(NotationError, match=cause):
        match_in(text)


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ('[Tаlly "S by N, 100:62"]', "resembles Tally, in other letters"),
        ('[Taly "x"]', "resembles Tally"),
        ('[Rule "official"]', "resembles Rules"),
        ('[Tочки "x"]', "resembles Точки"),
        ('[Result "S by N, 100:62"]', "holds a result"),
        ('[Totals "6:10"]', 'put .Version "2"'),
        *((f"{mark}{TALLY}", "passed over") for mark in ("#", "# ", ";", "% ", "//", "#2 ")),
        (";[Tally S by N 100:62]", "passed over"),
        ('[Note "x"] # [Hanging "8"]', "passed over"),
        ("# 10:6", "passed over"),
        ("; S by N, 100:62", "passed over"),
        ("{JD 7D AD QD}", "passed over"),
        (f"#2 {DEAL}", "passed over"),
    ],
)
def test_a_line_that_looks_like_data_is_warned_of(line, doubt):
    with pytest.warns(UserWarning, match=f"line 3: .*{doubt}"):
        assert match_in(f"{TALLY}\n{line.strip()}\n{TALLY}").totals == (12, 20)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"H by N, 100:62\n{TALLY}", "line 1: .*passed over"),
        ("10;6\nНие;Вие\n0;16", "line 1: .*passed over"),
        ("Ние;Вие\n# 10;6\n0;16", "line 2: .*passed over"),
        ("Ние;Вие\n10;6\n10;22\n24;34", "line 4: .*running totals"),
        ("Ние;Вие\n10;6\n0;16\n10;22", "line 4: .*if it is the sum"),
        ('[Tally "H XX by N, 252:0"]', "line 1: .*written or counted"),
    ],
)
def test_other_doubts(text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        match_in(text)


def test_ordinary_text_draws_no_warning():
    names = ("Event", "Date", "Site", "Players", "Table", "Round", "Note", "North", "Място")
    tags = "".join(f'[{name} "26.12.2026"]\n' for name in names)
    text = f"Friday 19:30 [home]\n26.12.2026\n# won by Ivan, 2:1\n{tags}{{a close one}}\n{TALLY}"
    assert match_in(text).totals == (6, 10)


def test_the_command_prints_a_warning_on_one_line():
    status, out, err = run("score", UNTIDY / "lookalike_tag.belot")
    assert (status, err.count("\n")) == (0, 1)
    assert "20:12" in out
    assert err.startswith("belot: warning: ")
    assert "line 3" in err


@pytest.mark.parametrize(
    ("version", "tags"),
    [
        ("", {"Claim": "Ivan says he won", "Totals": "see the napkin"}),
        ("", {"Claim": "S", "Totals": "160:90"}),
        ('[Version "1"]\n', {"Claim": "S", "Totals": "140:120"}),
    ],
)
def test_claim_and_totals_are_free_text_in_older_files(version, tags):
    warnings.filterwarnings("ignore", ".*kept as text")
    round = Round(deal=DEAL, calls="pass H pass pass pass", played=PLAY, tags=tags)
    text = text_of(round).replace('[Version "1"]\n', version)
    assert match_in(text) == Match(rounds=[round])
    mixed = Match(rounds=[round]).add_written((10, 6))
    assert match_in(text_of(mixed)) == mixed


def test_a_free_tag_cannot_share_a_round_with_version_2():
    with pytest.raises(BelotError, match="'Claim' is no free tag's name"):
        text_of(Tally(HEARTS, written=(10, 6), tags={"Claim": "x"}))


def test_a_version_2_record_opens_whole_and_is_written_back_the_same():
    text = (SAMPLES / "version-2.belot").read_text(encoding="utf-8")
    match = match_in(text)
    assert [(score.ns, score.ew) for score in match.scores] == [(10, 6), (6, 10), (35, 0), (0, 16)]
    assert match.totals == (91, 52)
    assert text_of(match) == text
    with pytest.warns(UserWarning, match="read_matches keeps them"):
        assert tuple(rounds_in(text)) == match.rounds


@pytest.mark.parametrize("tally", ["-10:6", "10:-6", "H by E, -76:86"])
def test_a_minus_sign_is_not_dropped_from_a_tally(tally):
    with pytest.raises(belot.NotationError, match="below zero"):
        list(belot.read(io.StringIO(f'[Tally "{tally}"]')))
