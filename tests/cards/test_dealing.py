"""Seeded random deals."""

from collections import Counter
from itertools import islice
from operator import length_hint

import pytest

import belot


def test_a_seeds_deals_never_change():
    assert list(map(str, belot.deals(2, seed=1))) == [
        "N:K9.J7.T8.Q7 E:8.A.KJ9.KJ9 S:JT7.KT8.A7. W:AQ.Q9.Q.AT8",
        "N:J9.K87.J.K7 E:KQ.T.T7.AJ8 S:A8.J9.AKQ9. W:T7.AQ.8.QT9",
    ]
    assert (
        str(next(belot.deals(1, seed=-1, hands={"S": "J9..A."})))
        == "N:Q7.987.7.97 E:A8.AJT.Q.K8 S:JT9..AT.AQJ W:K.KQ.KJ98.T"
    )


def test_deals_are_whole_and_do_not_repeat():
    deals = list(belot.deals(600, seed=2))
    assert len(set(deals)) == 600
    assert all(belot.Deal(str(deal)) == deal for deal in deals)


def test_deals_are_lazy_and_a_longer_run_starts_the_same():
    endless = belot.deals(10**15, seed=3)
    assert list(islice(endless, 300)) == list(belot.deals(300, seed=3))
    assert length_hint(endless) == 10**15 - 300


def test_seeds_differ():
    seeds = [0, 1, -1, 2**64 - 1, 2**64, 10**5000, None, None]
    assert len({next(belot.deals(1, seed=seed)) for seed in seeds}) == len(seeds)


def test_fixed_cards_stay_and_the_rest_fall_evenly():
    holders = Counter()
    for deal in belot.deals(2700, seed=4, hands={"S": "J9..A.", "north": ["7C", "8C"]}):
        assert all(card in deal["S"] for card in ("JS", "9S", "AD"))
        assert all(card in deal["N"] for card in ("7C", "8C"))
        holders.update(str(seat) for seat, hand in deal.items() if "AH" in hand)
    # Each seat's share is its share of the 27 free places; 80 is over three standard deviations.
    assert holders == pytest.approx({"S": 500, "N": 600, "E": 800, "W": 800}, abs=80)


def test_where_keeps_the_seeds_deals_that_fit():
    def has_jack(deal):
        return "JH" in deal["S"]

    expected = list(islice(filter(has_jack, belot.deals(1000, seed=5)), 100))
    assert list(belot.deals(100, seed=5, where=has_jack)) == expected


def test_where_gives_up_when_nothing_fits():
    with pytest.raises(belot.BelotError, match="where= refused 200,000 deals in a row"):
        next(belot.deals(1, seed=1, where=lambda deal: False))


def test_where_that_compares_with_text_is_told_why_nothing_fits():
    with pytest.raises(belot.BelotError, match="never equals text"):
        next(belot.deals(1, seed=1, where=lambda deal: deal["N"]["H"] == ".K..", tries=500))


def test_tries_count_from_the_last_deal_that_fitted():
    answers = iter([False, False, True] * 5)
    assert len(list(belot.deals(5, seed=1, where=lambda deal: next(answers), tries=3))) == 5


def test_an_exhausted_predicate_does_not_pass_for_the_end_of_the_deals():
    answers = iter([True])
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(belot.deals(2, seed=1, where=lambda deal: next(answers)))


def test_bad_fixed_cards_are_refused_before_any_deal_is_asked_for():
    with pytest.raises(belot.NotationError, match="JS is in both North's and South's hands"):
        belot.deals(1, hands={"S": "J9..A.", "N": "J..."})
