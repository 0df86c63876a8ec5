"""The play of a round as one seat has seen it: the cards, and what was announced with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from belot import _core
from belot.cards.card import CARDS, Card, cards_of
from belot.cards.contracts import Contract, Strain
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.rules.bidding import spaced
from belot.rules.declarations import declarations_by_seat, default_declarations
from belot.rules.play import Position, core_of, setup_of
from belot.rules.play_setup import PlaySetup, belot_mask, has_belot
from belot.rules.presets import Rules
from belot.rules.speech import SILENCE, Speech, Speeches


class SeenPlay(NamedTuple):
    """The part of a view that begins with the contract."""

    seat: Seat
    hand: int
    contract: Contract
    leader: Seat
    rules: Rules
    knowledge: _core.Knowledge
    speeches: Speeches = SILENCE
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
        if not any(setup.declarations):
            return seen.hearing(SILENCE, position.belots)
        speeches = list(SILENCE)
        are_shown = setup.rules.shows_declared_cards or position.is_over
        for other, masks in zip(SEATS, setup.declarations, strict=True):
            if masks and seen.knowledge.played_by[int(other)]:
                speech = Speech.of(masks)
                speeches[int(other)] = speech if are_shown or other is seat else speech.by_kinds()
        return seen.hearing(tuple(speeches), position.belots)

    def hearing(self, speeches: Speeches, belots: tuple[tuple[Seat, Card], ...]) -> "SeenPlay":
        """With these declarations and belots."""
        if not belots and speeches == SILENCE:
            return self
        shown = [sum(speech.known) for speech in speeches]
        for seat, card in belots:
            shown[int(seat)] |= belot_mask(card.suit)
        knowledge = self.knowledge.with_shown((shown[0], shown[1], shown[2], shown[3]))
        return self._replace(knowledge=knowledge, speeches=speeches, belots=belots)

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
        cards = self.knowledge.played_by, self.knowledge.possible
        if any(speech.unshown for speech in self.speeches):
            return _core.Sampler.hearing(*cards, self.speeches)
        return _core.Sampler(*cards)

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
            self._cards_behind(speech, hand)
            if played
            else default_declarations(hand, strain, self.rules)
            for hand, speech, played in zip(hands, self.speeches, knowledge.played_by, strict=True)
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

    def _cards_behind(self, speech: Speech, hand: int) -> tuple[int, ...]:
        if not speech.unshown:
            return speech.shown
        masks = _core.spelled_out(speech, hand, self.rules)
        assert masks is not None
        return tuple(masks)

    def key(self) -> tuple[Any, ...]:
        """What tells this from other play of the same hand and auction."""
        return self.knowledge.played, self.speeches, self.belots

    def as_options(self) -> dict[str, Any]:
        """The arguments of `View` that state the announcements."""
        unstated = self.unstated_speeches()
        return {
            "declarations": {
                str(seat): speech.texts()
                for seat, speech in zip(SEATS, self.speeches, strict=True)
                if speech != unstated[int(seat)]
            },
            "belots": spaced(card for _, card in self.belots),
            "quiet_belots": [str(suit) for suit in self.quiet_belots()],
        }

    def quiet_belots(self) -> list[Strain]:
        """The suits in which the seat has seen a belot passed over."""
        return [
            card.suit for seat, card in self.evident_belots() if (seat, card) not in self.belots
        ]

    def unstated_speeches(self) -> Speeches:
        """What is taken as heard unless stated: all of the seat's own, and none of the others'."""
        own = Speech.of(default_declarations(self.hand, self.contract.strain, self.rules))
        has_played = self.knowledge.played_by[int(self.seat)]
        return tuple(own if seat is self.seat and has_played else Speech() for seat in SEATS)
