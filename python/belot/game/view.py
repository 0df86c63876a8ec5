"""What one seat knows of a round."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from belot import _core
from belot.arguments import check_type
from belot.cards.card import FULL_PACK, Card, CardsLike, cards_from, cards_of, mask_of
from belot.cards.contracts import Call, Contract
from belot.cards.deal import Deal, Hand, HandLike, Masks, hand_of
from belot.cards.declarations import Declaration
from belot.cards.seats import SEATS, Pair, Seat, SeatMap
from belot.errors import BelotError
from belot.exports import public
from belot.game.seen_play import BelotsLike, SeenPlay, check_hand, checked_play, why_not_dealt
from belot.rules.bidding import Auction, CallsLike, CallTuple, spaced, stages
from belot.rules.declarations import (
    NO_ANNOUNCEMENTS,
    Announcements,
    DeclarationsLike,
    Kind,
    declarations_by_seat,
)
from belot.rules.play import Position, SuitsLike, Trick, tricks_from
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import check_hanging, check_points
from belot.values import Recipe, Shown, Value, assemble, given

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_HANGING = 2**30  # The core counts in 32 bits.


@public
class View(Shown, Value):
    """What one seat knows, and nothing else. Take it from `Round.view`, or type it in.

    Args:
        seat: Whose view it is.
        hand: The seat's cards as dealt: five in the auction, and eight after it, played or not.
        dealer: The seat that dealt. The next seat calls first and leads.
        calls: The calls so far.
        played: The cards played so far, by all four seats.
        declarations: What the seats named have announced, by kinds, names or cards, as in
            `{"E": ["tierce"], "W": ["7H 8H 9H"]}`. If not named, the seat itself announced all
            that it could and the others nothing.
        belots: The kings and queens that came with a belot. A belot needs no listing if the seat
            has seen both of its cards in one hand.
        quiet_belots: The suits in which such a belot was passed over in silence.
        rules: A `Rules` or a preset's name.
        hanging: Written points that hang from earlier deals.
        totals: The match score before this deal, `(ns, ew)`, if there is a match.

    Attributes:
        seat: Whose view it is.
        hand: The seat's cards as dealt.
        auction: The calls so far.
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        totals: The match score before this deal; `None` if there is no match.
    """

    __slots__ = ("_seen", "auction", "hand", "hanging", "rules", "seat", "totals")
    seat: Seat
    hand: Hand
    auction: Auction
    rules: Rules
    hanging: int
    totals: Pair | None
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
        totals: Iterable[int] | None = None,
    ) -> "View":
        """Replay the calls and cards through the rules, and check that some deal fits them."""
        seat, hand, auction, rules = Seat(seat), Hand(hand), Auction(dealer, calls), Rules(rules)
        check_hand(seat, hand, auction)
        seen = checked_play(seat, hand, auction, rules, played, declarations, belots, quiet_belots)
        terms = {"rules": rules, "hanging": check_hanging(hanging), "totals": _check_totals(totals)}
        return assemble(cls, seat=seat, hand=hand, auction=auction, _seen=seen, **terms)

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
        return hand_of(seen.knowledge.possible[int(self.seat)])

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return cards_from(self._seen.knowledge.played if self._seen else ())

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may be unfinished."""
        return tricks_from(self._seen.knowledge.tricks if self._seen else [])

    @property
    def declarations(self) -> SeatMap[tuple[Declaration, ...]]:
        """The runs and fours announced so far whose cards the seat knows, scoring or not."""
        return declarations_by_seat(tuple(said.shown for said in announcements_of(self)))

    @property
    def heard(self) -> SeatMap[tuple[Kind, ...]]:
        """The kind of every run and four announced so far, with its cards or without.

        They are `"tierce"`, `"fifty"`, `"hundred"`, `"four"`, `"four nines"` and `"four jacks"`.
        """
        return SeatMap(said.kinds for said in announcements_of(self))

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return self._seen.belots if self._seen else ()

    @property
    def deal_count(self) -> int:
        """How many whole deals fit the view."""
        return sampler_of(self).count

    def position(self, deal: Deal | str) -> Position:
        """This moment with all hands open, if the deal is one that fits, as from `sample`.

        A kind stands for the strongest cards that fit it. Seats that have yet to play declare all
        that they can.
        """
        deal = Deal(deal)
        if (seen := self._seen) is None:
            raise BelotError("the view has no contract, so there is no position to play")
        if fault := why_not_dealt(seen, deal):
            raise BelotError(f"the deal does not fit the view: {fault}")
        return seen.position(deal)

    def observation(self) -> "NDArray[np.float32]":
        """The row of numbers that `Envs` and `env` show the seat, for a model trained on them."""
        return _core.observation(stages(), info_set_of(self))

    def _key(self) -> tuple[Any, ...]:
        play = self._seen and self._seen.key()
        return self.seat, self.hand, self.auction, self.rules, self.hanging, self.totals, play

    def _recipe(self) -> Recipe:
        options = given(
            calls=spaced(self.calls),
            played=spaced(self.played),
            **(self._seen.as_options() if self._seen else {}),
            rules=short_rules(self.rules),
            hanging=self.hanging,
            totals=self.totals and tuple(self.totals),
        )
        return Recipe(View, str(self.seat), hand=str(self.hand), dealer=str(self.dealer), **options)


