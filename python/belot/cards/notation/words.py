"""The words of a text about cards, and whether each is meant as cards."""

import re
from typing import Literal, NamedTuple

from belot.cards.notation.vocabulary import (
    AMBIGUOUS,
    EVERYDAY_WORDS,
    NEVER_CARDS,
    RANKS,
    SUITS,
)
from belot.errors import Cause, NotationError, echo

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
            raise NotationError(f"{echo(word)} must stand before a suit")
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
        raise NotationError(f"{echo(parted[0])} could be one card or three; write 9-ка or 9 К А")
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
            shown = echo(word)
            doubt = f"{shown} could be a word or cards; leave it out, or write cards as in A♠ K♠"
            raise NotationError(Cause(doubt, "ambiguous", text=shown))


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
            text = f"{echo(run)} is not cards: give each suit its ranks, as in AJ9S"
            raise NotationError(Cause(text, "not_cards", text=echo(run)))
        pieces += parts
    return pieces


def _letters(piece: str) -> list[str]:
    if piece in RANKS or piece in SUITS or piece in _AND + _OF:
        return [piece]
    strangers = [letter for letter in piece if letter not in RANKS and letter not in SUITS]
    if cause := AMBIGUOUS["a card"].get("".join(set(strangers)) or piece):
        raise NotationError(Cause(cause, "ambiguous", text=echo(piece)))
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
        text = f"{echo(piece)} is neither a rank nor a suit"
    raise NotationError(Cause(text, "not_cards", text=echo(piece)))
