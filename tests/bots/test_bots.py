"""The built-in bots."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings

import belot
import seen_rounds
from games import play_round

HEURISTIC = belot.bot("heuristic")
BOTS = [
    belot.bot("random", seed=1),
    HEURISTIC,
    belot.bot("network"),
    belot.bot("solver", seed=1, samples=2),
    belot.bot("solver", seed=1, samples=2, weighted=False),
]


@settings(max_examples=60)
@given(seen_rounds.rounds().filter(lambda round: not round.is_over))
def test_every_bot_makes_a_legal_move_that_depends_on_the_view_alone(round):
    view = round.view(round.turn)
    for bot in BOTS:
        move = bot.choose(view)
        assert move in (view.legal_calls or view.legal_cards)
        assert pickle.loads(pickle.dumps(bot)).choose(pickle.loads(pickle.dumps(view))) is move


def test_the_solver_plays_the_same_round_on_any_number_of_threads():
    bots = (belot.bot("solver", seed=3, samples=4, threads=threads) for threads in (1, 3))
    one, three = (play_round((bot, bot), belot.Round(seed=1)) for bot in bots)
    assert one.played
    assert one == three


def test_the_random_bot_favours_no_move():
    view = belot.View("S", "J9A.A.7.")
    chosen = Counter(belot.bot("random", seed=seed).choose(view) for seed in range(700))
    assert set(chosen) == set(view.legal_calls)
    assert all(70 < count < 130 for count in chosen.values())


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        ("J9A.A.7.", "", "S"),
        ("A.AT.A.7", "", "NT"),
        ("J9.J.J.7", "", "AT"),
        ("K7.Q.8.T", "", "pass"),
        ("J9.A7..8", "H", "S"),
        ("K7.9.A.T", "H pass", "pass"),
        ("J9.7.J.8", "H pass", "AT"),
        ("7.J9AT..", "H", "X"),
    ],
)
def test_the_heuristic_bids_like_a_club_player(hand, calls, call):
    view = belot.View(belot.Auction("W", calls).turn, hand, "W", calls)
    assert str(HEURISTIC.choose(view)) == call


@pytest.mark.parametrize(
    ("habit", "seat", "hand", "calls", "played", "card"),
    [
        ("draws trumps", "S", "A7.J97.K8.Q", "H", "", "JH"),
        ("cashes an ace in defence", "S", "A7.87.K8.Q7", "pass H", "", "AS"),
        ("runs a suit", "S", "AT7.K8.Q7.8", "NT", "", "AS"),
        ("sets up a suit before cashing", "S", "A97.J8.Q7.8", "AT", "", "AS"),
        ("fattens the partner's ace", "N", ".K87.Q987.T", "NT", "AS 8S", "TC"),
        ("starves the opponents' ace", "E", "T7.K8.Q7.98", "NT", "AS", "7S"),
        ("wins with the king and keeps the ace", "W", "AK.K8.Q7.98", "NT", "QS 7S 8S", "KS"),
        ("keeps the guard of a ten", "E", ".T7.Q87.AK9", "NT", "AS", "7D"),
        ("ruffs low", "W", ".J7.Q87.AK9", "H", "AS 7S 8S", "7H"),
    ],
)
def test_the_heuristic_plays_like_a_club_player(habit, seat, hand, calls, played, card):
    view = belot.View(seat, hand, "W", f"{calls} pass pass pass", played)
    assert str(HEURISTIC.choose(view)) == card, habit


def test_the_heuristic_never_searches(monkeypatch):
    for name in ("batch_values", "Sampler", "Adviser"):
        monkeypatch.delattr(belot._core, name)
    assert play_round((HEURISTIC, HEURISTIC), belot.Round(seed=1)).played


def test_the_heuristic_beats_the_random_bot():
    assert belot.arena(HEURISTIC, "random", matches=200, seed=1).win_rate >= 0.98


def test_the_network_beats_the_heuristic():
    assert belot.arena("network", HEURISTIC, matches=40, seed=1).win_rate > 0.55


def test_the_solver_outplays_the_heuristic_even_on_a_few_samples():
    solver, lead = belot.bot("solver", samples=40, seed=1, threads=1), 0
    for seed in range(60):
        round = belot.Round(seed=seed).call("AT pass pass pass")
        ours, theirs = (
            play_round(t, round).score for t in [(solver, HEURISTIC), (HEURISTIC, solver)]
        )
        lead += ours.ns - ours.ew + theirs.ew - theirs.ns
    assert lead > 0


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_is_a_value(bot):
    assert isinstance(bot, belot.Bot)
    assert eval(repr(bot), {"bot": belot.bot}) == bot
    with pytest.raises(belot.BelotError, match="it is South's turn"):
        bot.choose(belot.View("N", "J9A.A.7."))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("expert", {}, "'expert' is not a bot: use random, heuristic, network or solver"),
        (None, {}, "a bot's name must be text"),
        ("solver", {"samples": 0}, "samples must be at least 1"),
        ("heuristic", {"samples": 10}, "the heuristic bot samples no deals"),
        ("random", {"seed": "1"}, "seed must be a whole number"),
    ],
)
def test_bad_arguments_are_refused(name, options, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.bot(name, **options)
