"""Reading records: the format, files as people save them, and what is refused."""

import codecs
import csv
import io
import itertools
import re
import sys

import pytest

import belot
from belot import BelotError, Contract, IllegalMoveError, NotationError, Round, Rules
from games import DEAL, RICH_DEAL, SAMPLES, rounds_in, stream_of, text_of

CLEAN = (SAMPLES / "typed.belot").read_text(encoding="utf-8")
ROUNDS = [
    Round("W", deal=DEAL, calls="pass H pass pass pass", played="JD 7D AD QD TD KD 9D 8D"),
    Round("S", deal=RICH_DEAL, hanging=9, calls="pass pass pass pass"),
    Round("W", deal=RICH_DEAL, calls="NT X AT pass pass pass", played="9H QH JH AH"),
]
FIRST = CLEAN.split("\n\n")[0] + "\n"
WORDS = {"pass": "пас", "H": "купа", "NT": "без коз", "X": "контра", "JD": "вале каро"}
WORDS |= {"N": "Север", "E": "Изток", "S": "Юг", "W": "Запад", "Dealer": "Раздаващ", "Play": "Игра"}
BULGARIAN = re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), CLEAN)


def through_a_spreadsheet(rows, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([*cells, "", ""] for cells in rows)
    return stream.getvalue()


A_TAG_A_ROW = [[line] for line in ['# "Friday"', *CLEAN.splitlines()]]
A_ROUND_A_ROW = [round.splitlines() for round in CLEAN.split("\n\n")]
TYPED = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "curly quotes": re.sub(r'"(.*)"', r"“\1”", CLEAN),
    "Bulgarian quotes": re.sub(r'"(.*)"', r"„\1“", CLEAN),
    "single quotes": CLEAN.replace('"', "'"),
    "no quotes": CLEAN.replace('"', ""),
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "blank lines between rounds": "\n\n" + CLEAN.replace("\n\n", "\n \n\t\n\n") + "\n\n",
    "double spacing": CLEAN.replace("\n", "\n\n"),
    "a wide gap in a round": CLEAN.replace("[Auction", "\n\n\n[Auction"),
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "a round a line": CLEAN.replace("]\n[", "] ["),
    "a title": "Friday's belot [home]\n=====\n" + CLEAN,
    "comments": "% export\n" + CLEAN.replace("]\n[Deal ", "] # hm\n; so\n[Deal "),
    "semicolons in values": CLEAN.replace("pass ", "pass; ")
    .replace("D ", "D;")
    .replace(" E:", ";E:"),
    "semicolons after tags": CLEAN.replace("]", "];"),
    "10 for T": re.sub(r"(?<!NT X A)(?<!N)T", "10", CLEAN),
    "indented": CLEAN.replace("[", "\t[ ").replace('"]', '"\xa0]  '),
    "a trick a line": CLEAN.replace("QD ", "QD\n       "),
    "Bulgarian": BULGARIAN,
    "CSV": through_a_spreadsheet(A_TAG_A_ROW, ","),
    "CSV with semicolons": through_a_spreadsheet(A_TAG_A_ROW, ";"),
    "cells between tabs": through_a_spreadsheet(A_ROUND_A_ROW, "\t"),
}


@pytest.mark.parametrize("name", TYPED)
def test_typing_habits_change_nothing(name):
    assert rounds_in(TYPED[name]) == rounds_in(TYPED[name].encode()) == ROUNDS
    assert list(belot.read_deals(stream_of(TYPED[name]))) == [round.deal for round in ROUNDS]


ALL_TRUMPS = f'[Dealer "W"]\n[Deal "{RICH_DEAL}"]\n[Auction "AT pass pass pass"]\n'


@pytest.mark.parametrize("name", ["Quiet Belots", "quiet_belots:", "Премълчани белоти"])
def test_a_name_of_two_words_is_not_taken_for_an_unknown_tag(name):
    (round,) = rounds_in(f'{ALL_TRUMPS}[{name} "купа"]')
    assert (round.position.quiet_belots, round.tags) == ((belot.Strain("H"),), {})


