"""How a club player bids: count the hand, add what the calls have shown, and clear a bar.

The one model is the heuristic bot's bidding, the reading of other seats' calls, and the forecast
of how an auction will go on.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from belot.analysis.models.counting import Floats
from belot.analysis.models.fitted import constants
from belot.analysis.models.ranking import KINDS, kind_of
from belot.bidding import Auction
from belot.contracts import CALLS, CONTRA, PASS, STRAINS, Call, Contract

# The margin that a player wants to expect before each kind of call. Going inside costs the whole
# pot and making wins only the difference, so an even chance is far from enough.
BARS = {"open": 60, "overcall": 45, "improve": 15, "contra": 45, "recontra": 60}

# Other bidders have other bars: each of ours is blurred by about this many points...
_BLUR = 11.0
# ...and this share of calls is taken to say nothing about the hand.
_WHIMS = 0.04
_WHIMS_THAT_PASS = 0.6


def appeals(auction: Auction, counts: Floats) -> Floats:
    """Shape (legal calls, hands): by how much each hand clears the bar of each call."""
    assert auction.turn is not None
    margins = counts + _adjustments(auction)
    standing, calls = auction.standing, auction.legal_calls
    bar: float | Floats
    if standing is None:
        bar = BARS["open"]
    elif standing.declarer.team is auction.turn.team:
        bar = np.maximum(BARS["open"], margins[standing.strain._index] + BARS["improve"])
    else:
        bar = BARS["overcall"]

    found = np.zeros((len(calls), counts.shape[1]), np.float32)
    for row, call in zip(found, calls, strict=True):
        if call.strain is not None:
            row[:] = margins[call._index] - bar
        elif standing is not None and call is not PASS:
            row[:] = margins[standing.strain._index] - BARS[call.name]
    return found


def choices(auction: Auction, counts: Floats) -> NDArray[np.intp]:
    """The call that each hand makes, as its place among the legal calls."""
    chosen: NDArray[np.intp] = appeals(auction, counts).argmax(axis=0)
    return chosen


def likelihood(auction: Auction, call: Call, counts: Floats) -> Floats:
    """The chance that a player of unknown habits makes this call with each hand."""
    odds = np.exp(appeals(auction, counts) / _BLUR)
    by_count = odds[auction.legal_calls.index(call)] / odds.sum(axis=0)
    by_whim = _WHIMS_THAT_PASS if call is PASS else (1 - _WHIMS_THAT_PASS) / (len(CALLS) - 1)
    chance: Floats = (1 - _WHIMS) * by_count + _WHIMS * by_whim
    return chance


def forecast(auction: Auction, counts: Floats) -> list[tuple[Contract | None, NDArray[np.intp]]]:
    """Bid out many deals, given counts of shape (seat, strain, deal): each ending and its deals."""
    endings = []
    pending = [(auction, np.arange(counts.shape[2]))]
    while pending:
        auction, deals = pending.pop()
        if auction.turn is None:
            endings.append((auction.contract, deals))
            continue
        chosen = choices(auction, counts[auction.turn._index][:, deals])
        for place in sorted(set(chosen.tolist())):
            pending.append((_after(auction, auction.legal_calls[place]), deals[chosen == place]))
    return endings


def steps(auction: Auction) -> list[tuple[Auction, Call]]:
    """Each call so far, with the auction as its maker saw it."""
    found, before = [], Auction(auction.dealer)
    for call in auction.calls:
        found.append((before, call))
        before = _after(before, call)
    return found


def relation(bid: int, strain: int) -> str:
    """The name under which the fitted constants say what a bid shows for a strain."""
    other = "another " if bid != strain and kind_of(bid) == kind_of(strain) else ""
    return f"{KINDS[kind_of(bid)]} for {other}{KINDS[kind_of(strain)]}"


@lru_cache(maxsize=1 << 14)
def _after(auction: Auction, call: Call) -> Auction:
    return auction._after(call)


@lru_cache(maxsize=1 << 14)
def _adjustments(auction: Auction) -> Floats:
    """Shape (6, 1): what the lead and the other seats' calls add to the count of the next seat."""
    seat, fitted = auction.turn, constants("auction")
    assert seat is not None
    leader = (auction.leader._index - seat._index) % 4
    margins = [fitted["lead"][KINDS[kind_of(strain._index)]][leader] for strain in STRAINS]
    for before, call in steps(auction):
        # A contra shows strength in the strain, much as a bid of it would.
        shown = before.standing.strain if before.standing and call is CONTRA else call.strain
        if shown is not None and before.turn is not seat:
            sign = 1 if before.turn is seat.partner else -1
            for strain in range(len(STRAINS)):
                margins[strain] += sign * fitted["shown"][relation(shown._index, strain)]
    return np.array(margins, np.float32)[:, None]
