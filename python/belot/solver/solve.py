"""Best play with open cards."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from belot import _core
from belot.arguments import check_choice, check_flag, check_integer, check_type
from belot.cards.card import CARDS, Card, cards_from
from belot.cards.contracts import Contract
from belot.cards.seats import Pair
from belot.errors import BelotError, short_repr, wrong_type
from belot.rules.play import Position, core_of, position_at, setup_of
from belot.rules.presets import Rules
from belot.rules.scoring import Score, check_hanging, check_points, written
from belot.values import Recipe, Shown, SymbolMap, Value, assemble, given

GoalName: TypeAlias = Literal["margin", "makes", "score"]
GOALS = ("margin", "makes", "score")


class Goal(NamedTuple):
    """What both teams play for."""

    name: GoalName = "margin"
    totals: Pair | None = None
    hanging: int = 0

    def scoring(self, contract: Contract | None, rules: Rules) -> _core.Scoring | None:
        """The contract's terms for the core; `None` for the margin, which needs none."""
        if self.name == "margin":
            return None
        if contract is None:
            raise BelotError(
                f"{self.name} needs to know who declares: give a Contract, "
                "such as Contract('H', declarer='S'), in place of a strain"
            )
        team = int(contract.declarer.team)
        return _core.Scoring(team, contract.multiplier, rules, self.hanging, self.totals)

    def options(self) -> dict[str, Any]:
        """The keywords that give this goal."""
        name = self.name != "margin" and self.name
        return given(goal=name, totals=self.totals and tuple(self.totals), hanging=self.hanging)


_MARGIN = Goal()


def check_goal(name: GoalName, totals: Iterable[int] | None, hanging: int) -> Goal:
    """The `goal`, `totals` and `hanging` arguments."""
    if name == "margin" and totals is None and type(hanging) is int and not hanging:
        return _MARGIN  # The checks below would take as long as a late ending's search.
    check_choice(name, "goal", GOALS)
    pair = None if totals is None else check_points(totals, "totals")
    if (check_hanging(hanging) or pair) and name != "score":
        raise BelotError("totals and hanging matter only to the score: add goal='score'")
    return Goal(name, pair, int(hanging))


class Solution(Shown, Value):
    """A solved position. The margin is known; the rest is worked out on first use.

    Attributes:
        position: The position that was solved.
        margin: North-South's points minus East-West's over the whole deal, along `line`.
    """

    __slots__ = ("_end", "_goal", "margin", "position")
    position: Position
    margin: int
    _goal: Goal
    _end: Position | None

    def __new__(
        cls,
        position: Position,
        margin: int,
        *,
        goal: GoalName = "margin",
        totals: Iterable[int] | None = None,
        hanging: int = 0,
    ) -> Self:
        """Restore a solution from its fields; `solve` works one out."""
        unfinished(position)
        margin, checked = check_integer(margin, "margin"), check_goal(goal, totals, hanging)
        return assemble(cls, position=position, margin=margin, _goal=checked, _end=None)

    @property
    def goal(self) -> GoalName:
        """What both teams play for."""
        return self._goal.name

    @property
    def end(self) -> Position:
        """The finished position after `line`."""
        end = self._end
        if end is None:
            core = core_of(self.position)
            line = core.best_line(_line_scoring(self.position, self._goal))
            end = position_at(setup_of(self.position), core.play_all(line))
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
        if (contract := self.position.contract) is None:
            return None
        end = self.end
        return score_of(contract, end.points, end.capot, end.rules, self._goal.hanging)

    def _recipe(self) -> Recipe:
        return Recipe(Solution, self.position, margin=self.margin, **self._goal.options())


class CardMargins(Shown, SymbolMap[Card, int]):
    """A mapping of each legal card to its value, best first for the seat on turn.

    Attributes:
        goal: Whether the values are margins, written differences, or whether the declarers make.
    """

    __slots__ = ("goal",)
    goal: GoalName
    _key_type = Card

    def __init__(
        self, margins: Mapping[Card, int] | Mapping[str, int], *, goal: GoalName = "margin"
    ) -> None:
        check_type(margins, Mapping, "margins", "a mapping of cards to numbers")
        check = check_flag if goal == "makes" else check_integer
        super().__init__({Card(card): check(value, "a value") for card, value in margins.items()})
        self._assign(goal=check_goal(goal, None, 0).name)

    def _recipe(self) -> Recipe:
        return Recipe(CardMargins, self._by_text(), **Goal(self.goal).options())


def solve(
    position: Position,
    *,
    goal: GoalName = "margin",
    totals: Iterable[int] | None = None,
    hanging: int = 0,
) -> Solution:
    """Best play from the position, by both teams.

    Args:
        position: A position with a card still to play.
        goal: North-South maximise it and East-West minimise it. `"margin"` is the difference in
            points, and `"score"` the difference in what is written. `"makes"` gives the margin's
            line, which makes the contract if any line does.
        totals: The match score before the deal, `(ns, ew)`. With `"score"`, winning the match on
            this deal comes first, then not losing it, and then the written difference.
        hanging: With `"score"`, the written points that hang from earlier deals.
    """
    core, checked = unfinished(position), check_goal(goal, totals, hanging)
    if scoring := _line_scoring(position, checked):
        ns, ew = core.outcome(scoring).points
    margin = ns - ew if scoring else core.margin()
    return assemble(Solution, position=position, margin=margin, _goal=checked, _end=None)


def _line_scoring(position: Position, goal: Goal) -> _core.Scoring | None:
    scoring = None if goal is _MARGIN else goal.scoring(position.contract, position.rules)
    return scoring if goal.name == "score" else None


def solve_cards(
    position: Position,
    *,
    goal: GoalName = "margin",
    totals: Iterable[int] | None = None,
    hanging: int = 0,
) -> CardMargins:
    """The goal's value after each legal card, best first for the seat on turn, equals by margin.

    The arguments are those of `solve`. With `"makes"`, a value is whether the declarers make.
    """
    core = unfinished(position)
    scoring = _line_scoring(position, check_goal(goal, totals, hanging))
    values = core.card_scores(scoring) if scoring else core.card_margins()
    if goal == "makes" and position.contract:
        sign = -1 if int(position.contract.declarer.team) else 1
        values = [(card, sign * margin > 0) for card, margin in values]
    # A late ending is solved in less time than the constructor's checks would take.
    return assemble(CardMargins, _items={CARDS[card]: value for card, value in values}, goal=goal)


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


def score_of(
    contract: Contract, points: tuple[int, int], capot: object, rules: Rules, hanging: int
) -> Score:
    """The score of a contract that the solver has played out. `capot` is a team or `None`."""
    terms = contract.strain, int(contract.declarer.team), contract.multiplier
    return _shared_score(*written(*terms, *points, capot is not None, rules, hanging))


# The same few scores recur, and a table's twelve take a tenth as long to build as to solve.
_shared_score = lru_cache(maxsize=1024)(Score)


def unfinished(position: object) -> _core.Position:
    """The core of a position that still has a card to play."""
    if not isinstance(position, Position):
        raise wrong_type("position", "a Position, such as Position(deal, 'H')", position)
    core = core_of(position)
    if core.is_over:
        raise BelotError("the position is finished, so there is nothing to solve: see its points")
    return core
