"""Solving from arrays, against a Python object for each position."""

import random
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

import belot

from .measuring import Figure, Runner, Workload, check, duration, race

_CARDS_PLAYED = 16
_LAPS = 10

_Arrays = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]
_Arguments = tuple[belot.Deal, belot.Strain, tuple[belot.Card, ...]]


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
