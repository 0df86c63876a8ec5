"""Puzzles: mined endings against plain minimax, and mistakes to try again."""

import pickle
from dataclasses import replace
from itertools import islice

import pytest

import belot
from belot.advice import puzzles as module
from belot.display.forms import to_json
from boards import played_round
from slips import is_proved, plain_costs


def mined(count, **options):
    return list(islice(belot.puzzles(**{"seed": 1} | options), count))


@pytest.mark.parametrize("rules", ["basic", "official"])
def test_mined_puzzles_are_proved_and_their_reasons_true(rules):
    for puzzle in mined(3, rules=rules):
        assert puzzle.view.rules == belot.Rules(rules)
        assert is_proved(puzzle)
        for card, costs in plain_costs(puzzle.view).items():
            worse = f"in {sum(map(bool, costs))} of the {len(costs)} deals that fit, by up to"
            words = f"{worse} {max(costs)}." if any(costs) else f"best in all {len(costs)} deals"
            assert words in puzzle.reasons[card]


def test_the_check_refuses_a_wrong_answer():
    (puzzle,) = mined(1)
    wrong = tuple(card for card in puzzle.view.legal_cards if card not in puzzle.answers)
    assert not is_proved(replace(puzzle, answers=wrong))


def test_a_seed_repeats_the_puzzles():
    assert mined(3) == mined(3) != mined(3, seed=2)


def test_the_first_puzzle_takes_few_rounds(monkeypatch):
    rounds, endings = [], module._endings
    monkeypatch.setattr(module, "_endings", lambda round: rounds.append(round) or endings(round))
    for seed in range(10):
        mined(1, seed=seed)
    assert len(rounds) < 100


@pytest.mark.parametrize("grade", module.GRADES)
def test_the_network_fails_exactly_the_hard_ones(grade):
    for puzzle in mined(3, grade=grade):
        assert puzzle.grade == grade
        assert (belot.bot("network").choose(puzzle.view) not in puzzle.answers) == (grade == "hard")


def test_mistakes_are_tried_again_and_other_decisions_left_out():
    review = belot.review(played_round(1), samples=16, seed=1)
    puzzles = list(belot.puzzles(review, seed=1))
    assert len(puzzles) == len(review.mistakes) > 2
    for puzzle, mistake in zip(puzzles, review.mistakes, strict=True):
        assert (puzzle.view, puzzle.reason) == (mistake.view, mistake.reason)
        assert mistake.best in puzzle.answers
        assert mistake.move not in puzzle.answers
        assert {*puzzle.reasons} == {*mistake.view.legal_calls, *mistake.view.legal_cards}


def test_printing_keeps_the_answer_back():
    (puzzle,) = mined(1)
    assert "Which card is best?" in str(puzzle)
    assert "deals that fit" not in str(puzzle)
    assert "deals that fit" in puzzle._repr_html_().partition("<details")[2]
    assert to_json(puzzle)["answers"] == [*map(str, puzzle.answers)]
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    "bad", [{"mistakes": "JH"}, {"mistakes": [1]}, {"grade": "tough"}, {"rules": "x"}, {"seed": ""}]
)
def test_bad_arguments_are_refused_at_the_call(bad):
    with pytest.raises(belot.BelotError):
        belot.puzzles(**bad)
