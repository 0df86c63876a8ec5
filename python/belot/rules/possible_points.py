"""Which pairs of points a deal can end in.

The checks never refuse a real result. They do not ask whether one deal could hold both teams'
extras at once.
"""

from belot import _core
from belot.cards.contracts import ALL_TRUMPS, NO_TRUMPS, Strain
from belot.cards.seats import Pair
from belot.errors import BelotError
from belot.rules.presets import Rules

_MOST_DECLARED = 550  # Four fours, with jacks and nines among them, leave no cards for more.
_MOST_IN_TWO_CONTESTS = 700  # Fours from jack to ace for one team, four fifties for the other.


def capot_bonus(strain: Strain, rules: Rules) -> int:
    """The points for taking all eight tricks."""
    return _core.capot_bonus(int(strain), rules)


def trick_points(strain: Strain, rules: Rules) -> int:
    """The points of all the cards and the last trick."""
    return _core.trick_points(int(strain), rules)


def possible_capots(strain: Strain, points: Pair, stated: bool | None, rules: Rules) -> list[bool]:
    """The answers to "was it a capot?" that fit the points and what was stated: one or both."""
    fits = {False: _fits_plain(strain, points, rules), True: _fits_capot(strain, points, rules)}
    answers = [capot for capot in fits if fits[capot] and stated in (None, capot)]
    if answers:
        return answers
    if fits[True]:
        cause = "only a capot gives these points; say capot=True"
    elif stated:
        cause = _capot_rule(strain, rules)
    else:
        cause = _plain_rule(strain, points, rules)
    raise BelotError(f"{points.ns}:{points.ew} is impossible in {strain.name}: {cause}")


def is_possible(strain: Strain, points: Pair, capot: bool | None, rules: Rules) -> bool:
    """Whether a deal can end in these points: with a capot, without, or either way if `None`."""
    return (capot is not True and _fits_plain(strain, points, rules)) or (
        capot is not False and _fits_capot(strain, points, rules)
    )


def possible_totals(strain: Strain, capot: bool, rules: Rules) -> range:
    """Every sum that both teams' points can have, and a few that they cannot."""
    least = trick_points(strain, rules) + capot * capot_bonus(strain, rules)
    return range(least, least + _most_extras(strain, rules) + 1, 10)


def _with_belots(strain: Strain, declared: int) -> int:
    if strain is NO_TRUMPS:
        return 0
    return declared + _core.BELOT * (4 if strain is ALL_TRUMPS else 1)


def _most_extras(strain: Strain, rules: Rules) -> int:
    """The most that both teams together can have in belots and declarations."""
    declared = _MOST_DECLARED if rules.fours_cancel_runs else _MOST_IN_TWO_CONTESTS
    return _with_belots(strain, declared)


def _is_twenties_and_fifties(points: int) -> bool:
    return points >= 0 and points % 10 == 0 and points not in (10, 30)


def _are_extras(strain: Strain, rules: Rules, one: int, other: int) -> bool:
    """Whether belots and declarations can give the two teams these shares."""
    return one + other <= _most_extras(strain, rules) and all(
        _is_twenties_and_fifties(share) and share <= _with_belots(strain, _MOST_DECLARED)
        for share in (one, other)
    )


def _are_trick_points(strain: Strain, points: int) -> bool:
    """Whether tricks can give one team these points. A few small sums match no cards."""
    if strain is NO_TRUMPS:
        return points >= 0 and points % 2 == 0 and points != 2
    return points >= 0 and points not in ((1, 2, 5) if strain is ALL_TRUMPS else (1,))


def _fits_plain(strain: Strain, points: Pair, rules: Rules) -> bool:
    extras = sum(points) - trick_points(strain, rules)
    return extras <= _most_extras(strain, rules) and any(
        _are_extras(strain, rules, share, extras - share)
        and _are_trick_points(strain, points.ns - share)
        and _are_trick_points(strain, points.ew - (extras - share))
        for share in range(0, extras + 1, 10)
    )


def _fits_capot(strain: Strain, points: Pair, rules: Rules) -> bool:
    everything = trick_points(strain, rules) + capot_bonus(strain, rules)
    return any(
        _are_extras(strain, rules, won - everything, lost) for won, lost in (points, points[::-1])
    )


def _capot_rule(strain: Strain, rules: Rules) -> str:
    everything = trick_points(strain, rules) + capot_bonus(strain, rules)
    extras = "" if strain is NO_TRUMPS else ", plus each team's belots and declarations"
    return f"a capot, with its bonus, gives {everything} against 0{extras}"


def _plain_rule(strain: Strain, points: Pair, rules: Rules) -> str:
    total, base = sum(points), trick_points(strain, rules)
    if strain is NO_TRUMPS and total != base:
        return f"the points add up to {total}, but a deal holds {base} unless it is a capot"
    if total > base + _most_extras(strain, rules) + capot_bonus(strain, rules):
        return f"the points add up to {total}, more than any deal holds"
    if not _is_twenties_and_fifties(total - base):
        return (
            f"the points add up to {total}, but a deal holds {base} "
            "plus any belots, declarations and capot (20, 40, 50, 60 and so on)"
        )
    if strain is NO_TRUMPS and points.ns % 2:
        return "card points are doubled, so they are even"
    return "no tricks, belots and declarations divide the points that way"
