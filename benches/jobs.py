"""What workers run. This file uses only the public API, so that any commit can import it.

A `Work` sets up a job from a deal and its number. The job's answer is plain data.
"""

import gc
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any, TypeAlias, TypeVar

import belot

Job: TypeAlias = Callable[[], object]
Work: TypeAlias = Callable[[str, int], Job]

_Game = TypeVar("_Game", belot.Position, belot.Round)
_SUITS = "SHDC"
_QUIET = {"threads": 1, "progress": False}
ROWS = 200
# The slowest deal that hill climbing has found, in no trumps.
_HARDEST_DEAL = "N:AQ9..JT8.K9 E:JT7.T9..JT8 S:.AQ7.K9.AQ7 W:K8.KJ8.AQ7."


def timed(work: Work, deals: list[tuple[int, str]]) -> tuple[float, list[object]]:
    """The time of the jobs, without their set-up, and their answers."""
    jobs = [work(deal, number) for number, deal in deals]
    gc.freeze()  # or the collector's walks over the prepared jobs would be timed too
    started = time.perf_counter()
    answers = [job() for job in jobs]
    seconds = time.perf_counter() - started
    gc.unfreeze()
    return seconds, answers


def timed_choice(name: str, seed: int, view: belot.View) -> tuple[str, float]:
    """A built-in bot's move on one thread, and the processor time that it took."""
    started = time.thread_time()
    move = belot.bot(name, seed=seed, threads=1).choose(view)
    return str(move), time.thread_time() - started


def timed_advice(view: belot.View) -> tuple[float, float]:
    """The processor time of default advice on one thread, and its costs' mean half-interval."""
    started = time.thread_time()
    best, *others = belot.advise(view, seed=1, threads=1, progress=False)
    seconds = time.thread_time() - started
    assert best.move in view.legal_calls + view.legal_cards
    return seconds, fmean((option.cost_high - option.cost_low) / 2 for option in others)


def timed_reviews(rounds: list[tuple[belot.Round, tuple[int, int]]]) -> float:
    """The processor time of default reviews of rounds, each with its totals, on one thread."""
    started = time.process_time()
    for round, totals in rounds:
        belot.review(round, totals=totals, seed=1, threads=1, progress=False)
    return time.process_time() - started


def margin(deal: str, number: int) -> Job:
    """The margin in a suit."""
    position = _round(deal, number).position
    return lambda: belot.solve(position).margin


def every_card(deal: str, number: int, *, tricks: int = 0) -> Job:
    """The margin after each card, in a suit."""
    return _every_card(_round(deal, number, tricks).position)


def hardest_deal(deal: str, number: int) -> Job:
    """The margin after each of South's leads in the hardest deal known, whatever deal is given."""
    return _every_card(belot.Position(_HARDEST_DEAL, "NT"))


def table(deal: str, number: int) -> Job:
    """All six strains."""
    hands = belot.Deal(deal)
    return lambda: [row.margin for row in belot.table(hands, threads=1).values()]


def rows(seed: int, number: int, *, goal: str, strains: Sequence[str]) -> Job:
    """Whether South makes each of `ROWS` deals, as the goal's values tell it."""
    masks, strain = belot.deal_masks(ROWS, seed=seed), strains[number % len(strains)]
    if goal == "margin":
        return lambda: (belot.solve_array(masks, strain, **_QUIET) > 0).tolist()
    contract, least = belot.Contract(strain, "S"), {"makes": 1, "score": 0}[goal]
    return lambda: (belot.solve_array(masks, contract, goal=goal, **_QUIET) >= least).tolist()


def two_hands_study(case: tuple[str, Any], number: int) -> Job:
    """The mean margin with North-South's hands known. A case is a deal and the masks that fit."""
    hands = {seat: belot.Deal(case[0])[seat] for seat in "SN"}
    return lambda: round(belot.study(hands, _any_strain(number), **_QUIET).margin.value, 6)


def two_hands_array(case: tuple[str, Any], number: int) -> Job:
    """The same from an array."""
    return lambda: round(float(belot.solve_array(case[1], _any_strain(number), **_QUIET).mean()), 6)


def view_study(case: tuple[str, Any], number: int, *, weighted: bool) -> Job:
    """The cards that have a score in the study of a view after four tricks."""
    view = after_four_tricks(case[0], number)
    cards = partial(belot.study_cards, view, weighted=weighted, **_QUIET)
    return lambda: [int(card) for card, each in cards().items() if each.score]


def view_array(case: tuple[str, Any], number: int) -> Job:
    """The cards that have a margin in an array of the same deals."""
    view, masks = after_four_tricks(case[0], number), case[1]
    played = masks[:, :1].astype("int8") * 0 + [int(card) for card in view.played]

    def job() -> list[int]:
        margins = belot.solve_cards_array(masks, view.contract.strain, played=played, **_QUIET)
        return (~margins.mask[0]).nonzero()[0].tolist()

    return job


def after_four_tricks(deal: str, number: int) -> belot.View:
    """The view of the seat on turn after random play, in a suit, no trumps or all trumps."""
    start = belot.Round("W", deal=deal).call("pass", _any_strain(number), "pass", "pass", "pass")
    round = _played(start, 4, random.Random(number))
    return round.view(round.turn)


def _any_strain(number: int) -> str:
    return (_SUITS[number % len(_SUITS)], "NT", "AT")[number % 3]


def position_play(deal: str, number: int) -> Job:
    """Eight tricks at random with `Position`."""
    position, chance = _round(deal, number).position, random.Random(number)
    return lambda: tuple(_played(position, 8, chance).points)


def round_play(deal: str, number: int) -> Job:
    """Eight tricks at random with `Round`."""
    round, chance = _round(deal, number), random.Random(number)
    return lambda: tuple(_played(round, 8, chance).position.points)


def advice_on_a_call(deal: str, number: int) -> Job:
    """Whether default advice on the first call is legal. Two versions may advise differently."""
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
