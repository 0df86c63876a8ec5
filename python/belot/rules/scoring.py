"""The written score of a deal: rounding, inside, hanging points, contra and capot."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Self

from belot import Pair, _core
from belot.arguments import check_count, check_flag, check_items, check_type
from belot.cards.contracts import ALL_TRUMPS, NO_TRUMPS, STRAINS, Contract, Strain
from belot.cards.notation.vocabulary import OUTCOMES, clean
from belot.errors import BelotError, Message, listed, short_repr
from belot.rules.presets import Rules, RulesLike
from belot.values import Recipe, Value, assemble, forward, public

_MAX_WRITTEN = 10**9
_MAX_DECLARED = 550  # Four fours, with jacks and nines among them, leave no cards for more.
_MAX_IN_TWO_CONTESTS = 700  # Fours from jack to ace for one team, four fifties for the other.

_ROUNDING_DIGITS = dict(zip(STRAINS, (6, 6, 6, 6, 5, 4), strict=True))
"""The last digit above which a team's points round up.

Totals end in 2 in a suit and in 8 in all trumps, so both teams can end in 6 or in 4, and only one
of them may round up. Points in no trumps are even and never end in 5.
"""


@public
class Outcome(StrEnum):
    """How a deal went for the declarers: more points than the defenders, fewer, or as many."""

    MADE = "made"
    INSIDE = "inside"
    HANGING = "hanging"

    @classmethod
    def _missing_(cls, value: object) -> "Outcome":
        if isinstance(value, str) and (word := clean(value, "an outcome")) in OUTCOMES:
            return list(cls)[OUTCOMES[word]]
        raise BelotError(f"an outcome is {listed(cls, 'or')}, not {short_repr(value)}")

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"


class Score(Value):
    """The written score of a deal, in tens.

    Attributes:
        ns: What North-South write, with any hanging points that they collect.
        ew: The same for East-West.
        hanging: All that hangs after this deal, with what hung before if nobody collected it.
        outcome: How the deal went for the declarers; `None` for a written score with no contract.
    """

    ns: int
    ew: int
    hanging: int
    outcome: Outcome | None
    _key = forward("ns", "ew", "hanging", "outcome")

    def __new__(cls, ns: int, ew: int, hanging: int, outcome: Outcome | str | None) -> Self:
        """Restore a score from its fields; `score` computes one."""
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
    rules, capot = Rules(rules), None if capot is None else check_flag(capot, "capot")
    return counted_score(contract, check_points(points), check_hanging(hanging), capot, rules)[0]


def counted_score(
    contract: Contract, points: Pair, hanging: int, capot: bool | None, rules: Rules
) -> tuple[Score, bool | None]:
    """The score of these points, and whether it was a capot; `None` if they do not tell."""
    _check_contract(contract)
    capots = possible_capots(contract.strain, points, capot, rules)
    if len(scores := {score_of(contract, points, each, rules, hanging) for each in capots}) > 1:
        text = f"{points.ns}:{points.ew} can arise with or without a capot, and the score depends "
        text += "on which: give capot=True or capot=False"
        raise BelotError(Message(text, "capot_or_not"))
    return scores.pop(), capots[0] if len(capots) == 1 else None


def _check_contract(contract: Contract) -> None:
    check_type(contract, Contract, "contract", "a Contract, such as Contract('H', declarer='E')")


def check_points(points: object, name: str = "points") -> Pair:
    """A user's `(ns, ew)` as two numbers, neither negative."""
    expected = "a pair of numbers, (ns, ew)"
    if len(items := check_items(points, name, expected, limit=2, ordered=True)) != 2:
        raise BelotError(f"{name} must be {expected}, but it has {len(items)}")
    ns, ew = (check_count(item, "a team's points", maximum=_MAX_WRITTEN) for item in items)
    return Pair(ns, ew)


def check_totals(totals: object) -> Pair | None:
    """A user's match score, if there is one."""
    return None if totals is None else check_points(totals, "totals")


def check_hanging(hanging: object) -> int:
    """A user's number of hanging points."""
    return check_count(hanging, "hanging", maximum=_MAX_WRITTEN)


