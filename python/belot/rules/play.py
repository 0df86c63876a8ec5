"""Card play: a position and its tricks. The core decides which cards are legal."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from belot import _core
from belot._core import Position as CorePosition
from belot.arguments import check_type, to_list
from belot.cards.card import CARD_NUMBERS, CARDS, Card, CardsLike, cards_from, cards_of, to_cards
from belot.cards.contracts import ALL_TRUMPS, SUITS, Call, Contract, Strain, StrainsLike
from belot.cards.deal import Deal, Hand, HandsLike, Masks, check_hands, deal_of, hand_of, to_masks
from belot.cards.declarations import Declaration, declaration_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, TEAMS, WRITTEN_SEATS, Pair, Seat, SeatMap, Team, by_seat
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, listed
from belot.rules.declarations import Announcement, DeclarationsLike, default_declarations, settled
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, score_of
from belot.values import Recipe, Shown, Value, assemble, forward, given, public

DUTIES = {
    "follow": "follow suit",
    "raise": "follow suit with a higher card",
    "trump": "trump",
    "over-trump": "over-trump",
}
BELOT_MASKS = dict(zip(SUITS, _core.belot_cards(), strict=True))
"""The king and queen of each suit."""

_CONTRACT_TYPES = Contract, Strain, Call, str


class PlaySetup(NamedTuple):
    """Everything about a position but the cards played. All positions of one play share it."""

    masks: Masks
    strain: Strain
    contract: Contract | None
    leader: Seat
    rules: Rules
    declarations: tuple[tuple[int, ...], ...] = ((), (), (), ())
    quiet_belots: tuple[Strain, ...] = ()

    @property
    def is_ending(self) -> bool:
        """Whether play starts with fewer than eight cards a hand."""
        return self.masks[0].bit_count() < HAND_SIZE

    def chosen_declarations(self) -> dict[str, list[str]]:
        """The declarations of the seats that do not declare all that they can."""
        return {
            str(seat): [str(declaration_of(mask)) for mask in masks]
            for seat, hand, masks in zip(SEATS, self.masks, self.declarations, strict=True)
            if not self.is_ending and masks != default_declarations(hand, self.strain, self.rules)
        }

    def announcing(
        self, declarations: "DeclarationsLike | None", quiet_belots: StrainsLike
    ) -> "PlaySetup":
        """With these choices checked. Seats that are not named declare all that they can."""
        masks, strain, rules = self.masks, self.strain, self.rules
        declared = [default_declarations(hand, strain, rules) for hand in masks]
        for seat, chosen in by_seat(declarations, "declarations").items():
            hand = masks[int(seat)]
            said = Announcement.read(seat, chosen, strain, hand)
            declared[int(seat)] = said.resolve(seat, hand, strain, rules)
        return PlaySetup(*self[:5], tuple(declared), _check_quiet(quiet_belots, masks, strain))

    def core(self) -> _core.Position:
        """The position before the first card."""
        points = 0, 0
        if any(self.declarations):
            ns, ew = settled(self.declarations, self.rules)
            points = sum(map(_core.declaration_value, ns)), sum(map(_core.declaration_value, ew))
        strain, leader = int(self.strain), int(self.leader)
        quiet = sum(map(BELOT_MASKS.__getitem__, self.quiet_belots))
        return _core.Position(self.masks, strain, leader, self.rules, points, quiet)


def has_belot(hand: int, suit: Strain) -> bool:
    """Whether a hand holds the king and queen of a suit."""
    return hand & BELOT_MASKS[suit] == BELOT_MASKS[suit]


def quiet_suits(suits: StrainsLike) -> tuple[Strain, ...]:
    """The suits that a `quiet_belots` argument names, sorted."""
    if isinstance(suits, tuple | str) and not suits:
        return ()
    items = to_list(suits, Strain, "quiet_belots", "a list of suits", limit=len(SUITS))
    quiet = tuple(sorted({Strain(item) for item in items}))
    if others := [strain for strain in quiet if not strain.is_suit]:
        raise BelotError(Message(f"quiet_belots takes suits, not {others[0].name}", "no_quiet"))
    return quiet


def _check_quiet(suits: StrainsLike, masks: Masks, strain: Strain) -> tuple[Strain, ...]:
    for suit in (quiet := quiet_suits(suits)):
        refusal = f"there is no belot in {suit.name} to keep quiet about"
        if strain not in (suit, ALL_TRUMPS):
            raise BelotError(Message(f"{refusal}: {suit.name} are not trumps", "no_quiet"))
        if not any(has_belot(mask, suit) for mask in masks):
            raise BelotError(Message(f"{refusal}: no hand holds both of its cards", "no_quiet"))
    return quiet


@public
class Trick(NamedTuple):
    """A trick: who led, the cards in order, who wins it so far, and its card points."""

    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat
    points: int


class CardsPlayed(Value):
    """The base of `Position` and `View`: the cards that every seat has seen played."""

    __slots__ = ()
    _core: Any

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return cards_from(self._core.played if self._core else ())

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may be unfinished."""
        return tuple(
            Trick(SEATS[leader], cards_from(cards), SEATS[winner], points)
            for leader, cards, winner, points in (self._core.tricks if self._core else ())
        )


