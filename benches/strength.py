"""A bot against the `solver` bot of release 0.1.0, with the processor time of each.

python -m benches.strength --matches 600 --seed 1
"""

import time
from pathlib import Path

import click

import belot
from benches import release


class Timed:
    """One team: a bot in North or East, and beside it either the same bot or another."""

    def __init__(
        self, name: str, seed: int, partner: str | None, worker: release.Worker | None
    ) -> None:
        self.name = f"{name} of {release.NAME}" if worker else name
        self.seconds = 0.0
        self._bot, self._seed, self._worker = name, seed, worker
        self._partner = belot.bot(partner) if partner else None

    def choose(self, view: belot.View) -> str:
        """The move of whichever of the two is on turn."""
        if self._partner and str(view.seat) in "SW":
            return str(self._partner.choose(view))
        if self._worker:
            from benches.strength import timed_choice as by_name  # Not as a part of `__main__`.

            move, seconds = self._worker.call(by_name, self._bot, self._seed, _without_totals(view))
        else:
            move, seconds = timed_choice(self._bot, self._seed, view)
        self.seconds += seconds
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
@click.option("--record", type=Path, help="A file to keep the matches in.")
@click.option("--release-venv", type=Path, help="An environment that already has the release.")
def main(
    bot: str,
    partner: str | None,
    matches: int,
    seed: int,
    record: Path | None,
    release_venv: Path | None,
) -> None:
    """Print the arena's result under the basic rules, and each side's seconds a match."""
    with release.Worker(release.released(release_venv)) as worker:
        teams = Timed(bot, seed, partner, None), Timed("solver", seed, partner, worker)
        click.echo(belot.arena(*teams, matches=matches, seed=seed, threads=1, record=record))
    for team in teams:
        click.echo(f"{team.name}: {team.seconds / matches:.2f} s of processor time a match")


if __name__ == "__main__":
    main()
