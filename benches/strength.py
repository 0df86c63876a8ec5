"""A bot against the `solver` bot of release 0.1.0, with the processor time of each.

python -m benches.strength --matches 600 --seed 1
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

import click

import belot
from belot.arguments import check_threads
from benches import release


class Timed:
    """One team: a bot in North or East, and beside it either the same bot or another.

    Matches run on threads. With `workers`, a move borrows one and is made by the release.
    """

    def __init__(
        self, name: str, seed: int, partner: str | None, workers: SimpleQueue[release.Worker] | None
    ) -> None:
        self.name = f"{name} of {release.NAME}" if workers else name
        self.seconds: list[float] = []
        self._bot, self._seed, self._workers = name, seed, workers
        self._partner = belot.bot(partner) if partner else None

    def choose(self, view: belot.View) -> str:
        """The move of whichever of the two is on turn."""
        if self._partner and str(view.seat) in "SW":
            return str(self._partner.choose(view))
        if self._workers:
            from benches.strength import timed_choice as by_name  # Not as a part of `__main__`.

            worker = self._workers.get()
            try:
                move, seconds = worker.call(by_name, self._bot, self._seed, _without_totals(view))
            finally:
                self._workers.put(worker)
        else:
            move, seconds = timed_choice(self._bot, self._seed, view)
        self.seconds.append(seconds)
        return move


def timed_choice(name: str, seed: int, view: belot.View) -> tuple[str, float]:
    """A built-in bot's move on one thread, and the processor time that it took."""
    started = time.thread_time()
    move = belot.bot(name, seed=seed, threads=1).choose(view)
    return str(move), time.thread_time() - started


def _without_totals(view: belot.View) -> belot.View:
    build, arguments = view.__reduce__()
    return build(*arguments, totals=None)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--bot", default="solver", help="The bot of this checkout.")
@click.option("--partner", help="A bot that partners both, in place of their twins.")
@click.option("--matches", default=600)
@click.option("--seed", default=1)
@click.option("--threads", default=check_threads(None), help="Matches at a time.")
@click.option("--record", type=Path, help="A file to keep the matches in.")
@click.option("--release-venv", type=Path, help="An environment that already has the release.")
def main(
    bot: str,
    partner: str | None,
    matches: int,
    seed: int,
    threads: int,
    record: Path | None,
    release_venv: Path | None,
) -> None:
    """Print the arena's result under the basic rules, and each side's seconds a match."""
    build, workers = release.released(release_venv), SimpleQueue[release.Worker]()
    teams = Timed(bot, seed, partner, None), Timed("solver", seed, partner, workers)
    with ExitStack() as cleanup:
        for _ in range(threads):
            workers.put(cleanup.enter_context(release.Worker(build)))
        pool = cleanup.enter_context(ThreadPoolExecutor(threads))
        click.echo(belot.arena(*teams, matches=matches, seed=seed, executor=pool, record=record))
    for team in teams:
        click.echo(f"{team.name}: {sum(team.seconds) / matches:.2f} s of processor time a match")


if __name__ == "__main__":
    main()
