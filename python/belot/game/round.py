"""One deal from the shuffle to its score."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from belot._core import Position as CorePosition
from belot.cards.card import CARD_NUMBERS, Card, CardsLike, cards_of, to_cards
from belot.cards.contracts import Call, Contract, Strain
from belot.cards.deal import Deal, Hand, HandsLike, hand_of, hands_text
from belot.cards.declarations import Declaration, DeclarationLike
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, Team, seats_of
from belot.errors import IllegalMoveError
from belot.exports import public
from belot.game.round_score import RoundScore
from belot.game.round_setup import Claim, RoundSetup, dealt
from belot.game.tags import (
    Tags,
    check_comments,
    check_names,
    check_tags,
    names_after,
    names_argument,
)
from belot.game.view import View, view_of
from belot.rules.bidding import Auction, CallsLike, spaced
from belot.rules.declarations import DeclarationsLike
from belot.rules.play import Position, SuitsLike, belot_mask, core_of, position_at, setup_of
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import check_hanging, check_points
from belot.values import Recipe, Shown, Value, given


@public
class Round(Shown, Value):
    """One deal: five cards each, the auction, three more, declarations, play and the score.

    Args:
        dealer: The seat that deals. The next seat calls first and leads.
        deal: The 32 cards. Without it they are shuffled, repeatably if there is a `seed`.
        bidding_hands: The five cards of `deal` that each seat bids on. Without them, five are
            drawn from each hand, in a way that favours no card and depends on that hand alone.
        rules: A `Rules` or a preset's name.
        hanging: Written points that hang from earlier deals.
        calls: The calls so far.
        declarations: Exactly what the seats named declare; the others declare all that they can.
        quiet_belots: The suits whose belot is not announced.
        played: The cards played so far.
        claim: The seat or team that claims the rest after those cards.
        tags: Free text for the record, such as `{"Event": "Friday"}`.
        totals: The match score before the round, `(ns, ew)`, if it is part of a match.
        names: The players by seat, where the tags North, East, South and West do not name them.
        comments: The title and comments of its record. Equality ignores the last three.
    """

    __slots__ = ("_core", "_setup")
    _setup: RoundSetup
    _core: CorePosition | None

    def __new__(
        cls,
        dealer: Seat | str = "W",
        *,
        deal: Deal | str | None = None,
        seed: int | None = None,
        bidding_hands: "HandsLike | None" = None,
        rules: RulesLike = "basic",
        hanging: int = 0,
        calls: CallsLike = (),
        declarations: "DeclarationsLike | None" = None,
        quiet_belots: SuitsLike = (),
        played: CardsLike = (),
        claim: Seat | Team | str | None = None,
        tags: Mapping[str, str] | None = None,
        totals: Iterable[int] | None = None,
        names: Mapping[Any, str] | None = None,
        comments: Iterable[str] = (),
    ) -> "Round":
        """Deal, and replay any calls and cards through the rules."""
        deal, fives = dealt(deal, seed, bidding_hands)
        rules, hanging, auction = Rules(rules), check_hanging(hanging), Auction(dealer, calls)
        setup = RoundSetup(deal, fives, rules, hanging, check_tags(tags), auction)
        if totals is not None or comments or names:
            totals = None if totals is None else check_points(totals, "totals")
            comments, earlier = check_comments(comments), check_names(names)
            setup = setup._replace(totals=totals, comments=comments, earlier_names=earlier)
        if auction.contract or declarations or quiet_belots:
            setup = setup.announcing(declarations, quiet_belots)
        self = _round_of(setup).play(played)
        return self if claim is None else self.claim(claim)

    def call(self, *calls: CallsLike) -> "Round":
        """The round after these calls: `call("H", "pass")` or `call("H pass")`."""
        auction = self.auction.call(*calls)
        if auction is self.auction:
            return self
        setup = self._setup._replace(auction=auction)
        return _round_of(setup.announcing() if auction.contract else setup)

    def play(self, *cards: CardsLike) -> "Round":
        """The round after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        # The inner loop of every bot. All but one legal card goes the long way.
        if (core := self._core) is not None:
            try:
                (card,) = cards
                core = core.play(CARD_NUMBERS[card])
            except (KeyError, TypeError, ValueError):
                pass
            else:
                after = _new(Round)
                _set_setup(after, self._setup)
                _set_core(after, core)
                return after
        return self._play_all([card for item in cards for card in to_cards(item)])

    def _play_all(self, cards: list[Card]) -> "Round":
        if not cards:
            return self
        position = self._position_for(f"play {cards[0]}")
        return _round_at(self._setup, core_of(position.play(*cards)))

    def move(self, choice: Call | Card | str) -> "Round":
        """The round after one call or one card, whichever is due."""
        move: Any = choice  # One of the wrong kind is refused by `Call` or `Card`.
        return self.call(Call(move)) if self.is_bidding else self.play(Card(move))

    def claim(self, side: Seat | Team | str) -> "Round":
        """The round ended by this seat or team taking all the tricks left, the current one too.

        A claim that some defence beats is refused, with the line that does.
        """
        seat, position = seats_of(side)[0], self._position_for("claim")
        if position.is_over:
            raise IllegalMoveError("cannot claim: the play is over")
        claim = Claim(seat.team, len(position.played))
        holds, core = core_of(position).claim(int(seat))
        if not holds:
            line = position_at(setup_of(position), core)
            raise IllegalMoveError(
                f"{seat.team.name} cannot claim the rest: {line.tricks[-1].winner.name} takes "
                f"trick {len(line.tricks)} after {spaced(line.played[claim.after :])}"
            )
        return _round_at(self._setup._replace(claim=claim), core)

    def declare(self, seat: Seat | str, *declarations: DeclarationLike) -> "Round":
        """The round with the seat declaring exactly these runs and fours; none keeps it quiet.

        Without this a seat declares all that it can. It must come before the seat's first card.
        """
        seat, position = Seat(seat), self._position_for("declare")
        if self._has_played(seat):
            raise IllegalMoveError(f"{seat.name} has played, and declares with the first card only")
        chosen = {**setup_of(position).chosen_declarations(), str(seat): declarations}
        setup = self._setup.announcing(chosen, position.quiet_belots)
        return _round_of(setup).play(position.played)

    def withhold_belot(self, suit: Strain | str) -> "Round":
        """The round with this suit's belot not announced. It must come before either card."""
        suit, position = Strain(suit), self._position_for("keep quiet about a belot")
        quiet = (*{*position.quiet_belots, suit},)
        setup = self._setup.announcing(setup_of(position).chosen_declarations(), quiet)
        if gone := [card for card in cards_of(belot_mask(suit)) if card in position.played]:
            raise IllegalMoveError(f"it is too late to keep quiet: {gone[0]} has been played")
        return _round_of(setup).play(position.played)

    def with_tags(self, tags: Mapping[str, str]) -> "Round":
        """The round with these tags added, or changed where it has them."""
        merged = tuple(dict(self._setup.tags + check_tags(tags)).items())
        return _round_at(self._setup._replace(tags=merged), self._core)

    def hand(self, seat: Seat | str) -> Hand:
        """The seat's cards as dealt so far: five, then eight once there is a contract.

        The cards that are still unplayed are in `position.hands`.
        """
        return self.bidding_hands[seat] if self._core is None else self.deal[seat]

    def view(self, seat: Seat | str, *, totals: Iterable[int] | None = None) -> View:
        """What the seat knows, and nothing else. `totals` replaces the round's match score."""
        seat = Seat(seat)
        terms = self.rules, self.hanging, self.totals if totals is None else totals
        return view_of(seat, self.hand(seat), self.auction, *terms, self.position)

    @property
    def turn(self) -> Seat | None:
        """The seat to call or play; `None` once the round is over."""
        if (core := self._core) is None:
            return self._setup.auction.turn
        return None if (turn := core.turn) is None else SEATS[turn]

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat on turn may call; nothing after the auction."""
        return self._setup.auction.legal_calls

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """What the seat on turn may play; nothing during the auction."""
        return cards_of(0 if (core := self._core) is None else core.legal)

    @property
    def is_bidding(self) -> bool:
        """Whether the auction is still running."""
        return not self._setup.auction.is_over

    @property
    def is_thrown_in(self) -> bool:
        """Whether all four seats passed."""
        return self._setup.auction.is_thrown_in

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played or claimed, or the deal thrown in."""
        return self._setup.auction.is_over if (core := self._core) is None else core.is_over

    @property
    def dealer(self) -> Seat:
        """The seat that dealt."""
        return self._setup.auction.dealer

    @property
    def deal(self) -> Deal:
        """All 32 cards, with those that are dealt only after the auction."""
        return self._setup.deal

    @property
    def bidding_hands(self) -> SeatMap[Hand]:
        """The five cards that each seat bids on."""
        return SeatMap(map(hand_of, self._setup.fives))

    @property
    def auction(self) -> Auction:
        """The calls so far."""
        return self._setup.auction

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` during the auction and when the deal is thrown in."""
        return self._setup.auction.contract

    @property
    def position(self) -> Position | None:
        """The play with all hands open, as the solver takes it; `None` without a contract.

        After a claim it is played out, along a line that makes the claim good.
        """
        play, core = self._setup.play, self._core
        return None if play is None or core is None else position_at(play, core)

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order. Those that were claimed are not among them."""
        cards = position.played if (position := self.position) else cards_of(0)
        return cards[: claim.after] if (claim := self._setup.claim) else cards

    @property
    def claimed_by(self) -> Team | None:
        """The team whose claim ended the play, if one did."""
        return claim.team if (claim := self._setup.claim) else None

    @property
    def declarations(self) -> SeatMap[tuple[Declaration, ...]]:
        """The runs and fours announced so far, scoring or not. They come with a first card."""
        declared = position.declarations if (position := self.position) else {}
        return SeatMap(declared[seat] if self._has_played(seat) else () for seat in SEATS)

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return position.belots if (position := self.position) else ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._setup.rules

    @property
    def hanging(self) -> int:
        """The written points that hang from earlier deals."""
        return self._setup.hanging

    @property
    def tags(self) -> Mapping[str, str]:
        """The free tags of the round's record."""
        return Tags(self._setup.tags)

    @property
    def totals(self) -> Pair | None:
        """The match score before this round; `None` outside a match."""
        return self._setup.totals

    @property
    def names(self) -> SeatMap[str]:
        """Each player's name, from this round's tags or an earlier round's; else the seat's."""
        return SeatMap(names_after(self._setup.tags, self._setup.earlier_names))

    @property
    def comments(self) -> tuple[str, ...]:
        """The title and comments of the round's record, a line each."""
        return self._setup.comments

    @property
    def score(self) -> RoundScore | None:
        """The itemised score; `None` before the last trick, and when the deal is thrown in."""
        if (position := self.position) is None or not position.is_over:
            return None
        return RoundScore(position, hanging_before=self.hanging)

    def _position_for(self, action: str) -> Position:
        if (position := self.position) is None:
            raise self._setup.not_in_play(action)
        if team := self.claimed_by:
            raise IllegalMoveError(f"cannot {action}: {team.name} have claimed the rest")
        return position

    def _has_played(self, seat: Seat) -> bool:
        core = self._core
        return core is not None and core.hands[int(seat)] != self.deal.masks[int(seat)]

    def _key(self) -> tuple[Any, ...]:
        cards = self.deal, self._setup.fives, self.auction, self.position, self._setup.claim
        return *cards, self.rules, self.hanging, frozenset(self._setup.tags)

    def _recipe(self) -> Recipe:
        fives, play = self._setup.unusual_fives, self._setup.play
        options = given(
            bidding_hands=fives and hands_text(fives),
            rules=short_rules(self.rules),
            hanging=self.hanging,
            calls=spaced(self.auction.calls),
            declarations=play and play.chosen_declarations(),
            quiet_belots=play and [str(suit) for suit in play.quiet_belots],
            played=spaced(self.played),
            claim=self.claimed_by and str(self.claimed_by),
            tags=dict(self._setup.tags),
            totals=self.totals and tuple(self.totals),
            names=names_argument(self._setup.earlier_names),
            comments=list(self.comments),
        )
        return Recipe(Round, dealer=str(self.dealer), deal=str(self.deal), **options)


def round_setup(round: Round) -> RoundSetup:
    """Everything about the round but the cards played."""
    return round._setup  # noqa: SLF001 (the package's one way in, kept out of the public API)


def last_move(round: Round) -> Call | Card:
    """The latest call or card of a round that has begun."""
    return (round.played or round.auction.calls)[-1]


def replay(round: Round) -> Iterator[tuple[Round, Call | Card]]:
    """Each move of the round, with the round as it stood before it."""
    moment = restarted(round)
    for call in round.auction.calls:
        yield moment, call
        moment = moment.call(call)
    if position := round.position:
        for seat, declarations in position.declarations.items():
            moment = moment.declare(seat, *declarations)
        for suit in position.quiet_belots:
            moment = moment.withhold_belot(suit)
    for card in round.played:
        yield moment, card
        moment = moment.play(card)


def restarted(round: Round) -> Round:
    """The same cards and terms before the first call."""
    setup = round_setup(round)
    return _round_of(setup._replace(auction=Auction(round.dealer), play=None, claim=None))


def before_play(round: Round) -> Round:
    """The round with its auction and announcements, and no card played."""
    return _round_of(round_setup(round)._replace(claim=None))


def rescored(round: Round, rules: Rules, hanging: int, **context: Any) -> Round:
    """The same calls and cards on other terms. `context` is other fields of its set-up."""
    setup = round_setup(round)._replace(rules=rules, hanging=hanging, **context)
    position = round.position
    if position is None or rules == round.rules:
        return _round_at(setup, None if position is None else core_of(position))
    setup = setup.announcing(setup_of(position).chosen_declarations(), position.quiet_belots)
    assert setup.play is not None
    return _round_at(setup, setup.play.core().play_all(core_of(position).played))


def _round_of(setup: RoundSetup) -> Round:
    """The round before its first card."""
    return _round_at(setup, None if setup.play is None else setup.play.core())


def _round_at(setup: RoundSetup, core: CorePosition | None) -> Round:
    self = _new(Round)
    _set_setup(self, setup)
    _set_core(self, core)
    return self


# Straight to the slots, past the `__setattr__` that refuses everybody else.
_new = object.__new__
_set_setup = vars(Round)["_setup"].__set__
_set_core = vars(Round)["_core"].__set__
