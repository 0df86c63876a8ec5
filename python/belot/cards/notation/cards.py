"""Cards, sequences of cards and hands."""

import re
from collections.abc import Iterable, Iterator

from belot.cards.notation.text import plain, refusal
from belot.cards.notation.vocabulary import RANKS, card_text
from belot.cards.notation.words import Token, refuse_stray_words, tokens_by_word, without_endings
from belot.errors import Cause, NotationError

HAND_SIZE = 8

_ONE_WAY = Cause("some suits stand before their ranks and some after; keep to one way", "hand_form")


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
            text, "a card", Cause("write one rank and one suit, as in JH or 10♦", "card_form")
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
            raise NotationError(Cause(f"{name} is given twice", "card_twice", card=name))
        mask |= 1 << card
    if (count := mask.bit_count()) > HAND_SIZE:
        text = f"a hand holds at most {HAND_SIZE} cards, not {count}"
        raise NotationError(Cause(text, "too_many_cards", count=count))
    return mask


def _dotted(written: str) -> Iterator[int]:
    holdings = written.lower().split(".")
    if len(holdings) != 4:
        text = f"spades.hearts.diamonds.clubs takes 4 suits with 3 dots, not {len(holdings)} suits"
        raise NotationError(Cause(text, "dotted_form"))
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
                raise NotationError(Cause(text, "dotted_form"))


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
            raise NotationError(Cause(text, "card_form", number=len(cards) + 1))
        cards.append(card)
    return cards


def _suit_by_suit(written: str) -> Iterable[int]:
    words = tokens_by_word(written)
    tokens = [token for word in words for token in word]
    if all(token.kind == "suit" for token in tokens):
        text = "it has no ranks; a hand of no cards is written as three dots"
        raise NotationError(Cause(text, "hand_form"))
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
            raise NotationError(Cause("a suit has no ranks before it", "hand_form"))
        yield from (8 * token.number + rank for kind, rank in waiting if kind == "rank")
        waiting = []
    if any(token.kind == "rank" for token in waiting):
        text = "the last ranks have no suit; write AJ9.K.AT.87 or ♠AJ9 ♥K ♦A10 ♣87"
        raise NotationError(Cause(text, "hand_form"))


def _card(tokens: list[Token]) -> int | None:
    numbers = dict(tokens)
    if len(tokens) == 2 and numbers.keys() == {"rank", "suit"}:
        return 8 * numbers["suit"] + numbers["rank"]
    return None


def _ranks_and_suits(written: str) -> list[Token]:
    return [token for word in tokens_by_word(written) for token in word if token.kind != "void"]
