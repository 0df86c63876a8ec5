"""What stands between the rules and the networks: auctions, scores, match chances and the blend."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import belot
import seen_rounds
from belot.advice.equity import chance_after
from belot.advice.prior import Prior
from belot.advice.rollouts import play_out
from belot.bots.hosting import play_round
from belot.cards.deal import hands_text
from belot.rules.bidding import stage_table
from belot.rules.score_arrays import written
from belot.solver.estimates import JointEstimate, Moments
from belot.solver.networks import WEIGHTS, DealSampler, adviser_for, match_table

NETWORK = belot.bot("network")


@given(st.sampled_from("SENW"), st.randoms())
def test_the_table_of_stages_follows_any_auction(dealer, random):
    auction = belot.Auction(dealer)
    row = stage_table()[int(auction.leader)]
    while not auction.is_over:
        assert row[0] == int(auction.turn)
        assert np.flatnonzero(row[4:] >= 0).tolist() == sorted(map(int, auction.legal_calls))
        call = random.choice(auction.legal_calls)
        auction, row = auction.call(call), stage_table()[row[4 + int(call)]]
    contract = auction.contract
    standing = (contract.strain, contract.declarer, contract.multiplier) if contract else [-1] * 3
    assert row[:4].tolist() == [-1, *map(int, standing)]


@pytest.mark.parametrize("rules", ["basic", belot.Rules("official", contra_multiplies_capot=False)])
def test_arrays_are_scored_as_single_rounds_are(rules):
    player = belot.bot("random", seed=1)
    starts = (belot.Round(seed=seed, rules=rules, hanging=7) for seed in range(150))
    rounds = [done for start in starts if (done := play_round((player, player), start)).contract]
    endings = SimpleNamespace(
        points=np.array([round.position.points for round in rounds]),
        strains=np.array([int(round.contract.strain) for round in rounds]),
        declarers=np.array([int(round.contract.declarer.team) for round in rounds]),
        multipliers=np.array([round.contract.multiplier for round in rounds]),
        is_capot=np.array([round.position.capot is not None for round in rounds]),
    )
    found = np.transpose(written(endings, 1, belot.Rules(rules), 7)[:3]).tolist()
    assert found == [[round.score.ew, round.score.ns, round.score.hanging] for round in rounds]


def supposed_round(view, samples):
    """The round that the view shows, if the first sample is the deal."""
    deal = belot.Deal.from_masks(samples.hands[0])
    terms = {"rules": view.rules, "hanging": view.hanging, "calls": view.calls}
    if view.is_bidding:
        terms["bidding_hands"] = hands_text(tuple(samples.fives[0].tolist()))
    else:
        position = view.position(deal)
        terms |= {
            name: getattr(position, name) for name in ("declarations", "quiet_belots", "played")
        }
    return belot.Round(view.dealer, deal=deal, **terms)


def written_lead(view, done):
    lead = done.score.ns - done.score.ew if done.score else 0
    return lead * (1, -1)[int(view.seat.team)]


@settings(max_examples=80)
@given(seen_rounds.rounds().filter(lambda round: not round.is_over))
def test_a_play_out_is_what_four_network_bots_do_from_their_own_views(round):
    """So the play-outs keep the rules, score rightly, and show no seat another's cards."""
    view = round.view(round.turn)
    sampler = DealSampler(view, 1, 1, weighted=False)
    samples, move = sampler.draw(1), NETWORK.choose(view)
    done = play_round((NETWORK, NETWORK), supposed_round(view, samples))

    ((calls, cards),) = sampler.adviser.lines(
        samples.fives[0].tolist(), samples.hands[0].tolist(), bytes([int(move)])
    )
    assert list(calls) == [int(call) for call in done.auction.calls[len(view.calls) :]]
    assert list(cards) == [int(card) for card in done.played[len(view.played) :]]
    assert play_out(sampler, samples, [move]).value.item() == written_lead(view, done)


@settings(max_examples=80)
@given(seen_rounds.rounds().filter(lambda round: not round.is_over))
def test_a_solved_ending_is_the_best_line_after_the_networks_have_played_on(round):
    view = round.view(round.turn)
    sampler = DealSampler(view, 1, 1, weighted=False)
    samples, move = sampler.draw(1), NETWORK.choose(view)
    done = supposed_round(view, samples).move(move)
    while not done.is_over and len(done.played) < np.clip(len(view.played) + 6, 12, 20):
        done = done.move(NETWORK.choose(done.view(done.turn)))
    if not done.is_over:
        done = done.play(belot.solve(done.position).line)
    results = play_out(sampler, samples, [move], solves_ending=True)
    assert results.value.item() == written_lead(view, done)


