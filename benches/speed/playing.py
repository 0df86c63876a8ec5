"""Random legal play, through the public classes and through `Envs`."""

import random
from collections.abc import Iterator
from itertools import cycle

import colver
import numpy as np
from numpy.typing import NDArray

import belot

from . import peer
from .measuring import Figure, Runner, Workload, check, race

_CARDS = 32
_ROUNDS = 1024


def play(workload: Workload) -> Iterator[Figure]:
    """Cards per second with `Position` and with `Round`, on twenty times the deals."""
    deals = workload.deals("play", 20 * workload.size)
    rounds = [
        belot.Round("W", deal=deal).call(suit, "pass", "pass", "pass")
        for deal, suit in zip(deals, cycle(peer.SUITS))
    ]
    choose = random.Random(workload.seed).choice

    def play_ours(game: belot.Position | belot.Round) -> belot.Position | belot.Round:
        for _ in range(_CARDS):
            game = game.play(choose(game.legal_cards))
        return game

    def play_theirs(game: colver.Env) -> colver.Env:
        for _ in range(_CARDS):
            game.step(choose(game.legal_actions()))
        return game

    by_position = Runner(play_ours, [round.position for round in rounds])
    by_round = Runner(play_ours, rounds)
    theirs = Runner(play_theirs, [peer.in_play(round.position) for round in rounds])
    race(by_position, by_round, theirs)

    check(all(game.is_terminal() for game in theirs.answers), "finished deals", "colver")
    for end in by_position.answers + [round.position for round in by_round.answers]:
        ns, ew = end.points
        ns_points = peer.in_play(end).get_points()[0]
        check(ns - ew in peer.margins_for(ns_points, end), "colver's points", end)
    for name, ours in (("Position", by_position), ("Round", by_round)):
        speeds = f"{_CARDS / ours.each:,.0f} cards/s", f"colver {_CARDS / theirs.each:,.0f}"
        yield Figure(f"Random play, {name}", *speeds, theirs.each / ours.each)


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