@pytest.mark.parametrize(
    "declared",
    [
        "N: none; S: 7S 8S 9S, 8H 9H TH",
        "S: 7S, 8S, 9S; 8H, 9H, 10H, N: -",
        "Юг: 7♠; 8♠; 9♠ + 8♥ 9♥ 10♥; Север: нищо",
    ],
)
def test_separators_may_stand_between_declarations_or_their_cards(declared):
    (plain,) = rounds_in(ALL_TRUMPS)
    expected = plain.declare("N").declare("S", "7S 8S 9S", "8H 9H TH")
    assert rounds_in(f'{ALL_TRUMPS}[Declared "{declared}"]') == [expected]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_encodings_change_nothing(encoding, tmp_path):
    text = "Белот в петък\r\n[Event “Финал”]\r\n" + BULGARIAN.replace("\n", "\r\n")
    path = tmp_path / "вечер.belot"
    path.write_bytes(text.encode(encoding))
    assert list(belot.read(path)) == [ROUNDS[0].with_tags({"Event": "Финал"}), *ROUNDS[1:]]


class Trickle(io.RawIOBase):
    """A pipe that delivers a byte at a time."""

    def __init__(self, data):
        self.data = iter(data)

    def read(self, size=-1):
        return bytes(itertools.islice(self.data, 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_characters_and_line_ends_may_straddle_reads(encoding):
    data = (BULGARIAN + "oops").replace("\n", "\r\n").encode(encoding)
    rounds = belot.read(Trickle(data))
    assert [next(rounds), next(rounds)] == ROUNDS[:2]
    with pytest.raises(NotationError, match="line 15: 'oops'"):
        next(rounds)


def test_standard_input_is_decoded_like_a_file(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BULGARIAN.encode("utf-16"))))
    assert list(belot.read(sys.stdin)) == ROUNDS
    assert not sys.stdin.closed


def test_any_other_encoding_is_named():
    data = ('[Site "Αθήνα"]\n' + FIRST).encode("cp1253")
    assert rounds_in(data, encoding="cp1253")[0].tags == {"Site": "Αθήνα"}


@pytest.mark.parametrize("name", ["Café", "Renée", "Søren", "Müller", "José Muñoz"])
def test_western_names_are_told_from_bulgarian_ones(name):
    assert rounds_in(f'[North "{name}"]\n{FIRST}'.encode("cp1252"))[0].names["N"] == name


def test_damaged_text_never_changes_the_cards():
    data = BULGARIAN.encode()
    for place in [index for index, byte in enumerate(data) if byte > 127][::40]:
        with pytest.raises(NotationError):
            rounds_in(data[:place] + data[place + 1 :])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize(
    "note", ["ю", "Петък", "АJ9.К", "аkq 10н", "“x”", "Маса № 1", "Club Левски"]
)
@pytest.mark.parametrize("padding", [0, 20_000])
def test_a_few_letters_anywhere_in_a_file_settle_its_encoding(encoding, note, padding):
    text = "# plain\n" * padding + f'[Note "{note}"]\n[Tally "thrown in"]'
    assert rounds_in(text.encode(encoding))[0].tags == {"Note": note}


def test_a_version_1_record_opens_whole():
    path = SAMPLES / "version-1.belot"
    (match,) = belot.read_matches(path)
    assert match.rules == Rules("official", target=101)
    assert [score and (score.ns, score.ew, score.hanging) for score in match.scores] == [
        (5, 16, 0),
        (8, 0, 8),
        None,
        None,
        (172, 0, 0),
        (0, 50, 0),
        (14, 12, 0),
    ]
    assert (match.totals, str(match.winner)) == ((199, 78), "NS")
    first, _, thrown_in, _, quiet, *_ = match.rounds
    assert first.tags == {"Event": 'Петък "у дома" \\ Friday', "Note": "first line\nsecond line"}
    assert (str(first.hand("S")), str(first.bidding_hands["S"])) == ("T87.QT.J9.K", "T87.Q.9.")
    assert str(thrown_in.hand("W")) == ".87.KQ.Q"
    assert (quiet.score.declarations, quiet.score.belots) == ((0, 40), (0, 20))
    assert text_of(match) == text_of(belot.read(path))
    assert list(belot.read_matches(stream_of(text_of(match)))) == [match]
    assert tuple(belot.read(path)) == match.rounds