def test_gaps_that_the_samples_find_narrower_than_rated_narrow_the_others_too():
    view = belot.View("S", "AJ9.K.AT.87", calls="H pass pass pass")
    prior = Prior(view, adviser_for(view))
    moves = list(prior.ratings)[:4]
    prior.ratings = dict(zip(moves, (0, -20, -20, -20), strict=True))
    means, variances = np.array([0, -10, -10, 0, 0, 0, 0, 0.0]), [0, 0, 0, 1e6, 0, 0, 0, 0]
    blended = prior.blend(moves, JointEstimate(means, np.diag(variances)))
    assert blended.means[:3].tolist() == [0, -10, -10]
    assert -13 < blended.means[3] < -10


def test_a_mix_of_estimates_is_the_estimate_of_the_mix():
    samples, weights = np.random.default_rng(1).normal(size=(6, 50)), np.arange(1.0, 51)
    parts, mix = Moments(6), Moments(3)
    parts.add(samples, weights)
    mix.add(0.25 * samples[:3] + 2 * samples[3:], weights)
    found, expected = parts.estimate(np.zeros(6)).mixed([0.25, 2]), mix.estimate(np.zeros(3))
    assert found.means == pytest.approx(expected.means)
    assert found.covariance == pytest.approx(expected.covariance)


def chance(own_need, their_need, hanging=0, may_end=True):
    needs = np.array([own_need]), np.array([their_need])
    terms = {"hanging": np.array([hanging]), "leads_next": True, "may_end": np.array([may_end])}
    return chance_after(match_table(), *needs, **terms).item()


def test_a_match_ends_only_when_the_rules_say_so():
    assert (chance(0, 5), chance(-3, -9)) == (1, 0)
    assert 0.4 < chance(-4, -4) < 0.7
    assert 0.8 < chance(-20, 25, may_end=False) < 1


def test_a_lead_counts_for_less_in_a_longer_match_and_while_points_hang():
    assert chance(20, 60) > chance(110, 150) > chance(960, 1000) > chance(1000, 1000)
    assert chance(20, 60) > chance(20, 60, hanging=40) > 0.5
    assert chance(999, 1000) > chance(1000, 1000) == pytest.approx(0.5, abs=0.05)


def test_the_blend_trusts_each_source_by_its_precision():
    view = belot.View("S", "T87.QT.J9.K", calls="pass H pass pass pass")
    prior = Prior(view, adviser_for(view))
    moves, ratings = list(prior.ratings), np.array([*prior.ratings.values()])
    sampled = np.arange(len(moves), dtype=float)

    def blend(variance):
        means, variances = np.pad([sampled, [variance] * len(moves)], ((0, 0), (0, len(moves))))
        return prior.blend(moves, JointEstimate(means, np.diag(variances))).part(slice(len(moves)))

    assert blend(0).means.tolist() == sampled.tolist()
    assert np.diff(blend(1e4).means) == pytest.approx(np.diff(ratings), abs=0.01)
    assert blend(1).gap_errors(0)[1:].max() < 2**0.5


def test_means_are_the_same_in_one_batch_or_two():
    values, weights = np.array([[4.0, -16, 7, 2, 30]]), np.array([1, 2, 0.5, 1, 0.1])
    whole, parts = Moments(1), Moments(1)
    whole.add(values, weights)
    for part in (slice(2), slice(2, 5)):
        parts.add(values[:, part], weights[part])
    assert parts.means == pytest.approx(np.average(values[0], weights=weights))
    assert parts.estimate(np.ones(1)).errors() == pytest.approx(whole.estimate(np.ones(1)).errors())


def test_equal_weights_give_students_interval():
    values, means = np.arange(11.0)[None], Moments(1)
    means.add(values, np.ones(11))
    assert means.estimate(np.zeros(1)).errors() ** 2 == pytest.approx(values.var(ddof=1) / 11)
    assert means.errors_in_95 == pytest.approx(2.228, rel=1e-3)


def test_both_code_paths_give_the_same_advice(monkeypatch):
    views = [
        belot.View("N", "T87.QT..", calls="pass H", totals=(90, 120)),
        belot.View("N", "AJ9.K.AT.87", calls="pass H pass pass pass", played="JD 7D"),
    ]
    program = f"from belot import *; print([advise(view, samples=9, seed=1) for view in {views}])"
    monkeypatch.setenv("BELOT_PORTABLE", "1")
    plain = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert plain.stdout.strip() == repr([belot.advise(view, samples=9, seed=1) for view in views])


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 5_000_000
