"""The commands on a record that mixes played rounds and tallies."""

import csv
import io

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
