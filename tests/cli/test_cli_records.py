"""The commands on a record that mixes played rounds and tallies."""

import csv
import io

import pytest

from belot import Round
from command import run
from games import DEAL, SAMPLES, text_of

RECORD = SAMPLES / "version-1.belot"


def test_rounds_have_the_numbers_of_the_score_sheet():
    assert [line["round"] for line in run("solve", RECORD, "--json").json_lines()] == [1, 5]
    (fifth,) = run("solve", RECORD, "--round", 5, "--json").json_lines()
    (sheet,) = run("score", RECORD, "--json").json_lines()
    assert fifth["contract"] == sheet["rounds"][4]["contract"]


def test_a_tally_has_no_cards_to_solve():
    assert len(run("table", RECORD, "--json").json_lines()) == 3
    assert "round 2 is a tally" in run("solve", RECORD, "--round", 2).err
    assert "holds no deals" in run("table", "-", stdin='[Tally "thrown in"]').err


def test_no_formula_appears_where_cells_are_split_at_semicolons():
    record = text_of(Round(deal=DEAL, tags={"North": "x;=1+1;y"}))
    _, row, *_ = csv.reader(
        io.StringIO(run("table", "-", "--csv", stdin=record).out), delimiter=";"
    )
    assert row[1:] == ["'=1+1", "y"]


def test_the_columns_that_table_writes_are_read_back():
    record = f'[Event "Friday; late"]\n[Table "3"]\n[Dealer "S"]\n[Deal "{DEAL}"]'
    written = run("table", "-", "--csv", stdin=record).out
    (table,) = run("table", "-", "--json", stdin=record).json_lines()
    assert (table["leader"], table["tags"]) == ("E", {"Event": "Friday; late", "Table": "3"})
    assert run("table", "-", "--json", stdin=written).json_lines() == [table] * 6
    margins = [line["margin"] for line in run("solve", "-", "--json", stdin=written).json_lines()]
    assert margins == [int(row["margin"]) for row in csv.DictReader(io.StringIO(written))]


def test_a_list_says_who_leads_unless_an_option_does():
    def leader(text, *options):
        return run("table", "-", "--json", *options, stdin=text).json_lines()[0]["leader"]

    assert leader(f"deal,Leader\n{DEAL},E") == leader(f"Раздаващ;deal\nЮг;{DEAL}") == "E"
    assert leader(f"deal,leader\n{DEAL},E", "--leader", "N") == "N"
    assert leader(f"deal,lead\n{DEAL},E") == "E"
    assert leader(f"deal,leader\n{DEAL},?") == "S"
    clash = run("table", "-", stdin=f"deal,leader,dealer\n{DEAL},E,E")
    assert "line 2: the rest of the round does not agree with 'dealer'" in clash.err
    assert leader(f"leader,deal,leader\nEast,{DEAL},E") == "E"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("leader,Leader", "E,N"),
        ("на ход,leader", "E,N"),
        ("dealer,dealer", "E,N"),
        ("strain,коз", "H,AT"),
    ],
)
def test_two_columns_that_disagree_are_refused(headings, cells):
    finished = run("table", "-", stdin=f"deal,{headings}\n{DEAL},{cells}")
    assert (finished.status, finished.out) == (2, "")
    assert "line 2: the rest of the round does not agree with" in finished.err


def test_score_says_when_it_read_running_totals_and_can_be_told_to():
    sheet = "Ние;Вие\n10;6\n26;6"
    assert "--running" in run("score", "-", stdin=sheet).err
    for flag, total, is_said in (("--running", "26:6", True), ("--no-running", "36:12", False)):
        finished = run("score", "-", flag, stdin=sheet)
        assert (total in finished.out, "running totals" in finished.out) == (True, is_said)
