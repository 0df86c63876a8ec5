"""The `belot` command as a process: help, pipes, encodings and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys

import pytest

import belot
from belot.cli import COMMANDS
from command import run

BELOT = [sys.executable, "-m", "belot"]
DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def test_no_arguments_list_the_commands():
    status, out, _ = run()
    assert status == 0
    assert [line.split()[0] for line in out.split("Commands:\n")[1].splitlines()] == [*COMMANDS]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_offers_json(name):
    status, out, _ = run(name, "--help")
    assert status == 0
    assert f"belot {name}" in out.split("Example")[1]
    assert ("--json" in out) == (name not in ("play", "bot", "board"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1251", "cp437"])
def test_a_terminal_without_suit_symbols_gets_letters(encoding):
    record = f'[Event "Петък"]\n[Dealer "W"]\n[Deal "{DEAL}"]'
    done = subprocess.run(
        [*BELOT, "table", "-", "--progress"],
        input=record.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        check=True,
    )
    out = done.stdout.decode(encoding)
    assert "S A J 9" in out
    assert ("Петък" if encoding == "cp1251" else "\\u041f") in out


@pytest.mark.parametrize("encoding", ["ascii", "cp1251"])
def test_csv_is_utf_8_whatever_the_terminals_encoding(encoding):
    done = subprocess.run(
        [*BELOT, "table", "-", "--csv"],
        input=f'[Event "Петък ♠"]\n[Dealer "W"]\n[Deal "{DEAL}"]'.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": encoding},
    )
    assert done.stdout.decode().count("Event: Петък ♠") == 6


@posix_only
@pytest.mark.parametrize("words", [["deal", "-n", "10000000"], ["table", DEAL], ["--help"]])
def test_a_closed_pipe_is_quiet(words):
    with subprocess.Popen([*BELOT, *words], **PIPES) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_is_one_line():
    done = subprocess.run(
        ["sh", "-c", '"$@" >/dev/full', "sh", *BELOT, "deal"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (2, b"belot: No space left on device\n")


@posix_only
def test_results_stream_before_the_input_ends_and_ctrl_c_is_quiet():
    deals = list(belot.deals(60, seed=6))
    with subprocess.Popen(
        [*BELOT, "table", "-", "--json", "--threads", "1"],
        text=True,
        **PIPES,
    ) as process:
        process.stdin.write("".join(f"{deal}\n" for deal in deals))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["deal"] == str(deals[0])
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        assert (process.wait(), process.stderr.read().strip()) == (130, "")
