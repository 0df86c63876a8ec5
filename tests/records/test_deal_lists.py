import pytest

import belot
from belot import Deal, NotationError
from games import DEAL, RICH_DEAL, SAMPLES, stream_of

A, B = DEAL, RICH_DEAL
DEALS = [Deal(A), Deal(B)]


def deals_in(data, **options):
    return list(belot.read_deals(stream_of(data), **options))


def hands(deal, separator):
    return separator.join(str(Deal(deal)[seat]) for seat in "WNES")


def spelt(deal, separator):
    return separator.join(
        f"{seat.name}: {', '.join(map(str, hand))}" for seat, hand in Deal(deal).items()
    )


LF = "\n"
FILES = {
    "one a line": f"{A}\n{B}\n",
    "title, comments and blanks": f"Deals of 7.10.2026, all\n\n# table 9\n{A}\n\n# next\n{B}",
    "numbered": f"1. {A}\n2) {B}\n",
    "numbered like comments": f"#1 {A}\n#2 - {B}\n",
    "numbers set close": f'#3.{A}\n#4 "{B}"\n',
    "numbers and no colons": f"#1 {A}\n#2 {B}".replace(":", " "),
    "three hands a line": f"{A.rpartition(' ')[0]}\n{B.rpartition(' ')[0]}\n",
    "three hands, a line each": "\n".join([*A.split()[:3], "N: ?", *B.split()[1:]]),
    "players": f"deal,North,winner\n{A},Ива,N\n{B},Иво,E\n",
    "a heading": f"Deal\n{A}\n{B}\n",
    "a code block": f"```csv\nn,deal\n1,{A}\n2,{B}\n```",
    "points beside": f"deal;NS;EW\n{spelt(A, ' ')};10;6\n{spelt(B, ' ')};0;16\n",
    "quoted": f'"deal"\r\n"{A}"\r\n“{B}”\r\n',
    "semicolons between hands": f"{A}\n{B}\n".replace(" ", "; "),
    "commas between cards": f"{spelt(A, ' ')}\n{spelt(B, ' ')}\n",
    "a hand a line": f"{spelt(A, LF)}\n\n{spelt(B, LF)}\n",
    "commas": f'#,Deal,Note\n1,{A},"a, b"\n2,{B},\n',
    "semicolons": f"sep=;\nЗаглавие;;\n№;Раздаване;Бележка\n1;{A};1,5\n;;\n;{B};\n",
    "tabs": f"id\tcards\n1\t{A}\n2\t{B}\n",
    "no headings": f"1,{A}\n2,{B}\n",
    "deal is the number": f"deal,cards\n1,{A}\n2,{B}\n",
    "an empty last cell": f"{A},\n{B},late\n",
    "a short first row": f"deal,note\n{A}\n{B},late\n",
    "delimiters in cells": f'n,deal\n1,"{spelt(A, "; ")}"\n2,"{spelt(B, "; ")}"\n',
    "line breaks in cells": f'note,deal\n"a\n\nb","{spelt(A, LF)}"\n,"{spelt(B, LF)}"\n',
    "joined files": f"n,deal\n1,{A}\nn,deal\n1,{B}\n",
    "a column for each seat": f"n;West;North;East;South\n1;{hands(A, ';')}\n2;{hands(B, ';')}\n",
    "a tag in a comment": f'#[Deal "{B}"]\n[Deal "{A}"]\n[Deal "{B}"]\n',
    "bare tags": f'[Deal "{A}"]\n[Deal "{B}"]\n',
    "a record": f'Hi\n[Dealer "N"]\n[Deal "{A}"]\n\n[Tally "pass"]\n\n[Dealer "S"]\n[Deal "{B}"]',
}


@pytest.mark.parametrize("name", FILES)
def test_layouts(name):
    assert deals_in(FILES[name]) == DEALS
    assert deals_in(FILES[name].lower().encode("utf-16")) == DEALS


def test_the_sample():
    assert list(belot.read_deals(SAMPLES / "deals.csv")) == DEALS


