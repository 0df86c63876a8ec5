"""What stands between the rules and the networks: auctions, scores and rollouts."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import belot
import seen_rounds
from belot import _core
from belot.game.round import before_play
from belot.game.view import info_set_of
from belot.rules.bidding import stage_table
from belot.solver import networks
from belot.solver.networks import WEIGHTS
from games import play_round

ENDING = "JS KS QS AS TS 7S KC 8C 7D TD AD 9D KD QD JD 8S AH 8H JH KH QH TH 9S TC AC JC"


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
def test_the_core_scores_rounds_as_python_does(rules):
    player = belot.bot("random", seed=1)
    starts = (belot.Round(seed=seed, rules=rules, hanging=7) for seed in range(150))
    rounds = [done for start in starts if (done := play_round((player, player), start)).contract]
    for round in rounds:
        last = before_play(round).play(round.played[:-1])
        info_set, masks = info_set_of(last.view(last.turn)), np.array([round.deal.masks], np.uint32)
        results = _core.play_deals(networks.player(), info_set, masks, b"", 1)
        assert results.written(round.rules, 7).tolist() == [[round.score.ns, round.score.ew]]
        assert results.capots.tolist() == [[bonus > 0 for bonus in round.score.capot]]


@settings(max_examples=120)
@given(seen_rounds.rounds().filter(lambda round: not round.is_over))
def test_a_rollout_keeps_the_rules_and_is_scored_as_a_round_is(round):
    view = round.view(round.turn)
    advice = belot.advise(view, samples=1, seed=1, weighted=False)
    for option in advice:
        done = advice.explain(option.move).round
        assert done.is_over
        lead = (done.score.ns - done.score.ew if done.score else 0) * (1, -1)[int(view.seat.team)]
        assert advice.is_exact or option.value == lead


def test_what_hangs_counts_for_the_match():
    def wins(hanging):
        view = belot.View(
            "W", "87.87.7.", calls="pass pass pass", totals=(60, 130), hanging=hanging
        )
        return belot.advise(view, samples=1, weighted=False)["pass"].wins

    assert 1 > wins(0) > wins(100) > 0.5


def test_both_code_paths_give_the_same_advice(monkeypatch):
    views = [
        belot.View("N", "T87.QT..", calls="pass H", totals=(90, 120)),
        belot.View("N", "AJ9.K.AT.87", calls="pass H pass pass pass", played="JD 7D"),
        belot.View("S", "J87.K.T.QT7", calls="S pass pass NT pass pass pass", played=ENDING),
    ]
    program = f"from belot import *; print([advise(view, samples=9, seed=1) for view in {views}])"
    monkeypatch.setenv("BELOT_PORTABLE", "1")
    plain = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert plain.stdout.strip() == repr([belot.advise(view, samples=9, seed=1) for view in views])


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 5_000_000
