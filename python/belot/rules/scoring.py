"""The written score of a deal: rounding, inside, hanging points, contra and capot."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NoReturn, Self

from belot.arguments import check_count, check_flag, check_items, check_type
from belot.cards.contracts import ALL_TRUMPS, NO_TRUMPS, Contract, Strain
from belot.cards.seats import Pair
from belot.errors import BelotError, listed, short_repr
from belot.exports import public
from belot.rules.possible_points import capot_bonus, possible_capots
from belot.rules.presets import Rules, RulesLike
from belot.values import Recipe, Value, assemble

_MAX_WRITTEN = 10**9


@public
class Outcome(StrEnum):
    """How a deal went for the declarers: more points than the defenders, fewer, or as many."""

    MADE = "made"
    INSIDE = "inside"
    HANGING = "hanging"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise BelotError(f"an outcome is {listed(cls, 'or')}, not {short_repr(value)}")

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"


@public
class Score(Value):
    """What a deal puts on the score sheet, in tens.

    Attributes:
        ns: What North-South write, with any hanging points that they collect.
        ew: The same for East-West.
        hanging: All that hangs after this deal, with what hung before if nobody collected it.
        outcome: How the deal went for the declarers; `None` for a written score with no contract.
    """

    __slots__ = ("ew", "hanging", "ns", "outcome")
    ns: int
    ew: int
    hanging: int
    outcome: Outcome | None

    def __new__(cls, ns: int, ew: int, hanging: int, outcome: Outcome | str | None) -> Self:
        """Restore a score from its fields; `score` works one out."""
        ns, ew = check_count(ns, "ns"), check_count(ew, "ew")
        hanging = check_count(hanging, "hanging")
        outcome = None if outcome is None else Outcome(outcome)
        return assemble(cls, ns=ns, ew=ew, hanging=hanging, outcome=outcome)

    def _recipe(self) -> Recipe:
        outcome = self.outcome and self.outcome.value
        return Recipe(Score, ns=self.ns, ew=self.ew, hanging=self.hanging, outcome=outcome)

    def __str__(self) -> str:
        hanging = f", {self.hanging} left hanging" if self.hanging else ""
        outcome = f"{self.outcome}: " if self.outcome else ""
        return f"{outcome}North-South write {self.ns}, East-West {self.ew}{hanging}"


@public
def score(
    contract: Contract,
    points: Iterable[int],
    *,
    hanging: int = 0,
    capot: bool | None = None,
    rules: RulesLike = "basic",
) -> Score:
    """The written score of a deal. Totals that no deal can give are refused.

    Args:
        contract: The contract that was played.
        points: `(ns, ew)`, with everything in them: cards, last trick, belots, declarations and
            the capot bonus.
        hanging: The written points that hang from earlier deals.
        capot: Whether a team took all eight tricks. It is needed only if the points do not tell
            and the score depends on it.
        rules: A `Rules` or a preset's name.
    """
    check_type(contract, Contract, "contract", "a Contract, such as Contract('H', declarer='E')")
    rules = Rules(rules)
    ns, ew = pair = check_points(points)
    hanging = check_hanging(hanging)
    stated = None if capot is None else check_flag(capot, "capot")
    team = int(contract.declarer.team)
    readings = {
        written(contract.strain, team, contract.multiplier, ns, ew, reading, rules, hanging)
        for reading in possible_capots(contract.strain, pair, stated, rules)
    }
    if len(readings) > 1:
        raise BelotError(
            f"{ns}:{ew} can arise with or without a capot, and the score depends on which: "
            "give capot=True or capot=False"
        )
    return Score(*readings.pop())


def check_points(points: object, name: str = "points") -> Pair:
    """A user's `(ns, ew)` as two numbers, neither negative."""
    expected = "a pair of numbers, (ns, ew)"
    items = check_items(points, name, expected, limit=2, ordered=True)
    if len(items) != 2:
        raise BelotError(f"{name} must be {expected}, but it has {len(items)}")
    ns, ew = (check_count(item, "a team's points", maximum=_MAX_WRITTEN) for item in items)
    return Pair(ns, ew)


def check_hanging(hanging: object) -> int:
    """A user's number of hanging points."""
    return check_count(hanging, "hanging", maximum=_MAX_WRITTEN)


def written(
    strain: Strain,
    declarers: int,
    multiplier: int,
    ns: int,
    ew: int,
    capot: bool,
    rules: Rules,
    hanging: int = 0,
) -> tuple[int, int, int, Outcome]:
    """The fields of a `Score`, quickly and with no checks. `declarers` is a team's index."""
    own, theirs = (ew, ns) if declarers else (ns, ew)
    outcome = Outcome.MADE if own > theirs else Outcome.INSIDE if own < theirs else Outcome.HANGING
    own, theirs, hanging = shares(
        own,
        theirs,
        multiplier,
        capot_bonus(strain, rules) if capot else 0,
        rounding_digit(strain),
        hanging,
        rules,
    )
    return (theirs, own, hanging, outcome) if declarers else (own, theirs, hanging, outcome)


def shares(
    own: Any, theirs: Any, multiplier: Any, bonus: Any, digit: Any, hanging: Any, rules: Rules
) -> tuple[Any, Any, Any]:
    """What the declarers write, what the defenders write, and what hangs afterwards.

    It multiplies by its conditions, so that it scores NumPy arrays of deals as it does one deal.

    Args:
        own: The declarers' points.
        theirs: The defenders' points.
        multiplier: 1, or 2 for a contra and 4 for a recontra.
        bonus: The capot bonus among those points, if there is one.
        digit: The strain's `rounding_digit`.
        hanging: What hung before.
        rules: The rules in force.
    """
    is_made, is_inside, is_level = own > theirs, own < theirs, own == theirs
    multiplier = applied_multiplier(multiplier, bonus, rules)
    whole = pot(own + theirs, multiplier, bonus, rules) + hanging
    tens, units = divmod(theirs, 10)
    wins_tie = is_made & (rules.rounds_up == "fewer")
    rounded = tens + (units > digit) + (units == digit) * wins_tie
    to_defenders = is_inside * whole + (own >= theirs) * (multiplier == 1) * rounded
    return is_made * (whole - to_defenders), to_defenders, is_level * (whole - to_defenders)


def pot(total: Any, multiplier: Any, bonus: Any, rules: Rules) -> Any:
    """Both teams' points together, any capot `bonus` among them, in tens and multiplied."""
    unmultiplied = 0 if rules.contra_multiplies_capot else bonus // 10
    multiplier = applied_multiplier(multiplier, bonus, rules)
    return ((total + 5) // 10 - unmultiplied) * multiplier + unmultiplied


def applied_multiplier(multiplier: Any, bonus: Any, rules: Rules) -> Any:
    """The contract's multiplier, or 1 if there is a capot `bonus` and a capot cancels a contra."""
    return multiplier - (multiplier - 1) * (bonus > 0) if rules.capot_cancels_contra else multiplier


def rounding_digit(strain: Strain) -> int:
    """The last digit above which a team's points round up.

    Totals end in 2 in a suit and in 8 in all trumps, so both teams can end in 6 or in 4, and only
    one of them may round up. Points in no trumps are even and never end in 5.
    """
    return 5 if strain is NO_TRUMPS else 4 if strain is ALL_TRUMPS else 6
