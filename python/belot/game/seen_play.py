"""The play of a round as one seat has seen it: the cards, and what was announced with them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards.card import CARDS, FULL_PACK, Card, CardsLike, cards_of, to_cards
from belot.cards.contracts import SUITS, Contract, Strain
from belot.cards.deal import Deal, Hand
from belot.cards.declarations import declaration_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat, by_seat
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, counted, listed
from belot.game.round_setup import BIDDING_HAND_SIZE
from belot.rules.bidding import Auction, spaced
from belot.rules.declarations import (
    NO_ANNOUNCEMENTS,
    Announcement,
    Announcements,
    DeclarationsLike,
    SeatDeclarations,
    check_announcement,
    check_declarations,
    declarations_by_seat,
    default_declarations,
)
from belot.rules.play import (
    DUTIES,
    PlaySetup,
    Position,
    SuitsLike,
    belot_mask,
    broken_duty,
    core_of,
    has_belot,
    not_held,
    quiet_suits,
    setup_of,
)
from belot.rules.presets import Rules


class SeenPlay(NamedTuple):
    """The part of a view that begins with the contract."""

    seat: Seat
    hand: int
    contract: Contract
    leader: Seat
    rules: Rules
    knowledge: _core.Knowledge
    announcements: Announcements = NO_ANNOUNCEMENTS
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
            return seen.hearing(NO_ANNOUNCEMENTS, position.belots)
        announcements = list(NO_ANNOUNCEMENTS)
        are_shown = setup.rules.shows_declared_cards or position.is_over
        for other, masks in zip(SEATS, setup.declarations, strict=True):
            if masks and seen.knowledge.played_by[int(other)]:
                said = Announcement.of(masks)
                announcements[int(other)] = said if are_shown or other is seat else said.by_kinds()
        return seen.hearing(tuple(announcements), position.belots)

    def hearing(
        self, announcements: Announcements, belots: tuple[tuple[Seat, Card], ...]
    ) -> "SeenPlay":
        """With these declarations and belots."""
        if not belots and announcements == NO_ANNOUNCEMENTS:
            return self
        shown = [sum(said.known) for said in announcements]
        for seat, card in belots:
            shown[int(seat)] |= belot_mask(card.suit)
        knowledge = self.knowledge.with_shown((shown[0], shown[1], shown[2], shown[3]))
        return self._replace(knowledge=knowledge, announcements=announcements, belots=belots)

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
        if any(said.unshown for said in self.announcements):
            return _core.Sampler.with_announcements(*cards, self.announcements)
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
            self._cards_behind(said, hand)
            if played or said != Announcement()
            else default_declarations(hand, strain, self.rules)
            for hand, said, played in zip(
                hands, self.announcements, knowledge.played_by, strict=True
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

    def _cards_behind(self, said: Announcement, hand: int) -> tuple[int, ...]:
        if not said.unshown:
            return said.shown
        masks = _core.resolve_announcement(said, hand, self.rules)
        assert masks is not None
        return tuple(masks)

    def key(self) -> tuple[Any, ...]:
        """What tells this from other play of the same hand and auction."""
        return self.knowledge.played, self.announcements, self.belots

    def as_options(self) -> dict[str, Any]:
        """The arguments of `View` that state the announcements."""
        unstated = self.unstated_announcements()
        return {
            "declarations": {
                str(seat): said.texts()
                for seat, said in zip(SEATS, self.announcements, strict=True)
                if said != unstated[int(seat)]
            },
            "belots": spaced(card for _, card in self.belots),
            "quiet_belots": [str(suit) for suit in self.quiet_belots()],
        }

    def quiet_belots(self) -> list[Strain]:
        """The suits in which the seat has seen a belot passed over."""
        return [
            card.suit for seat, card in self.evident_belots() if (seat, card) not in self.belots
        ]

    def unstated_announcements(self) -> Announcements:
        """What is taken as heard unless stated: all of the seat's own, and none of the others'."""
        own = Announcement.of(default_declarations(self.hand, self.contract.strain, self.rules))
        has_played = self.knowledge.played_by[int(self.seat)]
        return tuple(own if seat is self.seat and has_played else Announcement() for seat in SEATS)


BelotsLike: TypeAlias = "CardsLike | Iterable[tuple[Seat | str, Card | str]]"


def check_hand(seat: Seat, hand: Hand, auction: Auction) -> None:
    """Refuse a hand that is not all that the seat has been dealt by now."""
    if auction.contract is None:
        size, remark = BIDDING_HAND_SIZE, "until the auction ends in a contract"
    else:
        size, remark = HAND_SIZE, "after the auction, with those already played"
    if len(hand) != size:
        text = f"{seat.name}'s hand has {counted(len(hand), 'card')}, but must have {size} {remark}"
        raise NotationError(Message(text, "hand_size", count=len(hand), size=size))


def checked_play(
    seat: Seat,
    hand: Hand,
    auction: Auction,
    rules: Rules,
    played: CardsLike,
    declarations: "DeclarationsLike | None",
    belots: BelotsLike,
    quiet_belots: SuitsLike,
) -> SeenPlay | None:
    """The play that the seat has seen; `None` without a contract."""
    cards = to_cards(played)
    claims, quiet = _belot_claims(belots), set(quiet_suits(quiet_belots))
    declarations = {} if declarations is None else declarations
    if auction.contract is None:
        if cards or claims or quiet or any(by_seat(declarations, "declarations").values()):
            state = "was thrown in" if auction.is_over else "is still being bid"
            text = f"nothing can have been played or announced: the deal {state}"
            raise IllegalMoveError(Message(text, "no_contract"))
        return None

    seen = SeenPlay.opening(seat, hand.mask, auction.contract, auction.leader, rules, b"")
    for card in cards:
        try:
            seen = seen._replace(knowledge=seen.knowledge.play(int(card)))
        except ValueError:
            raise IllegalMoveError(_why_illegal(seen, card)) from None
    seen = _with_announcements(
        seen, _announcements(seen, declarations), _belots(seen, claims, quiet)
    )
    if seen.sampler().count:
        return seen
    if _could_say(seen, ()):
        raise IllegalMoveError(Message(_why_not_said(seen), "no_deal"))
    raise BelotError(Message(f"no deal fits the view: {_why_no_deal(seen)}", "no_deal"))


def why_not_dealt(seen: SeenPlay, deal: Deal) -> str | None:
    """Why the deal cannot be the one that is being played, if it cannot."""
    for seat, hand in zip(SEATS, deal.masks, strict=True):
        if fault := _why_not_held(seen, seat, hand):
            return fault
    for seat, hand, said in zip(SEATS, deal.masks, seen.announcements, strict=True):
        if said.unshown and _core.resolve_announcement(said, hand, seen.rules) is None:
            return f"{seat.name} declared {said}, which its hand does not have"
    return None


def _why_illegal(seen: SeenPlay, card: Card) -> str:
    knowledge = seen.knowledge
    if knowledge.turn is None:
        return f"{card} cannot be played: the last trick is over"
    seat, is_played = SEATS[knowledge.turn], int(card) in knowledge.played
    cause = not_held(seat, card, is_played=is_played)
    if not is_played and knowledge.duty is None:
        why = _why_not_held(seen, seat, 1 << int(card))
        cause = Message(f"{seat.name} is on turn, but {why}", "on_turn", seat=seat, cause=why)
    elif not is_played and knowledge.duty and seen.hand >> int(card) & 1:
        cause = broken_duty(seat, knowledge.duty, knowledge.legal, card)
    trick = len(knowledge.played) // 4 + 1
    return Message(f"trick {trick}: {cause}", "in_trick", trick=trick, cause=cause)


def _why_not_held(seen: SeenPlay, seat: Seat, cards: int) -> str | None:
    """Why the seat cannot have been dealt one of the cards, if it cannot."""
    knowledge = seen.knowledge
    unexplained = cards & ~knowledge.played_by[int(seat)] & ~knowledge.possible[int(seat)]
    if not unexplained:
        return None
    card = cards_of(unexplained)[0]
    if seen.hand >> int(card) & 1:
        return Message(f"{card} is in {seen.seat.name}'s hand", "own_card", card=card)
    if seat is seen.seat:
        return f"{seat.name} does not hold {card}"
    for other, played in zip(SEATS, knowledge.played_by, strict=True):
        if played >> int(card) & 1:
            return Message(f"{card} was played by {other.name}", "played_already", card=card)
    if denial := knowledge.denial(int(seat), int(card)):
        place, duty = denial
        text = (
            f"with {card}, {seat.name} would have had to {DUTIES[duty]} in trick {place // 4 + 1} "
            f"instead of playing {CARDS[knowledge.played[place]]}"
        )
        return Message(text, "denied", card=card, seat=seat, duty=duty, trick=place // 4 + 1)
    return Message(f"{card} was announced by another seat", "announced_card", card=card)


def _why_no_deal(seen: SeenPlay) -> str:
    """By Hall's theorem, some seats must have more unseen cards between them than room for them."""
    knowledge = seen.knowledge
    others = [seat for seat in SEATS if seat is not seen.seat]
    unseen = FULL_PACK & ~seen.hand & ~sum(knowledge.played_by)
    for size in range(len(others)):
        for seats in combinations(others, size):
            cards = unseen
            for other in set(others) - set(seats):
                cards &= ~knowledge.possible[int(other)]
            room = sum(HAND_SIZE - knowledge.played_by[int(s)].bit_count() for s in seats)
            if cards.bit_count() <= room:
                continue
            if not seats:
                return f"the play shows that nobody holds {listed(cards_of(cards), 'or')}"
            return (
                f"only {listed((seat.name for seat in seats), 'or')} can hold "
                f"{listed(cards_of(cards))}, with {counted(room, 'card')} left to play"
            )
    raise AssertionError("a deal fits")


