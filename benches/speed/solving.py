"""The solver on one thread, with positions and with arrays."""

import random
import time
from collections.abc import Iterator
from itertools import cycle
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

import belot
from belot.rules.play import core_of

from . import peer
from .measuring import Figure, Runner, Workload, check, duration, faster, race

_CARDS_PLAYED = 16
_LAPS = 10

_Arrays = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]
_Arguments = tuple[belot.Deal, belot.Strain, tuple[belot.Card, ...]]


def margin(workload: Workload) -> Iterator[Figure]:
    """The margin of a full deal in a suit, and the nodes that it takes."""
    deals = workload.deals("margin")
    positions = [belot.Position(deal, suit) for deal in deals for suit in peer.SUITS]
    ours = Runner(_margin, positions)
    theirs = Runner(lambda game: game.solve_all_suits(), [peer.dealt(deal) for deal in deals])
    race(ours, theirs)

    ns_points = [ns for answer in theirs.answers for ns, _ in answer["suits"]]
    for position, found, ns in zip(positions, ours.answers, ns_points, strict=True):
        check(found in peer.margins_for(ns, position), "colver's margin", position)
    yield faster("Margin of a full deal in a suit", ours.each, theirs.each / 4)
    nodes = [core_of(position).margin_and_nodes()[1] for position in positions]
    yield Figure("  nodes per deal", f"{fmean(nodes):,.0f}")


def leads(workload: Workload) -> Iterator[Figure]:
    """Every opening lead."""
    yield faster("Every opening lead", *_every_card(workload.deals("leads"), tricks=0))


def middle(workload: Workload) -> Iterator[Figure]:
    """Every card after three tricks, on ten times the deals."""
    deals = workload.deals("middle", 10 * workload.size)
    yield _mid_deal("Every card, after three tricks", deals, tricks=3)


def ending(workload: Workload) -> Iterator[Figure]:
    """Every card after six tricks, which is the cost of a call, on fifty times the deals."""
    deals = workload.deals("ending", 50 * workload.size)
    yield _mid_deal("Every card, after six tricks", deals, tricks=6)


def strains(workload: Workload) -> Iterator[Figure]:
    """No trumps and all trumps against a suit, on five times the deals."""
    deals = workload.deals("strains", 5 * workload.size)
    suit = Runner(_margin, _in_suits(deals))
    no_trumps, all_trumps = (
        Runner(_margin, [belot.Position(deal, strain) for deal in deals]) for strain in ("NT", "AT")
    )
    race(suit, no_trumps, all_trumps)

    for runner in (suit, no_trumps, all_trumps):
        for position, found in zip(runner.inputs, runner.answers, strict=True):
            _check_by_play(position, found)
    for work, runner in (("No trumps", no_trumps), ("All trumps", all_trumps)):
        against, ratio = f"a suit {duration(suit.each)}", runner.each / suit.each
        yield Figure(work, duration(runner.each), against, ratio)


def slowest(workload: Workload) -> Iterator[Figure]:
    """The slowest deal in a suit beside the mean, on fifty times the deals."""
    positions = _in_suits(workload.deals("slowest", 50 * workload.size))
    times = [_time_margin(position) for position in positions]
    # The single longest time is as likely a pause of the machine as a hard deal.
    suspects = sorted(range(len(times)), key=times.__getitem__)[-20:]
    seconds, index = max((min(times[i], _time_margin(positions[i])), i) for i in suspects)

    _check_by_play(positions[index], _margin(positions[index]))
    mean = fmean(times)
    work = f"Slowest deal in {len(positions):,}"
    yield Figure(work, duration(seconds), f"the mean {duration(mean)}", seconds / mean)


def _mid_deal(work: str, deals: list[belot.Deal], *, tricks: int) -> Figure:
    """A figure with no ratio: with few cards left, most of colver's time is its set-up."""
    ours, theirs = _every_card(deals, tricks=tricks)
    return Figure(work, duration(ours), f"colver {duration(theirs)}")


