"""Bots in other processes: `ProgramBot`, `belot bot` and `program:COMMAND`."""

import json
import os
import pickle
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest

import belot
from belot.bots.protocol import view_json
from command import run

SHORT = belot.Rules("official", target=41)
VIEW = belot.Round(seed=1).view("S")
SERVE = [sys.executable, "-m", "belot", "bot", "heuristic"]
FIRST_MOVES = """
for line in sys.stdin:
    view = json.loads(line)
    print((view["legal_calls"] or view["legal_cards"])[0], flush=True)
"""
# Each program first starts a child that would outlive it, and notes both their numbers.
WITH_A_CHILD = """
import json, os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-Sc", "import time; time.sleep(60)"], {pipes})
with open(sys.argv[1], "a") as notes:
    print(os.getpid(), child.pid, file=notes)
"""


@pytest.fixture
def program(tmp_path):
    """Makes commands from Python source, and afterwards finds that none left a process."""
    notes = tmp_path / "processes"

    def command(source, pipes="stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL"):
        (script := tmp_path / "my bot.py").write_text(WITH_A_CHILD.format(pipes=pipes) + source)
        return [sys.executable, "-S", str(script), str(notes)]

    yield command
    assert [number for number in notes.read_text().split() if is_running(int(number))] == []


def line_of(view):
    return json.dumps(view_json(view)).encode()


def is_running(number):
    try:
        process = psutil.Process(number)
        if process.status() != psutil.STATUS_ZOMBIE:
            psutil.wait_procs([process], timeout=1)  # A signal takes a moment.
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_served_bot_plays_the_games_of_the_bot_itself(tmp_path):
    terms = {"matches": 2, "seed": 3, "rules": SHORT}
    with belot.ProgramBot(SERVE, name="heuristic") as served:
        result = belot.arena(served, "random", record=tmp_path / "served", **terms)
    assert result == belot.arena("heuristic", "random", record=tmp_path / "own", **terms)
    assert (tmp_path / "served").read_text() == (tmp_path / "own").read_text()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("time.sleep(60)", "gave no answer in 2 s"),
        ("input(); sys.exit(3)", "exited with status 3"),
        ("input(); print('pass', end='')", "exited with status 0"),
        ("input(); os.close(1); time.sleep(60)", "closed its input or output"),
        ("input(); print('banana'); input()", "answered 'banana', not pass, C, D, H, S, NT or AT"),
        ("input(); print('XX'); input()", "answered 'XX', not pass"),
        ("input(); print(); input()", "answered '', not pass"),
        ("input(); os.write(1, b'\\xff\\x1b[2J\\n'); input()", r"answered '�\\x1b\[2J'"),
        ("input(); os.write(1, b'pass\\npass\\n'); input()", "wrote more than a line"),
        ("while True: os.write(1, b'pass' * 99)", "wrote more than a line"),
    ],
)
def test_a_faulty_program_is_named_and_ended(program, source, message):
    bot = belot.ProgramBot(program(source), name="Faulty", timeout=2 if "2 s" in message else 30)
    with pytest.raises(belot.BelotError, match=f"the program Faulty {message}"):
        bot.choose(VIEW)
    program.still_held = bot  # so that it is the error, and not the collector, that ended it


def test_a_death_is_noticed_though_a_child_keeps_the_pipes_open(program):
    with pytest.raises(belot.BelotError, match=r"my bot\.py.* exited with status 4"):
        belot.ProgramBot(program("sys.exit(4)", pipes="")).choose(VIEW)


def test_a_program_starts_again_after_an_error(program):
    source = "if len(open(sys.argv[1]).readlines()) == 1: sys.exit(1)" + FIRST_MOVES
    with belot.ProgramBot(program(source)) as bot:
        with pytest.raises(belot.BelotError, match="status 1"):
            bot.choose(VIEW)
        assert bot.choose(VIEW) == belot.Call("pass")


def test_an_answer_takes_any_spelling_and_line_ending(program):
    answer = " без коз \r\n".encode("utf-8-sig")
    bot = belot.ProgramBot(program(f"input(); os.write(1, {answer})"))
    assert bot.choose(VIEW) == belot.Call("NT")


def test_a_program_may_finish_its_work_when_its_input_ends(program, tmp_path):
    with belot.ProgramBot(program(FIRST_MOVES + "open(sys.argv[1] + '.saved', 'w')")) as bot:
        bot.choose(VIEW)
    assert (tmp_path / "processes.saved").exists()


