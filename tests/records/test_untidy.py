"""Files as people keep them: the cases in cases/untidy, and others of the same kinds."""

import io
from pathlib import Path
from random import Random

import pytest

import belot
from belot import Match, NotationError, Round
from command import run
from games import DEAL, PLAY, played_out, rounds_in, stream_of, text_of

pytestmark = pytest.mark.filterwarnings("error")

UNTIDY = Path(__file__).parents[1] / "cases" / "untidy"
HEARTS = f'[Dealer "W"]\n[Deal "{DEAL}"]\n[Auction "pass H pass pass pass"]\n'
PLAYED = f'{HEARTS}[Play "{PLAY}"]\n'
REFUSED = {
    "running_or_not.csv": "each deal's points or running totals",
    "misspelt_tag.belot": "line 1: 'Taly' looks like Tally",
    "lookalike_tag.belot": "line 3: 'Tаlly' looks like Tally",
    "dash_for_pass.belot": "could be a pass",
}


def totals_in(source, **options):
    source = stream_of(source) if isinstance(source, str) else source
    return [match.totals for match in belot.read_matches(source, **options)]


def whole(rounds):
    return [(round, round.totals, round.names, round.comments) for round in rounds]


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("running_totals.csv", [(59, 41)]),
        ("all_trumps_row.csv", [(62, 18)]),
        ("result_row.csv", [(10, 22)]),
        ("hanging_column.csv", [(0, 8)]),
        ("contra_tag.belot", [(32, 0)]),
        ("we_declare.belot", [(10, 6)]),
        ("keep_on_rewrite.belot", [(126, 96)]),
        ("sums_in_cells.csv", [(24, 34)]),
        ("two_games.csv", [(10, 22), (14, 12)]),
        ("names_and_blank.csv", [(10, 22)]),
        ("sheet.xlsx", [(24, 34)]),
        ("play_without_deal.belot", [(5, 16)]),
    ],
)
def test_totals(name, totals):
    assert totals_in(UNTIDY / name) == totals == totals_in(text_of(belot.read(UNTIDY / name)))


@pytest.mark.parametrize("path", sorted(UNTIDY.iterdir()), ids=lambda path: path.name)
def test_each_file_is_refused_with_its_cause_or_survives_a_rewrite(path):
    if path.name in REFUSED:
        with pytest.raises(NotationError, match=REFUSED[path.name]):
            list(belot.read(path))
    else:
        assert whole(rounds_in(text_of(belot.read(path)))) == whole(belot.read(path)) != []


def test_a_sheet_that_fits_both_readings_takes_the_one_asked_for():
    assert totals_in(UNTIDY / "running_or_not.csv", running=True) == [(26, 6)]
    assert totals_in(UNTIDY / "running_or_not.csv", running=False) == [(36, 12)]


def test_a_column_says_what_hangs():
    assert next(belot.read_matches(UNTIDY / "hanging_column.csv")).hanging == 8
    for second in (8, 16):
        (match,) = belot.read_matches(stream_of(f"Ние;Вие;Висят\n0;8;8\n-;-\n8;0;{second}"))
        assert match.hanging == 16


def test_a_synonym_is_read():
    (round,) = belot.read(UNTIDY / "synonym_tag.belot")
    assert (round.declarations["W"], round.tags) == ((), {})


def test_rows_that_start_like_comments_count():
    assert len(list(belot.read_deals(UNTIDY / "marks_in_cells.csv"))) == 3


def test_a_round_from_a_list_has_its_leader():
    (table,) = belot.tables(belot.read(UNTIDY / "leader_column.csv"))
    assert [row.margin for row in table.values()] == [-138, -74, -152, 6, 52, -202]


def test_western_names():
    (match,) = belot.read_matches(UNTIDY / "western.belot")
    assert match.names == {"N": "Jürgen Bär", "E": "East", "S": "Renée", "W": "West"}


def test_read_carries_the_score_and_the_hanging_points_of_a_match():
    _, second = rounds_in('[Tally "H by E, 81:81"] [Tally "H by S, 100:62"]')
    assert (second.score.ns, second.score.ew, second.totals) == (18, 6, (8, 0))


def test_a_rewrite_keeps_every_word():
    text = text_of(belot.read(UNTIDY / "keep_on_rewrite.belot"))
    for words in ("Петък вечер", "100:90", "висяща", "a note", "over two lines"):
        assert words in text
    text = text_of(belot.read(UNTIDY / "names_and_blank.csv"))
    assert '[NS "Домакини"]\n[EW "Гости"]' in text


