"""Cards, sequences of cards and hands."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from belot.cards.notation.vocabulary import (
    AMBIGUOUS,
    EVERYDAY_WORDS,
    NEVER_CARDS,
    RANKS,
    SUITS,
    card_text,
    plain,
    refusal,
)
from belot.errors import Message, NotationError, short_repr

_WORD = r"[^\s,;:/|.]+"
_PIECE = r"[^\W\d_]+|10|."
_VOIDS = ("-", "void")
_AND = ("and", "и")
_OF = ("of", "на", "от")
# 9-ка and 8-ак are "a nine" and "an eight", though their endings look like a king and an ace.
_NUMERAL = r"(?<!\w)(7|8|9|10)(?:ка|ца|(?<=[78])ак)\b"
_HYPHENED_ENDING = r"(?i)(?<=\d)-(?:ка|ца)\b"
_PARTED_ENDING = r"(?<!\w)(?:7|8|9|10) ка\b"
_POSSIBLE_ENDING = r"(?i)\d-?[кk][аa]\b|\b[78]-?ак\b|\b\d+th\b"
_SMALL_RANKS = r"[0-9]*+[jqkдкп][0-9jqkдкп]*+"
_LETTERS_OF_CARDS = r"s|r+|(?:r+s)+|(?:sr+)+"  # r is a rank and s a suit
# Unicode's playing cards: a row of 16 for each suit from spades down, with a knight among them.
_FIRST_PICTURE = 0x1F0A0
_PICTURE_RANKS = (7, 8, 9, 10, 11, 13, 14, 1)
_PICTURES = {
    chr(_FIRST_PICTURE + 16 * (3 - suit) + column): (rank, suit)
    for suit in range(4)
    for rank, column in enumerate(_PICTURE_RANKS)
}


class Token(NamedTuple):
    """A rank, a suit, or the mark of a void."""

    kind: Literal["rank", "suit", "void"]
    number: int


def tokens_by_word(text: str) -> list[list[Token]]:
    """The tokens, grouped as they are written between separators."""
    words = re.findall(_WORD, text.lower())
    groups = [[token for piece in _pieces(word) for token in _tokens(piece)] for word in words]
    for word, following in zip(words, [*groups[1:], []], strict=False):
        if word in _OF and [token.kind for token in following] != ["suit"]:
            raise NotationError(f"{short_repr(word)} must stand before a suit")
    return [group for group in groups if group]


def without_endings(text: str, *, single_cards: bool = False) -> str:
    """The text with 9 for 9-ка. So too for 9ка, among names or where no holding could be meant."""
    if text.isascii():
        return text
    text = re.sub(_HYPHENED_ENDING, "", text)
    if single_cards:
        return re.sub(_NUMERAL, r"\1", text, flags=re.IGNORECASE)
    return re.sub(_NUMERAL, r"\1", text) if _names(text) else text


def refuse_stray_words(text: str, *, dotted: bool = False) -> None:
    """Refuse a word that only happens to be made of the letters of cards, such as "at" or "да".

    Such a word is cards only where the rest of the text writes its cards in the same way.
    """
    if not text.isascii() and (parted := re.search(_PARTED_ENDING, text)):
        raise NotationError(
            f"{short_repr(parted[0])} could be one card or three; write 9-ка or 9 К А"
        )
    names = _names(text)
    rank_names = [name for name in names if name.lower() in RANKS]
    words = re.findall(_WORD, text)
    short = [word for word in words if not _names(word) and word.lower() not in _AND + _OF]
    has_capitals = _has_capitals(short, opening=words[0] if words else "")
    has_latin = any(re.search("[A-Za-z]", word) for word in short)
    holdings = [holding.strip() for holding in text.split(".")] if dotted else []
    for word in short:
        small = word.strip("-").lower()
        is_bulgarian = re.fullmatch("[а-я]{2,}|[авс]", small) is not None
        if ending := re.search(_POSSIBLE_ENDING, word):
            is_stray = _is_like(word, names) or ending[0].endswith(("ка", "ак"))
        elif word in holdings or not (is_bulgarian or small in EVERYDAY_WORDS + NEVER_CARDS):
            continue
        elif word.isupper():
            opens_sentence = bool(rank_names) and text.split()[:2] == [word, rank_names[0]]
            is_stray = _is_like(word, rank_names) or (len(word) == 1 and opens_sentence)
        else:
            is_stray = bool(rank_names) or has_capitals or (is_bulgarian and has_latin)
        if is_stray or small in NEVER_CARDS:
            shown = short_repr(word)
            doubt = f"{shown} could be a word or cards; leave it out, or write cards as in A♠ K♠"
            raise NotationError(Message(doubt, "ambiguous", text=shown))


def _has_capitals(short: list[str], opening: str) -> bool:
    """Whether the text writes its ranks in capitals.

    Beside a small letter that can only be a rank, a suit's capital does not show it, nor does the
    first letter, which a phone enlarges by itself.
    """
    capitals = [word for word in short if word.isupper()]
    if not any(re.fullmatch(_SMALL_RANKS, word) for word in short):
        return bool(capitals)
    return any(word.lower() not in SUITS and word != opening.capitalize() for word in capitals)


def _is_like(word: str, names: list[str]) -> bool:
    """Whether letter case fails to set a word apart from the names beside it."""
    return any(name.isupper() or not word.isupper() for name in names)


def _names(text: str) -> list[str]:
    """The ranks and suits that are spelt in full."""
    words = re.findall(r"[^\W\d_]{3,}", text)
    return [word for word in words if word.lower() in RANKS or word.lower() in SUITS]


def _pieces(word: str) -> list[str]:
    """A word's names, symbols and single letters, if the letters stand as in cards."""
    pieces: list[str] = []
    for run in re.findall(r"[^\W_]+|.", word):
        parts = [letter for piece in re.findall(_PIECE, run) for letter in _letters(piece)]
        shape = "".join("r" if part in RANKS else "s" if part in SUITS else "?" for part in parts)
        if "?" not in shape and not re.fullmatch(_LETTERS_OF_CARDS, shape):
            text = f"{short_repr(run)} is not cards: give each suit its ranks, as in AJ9S"
            raise NotationError(Message(text, "not_cards", text=short_repr(run)))
        pieces += parts
    return pieces


