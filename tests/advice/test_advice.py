"""Advice: its values, its intervals, and that it uses the view and nothing else."""

import itertools
import pickle
from statistics import fmean
from types import SimpleNamespace

import pytest
from hypothesis import given, settings

import belot
import seen_rounds
from belot.advice import evaluate

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
CALLS = "pass H pass pass pass"
FIRST_CALL = belot.View("S", hand="J9A.A.7.")


def view_after(count, **terms):
    """The view of the seat on turn after some cards of a best line."""
    round = belot.Round(**{"deal": DEAL, "calls": CALLS} | terms)
    round = round.play(belot.solve(round.position).line[:count])
    return round.view(round.turn)


@settings(max_examples=25)
@given(seen_rounds.rounds())
def test_every_legal_move_gets_an_option_that_adds_up(round):
    if round.is_over:
        with pytest.raises(belot.BelotError, match="the deal is over"):
            belot.advise(round.view("S"))
        return
    view = round.view(round.turn)
    advice = belot.advise(view, samples=3, seed=1)
    assert sorted(option.move for option in advice) == sorted(view.legal_calls or view.legal_cards)
    best, *others = advice
    assert best.is_natural
    assert not best.is_dominated
    assert [o.value for o in others] == sorted((o.value for o in others), reverse=True)
    for option in advice:
        assert option.low <= option.value <= option.high
        assert option.cost_low <= option.cost <= option.cost_high
        assert option.cost == pytest.approx(advice[advice.best].value - option.value)
        assert 0 <= option.made + option.inside <= 1 + 1e-9
        assert option.samples == (view.deal_count if advice.is_exact else 3)


def test_the_last_card_is_worth_exactly_what_gets_written():
    round = belot.Round(deal=DEAL, calls=CALLS, hanging=11)
    score = round.play(belot.solve(round.position).line).score
    view = view_after(31, hanging=11)
    (option,) = belot.advise(view, seed=1)
    lead = (score.ns - score.ew) * (1 if str(view.seat.team) == "NS" else -1)
    assert (option.low, option.high) == pytest.approx((lead, lead), abs=1e-6)
    assert option.made == (score.outcome == "made")


def test_intervals_cover_the_value_from_a_hundred_times_the_samples():
    covered = []
    for view in map(view_after, (5, 8, 9, 12)):
        truth = belot.advise(view, samples=2000, seed=0)
        for seed in range(1, 16):
            advice = belot.advise(view, samples=20, seed=seed)
            covered += [option.low <= truth[option.move].value <= option.high for option in advice]
    assert fmean(covered) >= 0.9


def test_intervals_narrow_with_more_samples():
    few, many = (belot.advise(view_after(4), samples=n, seed=1).options[0] for n in (25, 400))
    assert many.high - many.low < (few.high - few.low) / 2


@pytest.mark.parametrize(
    ("hand", "calls", "best"),
    [
        ("J9AT.A..", "", "S"),
        ("J9.J.J.J", "", "AT"),
        ("8.Q7.8.7", "pass S", "pass"),
        ("J9.J.J.J", "AT", "X"),
    ],
)
def test_plain_hands_get_the_plain_call(hand, calls, best):
    seat = belot.Auction("W", calls).turn
    advice = belot.advise(belot.View(seat, hand, "W", calls), samples=300, seed=1)
    assert str(advice.best) == best


def test_a_pass_is_worth_what_the_rest_of_the_auction_brings():
    def worth(hand, calls):
        view = belot.View(belot.Auction("W", calls).turn, hand, "W", calls)
        return belot.advise(view, samples=300, seed=1)["pass"]

    assert worth("8.Q7.8.7", "").high < 0 < worth("J9AT.A..", "").low
    assert worth("J.A.A.AT", "S pass").low > 0
    thrown_in = worth("8.Q7.8.7", "pass pass pass")
    assert (thrown_in.value, thrown_in.made, thrown_in.inside) == (0, 0, 0)


