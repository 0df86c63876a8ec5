"""One deal from the shuffle to its score."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from belot import Declaration, _core
from belot._core import Position as CorePosition
from belot.arguments import check_seed
from belot.cards.card import CARD_NUMBERS, Card, CardsLike, cards_of, spaced, to_cards
from belot.cards.contracts import Call, Strain, StrainsLike
from belot.cards.deal import Deal, Hand, HandsLike, Masks, deal_of, hand_of, hands_text, to_masks
from belot.cards.notation.cards import BIDDING_HAND_SIZE
from belot.cards.seats import SEATS, Seat, SeatMap, Team, seats_of
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, counted, listed
from belot.game.context import Context, HasContext, check_context, check_tags
from belot.game.round_score import RoundScore
from belot.game.seen_play import SeenPlay
from belot.game.view import RoundState, View
from belot.rules.bidding import Auction, CallsLike
from belot.rules.declarations import DeclarationLike, DeclarationsLike
from belot.rules.play import BELOT_MASKS, PlaySetup, Position, core_of, position_at, setup_of
from belot.rules.presets import RulesLike, short_rules
from belot.rules.scoring import check_totals
from belot.values import Recipe, assemble, forward, given

# Far from the streams that `deals` uses, so that the five are independent of the shuffle.
_FIVES_STREAM = (1 << 63) + BIDDING_HAND_SIZE


class RoundSetup(NamedTuple):
    """A round's cards, auction and context. Playing a card shares it, which keeps play fast."""

    deal: Deal
    known_fives: Masks | None
    context: Context
    auction: Auction
    play: PlaySetup | None = None
    claim: tuple[Team, int] | None = None  # The team, and how many cards had been played.

    @property
    def fives(self) -> Masks:
        """The cards that each seat bids on."""
        return self.known_fives or _draw_fives(self.deal)

    @property
    def stated_fives(self) -> Masks | None:
        """The bidding hands, unless they are the default ones for the deal."""
        fives = self.known_fives
        return fives if fives and fives != _draw_fives(self.deal) else None

    def announcing(
        self, declarations: "DeclarationsLike | None" = None, quiet_belots: StrainsLike = ()
    ) -> "RoundSetup":
        """With these choices of what to announce, if there is a contract to play."""
        if (contract := self.auction.contract) is None:
            return self
        leader, rules = self.auction.leader, self.context.rules
        play = PlaySetup(self.deal.masks, contract.strain, contract, leader, rules)
        return self._replace(play=play.announcing(declarations, quiet_belots))


