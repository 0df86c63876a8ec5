"""A deal played with real cards, of which only the contract and the points are known."""

from collections.abc import Iterable, Mapping
from typing import Any

from belot.arguments import check_flag
from belot.cards.contracts import Contract
from belot.cards.seats import Pair, Seat
from belot.errors import BelotError
from belot.game.tags import TagItems, Tags, check_tags
from belot.rules.possible_points import possible_capots
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, check_hanging, check_points, score
from belot.values import Recipe, Value, given, public


@public
class Tally(Value):
    """The result of a deal without its cards. `Match.add_result` makes one.

    Attributes:
        contract: The contract; `None` if the deal was thrown in.
        points: `(ns, ew)` with everything in them, as `score` takes them; `None` if thrown in.
        capot: Whether a team took all eight tricks; `None` if neither said nor told by the points.
        dealer: The seat that dealt.
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        score: What is written; `None` if thrown in.
    """

    __slots__ = ("_tags", "capot", "contract", "dealer", "hanging", "points", "rules", "score")
    contract: Contract | None
    points: Pair | None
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
    def tags(self) -> Mapping[str, str]:
        """The free tags of its record."""
        return Tags(self._tags)

    def _key(self) -> tuple[Any, ...]:
        result = self.contract, self.points, self.capot
        return *result, self.dealer, self.rules, self.hanging, frozenset(self._tags)

    def _recipe(self) -> Recipe:
        points = () if self.points is None else (tuple(self.points),)
        options = given(rules=short_rules(self.rules), hanging=self.hanging, tags=dict(self.tags))
        stated = {"capot": self.capot, "dealer": str(self.dealer)}
        return Recipe(Tally, self.contract, *points, **stated, **options)

    def __str__(self) -> str:
        if self.points is None:
            return "thrown in"
        capot = " with a capot" if self.capot else ""
        return f"{self.contract}, {self.points.ns}:{self.points.ew}{capot}; {self.score}"
