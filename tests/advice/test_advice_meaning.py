"""What a player reads in advice: forced results, equals, bluffs, the match, and the reasons."""

import json
import pickle
from dataclasses import replace

import pytest

import belot
from belot.display.forms import to_json

CALLS = "pass H pass pass pass"
ON_LEAD = belot.View("S", "AT7.QT.J9.K", calls=CALLS)
FIRST_CALL = belot.View("S", "J9A.A.7.")


def advise(view, samples=40, **options):
    return belot.advise(view, samples=samples, seed=1, **options)


def test_a_forced_result_is_exact_and_equal_cards_are_called_equal():
    advice = advise(belot.View("S", "AT.AT.AT.AT", calls="NT pass pass pass"))
    assert {(o.low, o.high, o.cost_high, o.capot, o.own_capot) for o in advice} == {
        (35, 35, 0, 1, 1)
    }
    assert [option.move.rank for option in advice] == [*"AAAATTTT"]
    assert "Just as good" in str(advice)
    assert "Too close" not in str(advice)


def test_two_samples_that_agree_are_not_called_exact():
    advices = [belot.advise(ON_LEAD, samples=1, seed=seed) for seed in range(5)]
    assert all(option.low < option.high for advice in advices for option in advice)


@pytest.mark.parametrize("calls", ["NT pass pass pass", "pass NT pass pass pass", CALLS])
def test_the_ace_comes_before_the_ten_and_the_seven_before_the_eight(calls):
    advice = advise(belot.View("S", "AT.QT.87.K9", calls=calls), 100)
    order = [str(option.move) for option in advice]
    assert order.index("AS") < order.index("TS")
    assert order.index("7D") + 1 == order.index("8D")
    assert advice["7D"].value == advice["8D"].value
    assert "7♦ 8♦" in str(advice)


@pytest.mark.parametrize("totals", [None, (60, 70)])
def test_noise_never_advises_the_ten_from_ace_ten(totals):
    costs = []
    for hand, calls, ten in [
        ("Q.K8.AJT97.", "pass pass pass S pass pass pass", "TD"),
        ("KQ7..9.AT87", "pass C H pass pass pass", "TC"),
    ]:
        view = belot.View("S", hand, calls=calls, totals=totals)
        for advice in (belot.advise(view, samples=100, seed=seed) for seed in range(10)):
            assert str(advice.best) != ten
            costs.append(advice[ten].cost)
    assert min(costs) < 0, "the ten is never ahead, so these views test nothing"


def test_a_card_against_custom_is_advised_where_it_is_clearly_better():
    view = belot.View(
        "N",
        "Q7.AJ..KQJ7",
        calls="D pass H pass pass pass",
        played="TH 7H JH KD 7C AC TC 8C AS JS 9S 7S TS 8H KH QS 9D AH QD JD",
        declarations={"S": ["8H 9H TH"]},
        belots="KH",
    )
    advice = advise(view, 200)
    assert (str(belot.bot("network").choose(view)), str(advice.best)) == ("KC", "JC")
    assert advice["KC"].cost_low > 0


@pytest.mark.parametrize("hand", [".8.7.K87", "KQ.T8.7.", "T87.Q.K."])
def test_a_hand_without_honours_passes_and_its_bluffs_are_marked(hand):
    advice = advise(belot.View("S", hand), bluffs=True)
    assert str(advice.best) == "pass"
    assert [str(option.move) for option in advice if option.is_natural] == ["pass"]
    assert "clubs*" in str(advice)


def test_omitting_a_bluff_is_never_a_mistake():
    deal = "N:AJ9.K.AT.AJ E:KQ.AJ9.8.9Q S:T87.87.7.87 W:.QT.KQJ9.KT"
    fives = "N:AJ9.K.A. E:KQ.AJ9.. S:87.87.7. W:.QT.KQJ."
    round = belot.Round(deal=deal, bidding_hands=fives, calls="pass")
    (decision,) = belot.review(round, samples=5, seed=1)
    assert (decision.best, decision.cost) == (decision.move, 0)


def test_four_nines_are_not_thrown_in():
    view = belot.View("W", "97.9.9.9", calls="pass pass pass")
    assert advise(view).best.strain is not None


