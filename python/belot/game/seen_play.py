"""The play of a round as one seat has seen it: the cards, and what was announced with them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from belot import Deal, Rules, _core
from belot.arguments import check_items
from belot.cards.card import CARDS, FULL_PACK, Card, CardsLike, cards_of, spaced, to_cards
from belot.cards.contracts import SUITS, Contract, Strain
from belot.cards.declarations import declaration_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, IllegalMoveError, Message, counted, listed
from belot.rules import play
from belot.rules.declarations import Announcement, SeatDeclarations, default_declarations

Belots: TypeAlias = tuple[tuple[Seat, Card], ...]
BelotsLike: TypeAlias = "CardsLike | Iterable[tuple[Seat | str, Card | str]]"
_GivenBelots: TypeAlias = list[tuple[Seat | None, Card]]

NO_ANNOUNCEMENTS = (Announcement(),) * len(SEATS)


class SeenPlay(NamedTuple):
    """The part of a view that exists once there is a contract."""

    seat: Seat
    hand: int
    contract: Contract
    leader: Seat
    rules: Rules
    knowledge: _core.Knowledge
    announcements: tuple[Announcement, ...] = NO_ANNOUNCEMENTS
    belots: Belots = ()

    @classmethod
    def start(
        cls, seat: Seat, hand: int, contract: Contract, leader: Seat, rules: Rules, played: bytes
    ) -> "SeenPlay":
        """After these cards, with no announcements."""
        knowledge = _core.Knowledge(int(seat), hand, int(contract.strain), int(leader))
        return cls(seat, hand, contract, leader, rules, knowledge.play_all(played))

    @classmethod
    def of(cls, position: play.Position, seat: Seat) -> "SeenPlay":
        """What the seat has seen of a position that has a contract."""
        setup, played = play.setup_of(position), play.core_of(position).played
        assert setup.contract is not None
        hand = setup.masks[int(seat)]
        seen = cls.start(seat, hand, setup.contract, setup.leader, setup.rules, played)
        announcements = list(NO_ANNOUNCEMENTS)
        are_shown = setup.rules.shows_declared_cards or position.is_over
        for number, masks in enumerate(setup.declarations):
            if masks and seen.knowledge.played_by[number]:
                said = Announcement.of(masks)
                is_known = are_shown or number == int(seat)
                announcements[number] = said if is_known else said.by_kinds()
        return seen.announcing(tuple(announcements), position.belots)

    def announcing(self, announcements: tuple[Announcement, ...], belots: Belots) -> "SeenPlay":
        """With these declarations and belots, and with their cards placed in their hands."""
        if not belots and announcements == NO_ANNOUNCEMENTS:
            return self
        shown = [sum(said.known) for said in announcements]
        for seat, card in belots:
            shown[int(seat)] |= play.BELOT_MASKS[card.suit]
        return SeenPlay(*self[:5], self.knowledge.with_shown(tuple(shown)), announcements, belots)

    def has_declared(self, seat: Seat) -> bool:
        """Whether the seat has played a card, or has declared on its first turn."""
        return bool(self.knowledge.played_by[int(seat)] or self.announcements[int(seat)])

    def chances_of_belot(self, hands: Sequence[int] = (FULL_PACK,) * 4) -> Belots:
        """Each king or queen, in order, with which a seat with `hands` could announce a belot."""
        seats = list(zip(SEATS, self.knowledge.could_announce, hands, strict=True))
        return tuple(
            (seat, CARDS[number])
            for number in self.knowledge.played
            for seat, chances, hand in seats
            if chances >> number & 1 and play.has_belot(hand, CARDS[number].suit)
        )

    def quiet_belots(self, hands: Sequence[int] = ()) -> list[Strain]:
        """The suits whose belot was not announced, in `hands` or else in the cards seen."""
        chances = self.chances_of_belot(hands or self.seen_hands())
        return [card.suit for seat, card in chances if (seat, card) not in self.belots]

    def seen_hands(self) -> list[int]:
        """The seat's own hand, and the cards that each other seat has played."""
        played = zip(SEATS, self.knowledge.played_by, strict=True)
        return [self.hand if seat is self.seat else cards for seat, cards in played]

    def default_announcements(self) -> list[Announcement]:
        """What is assumed unless stated: all of the seat's own, and none of the others'."""
        own = Announcement.of(default_declarations(self.hand, self.contract.strain, self.rules))
        has_played = self.knowledge.played_by[int(self.seat)]
        return [own if seat is self.seat and has_played else Announcement() for seat in SEATS]

    def sampler(self) -> _core.Sampler:
        """Counts and draws the deals that fit."""
        cards = self.knowledge.played_by, self.knowledge.possible
        if any(said.unshown for said in self.announcements):
            return _core.Sampler.with_announcements(*cards, self.announcements)
        return _core.Sampler(*cards)

    def position(self, deal: Deal) -> play.Position:
        """This position in a deal. Only what was announced scores, or can still be announced."""
        strain, rules, declared = self.contract.strain, self.rules, []
        for seat, hand, said in zip(SEATS, deal.masks, self.announcements, strict=True):
            if fault := _why_not_held(self, seat, hand):
                raise BelotError(fault)
            if self.has_declared(seat):
                declared.append(said.resolve(seat, hand, strain, rules))
            else:
                declared.append(default_declarations(hand, strain, rules))
        announced = tuple(declared), tuple(sorted(self.quiet_belots(deal.masks)))
        setup = play.PlaySetup(deal.masks, strain, self.contract, self.leader, rules, *announced)
        return play.position_at(setup, setup.core().play_all(self.knowledge.played))

    def arguments(self) -> dict[str, Any]:
        """The arguments of `View` that state the announcements."""
        seats = zip(SEATS, self.announcements, self.default_announcements(), strict=True)
        return {
            "declarations": {str(seat): said.texts() for seat, said, d in seats if said != d},
            "belots": spaced(card for _, card in self.belots),
            "quiet_belots": [str(suit) for suit in self.quiet_belots()],
        }


