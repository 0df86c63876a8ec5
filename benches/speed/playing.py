"""Random legal play through the public classes."""

import random
from collections.abc import Iterator
from itertools import cycle

import colver

import belot

from . import peer
from .measuring import Figure, Runner, Workload, check, race

_CARDS = 32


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
