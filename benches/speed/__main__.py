"""Time belot beside colver and its own last release in one run, checking every answer."""

import argparse
import platform
import sys
from importlib.metadata import version
from pathlib import Path

from belot import _core
from benches.release import ReleaseError

from . import advising, arrays, playing, resources, sampling, since_release, solving, stepping
from .measuring import Figure, Workload, WrongAnswerError

ROWS = {
    row.__name__: row
    for row in (
        *(solving.margin, solving.leads, solving.middle, solving.ending),
        *(solving.strains, solving.slowest, arrays.arrays),
        *(resources.threads, resources.memory, resources.startup),
        *(
            playing.play,
            stepping.envs,
            sampling.kinds,
            advising.advice,
            advising.deadline,
            since_release.release,
        ),
    )
}
LINE = "{:<33}{:>19}  {:<25}{:>9}"


def main() -> None:
    """Print each chosen row as soon as it is measured."""
    options = read_options()
    if not _core.RELEASE_BUILD:
        sys.exit("this is a debug build, whose times mean nothing: run python3 dev bench")
    print(
        f"belot ({_core.instruction_set()}), colver {version('colver')}, "
        f"Python {platform.python_version()}, {platform.machine()}; "
        f"{options.deals} deals, seed {options.seed}\n"
    )
    print(LINE.format("Work", "belot", "Against", "Ratio"))
    try:
        for name in options.rows or ROWS:
            for figure in ROWS[name](Workload(options.deals, options.seed, options.release)):
                print(format_figure(figure), flush=True)
    except (WrongAnswerError, ReleaseError) as error:
        sys.exit(str(error))


def read_options() -> argparse.Namespace:
    """The command line."""
    parser = argparse.ArgumentParser(
        "python3 dev bench",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:<10}{row.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all of them")
    parser.add_argument("--deals", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument(
        "--release",
        type=Path,
        metavar="VENV",
        help="a virtual environment that has release 0.1.0; default: one is built under .venv",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    if options.deals < 1:
        parser.error("--deals must be at least 1")
    return options


def format_figure(figure: Figure) -> str:
    """A line of the report."""
    ratio = "" if figure.ratio is None else f"{figure.ratio:.2f}x"
    return LINE.format(figure.work, figure.ours, figure.against, ratio).rstrip()


if __name__ == "__main__":
    main()
