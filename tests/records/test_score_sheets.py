"""Results without cards, score sheets, and the meaning of older format versions."""

import io
import pickle
from pathlib import Path
from random import Random

import pytest

import belot
from belot import BelotError, Contract, Match, NotationError, Round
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
        assert text_of(each).startswith('[Version "3"]')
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
        "Ние;Вие\n10;6\n# 10;6\n;16\nпочивка\n14;12\n\nПобедител: Вие",
        "Ние;Вие\n0;0\n10;6\n10;22\n10;22\n24;34",
        "Ние;Вие\n10;6\n-;-\n10;22\n24;34\nКраен резултат;;",
        ";Ние;Вие\n;10;6\n;10;22\n;24;34\nСбор:;24;34",
        ";Ние;Вие\n;10;6\n;;22\n;24;34\nGrand total;24;34",
        "Ние;Вие\n10;6\n10+0=10;6+16=22\n10 + 14 = 24;22 + 12 = 34",
        "Ние;Вие\n10;6\n0;16\n12+2;12",
        "Ние;Вие\n10;6\n0;16\n14;12\n24;34",
        "Ние;Вие\n10;6\nвътре;16\n14;12",
        "Ние;Вие\n10;6\n0 (вътре);16\n\nстр. 2\nВие;Ние\n12;14",
        "No;Вие;Иван и Ана\n1;6;10\n2;16;\n3;12;14\n4;;\n5;;",
        "Дата,WE,THEY\n26.12,10,6\n26.12,0,16\n27.12,14,12",
        'Ние (Ива и Иво);Вие (Ана и Ян);Бележка\n10;6;"на два\nреда"\n0;16;19:30\n14;12;Ние',
        "Ние;Вие;Раздава;Анонси\n10;6;Иван;\n0;16;Юг;\n14;12;;терца, 50",
        "Ива;Иво\n1.0E+01;６\n0E+00;16\n14;12",
        "Ние;Вие\nточки;точки\n10;6\nлоша игра\n;16 вътре\nНие;Вие\n14;12\nПобедител;Вие",
        "Ние   Вие\n 10   6\n# tea\n  0  16\n 14  12",
        '№;NS;EW;Игра\n#1;10;6;купа от Север\n#2;0;16;\n;14.0;12;"БК от Юг"\nОбщо;24;34',
    ],
)
def test_paper_sheets(text):
    assert match_in(text).totals == (24, 34)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ние;Вие\n10;6\n16", "line 3: .*fewer or more numbers"),
        ("Ива;Иво\nn/a;6\n10;6", "line 2: .*not 'n/a'"),
        *(
            (f"Ние;Вие\n10;6\n{c};{c}\n0;16", "line 3: .*whole number")
            for c in ("#REF!", "n/a", "?")
        ),
        ("Ние;Вие\n1;6", "line 2: no deal writes 1:6"),
        ("Ние;Вие\n0;6", "line 2: no deal writes 0:6"),
        ("Ние;Вие;Игра\n10;6;без коз", "line 2: no such deal writes 10:6"),
        ("Ние;Вие;Контра\n10;6;да", "line 2: no such deal writes 10:6"),
        ("Ние;Вие;Висящи\n10;6\n9;7;8", "line 3: .*does not agree with 'Висящи'"),
        ("10;6\nНие;Вие\n0;16", "line 1: '10;6' looks like a result"),
        ("Ние;Вие\n10;6\n10;22\n24;34", "line 4: .*running totals"),
        ("Ние;Вие\n10;6\n;22\n24;34", "line 4: .*running totals"),
        ("Ние;Вие\n10;6\n0;16\n10;22", "line 4: .*a deal or the sum"),
        ("Ние;Вие\n10;6\n10;22\n24;34\n50;34\n49;41\n65;41", "line 6: .*does not rise"),
        ("Ние;Вие\n10;6\n10+0;6+16\n20+14;22+12", "line 4: .*does not follow"),
        ("Ние;Вие\n10;6\n\nНие;Вие\n0;16", "line 5: the match is at 10:6"),
        ("Ние;Вие;;Ние;Вие\n10;6;;0;16", "line 1: .*is not a tag"),
        (f"H by N, 100:62\n{TALLY}", "line 1: .*looks like a result"),
        (f"купа 10:6\n{TALLY}", "line 1: .*looks like a result"),
        (f"Ние 140, Вие 120\n{TALLY}", "line 1: .*looks like a result"),
        (f"{TALLY};{TALLY}", "line 2: .*is not a tag"),
        ('[Tally "H XX by N, 252:0"]', "could be written or counted"),
        ('[Tally "H by WE, 100:62"]', "write NS or EW"),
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
    ("tag", "meant"),
    [
        ('[Tаlly "S by N, 100:62"]', "Tally"),
        ('[Taly "S by N, 1OO:62 8:0"]', "Tally"),
        ('[Rule "official"]', "Rules"),
        ('[Tочки "10:6"]', "Tally"),
        ('[Кантра "да"]', "Contra"),
        ('[Last "S by N, 100:62"]', "Tally"),
    ],
)
def test_a_misspelt_tag_is_refused_unless_the_file_has_an_older_version(tag, meant):
    with pytest.raises(NotationError, match=f"line 2: .*looks like {meant}"):
        match_in(TALLY + tag)
    for version in (1, 2):
        assert len(match_in(f'[Version "{version}"]\n{TALLY}{tag}').rounds[0].tags) == 1


