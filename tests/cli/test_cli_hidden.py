"""`belot advise`, `belot review` and `belot arena`."""

import sys

import pytest

import belot
from command import run
from games import SAMPLES

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
HEARTS = "pass H pass pass pass"
QUICK = ("--samples", 3, "--seed", 1)
STARTED = belot.Round("W", deal=DEAL, calls=HEARTS, played="JD 7D AD QD")


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "evening.belot"
    belot.write(path, [belot.Round("W", seed=1, calls="pass pass pass pass"), STARTED])
    return path


def test_advice_on_a_call_is_that_of_the_library():
    advice = belot.advise(belot.View("E", "J9.A.T7.", "W", "pass"), samples=3, seed=1)
    assert run("advise", "J9.A.T7.", "--seat", "E", "--calls", "pass", *QUICK).out == f"{advice}\n"


def test_a_typed_view_and_a_record_give_the_same_advice(record):
    facts = ("--calls", HEARTS, "--played", "JD 7D AD QD", "--declared", "W: 9C TC JC QC")
    (typed,) = run("advise", "AJ9.K.AT.87", "--seat", "N", *facts, *QUICK, "--json").json_lines()
    assert run("advise", record, *QUICK, "--json").json_lines() == [typed]
    advice = belot.advise(STARTED.view("N"), samples=3, seed=1)
    assert (typed["seat"], typed["best"], typed["samples"]) == ("N", str(advice.best), 3)
    assert [(o["move"], o["value"]) for o in typed["options"]] == [
        (str(option.move), option.value) for option in advice
    ]


@pytest.mark.parametrize(
    ("round", "is_noted"),
    [(belot.Round(deal=DEAL), True), (belot.Round(seed=1), False), (STARTED, False)],
)
def test_advice_from_a_record_says_when_the_five_cards_are_assumed(round, is_noted, tmp_path):
    belot.write(tmp_path / "now.belot", round)
    finished = run("advise", tmp_path / "now.belot", *QUICK)
    assert (finished.status, "no BiddingHands" in finished.err) == (0, is_noted)


def test_a_team_is_reviewed(record):
    (found,) = run("review", record, "--round", 1, "--seat", "EW", *QUICK, "--json").json_lines()
    assert [decision["seat"] for decision in found["decisions"]] == ["E", "W"]


def test_a_player_is_reviewed_in_whichever_seat_and_rounds_they_played(tmp_path):
    seatings = [{"North": "Иван"}, {"North": "Мария"}, {"East": "Иван"}, {}]
    match = belot.Match()
    for tags in seatings:
        match = match.add(belot.Round(match.dealer, seed=1, calls="pass " * 4, tags=tags))
    belot.write(path := tmp_path / "club.belot", match)
    found = run("review", path, "--seat", "иван", *QUICK, "--json").json_lines()
    reviewed = [(each["round"], d["seat"]) for each in found for d in each["decisions"]]
    assert reviewed == [(1, "N"), (3, "E"), (4, "E")]
    message = "belot: 'Петър' is not a seat, a team or a player here\n"
    assert run("review", path, "--seat", "Петър") == (2, "", message)


def test_a_review_is_that_of_the_library(record):
    review = belot.review(STARTED, seats="S", samples=3, seed=1)
    assert run("review", record, "--round", 2, "--seat", "S", *QUICK).out == f"Round 2\n{review}\n"
    rounds = run("review", "-", "--seat", "S", *QUICK, "--json", stdin=record.read_text())
    thrown_in, started = rounds.json_lines()
    assert (thrown_in["round"], thrown_in["contract"], len(thrown_in["decisions"])) == (1, None, 1)
    assert [(d["trick"], d["move"], d["cost"], d["verdict"]) for d in started["decisions"]] == [
        (d.trick, str(d.move), d.cost, d.verdict) for d in review
    ]


def test_an_arena_is_that_of_the_library():
    result = belot.arena("heuristic", "random", matches=2, seed=1)
    arguments = ("arena", "heuristic", "random", "--matches", 2, "--seed", 1)
    assert run(*arguments).out == f"{result}\n"
    (found,) = run(*arguments, "--json").json_lines()
    assert (found["win_rate"], found["interval"]) == (result.win_rate, list(result.interval))


