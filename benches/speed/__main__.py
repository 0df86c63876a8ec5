"""Time belot against colver, or against another commit, and check every answer."""

import platform
from importlib.metadata import version

import click

from belot import _core
from benches.against import Build, option as against_option

from . import advising, comparing, playing, resources, solving, studying
from .measuring import Figure, Workload

ROWS = {
    row.__name__: row
    for row in (
        *(solving.margin, solving.leads, solving.middle, solving.ending),
        *(solving.strains, solving.slowest, solving.arrays),
        *(studying.goals, studying.studies, studying.scaling),
        *(resources.threads, resources.memory, resources.startup),
        *(playing.play, playing.envs),
        *(advising.kinds, advising.advice, advising.deadline),
    )
}
LINE = "{:<33}{:>19}  {:<25}{:>9}"
EPILOG = "\n".join(
    [
        "\b\nRows:",
        *(f"  {name:<10}{row.__doc__}" for name, row in ROWS.items()),
        f"\nRows with --against: {', '.join(comparing.ROWS)}.",
    ]
)


@click.command(help=__doc__, epilog=EPILOG, context_settings={"show_default": True})
@click.argument("rows", nargs=-1, metavar="[ROW]...")
@click.option("--deals", default=200, type=click.IntRange(1))
@click.option("--seed", default=1)
@against_option
def main(rows: tuple[str, ...], deals: int, seed: int, against: Build | None) -> None:
    """Print each chosen row, or else every row, as soon as it is measured."""
    known = comparing.ROWS if against else ROWS
    if unknown := [name for name in rows if name not in known]:
        raise click.UsageError(f"no row {unknown[0]!r}; choose from {', '.join(known)}")
    if not _core.RELEASE_BUILD:
        raise click.ClickException("this is a debug build, so run: python3 dev bench")
    other = against.name if against else f"colver {version('colver')}"
    click.echo(
        f"belot ({_core.instruction_set()}), {other}, "
        f"Python {platform.python_version()}, {platform.machine()}; {deals} deals, seed {seed}\n"
    )
    click.echo(LINE.format("Work", "belot", "Against", "Ratio"))
    workload = Workload(deals, seed)
    for name in rows or known:
        figures = comparing.compare(name, workload, against) if against else ROWS[name](workload)
        for figure in figures:
            click.echo(format_figure(figure))


def format_figure(figure: Figure) -> str:
    """A line of the report."""
    ratio = "" if figure.ratio is None else f"{figure.ratio:.2f}x"
    return LINE.format(figure.work, figure.ours, figure.against, ratio).rstrip()


if __name__ == "__main__":
    main(prog_name="python3 dev bench")
