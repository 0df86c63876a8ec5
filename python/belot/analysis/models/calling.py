"""How a club player bids: count the hand, add what the calls have shown, and clear a bar.

The one model is the heuristic bot's bidding, the reading of other seats' calls, and the forecast
of how an auction will go on.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from belot.analysis.models.counting import Floats
from belot.analysis.models.fitted import constants
from belot.analysis.models.ranking import KINDS, kind_of
from belot.cards.contracts import CALLS, CONTRA, PASS, STRAINS, Call, Contract, Strain
from belot.rules.bidding import Auction, after_call

Bars = Mapping[str, Mapping[str, int]]
"""The margin that a player wants to expect before a call, by occasion and kind of strain."""

# Other bidders have other bars: each of ours is blurred by about this many points...
_BLUR = 9.0
# ...and this share of calls is taken to say nothing about the hand.
_WHIMS = 0.04
_WHIMS_THAT_PASS = 0.6

# By how many points a call may fall short of the hand's most appealing one.
_A_STRETCH, _A_PLAIN_BLUFF = 20, 70
# Passing a strong hand misleads nobody into acting, but it does count on somebody else to bid.
_A_TRAP_PASS = 0.25


def appeals(auction: Auction, counts: Floats, bars: Bars | None = None) -> Floats:
    """Shape (legal calls, hands): by how much each hand clears the bar of each call."""
    assert auction.turn is not None
    bars = bars or constants("bars")
    margins = counts + adjustments(auction)
    standing, calls = auction.standing, auction.legal_calls

    def excess(occasion: str, strain: Strain) -> Floats:
        found: Floats = margins[int(strain)] - bars[occasion][KINDS[kind_of(int(strain))]]
        return found

    rows = np.zeros((len(calls), counts.shape[1]), np.float32)
    for row, call in zip(rows, calls, strict=True):
        if call is PASS:
            continue
        if standing is None:
            row[:] = excess("open", Strain(call))
        elif call.strain is None:
            row[:] = excess(call.name, standing.strain)
        elif standing.declarer.team is auction.turn.team:
            better = excess("over partner", call.strain) - margins[int(standing.strain)]
            row[:] = np.minimum(excess("open", call.strain), better)
        else:
            row[:] = excess("overcall", call.strain)
    return rows


def choices(auction: Auction, counts: Floats, bars: Bars | None = None) -> NDArray[np.intp]:
    """The call that each hand makes, as its place among the legal calls."""
    chosen: NDArray[np.intp] = appeals(auction, counts, bars).argmax(axis=0)
    return chosen


def likelihood(auction: Auction, call: Call, counts: Floats) -> Floats:
    """The chance that a player of unknown habits makes this call with each hand."""
    odds = np.exp(appeals(auction, counts) / _BLUR)
    by_count = odds[auction.legal_calls.index(call)] / odds.sum(axis=0)
    by_whim = _WHIMS_THAT_PASS if call is PASS else (1 - _WHIMS_THAT_PASS) / (len(CALLS) - 1)
    chance: Floats = (1 - _WHIMS) * by_count + _WHIMS * by_whim
    return chance


def forecast(
    auction: Auction, counts: Floats, bars: tuple[Bars | None, Bars | None] = (None, None)
) -> list[tuple[Contract | None, NDArray[np.intp]]]:
    """Bid out many deals, given counts of shape (seat, strain, deal): each ending and its deals."""
    endings = []
    pending = [(auction, np.arange(counts.shape[2]))]
    while pending:
        auction, deals = pending.pop()
        if auction.turn is None:
            endings.append((auction.contract, deals))
            continue
        seat = auction.turn
        chosen = choices(auction, counts[int(seat)][:, deals], bars[int(seat.team)])
        for place in sorted(set(chosen.tolist())):
            pending.append((_after(auction, auction.legal_calls[place]), deals[chosen == place]))
    return endings


def bluffing(auction: Auction, call: Call, count: Floats) -> float:
    """From 0 to 1, how plainly a call misdescribes one hand."""
    found = appeals(auction, count)[:, 0]
    shortfall = float(found.max() - found[auction.legal_calls.index(call)])
    plainness = min(max((shortfall - _A_STRETCH) / (_A_PLAIN_BLUFF - _A_STRETCH), 0), 1)
    return plainness * (_A_TRAP_PASS if call is PASS else 1)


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
    return after_call(auction, call)


@lru_cache(maxsize=1 << 14)
def adjustments(auction: Auction) -> Floats:
    """Shape (6, 1): what the lead and the other seats' calls add to the count of the next seat."""
    seat, fitted = auction.turn, constants("auction")
    assert seat is not None
    leader = (int(auction.leader) - int(seat)) % 4
    lead = [fitted["lead"][KINDS[kind_of(int(strain))]][leader] for strain in STRAINS]
    margins = np.array(lead, np.float32)[:, None]
    for before, call in steps(auction):
        if before.turn is not seat:
            margins += _shown(before, call) * (1 if before.turn is seat.partner else -1)
    return margins


def _shown(auction: Auction, call: Call) -> Floats:
    """Shape (6, 1): what a call promises in each strain. A contra is much like a bid of its own."""
    bid = auction.standing.strain if auction.standing and call is CONTRA else call.strain
    shown = constants("auction")["shown"]
    promised = [0 if bid is None else shown[relation(int(bid), int(s))] for s in STRAINS]
    return np.array(promised, np.float32)[:, None]
