"""`Envs`, `env` and `View.observation` agree with `Round` and `View`, and show no hidden card."""

import copy
import pickle
import random
import re
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import belot
from belot import Envs

SEATS = [belot.Seat(seat) for seat in "SENW"]
CARDS, CALLS = Envs.moves[:32], Envs.moves[32:]
KINDS = ["tierce", "fifty", "hundred", "four", "four nines", "four jacks"]
PASS = 38
VARIANT = belot.Rules(last_trick=0, no_trumps_doubles_capot=True, contra_multiplies_capot=False)


def any_actions(envs, chance):
    """Legal actions, with enough passes to reach every kind of contract, and none."""
    appeal = chance.uniform(1, 2, envs.action_masks.shape) * envs.action_masks
    appeal[chance.random(len(envs)) < 0.6, PASS] *= 9
    return appeal.argmax(axis=1)


def after(round, action):
    return round.call(Envs.moves[action]) if action >= 32 else round.play(Envs.moves[action])


def rewards_of(round):
    lead = round.score.ns - round.score.ew if round.score else 0
    return [lead, -lead, lead, -lead]


def moments(rules, rounds, seed):
    """Rounds of random moves, at every moment from the deal to the end."""
    chance = random.Random(seed)
    for number in range(rounds):
        round = belot.Round(chance.choice(SEATS), seed=seed * 1000 + number, rules=rules)
        yield round
        while not round.is_over:
            if round.is_bidding:
                round = round.call(chance.choice([*round.legal_calls, *["pass"] * 6]))
            else:
                round = round.play(chance.choice(round.legal_cards))
            yield round


def parts_of(view):
    row = view.observation()
    return {name: row[part].tolist() for name, part in Envs.layout.items()}


@pytest.mark.parametrize("rules", ["basic", "official", VARIANT], ids=str)
def test_envs_follow_rounds_move_for_move(rules):
    envs, chance, ended = Envs(40, seed=1, rules=rules), np.random.default_rng(1), []
    rounds = [envs.round(row) for row in range(len(envs))]
    for _ in range(160):
        for row, round in enumerate(rounds):
            legal = {*round.legal_calls, *round.legal_cards}
            assert SEATS[envs.turns[row]] is round.turn
            assert envs.action_masks[row].tolist() == [move in legal for move in Envs.moves]
            assert (envs.observations[row] == round.view(round.turn).observation()).all(), round
        actions = any_actions(envs, chance)
        rewards, done = envs.step(actions)
        rounds = [*map(after, rounds, actions)]
        assert rewards.tolist() == [*map(rewards_of, rounds)]
        assert done.tolist() == [round.is_over for round in rounds]
        for row in np.flatnonzero(done):
            ended.append(rounds[row])
            rounds[row] = envs.round(row)
            assert not rounds[row].auction.calls
    assert rounds == [envs.round(row) for row in range(len(envs))]
    contracts = [round.contract for round in ended if round.contract]
    assert len({round.deal for round in ended}) == len(ended) > len(contracts)
    assert len({contract.strain for contract in contracts}) == 6
    assert {contract.multiplier for contract in contracts} == {1, 2, 4}
    assert {round.dealer for round in ended} == {*SEATS}


def test_rewards_follow_a_capot_that_cancels_the_contra():
    envs = Envs(400, seed=1, rules=belot.Rules(capot_cancels_contra=True))
    chance, cancelled = np.random.default_rng(1), 0
    rounds = [envs.round(row) for row in range(len(envs))]
    for _ in range(150):
        actions = any_actions(envs, chance)
        rewards, done = envs.step(actions)
        rounds = [*map(after, rounds, actions)]
        assert rewards.tolist() == [*map(rewards_of, rounds)]
        for row in np.flatnonzero(done):
            score, rounds[row] = rounds[row].score, envs.round(row)
            cancelled += bool(score and score.multiplier < score.contract.multiplier)
    assert cancelled


@pytest.mark.parametrize("rules", ["basic", "official"])
def test_each_part_says_what_the_view_says(rules):
    for number, round in enumerate(moments(rules, 16, seed=2)):
        view = round.view(SEATS[number % 7 % 4])
        found, seats = parts_of(view), [SEATS[(int(view.seat) + n) % 4] for n in range(4)]
        expected = auction_parts(view, seats) | play_parts(view, seats)
        assert {name: found[name] for name in expected} == expected, view
        if position := round.position:
            possible = np.reshape(found["possible"], (3, 32))
            for seat, may_hold in zip(seats[1:], possible, strict=True):
                assert all(may_hold[int(card)] for card in position.hands[seat]), view
            assert not any(possible[:, int(card)].any() for card in (*view.hand, *view.played))
        if round.score:
            totals = np.add(found["points"], found["declared"])[:: -1 if int(view.seat.team) else 1]
            assert rules == "official" or totals * 100 == pytest.approx(position.points, abs=0.01)


