"""Card play: a position, and the tricks in it. The rules themselves are in Rust."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from belot._core import Position as CorePosition
from belot.cards import (
    CARDS,
    Card,
    CardsLike,
    Deal,
    Hand,
    HandsLike,
    cards_from,
    cards_of,
    hands_text,
    to_cards,
)
from belot.contracts import Contract, Strain
from belot.declarations import Declaration, DeclarationsLike, default_declarations
from belot.errors import IllegalMoveError, listed
from belot.rules import Rules, RulesLike
from belot.scoring import Score, written
from belot.seats import SEATS, TEAMS, WRITTEN_SEATS, Pair, Seat, Team
from belot.start import Start, SuitsLike, deal_start, ending_start
from belot.values import Recipe, SymbolMap, Value, public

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
    choices = listed(reversed(cards_of(legal)), "or")
    return f"{seat.name} must {DUTIES[duty]}: play {choices}, not {card}"


@public
class Position(Value):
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

    __slots__ = ("_core", "_start")
    _core: CorePosition
    _start: Start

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
        start = deal_start(deal, contract, leader, rules, declarations, quiet_belots)
        return cls._from_core(start, start.core())._play_all(played)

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
        start = ending_start(hands, strain, leader, rules, quiet_belots)
        return cls._from_core(start, start.core())._play_all(played)

    @classmethod
    def _from_core(cls, start: Start, core: CorePosition) -> Self:
        self = _new(cls)
        _set_start(self, start)
        _set_core(self, core)
        return self

    def play(self, *cards: CardsLike) -> "Position":
        """The position after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        if len(cards) != 1 or type(card := cards[0]) is not Card:
            position = self
            for item in cards:
                position = position._play_all(item)
            return position
        # The inner loop of every bot, so `_from_core` is written out and Rust does the checking.
        try:
            core = self._core.play(card._index)
        except ValueError:
            raise IllegalMoveError(self._why_illegal(card)) from None
        position = _new(Position)
        _set_start(position, self._start)
        _set_core(position, core)
        return position

    def _play_all(self, cards: CardsLike) -> "Position":
        position = self
        for card in to_cards(cards):
            position = position.play(card)
        return position

    def _why_illegal(self, card: Card) -> str:
        seat = self.turn
        if seat is None:
            return f"{card} cannot be played: the last trick is over"
        if card in self.hands[seat]:
            return broken_duty(seat, self._core.duty, self._core.legal, card)
        if card in self.played:
            return f"{seat.name} cannot play {card}: it has been played already"
        return f"{seat.name} is on turn and does not hold {card}"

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
        return None if self._start.is_ending else Deal._from_masks(self._start.masks)

    @property
    def strain(self) -> Strain:
        """The strain being played."""
        return self._start.strain

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` for a bare strain or an ending."""
        return self._start.contract

    @property
    def leader(self) -> Seat:
        """The seat that leads to the first trick."""
        return self._start.leader

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._start.rules

    @property
    def hands(self) -> SymbolMap[Seat, Hand]:
        """The cards that each seat still holds."""
        masks = self._core.hands
        return SymbolMap(Seat, {s: Hand._from_mask(masks[s._index]) for s in WRITTEN_SEATS})

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return cards_from(self._core.played)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may be unfinished."""
        return tricks_from(self._core.tricks)

    @property
    def declarations(self) -> SymbolMap[Seat, tuple[Declaration, ...]]:
        """The runs and fours that each seat declares, whether they score or not."""
        masks = self._start.declarations
        return SymbolMap(
            Seat, {s: tuple(map(Declaration._from_mask, masks[s._index])) for s in WRITTEN_SEATS}
        )

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return tuple((SEATS[seat], CARDS[card]) for seat, card in self._core.belots)

    @property
    def quiet_belots(self) -> tuple[Strain, ...]:
        """The suits whose belot is not announced."""
        return self._start.quiet_belots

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
        team, capot = contract.declarer.team._index, self.capot is not None
        ns, ew = self._core.points
        return Score(*written(self.strain, team, contract.multiplier, ns, ew, capot, self.rules))

    def _key(self) -> tuple[Start, bytes]:
        return self._start, self._core.played

    def _recipe(self) -> Recipe:
        start = self._start
        options: dict[str, Any] = {
            "leader": str(start.leader),
            **start.rules._as_option(),
            "declarations": self._chosen_declarations(),
            "quiet_belots": [str(suit) for suit in start.quiet_belots],
            "played": " ".join(map(str, self.played)),
        }
        return Recipe(
            Position.ending if start.is_ending else Position,
            hands_text(start.masks),
            start.contract or str(start.strain),
            **{name: option for name, option in options.items() if option},
        )

    def _chosen_declarations(self) -> Mapping[str, list[str]]:
        """The declarations of the seats that do not declare all that they can."""
        start = self._start
        if start.is_ending:
            return {}
        return {
            str(seat): [str(Declaration._from_mask(mask)) for mask in masks]
            for seat, hand, masks in zip(SEATS, start.masks, start.declarations, strict=True)
            if masks != default_declarations(hand, start.strain, start.rules)
        }

    def __str__(self) -> str:
        from belot.display.positions import position_text

        return position_text(self)

    def _repr_html_(self) -> str:
        from belot.display.notebook import position_html

        return position_html(self)


# Straight to the slots, past the `__setattr__` that refuses everybody else.
_new = object.__new__
_set_start = vars(Position)["_start"].__set__
_set_core = vars(Position)["_core"].__set__