def test_typed_results_make_a_sheet():
    typed = """Last night
        [Rules "Official"]
        [Tally "H by E, 81:81"]
        [Tally "пас, пас, пас, пас"]
        [Tally "всичко коз от Север, контра, 134 : 124"]

        [Tally "S XX by W 0-252 capot counted"]
        [Tally "NT by W, 0:350"]
        [Tally "C X by W, 76:86"]
        [Tally "D by N, 100:62"]
    """
    won, running = belot.read_matches(stream_of(typed))
    assert won.rounds[2].contract == Contract("AT", "N", 2)
    assert [str(round.dealer) for round in won.rounds] == list("WSENWS")
    assert (won.totals, running.totals) == ((68, 167), (10, 6))


def test_rules_hold_until_others_are_named():
    official = FIRST.replace("[Deal ", '[Rules "official; last_trick = 0"]\n[Deal ')
    text = "\n".join([FIRST, official, FIRST, '[Version "1"]\n' + FIRST])
    assert [str(round.rules) for round in rounds_in(text, rules=Rules(target=51))] == [
        "basic, target=51",
        "official, last_trick=0",
        "official, last_trick=0",
        "basic, target=51",
    ]


def test_tags_above_a_round_belong_to_it():
    text = FIRST + '[Note "a"]\n\n[Event "b"]\n[Hanging "3"]\n' + FIRST
    for spacing in (text, text.replace("\n", "\n\n")):
        first, second = rounds_in(spacing)
        assert (first.tags, first.hanging) == ({"Note": "a"}, 0)
        assert (second.tags, second.hanging) == ({"Event": "b"}, 3)


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing yet\n", '[Version "1"]\n'])
def test_an_empty_record_has_no_rounds(text):
    assert rounds_in(text) == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (FIRST.replace("7D", "AH"), 4, "in trick 1, East must follow suit: play 8D or 7D, not AH"),
        (FIRST.replace("KD", "9S"), 4, "in trick 2, West is on turn and does not hold 9S"),
        (FIRST.replace("QD", "6D"), 4, "there is no rank 6"),
        (FIRST.replace("H pass", "H C"), 3, "North cannot bid clubs"),
        (FIRST.replace("H pass", "BK pass"), 3, "could be БК, no trumps, or ВК"),
        (FIRST.replace("H pass ", "H "), 4, "cannot play JD: South is still to call"),
        (FIRST.replace("W:.87", "W:.K7"), 2, "KH is in both North's and West's hands"),
        (FIRST.replace('"W"', '"Q"'), 1, "'Q' is not a seat"),
        (FIRST.replace('[Dealer "W"]\n', ""), 1, "has no Dealer tag"),
        ('[Dealer "W"]\n\n' + FIRST, 1, "has no Deal tag"),
        (FIRST + '[Play "JD"]', 5, "already has a Play tag, on line 4"),
        (FIRST + '[Hanging "3"]\n' + FIRST, 5, "could belong to the round above or below"),
        (FIRST.replace('pass"]', 'pass"'), 3, "the tag 'Auction' does not end in"),
        (FIRST.replace("[Play", "Play"), 4, "is not a tag"),
        ('Rules "official"]\n' + FIRST, 1, "is not a tag"),
        (FIRST + "KH 7H TH JH\n", 5, "'KH 7H TH JH' is not a tag"),
        ("a shopping list\n", 1, "is not a tag"),
        (
            '[Version "4"]\n{"rounds": []}',
            1,
            "version 4, and this release reads versions 1 to 3; upgrade",
        ),
        ('[Rules "french"]\n' + FIRST, 1, "'french' is not a preset"),
        ('[Rules "basic, goal=1"]\n' + FIRST, 1, "'goal' is not a rule"),
        ('[Hanging "-3"]\n' + FIRST, 1, "write a whole number"),
        (FIRST + '[Declared "N: 7S 8S 9S"]', 5, "North cannot declare 7S 8S 9S"),
        (FIRST + '[QuietBelots "H"]', 5, "no belot in hearts"),
        (FIRST + f'[BiddingHands "{DEAL}"]', 5, "bidding hand has 8 cards"),
        ('[Tally "H by E, 80:80"]', 1, "80:80 is impossible"),
        ('[Tally "H 81:81"]', 1, "need the strain and the declarer"),
        ('[Tally "H S by E 81:81"]', 1, "give one strain"),
        (ALL_TRUMPS + '[Declared "Ю: каре"]', 4, "South cannot declare a four"),
        (ALL_TRUMPS + '[Note "x" [Play "9H"]', 4, "the tag 'Note' does not end in"),
        (ALL_TRUMPS + '[Note "x] [Quiet Belots "H"]', 4, "the tag 'Note' does not end in"),
        (b"PK\x03\x04 sheet", 1, "save it as plain text or CSV"),
        (b"{\\rtf1\\ansi", 1, "save it as plain text or CSV"),
        ("Ние;Вие\n10;6\n1\x004;12", 3, "binary data"),
        (bytes(100), 1, "binary data"),
        (codecs.BOM_UTF16_LE + b"#\0#", 1, "not valid utf-16"),
    ],
)
def test_a_fault_gets_the_file_the_line_and_the_cause(text, line, cause, tmp_path):
    path = tmp_path / "evening.belot"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(NotationError) as error:
        list(belot.read(path))
    assert str(error.value).startswith(f"{path}, line {line}: ")
    assert cause in str(error.value)