def test_chances_are_given_from_the_seats_own_side():
    advice = advise(FIRST_CALL)
    for option in advice:
        assert option.makes <= option.declares
        assert option.defeats <= 1 - option.declares + 1e-9
        assert option.own_capot <= option.capot
    assert advice["AT"].declares == 1 > advice["pass"].declares
    assert "We make" in str(advice)
    defence = advise(ON_LEAD).options[0]
    assert (defence.declares, defence.makes, defence.defeats) == (0, 0, defence.inside)


def test_a_trick_is_given_up_where_a_capot_cannot_end_the_match():
    def view(**terms):
        return belot.View(
            "S", "A.AKJT987..", calls="H pass pass pass", **{"rules": "official"} | terms
        )

    for_points, for_the_match = advise(view(), 100), advise(view(totals=(140, 126)), 100)
    assert for_points.options[0].own_capot > 0.95
    assert for_points.options[0].wins is None
    best = for_the_match.options[0]
    assert best.own_capot < 0.5
    assert best.wins > for_the_match["JH"].wins
    assert for_the_match["JH"].wins_cost > 0 > for_the_match["JH"].cost
    assert belot.bot("solver", seed=1).choose(view(totals=(140, 126))) is best.move
    assert advise(view(totals=(140, 126), rules="basic")).options[0].own_capot > 0.95


@pytest.mark.parametrize("name", ["network", "solver"])
def test_a_bot_doubles_for_a_real_chance_of_the_match_but_not_for_a_faint_one(name):
    def call(hand, own_total):
        view = belot.View("E", hand, calls="H", dealer="W", totals=(149, own_total))
        return str(belot.bot(name, seed=1).choose(view))

    assert call("87.87.7.", own_total=20) == "pass"
    assert call("A.A9.A.7", own_total=125) == "X"


def test_holders_add_up_and_follow_the_evidence():
    view = belot.View("N", "AJ9.K.AT.87", calls=CALLS, played="JD 7D")
    holders = advise(view, 200).holders
    assert set(holders) == {c for hand in next(belot.deals(1)).values() for c in hand} - {
        *view.hand,
        *view.played,
    }
    assert all(sum(seats.values()) == pytest.approx(1) for seats in holders.values())
    assert sum(seats["W"] for seats in holders.values()) == pytest.approx(8)
    assert holders["JH"]["E"] > 0.6 > holders["JH"]["N"] == 0


def test_a_kind_that_was_heard_is_in_every_sample():
    view = belot.View(
        "N", "AJ9.K.AT.87", calls=CALLS, played="JD 7D", declarations={"E": ["fifty"]}
    )
    deals = [*belot.sample(view, 50, seed=1), advise(view).explain("TD").deal]
    assert all(view.position(deal).declarations["E"][0].kind == "fifty" for deal in deals)


@pytest.mark.parametrize("view", [ON_LEAD, FIRST_CALL])
@pytest.mark.parametrize("weighted", [True, False])
def test_constraints_hold_in_samples_and_in_advice(view, weighted):
    options = {"hands": {"N": "JH"}, "where": lambda deal: "AC" in deal["E"], "weighted": weighted}
    assert all("JH" in d["N"] and "AC" in d["E"] for d in belot.sample(view, 30, seed=1, **options))
    advice = advise(view, 10, **options)
    assert (advice.holders["JH"]["N"], advice.holders["AC"]["E"], advice.samples) == (1, 1, 10)


@pytest.mark.parametrize(
    ("view", "hands"),
    [
        (ON_LEAD, {"E": "AS"}),
        (ON_LEAD, {"S": "JH"}),
        (FIRST_CALL, {"E": "AS"}),
        (FIRST_CALL, {"S": "7C 8C 9C TC"}),
        (belot.View("N", "AJ9.K.AT.87", calls=CALLS, played="JD 7H"), {"E": "8D"}),
        (belot.View("N", "AJ9.K.AT.87", calls=CALLS, played="JD 7H"), {"W": "JD"}),
    ],
)
def test_a_constraint_that_cannot_be_true_is_refused(view, hands):
    for ask in (advise, lambda view, hands: belot.sample(view, 1, weighted=False, hands=hands)):
        with pytest.raises(belot.BelotError, match="no deal that fits the view gives"):
            ask(view, hands=hands)


def test_a_condition_that_nothing_meets_ends_in_an_error():
    with pytest.raises(belot.BelotError, match="where= refused 20,000 deals"):
        advise(ON_LEAD, weighted=False, where=lambda deal: deal["N"] == "AJ9.K.AT.87")


