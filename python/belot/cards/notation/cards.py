"""Cards, sequences of cards and hands."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from belot.cards.notation.text import clean, refusal
from belot.cards.notation.vocabulary import AMBIGUOUS, RANKS, SUITS, card_text
from belot.errors import NotationError, echo

HAND_SIZE = 8

_SEPARATORS = r"[\s,;:/|]+"
_PIECES = r"[^\W\d_]+|10|."
# 9-ка is "a nine", though its ending looks like a king and an ace.
_NUMERAL_ENDING = r"(?<=\d)-(?:ка|ца)\b"
_VOIDS = ("-", "void")
_FILLERS = ("of", "and", "и", "на", "от")
# Unicode's playing cards: a row of 16 for each suit from spades down, with a knight among them.
_FIRST_PICTURE = 0x1F0A0
_PICTURE_RANKS = (7, 8, 9, 10, 11, 13, 14, 1)
_PICTURES = {
    chr(_FIRST_PICTURE + 16 * (3 - suit) + column): (rank, suit)
    for suit in range(4)
    for rank, column in enumerate(_PICTURE_RANKS)
}


class _Token(NamedTuple):
    kind: Literal["rank", "suit", "void"]
    number: int


def parse_card(text: str) -> int:
    """The card that the text names, rank or suit first."""
    cleaned = clean(text, "a card")
    try:
        tokens = _ranks_and_suits(cleaned)
    except NotationError as cause:
        raise refusal(text, "a card", cause) from None
    card = _card(tokens)
    if card is None:
        raise refusal(text, "a card", "write one rank and one suit, as in JH or 10♦")
    return card


def parse_cards(text: str) -> list[int]:
    """The cards of a sequence such as "JD 7D, A♦", in their order."""
    cleaned = clean(text, "a list of cards").replace(".", " ")
    try:
        tokens = _ranks_and_suits(cleaned)
    except NotationError as cause:
        raise refusal(text, "a card or a list of cards", cause) from None
    cards: list[int] = []
    for start in range(0, len(tokens), 2):
        card = _card(tokens[start : start + 2])
        if card is None:
            lack = f"card {len(cards) + 1} needs one rank and one suit, as in JH"
            raise refusal(text, "a card or a list of cards", lack)
        cards.append(card)
    return cards


def parse_hand(text: str) -> int:
    """The mask of a hand: dotted, suit by suit, or card by card."""
    cleaned = clean(text, "a hand")
    try:
        return read_hand(cleaned)
    except NotationError as cause:
        raise refusal(text, "a hand", cause) from None


def read_hand(cleaned: str) -> int:
    """As `parse_hand`, for clean text. An error gives only the cause."""
    return hand_mask(_dotted(cleaned) if "." in cleaned else _spelt_out(cleaned))


def hand_mask(cards: Iterable[int]) -> int:
    """The mask of cards that one hand could hold."""
    mask = 0
    for card in cards:
        if mask >> card & 1:
            raise NotationError(f"{card_text(card)} is given twice")
        mask |= 1 << card
    if mask.bit_count() > HAND_SIZE:
        raise NotationError(f"a hand holds at most {HAND_SIZE} cards, not {mask.bit_count()}")
    return mask


def _dotted(cleaned: str) -> Iterator[int]:
    holdings = cleaned.split(".")
    if len(holdings) != 4:
        raise NotationError(
            f"spades.hearts.diamonds.clubs takes 4 suits with 3 dots, not {len(holdings)} suits"
        )
    for suit, holding in zip((3, 2, 1, 0), holdings, strict=True):
        if all(letter in RANKS for letter in holding):  # The usual form needs no tokens.
            yield from (8 * suit + RANKS[letter] for letter in holding)
            continue
        for kind, number in (token for chunk in _chunks(holding) for token in chunk):
            if kind == "suit":
                raise NotationError("write only ranks between the dots, as in AJ9.K.AT.87")
            if kind == "rank":
                yield 8 * suit + number


def _spelt_out(cleaned: str) -> Iterable[int]:
    chunks = _chunks(cleaned)
    tokens = [token for chunk in chunks for token in chunk]
    if all(token.kind == "suit" for token in tokens):
        raise NotationError("it has no ranks; a hand of no cards is written as three dots")
    cards = [card for card in map(_card, chunks) if card is not None]
    if len(cards) == len(chunks):
        return cards
    if tokens[0].kind != "suit":
        return _suits_after_ranks(tokens)
    if any(chunk[0].kind == "rank" and chunk[-1].kind == "suit" for chunk in chunks):
        raise NotationError("some suits stand before their ranks and some after; keep to one way")
    return _suits_before_ranks(tokens)


def _suits_before_ranks(tokens: list[_Token]) -> Iterator[int]:
    suit = tokens[0].number
    for kind, number in tokens:
        if kind == "suit":
            suit = number
        elif kind == "rank":
            yield 8 * suit + number


def _suits_after_ranks(tokens: list[_Token]) -> Iterator[int]:
    waiting: list[_Token] = []
    for token in tokens:
        if token.kind != "suit":
            waiting.append(token)
            continue
        if not waiting:
            raise NotationError("a suit has no ranks before it")
        yield from (8 * token.number + rank for kind, rank in waiting if kind == "rank")
        waiting = []
    if any(token.kind == "rank" for token in waiting):
        raise NotationError("the last ranks have no suit; write AJ9.K.AT.87 or ♠AJ9 ♥K ♦A10 ♣87")


def _card(tokens: list[_Token]) -> int | None:
    numbers = dict(tokens)
    if len(tokens) == 2 and numbers.keys() == {"rank", "suit"}:
        return 8 * numbers["suit"] + numbers["rank"]
    return None


def _ranks_and_suits(cleaned: str) -> list[_Token]:
    return [token for chunk in _chunks(cleaned) for token in chunk if token.kind != "void"]


def _chunks(cleaned: str) -> list[list[_Token]]:
    """The tokens, grouped as they are written between separators."""
    chunks = (
        [token for piece in re.findall(_PIECES, chunk) for token in _tokens(piece)]
        for chunk in re.split(_SEPARATORS, re.sub(_NUMERAL_ENDING, "", cleaned))
    )
    return [chunk for chunk in chunks if chunk]


def _tokens(piece: str) -> list[_Token]:
    if piece in RANKS:
        return [_Token("rank", RANKS[piece])]
    if piece in SUITS:
        return [_Token("suit", SUITS[piece])]
    if piece in _VOIDS:
        return [_Token("void", 0)]
    if piece in _FILLERS:
        return []
    if piece in _PICTURES:
        rank, suit = _PICTURES[piece]
        return [_Token("rank", rank), _Token("suit", suit)]
    strangers = [letter for letter in piece if letter not in RANKS and letter not in SUITS]
    if not strangers:
        return [token for letter in piece for token in _tokens(letter)]
    if all(letter in AMBIGUOUS["a card"] for letter in strangers):
        raise NotationError(AMBIGUOUS["a card"][strangers[0]])
    if piece.isdigit():
        raise NotationError(f"there is no rank {piece}; the ranks are 7 8 9 10 J Q K A")
    raise NotationError(f"{echo(piece)} is neither a rank nor a suit")
