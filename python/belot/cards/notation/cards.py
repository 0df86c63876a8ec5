"""Reading cards, lists of cards, hands, and the four hands of a deal with their seats.

Text is first normalised (9ка becomes 9) and then encoded: a rank as a digit from 0 to 7, a suit as
a letter from a to d, and a void as a dash. So "♠AJ ♥-" becomes "d74 c-". A hand is then read in
one of three layouts: dotted, card by card, or suit by suit. Ambiguous text is refused.

Some words are spelt with the letters of cards: 9ка (a nine), ас (an ace), "at" and "да". The rest
of the text decides whether such a word is a rank, several cards, or too unclear to read.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from belot.cards.notation import vocabulary
from belot.cards.notation.vocabulary import RANKS, SEAT_NAMES, SEATS, SUITS, ambiguous, reading
from belot.errors import Message, NotationError, short_repr

HAND_SIZE = 8
BIDDING_HAND_SIZE = 5

_WORD = r"[^\s,;:/|.]+"
_AND = ("and", "и")
_OF = ("of", "на", "от")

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

_CODES = {word: str(rank) for word, rank in RANKS.items()} | {"-": "-", "void": "-"}
_CODES |= {word: "abcd"[suit] for word, suit in SUITS.items()} | dict.fromkeys(_AND + _OF, "")
# Unicode's playing cards: a row of 16 for each suit from spades down, with a knight among them.
_CODES |= {
    chr(0x1F0A0 + 16 * row + column): f"{rank}{suit}"
    for row, suit in enumerate("dcba")
    for rank, column in enumerate((7, 8, 9, 10, 11, 13, 14, 1))
}
_CARDS = {f"{card % 8}{'abcd'[card // 8]}"[::way]: card for card in range(32) for way in (1, -1)}

_CARD_ORDER = r"[a-d]|\d+|(?:\d+[a-d])+|(?:[a-d]\d+)+"
_RANGE = r"(\d)-(\d)|(\d)([a-d])-(\d)\4|([a-d])(\d)-\6(\d)"
_DASHED_LIST = r"\d[a-d]?-[a-d]?\d[a-d]?-[a-d]?\d"

_NOT_IN_A_WORD = r"(?<![^\W\d_])"
_FULL_NAMES = "|".join(name for name in SEATS if len(name) > 1)
_INITIALS = "".join(name for name in SEATS if len(name) == 1)
_NAME_LABEL = rf"(?i:{_NOT_IN_A_WORD}({_FULL_NAMES})(?![^\W\d_])(?:\s*[:=])?)"
# An initial could be a suit, so it needs a colon, or a hand in dots or symbols after it.
_INITIAL_LABEL = rf"(?i:{_NOT_IN_A_WORD}([{_INITIALS}])(?:\s*[:=]|\s+(?=[♣♦♥♠?]|[^\s.:]*\.)))"
_STANDARD = " ".join(f"{seat}:([AKQJT987.]{{4,11}})" for seat in "NESW")
_BETWEEN_HANDS = " \t\r\n,;/|"
_QUOTES = "'\"‘’“”„«»"  # A shell leaves curly ones in its arguments, and Windows single ones.
_UNNAMED_HAND_SEPARATORS = (r"[;/|\n][\s;/|]*", ",", r"[\s,;/|]+")


def parse_card(text: str) -> int:
    """The card that the text names, rank or suit first."""
    with reading(text, "a card") as written:
        if (code := _encode(_normalise_ranks(written, single_cards=True))) not in _CARDS:
            hint = "write one rank and one suit, as in JH or 10♦"
            raise NotationError(Message(hint, "card_form"))
        return _CARDS[code]


def parse_cards(text: str) -> list[int]:
    """The cards of a list such as "JD 7D, A♦", in their order."""
    with reading(text, "a card or a list of cards") as written:
        written = _normalise_ranks(written, single_cards=True)
        return _card_by_card(written) or _in_pairs(_encode(written))


def parse_hand(text: str) -> int:
    """The mask of a hand: dotted, suit by suit, or card by card."""
    with reading(text, "a hand") as written:
        return _read_hand(written)


def _read_hand(written: str) -> int:
    """As `parse_hand`, for `plain` text. An error gives only the cause."""
    if written.isascii() and written.replace(".", "").isalnum() and "." in written:
        return _dotted_hand(written)  # The standard form needs no regular expression.
    written = _normalise_ranks(written)
    if "." in written:
        _refuse_stray_words(written, dotted=True)
        mask = _dotted_hand(written)
    else:
        mask = hand_mask(_card_by_card(written) or _suit_by_suit(written))
    if "-" in written:
        _refuse_ranges(written, room=HAND_SIZE - mask.bit_count())
    return mask


def hand_mask(cards: Iterable[int], mask: int = 0) -> int:
    """The mask with these cards added, if one hand could hold them all."""
    for card in cards:
        if mask >> card & 1:
            name = vocabulary.CARD_TEXTS[card]
            raise NotationError(Message(f"{name} is given twice", "card_twice", card=name))
        mask |= 1 << card
    if (count := mask.bit_count()) > HAND_SIZE:
        text = f"a hand holds at most {HAND_SIZE} cards, not {count}"
        raise NotationError(Message(text, "too_many_cards", count=count))
    return mask


def _refuse_ranges(written: str, room: int) -> None:
    """Refuse "7-10" if the hand has room for the cards between, and no "A-J-9" shows a list."""
    code = " ".join("".join(_encode_words(part)) for part in re.split(r"[.,;\n]", written))
    ends = ([int(end) for end in found if end.isdigit()] for found in re.findall(_RANGE, code))
    if any(0 < abs(a - b) - 1 <= room for a, b in ends) and not re.search(_DASHED_LIST, code):
        raise ambiguous(written, "a dash between two ranks could mean a range; list every card")


def _dotted_hand(written: str) -> int:
    """The mask of a hand such as "AJ9.K.AT.87"."""
    holdings = written.lower().split(".")
    if len(holdings) != 4:
        text = f"spades.hearts.diamonds.clubs takes 4 suits with 3 dots, not {len(holdings)} suits"
        raise NotationError(Message(text, "dotted_form"))
    return hand_mask((), sum(map(_holding, holdings, "dcba")))


@lru_cache(maxsize=1024)
def _holding(text: str, suit: str) -> int:
    is_standard = all(letter in RANKS for letter in text)
    ranks = "".join(map(_CODES.__getitem__, text)) if is_standard else _encode(text)
    if (ranks := ranks.removeprefix(suit)) and not ranks.isdigit():
        text = "write only ranks between the dots, spades first, as in AJ9.K.AT.87"
        raise NotationError(Message(text, "dotted_form"))
    return hand_mask([_CARDS[rank + suit] for rank in ranks])


def _card_by_card(written: str) -> list[int]:
    """The cards if each word is one card, and otherwise an empty list."""
    words = _encode_words(written)
    are_cards = all(word in _CARDS for word in words)
    if not are_cards or not written.isascii():
        _refuse_stray_words(written)
    return [_CARDS[word] for word in words] if are_cards else []


def _in_pairs(code: str) -> list[int]:
    pairs = re.findall("..?", code)
    for number, pair in enumerate(pairs, 1):
        if pair not in _CARDS:
            text = f"card {number} needs one rank and one suit, as in JH"
            raise NotationError(Message(text, "card_form", number=number))
    return [_CARDS[pair] for pair in pairs]


def _suit_by_suit(written: str) -> list[int]:
    words = _encode_words(written)
    code = "".join(words)
    suits_first = code[:1].isalpha()
    other_order = r"\d.*[a-d]" if suits_first else r"[a-d].*\d"
    groups = [*words, *map(_encode, re.split(r"[,;\n]", written))]
    # A last suit with nothing after it is a void only where every suit is listed.
    ends_in_suit = suits_first and code[-1].isalpha() and not set("abcd") <= set(code)
    if not code.strip("abcd"):
        fault = "it has no ranks; a hand of no cards is written as three dots"
    elif ends_in_suit or any(re.fullmatch(other_order, group) for group in groups):
        fault = "some suits stand before their ranks and some after; keep to one way"
    elif not suits_first and re.search("[a-d]{2}", code):
        fault = "a suit has no ranks before it"
    elif not suits_first and code.rstrip("-")[-1:].isdigit():
        fault = "the last ranks have no suit; write AJ9.K.AT.87 or ♠AJ9 ♥K ♦A10 ♣87"
    else:
        holdings = re.findall(r"([a-d])(\d*)", code.replace("-", "")[:: 1 if suits_first else -1])
        return [_CARDS[rank + suit] for suit, ranks in holdings for rank in ranks]
    raise NotationError(Message(fault, "hand_form"))


def _encode(text: str) -> str:
    """The codes of the ranks and suits alone."""
    return "".join(_encode_words(text)).replace("-", "")


def _encode_words(text: str) -> list[str]:
    """The code of each word that has one."""
    words = re.findall(_WORD, text.lower())
    codes = ["".join(map(_encode_run, re.findall(r"[^\W_]+|.", word))) for word in words]
    for word, following in zip(words, [*codes[1:], ""], strict=False):
        if word in _OF and following not in ("a", "b", "c", "d"):
            raise _not_cards(word, f"{short_repr(word)} must stand before a suit")
    return [code for code in codes if code]


@lru_cache(maxsize=1024)
def _encode_run(run: str) -> str:
    """The code of a symbol, or of a run of letters and digits that is in the order of cards."""
    parts = [part for piece in re.findall(r"[^\W\d_]+|10|.", run) for part in _split(piece)]
    code = "".join(_CODES[part] for part in parts)
    if all(p in RANKS or p in SUITS for p in parts) and not re.fullmatch(_CARD_ORDER, code):
        hint = "give each suit its ranks, as in AJ9S"
        raise _not_cards(run, f"{short_repr(run)} is not cards: {hint}")
    return code


def _split(piece: str) -> list[str]:
    """A known word, or else its letters, each of which must be a rank or a suit."""
    if piece in _CODES:
        return [piece]
    unknown = {letter for letter in piece if letter not in RANKS and letter not in SUITS}
    if cause := vocabulary.AMBIGUOUS["a card"].get("".join(unknown) or piece):
        raise ambiguous(piece, cause)
    if piece.isdigit():
        raise _not_cards(piece, f"there is no rank {piece}; the ranks are 7 8 9 10 J Q K A")
    if unknown:
        raise _not_cards(piece, f"{short_repr(piece)} is neither a rank nor a suit")
    return list(piece)


def _not_cards(word: str, cause: str) -> NotationError:
    return NotationError(Message(cause, "not_cards", text=short_repr(word)))


def _normalise_ranks(text: str, *, single_cards: bool = False) -> str:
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


def _refuse_stray_words(text: str, *, dotted: bool = False) -> None:
    """Refuse a word such as "at", unless the rest of the text writes its cards in the same way."""
    if not text.isascii() and (parted := re.search(_PARTED_ENDING, text)):
        raise _one_or_three(parted[0])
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


def parse_hands(text: str, what: str = "a deal") -> dict[int, int]:
    """The mask of each seat that is given. After one named seat, hands go clockwise, as in PBN."""
    if found := re.fullmatch(_STANDARD, text):  # Records and lists are nearly all in this form.
        with suppress(NotationError):
            return dict(zip((2, 1, 0, 3), map(_dotted_hand, found.groups()), strict=True))
    with reading(text, what) as written:
        labelled = _labelled(written.strip(_QUOTES))
        hands: dict[int, str] = {}
        for seat, hand in _clockwise(*labelled[0]) if len(labelled) == 1 else labelled:
            if seat in hands:
                message = f"{SEAT_NAMES[seat]} is named twice"
                raise NotationError(Message(message, "seat_twice", seat=SEAT_NAMES[seat][0]))
            hands[seat] = hand
        return {seat: _hand_at(seat, hand) for seat, hand in hands.items() if not is_unknown(hand)}


def is_unknown(hand: object) -> bool:
    """Whether this is a placeholder for a hand that is not given."""
    return isinstance(hand, str) and vocabulary.plain(hand, "a hand") in ("", "?", "-")


def _hand_at(seat: int, hand: str) -> int:
    try:
        return _read_hand(hand)
    except NotationError as cause:
        text, letter = f"in {SEAT_NAMES[seat]}'s hand, {cause}", SEAT_NAMES[seat][0]
        raise NotationError(Message(text, "in_hand", seat=letter, cause=cause)) from None


def _labelled(written: str) -> list[tuple[int, str]]:
    # Full names come first, which leaves "S:" free to mean spades within their hands.
    before, *parts = re.split(_NAME_LABEL, written)
    if len(parts) < 8:
        mixed = re.split(f"{_NAME_LABEL}|{_INITIAL_LABEL}", written)
        start, *others = (part for part in mixed if part is not None)
        if len(parts) < 6 or len(others) <= 8:
            before, parts = start, others
    if not parts or before.strip(_BETWEEN_HANDS):
        raise NotationError(Message("it must start with a seat, as in N:AJ9.K.AT.87", "deal_form"))
    labelled = zip(parts[::2], parts[1::2], strict=True)
    return [(vocabulary.parse_seat(label), hand.strip(_BETWEEN_HANDS)) for label, hand in labelled]


def _clockwise(first: int, text: str) -> list[tuple[int, str]]:
    splits = [re.split(separator, text) for separator in _UNNAMED_HAND_SEPARATORS]
    for count in (4, 3):
        for hands in splits:
            if len(hands) == count:
                return [((first - step) % 4, hand) for step, hand in enumerate(hands)]
    message = f"one seat is named, so 4 hands must follow, not {len(splits[-1])}"
    raise NotationError(Message(message, "too_few_hands"))
