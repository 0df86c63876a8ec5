"""A sitting, driven with no screen."""

import pytest

import belot
from belot.sitting.saving import SavedMatch
from belot.sitting.sitting import Sitting

PLAYER = belot.bot("heuristic")


@pytest.fixture
def sitting(tmp_path):
    bots = {belot.Seat(seat): PLAYER for seat in "NEW"}
    return Sitting(belot.Match(), bots, SavedMatch.new(tmp_path / "match.belot"), seed=1)


def move(sitting):
    if sitting.round.turn in sitting.bots:
        sitting.move_bot()
    else:
        sitting.move(PLAYER.choose(sitting.round.view("S")))


def finish_round(sitting):
    while not sitting.round.is_over:
        move(sitting)


def test_each_round_is_saved_as_it_ends(sitting):
    finish_round(sitting)
    sitting.deal()
    finish_round(sitting)
    assert list(belot.read_matches(sitting.saved.path)) == [sitting.match]
    first, second = sitting.match.rounds
    assert (first.tags["East"], second.tags) == ("heuristic bot", {})


def test_undo_goes_back_to_each_earlier_turn_of_the_person(sitting):
    turns = []
    while len(sitting.round.played) < 10:
        turns += [sitting.round] * (sitting.round.turn not in sitting.bots)
        move(sitting)
    assert len(turns) >= 3
    for turn in reversed(turns):
        sitting.undo()
        assert sitting.round == turn
    with pytest.raises(belot.IllegalMoveError, match="no move to take back"):
        sitting.undo()


def test_nothing_happens_out_of_turn(sitting):
    with pytest.raises(belot.IllegalMoveError, match="no bot is on turn"):
        sitting.move_bot()
    sitting.move("H")
    with pytest.raises(belot.IllegalMoveError, match="East's turn"):
        sitting.move("pass")
    with pytest.raises(belot.IllegalMoveError, match="not over"):
        sitting.deal()
    finish_round(sitting)
    with pytest.raises(belot.IllegalMoveError, match="no move to take back"):
        sitting.undo()


def test_a_failed_save_is_one_warning_and_play_goes_on(sitting, tmp_path):
    sitting.saved.path = tmp_path / "gone" / "match.belot"
    finish_round(sitting)
    (warning,) = sitting.take_warnings()
    assert "could not be saved" in warning
    assert (sitting.is_saved, sitting.take_warnings(), len(sitting.match.rounds)) == (False, [], 1)
