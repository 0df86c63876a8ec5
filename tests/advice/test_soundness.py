"""Advice that the solver cannot refute, the match, conventions, and reasons that are true."""

import csv
import re
from itertools import islice
from pathlib import Path
from statistics import fmean

import pytest

import belot
from belot import View
from belot.display.forms import to_json
from belot.game.view import sampler_of

with (Path(__file__).parents[1] / "cases" / "advice.tsv").open(encoding="utf-8") as file:
    CASES = [
        (eval(row["view"]), set(map(belot.Card, row["never"].split())))
        for row in csv.DictReader(file, delimiter="\t")
    ]
ONE_DEAL = CASES[0][0]
HEARTS = "pass H pass pass pass"


def views_after(cards, totals=None):
    """Views with a choice, each with the true deal, from rounds of `network` bots."""
    player = belot.bot("network")
    for seed in range(1000):
        round = belot.Round(seed=seed, rules=("basic", "official")[seed % 2])
        while not round.is_over and (round.is_bidding or len(round.played) < cards + seed % 3):
            round = round.move(player.choose(round.view(round.turn)))
        if len(round.legal_cards) > 1:
            yield round.view(round.turn, totals=totals), round.deal


def open_values(view, deal):
    scores = belot.solve_cards(view.position(deal), goal="score")
    return {card: score * (1, -1)[int(view.seat.team)] for card, score in scores.items()}


def fitting(view):
    return [belot.Deal.from_masks(masks) for masks in sampler_of(view).all()]


@pytest.mark.parametrize(("view", "never"), CASES)
def test_a_card_that_is_proved_no_better_is_never_chosen(view, never):
    advice = belot.advise(view, samples=20, seed=1)
    assert never <= {option.move for option in advice if option.is_dominated}
    chosen = {advice.best, *advice.just_as_good, *advice.too_close_to_call}
    assert not never & {*chosen, belot.bot(seed=1, samples=20).choose(view)}


def test_a_contract_that_can_be_made_by_force_is_shown_as_made():
    advice = belot.advise(ONE_DEAL)
    best = advice.options[0]
    assert (str(best.move), best.low, best.high, best.makes) == ("8H", 2, 2, 1)
    assert (advice.is_exact, advice.samples, to_json(advice)["is_exact"]) == (True, 1, True)
    assert (advice["TC"].value, advice["TC"].makes) == (-10, 0)
    assert advice.explain("TC").reason == "10♣ scores 12 less than 8♥."
    assert "North has K♥, J♥." in str(advice)
    assert "probably" not in str(advice)


def test_an_ending_needs_no_seed_and_is_worth_at_least_its_open_card_value():
    for view, _ in islice(views_after(24), 25):
        advice = belot.advise(view, seed=1, weighted=False, threads=1)
        assert advice == belot.advise(view, seed=2, samples=1, weighted=False, threads=3)
        assert (advice.is_exact, advice.samples) == (True, view.deal_count)
        values = [open_values(view, deal) for deal in fitting(view)]
        for option in advice:
            assert option.low == option.high >= fmean(v[option.move] for v in values) - 1e-9
            gaps = [v[option.move] - v[advice.best] for v in values]
            assert min(gaps) < 0 or max(gaps) == 0, "the best card is dominated"
        assert belot.bot(seed=3, weighted=False).choose(view) is advice.best


@pytest.mark.parametrize("cards", [0, 9, 16])
def test_with_all_hands_given_the_solvers_card_is_advised(cards):
    for view, deal in islice(views_after(cards), 6):
        advice, values = belot.advise(view, hands=deal), open_values(view, deal)
        assert advice.is_exact
        assert values[advice.best] == max(values.values())
        assert all(option.value == values[option.move] for option in advice)


def test_with_all_hands_given_a_call_is_played_out_by_the_solver():
    deal = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
    view = View("W", ".87.KQ.Q", calls="pass pass pass")
    advice = belot.advise(view, hands=deal, samples=4, seed=1, weighted=False)
    assert not advice.is_exact
    for option in advice:
        done = advice.explain(option.move).round
        if done.contract:
            start = belot.Round(deal=deal, calls=done.auction.calls).position
            assert belot.solve(start, goal="score").score == done.score