def test_a_program_ends_with_the_python_that_forgot_it(program):
    script = "import belot, sys; bot = belot.ProgramBot(sys.argv[1:])\n"
    script += "print(bot.choose(belot.Round().view('S')))"
    command = [sys.executable, "-c", script, *program(FIRST_MOVES + "time.sleep(60)")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("pass\n", "")


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))]
)
def test_an_executor_shares_or_copies_a_program(program, pool):
    terms = {"matches": 4, "seed": 1, "rules": SHORT}
    with belot.ProgramBot(program(FIRST_MOVES)) as bot, pool(2) as executor:
        shared = belot.arena(bot, "random", executor=executor, **terms)
        assert shared == belot.arena(bot, "random", **terms)
        assert repr(pickle.loads(pickle.dumps(bot))) == repr(bot)


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ([], {}, "names no program"),
        (" ", {}, "names no program"),
        (3, {}, "command must be a program and its arguments"),
        (["bot", 3], {}, "each word of the command must be text"),
        (["bot\0"], {}, "each word of the command must be text"),
        ("bot", {"timeout": 0}, "timeout must be above 0"),
        ("bot", {"name": 1}, "name must be text"),
        ("./no-such-bot -x", {}, "the program ./no-such-bot -x cannot start"),
    ],
)
def test_a_bad_command_is_refused(command, options, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.ProgramBot(command, **options).choose(VIEW)


def test_the_arena_command_seats_a_program(program):
    command = shlex.join(program(FIRST_MOVES))
    options = "--matches", 1, "--rules", SHORT, "--json"
    (found,) = run("arena", "random", f"program:{command}", *options).json_lines()
    assert found["names"] == ["random", command]


def test_a_module_named_program_is_still_a_module(tmp_path):
    source = "class Lowest:\n    def choose(self, v): return (v.legal_calls or v.legal_cards)[0]"
    (tmp_path / "program.py").write_text(source)
    command = [*SERVE[:3], "arena", "program:Lowest", "random", "--matches", "1", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["names"][0] == "Lowest"


def test_the_arena_command_names_a_program_that_hangs(program):
    done = run(
        "arena", "program:" + shlex.join(program("time.sleep(60)")), "random", "--timeout", 2
    )
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "my bot.py" in done.err
    assert "no answer in 2 s" in done.err


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_a_program_that_is_thinking(program):
    source = "input(); print('thinking', file=sys.stderr, flush=True); time.sleep(60)"
    command = [*SERVE[:3], "arena", "program:" + shlex.join(program(source)), "random"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as arena:
        assert arena.stderr.readline() == b"thinking\n"
        arena.send_signal(signal.SIGINT)
        assert arena.wait() == 130


@pytest.mark.parametrize("shown", [[], ["9C TC JC QC"]])
def test_the_bot_command_takes_the_seats_own_declarations_before_its_first_card(shown):
    view = belot.View("S", ".87.KQ.QJT9", calls="H pass pass pass")
    data = json.loads(line_of(view))
    data["declarations"]["S"], data["heard"]["S"] = shown, ["fifty"]
    done = run("bot", "heuristic", stdin=json.dumps(data))
    assert (done.status, done.out.strip()) == (0, str(belot.bot("heuristic").choose(view)))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_program_ends_with_a_python_that_is_killed(program, name):
    source = "input(); print('thinking', file=sys.stderr, flush=True); time.sleep(600)"
    script = "import belot, sys; belot.ProgramBot(sys.argv[1:]).choose(belot.Round().view('S'))"
    command = [sys.executable, "-c", script, *program(source)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as host:
        assert host.stderr.readline() == b"thinking\n"
        host.send_signal(getattr(signal, name))
        # The pipe closes only when the program and its child have ended too.
        assert host.communicate(timeout=30) == (None, b"")


def test_closing_leaves_no_process(program):
    before = psutil.Process().children()
    with belot.ProgramBot(program(FIRST_MOVES)) as bot:
        bot.choose(VIEW)
    assert psutil.Process().children() == before


def test_the_bot_command_answers_each_view():
    views = VIEW, belot.Round(seed=1, calls="H pass pass pass").view("S")
    lines = b"\r\n\n".join(map(line_of, views))
    moves = "".join(f"{belot.bot('random', seed=2).choose(view)}\n" for view in views)
    assert run("bot", "random", "--seed", 2, stdin=lines) == (0, moves, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pass", "'pass' is not a view"),
        ("[1]", "is not a view"),
        pytest.param("[" * 100_000, "is not a view", id="deep"),
        ("{}", "the view has no '"),
        (json.dumps(json.loads(line_of(VIEW)) | {"declarations": 1}), "is not a view"),
        (json.dumps(json.loads(line_of(VIEW)) | {"calls": ["H"]}), "it is East's turn"),
    ],
)
def test_the_bot_command_refuses_a_line_by_its_number(line, message):
    done = run("bot", "heuristic", stdin=f"{line_of(VIEW).decode()}\n{line}\n")
    assert (done.status, done.out.count("\n"), done.err.count("\n")) == (2, 1, 1)
    assert done.err.startswith("belot: line 2: ")
    assert message in done.err
