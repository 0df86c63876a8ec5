"""Card play: a position, and the tricks in it. The rules themselves are in Rust."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from belot import _core
from belot._core import Position as CorePosition
from belot.arguments import check_items
from belot.cards.card import CARD_NUMBERS, CARDS, Card, CardsLike, cards_from, cards_of, to_cards
from belot.cards.contracts import ALL_TRUMPS, SUITS, Call, Contract, Strain
from belot.cards.deal import (
    Deal,
    Hand,
    HandsLike,
    Masks,
    deal_of,
    hand_of,
    hands_text,
    shared_cards,
    to_masks,
)
from belot.cards.declarations import Declaration, declaration_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, TEAMS, WRITTEN_SEATS, Pair, Seat, SeatMap, Team
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, listed, wrong_type
from belot.exports import public
from belot.rules.declarations import (
    NO_DECLARATIONS,
    DeclarationMasks,
    DeclarationsLike,
    declaration_masks,
    declarations_by_seat,
    default_declarations,
    settled_points,
)
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, written
from belot.values import Recipe, Shown, Value, assemble, given

SuitsLike: TypeAlias = "Strain | str | Iterable[Strain | str]"

_BELOT_CARDS = _core.belot_cards()


class PlaySetup(NamedTuple):
    """Everything about a position but the cards played. All positions of one play share it."""

    masks: Masks
    strain: Strain
    contract: Contract | None
    leader: Seat
    rules: Rules
    declarations: DeclarationMasks = NO_DECLARATIONS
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

    def core(self) -> _core.Position:
        """The position before the first card."""
        return _core.Position(
            self.masks,
            int(self.strain),
            int(self.leader),
            self.rules,
            settled_points(self.declarations, self.rules) if any(self.declarations) else (0, 0),
            sum(map(belot_mask, self.quiet_belots)),
        )


def belot_mask(suit: Strain) -> int:
    """The king and queen of a suit."""
    return _BELOT_CARDS[int(suit)]


def has_belot(hand: int, suit: Strain) -> bool:
    """Whether a hand holds the king and queen of a suit."""
    return hand & belot_mask(suit) == belot_mask(suit)


def deal_setup(
    deal: Deal | str,
    contract: Contract | Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    declarations: "DeclarationsLike | None",
    quiet_belots: SuitsLike,
) -> PlaySetup:
    """The set-up of a whole deal."""
    masks, rules = Deal(deal).masks, Rules(rules)
    if not isinstance(contract, Contract | Strain | Call | str):
        raise wrong_type("contract", "a Contract, a Strain or a strain's text", contract)
    strain = contract.strain if isinstance(contract, Contract) else Strain(contract)
    return PlaySetup(
        masks,
        strain,
        contract if isinstance(contract, Contract) else None,
        Seat(leader),
        rules,
        declaration_masks(masks, strain, rules, declarations),
        check_quiet_belots(quiet_belots, masks, strain),
    )


def ending_setup(
    hands: HandsLike,
    strain: Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    quiet_belots: SuitsLike,
) -> PlaySetup:
    """The set-up of an ending."""
    masks = to_masks(hands, "an ending")
    if faults := shared_cards(masks):
        raise NotationError("; ".join(faults))
    sizes = {mask.bit_count() for mask in masks}
    if len(sizes) > 1:
        held = listed(f"{seat.name} {masks[int(seat)].bit_count()}" for seat in WRITTEN_SEATS)
        raise NotationError(f"the hands of an ending must be equally long, not {held}")
    if sizes == {0}:
        raise NotationError("an ending needs at least one card in each hand")
    if sizes == {HAND_SIZE}:
        raise NotationError("eight cards a hand is a whole deal, not an ending: use Position(deal)")
    strain = Strain(strain)
    quiet = check_quiet_belots(quiet_belots, masks, strain)
    return PlaySetup(masks, strain, None, Seat(leader), Rules(rules), quiet_belots=quiet)


def quiet_suits(suits: SuitsLike) -> tuple[Strain, ...]:
    """The suits that a `quiet_belots` argument names, sorted."""
    if isinstance(suits, Strain | str):
        suits = [suits] if suits != "" else []
    items = check_items(suits, "quiet_belots", "a list of suits", limit=len(SUITS))
    quiet = tuple(sorted({Strain(item) for item in items}))
    for suit in quiet:
        if not suit.is_suit:
            raise BelotError(f"quiet_belots takes suits, not {suit.name}")
    return quiet


def check_quiet_belots(suits: SuitsLike, masks: Masks, strain: Strain) -> tuple[Strain, ...]:
    """The suits, sorted, once it is sure that each has a belot to keep quiet about."""
    if isinstance(suits, tuple) and not suits:
        return ()
    quiet = quiet_suits(suits)
    for suit in quiet:
        refusal = f"there is no belot in {suit.name} to keep quiet about"
        if strain not in (suit, ALL_TRUMPS):
            raise BelotError(f"{refusal}: {suit.name} are not trumps")
        if not any(has_belot(mask, suit) for mask in masks):
            raise BelotError(f"{refusal}: no hand holds both the king and the queen")
    return quiet


DUTIES = {
    "follow": "follow suit",
    "raise": "follow suit with a higher card",
    "trump": "trump",
    "over-trump": "over-trump",
}


@public
class Trick(NamedTuple):
    """A trick: who led, the cards in order, who wins it so far, and its card points."""

    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat
    points: int


def tricks_from(rows: Iterable[tuple[int, bytes, int, int]]) -> tuple[Trick, ...]:
    """The tricks that the core lists as rows of numbers."""
    return tuple(
        Trick(SEATS[leader], cards_from(cards), SEATS[winner], points)
        for leader, cards, winner, points in rows
    )


def broken_duty(seat: Seat, duty: str, legal: int, card: Card) -> str:
    """Why a seat may not play a card that it holds."""
    choices = cards_of(legal)[::-1]
    text = f"{seat.name} must {DUTIES[duty]}: play {listed(choices, 'or')}, not {card}"
    return Message(text, "broken_duty", seat=seat, duty=duty, legal=choices, card=card)


def not_held(seat: Seat, card: Card, *, is_played: bool) -> str:
    """Why the seat on turn may not play a card that it does not hold."""
    if is_played:
        text = f"{seat.name} cannot play {card}: it has been played already"
        return Message(text, "played_already", card=card)
    text = f"{seat.name} is on turn and does not hold {card}"
    return Message(text, "not_held", seat=seat, card=card)


@public
class Position(Shown, Value):
    """A moment of card play with all four hands open.

    Args:
        deal: The 32 cards.
        contract: A `Contract`, or a bare strain, with which there is no written score.
        leader: The seat that leads to the first trick.
        rules: A `Rules` or a preset's name.
        declarations: Exactly what the seats named declare, as in `{"N": [], "E": ["7H 8H 9H"]}`.
            The other seats declare all that they can.
        quiet_belots: The suits whose belot is not announced and scores nothing.
        played: The cards played so far.
    """

    __slots__ = ("_core", "_setup")
    _core: CorePosition
    _setup: PlaySetup

    def __new__(
        cls,
        deal: Deal | str,
        contract: Contract | Strain | str,
        *,
        leader: Seat | str = "S",
        rules: RulesLike = "basic",
        declarations: "DeclarationsLike | None" = None,
        quiet_belots: SuitsLike = (),
        played: CardsLike = (),
    ) -> "Position":
        """Check the arguments and play the cards."""
        setup = deal_setup(deal, contract, leader, rules, declarations, quiet_belots)
        return _opened(cls, setup, played)

    @classmethod
    def ending(
        cls,
        hands: HandsLike,
        strain: Strain | str,
        *,
        leader: Seat | str = "S",
        rules: RulesLike = "basic",
        quiet_belots: SuitsLike = (),
        played: CardsLike = (),
    ) -> "Position":
        """Four equal hands of under eight cards.

        An ending counts its own tricks, the last trick and the belots in hand. It has no capot,
        no declarations and no written score.
        """
        setup = ending_setup(hands, strain, leader, rules, quiet_belots)
        return _opened(cls, setup, played)

    def play(self, *cards: CardsLike) -> "Position":
        """The position after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        # The inner loop of every bot. All but one legal card goes the long way.
        try:
            (card,) = cards
            core = self._core.play(CARD_NUMBERS[card])
        except (KeyError, TypeError, ValueError):
            pass
        else:
            position = _new(Position)
            _set_setup(position, self._setup)
            _set_core(position, core)
            return position
        return _after(self._setup, self._core, [card for item in cards for card in to_cards(item)])

    @property
    def turn(self) -> Seat | None:
        """The seat to play; `None` once the last trick is over."""
        turn = self._core.turn
        return None if turn is None else SEATS[turn]

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards that the seat on turn may play, sorted."""
        return cards_of(self._core.legal)

    @property
    def is_over(self) -> bool:
        """Whether every card has been played."""
        return self._core.is_over

    @property
    def deal(self) -> Deal | None:
        """The hands as they were dealt; `None` in an ending."""
        return None if self._setup.is_ending else deal_of(self._setup.masks)

    @property
    def strain(self) -> Strain:
        """The strain being played."""
        return self._setup.strain

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` for a bare strain or an ending."""
        return self._setup.contract

    @property
    def leader(self) -> Seat:
        """The seat that leads to the first trick."""
        return self._setup.leader

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._setup.rules

    @property
    def hands(self) -> SeatMap[Hand]:
        """The cards that each seat still holds."""
        return SeatMap(map(hand_of, self._core.hands))

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return cards_from(self._core.played)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may be unfinished."""
        return tricks_from(self._core.tricks)

    @property
    def declarations(self) -> SeatMap[tuple[Declaration, ...]]:
        """The runs and fours that each seat declares, whether they score or not."""
        return declarations_by_seat(self._setup.declarations)

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return tuple((SEATS[seat], CARDS[card]) for seat, card in self._core.belots)

    @property
    def quiet_belots(self) -> tuple[Strain, ...]:
        """The suits whose belot is not announced."""
        return self._setup.quiet_belots

    @property
    def points(self) -> Pair:
        """Each team's points so far: cards, last trick, belots, declarations and capot."""
        return Pair(*self._core.points)

    @property
    def capot(self) -> Team | None:
        """The team that has taken all eight tricks, if there is one."""
        team = self._core.capot
        return None if team is None else TEAMS[team]

    @property
    def score(self) -> Score | None:
        """The written score; `None` until the last trick is over, or with no contract."""
        contract = self.contract
        if contract is None or not self.is_over:
            return None
        team, capot = int(contract.declarer.team), self.capot is not None
        ns, ew = self._core.points
        return Score(*written(self.strain, team, contract.multiplier, ns, ew, capot, self.rules))

    def _key(self) -> tuple[PlaySetup, bytes]:
        return self._setup, self._core.played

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
        return Recipe(
            build, hands_text(setup.masks), setup.contract or str(setup.strain), **options
        )


