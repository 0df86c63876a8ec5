"""Checking a view that was typed in, so that each contradiction is refused with its cause."""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards.card import CARDS, FULL_PACK, Card, CardsLike, cards_of, to_cards
from belot.cards.contracts import SUITS, Strain
from belot.cards.deal import Deal, Hand
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat, by_seat
from belot.errors import BelotError, Cause, IllegalMoveError, NotationError, counted, listed
from belot.game.bidding_hands import BIDDING_HAND_SIZE
from belot.game.seen_play import SeenPlay
from belot.rules.bidding import Auction, spaced
from belot.rules.declarations import DeclarationsLike, SeatDeclarations, declaration_of
from belot.rules.play import DUTIES, broken_duty, not_held
from belot.rules.play_setup import SuitsLike, belot_mask, quiet_suits
from belot.rules.presets import Rules
from belot.rules.speech import Speech, Speeches, check_declarations, check_speech

BelotsLike: TypeAlias = "CardsLike | Iterable[tuple[Seat | str, Card | str]]"


def check_hand(seat: Seat, hand: Hand, auction: Auction) -> None:
    """Refuse a hand that is not all that the seat has been dealt by now."""
    if auction.contract is None:
        size, remark = BIDDING_HAND_SIZE, "until the auction ends in a contract"
    else:
        size, remark = HAND_SIZE, "after the auction, with those already played"
    if len(hand) != size:
        text = f"{seat.name}'s hand has {counted(len(hand), 'card')}, but must have {size} {remark}"
        raise NotationError(Cause(text, "hand_size", count=len(hand), size=size))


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
            raise IllegalMoveError(Cause(text, "no_contract"))
        return None

    seen = SeenPlay.opening(seat, hand.mask, auction.contract, auction.leader, rules, b"")
    for card in cards:
        try:
            seen = seen._replace(knowledge=seen.knowledge.play(int(card)))
        except ValueError:
            raise IllegalMoveError(_why_illegal(seen, card)) from None
    seen = _with_announcements(seen, _speeches(seen, declarations), _belots(seen, claims, quiet))
    if seen.sampler().count:
        return seen
    if _could_say(seen, ()):
        raise IllegalMoveError(Cause(_why_not_said(seen), "no_deal"))
    raise BelotError(Cause(f"no deal fits the view: {_why_no_deal(seen)}", "no_deal"))


def why_not_dealt(seen: SeenPlay, deal: Deal) -> str | None:
    """Why the deal cannot be the one that is being played, if it cannot."""
    for seat, hand in zip(SEATS, deal.masks, strict=True):
        if fault := _why_not_held(seen, seat, hand):
            return fault
    for seat, hand, speech in zip(SEATS, deal.masks, seen.speeches, strict=True):
        if speech.unshown and _core.spelled_out(speech, hand, seen.rules) is None:
            return f"{seat.name} declared {speech}, which its hand does not have"
    return None


def _why_illegal(seen: SeenPlay, card: Card) -> str:
    knowledge = seen.knowledge
    if knowledge.turn is None:
        return f"{card} cannot be played: the last trick is over"
    seat, is_played = SEATS[knowledge.turn], int(card) in knowledge.played
    cause = not_held(seat, card, is_played=is_played)
    if not is_played and knowledge.duty is None:
        why = _why_not_held(seen, seat, 1 << int(card))
        cause = Cause(f"{seat.name} is on turn, but {why}", "on_turn", seat=seat, cause=why)
    elif not is_played and knowledge.duty and seen.hand >> int(card) & 1:
        cause = broken_duty(seat, knowledge.duty, knowledge.legal, card)
    trick = len(knowledge.played) // 4 + 1
    return Cause(f"trick {trick}: {cause}", "in_trick", trick=trick, cause=cause)


