"""When the progress bar shows, and where."""

import sys
from types import SimpleNamespace

import pytest

import belot
from belot import progress

DEALS = list(belot.deals(2, seed=4))


@pytest.mark.parametrize(
    ("option", "terminal", "long_work", "shown"),
    [
        (True, False, False, True),
        (False, True, True, False),
        (None, True, True, True),
        (None, True, False, False),
        (None, False, True, False),
    ],
)
def test_the_bar_is_for_long_work_in_a_terminal(
    option, terminal, long_work, shown, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(progress, "LONG_WORK_SECONDS", 0 if long_work else 3600)
    belot.tables(DEALS, progress=option)
    out, err = capsys.readouterr()
    assert out == ""
    assert "2/2" in err if shown else err == ""


def test_an_iterator_of_unknown_length_is_counted(capsys):
    belot.tables((deal for deal in DEALS), progress=True)
    assert "2it" in capsys.readouterr().err


def test_a_notebook_gets_the_bar_though_it_is_no_terminal(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", SimpleNamespace())
    monkeypatch.setattr(progress, "LONG_WORK_SECONDS", 0)
    belot.tables(DEALS)
    assert "2/2" in capsys.readouterr().err