def core_of(position: Position) -> CorePosition:
    """The position as Rust holds it."""
    return position._core  # noqa: SLF001 (the package's one way in, kept out of the public API)


def setup_of(position: Position) -> PlaySetup:
    """Everything about the position but the cards played."""
    return position._setup  # noqa: SLF001 (as in `core_of`)


def position_at(setup: PlaySetup, core: CorePosition) -> Position:
    """The position of a core that began as `setup.core()`."""
    position = _new(Position)
    _set_setup(position, setup)
    _set_core(position, core)
    return position


def _opened(kind: type[Position], setup: PlaySetup, played: CardsLike) -> Position:
    if isinstance(played, tuple) and not played:
        return assemble(kind, _setup=setup, _core=setup.core())
    return _after(setup, setup.core(), to_cards(played))


def _after(setup: PlaySetup, core: CorePosition, cards: list[Card]) -> Position:
    for card in cards:
        try:
            core = core.play(CARD_NUMBERS[card])
        except ValueError:
            raise IllegalMoveError(_why_illegal(position_at(setup, core), card)) from None
    return position_at(setup, core)


def _why_illegal(position: Position, card: Card) -> str:
    seat = position.turn
    if seat is None:
        return f"{card} cannot be played: the last trick is over"
    if card in position.hands[seat]:
        return broken_duty(seat, core_of(position).duty, core_of(position).legal, card)
    return not_held(seat, card, is_played=card in position.played)


# Straight to the slots, past the `__setattr__` that refuses everybody else.
_new = object.__new__
_set_setup = vars(Position)["_setup"].__set__
_set_core = vars(Position)["_core"].__set__
