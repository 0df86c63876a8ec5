"""Duplicate matches between two bots, and what they say about which is stronger."""

import math
import pickle
import random
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from belot import _core
from belot.analysis.estimates import Z_95, student_95
from belot.analysis.progress import progress_bar
from belot.arguments import check_count, check_seed, check_threads
from belot.bots import Bot, bot
from belot.bots.base import BuiltInBot
from belot.bots.hosting import name_of, play_match
from belot.bots.workers import can_fork, forked_map
from belot.errors import wrong_type
from belot.rules import Rules, RulesLike
from belot.values import public

_DEALS_STREAM = 2  # The streams below it seed the two bots.


@public
@dataclass(frozen=True, slots=True)
class ArenaResult:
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

    def __str__(self) -> str:
        from belot.display.arena import arena_text

        return arena_text(self)


class _Tally(NamedTuple):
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
    progress: bool | None = None,
) -> ArenaResult:
    """Play each set of deals twice, with the bots changing seats, so that luck cancels out.

    A bot plays both seats of its team. On Linux the matches are shared among processes, unless a
    bot changes as it plays or cannot be pickled: such a bot is never copied. A bot that keeps its
    state elsewhere, in a global for example, needs `threads=1`.

    Args:
        first: The bot whose results are given, or a built-in bot's name.
        second: Its opponent.
        matches: How many matches to play. If that is odd, the last set is played only once.
        seed: Fixes the deals, and the choices of built-in bots that have no seed of their own.
        rules: A `Rules` or a preset's name.
        threads: How many cores to use; by default, all. The result does not depend on it.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    bots = _check_bot(first, "first"), _check_bot(second, "second")
    matches = check_count(matches, "matches", minimum=1)
    contest = _Contest(bots, matches, check_seed(seed), Rules(rules))
    tallies = []
    with ExitStack() as cleanup:
        results = contest.play(check_threads(threads), cleanup)
        advance = cleanup.enter_context(progress_bar("Matches", matches, progress))
        for tally in results:
            tallies.append(tally)
            advance(tally.matches)

    _, wins, deals, points = map(sum, zip(*tallies, strict=True))
    names = name_of(bots[0]), name_of(bots[1])
    interval = _points_interval(tallies, deals, points / deals)
    return ArenaResult(names, matches, wins, deals, points / deals, interval, contest.seed)


class _Contest(NamedTuple):
    bots: tuple[Bot, Bot]
    matches: int
    seed: int
    rules: Rules

    def play(self, threads: int, cleanup: ExitStack) -> Iterator[_Tally]:
        """The tally of each set of deals, in order."""
        sets = range((self.matches + 1) // 2)
        may_copy = threads > 1 and can_fork()
        if may_copy and not all(isinstance(player, BuiltInBot) for player in self.bots):
            # Copies of a bot that learns, logs or draws random numbers would drift apart.
            before = _state_of(self.bots)
            yield self._play_set(sets[0], threads)
            sets, may_copy = sets[1:], before is not None and before == _state_of(self.bots)
        if may_copy and len(sets) > 1:
            yield from cleanup.enter_context(forked_map(self._play_set, sets, threads))
        else:
            yield from (self._play_set(number, threads) for number in sets)

    def _play_set(self, number: int, threads: int = 1) -> _Tally:
        first, second = (
            player._in_arena(_core.random_word(self.seed, stream), threads)
            if isinstance(player, BuiltInBot)
            else player
            for stream, player in enumerate(self.bots)
        )
        seed = _core.random_word(self.seed, _DEALS_STREAM + number)
        seatings = [(first, second), (second, first)][: self.matches - 2 * number]
        wins = deals = points = 0
        for team, seating in enumerate(seatings):
            match = play_match(seating, seed, self.rules)
            wins += match.winner is not None and match.winner._index == team
            deals += len(match.rounds)
            points += match.totals[team] - match.totals[1 - team]
        return _Tally(len(seatings), wins, deals, points)


def _check_bot(player: Bot | str, name: str) -> Bot:
    if isinstance(player, str):
        return bot(player)
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise wrong_type(name, "a bot's name, or an instance with a choose(view) method", player)
    return player


def _state_of(bots: tuple[Bot, Bot]) -> bytes | None:
    """The bots' attributes, and the two shared generators that a bot might draw from."""
    try:
        return pickle.dumps((bots, random.getstate(), np.random.get_state()))
    except Exception:  # A user's object can fail to pickle in any way.
        return None


def _points_interval(tallies: list[_Tally], deals: int, mean: float) -> tuple[float, float] | None:
    """Sets of deals are independent, but the deals within one are not."""
    if len(tallies) < 2:
        return None
    scatter = sum((tally.points - mean * tally.deals) ** 2 for tally in tallies)
    reach = (
        student_95(len(tallies) - 1)
        * math.sqrt(scatter * len(tallies) / (len(tallies) - 1))
        / deals
    )
    return mean - reach, mean + reach
