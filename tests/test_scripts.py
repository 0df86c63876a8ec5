"""The study and the benchmark, on a few deals."""

import importlib
import runpy
import sys
from pathlib import Path

import numpy as np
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


def test_the_student_learns_to_lose_less_on_new_deals(capsys):
    script, chance = (
        runpy.run_path(str(ROOT / "examples" / "train_bot.py")),
        np.random.default_rng(1),
    )
    taught = script["trained"](*script["lessons"](6000, chance), 10, chance)
    observations, margins = script["lessons"](3000, chance)
    picks = np.where(np.isnan(margins), -np.inf, taught.ratings(observations)).argmax(axis=1)
    assert margins[np.arange(len(picks)), picks].mean() > np.nanmean(margins, axis=1).mean() + 0.3

    script["main"](count=1, matches=1)
    assert "untaught" in capsys.readouterr().out


@pytest.fixture
def bench(monkeypatch):
    pytest.importorskip("colver")
    monkeypatch.syspath_prepend(ROOT)

    def run(*rows):
        monkeypatch.setattr(sys, "argv", ["bench", "--deals", "2", *rows])
        importlib.import_module("benches.speed.__main__").main()

    return run


def test_the_benchmark_gives_ratios_but_none_from_the_middle_of_a_deal(bench, capsys):
    bench("margin", "middle", "ending", "strains", "play")
    _, _, _, *rows = capsys.readouterr().out.splitlines()
    without = [row[:33].strip() for row in rows if not row.endswith("x")]
    assert len(rows) == 8
    assert without == [
        "nodes per deal",
        *(f"Every card, after {n} tricks" for n in ("three", "six")),
    ]


def test_two_builds_race_in_workers_and_must_agree(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benches import release
    from benches.speed import measuring, shared_work, since_release

    deals = [str(deal) for deal in belot.deals(3, seed=1)]
    with release.Worker(release.current()) as one, release.Worker(release.current()) as other:
        _, margins = one.call(shared_work.timed, shared_work.margin, [(1, deals[0])])
        assert margins == [belot.solve(belot.Position(deals[0], "H")).margin]
        assert since_release._race("Tables", shared_work.table, deals, one, other).ratio > 0
        monkeypatch.setattr(other, "call", lambda *_: (1.0, [999]))
        with pytest.raises(measuring.WrongAnswerError):
            since_release._race("Margins", shared_work.margin, deals, one, other)


def test_the_benchmark_refuses_a_folder_without_the_release(bench, tmp_path):
    with pytest.raises(SystemExit, match="not a virtual environment"):
        bench("release", "--release", str(tmp_path))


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
