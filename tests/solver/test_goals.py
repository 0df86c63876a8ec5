"""Playing for the written score, for the match, and for making the contract."""

import pickle
import random
from functools import cache
from itertools import product

import numpy as np
import pytest

import belot
from belot import _core
from belot.rules.scoring import score_of
from command import run

EXAMPLES = [
    (
        "N:A8.J.Q.AKQ8 E:KQ9.T8.J7.9 S:JT.97.T9.JT W:7.AKQ.AK8.7",
        belot.Contract("AT", "E"),
        "JC 9C 8C 7C TS 9S AS 7S 7D QD AD 9D TD JD QC KD 8H JH KH 7H",
        (30, 28),
    ),
    (
        "N:T9.8.JT.J97 E:A7.QJT.AK.8 S:.AK7.987.AK W:KQJ8.9.Q.QT",
        belot.Contract("AT", "S", 2),
        "KH TH 8H 9H TC AC 8C JC TD QD 9D KD KC JH 9C QC 9S JS 8D 7S",
        (60, 64),
    ),
]
MASKS = belot.deal_masks(24, seed=5)
DEALS = [belot.Deal.from_masks(row) for row in MASKS]


def lead(score):
    return score.ns - score.ew


def example(number):
    deal, contract, played, _ = EXAMPLES[number]
    first = belot.Card(played.split()[0])
    leader = next(seat for seat, hand in belot.Deal(deal).items() if first in hand)
    return belot.Position(deal, contract, leader=leader, played=played)


@pytest.mark.parametrize("number", [0, 1])
def test_the_score_differs_from_the_margins_line(number):
    position, (for_score, for_margin) = example(number), EXAMPLES[number][3]
    best = belot.solve(position, goal="score")
    assert {best.score.ns, best.score.ew} == {for_score, 0}
    assert abs(lead(belot.solve(position).score)) == for_margin
    assert position.play(best.line).points == best.points
    assert best.margin == best.points.ns - best.points.ew
    cards = belot.solve_cards(position, goal="score")
    assert next(iter(cards.values())) == cards[best.best] == lead(best.score)
    for value in (best, cards):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, copy.goal, str(copy)) == (value, "score", str(value))


def test_the_core_writes_what_the_rules_do_under_every_variant():
    rng, flags = random.Random(3), [False, True]
    variants = product(["more", "fewer"], flags, flags, flags, [0, 10])
    names = "rounds_up", "contra_multiplies_capot", "capot_cancels_contra"
    names += "no_trumps_doubles_capot", "last_trick"
    for values in variants:
        rules = belot.Rules(**dict(zip(names, values, strict=True)))
        for strain, multiplier, team in product(["H", "NT", "AT"], [1, 2, 4], [0, 1]):
            contract = belot.Contract(strain, "SE"[team], multiplier)
            number, hanging = int(contract.strain), rng.choice([0, 11])
            total, bonus = _core.trick_points(number, rules), _core.capot_bonus(number, rules)
            extras = [0 if strain == "NT" else rng.choice([0, 20, 50, 350]) for _ in range(2)]
            ends = [(share, total - share, 0) for share in range(0, total + 1, 1 + (number == 4))]
            scoring = _core.Scoring(team, multiplier, rules, hanging)
            for ns, ew, capot in [*ends, (total + bonus, 0, bonus), (0, total + bonus, bonus)]:
                points = ns + extras[0], ew + extras[1]
                score = score_of(contract, points, bool(capot), rules, hanging)
                assert scoring.written(number, points, capot) == (score.ns, score.ew)


@pytest.mark.parametrize(("rules", "takes_capot"), [("basic", True), ("official", False)])
def test_a_capot_is_given_up_where_it_cannot_win_the_match(rules, takes_capot):
    deal = "N:7.T.J87.KQ8 E:.KJ8.KT.A97 S:AQJT9.AQ.A. W:K8.97.Q9.JT"
    position = belot.Position(deal, belot.Contract("S", "S"), rules=rules)
    assert belot.solve(position, goal="score").end.capot == belot.Team("NS")
    best = belot.solve(position, goal="score", totals=(145, 0))
    assert (best.end.capot is not None) == takes_capot
    assert best.score.ns >= 6


def minimax(position, totals, hanging):
    """North-South's (match result, written difference), by trying every line."""
    if position.is_over:
        terms = {"hanging": hanging, "capot": position.capot is not None, "rules": position.rules}
        score = belot.score(position.contract, position.points, **terms)
        ns, ew = (totals[0] + score.ns, totals[1] + score.ew) if totals else (0, 0)
        return (max(ns, ew) >= 151) * ((ns > ew) - (ew > ns)), lead(score)
    pick = min if int(position.turn.team) else max
    return pick(minimax(position.play(card), totals, hanging) for card in position.legal_cards)


