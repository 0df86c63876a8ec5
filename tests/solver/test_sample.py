from collections import Counter
from itertools import combinations
from math import comb, sqrt
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import belot
import strategies
from belot import BelotError, Round, View
from seen_rounds import replayed, rounds

OPENING = View("S", hand="T87.QT.J9.K", dealer="W", calls="pass H pass pass pass")


def fitting_deals(view, true_deal):
    """Every deal that fits, found by sharing out the unseen cards in every way and replaying."""
    others = [seat for seat in true_deal if seat is not view.seat]
    shown = {seat: [card for card in true_deal[seat] if card in view.played] for seat in others}
    unseen = {card for seat in others for card in true_deal[seat]} - set(view.played)
    for first in combinations(unseen, 8 - len(shown[others[0]])):
        for second in combinations(unseen - set(first), 8 - len(shown[others[1]])):
            shares = first, second, unseen - {*first, *second}
            hands = {
                seat: [*shown[seat], *share] for seat, share in zip(others, shares, strict=True)
            }
            deal = belot.Deal(hands | {view.seat: view.hand})
            try:
                if replayed(view, deal).belots == view.belots:
                    yield deal
            except belot.IllegalMoveError:
                continue


def chi_square_limit(freedom):
    """What a fair draw exceeds once in 30,000 times, by Wilson and Hilferty's approximation."""
    spread = 2 / (9 * freedom)
    return freedom * (1 - spread + 4 * sqrt(spread)) ** 3


def ending(strain, seed):
    """A round with two or three cards left in each hand."""
    random = Random(seed)
    round = Round("W", seed=seed, calls=[strain, "pass", "pass", "pass"])
    return strategies.play_randomly(round, random.randrange(21, 25), random)


@pytest.mark.parametrize("strain", strategies.STRAINS)
def test_every_fitting_deal_turns_up_and_equally_often(strain):
    statistic = freedom = 0
    for seed in range(5):
        round = ending(strain, 10 * strategies.STRAINS.index(strain) + seed)
        view = round.view(round.turn)
        fitting = set(fitting_deals(view, round.deal))
        counts = Counter(belot.sample(view, 60 * len(fitting), seed=seed, weighted=False))
        assert set(counts) == fitting
        assert view.deal_count == len(fitting)
        statistic += sum((count - 60) ** 2 / 60 for count in counts.values())
        freedom += len(fitting) - 1
    assert freedom > 20
    assert statistic < chi_square_limit(freedom)


@pytest.mark.parametrize("weighted", [False, True])
@settings(max_examples=50)
@given(round=rounds(), seat=strategies.seats, seed=st.integers(0, 1000))
def test_every_sampled_deal_replays_the_view(weighted, round, seat, seed):
    view = round.view(seat)
    for deal in belot.sample(view, 3, seed=seed, weighted=weighted):
        assert belot.Deal(str(deal)) == deal
        assert replayed(view, deal).view(seat) == view


def test_with_nothing_revealed_every_deal_of_the_unseen_cards_fits():
    assert OPENING.deal_count == comb(24, 8) * comb(16, 8)
    assert View("S", hand="T87.QT..").deal_count == comb(27, 3) * OPENING.deal_count


def test_a_needle_in_the_haystack_is_drawn_at_once():
    runs = {"E": ["7D 8D 9D TD JD QD KD AD"], "N": ["7H 8H 9H TH JH QH KH AH"]}
    view = View("S", "...AKQJT987", "W", "C pass pass pass", "7C 7D 7H", declarations=runs)
    only = belot.Deal("N:.AKQJT987.. E:..AKQJT987. S:...AKQJT987 W:AKQJT987...")
    assert view.deal_count == 1
    for weighted in (False, True):
        assert belot.sample(view, 1000, seed=1, weighted=weighted) == [only] * 1000


def test_an_announced_belot_fixes_its_other_card():
    view = View("S", "T87.T7.J9.K", "W", "pass H pass pass pass", "7H KH", belots="KH")
    assert all("QH" in deal["E"] for deal in belot.sample(view, 200, seed=1, weighted=False))


def test_weighting_gives_the_bidder_more_of_its_suit():
    def east_hearts(weighted):
        deals = belot.sample(OPENING, 500, seed=1, weighted=weighted)
        return sum(str(card.suit) == "H" for deal in deals for card in deal["E"]) / len(deals)

    assert east_hearts(weighted=False) == pytest.approx(2, abs=0.15)
    assert east_hearts(weighted=True) > 2.5


def test_a_seed_gives_the_same_deals_in_every_release():
    deals = belot.sample(OPENING, 3, seed=1, weighted=False)
    assert str(deals[0]) == "N:Q.J8.87.Q97 E:AK.K7.KQ.J8 S:T87.QT.J9.K W:J9.A9.AT.AT"
    assert belot.sample(OPENING, 2, seed=1, weighted=False) == deals[:2]
    assert belot.sample(OPENING, 3, seed=2, weighted=False) != deals
    assert belot.sample(OPENING, 3, weighted=False) != belot.sample(OPENING, 3, weighted=False)


@pytest.mark.parametrize("weighted", [False, True])
def test_a_long_draw_shows_progress_and_goes_on_where_a_short_one_ends(weighted, capsys):
    deals = belot.sample(OPENING, 2100, seed=1, weighted=weighted, progress=True)
    assert "Deals" in capsys.readouterr().err
    assert belot.sample(OPENING, 1030, seed=1, weighted=weighted) == deals[:1030]
    assert len(set(deals)) > 1500, "no batch repeats another"


@pytest.mark.parametrize("weighted", [False, True])
def test_no_deals_is_an_empty_list(weighted):
    assert belot.sample(OPENING, 0, weighted=weighted) == []


@pytest.mark.parametrize(
    ("view", "count", "options", "message"),
    [
        (Round(seed=1), 1, {}, "view must be a View"),
        (OPENING, -1, {}, "at least 0"),
        (OPENING, 10**12, {}, "at most"),
        (OPENING, 1.0, {}, "whole number"),
        (OPENING, 1, {"seed": "1"}, "seed must be"),
        (OPENING, 1, {"weighted": "no"}, "True or False"),
    ],
)
def test_bad_arguments_are_refused(view, count, options, message):
    with pytest.raises(BelotError, match=message):
        belot.sample(view, count, **options)
