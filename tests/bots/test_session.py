"""A session, driven with no screen."""

import pytest

import belot
from belot.bots.session import SavedMatch, Session

PLAYER = belot.bot("heuristic")


@pytest.fixture
def session(tmp_path):
    bots = {belot.Seat(seat): PLAYER for seat in "NEW"}
    return Session(belot.Match(), bots, SavedMatch.new(tmp_path / "match.belot"), seed=1)


def move(session):
    if session.round.turn in session.bots:
        session.move_bot()
    else:
        session.move(PLAYER.choose(session.round.view("S")))


def finish_round(session):
    while not session.round.is_over:
        move(session)


def test_each_round_is_saved_as_it_ends(session):
    finish_round(session)
    session.deal()
    finish_round(session)
    assert list(belot.read_matches(session.saved.path)) == [session.match]
    first, second = session.match.rounds
    assert (first.tags["East"], second.tags) == ("heuristic bot", {})


def test_undo_goes_back_to_each_earlier_turn_of_the_person(session):
    turns = []
    while len(session.round.played) < 10:
        turns += [session.round] * (session.round.turn not in session.bots)
        move(session)
    assert len(turns) >= 3
    for turn in reversed(turns):
        session.undo()
        assert session.round == turn
    with pytest.raises(belot.IllegalMoveError, match="no move to take back"):
        session.undo()


def test_nothing_happens_out_of_turn(session):
    with pytest.raises(belot.IllegalMoveError, match="no bot is on turn"):
        session.move_bot()
    session.move("H")
    with pytest.raises(belot.IllegalMoveError, match="East's turn"):
        session.move("pass")
    with pytest.raises(belot.IllegalMoveError, match="not over"):
        session.deal()
    finish_round(session)
    with pytest.raises(belot.IllegalMoveError, match="no move to take back"):
        session.undo()


def test_a_failed_save_is_one_warning_and_play_goes_on(session, tmp_path):
    session.saved.path = tmp_path / "gone" / "match.belot"
    finish_round(session)
    (warning,) = session.take_warnings()
    assert "could not be saved" in warning
    assert (session.is_saved, session.take_warnings(), len(session.match.rounds)) == (False, [], 1)
