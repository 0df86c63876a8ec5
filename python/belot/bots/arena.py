"""Duplicate matches between two bots."""

import math
from collections import Counter, deque
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple

from belot import BelotError, Match, Rules, _core, read, write
from belot.arguments import check_count, check_path_or_stream, check_seed, check_threads
from belot.bots.players import Bot, BuiltInBot, bot as built_in, check_bot, name_of, play_turn
from belot.cards.seats import SEATS, TEAMS
from belot.progress import progress_bar
from belot.records.reading import Reader
from belot.records.sources import PathOrStream
from belot.rules.presets import RulesLike
from belot.solver.estimates import student_95, wilson_95
from belot.solver.executors import MAX_PENDING, Runner
from belot.values import Shown, public

_DEALS_STREAM = 2  # The streams below it seed the two bots.
_MAX_THROWN_IN = 500


@public
@dataclass(frozen=True, slots=True)
class ArenaResult(Shown):
    """How the first bot did against the second.

    Attributes:
        names: The names of the two bots.
        matches: The number of matches played.
        wins: How many the first bot won.
        deals: The number of deals in them, thrown-in deals included.
        points_per_deal: The first bot's written points less the second's, on average.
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
        return wilson_95(self.wins, self.matches)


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
        record: A path or an open file to add each match to as it ends, with the bots' names.
    """
    bots = check_bot(first, "first"), check_bot(second, "second")
    matches = check_count(matches, "matches", minimum=1)
    contest = _Contest(bots, check_seed(seed), Rules(rules))
    workers, wins = min(check_threads(threads), matches), 0
    # The deals and the first bot's lead in each set. Its two matches are not independent.
    deals, points = Counter[int](), Counter[int]()
    with ExitStack() as cleanup:
        file = None if record is None else check_path_or_stream(record, "record", "write")
        if isinstance(file, Path):
            file = cleanup.enter_context(_open_to_append(file))
        if executor is None and workers > 1 and all(isinstance(b, BuiltInBot) for b in bots):
            executor, threads = cleanup.enter_context(ThreadPoolExecutor(workers)), 1
            contest = contest._replace(stop=(stop := Event()))
            cleanup.callback(stop.set)  # so that Ctrl-C need not wait for the matches under way
        runner = Runner(threads, executor, max(MAX_PENDING, 2 * workers))
        advance = cleanup.enter_context(progress_bar("Matches", matches, progress))
        played = runner.run(contest.play, iter(range(matches)))
        for number, match in cleanup.enter_context(closing(played)):
            pair, team = divmod(number, 2)
            wins += match.winner is TEAMS[team]
            deals[pair] += len(match.rounds)
            points[pair] += match.totals[team] - match.totals[1 - team]
            if file is not None:
                write(file, match)
                file.flush()
            advance(1)
    names, mean = (name_of(bots[0]), name_of(bots[1])), points.total() / deals.total()
    interval = None
    if (sets := len(deals)) > 1:
        squares = sum((points[pair] - mean * deals[pair]) ** 2 for pair in deals)
        width = student_95(sets - 1) * math.sqrt(squares * sets / (sets - 1)) / deals.total()
        interval = mean - width, mean + width
    return ArenaResult(names, matches, wins, deals.total(), mean, interval, contest.seed)


def _open_to_append(path: Path) -> IO[bytes]:
    """A new file, or the end of a record. One that is not in UTF-8 is converted first."""
    if old := path.is_file() and path.read_bytes():
        reader = Reader(path)
        last = deque(reader.entries(), maxlen=1)
        if reader.source.is_table:
            raise BelotError(f"{path} is not a record, so matches cannot be added to it")
        if b"\0" in old or old.decode(errors="ignore").encode() != old:
            if not last:  # Comments alone would be lost in converting it.
                raise BelotError(f"save {path} as UTF-8, so that matches can be added to it")
            write(path, read(path))
    # The buffer holds a whole match, so that a killed arena leaves no part of one.
    file = path.open("ab", buffering=1 << 20)
    file.write(b"\n" if old else b"")
    return file


class _Contest(NamedTuple):
    """What every match needs. Another thread may set `stop` to end those under way."""

    bots: tuple[Bot, Bot]
    seed: int
    rules: Rules
    stop: Event | None = None

    def play(self, number: int, threads: int) -> Match:
        """Matches 2n and 2n + 1 share their deals. The first bot is North-South in match 2n."""
        teams = [self._bot(index, threads) for index in ((1, 0) if number % 2 else (0, 1))]
        tags = {seat.name: name_of(teams[int(seat.team)]) for seat in SEATS}
        seed = _core.random_word(self.seed, _DEALS_STREAM + number // 2)
        match, thrown_in = Match(self.rules, dealer=SEATS[seed % len(SEATS)]), 0
        while not match.is_over:
            round = match.next_round(seed=_core.random_word(seed, len(match.rounds)), tags=tags)
            while (seat := round.turn) is not None:
                if self.stop is not None and self.stop.is_set():
                    raise CancelledError
                round = play_turn(teams[int(seat.team)], round, seat, match.totals)
            thrown_in = thrown_in + 1 if round.is_thrown_in else 0
            if thrown_in == _MAX_THROWN_IN:
                names = " and ".join(map(name_of, teams))
                raise BelotError(f"{names} passed {thrown_in} deals in a row, so no match can end")
            match = match.add(round)
        return match

    def _bot(self, index: int, threads: int) -> Bot:
        """A built-in bot gets a seed, if it had none, and its share of the cores."""
        if not isinstance(bot := self.bots[index], BuiltInBot):
            return bot
        seed = _core.random_word(self.seed, index) if bot.seed is None else bot.seed
        samples, weighted = bot.samples, bot.weighted
        return built_in(bot.name, seed=seed, samples=samples, weighted=weighted, threads=threads)
