"""Best play with open cards."""

from collections.abc import Iterable, Mapping
from operator import sub
from typing import Any, Literal, NamedTuple, Self, TypeAlias, get_args

from belot import Contract, Pair, Rules, Strain, _core
from belot.arguments import check_choice, check_flag, check_integer, check_type
from belot.cards.card import CARDS, Card, cards_from
from belot.errors import BelotError, short_repr, wrong_type
from belot.rules.play import Position, core_of, position_at, setup_of
from belot.rules.scoring import Score, check_hanging, check_totals, score_of
from belot.values import FrozenMap, Recipe, Shown, Value, assemble, forward, given

GoalName: TypeAlias = Literal["margin", "makes", "score"]
GOALS: tuple[GoalName, ...] = get_args(GoalName)
# `solve` and `solve_cards` fill their results with these, as `assemble` would slow a late ending.
_new, _set = object.__new__, object.__setattr__


class Goal(NamedTuple):
    """What both teams play for: one of `GOALS`, or in a study also `"capot"`."""

    name: Any = "margin"
    totals: Pair | None = None
    hanging: int = 0

    def scoring(self, contract: Contract | Strain | None, rules: Rules) -> _core.Scoring:
        """How the core scores the contract. Any goal but the margin needs this."""
        contract = check_declared(contract, self.name)
        team = int(contract.declarer.team)
        return _core.Scoring(team, contract.multiplier, rules, self.hanging, self.totals)

    def line_scoring(self, position: Position) -> _core.Scoring | None:
        """The scoring that decides a best line. The margin's line also serves for `makes`."""
        scoring = None if self.name == "margin" else self.scoring(position.contract, position.rules)
        return scoring if self.name == "score" else None

    def options(self) -> dict[str, Any]:
        """The keywords that give this goal."""
        name = None if self.name == "margin" else self.name
        return given(goal=name, totals=self.totals and tuple(self.totals), hanging=self.hanging)


_MARGIN = Goal()


def check_goal(goal: GoalName = "margin", totals: object = None, hanging: int = 0) -> Goal:
    """The `goal`, `totals` and `hanging` arguments."""
    if goal == "margin" and totals is None and type(hanging) is int and not hanging:
        return _MARGIN  # The checks below would take as long as a late ending's search.
    check_choice(goal, "goal", GOALS)
    pair = check_totals(totals)
    if (check_hanging(hanging) or pair) and goal != "score":
        raise BelotError("totals and hanging matter only to the score: add goal='score'")
    return Goal(goal, pair, int(hanging))


class Solution(Shown, Value):
    """A solved position. The margin is known; the rest is worked out on first use.

    Attributes:
        position: The position that was solved.
        goal: What both teams play for.
        margin: North-South's points minus East-West's over the whole deal, along `line`.
        points: Each team's points over the whole deal, along `line`.
    """

    __slots__ = ("_end", "_goal", "margin", "position")
    position: Position
    goal: GoalName = forward("_goal.name")
    margin: int
    points: Pair = forward("end.points")
    _goal: Goal
    _end: Position

    def __new__(cls, position: Position, margin: int, **options: Any) -> Self:
        """Restore a solution from its fields and the options of `solve`, which works one out."""
        unfinished(position)
        margin, checked = check_integer(margin, "margin"), check_goal(**options)
        return assemble(cls, position=position, margin=margin, _goal=checked)

    @property
    def end(self) -> Position:
        """The finished position after `line`."""
        if not hasattr(self, "_end"):
            core = core_of(self.position)
            line = core.best_line(self._goal.line_scoring(self.position))
            end = position_at(setup_of(self.position), core.play_all(line))
            if (margin := end.points.ns - end.points.ew) != self.margin:
                stated = short_repr(self.margin)
                raise BelotError(f"the position's margin is {margin}, not {stated}")
            self._assign(_end=end)
        return self._end

    @property
    def line(self) -> tuple[Card, ...]:
        """A best line from the position to the last card."""
        return cards_from(core_of(self.end).played[len(core_of(self.position).played) :])

    @property
    def best(self) -> Card:
        """A best card for the seat on turn: the first of `line`."""
        return self.line[0]

    @property
    def score(self) -> Score | None:
        """The written score along `line`; `None` if the position has no contract."""
        if (contract := self.position.contract) is None:
            return None
        end = self.end
        return score_of(contract, end.points, bool(end.capot), end.rules, self._goal.hanging)

    def _recipe(self) -> Recipe:
        return Recipe(Solution, self.position, margin=self.margin, **self._goal.options())


class CardMargins(Shown, FrozenMap[Card, int]):
    """A mapping of each legal card to its value, best first for the seat on turn.

    Attributes:
        goal: Whether the values are margins, written differences, or whether the declarers make.
    """

    __slots__ = ("goal",)
    goal: GoalName
    _to_key = Card

    def __new__(
        cls, margins: Mapping[Card, int] | Mapping[str, int], *, goal: GoalName = "margin"
    ) -> Self:
        """Restore the mapping from its fields; `solve_cards` works one out."""
        check_type(margins, Mapping, "margins", "a mapping of cards to numbers")
        check = check_flag if goal == "makes" else check_integer
        items = {Card(card): check(value, "a value") for card, value in margins.items()}
        return assemble(cls, _items=items, goal=check_choice(goal, "goal", GOALS))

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
    scoring = None if checked is _MARGIN else checked.line_scoring(position)
    solution = _new(Solution)
    _set(solution, "position", position)
    _set(solution, "margin", sub(*core.outcome(scoring).points) if scoring else core.margin())
    _set(solution, "_goal", checked)
    return solution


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
    core, checked = unfinished(position), check_goal(goal, totals, hanging)
    values = core.card_values(CARDS, None if checked is _MARGIN else checked.line_scoring(position))
    if goal == "makes" and position.contract:
        sign = -1 if int(position.contract.declarer.team) else 1
        values = {card: sign * margin > 0 for card, margin in values.items()}
    margins = _new(CardMargins)
    _set(margins, "_items", values)
    _set(margins, "goal", goal)
    return margins


def makes(position: Position) -> bool:
    """Whether the declarers can force more points than the defenders. Cheaper than `solve`."""
    core, team = unfinished(position), check_declared(position.contract, "makes").declarer.team
    return not core.reaches(0) if int(team) else core.reaches(1)


def check_declared(contract: Contract | Strain | None, goal: str) -> Contract:
    """A contract, which the goal needs in place of a bare strain."""
    if not isinstance(contract, Contract):
        example = "a Contract, such as Contract('H', declarer='S'), in place of a strain"
        raise BelotError(f"{goal} needs to know who declares: give {example}")
    return contract


def unfinished(position: object) -> _core.Position:
    """The core of a position that still has a card to play."""
    if not isinstance(position, Position):
        raise wrong_type("position", "a Position, such as Position(deal, 'H')", position)
    core = core_of(position)
    if core.is_over:
        raise BelotError("the position is finished, so there is nothing to solve: see its points")
    return core
