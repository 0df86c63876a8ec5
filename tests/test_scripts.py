"""The study and the benchmark, on a few deals."""

import importlib
import runpy
import sys
from pathlib import Path

import pytest

import belot

ROOT = Path(__file__).parent.parent


def test_the_study_counts_the_deals_that_make(tmp_path):
    pytest.importorskip("matplotlib")
    script = runpy.run_path(str(ROOT / "examples" / "five_cards.py"))
    summary = script["study"](belot.Hand("J9.J.AT."), 10, 1)

    deals = belot.deals(10, seed=1, hands={"S": "J9.J.AT."})
    positions = [belot.Position(deal, belot.Contract("NT", "S"), leader="E") for deal in deals]
    scores = [belot.solve(position).score for position in positions]
    row = summary.loc["E", "NT"]
    assert row.made == pytest.approx(sum(map(belot.makes, positions)) / 10)
    assert row.written == pytest.approx(sum(score.ns - score.ew for score in scores) / 10)
    script["plot"](summary, "").savefig(tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture
def bench(monkeypatch):
    pytest.importorskip("colver")
    monkeypatch.syspath_prepend(ROOT)

    def run(*rows):
        monkeypatch.setattr(sys, "argv", ["bench", "--deals", "2", *rows])
        importlib.import_module("benches.speed.__main__").main()

    return run


def test_the_benchmark_gives_a_verdict_on_each_target(bench, capsys):
    bench("margin", "middle", "ending", "strains", "play")
    rows = [line for line in capsys.readouterr().out.splitlines() if "= " in line]
    assert len(rows) == 7
    assert all(row.endswith(("met", "MISSED")) for row in rows)


def test_the_benchmark_stops_at_a_wrong_answer(bench, monkeypatch):
    def off_by_two(position, solve_cards=belot.solve_cards):
        return {card: margin + 2 for card, margin in solve_cards(position).items()}

    monkeypatch.setattr(belot, "solve_cards", off_by_two)
    with pytest.raises(SystemExit, match="wrong answer"):
        bench("ending")


def test_the_benchmark_refuses_a_debug_build(bench, monkeypatch):
    monkeypatch.setattr("belot._core.RELEASE_BUILD", False)
    with pytest.raises(SystemExit, match="debug build"):
        bench("ending")
