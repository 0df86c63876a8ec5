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
    assert "line 2: the column 'leader'" in run("table", "-", stdin=f"deal,leader\n{DEAL},?").err
    clash = run("table", "-", stdin=f"deal,leader,dealer\n{DEAL},E,E")
    assert "line 2: East deals, so North leads" in clash.err
    assert leader(f"leader,deal,leader\nEast,{DEAL},E") == "E"


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("leader,Leader", "E,N", "leader: column 2 has 'E', but column 3 has 'N'"),
        ("на ход,leader", "E,N", "leader"),
        ("dealer,dealer", "E,N", "dealer"),
        ("strain,коз", "H,AT", "strain"),
        ("tags,tags", "Table: 1,Table: 2", "tags"),
    ],
)
def test_two_columns_that_disagree_are_refused(headings, cells, cause):
    finished = run("table", "-", stdin=f"deal,{headings}\n{DEAL},{cells}")
    assert (finished.status, finished.out) == (2, "")
    assert f"line 2: two columns give the {cause}" in finished.err


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"deal,lead\n{DEAL},E\n{DEAL},E", "head its column"),
        (f"deal,leаder\n{DEAL},East", "head its column"),
        (f"{DEAL},E", "head its column"),
        (f"deal,rules\n{DEAL},official", "the column 'rules' is passed over"),
    ],
)
def test_a_column_that_could_change_the_result_is_warned_of_once(text, doubt):
    assert run("solve", "-", "--strain", "H", stdin=text).err.count(doubt) == 1


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('купа 10:6\n[Tally "10:6"]', "looks like data"),
        ('Ние 140, Вие 120\n[Tally "10:6"]', "looks like data"),
        ('[Tally "10:6"]\n; H 100:62', "looks like data"),
        ("Ние;Вие\n1;6", "no deal writes so little"),
        ("Ние;Вие\n0;6", "no deal writes so little"),
        ("Ние Вие\n10 6 14:12", "more numbers than the heading"),
    ],
)
def test_points_are_not_lost_in_silence(text, doubt):
    assert doubt in run("score", "-", stdin=text).err
