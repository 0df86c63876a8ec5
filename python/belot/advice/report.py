"""A summary of many reviews: what each player's choices cost, and each match's skill and luck."""

import pickle
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import numpy as np

from belot import Match, Round, Tally
from belot.advice.review import Decision, SeatsLike, review
from belot.arguments import check_iterable, check_threads, to_list
from belot.cards.seats import SEATS, Seat, Team
from belot.errors import BelotError, Message, listed, short_repr
from belot.game.context import name_key, names_of, seats_named
from belot.optional import DataFrame, data_frame
from belot.progress import progress_bar
from belot.records.reading import Reader
from belot.records.sources import PathOrStream
from belot.solver.estimates import Estimate, estimate_of
from belot.solver.executors import Runner
from belot.values import Shown, public

Games = PathOrStream | Match | Round | Tally | Reader

DEFAULT_SAMPLES = 24
MAX_MISTAKES = 1000
STAGES = "calls", "leads", "play"
_OUTLIER = 5.0  # The cost of a typical mistake, which a player's few deals may happen to lack.
_SKILL_STEP = 2.0**-30  # Multiples of it add without rounding, so that result == skill + luck.


@public
@dataclass(frozen=True, slots=True)
class PlayerReport(Shown):
    """What one player's choices cost, in written points.

    Attributes:
        name: The name as it was first spelt.
        deals: How many deals were reviewed. A name at two seats counts a deal twice.
        loss: The mean cost of a deal's choices, with its 95% interval.
        loss_in: Its parts: `"calls"`, `"leads"` (a deal's first card) and the other `"play"`.
        mistakes: The decisions that were mistakes, the costliest first; at most 1,000 of them.
        places: For each of those, its file (`""` if none) and the number of its round there.
        mistake_count: How many mistakes there were in all.
        calls_not_judged: How many calls count as no loss, as their five cards are unknown.
    """

    name: str
    deals: int
    loss: Estimate
    loss_in: Mapping[str, Estimate] = field(hash=False)
    mistakes: tuple[Decision, ...]
    places: tuple[tuple[str, int], ...]
    mistake_count: int
    calls_not_judged: int


@public
class MatchReport(NamedTuple):
    """A match, or a run of separate rounds with the same players.

    Attributes:
        file: Its file; `""` if there is none.
        round: The number of its first round there.
        ns: The names of South and North in its last round.
        ew: Those of East and West.
        deals: How many finished rounds it has.
        reviewed: How many of them have their cards. The result of the others counts as luck.
        result: What North-South wrote in those rounds, less what East-West wrote.
        skill: What East-West's choices cost, less what North-South's did.
        luck: The rest of the result.
    """

    file: str
    round: int
    ns: tuple[str, ...] = ()
    ew: tuple[str, ...] = ()
    deals: int = 0
    reviewed: int = 0
    result: int = 0
    skill: float = 0.0
    luck: float = 0.0


@public
@dataclass(frozen=True, slots=True)
class Report(Shown, Mapping[str, PlayerReport]):
    """The `players`, least loss first, and the `matches`. `report[name]` is one player."""

    players: tuple[PlayerReport, ...]
    matches: tuple[MatchReport, ...]

    def to_pandas(self) -> DataFrame:
        """A row for each player: the name, deals, mistakes, and each loss with its interval."""
        losses = [loss + end for loss in ("loss", *STAGES) for end in ("", "_low", "_high")]
        figures = ((p, np.ravel([p.loss, *p.loss_in.values()])) for p in self.players)
        rows = [(p.name, p.deals, p.mistake_count, *each) for p, each in figures]
        return data_frame(rows, columns=["name", "deals", "mistakes", *losses])

    def __getitem__(self, name: str | Seat) -> PlayerReport:
        for player in self.players:
            if name_key(player.name) == name_key(str(getattr(name, "name", name))):
                return player
        raise KeyError(f"no player is called {short_repr(name)}: the report has {listed(self)}")

    def __iter__(self) -> Iterator[str]:
        return (player.name for player in self.players)

    def __len__(self) -> int:
        return len(self.players)


class Game(NamedTuple):
    """A round with its match's number, its file and number there, and the seats to report on."""

    round: Round | Tally
    match: int
    place: tuple[str, int]
    seats: Sequence[Seat] = SEATS


