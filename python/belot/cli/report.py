"""`belot report` and `belot puzzle`: learning from one's games."""

import sys
from contextlib import suppress
from itertools import islice
from textwrap import fill
from typing import Any

import click

from belot import BelotError, Puzzle, puzzles, report
from belot.advice.puzzles import GRADES
from belot.advice.reasons import move_name
from belot.advice.report import DEFAULT_SAMPLES
from belot.cli import inputs, options
from belot.cli.play import read_move
from belot.display.reports import answer_text
from belot.errors import listed


@click.command()
@inputs.argument("FILE...")
@options.players
@options.sampling(f"Deals to try for a decision.  [default: {DEFAULT_SAMPLES}]")
@options.progress
@options.output
def report_command(source: inputs.Input, seat: Any, out: options.Output, **sampling: Any) -> None:
    """Show what each player's choices cost, and how much was luck.

    \b
    Example:
      belot report evening.belot --seat S
    """
    out.show(report(map(source.reader, source.words), seats=seat or None, **sampling))


@click.command()
@inputs.argument("[FILE]...")
@options.players
@click.option("--grade", type=click.Choice(GRADES), help="Only puzzles of this grade.")
@click.option("--count", type=options.POSITIVE, metavar="N", help="[default: all; 1 with --json]")
@options.seed
@options.output
def puzzle_command(source: inputs.Input, out: options.Output, **chosen: Any) -> None:
    """Try endings that the solver has proved, or your mistakes again.

    \b
    Example:
      belot puzzle --grade hard --json
    """
    seat, count, mistakes, results = chosen.pop("seat"), chosen.pop("count"), None, []
    if source.words:
        found = report(map(source.reader, source.words), seats=seat or None, seed=chosen["seed"])
        mistakes = sorted((d for p in found.players for d in p.mistakes), key=lambda d: -d.cost)
    elif seat:
        raise click.UsageError("--seat chooses whose mistakes to try again, so it needs a FILE")
    stream, puzzle = puzzles(mistakes, rules=source.rules or "basic", **chosen), None
    with suppress(EOFError):
        for puzzle in islice(stream, count or (1 if out.as_json else None)):
            out.show(puzzle)
            results += [] if out.as_json else [_ask(puzzle)]
    if not out.as_json:
        print(f"\nSolved {sum(results)} of {len(results)}." if puzzle else "No mistakes to try.")


def _ask(puzzle: Puzzle) -> bool:
    """Whether the player finds an answer. Leaving raises `EOFError`."""
    legal, text = listed(map(move_name, puzzle.reasons), "or"), answer_text(puzzle)
    while True:
        print(f"Type {legal} (? for the answer, or quit): ", end="", flush=True)
        line = inputs.standard_input().readline().decode(sys.stdin.encoding, "replace")
        if not line or (answer := line.strip()).casefold() == "quit":
            raise EOFError
        with suppress(BelotError):
            move = None if answer == "?" else read_move(answer, puzzle.view)
            if move is None or move in puzzle.reasons:
                break
    if move is not None and move not in puzzle.answers:
        text = f"Wrong. {text}" + f" {puzzle.reasons[move]}" * (puzzle.reasons[move] not in text)
    print(fill(f"Right. {text}" if move in puzzle.answers else text, 80))
    return move in puzzle.answers