@pytest.mark.parametrize("view", [FIRST_CALL, view_after(9)])
def test_one_seed_gives_one_advice_on_any_number_of_threads(view):
    one, three = (belot.advise(view, samples=8, seed=7, threads=n) for n in (1, 3))
    assert one == three != belot.advise(view, samples=8, seed=8)


def test_hidden_cards_change_neither_advice_nor_any_choice():
    swapped = "N:AJ9.K.AT.87 E:.87.KQ.QJT9 S:T87.QT.J9.K W:KQ.AJ9.87.A"
    for calls in ("", CALLS):
        views = [belot.Round(deal=deal, calls=calls).view("S") for deal in (DEAL, swapped)]
        assert len({belot.advise(view, samples=5, seed=1) for view in views}) == 1
        for name in ("random", "heuristic", "network", "solver"):
            assert len({belot.bot(name, seed=1).choose(view) for view in views}) == 1


@pytest.mark.parametrize("seconds", [0.05, 1, 30])
def test_seconds_are_kept_by_a_clock_that_the_samples_drive(monkeypatch, seconds):
    now, costs = [0.0], itertools.cycle([0.001, 0.004, 0.002])
    monkeypatch.setattr(evaluate.time, "perf_counter", lambda: now[0])
    for count in evaluate.timed([], seconds).batches(SimpleNamespace(deals=0)):
        now[0] += 0.001 + sum(itertools.islice(costs, count))
    assert now[0] == pytest.approx(seconds, rel=0.1)


def test_seconds_give_as_many_samples_as_they_allow():
    assert belot.advise(view_after(8), seconds=1e-9).samples == 2


def test_advice_is_a_value():
    advice = belot.advise(view_after(16), samples=4, seed=1)
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert eval(repr(advice), {name: getattr(belot, name) for name in belot.__all__}) == advice
    assert advice[str(advice.best)] is advice.options[0]
    assert str(advice.best) in advice
    assert "7D" not in advice
    with pytest.raises(AttributeError):
        advice.options[0].value = 0
    with pytest.raises(belot.IllegalMoveError, match="7D is not an option"):
        advice["7D"]


def test_advice_prints_draws_and_tabulates_every_option():
    advice = belot.advise(FIRST_CALL, samples=4, seed=1, bluffs=True)
    text, html = str(advice), advice._repr_html_()
    assert f"Best: {advice.best.name}." in text
    assert max(map(len, text.splitlines())) <= 80
    for option in advice:
        assert f"{option.value:+z.1f}" in text
        assert option.move.name in html
    pytest.importorskip("pandas")
    frame = advice.to_pandas()
    assert list(frame.move) == [str(option.move) for option in advice]
    assert list(frame.low) == [option.low for option in advice]


@pytest.mark.parametrize(
    ("view", "options", "message"),
    [
        (belot.Round(seed=1), {}, "view must be a View"),
        (belot.View("N", "J9A.A.7."), {}, "it is South's turn, but the view is North's"),
        (FIRST_CALL, {"samples": 0}, "samples must be at least 1"),
        (FIRST_CALL, {"samples": 10**7}, "samples must be at most"),
        (FIRST_CALL, {"bluffs": "yes"}, "bluffs must be True or False"),
        (FIRST_CALL, {"samples": 2.5}, "samples must be a whole number"),
        (FIRST_CALL, {"samples": 5, "seconds": 1}, "not both"),
        (FIRST_CALL, {"seconds": 0}, "seconds must be above 0"),
        (FIRST_CALL, {"seconds": float("nan")}, "seconds must be above 0"),
        (FIRST_CALL, {"seconds": float("inf")}, "seconds must be above 0 and finite"),
        (FIRST_CALL, {"seconds": "1"}, "seconds must be a number"),
        (FIRST_CALL, {"weighted": "no"}, "weighted must be True or False"),
        (FIRST_CALL, {"threads": 0}, "threads must be at least 1"),
    ],
)
def test_bad_arguments_are_refused(view, options, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.advise(view, **options)
