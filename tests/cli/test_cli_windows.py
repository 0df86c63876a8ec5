"""What Windows does differently to a command, acted out on any system."""

import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest

import belot
from belot.cli import main
from command import run

HANDS = ["AJ9.K.AT.87", "KQ.AJ9.87.A", "T87.QT.J9.K", ".87.KQ.QJT9"]


def status_of(arguments):
    with pytest.raises(SystemExit) as exit:
        main(arguments)
    return exit.value.code


def test_the_tests_read_output_that_has_crlf(monkeypatch):
    expected = run("deal", "-n", 2, "--seed", 1)
    monkeypatch.setattr(os, "linesep", "\r\n")
    monkeypatch.setattr(
        "belot.cli._prepare_streams", lambda: sys.stdout.reconfigure(newline="\r\n")
    )
    assert run("deal", "-n", 2, "--seed", 1) == expected


def test_wildcards_are_expanded_though_the_shell_leaves_them(tmp_path, monkeypatch, capsys):
    deals = [str(deal) for deal in belot.deals(2, seed=1)]
    for number, deal in enumerate(deals):
        (tmp_path / f"{number}.txt").write_text(deal)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["belot", "table", "*.txt", "--json"])
    assert status_of(None) == 0
    out = capsys.readouterr().out
    assert all(deal in out for deal in deals)


class RefusingPipe(io.RawIOBase):
    def __init__(self, *filename):
        self.error = OSError(errno.EINVAL, "Invalid argument", *filename)

    def writable(self):
        return True

    def write(self, _):
        raise self.error


@pytest.mark.parametrize("words", [["deal"], ["deal", "-n", "1000"], ["--help"]])
@pytest.mark.parametrize(
    ("platform", "filename", "ending"),
    [
        ("win32", [], (1, "")),
        ("win32", ["a?.txt"], (2, "belot: a?.txt: Invalid argument\n")),
        ("linux", [], (2, "belot: Invalid argument\n")),
    ],
)
def test_a_closed_pipe_is_quiet_but_no_other_invalid_argument(
    words, platform, filename, ending, monkeypatch
):
    streams = SimpleNamespace(
        stdout=io.TextIOWrapper(io.BufferedWriter(RefusingPipe(*filename))), stderr=io.StringIO()
    )
    monkeypatch.setattr(sys, "stdout", streams.stdout)
    monkeypatch.setattr(sys, "stderr", streams.stderr)
    monkeypatch.setattr(
        "belot.cli.sys", SimpleNamespace(platform=platform, exit=sys.exit, **vars(streams))
    )
    assert (status_of(words), streams.stderr.getvalue()) == ending
    assert streams.stdout.closed  # or Python would report it again as it exits


@pytest.mark.parametrize("command", ["table", "solve", "par", "advise", "board"])
@pytest.mark.parametrize(
    "path",
    [
        "C:/x/deals.txt",
        "E:/deals",
        "C:deals.CSV",
        r"C:\My Belot Club Files\deals",
        "/no such folder of ours/deals",
        "../friday 19:30",
        "evening.belot",
    ],
)
def test_a_missing_path_is_not_taken_for_cards(command, path):
    assert run(command, path) == (2, "", f"belot: there is no file '{path}'\n")


@pytest.mark.parametrize("joint", ["/", " / "])
def test_slashes_still_part_hands(joint):
    assert (
        run("table", f"N:{joint.join(HANDS)}").out == run("table", f"N:{' '.join(HANDS)}").out != ""
    )
