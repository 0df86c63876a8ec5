"""`belot table`."""

import csv
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

import click

from belot.cards.contracts import STRAINS
from belot.cards.deal import Deal
from belot.cards.seats import Seat
from belot.cli import common, inputs
from belot.display.text import csv_cell, paragraphs, tag_lines
from belot.game.round import Round
from belot.progress import progress_bar
from belot.rules.presets import Rules
from belot.solver.executors import Runner
from belot.solver.table import Table
from belot.solver.tables import (
    DEAL_COLUMNS,
    DEALS_PER_THREAD,
    STRAIN_COLUMNS,
    Tables,
    solve_tables,
    strain_cells,
)


class _Job(NamedTuple):
    deal: Deal
    leader: Seat
    rules: Rules
    tags: Mapping[str, str]


@click.command("table")
@inputs.deals_argument
@inputs.leader_option
@common.rules_option
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each deal and strain.")
@inputs.column_option
@common.encoding_option
@common.threads_option
@common.progress_option
def command(
    words: tuple[str, ...],
    leader: Seat | None,
    rules: Rules | None,
    as_json: bool,
    as_csv: bool,
    column: str | None,
    encoding: str | None,
    threads: int | None,
    progress: bool | None,
) -> None:
    """Solve deals in all six strains.

    FILE is a list of deals, a CSV file or a record; - is standard input. Results are printed as
    they come, in order, and with --json each deal is one line.

    \b
    Example:
      belot table "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --leader S
      belot deal -n 1000 --seed 1 | belot table - --csv > tables.csv
    """
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    items: Iterable[Deal | Round]
    if (hands := inputs.typed_hands(words)) is None:
        recorded = inputs.read_files(words, column=column, rules=rules, encoding=encoding)
        items = (item for _, item in inputs.numbered(recorded))
    else:
        items = [Deal(hands)]
    if progress is None and sys.stdout.isatty():
        progress = False  # the results themselves show the progress, and would break up a bar
    show = _show_json if as_json else _show_csv if as_csv else _show_text

    jobs = (_job(item, leader, rules or Rules()) for item in items)
    number = 0
    with progress_bar("Solving deals", None, progress) as advance:
        for chunk, tables in _solved(jobs, Runner(threads)):
            for job, table in zip(chunk, tables, strict=True):
                show(number, table, job.tags)
                number += 1
            sys.stdout.flush()
            advance(len(chunk))


def _job(item: Deal | Round, leader: Seat | None, rules: Rules) -> _Job:
    if isinstance(item, Deal):
        return _Job(item, leader or Seat("S"), rules, {})
    return _Job(item.deal, leader or item.auction.leader, item.rules, item.tags)


def _solved(jobs: Iterable[_Job], runner: Runner) -> Iterator[tuple[list[_Job], Tables]]:
    for rules, alike in groupby(jobs, key=lambda job: job.rules):
        for chunk, packed in runner.run(partial(_solve, rules), alike, DEALS_PER_THREAD):
            yield chunk, Tables(packed, rules=rules)


def _solve(rules: Rules, chunk: list[_Job], threads: int) -> bytes:
    return solve_tables(rules, STRAINS, [(job.deal, job.leader) for job in chunk], threads)


def _show_text(number: int, table: Table, tags: Mapping[str, str]) -> None:
    if number:
        print()
    print(paragraphs("\n".join(tag_lines(tags)), str(table)))


def _show_json(number: int, table: Table, tags: Mapping[str, str]) -> None:
    common.print_json(table, tags=tags)


def _show_csv(number: int, table: Table, tags: Mapping[str, str]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if not number:
        writer.writerow([*DEAL_COLUMNS, *STRAIN_COLUMNS, "tags"])
    about = number, str(table.deal), str(table.leader)
    labels = csv_cell("; ".join(tag_lines(tags)))
    writer.writerows([*about, *strain_cells(row), labels] for row in table.values())