def why_illegal(state: CorePosition | _core.Knowledge, hands: Sequence[int], card: Card) -> str:
    """Why the seat on turn may not play a card, when the seats hold `hands`."""
    if state.turn is None:
        return f"{card} cannot be played: the last trick is over"
    seat = SEATS[state.turn]
    if int(card) in state.played:
        text = f"{seat.name} cannot play {card}: it has been played already"
        return Message(text, "played_already", card=card)
    if state.duty is None or card not in cards_of(hands[state.turn]):
        text = f"{seat.name} is on turn and does not hold {card}"
        return Message(text, "not_held", seat=seat, card=card)
    legal = cards_of(state.legal)[::-1]
    text = f"{seat.name} must {DUTIES[state.duty]}: play {listed(legal, 'or')}, not {card}"
    return Message(text, "broken_duty", seat=seat, duty=state.duty, legal=legal, card=card)


class Position(Shown, CardsPlayed):
    """A position in the play, with all four hands known.

    Args:
        deal: The 32 cards.
        contract: A `Contract`, or a bare strain, with which there is no written score.
        leader: The seat that leads to the first trick.
        rules: A `Rules` or a preset's name.
        declarations: Exactly what the seats named declare, as in `{"N": [], "E": ["7H 8H 9H"]}`.
            The other seats declare all that they can.
        quiet_belots: The suits whose belot is not announced and scores nothing.
        played: The cards played so far.

    Attributes:
        strain: The strain being played.
        contract: The contract; `None` for a bare strain or an ending.
        leader: The seat that leads to the first trick.
        rules: The rules in force.
        quiet_belots: The suits whose belot is not announced.
        is_over: Whether every card has been played.
    """

    __slots__ = ("_core", "_setup")
    _core: CorePosition
    _setup: PlaySetup
    strain: Strain = forward("_setup.strain")
    contract: Contract | None = forward("_setup.contract")
    leader: Seat = forward("_setup.leader")
    rules: Rules = forward("_setup.rules")
    quiet_belots: tuple[Strain, ...] = forward("_setup.quiet_belots")
    is_over: bool = forward("_core.is_over")
    _key = forward("_setup", "_core.played")

    def __new__(
        cls,
        deal: Deal | str,
        contract: Contract | Strain | str,
        *,
        leader: Seat | str = "S",
        rules: RulesLike = "basic",
        declarations: "DeclarationsLike | None" = None,
        quiet_belots: StrainsLike = (),
        played: CardsLike = (),
    ) -> "Position":
        """Check the arguments and play the cards."""
        masks, rules = Deal(deal).masks, Rules(rules)
        check_type(contract, _CONTRACT_TYPES, "contract", "a Contract, a Strain or a strain's text")
        if isinstance(contract, Contract):
            setup = PlaySetup(masks, contract.strain, contract, Seat(leader), rules)
        else:
            setup = PlaySetup(masks, Strain(contract), None, Seat(leader), rules)
        return _start(cls, setup.announcing(declarations, quiet_belots), played)

    @classmethod
    def ending(
        cls,
        hands: HandsLike,
        strain: Strain | str,
        *,
        leader: Seat | str = "S",
        rules: RulesLike = "basic",
        quiet_belots: StrainsLike = (),
        played: CardsLike = (),
    ) -> "Position":
        """Four equal hands of under eight cards.

        An ending counts its own tricks, the last trick and the belots in hand. It has no capot,
        no declarations and no written score.
        """
        masks, strain = check_hands(to_masks(hands, "an ending")), Strain(strain)
        if len({mask.bit_count() for mask in masks}) > 1:
            held = listed(f"{seat.name} {masks[int(seat)].bit_count()}" for seat in WRITTEN_SEATS)
            raise NotationError(f"the hands of an ending must be equally long, not {held}")
        if not any(masks):
            raise NotationError("an ending needs at least one card in each hand")
        quiet = _check_quiet(quiet_belots, masks, strain)
        setup = PlaySetup(masks, strain, None, Seat(leader), Rules(rules), quiet_belots=quiet)
        if not setup.is_ending:
            raise NotationError("eight cards each is a whole deal, not an ending: use Position")
        return _start(cls, setup, played)

    def play(self, *cards: CardsLike) -> "Position":
        """The position after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        try:  # A fast path for one legal card, which is the inner loop of every bot.
            (card,) = cards
            core = self._core.play(CARD_NUMBERS[card])
        except (KeyError, TypeError, ValueError):
            pass
        else:
            position = _new(Position)
            _set_setup(position, self._setup)
            _set_core(position, core)
            return position
        core = self._core
        for card in [card for item in cards for card in to_cards(item)]:
            try:
                core = core.play(CARD_NUMBERS[card])
            except ValueError:
                raise IllegalMoveError(why_illegal(core, core.hands, card)) from None
        return position_at(self._setup, core)

    @property
    def turn(self) -> Seat | None:
        """The seat to play; `None` once the last trick is over."""
        return None if (turn := self._core.turn) is None else SEATS[turn]

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards that the seat on turn may play, sorted."""
        return cards_of(self._core.legal)

    @property
    def deal(self) -> Deal | None:
        """The hands as they were dealt; `None` in an ending."""
        return None if self._setup.is_ending else deal_of(self._setup.masks)

    @property
    def hands(self) -> SeatMap[Hand]:
        """The cards that each seat still holds."""
        return SeatMap(map(hand_of, self._core.hands))

    @property
    def declarations(self) -> SeatMap[tuple[Declaration, ...]]:
        """The runs and fours that each seat declares, whether they score or not."""
        return SeatMap(tuple(map(declaration_of, masks)) for masks in self._setup.declarations)

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return tuple((SEATS[seat], CARDS[card]) for seat, card in self._core.belots)

    @property
    def points(self) -> Pair:
        """Each team's points so far: cards, last trick, belots, declarations and capot."""
        return Pair(*self._core.points)

    @property
    def capot(self) -> Team | None:
        """The team that has taken all eight tricks, if there is one."""
        return None if (team := self._core.capot) is None else TEAMS[team]

    @property
    def score(self) -> Score | None:
        """The written score; `None` until the last trick is over, or with no contract."""
        if self.contract is None or not self.is_over:
            return None
        return score_of(self.contract, self._core.points, self.capot is not None, self.rules)

    def _recipe(self) -> Recipe:
        setup = self._setup
        options = given(
            leader=str(setup.leader),
            rules=short_rules(setup.rules),
            declarations=setup.chosen_declarations(),
            quiet_belots=[str(suit) for suit in setup.quiet_belots],
            played=" ".join(map(str, self.played)),
        )
        build = Position.ending if setup.is_ending else Position
        hands = str(deal_of(setup.masks))
        return Recipe(build, hands, setup.contract or str(setup.strain), **options)


# For the rest of the package, which keeps these two out of the public API.
core_of: Callable[[Position], CorePosition] = attrgetter("_core")
setup_of: Callable[[Position], PlaySetup] = attrgetter("_setup")


def position_at(setup: PlaySetup, core: CorePosition) -> Position:
    """The position of a core that began as `setup.core()`."""
    position = _new(Position)
    _set_setup(position, setup)
    _set_core(position, core)
    return position


def _start(kind: type[Position], setup: PlaySetup, played: CardsLike) -> Position:
    position = assemble(kind, _setup=setup, _core=setup.core())
    return position if isinstance(played, tuple) and not played else position.play(played)


# These set the slots directly, which is faster than `assemble`.
_new = object.__new__
_set_setup, _set_core = vars(Position)["_setup"].__set__, vars(Position)["_core"].__set__
