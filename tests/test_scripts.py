"""The example scripts, on a few deals."""

import runpy
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent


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
