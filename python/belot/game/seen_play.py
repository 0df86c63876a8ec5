"""The play of a round as one seat has seen it: the cards, and what was announced with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from belot import _core
from belot.cards.card import CARDS, Card, cards_of
from belot.cards.contracts import Contract
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.rules.bidding import spaced
from belot.rules.declarations import (
    NO_DECLARATIONS,
    Announced,
    by_value,
    declaration_of,
    declarations_by_seat,
    default_declarations,
)
from belot.rules.play import Position, core_of, setup_of
from belot.rules.play_setup import PlaySetup, belot_mask, has_belot
from belot.rules.presets import Rules


class SeenPlay(NamedTuple):
    """The part of a view that begins with the contract."""

    seat: Seat
    hand: int
    contract: Contract
    leader: Seat
    rules: Rules
    knowledge: _core.Knowledge
    declarations: Announced = NO_DECLARATIONS
    belots: tuple[tuple[Seat, Card], ...] = ()

    @classmethod
    def opening(
        cls, seat: Seat, hand: int, contract: Contract, leader: Seat, rules: Rules, played: bytes
    ) -> "SeenPlay":
        """After these cards, before any announcement is taken into account."""
        knowledge = _core.Knowledge(int(seat), hand, int(contract.strain), int(leader))
        return cls(seat, hand, contract, leader, rules, knowledge.play_all(played))

    @classmethod
    def of(cls, position: Position, seat: Seat) -> "SeenPlay":
        """What the seat has seen of a position that has a contract."""
        setup, played = setup_of(position), core_of(position).played
        assert setup.contract is not None
        hand = setup.masks[int(seat)]
        seen = cls.opening(seat, hand, setup.contract, setup.leader, setup.rules, played)
        return seen.hearing(setup.declarations, position.belots)

    def hearing(self, declarations: Announced, belots: tuple[tuple[Seat, Card], ...]) -> "SeenPlay":
        """With these belots, and the declarations of the seats that have played."""
        if not belots and not any(declarations):
            return self
        heard = tuple(
            by_value(masks) if played else ()
            for masks, played in zip(declarations, self.knowledge.played_by, strict=True)
        )
        shown = [sum(masks) for masks in heard]
        for seat, card in belots:
            shown[int(seat)] |= belot_mask(card.suit)
        knowledge = self.knowledge.with_shown((shown[0], shown[1], shown[2], shown[3]))
        return self._replace(knowledge=knowledge, declarations=heard, belots=belots)

    def chances_of_belot(self) -> list[tuple[Seat, Card]]:
        """Each king or queen that was played at a moment to announce a belot, in order."""
        seat_of = {
            card: seat
            for seat, mask in zip(SEATS, self.knowledge.could_announce, strict=True)
            for card in cards_of(mask)
        }
        played = (CARDS[number] for number in self.knowledge.played)
        return [(seat_of[card], card) for card in played if card in seat_of]

    def evident_belots(self) -> list[tuple[Seat, Card]]:
        """The chances of a belot at which the seat has itself seen both cards in one hand."""
        seen_in = list(self.knowledge.played_by)
        seen_in[int(self.seat)] = self.hand
        return [
            (seat, card)
            for seat, card in self.chances_of_belot()
            if has_belot(seen_in[int(seat)], card.suit)
        ]

    def sampler(self) -> _core.Sampler:
        """Counts and draws the deals that fit."""
        return _core.Sampler(self.knowledge.played_by, self.knowledge.possible)

    def position(self, deal: Deal) -> Position:
        """This moment of a deal that fits."""
        setup = self._setup(deal.masks)
        return Position(
            deal,
            self.contract,
            leader=self.leader,
            rules=self.rules,
            declarations=declarations_by_seat(setup.declarations),
            quiet_belots=setup.quiet_belots,
            played=[CARDS[number] for number in self.knowledge.played],
        )

    def core_position(self, hands: Sequence[int]) -> _core.Position:
        """The same as `position`, for the solver alone and many times as fast."""
        return self._setup(hands).core().play_all(self.knowledge.played)

    def _setup(self, hands: Sequence[int]) -> PlaySetup:
        """Only what was announced scores, but a seat that has yet to play may still declare."""
        strain, knowledge = self.contract.strain, self.knowledge
        declarations = tuple(
            heard if played else default_declarations(hand, strain, self.rules)
            for hand, heard, played in zip(
                hands, self.declarations, knowledge.played_by, strict=True
            )
        )
        quiet = tuple(
            card.suit
            for seat, hand, chances in zip(SEATS, hands, knowledge.could_announce, strict=True)
            for card in cards_of(chances)
            if has_belot(hand, card.suit) and (seat, card) not in self.belots
        )
        south, east, north, west = hands
        masks = south, east, north, west
        return PlaySetup(masks, strain, self.contract, self.leader, self.rules, declarations, quiet)

    def key(self) -> tuple[Any, ...]:
        """What tells this from other play of the same hand and auction."""
        return self.knowledge.played, self.declarations, self.belots

    def as_options(self) -> dict[str, Any]:
        """The arguments of `View` that state the announcements."""
        unstated = self.unstated_declarations()
        return {
            "declarations": {
                str(seat): [str(declaration_of(mask)) for mask in masks]
                for seat, masks in zip(SEATS, self.declarations, strict=True)
                if masks != unstated[int(seat)]
            },
            "belots": spaced(card for _, card in self.belots),
            "quiet_belots": [
                str(card.suit)
                for seat, card in self.evident_belots()
                if (seat, card) not in self.belots
            ],
        }

    def unstated_declarations(self) -> Announced:
        """What is taken as heard unless stated: all of the seat's own, and none of the others'."""
        own = by_value(default_declarations(self.hand, self.contract.strain, self.rules))
        has_played = self.knowledge.played_by[int(self.seat)]
        return tuple(own if seat is self.seat and has_played else () for seat in SEATS)