def report(
    games: Games | Iterable[Games],
    *,
    seats: SeatsLike | None = None,
    samples: int | None = None,
    seed: int | None = None,
    weighted: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Report:
    """Review every round, and add up the costs by player and by match.

    Args:
        games: A path, an open file, a match or a round, or any number of them.
        seats: The players' names, seats or team to report on; by default, everybody.
        samples: The `samples` of each `review`; 24 by default.
        seed: Makes the report repeatable.
        weighted: Whether to weight deals by how well they explain the others' calls and play.
        threads: How many threads work; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    words = [] if seats is None else to_list(seats, Seat | Team, "seats", "names", limit=1000)
    summary, workers = Summary(), check_threads(threads)
    work = partial(decisions_of, samples=samples, seed=seed, weighted=weighted)
    with TemporaryFile() as spool, ThreadPoolExecutor(workers) as pool:
        # Read everything first, to refuse a bad file before the slow work, but keep it on disk.
        total = sum(spool.write(pickle.dumps(game)) > 0 for game in rounds_of(games, words))
        spool.seek(0)
        stored = (pickle.load(spool) for _ in range(total))
        reviews = Runner(max(1, workers // total), pool, 4 * workers).run(work, stored)
        with closing(reviews), progress_bar("Rounds", total, progress) as advance:
            for game, decisions in reviews:
                summary.add(game, decisions)
                advance(1)
    return summary.report()


def rounds_of(games: Any, words: Sequence[str] = ()) -> Iterator[Game]:
    """The rounds in which a player, seat or team that `words` name sits; all if there are none."""
    unseen, has_moves = [*words], False
    for game in _games(games):
        named = {word: seats_named(word, game.round) for word in words}
        unseen = [word for word in unseen if not named[word]]
        has_moves |= isinstance(game.round, Round) and bool(game.round.auction.calls)
        if seats := [seat for some in named.values() for seat in some] if words else SEATS:
            yield game._replace(seats=seats)
    if not has_moves:
        text = "there are no calls or cards to review: a report needs the deals and their moves"
        raise BelotError(Message(text, "no_moves"))
    if unseen:
        raise BelotError(f"{short_repr(unseen[0])} is not a seat, a team or a player here")


def _games(games: Any) -> Iterator[Game]:
    """Every round. A match ends where the totals do not follow on, or else the names change."""
    if isinstance(games, str) or hasattr(games, "read") or not isinstance(games, Iterable):
        games = [games]
    match, numbers_outside_files, expected = 0, count(1), object()
    for item in check_iterable(games, "games", "a path, matches or rounds", ordered=True):
        file, numbers, rounds = "", numbers_outside_files, iter([item])
        if isinstance(item, Match):
            rounds, expected = iter(item.rounds), None
        elif not isinstance(item, Round | Tally):
            reader, numbers = item if isinstance(item, Reader) else Reader(item), count(1)
            file, rounds, expected = reader.name, (entry.round for entry in reader.entries()), None
        for round, number in zip(rounds, numbers, strict=False):
            state = round.totals or names_of(round)
            match += state != expected
            score = round.totals and round.score
            expected = (state[0] + score.ns, state[1] + score.ew) if score else state
            yield Game(round, match, (file, number))


def decisions_of(
    game: Game, threads: int | None, samples: int | None = None, **options: Any
) -> Sequence[Decision]:
    """The review of a round. A tally has no decisions."""
    if isinstance(game.round, Tally):
        return ()
    samples = DEFAULT_SAMPLES if samples is None else samples
    return review(game.round, samples=samples, threads=threads, progress=False, **options)


class Summary:
    """The running totals of a report."""

    def __init__(self) -> None:
        self._players, self._matches = dict[str, _Player](), dict[int, MatchReport]()

    def add(self, game: Game, decisions: Sequence[Decision]) -> None:
        """Count a round. One that is not finished counts for its players, but not for its match."""
        (round, number, place, seats), names = game, names_of(game.round)
        for seat, name in zip(SEATS, names, strict=True):
            if seat in seats and (own := [d for d in decisions if d.seat is seat]):
                self._players.setdefault(name_key(name), _Player(name)).add(own, place)
        if isinstance(round, Tally) or round.is_over:
            old = self._matches.get(number, MatchReport(*place))
            result = old.result + (round.score.ns - round.score.ew if round.score else 0)
            gain = sum(d.cost if int(d.seat.team) else -d.cost for d in decisions)
            skill = old.skill + gain // _SKILL_STEP * _SKILL_STEP
            about = *old[:2], names[::2], names[1::2], old.deals + 1, old.reviewed + bool(decisions)
            self._matches[number] = MatchReport(*about, result, skill, result - skill)

    def report(self) -> Report:
        """The report on the rounds so far."""
        players = sorted(map(_Player.report, self._players.values()), key=lambda p: p.loss)
        return Report(tuple(players), tuple(m for m in self._matches.values() if m.reviewed))


class _Player:
    def __init__(self, name: str) -> None:
        self.name, self.losses, self.verdicts = name, array("d"), Counter[str]()
        self.costliest: list[tuple[Decision, tuple[str, int]]] = []

    def add(self, decisions: list[Decision], place: tuple[str, int]) -> None:
        losses = [0.0] * len(STAGES)
        for d in decisions:
            losses[0 if d.view.is_bidding else 2 if d.view.played else 1] += d.cost
            self.verdicts[d.verdict] += 1
        self.costliest += [(d, place) for d in decisions if d.verdict == "mistake"]
        self.costliest = sorted(self.costliest, key=lambda kept: -kept[0].cost)[:MAX_MISTAKES]
        self.losses.extend(losses)

    def report(self) -> PlayerReport:
        table = np.array(self.losses).reshape(-1, len(STAGES))
        weights, columns = np.ones(len(table)), [table.sum(axis=1), *table.T]
        means = (estimate_of(column, weights, _OUTLIER, is_exact=False) for column in columns)
        loss, *parts = (mean._replace(low=max(mean.low, 0.0)) for mean in means)
        loss_in = dict(zip(STAGES, parts, strict=True))
        mistakes, places = tuple(zip(*self.costliest, strict=True)) or ((), ())
        counts = self.verdicts["mistake"], self.verdicts["not judged"]
        return PlayerReport(self.name, len(table), loss, loss_in, mistakes, places, *counts)
