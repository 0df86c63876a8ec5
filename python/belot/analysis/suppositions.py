"""What a user supposes about the hidden cards: the arguments `hands` and `where`."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from belot.cards.card import cards_of
from belot.cards.deal import Deal, HandLike
from belot.cards.dealing import Sieve, fixed_cards
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, listed
from belot.game.view import View, sampler_of

SomeHands: TypeAlias = Mapping[Seat, HandLike] | Mapping[str, HandLike]
Condition: TypeAlias = Callable[[Deal], object]

_TRIES = 20_000


class Suppositions:
    """The checked arguments.

    Attributes:
        hands: The cards that each seat is supposed to have been dealt.
        allows: Whether a deal passes `where`.
    """

    def __init__(self, view: View, hands: SomeHands | None, where: Condition | None) -> None:
        self.hands = fixed_cards(hands)
        self.allows = Sieve(where, _TRIES, "loosen it, or fix the rare cards with hands=").allows
        if any(self.hands) and not sampler_of(view, self.hands).count:
            given = zip(SEATS, self.hands, strict=True)
            claims = (f"{seat.name} {listed(cards_of(mask))}" for seat, mask in given if mask)
            raise BelotError(f"no deal that fits the view gives {', and '.join(claims)}")