def test_endings_agree_with_plain_minimax():
    rng = random.Random(1)
    for deal in belot.deals(120, seed=2, hands={"S": "KQ...", "E": ".KQ.."}):
        strain = rng.choice(["AT", "AT", "AT", "S", "H", "NT"])
        contract = belot.Contract(strain, rng.choice("SE"), rng.choice([1, 1, 2]))
        position = belot.Position(deal, contract)
        for _ in range(21):  # Kings and queens are kept, so that belots are still to come.
            others = [card for card in position.legal_cards if str(card)[0] not in "KQ"]
            position = position.play(rng.choice(others or position.legal_cards))
        totals = rng.choice([None, (rng.randrange(120, 151), rng.randrange(120, 151))])
        terms = {"totals": totals, "hanging": rng.choice([0, 11])}
        expected = {card: minimax(position.play(card), **terms)[1] for card in position.legal_cards}
        assert belot.solve_cards(position, goal="score", **terms) == expected
        best = minimax(position, **terms)[1]
        assert lead(belot.solve(position, goal="score", **terms).score) == best
        assert belot.solve_many([position], goal="score", **terms).tolist() == [best]


def test_arrays_take_a_goal_and_a_contract_for_each_row():
    contracts = [
        belot.Contract(["H", "NT", "AT"][n % 3], "SE"[n % 2], 1 << n % 4 // 2) for n in range(24)
    ]
    positions = [belot.Position(*pair) for pair in zip(DEALS, contracts, strict=True)]
    scores = [lead(belot.solve(position, goal="score").score) for position in positions]
    made = [belot.makes(position) for position in positions]
    assert belot.solve_array(MASKS, contracts, goal="score").tolist() == scores
    for found in (
        belot.solve_array(MASKS, contracts, goal="makes"),
        belot.solve_many(positions, goal="makes"),
    ):
        assert (found.dtype, found.tolist()) == (bool, made)
    assert np.array_equal(belot.solve_array(MASKS, contracts[0]), belot.solve_array(MASKS, "H"))
    for goal in ("makes", "score"):
        rows = belot.solve_cards_array(MASKS[:6], contracts[:6], goal=goal)
        for row, position in zip(rows, positions, strict=False):
            cards = belot.solve_cards(position, goal=goal)
            assert row.compressed().tolist() == [cards[card] for card in sorted(cards, key=int)]


@cache
def all_trump_tables():
    return belot.tables(belot.deals(60, seed=3, hands={"S": "KQ...", "E": ".KQ.."}), strains="AT")


def test_declarers_who_go_inside_even_with_a_capot_give_up_a_trick():
    deal = "N:AJ7.AJ..J87 E:KQ.KQ.KQ.KQ S:8..A987.AT9 W:T9.T987.JT."
    row = belot.table(deal, strains="C")["C"]
    assert (row.points, str(row.capot), row.ns_declares.ew) == ((252, 270), "NS", 43)
    assert (
        row.ns_declares
        == belot.solve(belot.Position(deal, belot.Contract("C", "S")), goal="score").score
    )


def test_a_tables_scores_are_played_for_the_score():
    tables, differ = all_trump_tables(), 0
    rows = [table["AT"] for table in tables]
    for table, row in zip(tables, rows, strict=True):
        for seat, score in zip("SE", (row.ns_declares, row.ew_declares), strict=True):
            position = belot.Position(table.deal, belot.Contract("AT", seat))
            assert score == belot.solve(position, goal="score").score
            differ += score != belot.solve(position).score
    assert differ
    frame = tables.to_pandas()
    assert frame.ew_declares_ns.tolist() == [row.ew_declares.ns for row in rows]
    assert [table["AT"] for table in tables] == rows


def test_rounds_bring_their_leader_rules_and_hanging_points():
    rounds = [
        belot.Round(deal=DEALS[n], dealer="SE"[n], rules="official", hanging=7) for n in (0, 1)
    ]
    alone = [belot.table(DEALS[n], leader="EN"[n], rules="official") for n in (0, 1)]
    assert list(belot.tables(iter(rounds))) == [belot.table(round) for round in rounds] == alone
    assert belot.par(rounds[0]) == belot.Par(alone[0], hanging=7)
    assert belot.table(rounds[0], leader="S", rules="basic") == belot.table(DEALS[0])
    with pytest.raises(belot.BelotError, match=r"deals\[2\]: its rules are 'basic'"):
        belot.tables([*rounds, DEALS[2]])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: belot.solve(example(0), goal="points"), "'margin', 'makes' or 'score'"),
        (lambda: belot.solve(example(0), totals=(0, 0)), "add goal='score'"),
        (lambda: belot.solve(belot.Position(DEALS[0], "H"), goal="score"), "who declares"),
        (lambda: belot.solve_array(MASKS, "H", goal="makes"), "who declares"),
        (lambda: belot.solve_many([belot.Position(DEALS[0], "H")], goal="score"), r"\[0\].*who"),
    ],
)
def test_a_goal_that_cannot_be_played_for_is_refused(call, cause):
    with pytest.raises(belot.BelotError, match=cause):
        call()


def test_the_command_plays_for_the_score_if_there_is_a_declarer():
    deal, _, played, _ = EXAMPLES[0]
    words = "solve", deal, "--strain", "AT", "--played", played, "--json"
    for more, written in [((), 30), (("--goal", "margin"), 28)]:
        (line,) = run(*words, "--declarer", "E", *more).json_lines()
        assert line["score"]["ns"] == written
    assert "needs --declarer" in run(*words, "--goal", "score").err
