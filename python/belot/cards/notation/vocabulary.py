"""The spellings of ranks, suits, strains, calls, seats and teams, and how to look them up.

Each table maps a lower-case spelling, without spaces, to a number of `_core`. A Cyrillic letter
that looks like one thing and abbreviates another is in `AMBIGUOUS` instead.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from belot.errors import Message, NotationError, short_repr

RANK_LETTERS = "789TJQKA"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SEAT_LETTERS = "SENW"
SEAT_NAMES = ("South", "East", "North", "West")
CARD_TEXTS = tuple(rank + suit for suit in SUIT_LETTERS for rank in RANK_LETTERS)


def _numbered(*rows: str, start: int = 0) -> dict[str, int]:
    return {word: number for number, row in enumerate(rows, start) for word in row.split()}


RANKS = _numbered(
    "7 seven седмица седмак седем sedmitsa sedmica",
    "8 eight осмица осмак осем osmitsa osmica osmak",
    "9 nine деветка девятка девет devetka",
    "t 10 ten десетка десятка десет desetka",
    "j jack knave ј в вале vale",
    "q queen д дама dama",
    "k king к п поп pop",
    "a ace а асо асак туз aso",
)

RANK_PLURALS = _numbered(
    "sevens 7s седмици седмаци sedmitsi",
    "eights 8s осмици осмаци osmitsi",
    "nines 9s 9ки 9-ки деветки девятки devetki",
    "tens 10s 10ки 10-ки десетки десятки desetki",
    "jacks knaves валета valeta",
    "queens дами dami",
    "kings попове popove",
    "aces аса асове асаци тузове asa",
)

KINDS = _numbered(
    "tierce терца tertsa terca terza",
    "fifty 50 quarte петдесет кварта petdeset kvarta",
    "hundred 100 quint quinte сто квинта sto kvinta",
    "four каре четири kare",
)

SUITS = _numbered(
    "c ♣ club clubs с спатия спатии трефа трефи spatia spatiya spatii",
    "d ♦ diamond diamonds каро кари karo kari",
    "h ♥ heart hearts н купа купи kupa kupi",
    "s ♠ spade spades ѕ пика пики pika piki",
)

STRAINS = SUITS | _numbered(
    "nt nт notrump notrumps бк бk безкоз безкозове bezkoz bezkozove",
    "at ат аt aт alltrump alltrumps вк вk всичко всичкокоз всичкокозове всичкикозове "
    "vsichko vsichkokoz vsichkikozove",
    start=len(SUIT_LETTERS),
)

CALLS = STRAINS | _numbered(
    "p pass пас pas",
    "x х double dbl contra контра kontra",
    "xx хх xх хx redouble rdbl recontra реконтра rekontra",
    start=6,
)

SEATS = _numbered(
    "s south ѕ ю юг yug",
    "e east е и изток iztok",
    "n north с север sever",
    "w west з запад zapad",
)

TEAMS = {
    one + conjunction + other: seat % 2
    for one, seat in SEATS.items()
    for other, partner in SEATS.items()
    if partner == seat ^ 2
    for conjunction in ("", "and", "и")
}
TEAMS |= _numbered(
    "ние nie нас наши нашите us we ours", "вие vie вас ваши вашите те тях техни them they theirs"
)

OUTCOMES = _numbered("made изкарана izkarana", "inside вътре vatre", "hanging висяща visyashta")

_TRUMPS_OR_NONE = "with a Latin B it could be БК, no trumps, or ВК, all trumps; write NT or AT"
_AMBIGUOUS_BIDS = {
    "bk": _TRUMPS_OR_NONE,
    "bк": _TRUMPS_OR_NONE,
    "каре": "каре is four of a kind; diamonds are каро",
}
AMBIGUOUS = {
    "a card": {
        "т": "the Cyrillic Т could be a ten or туз, an ace; write 10 or A",
        "сп": "сп could be спатия or its king; write спатия or K♣",
    },
    "a strain": {**_AMBIGUOUS_BIDS, "к": "the Cyrillic К could be каро or купа; write the word"},
    "a call": {
        **_AMBIGUOUS_BIDS,
        "к": "the Cyrillic К could be каро, купа or контра; write the word",
        "п": "П could be пас or пика; write the word",
        "р": "the Cyrillic Р could be a pass or реконтра; write the word",
    },
}

MAX_LENGTH = 4096

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_PLAIN = str.maketrans("♤♡❤♢◆◇♧×" + _DASHES, "♠♥♥♦♦♦♣x" + "-" * len(_DASHES), _INVISIBLE)

_JOINERS = r"[\s\-_./&+]+"
_CALL_SEPARATORS = r"([\s\-_,;/|]+)"
_EMPTY_PLACE = r"[-_]\s*\S|\S\s*[-_]|([,;])\s*\1|([/|])\s+\2"


def clean(text: str, what: str) -> str:
    """As `plain`, in lower case."""
    return plain(text, what).lower()


def plain(text: str, what: str) -> str:
    """The text with standard spaces, dashes and suit symbols. `what` names it in an error."""
    if len(text) > MAX_LENGTH:
        message = f"{len(text):,} characters are too many for {what}: the limit is {MAX_LENGTH:,}"
        raise NotationError(Message(message, "too_long", most=MAX_LENGTH))
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text).translate(_PLAIN)
    return text.strip()


def refusal(text: str, what: str, cause: object) -> NotationError:
    """The error that reads "<text> is not <what>: <cause>"."""
    message = f"{short_repr(text)} is not {what}: {cause}"
    return NotationError(Message(message, "unreadable", text=short_repr(text), cause=cause))


@contextmanager
def reading(text: str, what: str) -> Iterator[str]:
    """Yield the `plain` text, and turn a `NotationError` into the `refusal` of that text."""
    written = plain(text, what)
    try:
        yield written
    except NotationError as cause:
        raise refusal(text, what, cause) from None


def ambiguous(word: str, cause: str) -> NotationError:
    """The error for a word that can be read in two ways."""
    return NotationError(Message(cause, "ambiguous", text=short_repr(word)))


def parse_seat(text: str) -> int:
    """The seat that the text names."""
    return _look_up(text, SEATS, "a seat", "N, E, S or W")


def parse_team(text: str) -> int:
    """The team that the text names."""
    if plain(text, "a team") == "WE":
        doubt = 'it could be "we" or West-East; write NS or EW'
        raise refusal(text, "a team", ambiguous(text, doubt))
    return _look_up(text, TEAMS, "a team", "NS or EW")


def parse_strain(text: str) -> int:
    """The strain that the text names."""
    return _look_up(text, STRAINS, "a strain", "C, D, H, S, NT or AT")


def parse_call(text: str) -> int:
    """The call that the text names: a strain's number, or 6, 7, 8 for pass, contra, recontra."""
    if clean(text, "a call").split() == ["x", "x"]:
        raise refusal(text, "a call", ambiguous(text, "it is two calls; a recontra is XX"))
    return _look_up(text, CALLS, "a call", "C, D, H, S, NT, AT, pass, X or XX")


