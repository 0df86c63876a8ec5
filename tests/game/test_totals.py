"""The match score in a view."""

import pickle

import pytest

import belot
from belot.bots.session import SavedMatch, Session

HEURISTIC = belot.bot("heuristic")


class Witness:
    def __init__(self):
        self.totals = []

    def choose(self, view):
        self.totals.append(view.totals)
        return HEURISTIC.choose(view)


def test_totals_are_part_of_a_view():
    round = belot.Round(seed=1)
    views = [round.view("S", totals=totals) for totals in (None, (0, 0), [140, 120])]
    assert [view.totals for view in views] == [None, (0, 0), belot.Pair(140, 120)]
    assert len(set(views)) == 3
    assert pickle.loads(pickle.dumps(views)) == views
    assert views[2] == belot.View("S", round.hand("S"), totals=(140, 120))
    assert "NS 140, EW 120" in str(views[2])


@pytest.mark.parametrize("totals", [140, (140,), (1, 2, 3), (-1, 0), "14", (1.5, 2), {1, 2}])
def test_totals_are_two_counts(totals):
    with pytest.raises(belot.BelotError):
        belot.Round(seed=1).view("S", totals=totals)


def test_the_arena_tells_bots_the_score():
    witness = Witness()
    belot.arena(witness, "heuristic", matches=1, seed=1, threads=1)
    assert witness.totals[0] == (0, 0)
    assert witness.totals == sorted(witness.totals)
    assert max(witness.totals[-1]) > 100


def test_a_session_tells_bots_the_score(tmp_path):
    witness = Witness()
    match = belot.Match().add_result(belot.Contract("H", "S"), (100, 62))
    bots = {belot.Seat(seat): witness for seat in "NEW"}
    Session(match, bots, SavedMatch.new(tmp_path / "match.belot"), seed=1).move_bot()
    assert witness.totals == [(10, 6)]
