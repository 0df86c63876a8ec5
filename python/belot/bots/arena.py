"""Duplicate matches between two bots, and what they say about which is stronger."""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from belot import _core
from belot.arguments import check_count, check_seed, check_threads
from belot.bots.built_in import BuiltInBot
from belot.bots.hosting import Bot, check_bot, name_of, play_match
from belot.cards.seats import SEATS
from belot.exports import public
from belot.game.match import Match
from belot.game.round import Round
from belot.progress import progress_bar
from belot.records.sources import PathOrStream
from belot.records.writing import write
from belot.rules.presets import Rules, RulesLike
from belot.solver.estimates import Z_95, student_95
from belot.solver.executors import MAX_PENDING, Runner
from belot.values import Shown

_DEALS_STREAM = 2  # The streams below it seed the two bots.


@public
@dataclass(frozen=True, slots=True)
class ArenaResult(Shown):
    """How the first bot did against the second.

    Attributes:
        names: The names of the two bots.
        matches: The number of matches played.
        wins: How many the first bot won.
        deals: The number of deals in them, thrown-in deals included.
        points_per_deal: What the first bot wrote less what the second did, on average.
        points_interval: The 95% interval of that; `None` if there was only one set of deals.
        seed: The seed that plays the same deals again.
    """

    names: tuple[str, str]
    matches: int
    wins: int
    deals: int
    points_per_deal: float
    points_interval: tuple[float, float] | None
    seed: int

    @property
    def win_rate(self) -> float:
        """The share of the matches that the first bot won."""
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate."""
        prior = Z_95**2
        middle = self.wins + prior / 2
        reach = Z_95 * math.sqrt(self.wins * (1 - self.win_rate) + prior / 4)
        low, high = ((middle + side * reach) / (self.matches + prior) for side in (-1, 1))
        return min(max(low, 0.0), self.win_rate), max(min(high, 1.0), self.win_rate)


class _SetResult(NamedTuple):
    """The first bot's results on one set of deals."""

    matches: int
    wins: int
    deals: int
    points: int


@public
def arena(
    first: Bot | str,
    second: Bot | str,
    *,
    matches: int = 200,
    seed: int | None = None,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    record: PathOrStream | None = None,
) -> ArenaResult:
    """Play each set of deals twice, with the bots changing seats, so that luck cancels out.

    A bot plays both seats of its team. Two built-in bots share the matches among threads. A bot of
    your own plays every match in order on the calling thread, and is never copied, unless you give
    an `executor`.

    Args:
        first: The bot whose results are given, or a built-in bot's name.
        second: Its opponent.
        matches: How many matches to play. If that is odd, the last set is played only once.
        seed: Fixes the deals, and the choices of built-in bots that have no seed of their own.
        rules: A `Rules` or a preset's name.
        threads: How many cores to use; by default, all. The result does not depend on it.
        executor: A `concurrent.futures` executor or a Dask client to play the matches on, as in
            `tables`. It copies or shares the bots, so they must keep no state.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
        record: A path or an open file to `write` every match to, with the bots' names as tags.
    """
    bots = check_bot(first, "first"), check_bot(second, "second")
    matches = check_count(matches, "matches", minimum=1)
    contest = _Contest(bots, matches, check_seed(seed), Rules(rules), record is not None)
    sets = range((matches + 1) // 2)
    workers, results = min(check_threads(threads), len(sets)), []
    with ExitStack() as cleanup:
        if executor is None and workers > 1 and all(isinstance(b, BuiltInBot) for b in bots):
            executor, threads = cleanup.enter_context(ThreadPoolExecutor(workers)), 1
            contest = contest._replace(stop=(stop := Event()))
            cleanup.callback(stop.set)  # so that Ctrl-C need not wait for the matches under way
        runner = Runner(threads, executor, max(MAX_PENDING, 2 * workers))
        advance = cleanup.enter_context(progress_bar("Matches", matches, progress))
        finished = cleanup.enter_context(closing(runner.run(contest.play, sets, 1)))

        def tallied() -> Iterator[Match]:
            for _, played in finished:
                for result, kept in played:
                    results.append(result)
                    advance(result.matches)
                    yield from kept

        if record is None:
            deque(tallied(), maxlen=0)
        else:
            write(record, tallied())
    _, wins, deals, points = map(sum, zip(*results, strict=True))
    names = name_of(bots[0]), name_of(bots[1])
    interval = _points_interval(results, deals, points / deals)
    return ArenaResult(names, matches, wins, deals, points / deals, interval, contest.seed)


class _Contest(NamedTuple):
    bots: tuple[Bot, Bot]
    matches: int
    seed: int
    rules: Rules
    keeps_matches: bool
    stop: Event | None = None

    def play(self, sets: list[int], threads: int) -> list[tuple[_SetResult, list[Match]]]:
        """The result of each of these sets of deals, with its matches if they are kept."""
        first, second = (
            _seated(player, _core.random_word(self.seed, stream), threads)
            for stream, player in enumerate(self.bots)
        )
        return [self._play_set(first, second, number) for number in sets]

    def _play_set(self, first: Bot, second: Bot, number: int) -> tuple[_SetResult, list[Match]]:
        seed = _core.random_word(self.seed, _DEALS_STREAM + number)
        seatings = [(first, second), (second, first)][: self.matches - 2 * number]
        wins = deals = points = 0
        kept = []
        for team, seating in enumerate(seatings):
            match = play_match(seating, seed, self.rules, self.stop)
            wins += match.winner is not None and int(match.winner) == team
            deals += len(match.rounds)
            points += match.totals[team] - match.totals[1 - team]
            if self.keeps_matches:
                kept.append(_signed(match, seating))
        return _SetResult(len(seatings), wins, deals, points), kept


def _seated(player: Bot, seed: int, threads: int) -> Bot:
    """A built-in bot gets a seed, if it had none, and its share of the cores."""
    if not isinstance(player, BuiltInBot):
        return player
    seed = seed if player.options.seed is None else player.options.seed
    return BuiltInBot(player.name, player.options._replace(seed=seed, threads=threads))


def _signed(match: Match, teams: tuple[Bot, Bot]) -> Match:
    """The match with a tag for each seat that says which bot sat there."""
    tags = {seat.name: name_of(teams[int(seat.team)]) for seat in SEATS}
    rounds = (round.with_tags(tags) for round in match.rounds if isinstance(round, Round))
    return Match(match.rules, rounds=rounds)


def _points_interval(
    results: list[_SetResult], deals: int, mean: float
) -> tuple[float, float] | None:
    """Sets of deals are independent, but the deals within one are not."""
    if len(results) < 2:
        return None
    scatter = sum((result.points - mean * result.deals) ** 2 for result in results)
    reach = (
        student_95(len(results) - 1)
        * math.sqrt(scatter * len(results) / (len(results) - 1))
        / deals
    )
    return mean - reach, mean + reach
