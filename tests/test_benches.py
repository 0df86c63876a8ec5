"""The benchmarks, on a few deals. This checkout stands in for the other commit."""

import importlib
import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import belot

AGAINST = "--against", sys.executable


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent)


def run(module, *arguments):
    main = importlib.import_module(f"benches.{module}").main
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def speed(*arguments):
    pytest.importorskip("colver")
    return run("speed.__main__", "--deals", 2, *arguments)


def test_speed_gives_ratios_but_none_from_the_middle_of_a_deal():
    _, _, _, *rows = speed("margin", "middle", "ending", "strains", "play").stdout.splitlines()
    without = [row[:33].strip() for row in rows if not row.endswith("x")]
    assert len(rows) == 8
    assert without == [
        "nodes per deal",
        *(f"Every card, after {n} tricks" for n in ("three", "six")),
    ]


def test_speed_stops_at_a_wrong_answer(monkeypatch):
    def off_by_two(position, solve_cards=belot.solve_cards):
        return {card: margin + 2 for card, margin in solve_cards(position).items()}

    monkeypatch.setattr(belot, "solve_cards", off_by_two)
    assert "wrong answer" in speed("ending").stderr


def test_speed_refuses_a_debug_build(monkeypatch):
    monkeypatch.setattr("belot._core.RELEASE_BUILD", False)
    assert "debug build" in speed("ending").stderr


def test_speed_compares_with_another_build():
    _, _, _, *rows = speed("table", "startup", *AGAINST).stdout.splitlines()
    assert [row[:33].strip() for row in rows if row.endswith("x")] == [
        "A table of six strains",
        "import belot",
        "and a first solve",
    ]


def test_two_builds_must_give_the_same_answers(monkeypatch):
    from benches import against, jobs
    from benches.speed import comparing, measuring

    deals = [str(deal) for deal in belot.deals(3, seed=1)]
    with against.Worker(against.current()) as one, against.Worker(against.current()) as other:
        _, margins = one.call(jobs.timed, jobs.margin, [(1, deals[0])])
        assert margins == [belot.solve(belot.Position(deals[0], "H")).margin]
        monkeypatch.setattr(other, "call", lambda *_: (1.0, [999]))
        with pytest.raises(measuring.WrongAnswerError):
            comparing.race("Margins", jobs.margin, deals, one, other)


def test_an_unknown_commit_is_refused():
    refused = run("advice", "time", "--against", "no-such-commit")
    assert refused.exit_code == 2
    assert "neither a Python nor a commit" in refused.stderr


def test_advice_has_the_same_intervals_in_two_copies_of_a_build():
    _, *rows = run("advice", "time", "--views", 1, *AGAINST).stdout.splitlines()
    cells = [row[8:].split() for row in rows]
    assert len(cells) == 7
    assert [row[1] for row in cells] == [row[3] for row in cells]


def strength(path, *arguments):
    done = run("strength", path, "--bot", "heuristic", "--threads", 1, *AGAINST, *arguments)
    return done, [json.loads(line) for line in path.read_text().splitlines()[1:]]


def test_strength_goes_on_from_its_file(tmp_path):
    path = tmp_path / "results.jsonl"
    _, first = strength(path, "--opponent", "random", "--matches", 3)
    done, both = strength(path, "--opponent", "random", "--matches", 4)
    assert both[:3] == first
    assert [(line["number"], line["won"]) for line in both] == [(n, True) for n in range(4)]
    assert "4 matches, 100.0%" in done.stdout

    refused, kept = strength(path, "--opponent", "network")
    assert "other options" in refused.stderr
    assert kept == both


def test_strength_plays_each_set_of_deals_from_both_sides(tmp_path):
    options = "--opponent", "heuristic", "--partner", "heuristic", "--matches", 4
    done, lines = strength(tmp_path / "results.jsonl", *options)
    assert [line["points"] for line in lines[::2]] == [-line["points"] for line in lines[1::2]]
    assert "50.0% ± 0.0 won\n+0.00 ± 0.00 written" in done.stdout


def test_speed_sets_goals_and_studies_beside_plain_margins():
    _, _, _, *rows = speed("goals", "studies", "scaling").stdout.splitlines()
    assert [row.endswith("x") for row in rows] == [True] * 9


def test_reports_and_puzzles_are_measured():
    assert run("report", "puzzles", "--count", 2).stdout.endswith("2 of 2 proved\n")
    assert run("report", "ranking", "--trials", 1, "--matches", 1).stdout.endswith("of 1 trials\n")
