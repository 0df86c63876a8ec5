"""A session, driven with no screen."""

import errno
import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import belot
from belot.bots.session import SavedMatch, Session, seated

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


def test_a_match_that_cannot_be_saved_goes_to_the_home_folder(session, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "match.belot").write_text("somebody's notes")
    session.saved.path = tmp_path / "gone" / "match.belot"
    finish_round(session)
    (warning,) = session.take_warnings()
    assert warning.endswith(f"goes to {tmp_path / 'match-2.belot'}.")
    session.deal()
    finish_round(session)
    assert session.take_warnings() == []
    assert list(belot.read_matches(tmp_path / "match-2.belot")) == [session.match]
    assert (tmp_path / "match.belot").read_text() == "somebody's notes"


def test_a_full_disk_prints_the_match_at_once(session, tmp_path, monkeypatch, capsys):
    def write_to_a_full_disk(target, match):
        if isinstance(target, Path):
            raise OSError(errno.ENOSPC, "No space left on device")
        belot.write(target, match)

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("belot.bots.session.write", write_to_a_full_disk)
    finish_round(session)
    (warning,) = session.take_warnings()
    assert "No space left" in warning
    assert (session.saved.is_current, list(tmp_path.iterdir())) == (False, [])
    assert list(belot.read_matches(io.StringIO(capsys.readouterr().out))) == [session.match]


def test_matches_that_start_together_get_different_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    together = Barrier(8)

    def start_and_save(seed):
        match = belot.Match(rounds=[belot.Round(seed=seed, calls="pass pass pass pass")])
        together.wait()
        saved = SavedMatch.new(None)
        together.wait()
        saved.save(match)
        return saved.path, match

    with ThreadPoolExecutor(8) as pool:
        files = dict(pool.map(start_and_save, range(8)))
    assert len(files) == len(list(tmp_path.iterdir())) == 8
    assert all(list(belot.read_matches(path)) == [match] for path, match in files.items())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_record_saved_by_an_editor_is_resumed_with_its_comments(session, encoding):
    finish_round(session)
    path, comments = session.saved.path, ["Петък вечер в клуба", "# начало", "# продължаваме утре"]
    lines = [*comments[:2], *path.read_text().splitlines(), comments[2]]
    path.write_bytes("\r\n".join(lines).encode(encoding))
    resumed = seated(*SavedMatch.resume(path), seed=1)
    assert resumed.match == session.match
    finish_round(resumed)
    assert (resumed.saved.path, resumed.take_warnings()) == (path, [])
    assert list(belot.read_matches(path)) == [resumed.match]
    assert [each for each in comments if each not in path.read_text(encoding="utf-8")] == []


def test_a_record_with_only_a_title_and_totals_is_resumed_with_them(tmp_path):
    text = 'Friday\n# from paper\n[South "Ivan"]\n[Totals "100:90"]\n'
    (path := tmp_path / "start.belot").write_text(text)
    finish_round(seated(*SavedMatch.resume(path), seed=1, partner="random", opponents="random"))
    (round,) = belot.read(path)
    assert (round.totals, round.names["S"]) == ((100, 90), "Ivan")
    assert round.comments == ("Friday", "from paper")


def test_matches_are_not_added_to_comments_in_another_encoding(tmp_path):
    (path := tmp_path / "notes.belot").write_text("# Петък вечер\n", encoding="utf-16")
    with pytest.raises(belot.BelotError, match="as UTF-8"):
        belot.arena("random", "random", matches=2, record=path)
    assert path.read_text(encoding="utf-16") == "# Петък вечер\n"


def test_a_score_sheet_is_resumed_in_a_new_record(tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("NS,EW\n10,6\n")
    resumed = seated(*SavedMatch.resume(sheet), seed=1, partner="random", opponents="random")
    finish_round(resumed)
    assert sheet.read_text() == "NS,EW\n10,6\n"
    assert [len(match.rounds) for match in belot.read_matches(tmp_path / "sheet.belot")] == [2]