def test_a_bot_is_loaded_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "folder_bots.py").write_text(
        "class Lowest:\n"
        "    def choose(self, view):\n"
        "        return (view.legal_calls or view.legal_cards)[0]\n"
        "class Cheat:\n"
        "    def choose(self, view):\n"
        "        return 'XX'\n"
        "class Broken:\n"
        "    def choose(self, view):\n"
        "        open('no-such-book.txt')\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    options = ("heuristic", "--matches", 2, "--seed", 1)
    (found,) = run("arena", "folder_bots:Lowest", *options, "--json").json_lines()
    assert (found["names"], found["matches"]) == (["Lowest", "heuristic"], 2)
    cheated = run("arena", "folder_bots.py:Cheat", *options)
    assert cheated.status == 2
    assert "Cheat chose 'XX'" in cheated.err
    assert "View(" in cheated.err
    broken = run("arena", "folder_bots:Broken", *options)
    assert (broken.status, broken.err.count("\n")) == (2, 1)
    assert "no-such-book.txt" in broken.err
    assert "The bot Broken raised this on View(" in broken.err


@pytest.mark.parametrize(
    "error",
    ["EOFError()", "BrokenPipeError(32, '')", "SystemExit(0)", "Abort()", "OSError('long' * 999)"],
)
def test_no_error_of_a_bot_passes_for_the_end_of_the_command(tmp_path, monkeypatch, error):
    kind = error.partition("(")[0]
    (tmp_path / f"raises_{kind}.py").write_text(
        f"from click import Abort\nclass Frail:\n    def choose(self, view): raise {error}"
    )
    monkeypatch.syspath_prepend(tmp_path)
    done = run("arena", "random", f"raises_{kind}:Frail")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert done.err.startswith(f"belot: {kind}")
    assert "The bot Frail raised this on View(" in done.err


def test_the_arena_writes_a_record(tmp_path):
    assert run("arena", "random", "random", "--matches", 2, "--record", tmp_path / "a").status == 0
    assert len(list(belot.read_matches(tmp_path / "a"))) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["advise", "T87.QT.J9.K"], "has 8 cards, but must have 5"),
        (["advise", "J9.A.T7.", "--calls", "pass"], "it is East's turn"),
        (["advise", "J9.A.T7.", "--samples", "5", "--seconds", "1"], "not both"),
        (["advise", "J9.A.T7.", "--seconds", "nan"], "seconds must be"),
        (["advise", "J9.A.T7.", "--declared", "7H 8H 9H"], "name the seat first"),
        (["advise", "missing"], "no file of that name"),
        (["advise", "RECORD", "--calls", "pass"], "a record gives"),
        (["review", "missing.belot"], "missing.belot"),
        (["review", "RECORD", "--round", "3"], "there is no round 3"),
        (["review", "-"], "bare deal"),
        (["advise", "-"], "bare deal"),
        (["arena", "clever", "random"], "'clever' is not a bot"),
        (["arena", "random", "random", "--samples", "5"], "samples no deals"),
        (["arena", "no_such_module:Bot", "random"], "No module named 'no_such_module'"),
        (["arena", "random", "random", "--timeout", "5"], "--timeout is for"),
        (["arena", "program:", "random"], "names no program"),
        (["arena", "json:dumps", "random"], "choose(view)"),
    ],
)
def test_bad_input_is_one_line(arguments, message, record, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    finished = run(*(record if word == "RECORD" else word for word in arguments), stdin=DEAL)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert message in finished.err


def test_advice_on_any_moment_of_a_record():
    options = ("--samples", 2, "--seed", 1, "--json")
    record = SAMPLES / "version-1.belot"
    (advice,) = run("advise", record, "--round", 1, "--after", 5, *options).json_lines()
    assert advice["seat"] == "W"
    assert "round 1 of" in run("advise", record, "--round", 1).err
    assert "round 2 is a tally" in run("advise", record, "--round", 2).err
    assert "need a record" in run("advise", "J9.A.T7.", "--after", 2).err


def test_the_arena_makes_no_file_of_a_dash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "needs a file" in run("arena", "random", "random", "--matches", 1, "--record", "-").err
    assert not any(tmp_path.iterdir())