def auction_parts(view, seats):
    history, calls = view.auction.history, view.calls
    bids = [(seat, call) for seat, call in history if call in CALLS[:6]]
    opening = history[: history.index(bids[0])] if bids else history
    since_bid = calls[history.index(bids[-1]) :] if bids else ()
    return {
        "leader": [seat is view.leader for seat in seats],
        "turn": [seat is view.turn for seat in seats],
        "calls": [(seat, call) in history for seat in seats for call in CALLS],
        "declined": [seat in dict(opening) for seat in seats],
        "passes": [calls[-count:] == (CALLS[6],) * count for count in (1, 2, 3, 4)],
        "strain": [call in since_bid for call in CALLS[:6]],
        "declarer": [seat in dict(bids[-1:]) for seat in seats],
        "doubled": [call in since_bid for call in CALLS[7:]],
        "playing": [view.contract is not None],
    }


def play_parts(view, seats):
    plays = [
        (SEATS[(int(trick.leader) + place) % 4], card)
        for trick in view.tricks
        for place, card in enumerate(trick.cards)
    ]
    whole = len(plays) // 4
    heard = dict(view.heard)
    if view.legal_cards and not whole:  # It knows what it is about to declare.
        later = view.position(belot.sample(view, 1, seed=1, weighted=False)[0])
        heard[view.seat] = [declaration.kind for declaration in later.declarations[view.seat]]
    winners = {trick.winner.team for trick in view.tricks[:whole]}
    return {
        "hand": [card in view.cards_left for card in CARDS],
        "played": [(seat, card) in plays for seat in seats for card in CARDS],
        "trick": [(seat, card) in plays[4 * whole :] for seat in seats for card in CARDS],
        "heard": [heard[seat].count(kind) for seat in seats for kind in KINDS],
        "has_trick": [seat.team in winners for seat in seats[:2]],
    }


def test_points_and_inferences_in_a_known_round():
    deal = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
    round = belot.Round(deal=deal, calls="S pass pass pass", played="7S KS AS 7H")
    found = parts_of(round.view("E"))
    assert found["points"] == pytest.approx([0.2, 0.15])  # East's belot, and North's trick
    assert found["declared"] == pytest.approx([0.5, 0])
    north, west, south = (
        {str(card) for card, may in zip(CARDS, row, strict=True) if may}
        for row in np.reshape(found["possible"], (3, 32))
    )
    assert not any(card.endswith("S") for card in west)
    assert "QC" in west - north - south


@pytest.mark.parametrize("rules", ["basic", "official"])
def test_no_observation_depends_on_a_hidden_card(rules):
    """`Envs` shows the row of a view, so it is enough that twin deals give their views one row."""
    twins = 0
    for number, round in enumerate(moments(rules, 8, seed=3)):
        view = round.view(SEATS[number % 7 % 4])
        deal = belot.sample(view, 1, seed=number, weighted=False)[0]
        if round.contract:
            position = view.position(deal)
            said = {"declarations": position.declarations, "quiet_belots": position.quiet_belots}
        else:
            fives = {seat: list(deal[seat])[:5] for seat in SEATS} | {view.seat: view.hand}
            said = {"bidding_hands": fives}
        moves = {"calls": view.calls, "played": view.played}
        twin = belot.Round(round.dealer, deal=deal, rules=rules, **moves, **said)
        assert (twin.view(view.seat).observation() == view.observation()).all(), (round, twin)
        twins += twin.deal != round.deal
    assert twins > 150


def test_the_layout_is_the_documented_one_and_changes_only_with_its_version():
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| ([\d ×]+) \|", page, re.MULTILINE)
    documented = {
        name: slice(int(start), int(start) + np.prod([*map(int, shape.split("×"))]))
        for name, start, shape in rows
    }
    assert documented == Envs.layout
    assert f"version {Envs.version}" in page

    envs, chance, checksum = Envs(64, seed=1), np.random.RandomState(1), 0
    for _ in range(80):
        envs.step(any_actions(envs, chance))
        checksum = zlib.crc32(envs.observations.astype("<f4").tobytes(), checksum)
    assert (Envs.version, checksum) == (1, 2171383459)


def test_a_seed_fixes_a_rows_deals_whatever_the_count_and_the_actions():
    def second_round(count, seed, choices):
        envs, chance = Envs(count, seed=seed), np.random.default_rng(choices)
        while not envs.step(any_actions(envs, chance))[1][1]:
            pass
        return envs.round(1)

    assert second_round(2, 7, 1) == second_round(5, 7, 2) != second_round(2, 8, 1)


