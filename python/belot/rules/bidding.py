"""The auction: who calls, what may be called, and the contract that results."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from belot import _core
from belot.cards.card import Moves, spaced
from belot.cards.contracts import CALLS, CONTRA, PASS, RECONTRA, Call, Contract, Strain, to_calls
from belot.cards.seats import SEATS, Seat
from belot.errors import IllegalMoveError, Message
from belot.values import Recipe, Shown, Value, assemble, forward, given

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

CallsLike: TypeAlias = Call | Strain | str | Iterable[Call | Strain | str]

_MULTIPLIERS = {CONTRA: 2, RECONTRA: 4}
_DOUBLING_CALLS = {1: "", 2: "X", 4: "X XX"}


class Auction(Shown, Value):
    """The calls made so far. The seat after the dealer calls first.

    Attributes:
        dealer: The seat that dealt.
        leader: The seat that calls first and leads to the first trick.
        calls: The calls in order.
        turn: The seat to call; `None` once the auction is over.
        standing: The contract if everybody passes from here; `None` before the first bid.
    """

    dealer: Seat
    leader: Seat = forward("dealer.next")
    calls: tuple[Call, ...]
    turn: Seat | None
    standing: Contract | None
    _key = forward("dealer", "calls")

    def __new__(cls, dealer: Seat | str = "W", calls: CallsLike = ()) -> "Auction":
        """Open the auction and make any `calls`."""
        dealer = Seat(dealer)
        return _opened(dealer, calls) if isinstance(calls, str) else _opened(dealer, "").call(calls)

    @property
    def history(self) -> tuple[tuple[Seat, Call], ...]:
        """Each call with the seat that made it."""
        first = int(self.leader)
        return tuple((SEATS[index % 4], call) for index, call in enumerate(self.calls, first))

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat on turn may call: pass, the bids from the lowest, contra or recontra."""
        return Moves() if self.turn is None else _legal_calls(self.turn, self.standing)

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
        return reduce(after_call, chain.from_iterable(map(to_calls, calls)), self)

    def _recipe(self) -> Recipe:
        return Recipe(Auction, **given(dealer=str(self.dealer), calls=spaced(self.calls)))


@lru_cache(maxsize=4096)  # The rounds of a record repeat a few auctions.
def _opened(dealer: Seat, calls: str) -> Auction:
    opened = assemble(Auction, dealer=dealer, calls=Moves(), turn=dealer.next, standing=None)
    return opened.call(calls)


def shortest_calls(dealer: Seat, contract: Contract) -> str:
    """The calls that reach a contract with nothing but passes besides."""
    passes = "pass " * ((int(contract.declarer) - int(dealer.next)) % len(SEATS))
    return f"{passes}{contract.strain} {_DOUBLING_CALLS[contract.multiplier]} pass pass pass"


def after_call(auction: Auction, call: Call) -> Auction:
    """The auction after one call, if the rules allow it."""
    seat, standing = auction.turn, auction.standing
    if seat is None:
        text = f"cannot call {call.name}: the auction is over ({standing or 'all four passed'})"
        raise IllegalMoveError(Message(text, "auction_over", call=call))
    if call not in (legal := _legal_calls(seat, standing)):
        verb = "bid" if call.strain else "call"
        text = f"{seat.name} cannot {verb} {call.name}: {_why_illegal(call, seat, standing)}"
        raise IllegalMoveError(Message(text, "illegal_call", seat=seat, call=call, legal=legal))

    if call.strain is not None:
        standing = assemble(Contract, strain=call.strain, declarer=seat, multiplier=1)
    elif standing is not None and call is not PASS:
        standing = Contract(standing.strain, standing.declarer, _MULTIPLIERS[call])
    calls = Moves((*auction.calls, call))
    is_over = len(calls) >= len(SEATS) and calls[-3:] == (PASS, PASS, PASS)
    turn = None if is_over else seat.next
    return assemble(Auction, dealer=auction.dealer, calls=calls, turn=turn, standing=standing)


@cache
def _legal_calls(seat: Seat, standing: Contract | None) -> tuple[Call, ...]:
    others = [call for call in CALLS if call is not PASS]
    return Moves([PASS, *(call for call in others if not _why_illegal(call, seat, standing))])


def _why_illegal(call: Call, seat: Seat, standing: Contract | None) -> str | None:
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


@cache
def stage_table() -> "NDArray[np.int16]":
    """A row for each stage that an auction can reach, as `_core.Player` describes it."""
    import numpy as np  # Not at the top, as it is slow to load and solving does not need it.

    auctions = [Auction(dealer=leader.partner.next) for leader in SEATS]
    numbers = {_stage_of(auction): number for number, auction in enumerate(auctions)}
    rows = []
    for auction in auctions:  # It grows as new stages are found.
        leads_to = [-1] * len(CALLS)
        for call in auction.legal_calls:
            after = auction.call(call)
            leads_to[int(call)] = numbers.setdefault(_stage_of(after), len(auctions))
            if len(numbers) > len(auctions):
                auctions.append(after)
        standing = [-1, -1, -1]
        if contract := auction.standing:
            standing = [int(contract.strain), int(contract.declarer), contract.multiplier]
        rows.append([-1 if auction.turn is None else int(auction.turn), *standing, *leads_to])
    return np.array(rows, np.int16)


def _stage_of(auction: Auction) -> object:
    """All that the rest of an auction depends on."""
    passes = next((n for n, call in enumerate(reversed(auction.calls)) if call is not PASS), None)
    return auction.turn, auction.standing, len(auction.calls) if passes is None else passes


@cache
def stages() -> _core.Stages:
    """The rules of the auction, in the core's form."""
    return _core.Stages(stage_table())
