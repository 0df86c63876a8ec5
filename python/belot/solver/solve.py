"""Best play with open cards."""

from collections.abc import Mapping
from typing import Self

from belot import _core
from belot.arguments import check_integer, check_type
from belot.cards.card import CARDS, Card, cards_from
from belot.cards.seats import Pair
from belot.errors import BelotError, short_repr, wrong_type
from belot.exports import public
from belot.rules.play import Position, core_of, position_at, setup_of
from belot.rules.scoring import Score
from belot.values import Recipe, Shown, SymbolMap, Value, assemble


@public
class Solution(Shown, Value):
    """A solved position. The margin is known; the rest is worked out on first use.

    Attributes:
        position: The position that was solved.
        margin: North-South's points minus East-West's over the whole deal, with best play.
    """

    __slots__ = ("_end", "margin", "position")
    position: Position
    margin: int
    _end: Position | None

    def __new__(cls, position: Position, margin: int) -> Self:
        """Restore a solution from its fields; `solve` works one out."""
        unfinished(position)
        return assemble(cls, position=position, margin=check_integer(margin, "margin"), _end=None)

    @property
    def end(self) -> Position:
        """The finished position after `line`."""
        end = self._end
        if end is None:
            core = core_of(self.position)
            end = position_at(setup_of(self.position), core.play_all(core.best_line()))
            if (margin := end.points.ns - end.points.ew) != self.margin:
                raise BelotError(
                    f"the position's margin is {margin}, not {short_repr(self.margin)}"
                )
            self._assign(_end=end)
        return end

    @property
    def line(self) -> tuple[Card, ...]:
        """A best line from the position to the last card."""
        return cards_from(core_of(self.end).played[len(core_of(self.position).played) :])

    @property
    def best(self) -> Card:
        """A best card for the seat on turn: the first of `line`."""
        return self.line[0]

    @property
    def points(self) -> Pair:
        """Each team's points over the whole deal, along `line`."""
        return self.end.points

    @property
    def score(self) -> Score | None:
        """The written score along `line`; `None` if the position has no contract."""
        return None if self.position.contract is None else self.end.score

    def _recipe(self) -> Recipe:
        return Recipe(Solution, self.position, margin=self.margin)


@public
class CardMargins(Shown, SymbolMap[Card, int]):
    """A mapping of each legal card to its margin, best first for the seat on turn."""

    __slots__ = ()
    _key_type = Card

    def __init__(self, margins: Mapping[Card, int] | Mapping[str, int]) -> None:
        check_type(margins, Mapping, "margins", "a mapping of cards to numbers")
        items = {Card(card): check_integer(margin, "a margin") for card, margin in margins.items()}
        super().__init__(items)

    def _recipe(self) -> Recipe:
        return Recipe(CardMargins, self._by_text())


@public
def solve(position: Position) -> Solution:
    """Best play from the position: North-South maximise the margin and East-West minimise it."""
    return assemble(Solution, position=position, margin=unfinished(position).margin(), _end=None)


@public
def solve_cards(position: Position) -> CardMargins:
    """The margin after each legal card, best first for the seat on turn."""
    margins = {CARDS[card]: margin for card, margin in unfinished(position).card_margins()}
    # A late ending is solved in less time than the constructor's checks would take.
    result = object.__new__(CardMargins)
    SymbolMap.__init__(result, margins)
    return result


@public
def makes(position: Position) -> bool:
    """Whether the declarers can force more points than the defenders. Cheaper than `solve`."""
    core = unfinished(position)
    if position.contract is None:
        raise BelotError(
            "makes needs to know who declares: build the position with a Contract, "
            "or look at the sign of solve(position).margin"
        )
    if int(position.contract.declarer.team) == 0:
        return core.reaches(1)
    return not core.reaches(0)


def unfinished(position: object) -> _core.Position:
    """The core of a position that still has a card to play."""
    if not isinstance(position, Position):
        raise wrong_type("position", "a Position, such as Position(deal, 'H')", position)
    core = core_of(position)
    if core.is_over:
        raise BelotError("the position is finished, so there is nothing to solve: see its points")
    return core