def _could_say(seen: SeenPlay, seats: tuple[Seat, ...]) -> bool:
    """Whether a deal fits, if the kinds of only these seats count."""
    announcements = (
        seen.announcements[int(seat)] if seat in seats else Announcement() for seat in SEATS
    )
    return bool(seen._replace(announcements=tuple(announcements)).sampler().count)


def _why_not_said(seen: SeenPlay) -> str:
    """The fewest seats whose kinds leave no deal, where the cards alone would leave some."""
    groups = (seats for size in range(len(SEATS)) for seats in combinations(SEATS, size + 1))
    seat, *others = next(seats for seats in groups if not _could_say(seen, seats))
    said = seen.announcements[int(seat)]
    refusal = f"{seat.name} cannot have declared {said}"
    if others:
        rivals = listed(f"{other.name} has {seen.announcements[int(other)]}" for other in others)
        return f"{refusal} if {rivals}: no deal that fits the play gives them all that"
    played, possible = seen.knowledge.played_by[int(seat)], seen.knowledge.possible[int(seat)]
    if _core.resolve_announcement(said, played | possible, seen.rules) is None:
        cards = spaced(cards_of(played | possible))
        return f"{refusal}: it can have been dealt only cards among {cards}"
    return (
        f"{refusal}: its hand has no room for that, beside {listed(cards_of(played))} "
        "and any cards that no other seat can hold"
    )


