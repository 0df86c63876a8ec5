"""The example scripts, on a few deals."""

import runpy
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