def test_a_step_leaves_earlier_arrays_alone():
    envs = Envs(3, seed=1)
    kept = envs.observations, envs.action_masks, envs.turns
    copies = [array.copy() for array in kept]
    envs.step([32, 33, 34])
    assert all(map(np.array_equal, kept, copies))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([38, 38, 39], r"actions\[2\]: action 39 is X: "),
        ([38, 0, 38], r"actions\[1\]: action 0 is 7C: "),
        ([38, 41, 38], r"actions\[1\]: 41 is not from 0 to 40"),
        ([38, 38, 38 + 256], r"actions\[2\]: 294 is not"),
        ([-1, 38, 38], r"actions\[0\]: -1 is not"),
        ([38, 38], "actions has 2 rows, for 3 rounds"),
        ([[38, 38, 38]], r"must have the shape \(n,\)"),
        ([38.0] * 3, "whole numbers"),
        (38, "whole numbers"),
    ],
)
def test_a_bad_action_is_refused_with_its_row_and_moves_no_round(actions, message):
    envs = Envs(3, seed=1)
    with pytest.raises(belot.BelotError, match=message):
        envs.step(actions)
    assert not any(envs.round(row).auction.calls for row in range(3))


def test_a_card_that_is_not_held_and_a_call_in_play_are_refused():
    envs = Envs(1, seed=1)
    for action in (32, PASS, PASS, PASS):
        envs.step([action])
    for action in (envs.action_masks[0].argmin(), PASS):
        with pytest.raises(belot.IllegalMoveError, match=rf"actions\[0\]: action {action} is"):
            envs.step([action])


def state_of(envs):
    arrays = envs.observations, envs.action_masks, envs.turns
    return [array.tolist() for array in arrays], [envs.round(row) for row in range(len(envs))]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
def test_a_copy_goes_on_from_the_same_state_independently(clone):
    envs, chance = Envs(5, rules=VARIANT), np.random.default_rng(1)
    for _ in range(70):
        envs.step(any_actions(envs, chance))
    other = clone(envs)
    assert other.rules == VARIANT
    for _ in range(70):
        before, actions = state_of(envs), any_actions(envs, chance)
        rewards, _ = envs.step(actions)
        assert state_of(other) == before
        assert (other.step(actions)[0] == rewards).all()


def test_the_longest_round_fits():
    envs = Envs(1, seed=1)
    calls = "pass pass pass" + "".join(
        f" {strain} pass pass X pass pass XX pass pass"
        for strain in ("C", "D", "H", "S", "NT", "AT")
    )
    for call in f"{calls} pass".split():
        envs.step([Envs.moves.index(belot.Call(call))])
    done = [envs.step(envs.action_masks.argmax(axis=1))[1][0] for _ in range(32)]
    assert done == [False] * 31 + [True]


def test_an_interrupt_at_any_instruction_leaves_a_step_undone_or_done():
    start = Envs(2, seed=1)
    for _ in range(3):
        start.step([PASS, PASS])
    done = copy.copy(start)
    done.step([PASS, 32])
    states, outcomes = [state_of(start), state_of(done)], set()
    for delay in range(10_000):
        envs, left = copy.copy(start), iter(range(delay))

        def interrupt(frame, event, argument, left=left):
            frame.f_trace_opcodes = True
            if next(left, None) is None:
                raise KeyboardInterrupt
            return interrupt if frame.f_globals is Envs.step.__globals__ else None

        tracer = sys.gettrace()
        try:
            sys.settrace(interrupt)
            envs.step([PASS, 32])
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(tracer)
        outcomes.add(states.index(state_of(envs)))
    assert outcomes == {0, 1}


def test_copies_of_an_env_differ_until_it_is_seeded():
    def next_deals(env):
        copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
        for each in copies:
            each.reset()
        return {each.round.deal for each in copies}

    env = belot.env()
    assert len(next_deals(env)) == len(next_deals(env)) == 3
    env.reset(seed=1)
    assert len(next_deals(env)) == 1


def test_envs_load_no_optional_library():
    script = "import belot, sys; belot.Envs(1); belot.env; assert 'gymnasium' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # of dicts and of seats as names
@pytest.mark.parametrize("rules", ["basic", "official"])
def test_env_passes_the_checks_of_pettingzoo(rules):
    api_test(belot.env(rules), num_cycles=100)
    seed_test(lambda: belot.env(rules), num_cycles=50)


def test_env_shows_each_agent_its_view_and_pays_the_written_difference():
    env, chance, deals = belot.env("official", render_mode="ansi"), random.Random(1), set()
    for seed in (1, None, None, None):
        env.reset(seed)
        paid = {}
        for agent in env.agent_iter():
            seen, paid[agent], is_over, _, _ = env.last()
            view = env.round.view(agent)
            legal = np.flatnonzero(seen["action_mask"])
            assert {Envs.moves[action] for action in legal} == {
                *view.legal_calls,
                *view.legal_cards,
            }
            assert (seen["observation"] == view.observation()).all()
            env.step(None if is_over else chance.choice(legal))
        assert [paid[agent] for agent in "SENW"] == rewards_of(env.round) != [0] * 4
        assert env.render() == str(env.round)
        deals.add(env.round.deal)
    assert len(deals) == 4


@pytest.mark.parametrize("action", [39, 0, 41, -1, None, "pass"])
def test_env_refuses_a_bad_action(action):
    env = belot.env()
    env.reset(seed=1)
    with pytest.raises(belot.BelotError, match="action"):
        env.step(action)
    assert not env.round.auction.calls
