import pickle
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import belot
import strategies
from belot import BelotError, Card, Round
from belot.advice.evaluate import evaluate
from seen_rounds import replayed

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
HEARTS = "pass H pass pass pass"


def random_round(seed, calls):
    round = Round("W", seed=seed, calls=calls, hanging=seed % 2 * 9)
    return strategies.play_randomly(round, 32, Random(seed))


@cache
def reviewed(seed, calls=HEARTS):
    return belot.review(random_round(seed, calls), samples=4, seed=1, weighted=False)


def written_difference(score):
    return score.ns - score.ew


def test_there_is_a_decision_for_every_call_and_card():
    review = reviewed(1)
    round = review.round
    assert [decision.move for decision in review] == [*round.auction.calls, *round.played]
    assert [decision.trick for decision in review] == [None] * 5 + sorted([*range(1, 9)] * 4)
    for decision in review:
        view = decision.view
        choices = view.legal_calls or view.legal_cards
        assert view.turn is decision.seat
        assert {decision.best, decision.open_best} <= set(choices)
        assert (decision.verdict == "forced") == (len(choices) == 1)
        assert decision.cost_low <= decision.cost <= decision.cost_high
        assert min(decision.cost, decision.open_cost, decision.open_points) >= 0


@pytest.mark.parametrize(("seed", "calls"), [(7, HEARTS), (2, "NT X pass pass pass")])
def test_the_open_costs_of_the_cards_lead_from_best_play_to_the_result(seed, calls):
    review = reviewed(seed, calls)
    start = Round("W", deal=review.round.deal, calls=calls, hanging=review.round.hanging)
    expected = written_difference(start.play(belot.solve(start.position, goal="score").line).score)
    position = start.position
    for decision in review[len(start.auction.calls) :]:
        margins = belot.solve_cards(position)
        assert decision.open_points == abs(next(iter(margins.values())) - margins[decision.move])
        expected += decision.open_cost * (1 if str(decision.seat.team) == "EW" else -1)
        position = position.play(decision.move)
    assert any(decision.open_cost for decision in review if decision.trick)
    assert expected == written_difference(review.round.score)


def test_a_call_is_costed_against_an_auction_with_open_cards():
    # South leads, and takes every trick in all trumps.
    deal = "N:KQ.KQ.K8.K8 E:87.87.Q7.Q7 S:JA9T.JA9T.. W:..JA9T.JA9T"
    review = belot.review(Round("W", deal=deal, calls="pass pass pass pass"), samples=2, seed=1)
    south, east, north, west = review
    assert (south.open_cost, east.open_cost, west.open_cost) == (0, 0, 0), "North can still bid"
    assert north.open_cost == written_difference(belot.table(deal, leader="S")["AT"].ns_declares)


def test_throwing_in_four_jacks_is_a_mistake():
    deal = "N:AT9.K.AT.87 E:KQ.A97.87.A S:87.QT8.Q9.K W:J.J.KJ.QJT9"
    fives = "N:AT9.K.A. E:KQ.A97.. S:87.QT8.. W:J.J.J.J9"
    round = Round("W", deal=deal, bidding_hands=fives, calls="pass pass pass pass")
    (decision,) = belot.review(round, seats="W", samples=10, seed=1).mistakes
    assert decision.best.strain is not None
    assert decision.samples == 20, "a mistake is judged on a second, larger draw"
    assert f"less than {decision.best.name}" in decision.reason
    assert decision.cost_low > 20


def test_a_call_is_not_judged_on_five_cards_that_are_only_assumed():
    deal = "N:AT9.K.AT.87 E:KQ.A7.87.AQ S:87.QT8.Q.KT W:J.J9.KJ9.J9"
    review = belot.review(Round("W", deal=deal, calls="pass pass pass pass"), samples=10, seed=1)
    assert {(d.verdict, d.cost, d.samples) for d in review} == {("not judged", 0, 0)}
    assert review[-1].open_cost > 0
    assert "does not say which five cards" in str(review)
    assert max(map(len, str(review).splitlines())) <= 80


