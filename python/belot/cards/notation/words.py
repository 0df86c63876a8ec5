"""Words that are spelt with the letters of cards: 9ка (a nine), ас (an ace), "at" and "да".

The rest of the text decides whether such a word is a rank, several cards, or too unclear to read.
"""

import re

from belot.cards.notation.vocabulary import RANKS, SUITS, ambiguous
from belot.errors import short_repr

WORD = r"[^\s,;:/|.]+"
AND = ("and", "и")
OF = ("of", "на", "от")

# These are read as cards in a text that writes its other cards in the same way.
_EVERYDAY = ("a", "ad", "ah", "as", "at", "cat", "da", "ha", "hat", "ka", "sat", "ta", "tad")
_NEVER_CARDS = ("вас", "да", "два", "над", "пас", "сад", "сак", "hack", "jacks", "sack", "stack")

_NUMERAL = r"(?i)(?<!\w)(7|8|9|10)(?:-?(?:ка|ца|ka|ca|tsa)|(?<=[78])-?(?:ак|ak))\b"
_HYPHENED_ENDING = r"(?i)(?<=\d)-(?:ка|ца)\b"
_PARTED_ENDING = r"(?i)(?<!\w)(?:7|8|9|10) ка\b"
_POSSIBLE_ENDING = r"(?i)\d-?[кk][аa]\b|\b[78]-?ак\b|\b\d+th\b"
_ACE = r"(?i)\b(?:ас|as)\b"
_ACE_OF_SYMBOL = r"\b[Аа]с(?= ?[♣♦♥♠](?!\w))"
_RANK = "(?:10|[789tjqkaвдкпа])"
_HOLDING = rf"(?i)\b{_RANK}{{2,}}\b"
_JOINED_CARD = rf"(?i)\b{_RANK}[cdhsсн]\b"
_SMALL_RANKS = r"[0-9]*+[jqkдкп][0-9jqkдкп]*+"
_LATIN_BULGARIAN = r"(?i)\b(?:pik[ai]|kup[ai]|kar[oi]|spati(?:a|ya|i)|vale|dama|pop|aso)\b"


def normalise_ranks(text: str, *, single_cards: bool = False) -> str:
    """The text with 9 for 9ка and A for ас, where other Bulgarian words show that they are ranks.

    `single_cards` says that the text cannot hold several ranks in one word, such as 9KA.
    """
    if text.isascii() and not re.search(_LATIN_BULGARIAN, text):
        return text
    text = re.sub(_ACE_OF_SYMBOL, "асо", re.sub(_HYPHENED_ENDING, "", text))
    names = _names(text)
    has_holdings = re.search(_HOLDING, re.sub(_NUMERAL, "", text)) and not single_cards
    has_joined_cards = re.search(_JOINED_CARD, re.sub(_ACE, "", text))

    def is_among_bulgarian(word: str) -> bool:
        return bool(re.search(_LATIN_BULGARIAN, text) if word.isascii() else names)

    def numeral(found: re.Match[str]) -> str:
        word = found[0]
        if not is_among_bulgarian(word):
            return found[1] if single_cards and not word.isascii() else word
        if has_holdings and (word.isupper() or word.isascii()) and "-" not in word:
            raise _one_or_three(word)
        return found[1]

    def ace(found: re.Match[str]) -> str:
        word = found[0]
        is_name = is_among_bulgarian(word) and _is_like(word, names) and not has_joined_cards
        return ("ASO" if word.isupper() else "aso") if is_name else word

    return re.sub(_ACE, ace, re.sub(_NUMERAL, numeral, text))


def refuse_stray_words(text: str, *, dotted: bool = False) -> None:
    """Refuse a word such as "at", unless the rest of the text writes its cards in the same way."""
    if not text.isascii() and (parted := re.search(_PARTED_ENDING, text)):
        raise _one_or_three(parted[0])
    names = _names(text)
    rank_names = [name for name in names if name.lower() in RANKS]
    words = re.findall(WORD, text)
    short = [word for word in words if not _names(word) and word.lower() not in AND + OF]
    has_capitals = _has_capitals(short, opening=words[0] if words else "")
    has_latin = any(re.search("[A-Za-z]", word) for word in short)
    holdings = [holding.strip() for holding in text.split(".")] if dotted else []
    for word in short:
        small = word.strip("-").lower()
        is_bulgarian = re.fullmatch("[а-я]{2,}|[авс]", small) is not None
        if ending := re.search(_POSSIBLE_ENDING, word):
            is_numeral = not ending[0].isascii() and not dotted and re.search(_NUMERAL, word)
            is_stray = _is_like(word, names) or ending[0].endswith(("ка", "ак")) or bool(is_numeral)
        elif word in holdings or not (is_bulgarian or small in _EVERYDAY + _NEVER_CARDS):
            continue
        elif word.isupper():
            opens_sentence = bool(rank_names) and text.split()[:2] == [word, rank_names[0]]
            is_stray = _is_like(word, rank_names) or (len(word) == 1 and opens_sentence)
        else:
            is_stray = bool(rank_names) or has_capitals or (is_bulgarian and has_latin)
        if is_stray or small in _NEVER_CARDS:
            hint = "leave it out, or write cards as in A♠ K♠"
            raise ambiguous(word, f"{short_repr(word)} could be a word or cards; {hint}")


def _one_or_three(word: str) -> Exception:
    return ambiguous(word, f"{short_repr(word)} could be one card or three; write 9-ка or 9 К А")


def _has_capitals(short: list[str], opening: str) -> bool:
    """Whether the text writes its ranks in capitals.

    If some rank is in lower case, capital suits do not count, and nor does the first letter of the
    text, which a phone capitalises automatically.
    """
    capitals = [word for word in short if word.isupper()]
    if not any(re.fullmatch(_SMALL_RANKS, word) for word in short):
        return bool(capitals)
    return any(word.lower() not in SUITS and word != opening.capitalize() for word in capitals)


def _is_like(word: str, names: list[str]) -> bool:
    """Whether the word has the same letter case as some name, and so could be a word too."""
    return any(name.isupper() or not word.isupper() for name in names)


def _names(text: str) -> list[str]:
    """The ranks and suits that are spelt in full."""
    words = re.findall(r"[^\W\d_]{3,}", text)
    return [word for word in words if word.lower() in RANKS or word.lower() in SUITS]