def test_a_column_by_heading_or_number():
    text = f"before,after\n{A},{B}\n{B},{A}\n"
    assert deals_in(text, column="Before") == DEALS
    assert deals_in(text, column=2) == DEALS[::-1]
    for column in ("during", 3):
        with pytest.raises(NotationError, match="line 1: there is no column"):
            deals_in(text, column=column)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{A[:-1]}\n{B}", "line 1: 9C is missing"),
        (f"N:AJ9.K\n{B}", "line 1: "),
        (f"{A}\nnonsense\n{B}", "line 2: 'nonsense' is not a deal"),
        (f"n,deal\n1,{A[:-1]}\n2,{B}", "line 2: 9C is missing"),
        (f"1,{A[:-1]}\n2,{B}", "line 1: 9C is missing"),
        (f"n,deal\n1,\n2,{B}", "line 2: the row has no cards in column 2"),
        (f"n;cards\n1;???\n2;{B}", "line 2: '[?]{3}' is not a deal"),
        (f"1,\n2,\n3,{B}", "line 1: the row has no cards in column 2"),
        (f"who,cards\nA,\nB,{B}", "line 2: the row has no cards in column 2"),
        (f"Title;\ncards;who\n;A\n{B};B", "line 3: the row has no cards in column 1"),
        (f"1. N:AJ9.K\n2. {B}", "line 1: "),
        (f"n,deal\n1,{A}\n2", "line 3: the row has no cards in column 2"),
        (f'n,deal,note\n1,{A},\n2,{B},"oops\n3,{A},', "line 3: the quotes of this row"),
        (f'n,deal\n1,{A}\n2,"' + "\n" * 200, "line 3: the quotes of this row"),
        ("leader,deal\nE,lost", "line 2: 'lost' is not a deal"),
        (f"{A}\n#2 lost", "line 2: '#2 lost' is not a deal"),
        (f"1. lost\n2. {A}", "line 1: '1. lost' is not a deal"),
        (f"deal\n???\n{A}", "line 2: '[?]{3}' is not a deal"),
        (f"A,\nB,{A}", "line 1: the row has no cards in column 2"),
        (f"who,cards\nA,lost\nB,{A}", "line 2: 'lost' is not a deal"),
        (f"deal,leader\n{A},Ива", "line 2: 'Ива' is not a seat"),
        (f"deal,leаder\n{A},East", "line 2: .* looks like Leader"),
        (f"{A},E", 'line 1: if .E. leads, head its column "leader"'),
        (f"before,after\n{A},{B}", "line 2: columns 1 and 2 all hold deals"),
        ("name,age\nNorth,3\n", "line 1: 'name,age' is not a tag"),
    ],
)
def test_a_bad_row_is_never_passed_over(text, message):
    with pytest.raises(NotationError, match=message):
        deals_in(text)


@pytest.mark.parametrize(
    "text",
    [
        f"# {B}\n{A}",
        f"{A}\n% {B}",
        f"{A}\n#{B}",
        f"n,deal\n1,{A}\n# {B}",
        "# so\n" * 200 + f"# {B}\n{A}",
    ],
)
def test_a_deal_in_a_comment_is_kept_as_a_comment(text):
    (round,) = belot.read(stream_of(text))
    assert (round.deal, round.comments[-1]) == (Deal(A), B)


def test_a_row_carries_what_its_columns_say():
    text = "n;deal;На ход;rules;hanging;contract;Север;margin\n"
    text += f"1;{A};E;official;8;H by W X;Ива;-4\n2;{B}"
    first, second = belot.read(stream_of(text))
    assert (str(first.dealer), first.rules, first.hanging) == ("S", belot.Rules("official"), 8)
    assert (first.contract, first.names["N"]) == (belot.Contract("H", "W", 2), "Ива")
    assert first.comments == ("n: 1", "margin: -4")
    assert (second, second.names["N"]) == (belot.Round(deal=B), "North")


def test_a_column_by_number_passes_over_no_row():
    with pytest.raises(NotationError, match="line 2: the row has no cards"):
        deals_in(f"who,cards\nA,\nB,{B}", column=2)


def test_deals_come_before_the_rest_is_read():
    deals = belot.read_deals(stream_of(f"{A}\n" + "x" * 100_000))
    assert next(deals) == Deal(A)
    with pytest.raises(NotationError, match="line 2: the line is longer"):
        next(deals)


def test_an_empty_file_has_no_deals():
    assert deals_in("\n# none yet\n") == []


def test_a_heading_that_two_columns_have_chooses_neither():
    with pytest.raises(NotationError, match="line 2: columns 1 and 2 all hold deals"):
        deals_in(f"cards,Cards\n{A},{B}", column="cards")