def test_an_illegal_move_in_a_record_is_both_kinds_of_error():
    with pytest.raises(IllegalMoveError):
        rounds_in(FIRST.replace("7D", "AH"))


@pytest.mark.parametrize(
    ("tag", "cause"),
    [
        ('[Rules "basic"]', r"rules \(basic\) are not the match's \(official\)"),
        ('[Hanging "0"]', "has 0 hanging from earlier deals, but the match has 8"),
    ],
)
def test_a_match_never_overrules_what_a_file_says(tag, cause):
    text = f'[Rules "official"]\n[Tally "H by E, 81:81"]\n\n{tag}\n[Tally "H by E, 76:86"]'
    with pytest.raises(NotationError, match=f"line 4: .*{cause}"):
        list(belot.read_matches(stream_of(text)))


def test_a_match_needs_finished_rounds():
    with pytest.raises(NotationError, match="line 1: the round is not over"):
        list(belot.read_matches(stream_of(CLEAN)))


class Endless(io.TextIOBase):
    def __init__(self, opening, repeated):
        self.pieces = itertools.chain([opening], itertools.repeat(repeated))
        self.characters = 0

    def read(self, size=-1):
        piece = next(self.pieces)
        self.characters += len(piece)
        return piece


@pytest.mark.parametrize("read", [belot.read, belot.read_deals])
@pytest.mark.parametrize(
    ("opening", "repeated", "cause"),
    [
        ("[", "x" * 1000, "longer than 20,000 characters"),
        (FIRST, '[Note ""]\n', "more than 500 tags"),
        (FIRST, f'[Note "{"x" * 10_000}"]\n', "more than 100,000 characters"),
        (FIRST, "#\n", "more than 100,000 lines"),
        ('[Play "', "JD\n", "does not end in"),
        ('[Play "', "\n", "does not end in"),
        ("A title\n", "and more\n", "'A title' is not"),
    ],
)
def test_endless_input_is_refused_early(read, opening, repeated, cause):
    stream = Endless(opening, repeated)
    with pytest.raises(NotationError, match=cause):
        list(read(stream))
    assert stream.characters < 300_000


@pytest.mark.parametrize("opening", ["", FIRST, f"{DEAL}\n", "Ние;Вие\n10;6\n"])
def test_endless_comments_are_refused(opening):
    with pytest.raises(NotationError, match="5,000,000 characters"):
        list(belot.read(Endless(opening, f"# {'x' * 19_000}\n")))


def test_reading_streams():
    stream = Endless(FIRST, "\n" + FIRST)
    assert list(itertools.islice(belot.read(stream), 3)) == [ROUNDS[0]] * 3
    assert stream.characters < 5 * len(FIRST)


def test_bad_sources(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(belot.read(tmp_path / "absent"))
    with pytest.raises(BelotError, match="must be a path or an open file, not 3"):
        belot.read(3)
    with pytest.raises(BelotError, match=r"wrap text in io\.StringIO"):
        belot.read(CLEAN)
    with pytest.raises(BelotError, match="'hex' is not a text encoding"):
        belot.read("evening.belot", encoding="hex")