def _every_card(deals: list[belot.Deal], *, tricks: int) -> tuple[float, float]:
    chance = random.Random(tricks)
    positions = _in_suits(deals)
    for _ in range(4 * tricks):
        positions = [position.play(_any_card(position, chance)) for position in positions]
    ours = Runner(belot.solve_cards, positions)
    theirs = Runner(lambda game: game.solve_scores(), [peer.in_play(p) for p in positions])
    race(ours, theirs)

    for position, margins, answer in zip(positions, ours.answers, theirs.answers, strict=True):
        ns_points = dict(answer["scores"])
        check(set(map(peer.number, margins)) == set(ns_points), "colver's legal cards", position)
        for card, found in margins.items():
            agreeing = peer.margins_for(ns_points[peer.number(card)], position)
            check(found in agreeing, f"colver's margin after {card}", position)
    return ours.each, theirs.each


def _in_suits(deals: list[belot.Deal]) -> list[belot.Position]:
    return [belot.Position(deal, suit) for deal, suit in zip(deals, cycle(peer.SUITS))]


def _any_card(position: belot.Position, chance: random.Random) -> belot.Card:
    legal = position.legal_cards
    return legal[int(chance.random() * len(legal))]


def _margin(position: belot.Position) -> int:
    return belot.solve(position).margin


def _time_margin(position: belot.Position) -> float:
    started = time.perf_counter()
    _margin(position)
    return time.perf_counter() - started


def _check_by_play(position: belot.Position, found: int) -> None:
    ns, ew = position.play(*belot.solve(position).line).points
    check(ns - ew == found, "a best line that gives the margin", position)


def arrays(workload: Workload) -> Iterator[Figure]:
    """Every card after four tricks, from arrays and in a loop, on 500 times the deals."""
    count = 500 * workload.size
    positions = starts(workload, count)
    batches = [positions[lap::_LAPS] for lap in range(_LAPS)]
    ours, loop = Runner(_from_arrays, [*map(as_arrays, batches)]), Runner(_in_a_loop, batches)
    race(ours, loop, laps=_LAPS)

    for batch, rows, answers in zip(batches, ours.answers, loop.answers, strict=True):
        for start, row, margins in zip(batch, rows.tolist(), answers, strict=True):
            by_number = {int(card): margin for card, margin in margins.items()}
            check(row == [*map(by_number.get, range(32))], "the margins of solve_cards", start)
    times = duration(ours.seconds / count), f"a loop {duration(loop.seconds / count)}"
    yield Figure("Arrays, after four tricks", *times, loop.seconds / ours.seconds)


def starts(workload: Workload, count: int) -> list[_Arguments]:
    """Deals in each strain by turns, with four tricks of random play."""
    chance, strains = random.Random(workload.seed), cycle(["C", "D", "H", "S", "NT", "AT"])
    return [_start(deal, next(strains), chance) for deal in workload.deals("arrays", count)]


def _start(deal: belot.Deal, strain: str, chance: random.Random) -> _Arguments:
    position = belot.Position(deal, strain)
    for _ in range(_CARDS_PLAYED):
        position = position.play(chance.choice(position.legal_cards))
    return deal, position.strain, position.played


def as_arrays(batch: list[_Arguments]) -> _Arrays:
    """The masks, the strains and the cards played."""
    return (
        np.array([deal.masks for deal, _, _ in batch]),
        np.array([int(strain) for _, strain, _ in batch]),
        np.array([[*map(int, played)] for _, _, played in batch]),
    )


def _from_arrays(batch: _Arrays) -> NDArray[np.int32]:
    masks, strains, played = batch
    return belot.solve_cards_array(masks, strains, played=played, threads=1, progress=False)


def _in_a_loop(batch: list[_Arguments]) -> list[belot.CardMargins]:
    return [
        belot.solve_cards(belot.Position(deal, strain, played=played))
        for deal, strain, played in batch
    ]
