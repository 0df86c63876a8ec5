"""What one seat knows of a round."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from belot import _core
from belot.arguments import check_type
from belot.cards.card import FULL_PACK, Card, CardsLike, cards_of, spaced, to_cards
from belot.cards.contracts import Call, Contract, StrainsLike
from belot.cards.deal import Deal, Hand, HandLike, Masks, hand_of
from belot.cards.declarations import Declaration, declaration_of
from belot.cards.notation.cards import BIDDING_HAND_SIZE, HAND_SIZE
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, by_seat
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, counted
from belot.game.seen_play import NO_ANNOUNCEMENTS, BelotsLike, SeenPlay, read_belots, replay_checked
from belot.rules.bidding import Auction, CallsLike, stages
from belot.rules.declarations import Announcement, DeclarationsLike, Kind
from belot.rules.play import CardsPlayed, Position, quiet_suits
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import check_hanging, check_totals
from belot.values import Recipe, Shown, Value, assemble, forward, given

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_HANGING = 2**30  # The core counts in 32 bits.


class RoundState(Shown, Value):
    """The base of `Round` and `View`: how far the auction and the play have got.

    Attributes:
        auction: The calls so far.
        dealer: The seat that dealt.
        contract: The contract; `None` during the auction and when the deal is thrown in.
    """

    __slots__ = ()
    _core: Any  # The core's position or a seat's knowledge; `None` without a contract.
    auction: Auction
    dealer: Seat = forward("auction.dealer")
    contract: Contract | None = forward("auction.contract")

    @property
    def turn(self) -> Seat | None:
        """The seat to call or play; `None` once the round is over."""
        if (core := self._core) is None:
            return self.auction.turn
        return None if (turn := core.turn) is None else SEATS[turn]

    @property
    def is_bidding(self) -> bool:
        """Whether the auction is still running."""
        return self.auction.turn is not None

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played or claimed, or the deal thrown in."""
        return (self._core or self.auction).turn is None

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """What the seat on turn may play; nothing during the auction, or in another's view."""
        return cards_of(0 if (core := self._core) is None else core.legal)