def test_a_condition_that_leaves_few_deals_makes_advice_exact():
    view, deal = next(pair for pair in views_after(16) if pair[0].deal_count > 5000)
    other = view.seat.next
    by_condition = belot.advise(view, where=lambda one: one[other] == deal[other])
    assert by_condition.is_exact
    by_hands = belot.advise(view, hands={other: deal[other]})
    for option in by_hands:
        assert by_condition[option.move].value == pytest.approx(option.value)
    assert not belot.advise(view, samples=2, where=lambda one: True).is_exact
    with pytest.raises(belot.BelotError, match="where= refused"):
        belot.advise(view, where=lambda one: False)


def test_a_swindle_keeps_its_row_and_is_marked():
    advices = (belot.advise(view) for view, _ in views_after(20))
    advice = next(one for one in advices if any(option.is_swindle for option in one))
    swindle = next(option for option in advice if option.is_swindle)
    assert swindle.value > advice.options[0].value
    assert "Each deal is played twice" in str(advice)
    assert "* A swindle" in str(advice)
    assert re.search("never worse|its equal", advice.explain(swindle.move).reason)


def test_a_reason_is_true_of_the_deals():
    pattern = r"If (\w+) has (no )?(\S+) \((\d+)%\), \S+ (is ruffed and )?scores ([\d.]+) less"
    checked = 0
    for view, _ in islice(views_after(23), 60):
        advice = belot.advise(view, weighted=False)
        for why in (advice.explain(option.move) for option in advice):
            if found := re.match(pattern, why.reason):
                seat, is_void, what, share, _, loss = found.groups()

                def holds(deal, seat=seat, is_void=is_void, what=what, view=view):
                    left = set(deal[seat]) - set(view.played)
                    if is_void:
                        return all(card.suit is not belot.Strain(what) for card in left)
                    return belot.Card(what) in left

                assert holds(why.deal)
                assert 100 * fmean(map(holds, fitting(view))) == pytest.approx(int(share), abs=0.51)
                given = belot.advise(view, weighted=False, where=holds)
                gap = given[why.best].value - given[why.move].value
                assert gap == pytest.approx(float(loss), abs=0.051)
                checked += 1
    assert checked >= 5


def test_a_gift_is_explained_by_its_equal():
    view = View("W", "J7.AQT7..98", calls="pass AT pass pass pass", played="KH 8H 9H")
    reason = belot.advise(view, samples=5, seed=1).explain("AH").reason
    assert reason.startswith("This trick is lost, and 7♥ gives away fewer points")


@pytest.mark.parametrize("totals", [(0, 0), (140, 0), (0, 150)])
def test_points_rank_the_moves_unless_the_match_clearly_differs(totals):
    for view, _ in islice(views_after(8, totals), 8):
        for option in belot.advise(view, samples=60, seed=1):
            is_excused = option.is_dominated or option.wins_cost_low > 0 or option.cost_high > 0
            assert option.cost >= 0 or is_excused
    hopeless = View("E", "87.87.7.", calls="H", totals=totals[::-1])
    assert str(belot.advise(hopeless, samples=200, seed=1).best) == "pass"


def test_bluffs_are_shown_only_on_request():
    view = View("S", "KQ.T8.7.")
    plain, full = (belot.advise(view, samples=5, seed=1, bluffs=flag) for flag in (False, True))
    assert plain.options == full.options
    assert "clubs" not in str(plain) + plain._repr_html_()
    assert "clubs*" in str(full)
    assert "bluff" in plain.explain("C").reason


def test_many_views_get_the_advice_that_each_would_alone():
    views = [View("S", "J9A.A.7."), ONE_DEAL, View("S", "AT7.QT.J9.K", calls=HEARTS)]
    alone = [belot.advise(view, samples=8, seed=1) for view in views]
    assert belot.advise_many(iter(views), samples=8, seed=1, threads=2) == alone
    assert belot.advise_many([]) == []
    with pytest.raises(belot.BelotError, match="must be a View"):
        belot.advise_many([ONE_DEAL, "J9A.A.7."])


def test_a_discarded_jack_in_all_trumps_is_read_as_the_nine():
    view = View("S", "J9A.87.87.7", calls="AT pass pass pass", played="JS 7S JH 8S")
    assert belot.advise(view, seed=1).holders["9H"]["N"] > 0.75


def test_a_discard_is_read_as_denying_its_suit():
    view = View("S", "AT.K87.K87.", calls="NT pass pass pass", played="AS 7S 9H 8S")
    holders = belot.advise(view, seed=1).holders
    assert holders["AH"]["N"] < holders["AD"]["N"]
