"""Reading cards, lists of cards and hands.

Text is first normalised (9ка becomes 9), then split into ranks, suits and voids, and then read in
one of three layouts: dotted, card by card, or suit by suit. Ambiguous text is refused.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from belot.cards.notation.vocabulary import (
    AMBIGUOUS,
    RANKS,
    SUITS,
    ambiguous,
    card_text,
    plain,
    refusal,
)
from belot.cards.notation.words import AND, OF, WORD, normalise_ranks, refuse_stray_words
from belot.errors import Message, NotationError, short_repr

HAND_SIZE = 8

_PIECE = r"[^\W\d_]+|10|."
_VOIDS = ("-", "void")
_LETTERS_OF_CARDS = r"s|r+|(?:r+s)+|(?:sr+)+"  # r is a rank and s a suit
# In these two, a digit is a rank and a letter is a suit.
_RANGE = r"(\d)-(\d)|(\d)([a-d])-(\d)\4|([a-d])(\d)-\6(\d)"
_DASHED_LIST = r"\d[a-d]?-[a-d]?\d[a-d]?-[a-d]?\d"
_MIXED_ORDER = Message(
    "some suits stand before their ranks and some after; keep to one way", "hand_form"
)
# Unicode's playing cards: a row of 16 for each suit from spades down, with a knight among them.
_PICTURES = {
    chr(0x1F0A0 + 16 * (3 - suit) + column): (rank, suit)
    for suit in range(4)
    for rank, column in enumerate((7, 8, 9, 10, 11, 13, 14, 1))
}


class Token(NamedTuple):
    """A rank, a suit, or the mark of a void."""

    kind: Literal["rank", "suit", "void"]
    number: int


def parse_card(text: str) -> int:
    """The card that the text names, rank or suit first."""
    written = normalise_ranks(plain(text, "a card"), single_cards=True)
    try:
        if (card := _card(_ranks_and_suits(written))) is None:
            hint = "write one rank and one suit, as in JH or 10♦"
            raise NotationError(Message(hint, "card_form"))
    except NotationError as cause:
        raise refusal(text, "a card", cause) from None
    return card


def parse_cards(text: str) -> list[int]:
    """The cards of a list such as "JD 7D, A♦", in their order."""
    written = normalise_ranks(plain(text, "a list of cards"), single_cards=True)
    try:
        return _card_by_card(written) or _in_pairs(written)
    except NotationError as cause:
        raise refusal(text, "a card or a list of cards", cause) from None


def parse_hand(text: str) -> int:
    """The mask of a hand: dotted, suit by suit, or card by card."""
    written = plain(text, "a hand")
    try:
        return read_hand(written)
    except NotationError as cause:
        raise refusal(text, "a hand", cause) from None


def read_hand(written: str) -> int:
    """As `parse_hand`, for `plain` text. An error gives only the cause."""
    if written.isascii() and written.replace(".", "").isalnum() and "." in written:
        return hand_mask(_dotted(written))  # The standard form needs no regular expression.
    written = normalise_ranks(written)
    if "." in written:
        refuse_stray_words(written, dotted=True)
        mask = hand_mask(_dotted(written))
    else:
        mask = hand_mask(_card_by_card(written) or _suit_by_suit(written))
    if "-" in written:
        _refuse_ranges(written, room=HAND_SIZE - mask.bit_count())
    return mask


def hand_mask(cards: Iterable[int]) -> int:
    """The mask of cards that one hand could hold."""
    mask = 0
    for card in cards:
        if mask >> card & 1:
            name = card_text(card)
            raise NotationError(Message(f"{name} is given twice", "card_twice", card=name))
        mask |= 1 << card
    if (count := mask.bit_count()) > HAND_SIZE:
        text = f"a hand holds at most {HAND_SIZE} cards, not {count}"
        raise NotationError(Message(text, "too_many_cards", count=count))
    return mask


def _refuse_ranges(written: str, room: int) -> None:
    """Refuse "7-10" if the hand has room for the cards between, and no "A-J-9" shows a list."""
    marks = {"rank": "01234567", "suit": "abcd", "void": "-"}
    shape = " ".join(
        "".join(marks[kind][number] for word in _tokens_by_word(part) for kind, number in word)
        for part in re.split(r"[.,;\n]", written)
    )
    ends = ([int(end) for end in found if end.isdigit()] for found in re.findall(_RANGE, shape))
    if any(0 < abs(a - b) - 1 <= room for a, b in ends) and not re.search(_DASHED_LIST, shape):
        raise ambiguous(written, "a dash between two ranks could mean a range; list every card")


def _dotted(written: str) -> Iterator[int]:
    holdings = written.lower().split(".")
    if len(holdings) != 4:
        text = f"spades.hearts.diamonds.clubs takes 4 suits with 3 dots, not {len(holdings)} suits"
        raise NotationError(Message(text, "dotted_form"))
    for suit, holding in zip((3, 2, 1, 0), holdings, strict=True):
        if all(letter in RANKS for letter in holding):
            yield from (8 * suit + RANKS[letter] for letter in holding)
            continue
        for place, (kind, number) in enumerate(_ranks_and_suits(holding)):
            if kind == "rank":
                yield 8 * suit + number
            elif place or number != suit:
                text = "write only ranks between the dots, spades first, as in AJ9.K.AT.87"
                raise NotationError(Message(text, "dotted_form"))


def _card_by_card(written: str) -> list[int]:
    """The cards if each word is one card, and otherwise an empty list."""
    words = _tokens_by_word(written)
    cards = [card for card in map(_card, words) if card is not None]
    if len(cards) < len(words) or not written.isascii():
        refuse_stray_words(written)
    return cards if len(cards) == len(words) else []


def _in_pairs(written: str) -> list[int]:
    tokens = _ranks_and_suits(written)
    cards: list[int] = []
    for start in range(0, len(tokens), 2):
        if (card := _card(tokens[start : start + 2])) is None:
            text = f"card {len(cards) + 1} needs one rank and one suit, as in JH"
            raise NotationError(Message(text, "card_form", number=len(cards) + 1))
        cards.append(card)
    return cards


def _suit_by_suit(written: str) -> Iterable[int]:
    words = _tokens_by_word(written)
    tokens = [token for word in words for token in word]
    if all(token.kind == "suit" for token in tokens):
        text = "it has no ranks; a hand of no cards is written as three dots"
        raise NotationError(Message(text, "hand_form"))
    suits_first = tokens[0].kind == "suit"
    other_way = ("rank", "suit") if suits_first else ("suit", "rank")
    phrases = map(_ranks_and_suits, re.split(r"[,;\n]", written))
    groups = [*filter(None, phrases), *words]
    if any((group[0].kind, group[-1].kind) == other_way for group in groups):
        raise NotationError(_MIXED_ORDER)
    return _suits_before_ranks(tokens) if suits_first else _suits_after_ranks(tokens)


def _suits_before_ranks(tokens: list[Token]) -> Iterator[int]:
    # A last suit with nothing after it is a void only where every suit is listed.
    if tokens[-1].kind == "suit" and len({token for token in tokens if token.kind == "suit"}) < 4:
        raise NotationError(_MIXED_ORDER)
    suit = tokens[0].number
    for kind, number in tokens:
        if kind == "suit":
            suit = number
        elif kind == "rank":
            yield 8 * suit + number


def _suits_after_ranks(tokens: list[Token]) -> Iterator[int]:
    waiting: list[Token] = []
    for token in tokens:
        if token.kind != "suit":
            waiting.append(token)
            continue
        if not waiting:
            raise NotationError(Message("a suit has no ranks before it", "hand_form"))
        yield from (8 * token.number + rank for kind, rank in waiting if kind == "rank")
        waiting = []
    if any(token.kind == "rank" for token in waiting):
        text = "the last ranks have no suit; write AJ9.K.AT.87 or ♠AJ9 ♥K ♦A10 ♣87"
        raise NotationError(Message(text, "hand_form"))


def _card(tokens: list[Token]) -> int | None:
    numbers = dict(tokens)
    if len(tokens) == 2 and numbers.keys() == {"rank", "suit"}:
        return 8 * numbers["suit"] + numbers["rank"]
    return None


def _ranks_and_suits(written: str) -> list[Token]:
    return [token for word in _tokens_by_word(written) for token in word if token.kind != "void"]


def _tokens_by_word(text: str) -> list[list[Token]]:
    """The tokens, grouped as they are written between separators."""
    words = re.findall(WORD, text.lower())
    groups = [[token for piece in _pieces(word) for token in _tokens(piece)] for word in words]
    for word, following in zip(words, [*groups[1:], []], strict=False):
        if word in OF and [token.kind for token in following] != ["suit"]:
            raise _not_cards(word, f"{short_repr(word)} must stand before a suit")
    return [group for group in groups if group]


def _pieces(word: str) -> list[str]:
    """Split a word into names, symbols and letters. The letters must be in the order of cards."""
    pieces: list[str] = []
    for run in re.findall(r"[^\W_]+|.", word):
        parts = [letter for piece in re.findall(_PIECE, run) for letter in _letters(piece)]
        shape = "".join("r" if part in RANKS else "s" if part in SUITS else "?" for part in parts)
        if "?" not in shape and not re.fullmatch(_LETTERS_OF_CARDS, shape):
            hint = "give each suit its ranks, as in AJ9S"
            raise _not_cards(run, f"{short_repr(run)} is not cards: {hint}")
        pieces += parts
    return pieces


def _letters(piece: str) -> list[str]:
    if piece in RANKS or piece in SUITS or piece in AND + OF:
        return [piece]
    unknown = [letter for letter in piece if letter not in RANKS and letter not in SUITS]
    if cause := AMBIGUOUS["a card"].get("".join(set(unknown)) or piece):
        raise ambiguous(piece, cause)
    return [piece] if unknown else list(piece)


def _tokens(piece: str) -> list[Token]:
    if piece in RANKS:
        return [Token("rank", RANKS[piece])]
    if piece in SUITS:
        return [Token("suit", SUITS[piece])]
    if piece in _VOIDS:
        return [Token("void", 0)]
    if piece in AND + OF:
        return []
    if piece in _PICTURES:
        rank, suit = _PICTURES[piece]
        return [Token("rank", rank), Token("suit", suit)]
    if piece.isdigit():
        raise _not_cards(piece, f"there is no rank {piece}; the ranks are 7 8 9 10 J Q K A")
    raise _not_cards(piece, f"{short_repr(piece)} is neither a rank nor a suit")


def _not_cards(word: str, cause: str) -> NotationError:
    return NotationError(Message(cause, "not_cards", text=short_repr(word)))
