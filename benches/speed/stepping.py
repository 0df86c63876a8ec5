"""Stepping many rounds at once, with an observation and a mask for each step."""

import random
from collections.abc import Iterator
from itertools import cycle

import colver
import numpy as np
from numpy.typing import NDArray

import belot

from . import peer
from .measuring import Figure, Runner, Workload, check, race

_ROUNDS = 1024
_CARDS = 32


def envs(workload: Workload) -> Iterator[Figure]:
    """Steps per second of 1,024 rounds in `Envs`, against colver's `step` and its mask."""
    seed = workload.deals("envs", 1)[0].masks[0]
    stepped, rehearsed = (belot.Envs(_ROUNDS, seed=seed) for _ in range(2))
    chance = np.random.default_rng(seed)
    ours = Runner(stepped.step, [_rehearse(rehearsed, chance) for _ in range(5 * workload.size)])

    deals = zip(workload.deals("envs", 20 * workload.size), cycle(peer.SUITS))
    starts = [belot.Position(deal, belot.Contract(suit, "S")) for deal, suit in deals]
    choose = random.Random(seed)
    theirs = Runner(_replay, [(peer.in_play(start), _line(start, choose)) for start in starts])
    race(ours, theirs)

    check(all(theirs.answers), "finished deals", "colver")
    for row, observation in enumerate(stepped.observations):
        round = stepped.round(row)
        check((round.view(round.turn).observation() == observation).all(), "its view's row", round)
    our_speed, their_speed = _ROUNDS / ours.each, _CARDS / theirs.each
    speeds = f"{our_speed:,.0f} steps/s", f"colver {their_speed:,.0f}"
    yield Figure("Envs, observed and masked", *speeds, our_speed / their_speed)


def _rehearse(envs: belot.Envs, chance: np.random.Generator) -> NDArray[np.intp]:
    """Take random legal actions, so that choosing them is not timed."""
    actions = (chance.uniform(1, 2, envs.action_masks.shape) * envs.action_masks).argmax(axis=1)
    envs.step(actions)
    return actions


def _line(start: belot.Position, chance: random.Random) -> list[int]:
    game, actions = peer.in_play(start), []
    for _ in range(_CARDS):
        actions.append(chance.choice(game.legal_actions()))
        game.step(actions[-1])
    return actions


def _replay(rehearsal: tuple[colver.Env, list[int]]) -> bool:
    game, actions = rehearsal
    for action in actions:
        game.legal_action_mask()
        game.step(action)  # It returns the observation.
    return game.is_terminal()
