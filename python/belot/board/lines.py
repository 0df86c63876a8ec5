"""The moves that a request is about: the real line, a branch off it, and how far along."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple, Self

from belot.board.fields import Fields
from belot.cards.card import CARDS, Card, to_cards
from belot.cards.contracts import Call, to_calls

_CARD_TEXTS = frozenset(map(str, CARDS))


class Line(NamedTuple):
    """Calls, and then cards. As text they are one list: "H pass pass pass JD"."""

    calls: tuple[Call, ...] = ()
    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The line that `str` wrote."""
        words = text.split()
        calls = list(takewhile(lambda word: word not in _CARD_TEXTS, words))
        return cls.of(to_calls(calls), to_cards(words[len(calls) :]))

    @classmethod
    def of(cls, calls: Iterable[Call], cards: Iterable[Card] = ()) -> Self:
        """The line of these moves."""
        return cls(tuple(calls), tuple(cards))

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.calls) + len(self.cards)

    def first(self, count: int) -> "Line":
        """The line as it stood after so many moves."""
        return Line(self.calls[:count], self.cards[: max(0, count - len(self.calls))])

    def __str__(self) -> str:
        return " ".join(map(str, self.calls + self.cards))


class Lines(NamedTuple):
    """The `real` line, the `whole` of the one being followed, and its moves `so_far`."""

    real: Line
    whole: Line
    so_far: Line

    @classmethod
    def read(cls, fields: Fields) -> Self:
        """From the fields `line`, `branch` and `at`."""
        real = fields.read("line", Line.parse)
        whole = fields.get("branch", Line.parse, real)
        return cls(real, whole, whole.first(fields.count("at", 0, most=whole.length)))