def _why_not_held(seen: SeenPlay, seat: Seat, cards: int) -> str | None:
    """Why the seat cannot have been dealt one of the cards, if it cannot."""
    knowledge = seen.knowledge
    unexplained = cards & ~knowledge.played_by[int(seat)] & ~knowledge.possible[int(seat)]
    if not unexplained:
        return None
    card = cards_of(unexplained)[0]
    if seen.hand >> int(card) & 1:
        return Cause(f"{card} is in {seen.seat.name}'s hand", "own_card", card=card)
    if seat is seen.seat:
        return f"{seat.name} does not hold {card}"
    for other, played in zip(SEATS, knowledge.played_by, strict=True):
        if played >> int(card) & 1:
            return Cause(f"{card} was played by {other.name}", "played_already", card=card)
    if denial := knowledge.denial(int(seat), int(card)):
        place, duty = denial
        text = (
            f"with {card}, {seat.name} would have had to {DUTIES[duty]} in trick {place // 4 + 1} "
            f"instead of playing {CARDS[knowledge.played[place]]}"
        )
        return Cause(text, "denied", card=card, seat=seat, duty=duty, trick=place // 4 + 1)
    return Cause(f"{card} was announced by another seat", "announced_card", card=card)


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
    speeches = (seen.speeches[int(seat)] if seat in seats else Speech() for seat in SEATS)
    return bool(seen._replace(speeches=tuple(speeches)).sampler().count)


def _why_not_said(seen: SeenPlay) -> str:
    """The fewest seats whose kinds leave no deal, where the cards alone would leave some."""
    groups = (seats for size in range(len(SEATS)) for seats in combinations(SEATS, size + 1))
    seat, *others = next(seats for seats in groups if not _could_say(seen, seats))
    speech = seen.speeches[int(seat)]
    refusal = f"{seat.name} cannot have declared {speech}"
    if others:
        rivals = listed(f"{other.name} has {seen.speeches[int(other)]}" for other in others)
        return f"{refusal} if {rivals}: no deal that fits the play gives them all that"
    played, possible = seen.knowledge.played_by[int(seat)], seen.knowledge.possible[int(seat)]
    if _core.spelled_out(speech, played | possible, seen.rules) is None:
        cards = spaced(cards_of(played | possible))
        return f"{refusal}: it can have been dealt only cards among {cards}"
    return (
        f"{refusal}: its hand has no room for that, beside {listed(cards_of(played))} "
        "and any cards that no other seat can hold"
    )


def _speeches(seen: SeenPlay, given: DeclarationsLike) -> Speeches:
    speeches = list(seen.unstated_speeches())
    for seat, chosen in by_seat(given, "declarations").items():
        speeches[int(seat)] = speech = _speech(seen, seat, chosen)
        if speech != Speech() and not seen.knowledge.played_by[int(seat)]:
            text = f"{seat.name} has announced nothing yet: a seat declares with its first card"
            raise IllegalMoveError(Cause(text, "declared_early", seat=seat))
    return tuple(speeches)


def _speech(seen: SeenPlay, seat: Seat, chosen: SeatDeclarations) -> Speech:
    strain, rules = seen.contract.strain, seen.rules
    if seat is seen.seat:
        return Speech.of(check_declarations(seat, seen.hand, chosen, strain, rules))
    are_shown = rules.shows_declared_cards or seen.knowledge.turn is None
    return check_speech(seat, chosen, strain, by_kinds=not are_shown)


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
            raise IllegalMoveError(Cause(text, "no_belot", card=card))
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
    seen: SeenPlay, speeches: Speeches, belots: tuple[tuple[Seat, Card], ...]
) -> SeenPlay:
    """`SeenPlay.hearing`, once each announcement is found to agree with the play and the others."""
    claims = [
        (seat, mask, f"declared {declaration_of(mask)}")
        for seat in SEATS
        for mask in speeches[int(seat)].known
    ]
    claims += [(seat, belot_mask(c.suit), f"a belot in {c.suit.name}") for seat, c in belots]
    so_far = seen
    for seat, cards, claim in claims:
        if fault := _why_not_held(so_far, seat, cards):
            text = f"{seat.name} cannot have {claim}: {fault}"
            raise IllegalMoveError(Cause(text, "cannot_declare", seat=seat, cause=fault))
        south, east, north, west = (cards * (other is seat) for other in SEATS)
        so_far = so_far._replace(knowledge=so_far.knowledge.with_shown((south, east, north, west)))
    return seen.hearing(speeches, belots)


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
