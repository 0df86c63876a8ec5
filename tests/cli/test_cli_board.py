"""`belot board` as a command."""

import queue
import sys
import webbrowser
from pathlib import Path

import pytest
import uvicorn

from belot.board import server
from boards import DEAL, started
from command import run

RECORD = Path(__file__).parents[1] / "samples" / "typed.belot"


def assert_one_line(finished, cause):
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert cause in finished.err


def test_a_port_in_use_is_one_line():
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        assert_one_line(run("board", "--port", port), f"port {port}: address already in use")


@pytest.mark.parametrize("library", ["starlette", "uvicorn"])
def test_a_missing_extra_is_one_line(library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    assert_one_line(run("board"), 'the extra "board": pip install starlette uvicorn')


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["none.belot"], "no file"), ([DEAL[:-1]], "9C"), ([RECORD, RECORD], "one file at a time")],
)
def test_what_cannot_be_opened_is_one_line(words, cause):
    assert_one_line(run("board", *words), cause)


def test_it_opens_the_address_that_it_prints(monkeypatch):
    opened = queue.SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *arguments: None)
    quiet, usual = (run("board", DEAL, "--port", 0, *flag) for flag in (["--no-browser"], []))
    assert (quiet.status, usual.status) == (0, 0)
    assert opened.get(timeout=60) in usual.out.split()
    assert opened.empty()


def test_it_serves_a_record_until_ctrl_c(tmp_path):
    with started(sys.executable, "-m", "belot", "board", RECORD, cwd=tmp_path) as board:
        assert [round["number"] for round in board.ask("start")["opened"]["rounds"]] == [1, 2, 3]
    assert not list(tmp_path.iterdir())