@pytest.mark.parametrize("line", ["#{}", "# {}", "% {}", "//{}", "{{{}}}", '[Note "x"] # {}'])
def test_a_result_in_a_comment_stays_a_comment(line):
    match = match_in(f"{TALLY}\n{line.format(TALLY.strip())}\n{TALLY}")
    assert (match.totals, match.rounds[1].comments) == ((12, 20), (TALLY.strip(),))


def test_ordinary_text_stays_text():
    names = ("Event", "Date", "Site", "Players", "Table", "Round", "Note", "North", "Място")
    tags = "".join(f'[{name} "26.12.2026"]\n' for name in names)
    text = f"Friday 19:30 [home]\n26.12.2026\n# won by Ivan, 2:1\n{tags}{{a close one}}\n{TALLY}"
    assert match_in(text).totals == (6, 10)


@pytest.mark.parametrize(
    ("version", "tags"),
    [
        (1, {"Claim": "S", "Totals": "140:120"}),
        (1, {"Claim": "Ivan says he won", "Leader": "Ivan"}),
        (2, {"Contract": "spades", "Result": "16:0", "Анонси": "W: нищо", "Контра": "да"}),
    ],
)
def test_later_tags_are_free_text_in_older_versions(version, tags):
    round = Round(deal=DEAL, calls="pass H pass pass pass", played=PLAY)
    text = text_of(round).replace('"3"', f'"{version}"')
    match = match_in(text + "".join(f'[{name} "{value}"]' for name, value in tags.items()))
    assert match == match_in(text_of(match)) == Match(rounds=[round.with_tags(tags)])


def test_older_versions_keep_their_reading_of_a_doubtful_tally():
    assert match_in('[Version "2"]\n[Tally "H by WE, 62:100"]\n[Tally "1:6"]').totals == (7, 16)
    assert match_in('[Version "1"]\n[Tally "H XX by N, 252:0"]').totals == (100, 0)


def test_a_version_2_record_opens_whole():
    text = (SAMPLES / "version-2.belot").read_text(encoding="utf-8")
    match = match_in(text)
    assert [(score.ns, score.ew) for score in match.scores] == [(10, 6), (6, 10), (35, 0), (0, 16)]
    assert match.totals == (91, 52)
    assert match_in(text_of(rounds_in(text))) == match
    assert tuple(rounds_in(text)) == match.rounds


@pytest.mark.parametrize("tally", ["-10:6", "10:-6", "H by E, -76:86"])
def test_a_minus_sign_is_not_dropped_from_a_tally(tally):
    with pytest.raises(belot.NotationError, match="below zero"):
        list(belot.read(io.StringIO(f'[Tally "{tally}"]')))
