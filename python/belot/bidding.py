"""The auction: who calls, what may be called, and the contract that results."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias

from belot.contracts import CALLS, CONTRA, PASS, RECONTRA, Call, Contract, Strain, to_calls
from belot.errors import IllegalMoveError
from belot.seats import SEATS, Seat
from belot.values import Recipe, Value, public

CallsLike: TypeAlias = Call | Strain | str | Iterable[Call | Strain | str]

_MULTIPLIERS = {CONTRA: 2, RECONTRA: 4}


class CallTuple(tuple[Call, ...]):
    """A tuple of calls in which `in` also finds a call by its text or its strain."""

    __slots__ = ()

    def __contains__(self, call: object) -> bool:
        return tuple.__contains__(self, Call(call) if isinstance(call, str | Strain) else call)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)


@public
class Auction(Value):
    """The calls made so far. The seat after the dealer calls first.

    Attributes:
        dealer: The seat that dealt.
        calls: The calls in order.
        turn: The seat to call; `None` once the auction is over.
        standing: The contract if everybody passes from here; `None` before the first bid.
    """

    __slots__ = ("calls", "dealer", "standing", "turn")
    dealer: Seat
    calls: tuple[Call, ...]
    turn: Seat | None
    standing: Contract | None

    def __new__(cls, dealer: Seat | str = "W", calls: CallsLike = ()) -> "Auction":
        """Open the auction and make any `calls`."""
        dealer = Seat(dealer)
        self = object.__new__(cls)
        self._assign(dealer=dealer, calls=CallTuple(), turn=dealer.next, standing=None)
        return self.call(calls)

    @property
    def leader(self) -> Seat:
        """The seat that calls first and leads to the first trick."""
        return self.dealer.next

    @property
    def history(self) -> tuple[tuple[Seat, Call], ...]:
        """Each call with the seat that made it."""
        first = self.leader._index
        return tuple((SEATS[index % 4], call) for index, call in enumerate(self.calls, first))

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat on turn may call: pass, the bids from the lowest, contra or recontra."""
        return CallTuple() if self.turn is None else _legal_calls(self.turn, self.standing)

    @property
    def is_over(self) -> bool:
        """Whether three passes have followed another call, or four have thrown the deal in."""
        return self.turn is None

    @property
    def is_thrown_in(self) -> bool:
        """Whether all four seats passed."""
        return self.turn is None and self.standing is None

    @property
    def contract(self) -> Contract | None:
        """The final contract; `None` while the auction runs and when the deal is thrown in."""
        return self.standing if self.turn is None else None

    def call(self, *calls: CallsLike) -> "Auction":
        """The auction after these calls, given one by one or several to a string."""
        auction = self
        for given in calls:
            for call in to_calls(given):
                auction = auction._after(call)
        return auction

    def _after(self, call: Call) -> "Auction":
        seat, standing = self.turn, self.standing
        if seat is None:
            ending = standing or "all four passed"
            raise IllegalMoveError(f"cannot call {call.name}: the auction is over ({ending})")
        if call not in _legal_calls(seat, standing):
            verb = "bid" if call.strain else "call"
            objection = _objection(call, seat, standing)
            raise IllegalMoveError(f"{seat.name} cannot {verb} {call.name}: {objection}")

        if call.strain is not None:
            standing = Contract(call.strain, seat)
        elif standing is not None and call is not PASS:
            standing = Contract(standing.strain, standing.declarer, _MULTIPLIERS[call])
        calls = CallTuple((*self.calls, call))
        is_over = len(calls) >= len(SEATS) and calls[-3:] == (PASS, PASS, PASS)
        after = object.__new__(Auction)
        after._assign(
            dealer=self.dealer, calls=calls, turn=None if is_over else seat.next, standing=standing
        )
        return after

    def _key(self) -> tuple[Seat, tuple[Call, ...]]:
        return self.dealer, self.calls

    def _recipe(self) -> Recipe:
        calls = {"calls": spaced(self.calls)} if self.calls else {}
        return Recipe(Auction, dealer=str(self.dealer), **calls)

    def __str__(self) -> str:
        from belot.display.rounds import auction_text

        return auction_text(self)

    def _repr_html_(self) -> str:
        from belot.display.notebook import auction_html

        return auction_html(self)


def spaced(moves: Iterable[object]) -> str:
    """Calls or cards as one string, which `call` and `play` read back."""
    return " ".join(map(str, moves))


@cache
def _legal_calls(seat: Seat, standing: Contract | None) -> tuple[Call, ...]:
    others = [call for call in CALLS if call is not PASS]
    return CallTuple([PASS, *(call for call in others if not _objection(call, seat, standing))])


def _objection(call: Call, seat: Seat, standing: Contract | None) -> str | None:
    """The rule that forbids a call other than a pass, if one does."""
    if standing is None:
        return None if call.strain else "nobody has bid yet"
    if call.strain is not None:
        if call.strain > standing.strain:
            return None
        return f"a bid must be higher than {standing.declarer.name}'s {standing.strain.name}"

    is_own_bid = standing.declarer.team is seat.team
    if call is CONTRA and is_own_bid:
        return "only the opponents' bid can be doubled"
    if standing.multiplier >= _MULTIPLIERS[call]:
        return f"the bid already has a {'contra' if standing.multiplier == 2 else 'recontra'}"
    if call is RECONTRA and (standing.multiplier == 1 or not is_own_bid):
        return "a recontra answers only the opponents' contra"
    return None