def _letters(piece: str) -> list[str]:
    if piece in RANKS or piece in SUITS or piece in _AND + _OF:
        return [piece]
    strangers = [letter for letter in piece if letter not in RANKS and letter not in SUITS]
    if cause := AMBIGUOUS["a card"].get("".join(set(strangers)) or piece):
        raise NotationError(Message(cause, "ambiguous", text=short_repr(piece)))
    return [piece] if strangers else list(piece)


def _tokens(piece: str) -> list[Token]:
    if piece in RANKS:
        return [Token("rank", RANKS[piece])]
    if piece in SUITS:
        return [Token("suit", SUITS[piece])]
    if piece in _VOIDS:
        return [Token("void", 0)]
    if piece in _AND + _OF:
        return []
    if piece in _PICTURES:
        rank, suit = _PICTURES[piece]
        return [Token("rank", rank), Token("suit", suit)]
    if piece.isdigit():
        text = f"there is no rank {piece}; the ranks are 7 8 9 10 J Q K A"
    else:
        text = f"{short_repr(piece)} is neither a rank nor a suit"
    raise NotationError(Message(text, "not_cards", text=short_repr(piece)))


HAND_SIZE = 8

_ONE_WAY = Message(
    "some suits stand before their ranks and some after; keep to one way", "hand_form"
)


def parse_card(text: str) -> int:
    """The card that the text names, rank or suit first."""
    written = without_endings(plain(text, "a card"), single_cards=True)
    try:
        tokens = _ranks_and_suits(written)
    except NotationError as cause:
        raise refusal(text, "a card", cause) from None
    card = _card(tokens)
    if card is None:
        raise refusal(
            text, "a card", Message("write one rank and one suit, as in JH or 10♦", "card_form")
        )
    return card


def parse_cards(text: str) -> list[int]:
    """The cards of a sequence such as "JD 7D, A♦", in their order."""
    written = without_endings(plain(text, "a list of cards"), single_cards=True)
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
    written = without_endings(written)
    if "." in written:
        return hand_mask(_dotted(written))
    return hand_mask(_card_by_card(written) or _suit_by_suit(written))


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


def _dotted(written: str) -> Iterator[int]:
    holdings = written.lower().split(".")
    if len(holdings) != 4:
        text = f"spades.hearts.diamonds.clubs takes 4 suits with 3 dots, not {len(holdings)} suits"
        raise NotationError(Message(text, "dotted_form"))
    if not (written.isascii() and written.replace(".", "").isalnum()):
        refuse_stray_words(written, dotted=True)
    for suit, holding in zip((3, 2, 1, 0), holdings, strict=True):
        if all(letter in RANKS for letter in holding):  # The usual form needs no tokens.
            yield from (8 * suit + RANKS[letter] for letter in holding)
            continue
        for place, (kind, number) in enumerate(_ranks_and_suits(holding)):
            if kind == "rank":
                yield 8 * suit + number
            elif place or number != suit:
                text = "write only ranks between the dots, spades first, as in AJ9.K.AT.87"
                raise NotationError(Message(text, "dotted_form"))


def _card_by_card(written: str) -> list[int]:
    """The cards if each word is one, and otherwise none."""
    words = tokens_by_word(written)
    cards = [card for card in map(_card, words) if card is not None]
    if len(cards) < len(words) or not written.isascii():
        refuse_stray_words(written)
    return cards if len(cards) == len(words) else []


def _in_pairs(written: str) -> list[int]:
    tokens = _ranks_and_suits(written)
    cards: list[int] = []
    for start in range(0, len(tokens), 2):
        card = _card(tokens[start : start + 2])
        if card is None:
            text = f"card {len(cards) + 1} needs one rank and one suit, as in JH"
            raise NotationError(Message(text, "card_form", number=len(cards) + 1))
        cards.append(card)
    return cards


def _suit_by_suit(written: str) -> Iterable[int]:
    words = tokens_by_word(written)
    tokens = [token for word in words for token in word]
    if all(token.kind == "suit" for token in tokens):
        text = "it has no ranks; a hand of no cards is written as three dots"
        raise NotationError(Message(text, "hand_form"))
    suits_first = tokens[0].kind == "suit"
    other_way = ("rank", "suit") if suits_first else ("suit", "rank")
    phrases = map(_ranks_and_suits, re.split(r"[,;\n]", written))
    groups = [*filter(None, phrases), *words]
    if any((group[0].kind, group[-1].kind) == other_way for group in groups):
        raise NotationError(_ONE_WAY)
    return _suits_before_ranks(tokens) if suits_first else _suits_after_ranks(tokens)


def _suits_before_ranks(tokens: list[Token]) -> Iterator[int]:
    # A last suit with nothing after it is a void only where every suit is listed.
    if tokens[-1].kind == "suit" and len({token for token in tokens if token.kind == "suit"}) < 4:
        raise NotationError(_ONE_WAY)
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
    return [token for word in tokens_by_word(written) for token in word if token.kind != "void"]