def test_spellings_of_cards():
    assert [str(belot.Hand(text)) for text in ("9КА купа", "10КА каро")] == [".9..", "..T."]
    assert [str(belot.Hand(text)) for text in ("ас пика", "9ka kupa")] == ["A...", ".9.."]
    assert belot.Strain("всички козове") == belot.Strain("AT")
    assert belot.Declaration("майорна терца пика") == belot.Declaration("QS KS AS")
    with pytest.raises(NotationError):
        belot.Hand("7-10 купа")


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("Leader", "S", "E"),
        ("Contract", "купа от Изток", "пика"),
        ("Declarer", "EW", "W"),
        ("Result", "5:16", "16:5"),
        ("Резултат", "54:158", "вътре"),
        ("Контра", "не", "да"),
        ("Recontra", "no", "yes"),
        ("Капо", "не", "да"),
    ],
)
def test_a_tag_that_names_a_part_of_the_game_is_checked(name, true, false):
    for value in (true, "?", "-"):
        assert rounds_in(f'{PLAYED}[{name} "{value}"]') == rounds_in(PLAYED)
    with pytest.raises(NotationError, match=f"line 5: .*does not agree with '{name}'"):
        rounds_in(f'{PLAYED}[{name} "{false}"]')


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (f'[Deal "{DEAL}"] [Contract "H"] [Declarer "E"] [Ходове "{PLAY}"]', [(5, 16)]),
        (f'[Leader "S"] [Contract "H by E"] [Play "{PLAY}"]', [(5, 16)]),
        ('[Contract "H"] [Declarer "S"] [Contra "x"] [Recontra "x"] [Result "100:62"]', [(64, 0)]),
        ('[Result "10:6"]\n[Result "0:16"]', [(10, 22)]),
        ('[Tally "H by S, 162:0"] [Капо "да"] [Result "25:0"]', [(25, 0)]),
        ('[Висят "8"] [Tally "H by S, 100:62"]', [(18, 6)]),
        ('[Tally "H by E, 81:81"] [Висят "8"]\n\n[Tally "H by S, 100:62"]', [(26, 6)]),
        ('[Tally "10:6"]\n[Tally "0:16"]\n[Общо "10:22"]', [(10, 22)]),
        ('[Tally "10:6"]\n\n[Totals "0:0, new match"]\n[Tally "0:16"]', [(10, 6), (0, 16)]),
        ("Ние;Вие\n10;6\nИгра 2\n14;12", [(10, 6), (14, 12)]),
        ("Петък\nНие;Вие\n10;6\nСъбота 27.12\nНие;Вие\n14;12", [(10, 6), (14, 12)]),
        ("Ние;Вие\n10;6\n10;6\n10;22\n10;22", [(10, 22)]),
        ("Ива;Иво\n10;6\nАна;Ян\n14;12", [(10, 6), (14, 12)]),
        ("Мач;Ние;Вие\n1;10;6\n1;0;16\n2;14;12", [(10, 22), (14, 12)]),
        ("Ние;Вие\n52;0\n104;0\n114;6\n166;6\n10;6\n10;22", [(166, 6), (10, 22)]),
    ],
)
def test_other_ways_to_say_it(text, totals):
    assert totals_in(text) == totals == totals_in(text_of(rounds_in(text)))


NUMBERED = "№,Ние,Вие / 1,10,6 / 2,0,16 / 3,14,12"
SWAPPED = "EW score,NS score", "ew_points,ns_points", "Team EW,Team NS", "Theirs,Ours", "Ваши,Наши"


def sheet(rows):
    return stream_of(rows.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Ние,Вие / 10,6 / 0,16 / 10,22 / 14,12 / 24,34", (24, 34)),
        ("Ние,Вие / 10,6 / 10,6 / 0,16 / 10,22 / 14,12 / 24,34 / 10,6", (34, 40)),
        ("Ние,Вие / 0,16 / 0,16 / 0,32 / 0,26 / 0,58 / 10,6", (10, 64)),
        (f"{NUMBERED} / Общо,24,34 / Разлика,,10 / Средно,8,11", (24, 34)),
        (f"{NUMBERED} / Накрая,24,34", (24, 34)),
        *((f"{heading} / 10,6", (6, 10)) for heading in SWAPPED),
        ('[Kontra "da"] / [Tally "H by S, 100:62"]', (32, 0)),
        ('[Rekontra "da"] / [Tally "H by S, 100:62"]', (64, 0)),
        ('[Dbl "yes"] / [Tally "H by S, 100:62"]', (32, 0)),
    ],
)
def test_subtotals_summaries_and_other_headings(rows, totals):
    assert [match.totals for match in belot.read_matches(sheet(rows))] == [totals]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"{NUMBERED} / Накрая,24,35", "add up to 24:34"),
        ("Ние,Вие / 10,6 / 0,16 / 14,12 / 24,35", "or the sum of those above, 24:34"),
        ("Ние,Вие / 10,6 / 0,16 / 10,22 / 14,12", "or the sum of those above, 10:22"),
        (",Ние,Вие / ,10,6 / ,0,16 / Общо,10,22 / Разлика,,12", "add up to 10:22"),
        ("Ние,Вие / 16,0 / 26,6 / 26,22 / 26,12 / 36,44", "look like running totals"),
        ("Ние,Премии,Вие,Премии / 10,2,6, / 6,,10,5", "write them as a sum"),
        ("Играч,Победи,Загуби / Иван,10,6 / Ана,8,8", "is not a tag"),
        ('[Multiplier "2"] / [Tally "H by S, 100:62"]', "looks like Contra"),
    ],
)
def test_rows_that_could_change_the_result_are_refused(rows, cause):
    with pytest.raises(NotationError, match=cause):
        list(belot.read_matches(sheet(rows)))