class Round(RoundState, HasContext):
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

    Attributes:
        deal: All 32 cards, with those that are dealt only after the auction.
        legal_calls: What the seat on turn may call; nothing after the auction.
        is_thrown_in: Whether all four seats passed.
    """

    __slots__ = ("_core", "_setup")
    _setup: RoundSetup
    _core: CorePosition | None
    _context = forward("_setup.context")
    deal: Deal = forward("_setup.deal")
    auction: Auction = forward("_setup.auction")
    legal_calls: tuple[Call, ...] = forward("_setup.auction.legal_calls")
    is_thrown_in: bool = forward("_setup.auction.is_thrown_in")
    _key = forward("deal", "_setup.fives", "auction", "position", "_setup.claim", "_context.key")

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
        quiet_belots: StrainsLike = (),
        played: CardsLike = (),
        claim: Seat | Team | str | None = None,
        tags: Mapping[str, str] | None = None,
        totals: Iterable[int] | None = None,
        names: Mapping[Any, str] | None = None,
        comments: Iterable[str] = (),
    ) -> "Round":
        """Deal, and replay any calls and cards through the rules."""
        context = check_context(rules, hanging, tags, totals, names, comments)
        setup = RoundSetup(*_check_deal(deal, seed, bidding_hands), context, Auction(dealer, calls))
        self = _round_of(setup.announcing(declarations, quiet_belots))
        if declarations or quiet_belots:
            self._position_for("declare or keep quiet")
        return self.play(played) if claim is None else self.play(played).claim(claim)

    def call(self, *calls: CallsLike) -> "Round":
        """The round after these calls: `call("H", "pass")` or `call("H pass")`."""
        auction = self.auction.call(*calls)
        if auction is self.auction:
            return self
        return _round_of(self._setup._replace(auction=auction).announcing())

    def play(self, *cards: CardsLike) -> "Round":
        """The round after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        # A fast path for one legal card, which is the inner loop of every bot.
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
        if not (played := [card for item in cards for card in to_cards(item)]):
            return self
        position = self._position_for(f"play {played[0]}")
        return assemble(Round, _setup=self._setup, _core=core_of(position.play(*played)))

    def move(self, choice: Call | Card | str) -> "Round":
        """The round after one call or one card, whichever is due."""
        move: Any = choice  # One of the wrong kind is refused by `Call` or `Card`.
        return self.call(Call(move)) if self.is_bidding else self.play(Card(move))

    def claim(self, side: Seat | Team | str) -> "Round":
        """The round ended by this seat or team taking all the tricks left, the current one too.

        If some defence wins a trick, the claim is refused, and the error gives that line.
        """
        seat, position = seats_of(side)[0], self._position_for("claim")
        if position.is_over:
            raise IllegalMoveError(Message("cannot claim: the play is over", "play_over"))
        count, (holds, core) = len(position.played), core_of(position).claim(int(seat))
        if not holds:
            line = position_at(setup_of(position), core)
            text = f"{seat.team.name} cannot claim the rest: {line.tricks[-1].winner.name} takes "
            text += f"trick {len(line.tricks)} after {spaced(line.played[count:])}"
            raise IllegalMoveError(Message(text, "false_claim", trick=len(line.tricks)))
        return assemble(Round, _setup=self._setup._replace(claim=(seat.team, count)), _core=core)

    def declare(self, seat: Seat | str, *declarations: DeclarationLike) -> "Round":
        """The round with the seat declaring exactly these runs and fours, which may be none.

        Without this a seat declares all that it can. It must come before the seat's first card.
        """
        seat, position = Seat(seat), self._position_for("declare")
        if self._has_played(seat):
            raise IllegalMoveError(f"{seat.name} has played, and declares with the first card only")
        chosen = {**setup_of(position).chosen_declarations(), str(seat): declarations}
        return _round_of(self._setup.announcing(chosen, position.quiet_belots), position)

    def withhold_belot(self, suit: Strain | str) -> "Round":
        """The round with this suit's belot not announced. It must come before either card."""
        suit, position = Strain(suit), self._position_for("keep quiet about a belot")
        quiet = (*{*position.quiet_belots, suit},)
        setup = self._setup.announcing(setup_of(position).chosen_declarations(), quiet)
        if gone := [card for card in cards_of(BELOT_MASKS[suit]) if card in position.played]:
            raise IllegalMoveError(f"it is too late to keep quiet: {gone[0]} has been played")
        return _round_of(setup, position)

    def with_tags(self, tags: Mapping[str, str]) -> "Round":
        """The round with these tags added, or changed where it has them."""
        merged = tuple(dict(self._context.tags + check_tags(tags)).items())
        return round_in_context(self, self._context._replace(tags=merged))

    def hand(self, seat: Seat | str) -> Hand:
        """The seat's cards as dealt so far: five, then eight once there is a contract.

        The cards that are still unplayed are in `position.hands`.
        """
        return self.bidding_hands[seat] if self._core is None else self.deal[seat]

    def view(self, seat: Seat | str, *, totals: Iterable[int] | None = None) -> View:
        """What the seat knows, and nothing else. `totals` replaces the round's match score."""
        seat, position, context = Seat(seat), self.position, self._context
        seen = position and SeenPlay.of(position, seat)
        return assemble(
            View,
            seat=seat,
            hand=self.hand(seat),
            auction=self.auction,
            rules=context.rules,
            hanging=context.hanging,
            totals=check_totals(totals) or context.totals,
            _seen=seen,
            _core=seen and seen.knowledge,
        )

    @property
    def bidding_hands(self) -> SeatMap[Hand]:
        """The five cards that each seat bids on."""
        return SeatMap(map(hand_of, self._setup.fives))

    @property
    def position(self) -> Position | None:
        """The play with all hands known, as the solver takes it; `None` without a contract.

        After a claim it is played to the end, along a line in which the claim holds.
        """
        play, core = self._setup.play, self._core
        return None if play is None or core is None else position_at(play, core)

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order. Those that were claimed are not among them."""
        cards = position.played if (position := self.position) else cards_of(0)
        return cards[: claim[1]] if (claim := self._setup.claim) else cards

    @property
    def claimed_by(self) -> Team | None:
        """The team whose claim ended the play, if one did."""
        return claim[0] if (claim := self._setup.claim) else None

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
    def score(self) -> RoundScore | None:
        """The itemised score; `None` before the last trick, and when the deal is thrown in."""
        if (position := self.position) is None or not position.is_over:
            return None
        return RoundScore(position, hanging_before=self.hanging)

    def _position_for(self, action: str) -> Position:
        if (position := self.position) is None:
            cause = f"{self.turn.name} is still to call" if self.turn else "the deal was thrown in"
            raise IllegalMoveError(Message(f"cannot {action}: {cause}", "no_contract"))
        if team := self.claimed_by:
            raise IllegalMoveError(f"cannot {action}: {team.name} have claimed the rest")
        return position

    def _has_played(self, seat: Seat) -> bool:
        core = self._core
        return core is not None and core.hands[int(seat)] != self.deal.masks[int(seat)]

    def _recipe(self) -> Recipe:
        fives, play = self._setup.stated_fives, self._setup.play
        options = given(
            bidding_hands=fives and hands_text(fives),
            rules=short_rules(self.rules),
            hanging=self.hanging,
            calls=spaced(self.auction.calls),
            declarations=play and play.chosen_declarations(),
            quiet_belots=play and [str(suit) for suit in play.quiet_belots],
            played=spaced(self.played),
            claim=self.claimed_by and str(self.claimed_by),
            **self._context.arguments(),
        )
        return Recipe(Round, dealer=str(self.dealer), deal=str(self.deal), **options)


round_setup: Callable[[Round], RoundSetup] = attrgetter("_setup")
"""Everything about a round but the cards played. It is not in the public API."""


def replay(round: Round) -> Iterator[tuple[Round, Call | Card]]:
    """Each move of the round, with the round as it stood before it."""
    setup = round_setup(round)
    moment = _round_of(setup._replace(auction=Auction(round.dealer), play=None, claim=None))
    for call in round.auction.calls:
        yield moment, call
        moment = moment.call(call)
    moment = before_play(round)
    for card in round.played:
        yield moment, card
        moment = moment.play(card)


def before_play(round: Round) -> Round:
    """The round with its auction and announcements, and no card played."""
    return _round_of(round_setup(round)._replace(claim=None))


def round_in_context(round: Round, context: Context) -> Round:
    """The same calls and cards in another context, replayed if that has other rules."""
    setup, position = round_setup(round)._replace(context=context), round.position
    if position is None or context.rules == round.rules:
        return assemble(Round, _setup=setup, _core=position and core_of(position))
    chosen = setup_of(position).chosen_declarations()
    return _round_of(setup.announcing(chosen, position.quiet_belots), position)


def _round_of(setup: RoundSetup, position: Position | None = None) -> Round:
    """The round before its first card, or after the cards played in `position`."""
    core = setup.play.core() if setup.play else None
    if core and position:
        core = core.play_all(core_of(position).played)
    return assemble(Round, _setup=setup, _core=core)


def _check_deal(
    deal: Deal | str | None, seed: int | None, bidding_hands: "HandsLike | None"
) -> tuple[Deal, Masks | None]:
    """The deal and, where they are known, the bidding hands, from a user's arguments."""
    if deal is None:
        if bidding_hands is not None:
            raise BelotError("bidding_hands needs the deal that they are part of")
        seed = check_seed(seed)
        deal = deal_of(_core.random_deal(seed, 0, (0, 0, 0, 0)))
        return deal, _draw_fives(deal, _core.random_word(seed, _FIVES_STREAM))
    if seed is not None:
        raise BelotError("give a deal or a seed to shuffle with, not both")
    deal = Deal(deal)
    if bidding_hands is None:
        return deal, None
    fives = to_masks(bidding_hands, "the bidding hands")
    for seat, five, hand in zip(SEATS, fives, deal.masks, strict=True):
        has = f"{seat.name}'s bidding hand has"
        if extra := five & ~hand:
            text = f"{has} {listed(cards_of(extra))}, which the deal does not give {seat.name}"
            raise NotationError(Message(text, "wrong_five", seat=seat))
        if (size := five.bit_count()) != BIDDING_HAND_SIZE:
            text = f"{has} {counted(size, 'card')}, not {BIDDING_HAND_SIZE}"
            raise NotationError(Message(text, "wrong_five", seat=seat))
    return deal, fives


def _draw_fives(deal: Deal, seed: int | None = None) -> Masks:
    """Five random cards of each hand. By default the hand itself is the seed.

    Records leave the default ones out, so that choice is part of their format and must not change.
    """
    fives = []
    for hand in deal.masks:
        key = partial(_core.random_word, hand if seed is None else seed)
        cards = sorted(map(int, cards_of(hand)), key=key)
        fives.append(sum(1 << card for card in cards[:BIDDING_HAND_SIZE]))
    return tuple(fives)


# These set the slots directly, which is faster than `assemble`.
_new = object.__new__
_set_setup, _set_core = vars(Round)["_setup"].__set__, vars(Round)["_core"].__set__