@lru_cache(maxsize=256)
def parse_calls(text: str) -> tuple[int, ...]:
    """The calls of a sequence such as "pass, no trumps, X"."""
    *parts, last = re.split(_CALL_SEPARATORS, f" {clean(text, 'calls')} ")[1:-1]
    pending = list(zip(parts[::2], parts[1::2], strict=True))
    calls, gaps = [], []
    while pending:
        gap, word = pending.pop(0)
        if pending and _is_phrase(word, pending[0][1]):
            word += pending.pop(0)[1]
        calls.append(parse_call(word))
        gaps.append(gap)
    if re.search("[-_]", last) or (calls and _may_hide_a_pass(gaps, CALLS["pass"] in calls)):
        doubt = "a dash or an empty place could be a pass; write pass or P"
        raise refusal(text, "calls", ambiguous(text, doubt))
    return tuple(calls)


def _may_hide_a_pass(gaps: list[str], spells_passes: bool) -> bool:
    """Whether the separators before some call could stand for a pass, as in "H - X"."""
    first, *between = gaps
    if first.strip() or any(re.search(_EMPTY_PLACE, gap) for gap in between):
        return True
    has_lone_dash = any(re.search(r"\s[-_]\s", gap) for gap in between)
    return has_lone_dash and (not spells_passes or any(gap.isspace() for gap in between))


def _is_phrase(word: str, following: str) -> bool:
    """Whether two words are one call, as "всичко коз" is and "x x" is not."""
    return re.sub(_JOINERS, "", word + following) in CALLS and not {word, following} <= CALLS.keys()


def _look_up(text: str, spellings: dict[str, int], what: str, choices: str) -> int:
    word = clean(text, what)
    if word not in spellings:
        word = re.sub(_JOINERS, "", word)
        word = "ew" if word == "we" else word  # With a mark between them, W and E are seats.
    if word in spellings:
        return spellings[word]
    if doubt := AMBIGUOUS.get(what, {}).get(word):
        raise refusal(text, what, ambiguous(word, doubt))
    raise refusal(text, what, Message(f"use {choices}", "choices", what=what))