@pytest.mark.parametrize(("view", "move"), [(ON_LEAD, "7S"), (FIRST_CALL, "NT")])
def test_an_explanation_shows_a_deal_in_which_the_move_loses(view, move):
    advice = advise(view, 100)
    why = advice.explain(move)
    assert (why.line[0], why.best_line[0]) == (advice[move].move, advice.best)
    assert 0 < why.loses <= 1 - why.gains
    worse, better = (r.score.ns - r.score.ew if r.score else 0 for r in (why.round, why.best_round))
    assert worse < better
    assert why.round.deal == why.deal
    assert f"loses in {why.loses:.0%}" in str(why)
    assert f"loses in {why.loses:.0%}" in why._repr_html_()
    assert max(map(len, str(why).splitlines())) <= 80
    assert json.loads(json.dumps(to_json(why)))["line"] == [str(move) for move in why.line]
    assert pickle.loads(pickle.dumps(advice)).explain(move) == why
    assert "best choice" in str(advice.explain(advice.best))


def test_a_small_share_of_deals_is_not_printed_as_none():
    why = replace(advise(ON_LEAD, 5).explain("7S"), best=belot.Card("AS"), loses=0.004, gains=0)
    assert "loses in under 1% of deals and gains in 0%" in str(why)


def test_the_seat_is_not_told_what_it_probably_has():
    text = str(advise(FIRST_CALL, 1))
    assert "East probably has" in text
    assert "South probably has" not in text


def test_a_supposed_card_is_known():
    advice = belot.advise(belot.View("S", "AJ9.A.7."), samples=20, seed=1, hands={"N": "JH"})
    for each in advice, pickle.loads(pickle.dumps(advice)):
        assert "North has J♥" in str(each)


def test_a_card_that_nearly_always_loses_is_not_blamed_on_a_rare_deal():
    played = "TH JH 7H KH JD 7C TD QD 8D 7S 8H AD KD 9D QS QC 7D QH 9S 8C"
    said = {"declarations": {"S": ["tierce"], "E": ["tierce"]}, "belots": "QD"}
    terms = {"dealer": "S", "calls": "NT AT pass pass pass", "rules": "official"}
    view = belot.View("N", "KJ.J.J987.9", played=played, totals=(0, 150), **said, **terms)
    why = belot.advise(view).explain("KS")
    assert why.loses > 0.9
    assert why.reason.startswith("K♠ scores")


def test_advice_restored_without_its_deals_prints_but_cannot_explain():
    advice = advise(ON_LEAD, 5)
    bare = belot.Advice(advice.view, advice.options)
    assert "Best:" in str(bare)
    with pytest.raises(belot.BelotError, match="ask for it again"):
        bare.explain("7S")


def test_in_a_match_the_printed_cost_and_the_reason_go_by_its_chance():
    terms = {"calls": "H pass pass pass", "rules": "official", "totals": (140, 126)}
    advice = advise(belot.View("S", "A.AKJT987..", **terms), 400)
    (row,) = (line for line in str(advice).splitlines() if line.startswith("J♥"))
    assert f" {advice['JH'].wins_cost:.1%} ± " in row
    assert f"{advice['JH'].cost:.1f}" not in row
    assert "chance of the match" in advice.explain("JH")._repr_html_()


def test_once_the_match_is_sure_points_tell_the_options_apart():
    view = belot.View("S", "A.AKJT987..", calls=CALLS, totals=(150, 0))
    advice = advise(view)
    assert {option.wins for option in advice} == {1}
    assert advice["7H"].cost_low > 0
    assert belot.Card("7H") not in map(belot.Card, to_json(advice)["too_close_to_call"])


def test_the_reason_for_a_call_shows_the_cards_that_were_bid_on():
    why = advise(FIRST_CALL).explain("NT")
    assert "South bids on  ♠ A J 9  ♥ A  ♦ 7  ♣ —" in str(why)
    assert why._repr_html_().count("bids on") == 4
    assert "bids on" not in str(advise(ON_LEAD).explain("7S"))


def test_a_frame_has_the_same_types_with_and_without_a_match():
    in_match = belot.View("S", "J9A.A.7.", totals=(10, 6))
    with_totals, without = (advise(view, 4).to_pandas() for view in (in_match, FIRST_CALL))
    assert with_totals.dtypes.equals(without.dtypes)
