"""The rules of the auction as a table, which Rust follows in a play-out."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from belot.cards.contracts import CALLS, PASS
from belot.cards.seats import SEATS
from belot.rules.bidding import Auction


@cache
def stage_table() -> NDArray[np.int16]:
    """A row for each stage that an auction can reach, as `_core.Player` describes it."""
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
        rows.append([int(auction.turn or -1), *standing, *leads_to])
    return np.array(rows, np.int16)


def _stage_of(auction: Auction) -> object:
    """All that the rest of an auction depends on."""
    passes = next((n for n, call in enumerate(reversed(auction.calls)) if call is not PASS), None)
    return auction.turn, auction.standing, len(auction.calls) if passes is None else passes
