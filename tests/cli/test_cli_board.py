"""`belot board` as a command."""

import io
import os
import queue
import re
import signal
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlparse
from urllib.request import url2pathname

import psutil
import pytest
import segno
import uvicorn

from belot.board import server
from belot.cli import board as command
from boards import DEAL, board_of, started
from command import run

RECORD = Path(__file__).parents[1] / "samples" / "typed.belot"


def assert_one_line(finished, message):
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert message in finished.err


def test_a_port_in_use_is_one_line():
    with server.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert_one_line(run("board", "--port", port), f"port {port}: address already in use")


@pytest.mark.parametrize("library", ["starlette", "uvicorn", "psutil", "segno"])
def test_a_missing_extra_is_one_line(library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    assert_one_line(run("board"), 'the extra "board": pip install starlette uvicorn')


@pytest.mark.parametrize(
    ("words", "message"),
    [(["none.belot"], "no file"), ([DEAL[:-1]], "9C"), ([RECORD, RECORD], "one file at a time")],
)
def test_what_cannot_be_opened_is_one_line(words, message):
    assert_one_line(run("board", *words), message)


def test_the_browser_gets_the_printed_address_from_a_private_file(monkeypatch):
    opened, files = queue.SimpleQueue(), []

    def read_while_serving(*arguments):
        address = opened.get(timeout=60)
        file = Path(url2pathname(urlparse(address).path))
        files.append((address, file, file.read_text(), file.parent.stat().st_mode))

    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(uvicorn.Server, "run", read_while_serving)
    printed, token = re.search(r"http://\S+token=(\w+)", run("board", "--port", 0).out).group(0, 1)
    ((address, file, text, mode),) = files
    assert token not in address
    assert f'url={printed}"' in text
    assert os.name == "nt" or not mode & 0o077
    assert not file.parent.exists()


@pytest.fixture
def listened_on(monkeypatch):
    """The addresses that the command listens on. It returns at once, and opens no browser."""
    addresses = []

    def record(self, listeners):
        addresses.extend(listener.getsockname()[0] for listener in listeners)

    monkeypatch.setattr(webbrowser, "open", addresses.append)
    monkeypatch.setattr(uvicorn.Server, "run", record)
    return addresses


def test_without_phone_it_listens_on_loopback_alone_with_a_new_token_each_time(listened_on):
    outputs = [run("board", "--port", 0, "--no-browser").out for _ in range(2)]
    assert listened_on == ["127.0.0.1"] * 2
    assert len({re.search(r"token=(\w{32})", out)[1] for out in outputs}) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_phone_prints_a_qr_code_of_the_network_address_and_a_warning(listened_on, monkeypatch):
    monkeypatch.setattr(command, "_network_addresses", lambda: ["127.0.0.2"])
    out = run("board", "--port", 0, "--no-browser", "--phone").out
    local, network = re.findall(r"http://\S+", out)
    assert listened_on == ["127.0.0.1", "127.0.0.2"]
    assert network == local.replace("127.0.0.1", "127.0.0.2")
    segno.make_qr(network).terminal(code := io.StringIO(), compact=True)
    assert code.getvalue() in out
    assert "The connection is not encrypted." in out


def set_interfaces(monkeypatch, **addresses):
    def entry(name, address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address, ptp=name == "vpn" and "10.8.0.1")

    entries = {name: [entry(name, address)] for name, address in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    states = {name: SimpleNamespace(isup=name != "down") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


NOT_LOCAL = {"lo": "127.0.0.1", "public": "203.0.113.9", "vpn": "10.8.0.2", "down": "172.17.0.1"}


def test_phone_takes_only_private_addresses_of_interfaces_that_are_up(monkeypatch):
    set_interfaces(monkeypatch, **NOT_LOCAL, wifi="192.168.1.5", wired="10.0.0.7", six="fd00::1")
    assert command._network_addresses() == ["10.0.0.7", "192.168.1.5"]


def test_phone_without_a_local_network_is_one_line(monkeypatch):
    set_interfaces(monkeypatch, **NOT_LOCAL)
    assert_one_line(run("board", "--phone"), "needs a local network")


def test_a_half_sent_request_does_not_block_ctrl_c():
    with socket.socket() as client, started(sys.executable, "-m", "belot", "board") as board:
        client.connect((board.host, board.port))
        client.sendall(board.head("start", length=100) + b"{")
        assert "bots" in board.ask("start")


ENDLESS_ADVICE = """
import threading
from belot.board import analysis
from belot.cli import main
analysis.advice = lambda fields: print("begun", flush=True) or threading.Event().wait()
main(["board", "--port", "0", "--no-browser"])
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_a_second_ctrl_c_stops_slow_work_without_a_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS_ADVICE], **pipes) as process:
        try:
            board = board_of(process)
            with socket.create_connection((board.host, board.port), timeout=60) as client:
                client.sendall(board.head("seat/advice", length=2) + b"{}")
                assert process.stdout.readline() == "begun\n"
                process.send_signal(signal.SIGINT)
                assert client.recv(1) == b""  # The first Ctrl-C closes the connection.
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (-signal.SIGINT, "")
        finally:
            process.kill()


def test_it_serves_a_record_until_ctrl_c(tmp_path):
    with started(sys.executable, "-m", "belot", "board", RECORD, cwd=tmp_path) as board:
        assert [round["number"] for round in board.ask("start")["opened"]["rounds"]] == [1, 2, 3]
    assert not list(tmp_path.iterdir())
