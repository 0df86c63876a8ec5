"""Work that this version and the release can both do. It runs in their workers.

Each function sets up a job from a deal and its number. The job's answer is plain data.
"""

import gc
import random
import time
from collections.abc import Callable
from typing import TypeAlias, TypeVar

import belot

Job: TypeAlias = Callable[[], object]
Work: TypeAlias = Callable[[str, int], Job]

_Game = TypeVar("_Game", belot.Position, belot.Round)
_SUITS = "SHDC"


def timed(work: Work, deals: list[tuple[int, str]]) -> tuple[float, list[object]]:
    """The time of the jobs, without their set-up, and their answers."""
    jobs = [work(deal, number) for number, deal in deals]
    gc.freeze()  # or the collector's walks over the prepared jobs would be timed too
    started = time.perf_counter()
    answers = [job() for job in jobs]
    seconds = time.perf_counter() - started
    gc.unfreeze()
    return seconds, answers


def margin(deal: str, number: int) -> Job:
    """The margin in a suit."""
    position = _round(deal, number).position
    return lambda: belot.solve(position).margin


def every_card(deal: str, number: int, *, tricks: int = 0) -> Job:
    """The margin after each card, in a suit."""
    return _every_card(_round(deal, number, tricks).position)


def every_lead_in_no_trumps(deal: str, number: int) -> Job:
    """The margin after each of South's leads."""
    return _every_card(belot.Position(deal, "NT"))


def table(deal: str, number: int) -> Job:
    """All six strains."""
    hands = belot.Deal(deal)
    return lambda: [row.margin for row in belot.table(hands, threads=1).values()]


def position_play(deal: str, number: int) -> Job:
    """Eight tricks at random with `Position`."""
    position, chance = _round(deal, number).position, random.Random(number)
    return lambda: tuple(_played(position, 8, chance).points)


def round_play(deal: str, number: int) -> Job:
    """Eight tricks at random with `Round`."""
    round, chance = _round(deal, number), random.Random(number)
    return lambda: tuple(_played(round, 8, chance).position.points)


def advice_on_a_call(deal: str, number: int) -> Job:
    """Whether default advice on the first call is legal. Two versions may well advise otherwise."""
    return _advice(belot.Round("W", deal=deal), "S")


def advice_on_a_card(deal: str, number: int, *, tricks: int = 0) -> Job:
    """The same for a lead."""
    round = _round(deal, number, tricks)
    return _advice(round, round.position.turn)


def _round(deal: str, number: int, tricks: int = 0) -> belot.Round:
    """East's contract in a suit, which South has led to."""
    calls = "pass", _SUITS[number % len(_SUITS)], "pass", "pass", "pass"
    return _played(belot.Round("W", deal=deal).call(*calls), tricks, random.Random(number))


def _played(game: _Game, tricks: int, chance: random.Random) -> _Game:
    for _ in range(4 * tricks):
        game = game.play(chance.choice(game.legal_cards))
    return game


def _every_card(position: belot.Position) -> Job:
    return lambda: sorted(belot.solve_cards(position).values())


def _advice(round: belot.Round, seat: belot.Seat | str) -> Job:
    view, legal = round.view(seat), round.legal_calls + round.legal_cards
    return lambda: belot.advise(view, seed=1, threads=1, progress=False).best in legal