def view_of(
    seat: Seat,
    hand: Hand,
    auction: Auction,
    rules: Rules,
    hanging: int,
    totals: Iterable[int] | None,
    position: Position | None,
) -> View:
    """What the seat knows of a round that stands so."""
    seen = None if position is None else SeenPlay.of(position, seat)
    terms = {"rules": rules, "hanging": hanging, "totals": _check_totals(totals)}
    return assemble(View, seat=seat, hand=hand, auction=auction, _seen=seen, **terms)


def _check_totals(totals: object) -> Pair | None:
    return None if totals is None else check_points(totals, "totals")


def seen_play(view: View) -> SeenPlay:
    """The play that the seat has seen, in a view that has a contract."""
    seen = view._seen  # noqa: SLF001 (the package's one way in, kept out of the public API)
    assert seen is not None
    return seen


def announcements_of(view: View) -> Announcements:
    """What each seat has declared so far, as far as the view's seat knows."""
    return NO_ANNOUNCEMENTS if view.contract is None else seen_play(view).announcements


def sampler_of(view: View, supposed: Masks = (0, 0, 0, 0)) -> _core.Sampler:
    """Counts and draws the deals that fit the view, and give each seat its `supposed` cards."""
    if view.contract is not None:
        seen = seen_play(view)
        return seen._replace(knowledge=seen.knowledge.with_shown(supposed)).sampler()
    fixed = [view.hand.mask * (seat is view.seat) for seat in SEATS]
    others = sum(supposed) - supposed[int(view.seat)]
    free = 0 if others & view.hand.mask else FULL_PACK & ~sum(supposed)
    return _core.Sampler(fixed, [free | own for own in supposed])


def moves_to_choose_from(view: View) -> tuple[Call, ...] | tuple[Card, ...]:
    """The legal moves of a view whose seat is on turn. Any other argument is refused."""
    check_type(view, View, "view", "a View, such as round.view('S')")
    if view.turn is None:
        raise BelotError("the deal is over: there is nothing to choose")
    if view.turn is not view.seat:
        raise BelotError(f"it is {view.turn.name}'s turn, but the view is {view.seat.name}'s")
    return view.legal_calls or view.legal_cards


def info_set_of(view: View) -> _core.InfoSet:
    """The view as the core takes it. This is all that a network or a model learns of the round."""
    rules, totals = view.rules, view.totals
    return _core.InfoSet(
        seat=int(view.seat),
        hand=view.hand.mask,
        leader=int(view.leader),
        calls=bytes(map(int, view.calls)),
        played=bytes(map(int, view.played)),
        announcements=announcements_of(view),
        belots=mask_of(card for _, card in view.belots),
        rules=rules,
        shows_declared_cards=rules.shows_declared_cards,
        needs=totals and (rules.target - totals.ns, rules.target - totals.ew),
        hanging=min(view.hanging, _MAX_HANGING),
    )