def replay_checked(
    seen: SeenPlay,
    cards: list[Card],
    declarations: dict[Seat, SeatDeclarations],
    belots: _GivenBelots,
    quiet: tuple[Strain, ...],
) -> SeenPlay:
    """The play after a user's cards and announcements. If no deal fits, the error says why."""
    knowledge = seen.knowledge
    for card in cards:
        try:
            knowledge = knowledge.play(int(card))
        except ValueError:
            raise IllegalMoveError(_why_illegal(seen._replace(knowledge=knowledge), card)) from None
    seen = seen._replace(knowledge=knowledge)
    announcements, announced = _announcements(seen, declarations), _belots(seen, belots, quiet)
    _check_shown_cards(seen, announcements, announced)
    seen = seen.announcing(announcements, announced)
    if seen.sampler().count:
        return seen
    if _fits_kinds_of(seen, ()):
        raise IllegalMoveError(Message(_why_not_declared(seen), "no_deal"))
    raise BelotError(Message(f"no deal fits the view: {_why_no_deal(seen)}", "no_deal"))


def read_belots(belots: BelotsLike) -> _GivenBelots:
    """A `belots` argument: cards, or pairs of a seat and a card as `Round.belots` has them."""
    if isinstance(belots, Card | str):
        belots = to_cards(belots)
    expected = "the kings and queens that came with a belot"
    return [
        (Seat(item[0]), Card(item[1]))
        if isinstance(item, tuple | list) and len(item) == 2
        else (None, Card(item))
        for item in check_items(belots, "belots", expected, limit=len(SUITS))
    ]


def _announcements(seen: SeenPlay, given: dict[Seat, SeatDeclarations]) -> tuple[Announcement, ...]:
    announcements, turn = seen.default_announcements(), seen.knowledge.turn
    strain, rules = seen.contract.strain, seen.rules
    for seat, chosen in given.items():
        if seat is seen.seat:
            said = Announcement.read(seat, chosen, strain, seen.hand)
            said = Announcement.of(said.resolve(seat, seen.hand, strain, rules))
        else:
            are_shown = rules.shows_declared_cards or turn is None
            said = Announcement.read(seat, chosen, strain, hide=not are_shown)
        if said and not seen.has_declared(seat) and not (seat is seen.seat and turn == int(seat)):
            text = f"{seat.name} has announced nothing yet: a seat declares with its first card"
            raise IllegalMoveError(Message(text, "declared_early", seat=seat))
        announcements[int(seat)] = said
    return tuple(announcements)


def _belots(seen: SeenPlay, given: _GivenBelots, quiet: tuple[Strain, ...]) -> Belots:
    seat_of = {card: seat for seat, card in seen.chances_of_belot()}
    for seat, card in given:
        if card not in seat_of:
            rule = "it must be the first played of a king and queen of trumps, and no discard"
            text = f"no belot can have come with {card}: {rule}"
            raise IllegalMoveError(Message(text, "no_belot", card=card))
        if seat not in (None, holder := seat_of[card]):
            raise IllegalMoveError(f"the belot with {card} is {holder.name}'s, who played it")
        if card.suit in quiet:
            raise BelotError(f"the belot in {card.suit.name} cannot be both announced and quiet")
    if unfounded := sorted(set(quiet) - {card.suit for card in seat_of}):
        raise BelotError(f"no belot in {unfounded[0].name} has been passed over")
    cards = {card for _, card in (*given, *seen.chances_of_belot(seen.seen_hands()))}
    return tuple((seat, c) for c, seat in seat_of.items() if c in cards and c.suit not in quiet)


