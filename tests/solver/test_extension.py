"""The built extension: its portable code path, and what loads along with it."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

SOLVE_CASES = Path(__file__).parents[1] / "cases" / "solve.tsv"
HEAVY = {
    "charset_normalizer",
    "click",
    "dask",
    "distributed",
    "matplotlib",
    "numpy",
    "pandas",
    "rich",
    "tqdm",
}

SOLVE_EVERY_CARD = """
import json, sys, belot, belot._core
answers = []
for case in json.load(sys.stdin):
    start = belot.Position(case["deal"], case["strain"], leader=case["leader"])
    margins = belot.solve_cards(start.play(case["played"].split()))
    answers.append(sorted(f"{card}={margin}" for card, margin in margins.items()))
print(json.dumps([belot._core.instruction_set(), answers]))
"""
PLAY_A_ROUND = """
import sys, belot
round = belot.Round(seed=1).call("H pass pass pass")
str(belot.table(round.deal)), str(belot.solve(round.position))
str(belot.Match().add(round.play(*belot.solve(round.position).line)))
print(*sys.modules)
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_portable_path_gives_every_reference_margin():
    with SOLVE_CASES.open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    portable = os.environ | {"BELOT_PORTABLE": "1"}
    path, answers = json.loads(
        python("-c", SOLVE_EVERY_CARD, input=json.dumps(cases), env=portable)
    )
    assert path == "portable"
    assert answers == [sorted(case["margins"].split()) for case in cases]


def test_solving_and_playing_load_no_heavy_library():
    loaded = set(python("-c", PLAY_A_ROUND).split())
    assert "belot._core" in loaded
    assert loaded & HEAVY == set()