def _announcements(seen: SeenPlay, given: DeclarationsLike) -> Announcements:
    announcements = list(seen.unstated_announcements())
    for seat, chosen in by_seat(given, "declarations").items():
        announcements[int(seat)] = said = _announcement(seen, seat, chosen)
        is_own_turn = seat is seen.seat and seen.knowledge.turn == int(seat)
        if said != Announcement() and not (is_own_turn or seen.knowledge.played_by[int(seat)]):
            text = f"{seat.name} has announced nothing yet: a seat declares with its first card"
            raise IllegalMoveError(Message(text, "declared_early", seat=seat))
    return tuple(announcements)


def _announcement(seen: SeenPlay, seat: Seat, chosen: SeatDeclarations) -> Announcement:
    strain, rules = seen.contract.strain, seen.rules
    if seat is seen.seat:
        return Announcement.of(check_declarations(seat, seen.hand, chosen, strain, rules))
    are_shown = rules.shows_declared_cards or seen.knowledge.turn is None
    return check_announcement(seat, chosen, strain, by_kinds=not are_shown)


def _belots(
    seen: SeenPlay, claims: list[tuple[Seat | None, Card]], quiet: set[Strain]
) -> tuple[tuple[Seat, Card], ...]:
    chances, evident = seen.chances_of_belot(), seen.evident_belots()
    seat_of = {card: seat for seat, card in chances}
    for seat, card in claims:
        if card not in seat_of:
            text = (
                f"no belot can have come with {card}: it must be the first played of a king and "
                "queen of trumps, and no discard"
            )
            raise IllegalMoveError(Message(text, "no_belot", card=card))
        if seat not in (None, seat_of[card]):
            raise IllegalMoveError(
                f"the belot with {card} is {seat_of[card].name}'s, who played it"
            )
        if card.suit in quiet:
            raise BelotError(f"the belot in {card.suit.name} cannot be both announced and quiet")
    if unfounded := sorted(quiet - {card.suit for _, card in chances}):
        raise BelotError(f"no belot in {unfounded[0].name} has been passed over")
    announced = {card for _, card in claims + evident if card.suit not in quiet}
    return tuple((seat, card) for seat, card in chances if card in announced)


def _with_announcements(
    seen: SeenPlay, announcements: Announcements, belots: tuple[tuple[Seat, Card], ...]
) -> SeenPlay:
    """`SeenPlay.hearing`, once each announcement is found to agree with the play and the others."""
    claims = [
        (seat, mask, f"declared {declaration_of(mask)}")
        for seat in SEATS
        for mask in announcements[int(seat)].known
    ]
    claims += [(seat, belot_mask(c.suit), f"a belot in {c.suit.name}") for seat, c in belots]
    so_far = seen
    for seat, cards, claim in claims:
        if fault := _why_not_held(so_far, seat, cards):
            text = f"{seat.name} cannot have {claim}: {fault}"
            raise IllegalMoveError(Message(text, "cannot_declare", seat=seat, cause=fault))
        south, east, north, west = (cards * (other is seat) for other in SEATS)
        so_far = so_far._replace(knowledge=so_far.knowledge.with_shown((south, east, north, west)))
    return seen.hearing(announcements, belots)


def _belot_claims(belots: BelotsLike) -> list[tuple[Seat | None, Card]]:
    """Cards, or pairs of a seat and a card as `Round.belots` has them."""
    if isinstance(belots, Card | str):
        belots = to_cards(belots)
    expected = "the kings and queens that came with a belot"
    return [
        (Seat(item[0]), Card(item[1]))
        if isinstance(item, tuple | list) and len(item) == 2
        else (None, Card(item))
        for item in check_items(belots, "belots", expected, limit=len(SUITS))
    ]
