"""`belot table`."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import click

import belot
from belot import Round, Seat, Table, Tables
from belot.cli import inputs, options
from belot.display.text import csv_cell, tag_lines
from belot.progress import progress_bar
from belot.solver.executors import Runner
from belot.solver.tables import DEAL_COLUMNS, DEALS_PER_THREAD, STRAIN_COLUMNS, solve_scores


@click.command()
@inputs.argument("DEAL|FILE|-", inputs.column)
@options.leader
@options.output
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each deal and strain.")
@options.threads
@options.progress
def table_command(
    source: inputs.Input, leader: Seat | None, as_csv: bool, out: options.Output, **batch: Any
) -> None:
    """Solve deals in all six strains.

    FILE is a list of deals, a CSV file or a record; - is standard input. Results are printed in
    order as they are found, and with --json each deal is one line.

    \b
    Example:
      belot table "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --leader S
      belot deal -n 1000 --seed 1 | belot table - --csv > tables.csv
    """
    if out.as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    if as_csv and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # CSV is for programs, not for the terminal.
    runner, rounds = Runner(**batch), (entry.round for entry in source.deals())
    if runner.progress is None and sys.stdout.isatty():
        runner.progress = False  # The results would break up a bar on the same terminal.
    with progress_bar("Solving deals", None, runner.progress) as advance:
        for index, (round, table) in enumerate(_solved(rounds, leader, runner)):
            tags = tag_lines(round.tags)
            if as_csv:
                _print_csv(index, table, "; ".join(tags))
            else:
                out.show(table, "\n".join([*tags, ""]), tags=round.tags)
            advance(1)


def _solved(
    rounds: Iterable[Round], leader: Seat | None, runner: Runner
) -> Iterator[tuple[Round, Table]]:
    """Each round with its table. Output is flushed before each wait for the next chunk."""

    def solve(chunk: list[Round], threads: int) -> Tables:
        tables = belot.tables(chunk, leader=leader, threads=threads, progress=False)
        solve_scores(tables, Runner(threads, progress=False))
        return tables

    for _, same_rules in groupby(rounds, key=lambda round: round.rules):
        for chunk, tables in runner.run(solve, runner.chunks(same_rules, DEALS_PER_THREAD)):
            yield from zip(chunk, tables, strict=True)
            sys.stdout.flush()


def _print_csv(index: int, table: Table, tags: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if index == 0:
        writer.writerow([*DEAL_COLUMNS, *STRAIN_COLUMNS, "tags"])
    deal, label = (index, str(table.deal), str(table.leader)), csv_cell(tags)
    for row in table.values():
        scores = row.ns_declares.ns, row.ns_declares.ew, row.ew_declares.ns, row.ew_declares.ew
        writer.writerow([*deal, row.strain, row.margin, *row.points, row.capot, *scores, label])