def test_the_words_over_starting_totals_go_to_the_first_round():
    start = '# start / [Event "Cup"] / [Totals "100:90"] /  / [Dealer "N"] / [Totals "100:90"]'
    (round,) = belot.read(sheet(f'{start} / [Tally "H by S, 100:62"]'))
    assert all(words in text_of([round]) for words in ("# start", '[Event "Cup"]'))


def test_a_result_with_no_play_to_check_it_is_refused():
    with pytest.raises(NotationError, match=r"line 4: .*does not agree with 'Result'"):
        rounds_in(f'{HEARTS}[Result "5:16"]')


def test_names_hold_for_later_matches_but_not_for_a_joined_file():
    text = '[Север "Ива"] [Rules "target=10"] [Tally "10:6"] [Tally "10:6"]'
    matches = belot.read_matches(stream_of(f'{text}\n\n[Version "3"]\n[Tally "10:6"]'))
    assert [match.names["N"] for match in matches] == ["Ива", "Ива", "North"]


@pytest.fixture(scope="module")
def matches():
    random, found = Random(20), []
    for seed in range(60):
        match = Match()
        while not match.is_over:
            match = match.add(played_out(match.next_round(seed=seed), random))
        found.append(match)
    return found


def sheets_of(match):
    """The totals after each deal, the deals so far that wrote points, and both kinds of sheet."""
    totals, deals, per_deal, running = (0, 0), 0, "Ние;Вие", "Ние;Вие"
    for score in match.scores:
        ns, ew = (score.ns, score.ew) if score else (0, 0)
        totals, deals = (totals[0] + ns, totals[1] + ew), deals + bool(ns or ew)
        per_deal += f"\n{ns};{ew}"
        running += f"\n{totals[0]};{totals[1]}"
        yield totals, deals, {False: per_deal, True: running}


def test_any_match_cut_off_at_any_row_reads_right_or_is_refused_as_ambiguous(matches):
    refused = 0
    for totals, deals, sheets in (each for match in matches for each in sheets_of(match)):
        for running, sheet in sheets.items():
            assert totals_in(sheet, running=running) == [totals], sheet
            try:
                found = totals_in(sheet)
            except NotationError as error:
                found, refused = "could be" in str(error) and deals < 4 and [totals], refused + 1
            assert found == [totals], sheet
    assert refused


WORDS = ["Иван", "=1+1", "<b>", "\x1b[2J", '"', "\\", "# 3", "[Tally", "{", "}", "10:6", "]", ";"]


def typed_record(match, random):
    """A match's record with its defaults left out, and with titles, names and comments."""
    lines = ["Петък вечер", ""]
    for line in text_of(match.rounds[: random.randint(1, 9)]).splitlines()[1:]:
        if not line.startswith(("[Hanging", "[Rules", "[Totals")):
            words = " ".join(random.sample(WORDS, 3))
            name = random.choice(["North", "Юг", "Note", "Event"])
            tag = '[{} "{}"]'.format(name, words.replace("\\", "\\\\").replace('"', '\\"'))
            lines += [line, *random.choice([[]] * 6 + [[f"# {words}"], [tag], ["{a", "b}"]])]
    return "\n".join(lines)


def test_read_write_read_changes_nothing(matches):
    random = Random(21)
    for match in matches:
        *_, (_, _, sheets) = sheets_of(match)
        files = [(typed_record(match, random), None), *((t, r) for r, t in sheets.items())]
        for text, running in files:
            rounds = rounds_in(text, running=running)
            written = text_of(rounds)
            assert whole(rounds_in(written)) == whole(rounds), text
            assert text_of(rounds_in(written)) == written
            (again,) = belot.read_matches(stream_of(written))
            assert totals_in(text, running=running) == [again.totals]


def test_names_and_notes_stay_text():
    hostile = "=1+1\x1b[2J<script>"
    round = Round(deal=DEAL, calls="pass H pass pass pass", played=PLAY, comments=[hostile])
    belot.write(record := io.StringIO(), round.with_tags({"North": hostile, "Note": hostile}))
    (match,) = belot.read_matches(stream_of(record.getvalue()))
    assert match.names["N"] == hostile
    assert "<script>" not in match._repr_html_() + match.rounds[0]._repr_html_()
    for command in (["score"], ["score", "--json"], ["table"], ["table", "--csv"]):
        finished = run(*command, "-", stdin=record.getvalue())
        assert (finished.status, "\x1b" in finished.out) == (0, False)
    assert ",=1+1" not in finished.out
    assert "\x1b" not in run("score", "-", stdin=f"Ние{hostile};Вие\n10;6\n{hostile};6").err