@pytest.mark.parametrize(
    ("cost", "cost_low", "open_cost", "verdict"),
    [
        (0.0, 0.0, 0, "sound"),
        (0.4, 0.2, 0, "sound"),
        (0.4, -0.2, 12, "bad luck"),
        (3.0, -0.5, 12, "unclear"),
        (1.2, 0.9, 0, "unclear"),
        (3.0, 2.0, 12, "mistake"),
        (3.0, 2.0, 0, "mistake"),
    ],
)
def test_a_verdict_minds_the_noise_and_not_the_outcome(cost, cost_low, open_cost, verdict):
    costs = {"cost": cost, "cost_low": cost_low, "open_cost": open_cost}
    call, card = (replace(decision, **costs) for decision in reviewed(1)[:6:5])
    assert card.verdict == verdict
    assert call.verdict == verdict.replace("bad luck", "sound")
    assert pickle.loads(pickle.dumps(call)).verdict == call.verdict


def test_hidden_cards_decide_between_sound_and_bad_luck_and_nothing_else():
    def last_decision(round):
        return belot.review(round, seats="S", samples=4, seed=1)[-1]

    opening = Round("W", deal=DEAL, calls=HEARTS)
    view = opening.play(last_decision(opening.play("JD")).best).view("S")
    leads = [last_decision(replayed(view, deal)) for deal in belot.sample(view, 8, seed=1)]
    assert len({(lead.view, lead.best, lead.cost, lead.cost_low) for lead in leads}) == 1
    assert {lead.verdict for lead in leads} == {"sound", "bad luck"}


def test_a_seat_is_judged_alike_alone_and_on_any_number_of_threads():
    whole = reviewed(1)
    alone = belot.review(whole.round, seats=["E"], samples=4, seed=1, weighted=False, threads=1)
    assert alone.decisions == tuple(d for d in whole if str(d.seat) == "E")


@pytest.mark.parametrize(
    ("seats", "judged"), [("NS", "SN"), (belot.Team("EW"), "EW"), (["W", "NS"], "SNW"), ("N", "N")]
)
def test_seats_may_be_named_by_team(seats, judged):
    review = belot.review(Round(seed=1, calls="pass pass pass pass"), seats=seats, samples=1)
    assert "".join(str(decision.seat) for decision in review) == judged


def test_a_review_keeps_to_its_threads(monkeypatch):
    asked = set()

    def spy(*arguments, threads, **options):
        asked.add(threads)
        return evaluate(*arguments, threads=threads, **options)

    monkeypatch.setattr("belot.advice.review.evaluate", spy)
    belot.review(Round(deal=DEAL, calls=HEARTS, played="JD"), seats="S", samples=1, threads=3)
    assert asked == {3}


def test_silence_is_kept_when_a_round_is_replayed():
    round = Round("W", deal=DEAL, calls="AT pass pass pass").declare("W").withhold_belot("D")
    round = round.play("JD 7D AD QD 9D")
    last = belot.review(round, seats="S", samples=2, seed=1)[-1]
    assert (last.move, last.view.belots, last.view.declarations["W"]) == (Card("9D"), (), ())


def test_a_review_is_a_value_with_a_tidy_frame():
    review = reviewed(1)
    assert pickle.loads(pickle.dumps(review)) == review
    assert eval(repr(review), {name: getattr(belot, name) for name in belot.__all__}) == review
    frame = review.to_pandas()
    assert list(frame["move"]) == [str(decision.move) for decision in review]
    assert frame["trick"].isna().sum() == 5
    assert frame["open_cost"].sum() == sum(decision.open_cost for decision in review)


def test_a_review_prints_and_draws_its_marks():
    round = Round("W", deal=DEAL, calls=HEARTS, played="JD", tags={"Event": "<b>\x1b"})
    call, lead = belot.review(round, seats="S", samples=2, seed=1)[::2]
    blamed = {"cost": 3.0, "cost_low": 2.0, "cost_high": 4.0, "best": Card("KC")}
    review = belot.Review(round, [replace(call, cost=0.0, open_cost=7), replace(lead, **blamed)])
    text, html = str(review), review._repr_html_()
    assert review.mistakes == review[1:]
    assert "pass~" not in text
    assert "J♦?" in text
    assert "Trick 1 South J♦ mistake 3.0 ± 1.0 K♣" in " ".join(text.split())
    assert "3.0 ± 1.0" in html
    assert "<b>" not in html
    assert "\x1b" not in text + html


