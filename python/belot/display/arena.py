"""The result of an arena."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from belot.display.json import attributes
from belot.display.text import columns, paragraphs
from belot.errors import counted

if TYPE_CHECKING:
    from belot.bots.arena import ArenaResult


def arena_text(result: "ArenaResult") -> str:
    """The first bot's win rate and gain, each with its interval."""
    (first, second), (low, high), points = result.names, result.interval, result.points_interval
    rows = [
        ("", "", "95% interval"),
        ("Win rate", f"{result.win_rate:.1%}", f"{low:.1%} to {high:.1%}"),
        (
            "Written points a deal",
            f"{result.points_per_deal:+z.2f}",
            f"{points[0]:+z.2f} to {points[1]:+z.2f}" if points else "",
        ),
    ]
    matches = f"{result.matches} {'match' if result.matches == 1 else 'matches'}"
    return paragraphs(
        f"{first} against {second}: won {result.wins} of {matches} "
        f"({counted(result.deals, 'deal')}, seed {result.seed}).",
        columns(rows, "<>>"),
    )


def arena_json(result: "ArenaResult") -> dict[str, object]:
    """The fields, and the win rate with its interval."""
    return asdict(result) | attributes(result, "win_rate interval")
