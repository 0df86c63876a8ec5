"""`belot table`, `belot solve` and `belot par`: deals with all cards open."""

import csv
import io
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import click

import belot
from belot import BelotError, Contract, Deal, Position, Round, Rules, Seat, Strain, Table
from belot.arguments import check_threads
from belot.cards.deal import to_masks
from belot.cards.notation.cards import HAND_SIZE
from belot.cli import inputs, options
from belot.cli.inputs import Entry, Input
from belot.cli.options import Output
from belot.display.text import csv_cell, tag_lines
from belot.progress import progress_bar
from belot.solver.solve import GOALS, CardMargins
from belot.solver.table import COLUMNS

_CHUNK = 48  # deals for each thread
_NEEDS_STRAIN = "say what is played, as in --strain H"


@inputs.argument("DEAL|FILE|-", inputs.column)
@options.leader
@options.output
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each deal and strain.")
@options.threads
@options.progress
def table_command(
    source: Input, leader: Seat | None, as_csv: bool, out: Output, threads: Any, progress: Any
) -> None:
    """Solve deals in all six strains.

    FILE is a list of deals, a CSV file or a record; - is standard input. Results are printed in
    order as they are found, and with --json each deal is one line.

    Example:
      belot table "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --leader S
      belot deal -n 1000 --seed 1 | belot table - --csv > tables.csv
    """
    if out.as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    if as_csv and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # CSV is for programs, not for the terminal.
    if progress is None and sys.stdout.isatty():
        progress = False  # The results would break up a bar on the same terminal.
    solved = _tables((entry.round for entry in source.deals()), leader, check_threads(threads))
    with progress_bar("Solving deals", None, progress) as advance:
        for index, (round, table) in enumerate(solved):
            tags = tag_lines(round.tags)
            if as_csv:
                _print_csv(index, table, "; ".join(tags))
            else:
                out.show(table, "\n".join([*tags, ""]), tags=round.tags)
            advance(1)


def _tables(rounds: Iterator[Round], leader: Seat | None, threads: int) -> Iterator[Any]:
    """Each round with its table. Output is flushed before the next chunk of rounds is read."""

    def solve(round: Round) -> tuple[Round, Table]:
        table = belot.table(round, leader=leader, threads=1)
        _ = table["AT"].ns_declares  # Its search should not be left to the thread that prints.
        return round, table

    with ThreadPoolExecutor(threads) as pool:
        for first in rounds:
            chunk = [pool.submit(solve, first)]
            try:
                chunk += (pool.submit(solve, round) for round in islice(rounds, _CHUNK * threads))
            finally:  # The results before a bad deal are printed too.
                yield from (future.result() for future in chunk)
            sys.stdout.flush()


def _print_csv(index: int, table: Table, tags: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if index == 0:
        writer.writerow([*COLUMNS, "tags"])
    deal, label = (index, str(table.deal), str(table.leader)), csv_cell(tags)
    for row in table.values():
        scores = row.ns_declares.ns, row.ns_declares.ew, row.ew_declares.ns, row.ew_declares.ew
        writer.writerow([*deal, row.strain, row.margin, *row.points, row.capot, *scores, label])


@inputs.argument("DEAL|FILE|-", inputs.only, inputs.after, inputs.column)
@options.contract
@options.leader
@options.played
@click.option(
    "--goal",
    type=click.Choice(GOALS),
    help="What both teams play for.  [default: score with a declarer, else margin]",
)
@options.totals
@options.hanging
@options.output
def solve_command(
    source: Input, contract: Any, leader: Seat | None, played: str | None, out: Output, **goal: Any
) -> None:
    """Find a best line, its result, and what each card is worth.

    DEAL may be an ending of four equal hands. FILE is a list of deals or a record; - is standard
    input. A recorded round is solved in its contract from where its play stops, or from the
    opening lead if it was played out. With --strain, only its cards and its leader are used.

    Example:
      belot solve "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --strain H --declarer E
      belot solve evening.belot --round 3 --after 8
    """
    if (hands := source.typed_hands()) is not None:
        if source.only is not None:
            raise click.UsageError("--round needs a file")
        position = _new_position(hands, contract, leader or "S", source.rules or Rules(), source)
        _show(position.play(played or ()), goal, out)
        return
    found = False
    for entry in source.rounds():
        try:
            if recorded := _recorded_position(entry, contract or entry.strain, leader, source):
                found = True
                _show(recorded.play(played or ()), goal, out, entry)
        except BelotError as error:
            raise BelotError(f"round {entry.number}: {error}") from None
    if not found:
        raise BelotError(f"there is no contract to solve: {_NEEDS_STRAIN}")


def _show(position: Position, asked: Any, out: Output, entry: Entry | None = None) -> None:
    terms: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    goal = terms.setdefault("goal", "score" if position.contract else "margin")
    if goal != "margin" and position.contract is None:
        raise click.UsageError(f"--goal {goal} needs --declarer")
    if entry and goal == "score":
        terms = {"hanging": entry.round.hanging, "totals": entry.round.totals} | terms
    solution, cards = belot.solve(position, **terms), belot.solve_cards(position, **terms)
    # Among equally good cards, the one that starts the line comes first.
    cards = CardMargins({solution.best: cards[solution.best], **cards}, goal=cards.goal)
    fields = {"round": entry.number} if entry else {}
    out.show(solution, f"Round {entry.number}" if entry else "", cards, **fields, cards=cards)


def _recorded_position(
    entry: Entry, contract: Contract | Strain | None, leader: Seat | None, source: Input
) -> Position | None:
    """A round's position, or `None` if neither it nor the options have a contract."""
    round, own_leader = entry.round, entry.round.auction.leader
    if contract or entry.is_bare:
        return _new_position(round.deal, contract, leader or own_leader, round.rules, source)
    if leader not in (None, own_leader):
        raise BelotError(f"{own_leader.name} leads here; another leader needs --strain")
    if round.position and (source.after is not None or round.position.is_over):
        round = inputs.after_cards(round, source.after or 0)
    return round.position


def _new_position(
    hands: Any, contract: Contract | Strain | None, leader: Seat | str, rules: Rules, source: Input
) -> Position:
    """A deal or an ending, in the strain or contract that the options give."""
    is_ending = all(mask.bit_count() < HAND_SIZE for mask in to_masks(hands, "a deal"))
    hands = hands if is_ending else Deal(hands)
    if contract is None:
        raise BelotError(_NEEDS_STRAIN)
    if source.after is not None:
        raise BelotError("--after needs a record's own play; give other cards with --played")
    if not is_ending:
        return Position(hands, contract, leader=leader, rules=rules)
    if isinstance(contract, Contract):
        raise click.UsageError("an ending has no written score, so it takes no --declarer")
    return Position.ending(hands, contract, leader=leader, rules=rules)


@inputs.argument("DEAL|FILE|-", inputs.only, inputs.column)
@options.dealer
@options.hanging
@options.threads
@options.output
def par_command(source: Input, out: Output, **keywords: Any) -> None:
    """Find the best contract and its score, with open cards.

    FILE is a list of deals, a CSV file or a record; - is standard input.

    Example:
      belot par "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --dealer W
    """
    is_typed = source.typed_hands() is not None
    for number, round, *_ in source.deals():
        par = belot.par(round, **keywords)
        heading = "" if is_typed else "\n".join([f"Round {number}", *tag_lines(round.tags), ""])
        out.show(par, heading, round=number, tags=round.tags)
