"""Views and moves as the numbers that a model reads and writes."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.cards.card import CARDS, Card, mask_of
from belot.cards.contracts import CALLS, PASS, Call
from belot.cards.seats import SEATS
from belot.errors import IllegalMoveError
from belot.game.round import Round
from belot.game.view import View, speeches_of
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


MOVES: tuple[Card | Call, ...] = (*CARDS, *CALLS)
"""The move that each action stands for."""

_MOST_POINTS = 2**30
_ENDS = [*accumulate(length for _, length in _core.OBSERVATION_PARTS)]
SIZE = _ENDS[-1]
LAYOUT: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - length, end)
        for (name, length), end in zip(_core.OBSERVATION_PARTS, _ENDS, strict=True)
    }
)


@cache
def stages() -> _core.Stages:
    """The rules of the auction, as the core holds them."""
    return _core.Stages(stage_table())


def info_set_of(view: View) -> _core.InfoSet:
    """The view as the core takes it. This is all that a network or a model learns of the round."""
    rules, totals = view.rules, view.totals
    return _core.InfoSet(
        seat=int(view.seat),
        hand=view.hand.mask,
        leader=int(view.leader),
        calls=bytes(map(int, view.calls)),
        played=bytes(map(int, view.played)),
        announcements=speeches_of(view),
        belots=mask_of(card for _, card in view.belots),
        rules=rules,
        shows_declared_cards=rules.shows_declared_cards,
        needs=totals and (rules.target - totals.ns, rules.target - totals.ew),
        hanging=min(view.hanging, _MOST_POINTS),
    )


def observation_of(view: View) -> NDArray[np.float32]:
    """The view as a row of `LAYOUT`."""
    return _core.observation(stages(), info_set_of(view))


def after_action(round: Round, action: int) -> Round:
    """The round after an action. An illegal one is refused with the rule that it breaks."""
    move = MOVES[action]
    try:
        return round.call(move) if isinstance(move, Call) else round.play(move)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"action {action} is {move}: {error}") from None
