"""The score of a played round, item by item."""

from belot.cards import Card
from belot.contracts import Contract
from belot.declarations import Declaration, settled
from belot.errors import BelotError, wrong_type
from belot.play import Position
from belot.scoring import Outcome, Score, check_hanging, pot, written
from belot.seats import SEATS, Pair, Seat
from belot.values import Recipe, public


@public
class RoundScore(Score):
    """A `Score` that shows its working. It equals any `Score` with the same four fields.

    Attributes:
        contract: The contract that was played.
        cards: Each team's points for the cards in its tricks.
        last_trick: The points for the last trick.
        belots: The points for belots.
        declarations: The points for the runs and fours that score.
        capot: The bonus for taking all eight tricks.
        hanging_before: The written points that hung from earlier deals.
    """

    __slots__ = (
        "_position",
        "belots",
        "capot",
        "cards",
        "contract",
        "declarations",
        "hanging_before",
        "last_trick",
    )
    _position: Position
    contract: Contract
    cards: Pair
    last_trick: Pair
    belots: Pair
    declarations: Pair
    capot: Pair
    hanging_before: int

    def __new__(cls, position: Position, *, hanging_before: int = 0) -> "RoundScore":
        """Score a finished position that has a contract."""
        if not isinstance(position, Position):
            raise wrong_type("position", "a Position", position)
        if position.contract is None or not position.is_over:
            raise BelotError("only a position that has a contract and is over has a score")
        self = object.__new__(cls)
        cards, last_trick, belots, declarations, capot = map(Pair._make, position._core.breakdown)
        self._assign(cards=cards, last_trick=last_trick, belots=belots)
        self._assign(declarations=declarations, capot=capot, contract=position.contract)
        self._assign(_position=position, hanging_before=check_hanging(hanging_before))
        declarers, multiplier = self.contract.declarer.team._index, self.contract.multiplier
        ns, ew, hanging, outcome = self._written(declarers, multiplier, self.hanging_before)
        self._assign(ns=ns, ew=ew, hanging=hanging, outcome=outcome)
        return self

    @property
    def points(self) -> Pair:
        """Cards, last trick, belots, declarations and capot together."""
        return self._position.points

    @property
    def rounded(self) -> Pair:
        """Each team's own points in tens, before the outcome and any contra are applied."""
        points, declarers = self.points, self.contract.declarer.team._index
        if points.ns != points.ew:
            declarers = int(points.ew > points.ns)  # Both teams write their own when it is made.
        ns, ew, hanging, _ = self._written(declarers, multiplier=1, hanging=0)
        return Pair(ns, ew + hanging) if declarers else Pair(ns + hanging, ew)

    @property
    def pot(self) -> int:
        """Both teams' points in tens, multiplied by any contra or recontra."""
        contract, total = self.contract, sum(self.points)
        return pot(
            contract.strain, contract.multiplier, total, any(self.capot), self._position.rules
        )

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
        """The runs and fours that the opponents' beat or matched, each with its seat."""
        return self._declared(scoring=False)

    @property
    def announced_belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot's seat, and the card that it came with."""
        return self._position.belots

    def _declared(self, *, scoring: bool) -> tuple[tuple[Seat, Declaration], ...]:
        start = self._position._start
        ns, ew = settled(start.declarations, start.rules)
        return tuple(
            (seat, Declaration._from_mask(mask))
            for seat, masks in zip(SEATS, start.declarations, strict=True)
            for mask in masks
            if (mask in ns + ew) == scoring
        )

    def _written(
        self, declarers: int, multiplier: int, hanging: int
    ) -> tuple[int, int, int, Outcome]:
        strain, rules, (ns, ew) = self.contract.strain, self._position.rules, self.points
        return written(strain, declarers, multiplier, ns, ew, any(self.capot), rules, hanging)

    def _plain(self) -> Score:
        return Score(self.ns, self.ew, self.hanging, self.outcome)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self._plain() == (other._plain() if isinstance(other, RoundScore) else other)

    def __hash__(self) -> int:
        return hash(self._plain())

    def _recipe(self) -> Recipe:
        hanging = {"hanging_before": self.hanging_before} if self.hanging_before else {}
        return Recipe(RoundScore, self._position, **hanging)

    def __str__(self) -> str:
        from belot.display.rounds import score_text

        return score_text(self)

    def _repr_html_(self) -> str:
        from belot.display.notebook import score_html

        return score_html(self)