def score_of(
    contract: Contract, points: Sequence[int], capot: bool, rules: Rules, hanging: int = 0
) -> Score:
    """The written score of points that need no check."""
    team, digit = int(contract.declarer.team), _ROUNDING_DIGITS[contract.strain]
    own, theirs = points[team], points[1 - team]
    whole = pot(contract, own + theirs, capot, rules) + hanging
    tens, units = divmod(theirs, 10)
    rounds_up = units > digit or (units == digit and own > theirs and rules.rounds_up == "fewer")
    rounded = tens + rounds_up if applied_multiplier(contract, capot, rules) == 1 else 0
    if own > theirs:
        written, hanging, outcome = (whole - rounded, rounded), 0, Outcome.MADE
    elif own < theirs:
        written, hanging, outcome = (0, whole), 0, Outcome.INSIDE
    else:
        written, hanging, outcome = (0, rounded), whole - rounded, Outcome.HANGING
    return _shared_score(written[team], written[1 - team], hanging, outcome)


# The same few scores recur, and looking one up is faster than building it.
_shared_score = lru_cache(maxsize=1024)(Score)


def pot(contract: Contract, total: int, capot: bool, rules: Rules) -> int:
    """Both teams' points together, with any capot's bonus, in tens and multiplied."""
    is_apart = capot and not rules.contra_multiplies_capot
    bonus = _core.capot_bonus(int(contract.strain), rules) // 10 if is_apart else 0
    return ((total + 5) // 10 - bonus) * applied_multiplier(contract, capot, rules) + bonus


def applied_multiplier(contract: Contract, capot: bool, rules: Rules) -> int:
    """The contract's multiplier, or 1 if a capot cancels the contra."""
    return 1 if capot and rules.capot_cancels_contra else contract.multiplier


def possible_capots(strain: Strain, points: Pair, stated: bool | None, rules: Rules) -> list[bool]:
    """The answers to "was it a capot?" that fit the points and what was stated: one or both."""
    capots = [c for c in (False, True) if stated in (None, c) and _fits(strain, points, c, rules)]
    if not capots:
        cause = _why_impossible(strain, points, stated, rules)
        text = f"{points.ns}:{points.ew} is impossible in {strain.name}: {cause}"
        raise BelotError(Message(text, "impossible_points", points=points, strain=strain))
    return capots


def is_possible(strain: Strain, points: Pair, capot: bool | None, rules: Rules) -> bool:
    """Whether a deal can end in these points: with a capot, without, or either way if `None`."""
    return any(_fits(strain, points, c, rules) for c in (False, True) if capot in (None, c))


def full_count(strain: Strain, pair: Pair, capot: bool | None, rules: Rules) -> Pair | None:
    """The points with what players leave out: the doubling of no trumps, and a capot's bonus."""
    ns, ew = pair
    if strain is NO_TRUMPS and 2 * (ns + ew) == _core.trick_points(int(strain), rules):
        ns, ew = 2 * ns, 2 * ew
    bonus = _core.capot_bonus(int(strain), rules) if capot else 0
    counts = (Pair(ns, ew), Pair(ns + bonus, ew), Pair(ns, ew + bonus))
    return next((each for each in counts if is_possible(strain, each, capot, rules)), None)


def possible_totals(strain: Strain, capot: bool, rules: Rules) -> range:
    """Every sum that both teams' points can have, and a few that they cannot."""
    bonus = _core.capot_bonus(int(strain), rules) if capot else 0
    least = _core.trick_points(int(strain), rules) + bonus
    declared = _MAX_DECLARED if rules.fours_cancel_runs else _MAX_IN_TWO_CONTESTS
    return range(least, least + _with_belots(strain, declared) + 1, 10)


def _with_belots(strain: Strain, declared: int) -> int:
    return 0 if strain is NO_TRUMPS else declared + _core.BELOT * (4 if strain is ALL_TRUMPS else 1)


def _fits(strain: Strain, points: Pair, capot: bool, rules: Rules) -> bool:
    """Whether each team's points can be split into tricks and extras: belots and declarations."""
    totals, limit = possible_totals(strain, capot, rules), _with_belots(strain, _MAX_DECLARED)
    extras = sum(points) - totals[0]

    def fits(team_points: int, extra: int) -> bool:
        tricks = team_points - extra
        are_tricks = tricks in (0, totals[0]) if capot else _are_trick_points(strain, tricks)
        return are_tricks and extra <= limit and extra not in (10, 30)

    splits = range(0, extras + 1, 10) if sum(points) in totals else ()
    return any(fits(points.ns, extra) and fits(points.ew, extras - extra) for extra in splits)


def _are_trick_points(strain: Strain, points: int) -> bool:
    """Whether tricks can give one team these points. A few small sums match no cards."""
    if strain is NO_TRUMPS:
        return points >= 0 and points % 2 == 0 and points != 2
    return points >= 0 and points not in ((1, 2, 5) if strain is ALL_TRUMPS else (1,))


def _why_impossible(strain: Strain, points: Pair, capot: bool | None, rules: Rules) -> str:
    total, base = sum(points), _core.trick_points(int(strain), rules)
    with_capot = possible_totals(strain, True, rules)
    if _fits(strain, points, True, rules):
        return "only a capot gives these points; say capot=True"
    if capot:
        extras = "" if strain is NO_TRUMPS else ", plus each team's belots and declarations"
        return f"a capot, with its bonus, gives {with_capot[0]} against 0{extras}"
    if strain is NO_TRUMPS and total != base:
        return f"the points add up to {total}, but a deal holds {base} unless it is a capot"
    if total > with_capot[-1]:
        return f"the points add up to {total}, more than any deal holds"
    if total < base or (total - base) % 10 or total - base in (10, 30):
        extras = "plus any belots, declarations and capot (20, 40, 50, 60 and so on)"
        return f"the points add up to {total}, but a deal holds {base} {extras}"
    if strain is NO_TRUMPS and points.ns % 2:
        return "card points are doubled, so they are even"
    return "no tricks, belots and declarations divide the points that way"


def written_score(
    contract: Contract | None, line: Pair, hanging: int, capot: bool | None, rules: Rules
) -> tuple[Score, bool | None]:
    """As `counted_score`, for a line of a score sheet."""
    if contract is None:
        if capot is None and max(line) < least_capot(rules):
            capot = False
        return Score(*line, 0, None), capot
    _check_contract(contract)
    if not (found := readings(contract, line, hanging, capot, rules)):
        told = (" with a capot" if capot else "") + (f" with {hanging} hanging" if hanging else "")
        text = f"no deal in {contract}{told} writes {line.ns}:{line.ew}"
        raise BelotError(Message(text, "impossible_score", points=line))
    if len(amounts := sorted({score.hanging for score, _ in found})) > 1:
        choices = listed(amounts, "or") if len(amounts) == 2 else f"{amounts[0]} or more"
        text = f"{line.ns}:{line.ew} is a tie that leaves {choices} hanging"
        raise BelotError(Message(f"{text}: give the counted points", "unknown_hanging"))
    score, was_capot = found.pop()
    return score, None if found else was_capot


def least_capot(rules: Rules) -> int:
    """The least that a team writes for a capot."""
    return possible_totals(STRAINS[0], True, rules)[0] // 10


def readings(
    contract: Contract, line: Pair, hanging: int, capot: bool | None, rules: Rules
) -> set[tuple[Score, bool]]:
    """Each score and capot of the deals that write a line. A tie counts only if no other does."""
    strain, found = contract.strain, set()
    for was_capot in (False, True) if capot is None else (capot,):
        for total in possible_totals(strain, was_capot, rules):
            is_shared_out = pot(contract, total, was_capot, rules) + hanging == sum(line)
            for ns in range(total + 1) if is_shared_out else [total // 2]:
                points = Pair(ns, total - ns)
                score = score_of(contract, points, was_capot, rules, hanging)
                if (score.ns, score.ew) == line and _fits(strain, points, was_capot, rules):
                    found.add((score, was_capot))
    return {(score, was_capot) for score, was_capot in found if not score.hanging} or found
