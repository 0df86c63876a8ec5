"""A deal played with real cards, of which only the result is known."""

from collections.abc import Iterable, Mapping
from typing import Any

from belot.arguments import check_flag
from belot.cards.contracts import Contract
from belot.cards.seats import Pair, Seat, SeatMap, Team
from belot.errors import BelotError
from belot.exports import public
from belot.game.tags import (
    Names,
    TagItems,
    Tags,
    check_comments,
    check_names,
    check_tags,
    names_after,
    names_argument,
)
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import (
    Score,
    check_hanging,
    check_points,
    possible_capots,
    score,
    written_score,
)
from belot.values import Recipe, Value, assemble, given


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
        left_hanging: What hangs after a `written` score that has no contract to tell it.
        score: What is written; `None` if thrown in.
        totals: The match score before the deal; `None` outside a match.
        comments: The title and comments of its record. Equality ignores the last two.
    """

    __slots__ = (
        "_earlier_names",
        "_tags",
        "by_team",
        "capot",
        "comments",
        "contract",
        "dealer",
        "hanging",
        "left_hanging",
        "points",
        "rules",
        "score",
        "totals",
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
    left_hanging: int
    score: Score | None
    totals: Pair | None
    comments: tuple[str, ...]
    _tags: TagItems
    _earlier_names: Names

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
        left_hanging: int = 0,
        tags: Mapping[str, str] | None = None,
        totals: Iterable[int] | None = None,
        names: Mapping[Any, str] | None = None,
        comments: Iterable[str] = (),
    ) -> "Tally":
        """Check that a deal can end so, and score it."""
        self = object.__new__(cls)
        self._assign(contract=contract, dealer=Seat(dealer), _tags=check_tags(tags))
        self._assign(rules=Rules(rules), hanging=check_hanging(hanging))
        self._assign(_earlier_names=check_names(names))
        self._assign(totals=None if totals is None else check_points(totals, "totals"))
        self._assign(comments=check_comments(comments), left_hanging=check_hanging(left_hanging))
        if left_hanging and (contract is not None or written is None):
            raise BelotError("left_hanging is only for written points that have no contract")
        capot = None if capot is None else check_flag(capot, "capot")
        self._assign(by_team=check_flag(by_team, "by_team") and contract is not None, written=None)
        if written is not None:
            if points is not None:
                raise BelotError("give the counted points or the written ones, not both")
            written = check_points(written, "written")
            if contract is not None or any(written) or left_hanging:
                result, capot = written_score(contract, written, self.hanging, capot, self.rules)
                if left_hanging:
                    result = Score(*written, left_hanging, "hanging")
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

    @property
    def names(self) -> SeatMap[str]:
        """Each player's name, from this deal's tags or an earlier deal's; else the seat's."""
        return SeatMap(names_after(self._tags, self._earlier_names))

    def _key(self) -> tuple[Any, ...]:
        result = self.contract, self.by_team, self.points, self.written, self.capot
        terms = self.dealer, self.rules, self.hanging
        return *result, self.left_hanging, *terms, frozenset(self._tags)

    def _recipe(self) -> Recipe:
        points = () if self.points is None else (tuple(self.points),)
        options = given(rules=short_rules(self.rules), hanging=self.hanging, tags=dict(self.tags))
        options |= given(written=self.written and tuple(self.written), by_team=self.by_team)
        options |= given(left_hanging=self.left_hanging, comments=list(self.comments))
        options |= given(totals=self.totals and tuple(self.totals))
        options |= given(names=names_argument(self._earlier_names))
        stated = {"capot": self.capot, "dealer": str(self.dealer)}
        return Recipe(Tally, self.contract, *points, **stated, **options)

    def __str__(self) -> str:
        if self.score is None:
            return "thrown in"
        capot = " with a capot" if self.capot else ""
        return f"{result_text(self)}{capot}; {self.score}"


def tally_in_match(tally: Tally, rules: Rules, hanging: int, totals: Pair, names: Names) -> Tally:
    """The same result on a match's terms."""
    if (tally.rules, tally.hanging) != (rules, hanging):
        kept = ("written", "by_team", "capot", "dealer", "left_hanging", "tags", "comments")
        options = {name: getattr(tally, name) for name in kept}
        tally = Tally(tally.contract, tally.points, rules=rules, hanging=hanging, **options)
    fields = {name: getattr(tally, name) for name in Tally.__slots__}
    return assemble(Tally, **fields | {"totals": totals, "_earlier_names": names})


def result_text(tally: Tally) -> str:
    """The contract and the points, as in "hearts by East-West, written 6:10"."""
    parts = []
    if tally.contract and tally.declarer:
        parts.append(str(tally.contract).replace(tally.contract.declarer.name, tally.declarer.name))
    if pair := tally.written or tally.points:
        parts.append(f"{'written ' if tally.written else ''}{pair.ns}:{pair.ew}")
    return ", ".join(parts)
