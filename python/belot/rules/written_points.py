"""From a line of a score sheet back to the deal: its outcome, what hangs, and any capot."""

from collections.abc import Iterator

from belot.arguments import check_type
from belot.cards.contracts import SUITS, Contract
from belot.cards.seats import Pair
from belot.errors import BelotError, listed
from belot.rules.possible_points import capot_bonus, is_possible, possible_totals
from belot.rules.presets import Rules
from belot.rules.scoring import Score, pot, written


def written_score(
    contract: Contract | None, line: Pair, hanging: int, capot: bool | None, rules: Rules
) -> tuple[Score, bool | None]:
    """The score that a line stands for, and whether it was a capot; `None` if nothing tells."""
    if contract is None:
        if capot is None and max(line) < least_capot(rules):
            capot = False
        return Score(*line, 0, None), capot
    check_type(contract, Contract, "contract", "a Contract, such as Contract('H', declarer='E')")
    found = readings(contract, line, hanging, capot, rules)
    if not found:
        terms = " with a capot" * bool(capot) + f" with {hanging} hanging" * bool(hanging)
        raise BelotError(f"no deal in {contract}{terms} writes {line.ns}:{line.ew}")
    if len(amounts := sorted({score.hanging for score, _ in found})) > 1:
        choices = listed(amounts, "or") if len(amounts) == 2 else f"{amounts[0]} or more"
        raise BelotError(
            f"{line.ns}:{line.ew} is a tie that leaves {choices} hanging: give the counted points"
        )
    score, was_capot = found.pop()
    return score, None if found else was_capot


def least_capot(rules: Rules) -> int:
    """The least that a team writes for a capot."""
    return possible_totals(SUITS[0], True, rules)[0] // 10


def readings(
    contract: Contract, line: Pair, hanging: int, capot: bool | None, rules: Rules
) -> set[tuple[Score, bool]]:
    """Each score and capot of the deals that write a line. A tie is the last resort."""
    strain, team, multiplier = contract.strain, int(contract.declarer.team), contract.multiplier
    found = set()
    for was_capot in (False, True) if capot is None else (capot,):
        for points in _candidates(contract, sum(line) - hanging, was_capot, rules):
            score = written(strain, team, multiplier, *points, was_capot, rules, hanging)
            if score[:2] == line and is_possible(strain, points, was_capot, rules):
                found.add((Score(*score), was_capot))
    return {(score, was_capot) for score, was_capot in found if not score.hanging} or found


def _candidates(contract: Contract, shared: int, capot: bool, rules: Rules) -> Iterator[Pair]:
    """Every tie, and every pair of points whose pot is `shared`."""
    bonus = capot * capot_bonus(contract.strain, rules)
    for total in possible_totals(contract.strain, capot, rules):
        yield Pair(total // 2, total // 2)
        if pot(total, contract.multiplier, bonus, rules) == shared:
            yield from (Pair(ns, total - ns) for ns in range(total + 1))