def test_a_round_with_no_moves_has_nothing_to_note():
    review = belot.review(Round(seed=1))
    assert (len(review), len(review.to_pandas())) == (0, 0)
    assert review.to_pandas().dtypes.equals(reviewed(1).to_pandas().dtypes)
    assert "No decision" in str(review)
    assert "No decision" in review._repr_html_()


@pytest.mark.parametrize(
    ("round", "options", "message"),
    [
        (DEAL, {}, "round must be a Round"),
        (Round(seed=1), {"seats": "Q"}, "not a seat"),
        (Round(seed=1), {"seats": 1}, "seats must be"),
        (Round(seed=1), {"seats": []}, "seats is empty"),
        (Round(seed=1), {"samples": 0}, "at least 1"),
        (Round(seed=1), {"threads": 0}, "at least 1"),
    ],
)
def test_bad_arguments_are_refused(round, options, message):
    with pytest.raises(BelotError, match=message):
        belot.review(round, **options)


@pytest.mark.parametrize(
    ("round", "decisions"), [(DEAL, []), (Round(seed=1), ["JH"]), (Round(seed=1), None)]
)
def test_a_review_is_restored_from_a_round_and_decisions_only(round, decisions):
    with pytest.raises(BelotError, match="must be"):
        belot.Review(round, decisions)


def test_in_a_match_a_move_is_blamed_for_the_match_and_not_for_points():
    def lead(card, totals, rules, calls="H pass pass pass"):
        deal = "S:A.AKJT987.. N:QT8..KQT9.T E:7.Q.AJ8.QJ8"
        round = Round("W", deal=deal, rules=rules, calls=calls, played=card)
        return belot.review(round, seats="S", totals=totals, seed=1)[-1]

    assert lead("7H", None, "basic", HEARTS).verdict == "mistake"
    for totals in (0, 0), (140, 0), (0, 150):
        assert lead("7H", totals, "basic", HEARTS).verdict == "mistake"
    assert lead("7H", (140, 126), "official").cost < 1
    capot = lead("JH", (140, 145), "official")  # It cannot end the match.
    assert (capot.verdict, capot.best.rank) == ("mistake", "7")


def test_a_small_chance_in_a_lopsided_match_costs_few_points():
    fives = "W:QJT..T.A S:9.J9.J.J E:A8.87.7. N:7.K.98.7"
    deal = "W:QJT.Q.AT.AK S:K9.J9.KJ.J9 E:A8.A87.7.T8 N:7.KT.Q98.Q7"
    round = Round("E", deal=deal, bidding_hands=fives, calls="pass S AT pass pass pass")
    passed = belot.review(round, seats="W", totals=(132, 34), seed=1)[-1]
    advice = belot.advise(passed.view, seed=1)
    assert (str(passed.best), advice["pass"].cost < -10) == ("X", True)
    # At 0:0 a written point is worth between a half and one per cent of the match.
    assert 0.005 < advice["pass"].wins_cost / passed.cost < 0.01


@pytest.mark.parametrize("totals", [(0, 0), (0, 150)])
def test_a_trifle_in_a_lost_match_does_not_excuse_a_loss_of_points(totals):
    round = Round("W", seed=910, calls="pass pass H pass pass S pass", hanging=8)
    assert belot.review(round, seats="N", totals=totals, seed=1)[-1].verdict == "mistake"


def test_a_cost_that_comes_from_the_match_is_explained_by_the_match():
    (last,) = belot.review(Round("W", seed=931, calls="S"), totals=(140, 150), seed=1)
    assert belot.advise(last.view, seed=1)["S"].cost > 0.5
    assert last.reason.startswith("The chance of the match is")


def test_a_lead_within_the_noise_does_not_end_the_fresh_comparison(monkeypatch):
    fresh = []

    def recorded(view, budget, seed, **options):
        found = evaluate(view, budget, seed, **options)
        fresh.extend([] if budget.seeks_best else [found])
        return found

    monkeypatch.setattr("belot.advice.review.evaluate", recorded)
    round = Round(seed=3, calls="pass H pass pass pass")
    for card in round.legal_cards:
        belot.review(round.play(card), seats="S", samples=2, seed=int(card))
    # Four deals end it only if they show that the move behind cannot gain a point.
    early = [found.summaries()[1]["cost"][1] for found in fresh if found.deals == 4]
    assert len(early) < len(fresh)
    assert all(cost_low > -1 for cost_low in early)
