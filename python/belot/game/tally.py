"""A deal played with real cards, of which only the result is known."""

from collections.abc import Iterable, Mapping
from typing import Any

from belot.arguments import check_flag
from belot.cards.contracts import Contract
from belot.cards.seats import Pair, Seat, Team
from belot.errors import BelotError
from belot.game.round_setup import Context, Entry, check_context
from belot.rules.presets import RulesLike, short_rules
from belot.rules.scoring import Score, check_hanging, check_points, counted_score, written_score
from belot.values import Recipe, assemble, given

_RESULT = ("contract", "by_team", "points", "written", "capot", "left_hanging", "dealer")


class Tally(Entry):
    """The result of a deal without its cards. `Match.add_result` and `add_written` make one.

    Attributes:
        contract: The contract; `None` if the deal was thrown in, or only `written` is known.
        by_team: Whether only the declarers' team is known. `contract` then has either of its seats.
        points: `(ns, ew)` with everything in them, as `score` takes them; `None` if not counted.
        written: `(ns, ew)` as they stand on a score sheet, if given in place of `points`.
        capot: Whether a team took all eight tricks; `None` if neither said nor told by the points.
        dealer: The seat that dealt.
        left_hanging: What hangs after a `written` score that has no contract to tell it.
        score: What is written; `None` if thrown in.
    """

    __slots__ = ("_context", "score", *_RESULT)
    contract: Contract | None
    by_team: bool
    points: Pair | None
    written: Pair | None
    capot: bool | None
    dealer: Seat
    left_hanging: int
    score: Score | None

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
        """Check that a deal can have this result, and score it."""
        context = check_context(rules, hanging, tags, totals, names, comments)
        self = assemble(cls, _context=context, contract=contract, dealer=Seat(dealer))
        left_hanging = check_hanging(left_hanging)
        if left_hanging and (contract is not None or written is None):
            raise BelotError("left_hanging is only for written points that have no contract")
        if points is not None and written is not None:
            raise BelotError("give the counted points or the written ones, not both")
        capot = None if capot is None else check_flag(capot, "capot")
        line = None if written is None else check_points(written, "written")
        if line and (contract is not None or any(line) or left_hanging):
            score, capot = written_score(contract, line, self.hanging, capot, self.rules)
            score = Score(*line, left_hanging, "hanging") if left_hanging else score
        elif contract is None:
            if points is not None or capot:
                raise BelotError("a deal that was thrown in has no points and no capot")
            score, capot, line = None, False, None
        elif points is None:
            raise BelotError("a contract needs its points: give points=(ns, ew)")
        else:
            points = check_points(points)
            score, capot = counted_score(contract, points, self.hanging, capot, self.rules)
        by_team = check_flag(by_team, "by_team") and contract is not None
        self._assign(by_team=by_team, points=points, written=line, capot=capot)
        self._assign(left_hanging=left_hanging, score=score)
        return self

    @property
    def declarer(self) -> Seat | Team | None:
        """The seat that declared, or its team if that is all that is known."""
        if self.contract is None:
            return None
        return self.contract.declarer.team if self.by_team else self.contract.declarer

    def _key(self) -> tuple[Any, ...]:
        return *(getattr(self, name) for name in _RESULT), self._context.key()

    def _recipe(self) -> Recipe:
        points = () if self.points is None else (tuple(self.points),)
        options = given(
            rules=short_rules(self.rules),
            hanging=self.hanging,
            **self._context.arguments(),
            written=self.written and tuple(self.written),
            by_team=self.by_team,
            left_hanging=self.left_hanging,
        )
        stated = {"capot": self.capot, "dealer": str(self.dealer)}
        return Recipe(Tally, self.contract, *points, **stated, **options)

    def __str__(self) -> str:
        if self.score is None:
            return "thrown in"
        return f"{result_text(self)}{' with a capot' if self.capot else ''}; {self.score}"


def tally_in_context(tally: Tally, context: Context) -> Tally:
    """The same result in another context, scored again if that has other rules or hanging."""
    result = {name: getattr(tally, name) for name in _RESULT}
    if (tally.rules, tally.hanging) != (context.rules, context.hanging):
        tally = Tally(**result, rules=context.rules, hanging=context.hanging)
    return assemble(Tally, **result | {"capot": tally.capot}, score=tally.score, _context=context)


def result_text(tally: Tally) -> str:
    """The contract and the points, as in "hearts by East-West, written 6:10"."""
    parts = []
    if tally.contract and tally.declarer:
        parts.append(str(tally.contract).replace(tally.contract.declarer.name, tally.declarer.name))
    if pair := tally.written or tally.points:
        parts.append(f"{'written ' if tally.written else ''}{pair.ns}:{pair.ew}")
    return ", ".join(parts)
