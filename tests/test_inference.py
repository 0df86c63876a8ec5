"""Weighing sampled deals, and the models behind the weights."""

from statistics import fmean

import numpy as np
import pytest
from hypothesis import given

import belot
import strategies
from belot.analysis import inference
from belot.analysis.estimates import Means
from belot.analysis.models import real_play
from belot.analysis.models.real_play import Results
from belot.analysis.models.scenes import scene_after
from belot.bots.hosting import play_round
from belot.rules.play import core_of

HAND = "T87.QT.J9.K"


def share(view, holds, weighted=True):
    return fmean(map(holds, belot.sample(view, 500, seed=1, weighted=weighted)))


@pytest.mark.parametrize(
    "view",
    [
        belot.View("N", "T87.QT..", calls="pass H"),
        belot.View("S", HAND, calls="pass H pass pass pass"),
    ],
)
def test_a_bidder_probably_holds_the_jack(view):
    def holds(deal):
        return "JH" in deal["E"]

    assert share(view, holds, weighted=False) < 0.4 < 0.6 < share(view, holds)


def test_a_seat_that_declared_nothing_probably_has_nothing():
    view = belot.View("S", HAND, calls="pass H pass pass pass", played="JD 7D AD QD")

    def could_declare(deal):
        return belot.declaration_points(deal, "H") != (0, 0)

    assert share(view, could_declare, weighted=False) > 0.3
    assert 0 < share(view, could_declare) < 0.05


def test_a_king_without_a_belot_probably_has_no_queen():
    view = belot.View("S", "T87.87.J9.K", calls="pass pass H pass pass pass", played="7H KH")

    def holds(deal):
        return "QH" in deal["E"]

    assert share(view, holds) < 0.03 < 0.15 < share(view, holds, weighted=False)


def test_a_ten_thrown_under_the_opponents_ace_was_probably_bare():
    view = belot.View("S", "A7.QT.J9.K7", calls="NT pass pass pass", played="AS TS")

    def is_bare(deal):
        return sum(str(card.suit) == "S" for card in deal["E"]) == 1

    assert share(view, is_bare, weighted=False) < 0.2 < 0.6 < share(view, is_bare)


def test_weights_point_to_where_the_cards_really_are():
    placed = {True: [], False: []}
    player = belot.bot("heuristic")
    for seed in range(12):
        round = play_round((player, player), belot.Round(seed=seed))
        view = belot.Round(seed=seed).call(round.auction.calls)
        if round.contract:
            view = view.play(round.played[:12]).view("S")
            for weighted, counts in placed.items():
                for deal in belot.sample(view, 20, seed=1, weighted=weighted):
                    counts.append(len(set(deal["E"]) & set(round.deal["E"])))
    assert fmean(placed[True]) > fmean(placed[False]) + 0.2


def test_thinning_keeps_every_weight_on_average_and_no_row_twice():
    weights = np.array([9, 0.1, 3, 1, 0.5, 1, 0.2, 2, 0.2])
    rows = np.arange(len(weights))
    total, words = np.zeros(len(weights)), range(2**53, 2**64, 2**54)
    for word in words:
        kept = inference._thinned(inference.Samples(rows, rows, weights), 4, word)
        assert len(set(kept.hands)) == 4
        total[kept.hands] += kept.weights
    assert total / len(words) == pytest.approx(weights, abs=0.005)


def test_means_are_the_same_in_one_batch_or_two():
    values, weights = np.array([4.0, -16, 7, 2, 30]), np.array([1, 2, 0.5, 1, 0.1])
    whole, parts = Means(), Means()
    whole.add(values, weights)
    for part in (slice(2), slice(2, 5)):
        parts.add(values[part], weights[part])
    assert parts.means == pytest.approx(np.average(values, weights=weights))
    assert parts.half_widths(16) == pytest.approx(whole.half_widths(16))


def test_equal_weights_give_students_interval():
    values, means = np.arange(11.0), Means()
    means.add(values, np.ones(11))
    assert means.half_widths(0) == pytest.approx(2.228 * values.std(ddof=1) / 11**0.5, rel=1e-3)


@given(strategies.deals(), strategies.strains, strategies.randoms)
def test_scenes_follow_the_turn_and_the_legal_cards(deal, strain, random):
    round = belot.Round(deal=deal).call(strain, "pass pass pass")
    for _ in range(random.randrange(32)):
        round = round.play(random.choice(round.legal_cards))
    scene = scene_after(round.auction, bytes(int(card) for card in round.played))
    core = core_of(round.position)
    assert scene.turn == core.turn
    for card in round.legal_cards:
        assert scene.alternatives(int(card)) & core.hands[core.turn] == core.legal


@given(strategies.positions(min_played=20), strategies.contracts)
def test_arrays_are_scored_as_single_deals_are(position, contract):
    end = belot.solve(position).end
    contract = belot.Contract(end.strain, contract.declarer, contract.multiplier)
    capot = core_of(end).capot
    outcome = np.array([[*end.points, capot == 0, capot == 1]])
    found = real_play.scored(Results.unpack(outcome, contract, end.rules), contract, end.rules, 5)
    score = belot.score(contract, end.points, capot=capot is not None, rules=end.rules, hanging=5)
    lead = (score.ns - score.ew) * (1 if str(contract.declarer.team) == "NS" else -1)
    outcomes = [score.outcome == "made", score.outcome == "inside", capot is not None]
    assert found[:, 0].tolist() == [lead, *outcomes]


def test_open_cards_flatter_the_team_on_lead():
    level = Results(np.array([0]), np.array([258]), np.array([0]))
    contract, declared = belot.Contract("AT", "S"), np.zeros((1, 2), int)
    on_lead, off_lead = (
        real_play.corrected(level, declared, contract, belot.Seat(leader), 0).margins.mean()
        for leader in "SE"
    )
    assert on_lead < off_lead


def test_real_play_cannot_take_away_points_already_won():
    results = Results(np.array([[38]]), np.array([162]), np.array([[0]]))
    real = real_play.blurred(results, np.array([[90, 20]]), belot.Contract("H", "S"), 8)
    assert real.margins.min() == 90 - 72
    assert 38 < real.margins.max() <= 142 - 20
