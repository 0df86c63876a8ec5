"""`belot report` and `belot puzzle`."""

from itertools import islice

import pytest

import belot
from belot.display.forms import to_json
from boards import played_round
from command import run


@pytest.fixture
def record(tmp_path):
    belot.write(path := tmp_path / "a.belot", played_round(1, tags={"South": "Иван"}))
    return path


def test_report_prints_what_the_function_gives(record):
    report, options = belot.report([record] * 2, samples=4, seed=1), ("--samples", 4, "--seed", 1)
    assert run("report", record, record, *options).out == f"{report}\n"
    assert run("report", record, record, *options, "--json").json_lines() == [to_json(report)]
    (own,) = run(
        "report", "-", *options, "--seat", "иван", "--json", stdin=record.read_bytes()
    ).json_lines()
    assert [player["name"] for player in own["players"]] == ["Иван"]
    assert own["matches"][0]["skill"] == report.matches[0].skill


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["report", "-"], "no calls or cards to review"),
        (["report", "missing.belot"], "missing.belot"),
        (["report", "-", "--seat", "S"], "no calls or cards to review"),
        (["puzzle", "--seat", "S"], "needs a FILE"),
    ],
)
def test_bad_input_is_one_line(words, message):
    status, out, err = run(*words, stdin="ние вие\n10 6\n0 26\n")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_player_answers_and_is_told_why():
    first, second, third = islice(belot.puzzles(seed=1), 3)
    wrong = next(card for card in second.view.legal_cards if card not in second.answers)
    typed = f"\udcff\n{first.view.played[0]}\n{first.answers[0]}\n{wrong}\n?\nquit\n"
    status, out, _ = run("puzzle", "--seed", 1, stdin=typed.encode(errors="surrogateescape"))
    _, *replies = (" ".join(part.split()) for part in out.split("or quit): "))
    assert status == 0
    assert replies[2].startswith("Right.")
    assert replies[3].startswith("Wrong.")
    assert second.reasons[wrong] in replies[3]
    assert replies[4].startswith("The answer is")
    assert third.reason in replies[4]
    assert replies[5] == "Solved 1 of 3."


def test_puzzles_as_json(record):
    hard = [*map(to_json, islice(belot.puzzles(seed=1, grade="hard"), 2))]
    assert run("puzzle", "--json", "--seed", 1, "--grade", "hard").json_lines() == hard[:1]
    assert (
        run("puzzle", "--json", "--seed", 1, "--grade", "hard", "--count", 2).json_lines() == hard
    )
    (own,) = run("puzzle", record, "--seat", "Иван", "--seed", 1, "--json").json_lines()
    assert own["view"] == to_json(belot.report(record, seed=1)["Иван"].mistakes[0].view)
