"""A deal played with real cards, of which only the result is known."""

from collections.abc import Iterable, Mapping
from typing import Any

from belot.arguments import check_flag
from belot.cards.contracts import Contract
from belot.cards.seats import Pair, Seat, Team
from belot.errors import BelotError
from belot.exports import public
from belot.game.tags import TagItems, Tags, check_tags
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import (
    Score,
    check_hanging,
    check_points,
    possible_capots,
    score,
    written_score,
)
from belot.values import Recipe, Value, given


@public
class Tally(Value):
    """The result of a deal without its cards. `Match.add_result` and `add_written` make one.

    Attributes:
        contract: The contract; `None` if the deal was thrown in, or only `written` is known.
        by_team: Whether only the declarers' team is known. `contract` then has either of its seats.
        points: `(ns, ew)` with everything in them, as `score` takes them; `None` if not counted.
        written: `(ns, ew)` as they stand on a score sheet, if given in place of `points`.
        capot: Whether a team took all eight tricks; `None` if neither said nor told by the points.
        dealer: The seat that dealt.
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        score: What is written; `None` if thrown in.
    """

    __slots__ = (
        "_tags",
        "by_team",
        "capot",
        "contract",
        "dealer",
        "hanging",
        "points",
        "rules",
        "score",
        "written",
    )
    contract: Contract | None
    by_team: bool
    points: Pair | None
    written: Pair | None
    capot: bool | None
    dealer: Seat
    rules: Rules
    hanging: int
    score: Score | None
    _tags: TagItems

    def __new__(
        cls,
        contract: Contract | None,
        points: Iterable[int] | None = None,
        *,
        written: Iterable[int] | None = None,
        by_team: bool = False,
        capot: bool | None = None,
        dealer: Seat | str = "W",
        rules: RulesLike = "basic",
        hanging: int = 0,
        tags: Mapping[str, str] | None = None,
    ) -> "Tally":
        """Check that a deal can end so, and score it."""
        self = object.__new__(cls)
        self._assign(contract=contract, dealer=Seat(dealer), _tags=check_tags(tags))
        self._assign(rules=Rules(rules), hanging=check_hanging(hanging))
        capot = None if capot is None else check_flag(capot, "capot")
        self._assign(by_team=check_flag(by_team, "by_team") and contract is not None, written=None)
        if written is not None:
            if points is not None:
                raise BelotError("give the counted points or the written ones, not both")
            written = check_points(written, "written")
            if contract is not None or any(written):
                result, capot = written_score(contract, written, self.hanging, capot, self.rules)
                self._assign(points=None, written=written, capot=capot, score=result)
                return self
        if contract is None:
            if points is not None or capot:
                raise BelotError("a deal that was thrown in has no points and no capot")
            self._assign(points=None, capot=False, score=None)
            return self
        if points is None:
            raise BelotError("a contract needs its points: give points=(ns, ew)")
        points = check_points(points)
        result = score(contract, points, hanging=self.hanging, capot=capot, rules=self.rules)
        readings = possible_capots(contract.strain, points, capot, self.rules)
        self._assign(points=points, capot=readings[0] if len(readings) == 1 else None, score=result)
        return self

    @property
    def declarer(self) -> Seat | Team | None:
        """The seat that declared, or its team if that is all that is known."""
        if self.contract is None:
            return None
        return self.contract.declarer.team if self.by_team else self.contract.declarer

    @property
    def tags(self) -> Mapping[str, str]:
        """The free tags of its record."""
        return Tags(self._tags)

    def _key(self) -> tuple[Any, ...]:
        result = self.contract, self.by_team, self.points, self.written, self.capot
        return *result, self.dealer, self.rules, self.hanging, frozenset(self._tags)

    def _recipe(self) -> Recipe:
        points = () if self.points is None else (tuple(self.points),)
        options = given(rules=short_rules(self.rules), hanging=self.hanging, tags=dict(self.tags))
        options |= given(written=self.written and tuple(self.written), by_team=self.by_team)
        stated = {"capot": self.capot, "dealer": str(self.dealer)}
        return Recipe(Tally, self.contract, *points, **stated, **options)

    def __str__(self) -> str:
        if self.score is None:
            return "thrown in"
        capot = " with a capot" if self.capot else ""
        return f"{result_text(self)}{capot}; {self.score}"


def result_text(tally: Tally) -> str:
    """The contract and the points, as in "hearts by East-West, written 6:10"."""
    parts = []
    if tally.contract and tally.declarer:
        parts.append(str(tally.contract).replace(tally.contract.declarer.name, tally.declarer.name))
    if pair := tally.written or tally.points:
        parts.append(f"{'written ' if tally.written else ''}{pair.ns}:{pair.ew}")
    return ", ".join(parts)
