"""The value of a `Tally` tag: points as counted in full, as counted at the table, or as written."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from belot.cards.contracts import CONTRA, NO_TRUMPS, PASS, RECONTRA, STRAINS, Contract, to_calls
from belot.cards.notation import vocabulary
from belot.cards.notation.vocabulary import clean, refusal
from belot.cards.seats import Pair, seats_of
from belot.errors import NotationError
from belot.game.tally import Tally, result_text
from belot.rules.presets import Rules
from belot.rules.scoring import capot_bonus, is_possible, least_capot, readings, trick_points

_SEAT = f"(?:{'|'.join(vocabulary.SEATS)})"
_DECLARER = re.compile(rf"\b(?:by|от|на)\s++({_SEAT}[-/]{_SEAT}|\w+)\b")
POINTS = re.compile(r"\b([0-9]{1,9}+)\s*+[:/-]\s*+([0-9]{1,9}+)\b")
_NEGATIVE = re.compile(r"(?<![^\s,;:])-[0-9]++\s*+[:/]|[:/]\s*+-[0-9]")
CAPOT = re.compile(r"\b(?:(no|без)\s++)?(?:capot|капо|валат)\b")
UNIT = re.compile(r"\b(?:(written|записани)|counted|броени)\b")
_THROWN_IN = re.compile(r"thrown[\s-]*in|(?:all )?pass(?:ed)?|пас|(?:(?:pass|пас)[\s,;]*+){4}")
_MULTIPLIERS = {(): 1, (CONTRA,): 2, (RECONTRA,): 4, (CONTRA, RECONTRA): 4}
_EXAMPLE = 'write the contract and North-South\'s points first, as in "H by E, 76:86"'


class Result(NamedTuple):
    """What a `Tally` tag says. `capot` and `is_written` are `None` where it does not say."""

    contract: Contract | None
    pair: Pair
    by_team: bool = False
    capot: bool | None = None
    is_written: bool | None = None


def parse_tally(text: str) -> Result:
    """A result, as in "hearts by East, contra, 0:252, capot", "10:6" or "thrown in"."""
    rest = clean(text, "a tally")
    if _THROWN_IN.fullmatch(rest):
        return Result(None, Pair(0, 0))
    if _NEGATIVE.search(rest):
        raise refusal(text, "a tally", "points cannot be below zero")
    points, rest = _take(POINTS, rest)
    declarer, rest = _take(_DECLARER, rest)
    capot, rest = _take(CAPOT, rest)
    unit, rest = _take(UNIT, rest)
    rest = re.sub(r"[-_,;/|]", " ", rest).strip()
    if points is None or (declarer is None and (rest or (unit and not unit[1]))):
        raise refusal(text, "a tally", _EXAMPLE)
    result = Result(
        None,
        Pair(int(points[1]), int(points[2])),
        capot=None if capot is None else capot[1] is None,
        is_written=None if unit is None else unit[1] is not None,
    )
    if declarer is None:
        return result
    bid, *doubles = to_calls(rest) or [PASS]
    if bid.strain is None or tuple(doubles) not in _MULTIPLIERS:
        raise refusal(text, "a tally", "give one strain, then any contra or recontra")
    seat, *partner = seats_of(declarer[1])
    contract = Contract(bid, seat, _MULTIPLIERS[tuple(doubles)])
    return result._replace(contract=contract, by_team=bool(partner))


def is_result(text: str) -> bool:
    """Whether text has a declarer and points, as a tally does."""
    declarer = _DECLARER.search(text := text.lower())
    side = re.sub("[-/]", "", declarer[1]) if declarer else ""
    return (side in vocabulary.SEATS or side in vocabulary.TEAMS) and bool(POINTS.search(text))


def tally_of(
    result: Result,
    rules: Rules,
    hangings: tuple[int, ...],
    warn: Callable[[str], None],
    **rest: Any,
) -> Tally:
    """The tally whose points fit. Written ones may include any of `hangings`, tried in order."""
    contract, pair, by_team, capot, is_written = result
    rest |= {"by_team": by_team, "capot": capot, "rules": rules}
    is_small = sum(pair) < trick_points(NO_TRUMPS, rules) // 2  # less than any deal counts to
    if contract is None:
        if not (is_written or is_small or _is_only_written(result, rules)):
            raise NotationError(
                f"{pair.ns}:{pair.ew} could be counted points, which need their contract, "
                'or running totals; if one deal wrote it, add the word "written"'
            )
        if 0 < sum(pair) < _least_written(pair, rules):
            warn(f"{pair.ns}:{pair.ew} is counted, though no deal writes so little")
        return Tally(None, written=pair, hanging=hangings[0], **rest)

    counted = None if is_written else _counted_in_full(contract, pair, capot, rules)
    fitting = [
        hanging
        for hanging in hangings
        if is_written is not False and readings(contract, pair, hanging, capot, rules)
    ]
    if counted and fitting:
        doubt = (
            f'{pair.ns}:{pair.ew} could be written or counted points: add "written" or "counted"'
        )
        if counted != pair:
            raise NotationError(doubt)
        warn(f"{doubt}; it is read as counted")
    if not counted and (fitting or is_written or (is_small and is_written is None)):
        return Tally(contract, written=pair, hanging=(fitting or hangings[::-1])[0], **rest)
    return Tally(contract, counted or pair, hanging=hangings[0], **rest)


def _least_written(pair: Pair, rules: Rules) -> int:
    """A suit's pot if both teams write, and else the half that is written when it hangs."""
    pot = min(trick_points(strain, rules) for strain in STRAINS) // 10
    return pot if all(pair) else pot // 2


def _is_only_written(result: Result, rules: Rules) -> bool:
    """Whether a large pair with no contract can be nothing but a multiplied pot."""
    contracts = (Contract(strain, "S") for strain in STRAINS)
    counts = (_counted_in_full(each, result.pair, result.capot, rules) for each in contracts)
    return 0 in result.pair and not any(counts)


def _counted_in_full(
    contract: Contract, pair: Pair, capot: bool | None, rules: Rules
) -> Pair | None:
    """The points with what players leave out: the doubling of no trumps, and a capot's bonus."""
    strain, (ns, ew) = contract.strain, pair
    if strain is NO_TRUMPS and 2 * (ns + ew) == trick_points(strain, rules):
        ns, ew = 2 * ns, 2 * ew
    bonus = capot_bonus(strain, rules) if capot else 0
    counts = (Pair(ns, ew), Pair(ns + bonus, ew), Pair(ns, ew + bonus))
    return next((count for count in counts if is_possible(strain, count, capot, rules)), None)


def format_tally(tally: Tally) -> str:
    """The text that `parse_tally` reads."""
    if tally.score is None:
        return "thrown in"
    if tally.capot:
        return f"{result_text(tally)}, capot"
    if tally.contract and tally.points:
        is_open = is_possible(tally.contract.strain, tally.points, True, tally.rules)
    else:
        is_open = max(tally.written or ()) >= least_capot(tally.rules)
    return result_text(tally) + (", no capot" if tally.capot is False and is_open else "")


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text without it."""
    return pattern.search(text), pattern.sub(" ", text, count=1)
