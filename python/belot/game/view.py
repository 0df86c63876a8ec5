"""What one seat knows of a round."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from belot._core import Knowledge, Sampler
from belot._core import Position as CorePosition
from belot.bidding import Auction, CallsLike, CallTuple, spaced
from belot.cards import FULL_PACK, Card, CardsLike, Deal, Hand, HandLike, cards_from, cards_of
from belot.contracts import Call, Contract
from belot.declarations import Declaration, DeclarationsLike
from belot.errors import BelotError
from belot.game.seen import SeenPlay
from belot.game.typed_view import BelotsLike, check_hand, checked_play, why_not_dealt
from belot.play import Position, Trick, tricks_from
from belot.rules import Rules, RulesLike
from belot.scoring import check_hanging
from belot.seats import SEATS, WRITTEN_SEATS, Seat
from belot.start import SuitsLike
from belot.values import Recipe, SymbolMap, Value, public

if TYPE_CHECKING:
    from belot.game.round import Round


@public
class View(Value):
    """What one seat knows, and nothing else. Take it from `Round.view`, or type it in.

    Args:
        seat: Whose view it is.
        hand: The seat's cards as dealt: five in the auction, and eight after it, played or not.
        dealer: The seat that dealt. The next seat calls first and leads.
        calls: The calls so far.
        played: The cards played so far, by all four seats.
        declarations: What the seats named have announced, as in `{"E": ["7H 8H 9H"]}`. If not
            named, the seat itself announced all that it could and the others nothing.
        belots: The kings and queens that came with a belot. A belot needs no listing if the seat
            has seen both of its cards in one hand.
        quiet_belots: The suits in which such a belot was passed over in silence.
        rules: A `Rules` or a preset's name.
        hanging: Written points that hang from earlier deals.

    Attributes:
        seat: Whose view it is.
        hand: The seat's cards as dealt.
        auction: The calls so far.
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
    """

    __slots__ = ("_seen", "auction", "hand", "hanging", "rules", "seat")
    seat: Seat
    hand: Hand
    auction: Auction
    rules: Rules
    hanging: int
    _seen: SeenPlay | None

    def __new__(
        cls,
        seat: Seat | str,
        hand: HandLike,
        dealer: Seat | str = "W",
        calls: CallsLike = (),
        played: CardsLike = (),
        *,
        declarations: "DeclarationsLike | None" = None,
        belots: BelotsLike = (),
        quiet_belots: SuitsLike = (),
        rules: RulesLike = "basic",
        hanging: int = 0,
    ) -> "View":
        """Replay the calls and cards through the rules, and check that some deal fits them."""
        seat, hand, auction, rules = Seat(seat), Hand(hand), Auction(dealer, calls), Rules(rules)
        check_hand(seat, hand, auction)
        seen = checked_play(seat, hand, auction, rules, played, declarations, belots, quiet_belots)
        return cls._from_parts(seat, hand, auction, rules, check_hanging(hanging), seen)

    @classmethod
    def _from_round(cls, round: "Round", seat: Seat) -> Self:
        position = round.position
        seen = None if position is None else SeenPlay.of(position, seat)
        return cls._from_parts(
            seat, round.hand(seat), round.auction, round.rules, round.hanging, seen
        )

    @classmethod
    def _from_parts(
        cls,
        seat: Seat,
        hand: Hand,
        auction: Auction,
        rules: Rules,
        hanging: int,
        seen: SeenPlay | None,
    ) -> Self:
        self = object.__new__(cls)
        self._assign(
            seat=seat, hand=hand, auction=auction, rules=rules, hanging=hanging, _seen=seen
        )
        return self

    @property
    def dealer(self) -> Seat:
        """The seat that dealt."""
        return self.auction.dealer

    @property
    def leader(self) -> Seat:
        """The seat that calls first and leads to the first trick."""
        return self.auction.leader

    @property
    def calls(self) -> tuple[Call, ...]:
        """The calls so far."""
        return self.auction.calls

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` during the auction and when the deal is thrown in."""
        return self.auction.contract

    @property
    def is_bidding(self) -> bool:
        """Whether the auction is still running."""
        return not self.auction.is_over

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played, or the deal thrown in."""
        return self.turn is None

    @property
    def turn(self) -> Seat | None:
        """The seat to call or play; `None` once the round is over."""
        if (seen := self._seen) is None:
            return self.auction.turn
        return None if (turn := seen.knowledge.turn) is None else SEATS[turn]

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat may call; nothing unless it is to call now."""
        return self.auction.legal_calls if self.auction.turn is self.seat else CallTuple()

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """What the seat may play; nothing unless it is to play now."""
        return cards_of(self._seen.knowledge.legal if self._seen else 0)

    @property
    def cards_left(self) -> Hand:
        """The cards of `hand` that have not been played."""
        if (seen := self._seen) is None:
            return self.hand
        return Hand._from_mask(seen.knowledge.possible[self.seat._index])

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return cards_from(self._seen.knowledge.played if self._seen else ())

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may be unfinished."""
        return tricks_from(self._seen.knowledge.tricks if self._seen else [])

    @property
    def declarations(self) -> SymbolMap[Seat, tuple[Declaration, ...]]:
        """The runs and fours announced so far, scoring or not. They come with a first card."""
        masks = self._seen.declarations if self._seen else ((),) * len(SEATS)
        return SymbolMap(
            Seat, {s: tuple(map(Declaration._from_mask, masks[s._index])) for s in WRITTEN_SEATS}
        )

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return self._seen.belots if self._seen else ()

    @property
    def deal_count(self) -> int:
        """How many whole deals fit the view."""
        return self._sampler().count

    def position(self, deal: Deal | str) -> Position:
        """This moment with all hands open, if the deal is one that fits, as from `sample`.

        Seats that have yet to play declare all that they can.
        """
        deal = Deal(deal)
        if (seen := self._seen) is None:
            raise BelotError("the view has no contract, so there is no position to play")
        if fault := why_not_dealt(seen, deal):
            raise BelotError(f"the deal does not fit the view: {fault}")
        return seen.position(deal)

    @property
    def _core(self) -> Knowledge | None:
        return self._seen.knowledge if self._seen else None

    def _sampler(self) -> Sampler:
        if self._seen:
            return self._seen.sampler()
        south, east, north, west = (self.hand._mask * (seat is self.seat) for seat in SEATS)
        return Sampler((south, east, north, west), (FULL_PACK,) * 4)

    def _core_position(self, hands: Sequence[int]) -> CorePosition:
        """`position` for a drawn deal, with no checks."""
        assert self._seen is not None
        return self._seen.core_position(hands)

    def _key(self) -> tuple[Any, ...]:
        play = self._seen and self._seen.key()
        return self.seat, self.hand, self.auction, self.rules, self.hanging, play

    def _recipe(self) -> Recipe:
        options = {
            "calls": spaced(self.calls),
            "played": spaced(self.played),
            **(self._seen.as_options() if self._seen else {}),
            **self.rules._as_option(),
            "hanging": self.hanging,
        }
        given = {name: option for name, option in options.items() if option}
        return Recipe(View, str(self.seat), hand=str(self.hand), dealer=str(self.dealer), **given)

    def __str__(self) -> str:
        from belot.display.views import view_text

        return view_text(self)

    def _repr_html_(self) -> str:
        from belot.display.views import view_html

        return view_html(self)