def _check_shown_cards(seen: SeenPlay, declared: tuple[Announcement, ...], belots: Belots) -> None:
    """Refuse an announcement whose cards contradict the play or an earlier announcement."""
    claims = [
        (s, m, f"declared {declaration_of(m)}") for s in SEATS for m in declared[int(s)].known
    ]
    claims += [(s, play.BELOT_MASKS[c.suit], f"a belot in {c.suit.name}") for s, c in belots]
    for seat, cards, claim in claims:
        if fault := _why_not_held(seen, seat, cards):
            text = f"{seat.name} cannot have {claim}: {fault}"
            raise IllegalMoveError(Message(text, "cannot_declare", seat=seat, cause=fault))
        shown = tuple(cards if other is seat else 0 for other in SEATS)
        seen = seen._replace(knowledge=seen.knowledge.with_shown(shown))


def _why_illegal(seen: SeenPlay, card: Card) -> str:
    knowledge = seen.knowledge
    cause = play.why_illegal(knowledge, knowledge.possible, card)
    if knowledge.turn is None:
        return cause
    if (seat := SEATS[knowledge.turn]) is not seen.seat and int(card) not in knowledge.played:
        why = _why_not_held(seen, seat, 1 << int(card))
        cause = Message(f"{seat.name} is on turn, but {why}", "on_turn", seat=seat, cause=why)
    trick = len(knowledge.played) // 4 + 1
    return Message(f"trick {trick}: {cause}", "in_trick", trick=trick, cause=cause)


def _why_not_held(seen: SeenPlay, seat: Seat, cards: int) -> str | None:
    """Why the seat cannot have been dealt one of the cards, if it cannot."""
    knowledge = seen.knowledge
    if not (impossible := cards & ~knowledge.played_by[int(seat)] & ~knowledge.possible[int(seat)]):
        return None
    card = cards_of(impossible)[0]
    if seen.hand >> int(card) & 1:
        return Message(f"{card} is in {seen.seat.name}'s hand", "own_card", card=card)
    if seat is seen.seat:
        return f"{seat.name} does not hold {card}"
    for other, played in zip(SEATS, knowledge.played_by, strict=True):
        if played >> int(card) & 1:
            return Message(f"{card} was played by {other.name}", "played_already", card=card)
    if denial := knowledge.denial(int(seat), int(card)):
        place, duty = denial
        trick, instead = place // 4 + 1, CARDS[knowledge.played[place]]
        text = f"with {card}, {seat.name} would have had to {play.DUTIES[duty]} in trick {trick}"
        facts = {"card": card, "seat": seat, "duty": duty, "trick": trick}
        return Message(f"{text} instead of playing {instead}", "denied", **facts)
    return Message(f"{card} was announced by another seat", "announced_card", card=card)


def _why_no_deal(seen: SeenPlay) -> str:
    """By Hall's theorem, some seats must hold more unseen cards than they have room for."""
    played, possible = seen.knowledge.played_by, seen.knowledge.possible
    others = [seat for seat in SEATS if seat is not seen.seat]
    for seats in _subsets(others):
        cards = FULL_PACK & ~seen.hand & ~sum(played)
        for other in set(others) - set(seats):
            cards &= ~possible[int(other)]
        room = sum(HAND_SIZE - played[int(seat)].bit_count() for seat in seats)
        if cards.bit_count() > room:
            break
    if not seats:
        return f"the play shows that nobody holds {listed(cards_of(cards), 'or')}"
    holders, left = listed((seat.name for seat in seats), "or"), counted(room, "card")
    return f"only {holders} can hold {listed(cards_of(cards))}, with {left} left to play"


def _why_not_declared(seen: SeenPlay) -> str:
    """Name the fewest seats whose kinds leave no deal, when the cards alone would leave some."""
    seat, *others = next(seats for seats in _subsets(SEATS) if not _fits_kinds_of(seen, seats))
    said = seen.announcements[int(seat)]
    refusal = f"{seat.name} cannot have declared {said}"
    if others:
        rivals = listed(f"{other.name} has {seen.announcements[int(other)]}" for other in others)
        return f"{refusal} if {rivals}: no deal that fits the play gives them all that"
    played, possible = seen.knowledge.played_by[int(seat)], seen.knowledge.possible[int(seat)]
    if _core.resolve_announcement(said, played | possible, seen.rules) is None:
        cards = spaced(cards_of(played | possible))
        return f"{refusal}: it can have been dealt only cards among {cards}"
    held = f"{listed(cards_of(played))} and any cards that no other seat can hold"
    return f"{refusal}: its hand has no room for that, beside {held}"


def _fits_kinds_of(seen: SeenPlay, seats: Sequence[Seat]) -> bool:
    """Whether a deal fits, if the kinds of only these seats count."""
    heard = tuple(seen.announcements[int(s)] if s in seats else Announcement() for s in SEATS)
    return bool(seen._replace(announcements=heard).sampler().count)


def _subsets(seats: Sequence[Seat]) -> Iterable[tuple[Seat, ...]]:
    return (subset for size in range(len(seats) + 1) for subset in combinations(seats, size))
