"""The score of a played round, item by item."""

from belot import BelotError, Card, Contract
from belot.arguments import check_type
from belot.cards.declarations import Declaration, declaration_of
from belot.cards.seats import SEATS, Pair, Seat
from belot.rules.declarations import settled
from belot.rules.play import Position, core_of, setup_of
from belot.rules.scoring import Outcome, Score, applied_multiplier, check_hanging, pot, score_of
from belot.values import Recipe, Shown, assemble, forward, given

POINT_SOURCES = ("cards", "last_trick", "belots", "declarations", "capot")


class RoundScore(Shown, Score):
    """A `Score` with its points by source. It equals any `Score` with the same four fields.

    Attributes:
        position: The finished position that was scored.
        contract: The contract that was played.
        cards: Each team's points for the cards in its tricks.
        last_trick: The points for the last trick.
        belots: The points for belots.
        declarations: The points for the runs and fours that score.
        capot: The bonus for taking all eight tricks.
        points: The sum of those five.
        announced_belots: Each belot's seat, and the card that it came with.
        hanging_before: The written points that hung from earlier deals.
    """

    position: Position
    outcome: Outcome
    contract: Contract = forward("position.contract")
    points: Pair = forward("position.points")
    announced_belots: tuple[tuple[Seat, Card], ...] = forward("position.belots")
    cards: Pair
    last_trick: Pair
    belots: Pair
    declarations: Pair
    capot: Pair
    hanging_before: int

    def __new__(cls, position: Position, *, hanging_before: int = 0) -> "RoundScore":
        """Score a finished position that has a contract."""
        check_type(position, Position, "position", "a Position")
        if position.contract is None or not position.is_over:
            raise BelotError("only a position that has a contract and is over has a score")
        breakdown, before = core_of(position).breakdown, check_hanging(hanging_before)
        items = {source: Pair(*getattr(breakdown, source)) for source in POINT_SOURCES}
        capot = position.capot is not None
        score = score_of(position.contract, position.points, capot, position.rules, before)
        return assemble(cls, position=position, hanging_before=before, **items, **vars(score))

    @property
    def rounded(self) -> Pair:
        """Each team's own points in tens, before the outcome and any contra are applied."""
        ns, ew = self.points
        team = int(self.contract.declarer.team) if ns == ew else int(ew > ns)
        made = Contract(self.contract.strain, SEATS[team])  # Then both teams write their own.
        own = score_of(made, self.points, any(self.capot), self.position.rules)
        return Pair(own.ns, own.ew + own.hanging) if team else Pair(own.ns + own.hanging, own.ew)

    @property
    def multiplier(self) -> int:
        """The contract's multiplier, or 1 if a capot has cancelled the contra."""
        return applied_multiplier(self.contract, any(self.capot), self.position.rules)

    @property
    def pot(self) -> int:
        """Both teams' points in tens, multiplied by any contra or recontra."""
        return pot(self.contract, sum(self.points), any(self.capot), self.position.rules)

    @property
    def collected(self) -> Pair:
        """The hanging points that each team takes from earlier deals."""
        ns, ew = self.points
        return Pair(self.hanging_before * (ns > ew), self.hanging_before * (ew > ns))

    @property
    def counted_declarations(self) -> tuple[tuple[Seat, Declaration], ...]:
        """The runs and fours that score, each with its seat."""
        return self._declared(scoring=True)

    @property
    def cancelled_declarations(self) -> tuple[tuple[Seat, Declaration], ...]:
        """The runs and fours that lost to the opponents' or tied with them, each with its seat."""
        return self._declared(scoring=False)

    def _declared(self, *, scoring: bool) -> tuple[tuple[Seat, Declaration], ...]:
        setup = setup_of(self.position)
        ns, ew = settled(setup.declarations, setup.rules)
        return tuple(
            (seat, declaration_of(mask))
            for seat, masks in zip(SEATS, setup.declarations, strict=True)
            for mask in masks
            if (mask in ns + ew) == scoring
        )

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Score) else NotImplemented

    __hash__ = Score.__hash__

    def _recipe(self) -> Recipe:
        return Recipe(RoundScore, self.position, **given(hanging_before=self.hanging_before))