class View(RoundState, CardsPlayed):
    """What one seat knows, and nothing else. Take it from `Round.view`, or type it in.

    Args:
        seat: Whose view it is.
        hand: The seat's cards as dealt: five in the auction, and eight after it, played or not.
        dealer: The seat that dealt. The next seat calls first and leads.
        calls: The calls so far.
        played: The cards played so far, by all four seats.
        declarations: What the seats named have announced, by kinds, names or cards, as in
            `{"E": ["tierce"], "W": ["7H 8H 9H"]}`. If not named, the seat itself announced all
            that it could and the others nothing. It may list its own from its first turn.
        belots: The kings and queens that came with a belot. A belot needs no listing if the seat
            has seen both of its cards in one hand.
        quiet_belots: The suits in which such a belot was not announced.
        rules: A `Rules` or a preset's name.
        hanging: Written points that hang from earlier deals.
        totals: The match score before this deal, `(ns, ew)`, if there is a match.

    Attributes:
        seat: Whose view it is.
        hand: The seat's cards as dealt.
        leader: The seat that calls first and leads to the first trick.
        calls: The calls so far.
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        totals: The match score before this deal; `None` if there is no match.
    """

    seat: Seat
    hand: Hand
    rules: Rules
    hanging: int
    totals: Pair | None
    _seen: SeenPlay | None
    leader: Seat = forward("auction.leader")
    calls: tuple[Call, ...] = forward("auction.calls")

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
        quiet_belots: StrainsLike = (),
        rules: RulesLike = "basic",
        hanging: int = 0,
        totals: Iterable[int] | None = None,
    ) -> "View":
        """Replay the calls and cards through the rules, and check that some deal fits them."""
        seat, hand, auction, rules = Seat(seat), Hand(hand), Auction(dealer, calls), Rules(rules)
        check_hand(seat, hand, auction)
        cards, declared = to_cards(played), by_seat(declarations, "declarations")
        claims, quiet, seen = read_belots(belots), quiet_suits(quiet_belots), None
        if auction.contract is not None:
            start = SeenPlay.start(seat, hand.mask, auction.contract, auction.leader, rules, b"")
            seen = replay_checked(start, cards, declared, claims, quiet)
        elif cards or claims or quiet or any(declared.values()):
            state = "was thrown in" if auction.is_over else "is still being bid"
            text = f"nothing can have been played or announced: the deal {state}"
            raise IllegalMoveError(Message(text, "no_contract"))
        match = {"rules": rules, "hanging": check_hanging(hanging), "totals": check_totals(totals)}
        play = {"_seen": seen, "_core": seen and seen.knowledge}
        return assemble(cls, seat=seat, hand=hand, auction=auction, **play, **match)

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat may call; nothing unless it is to call now."""
        return self.auction.legal_calls if self.auction.turn is self.seat else ()

    @property
    def cards_left(self) -> Hand:
        """The cards of `hand` that have not been played."""
        return hand_of(self._core.possible[int(self.seat)]) if self._core else self.hand

    @property
    def declarations(self) -> SeatMap[tuple[Declaration, ...]]:
        """The runs and fours announced so far whose cards the seat knows, scoring or not."""
        return SeatMap(tuple(map(declaration_of, said.shown)) for said in announcements_of(self))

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
        """The position with all four hands known, for a deal that fits, as from `sample`.

        A kind stands for the strongest cards that fit it. Seats that have yet to play declare all
        that they can.
        """
        deal = Deal(deal)
        if (seen := self._seen) is None:
            raise BelotError("the view has no contract, so there is no position to play")
        try:
            return seen.position(deal)
        except BelotError as fault:
            raise BelotError(f"the deal does not fit the view: {fault}") from None

    def observation(self) -> "NDArray[np.float32]":
        """The row of numbers that `Envs` and `env` show the seat, for a model trained on them."""
        return _core.observation(stages(), info_set_of(self))

    @property
    def _key(self) -> tuple[Any, ...]:
        play = (seen := self._seen) and (seen.knowledge.played, seen.announcements, seen.belots)
        return self.seat, self.hand, self.auction, self.rules, self.hanging, self.totals, play

    def _recipe(self) -> Recipe:
        options = given(
            calls=spaced(self.calls),
            played=spaced(self.played),
            **(self._seen.arguments() if self._seen else {}),
            rules=short_rules(self.rules),
            hanging=self.hanging,
            totals=self.totals and tuple(self.totals),
        )
        return Recipe(View, str(self.seat), hand=str(self.hand), dealer=str(self.dealer), **options)


def check_hand(seat: Seat, hand: Hand, auction: Auction) -> None:
    """Refuse a hand that is not all that the seat has been dealt by now."""
    if auction.contract is None:
        size, remark = BIDDING_HAND_SIZE, "until the auction ends in a contract"
    else:
        size, remark = HAND_SIZE, "after the auction, with those already played"
    if len(hand) != size:
        text = f"{seat.name}'s hand has {counted(len(hand), 'card')}, but must have {size} {remark}"
        raise NotationError(Message(text, "hand_size", count=len(hand), size=size))


seen_play: Callable[[View], SeenPlay] = attrgetter("_seen")
"""The play that the seat has seen, in a view that has a contract. It is not in the public API."""


def announcements_of(view: View) -> tuple[Announcement, ...]:
    """What each seat has declared so far, as far as the view's seat knows."""
    return NO_ANNOUNCEMENTS if view.contract is None else seen_play(view).announcements


def sampler_of(view: View, assumed: Masks = (0, 0, 0, 0)) -> _core.Sampler:
    """Counts and draws the deals that fit the view, and give each seat its `assumed` cards."""
    if view.contract is not None:
        seen = seen_play(view)
        return seen._replace(knowledge=seen.knowledge.with_shown(assumed)).sampler()
    fixed = [view.hand.mask if seat is view.seat else 0 for seat in SEATS]
    others = sum(assumed) - assumed[int(view.seat)]
    free = 0 if others & view.hand.mask else FULL_PACK & ~sum(assumed)
    return _core.Sampler(fixed, [free | own for own in assumed])


def moves_to_choose_from(view: View) -> tuple[Call, ...] | tuple[Card, ...]:
    """The legal moves of a view whose seat is on turn. Any other argument is refused."""
    check_type(view, View, "view", "a View, such as round.view('S')")
    if view.turn is None:
        raise BelotError("the deal is over: there is nothing to choose")
    if view.turn is not view.seat:
        raise BelotError(f"it is {view.turn.name}'s turn, but the view is {view.seat.name}'s")
    return view.legal_calls or view.legal_cards


def info_set_of(view: View) -> _core.InfoSet:
    """The view in the core's form. A network or a model is given nothing else."""
    rules, totals = view.rules, view.totals
    return _core.InfoSet(
        seat=int(view.seat),
        hand=view.hand.mask,
        leader=int(view.leader),
        calls=bytes(map(int, view.calls)),
        played=bytes(map(int, view.played)),
        announcements=announcements_of(view),
        belots=sum(1 << int(card) for _, card in view.belots),
        rules=rules,
        shows_declared_cards=rules.shows_declared_cards,
        needs=totals and (rules.target - totals.ns, rules.target - totals.ew),
        hanging=min(view.hanging, _MAX_HANGING),
    )
