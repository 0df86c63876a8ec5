"""`belot advise` and `belot review` take the match score from a record that is a match."""

import io

import pytest

import belot
from belot.cli import advise as review_command
from command import run
from games import DEAL

MADE = '[Tally "H by E, 62:100"]\n\n'
HANGS = '[Tally "H by E, 81:81"]\n\n'
JOINED = '[Version "2"]\n[Totals "140:120"]\n'


def dealt(dealer, calls="pass"):
    return f'[Dealer "{dealer}"]\n[Deal "{DEAL}"]\n[Auction "{calls}"]\n\n'


def passed(dealer):
    return dealt(dealer, "pass pass pass pass")


def totals_in(record):
    items = belot.read(io.StringIO(record))
    rounds = (item for item in items if not isinstance(item, belot.Tally))
    return [item.totals for item in rounds]


@pytest.mark.parametrize(
    ("record", "totals"),
    [
        (MADE + dealt("S"), [(6, 10)]),
        (passed("W") + MADE + dealt("E"), [(0, 0), (6, 10)]),
        (JOINED + dealt("N"), [(140, 120)]),
        (JOINED + MADE + dealt("N"), [(146, 130)]),
        (JOINED + MADE * 2 + dealt("N"), [(0, 0)]),
        (JOINED + dealt("W") + '[Totals "20:30"]\n' + dealt("W"), [(140, 120), (20, 30)]),
        (JOINED + dealt("W") + dealt("S"), [(140, 120), None]),
        (dealt("W"), [None]),
        (dealt("W") + dealt("S"), [None, None]),
        (passed("W") + passed("S") + passed("S") + passed("E"), [None] * 4),
        (MADE + '[Rules "official"]\n' + dealt("S"), [None]),
        (f"{DEAL}\n{DEAL}", [None, None]),
    ],
)
def test_only_the_rounds_of_a_match_have_totals(record, totals):
    assert totals_in(record) == totals


def test_a_round_of_a_match_has_the_points_left_hanging():
    _, round = belot.read(io.StringIO(HANGS + dealt("S")))
    assert (round.hanging, round.totals) == (8, (8, 0))


def test_a_later_fault_does_not_cost_the_rounds_before_it():
    items = belot.read(io.StringIO(passed("W") + passed("S") + dealt("E", "XX")))
    assert [next(items).totals, next(items).totals] == [(0, 0), (0, 0)]
    with pytest.raises(belot.NotationError):
        next(items)


@pytest.mark.parametrize(("flags", "ns"), [((), 146), (("--totals", 0, 0), 0)])
def test_advice_is_for_the_recorded_score_unless_another_is_given(flags, ns):
    record = JOINED + MADE + dealt("S", "H pass pass pass")
    (advice,) = run("advise", "-", "--samples", 2, "--json", *flags, stdin=record).json_lines()
    assert advice["totals"]["ns"] == ns


def test_a_review_is_for_the_recorded_score_unless_another_is_given(monkeypatch):
    seen = []

    def review(round, **options):
        seen.append(options["totals"])
        return belot.review(round, **options)

    monkeypatch.setattr(review_command, "review", review)
    record, quickly = passed("W") + MADE + dealt("E"), ("--samples", 1, "--seat", "N")
    assert run("review", "-", *quickly, stdin=record).status == 0
    assert run("review", "-", *quickly, "--round", 3, "--totals", 9, 7, stdin=record).status == 0
    assert seen == [(0, 0), (6, 10), (9, 7)]
    assert "choose it with --round" in run("review", "-", "--totals", 9, 7, stdin=record).err
