import pickle

import pytest

from belot import BelotError, Contract, Match, Round, Rules, Seat, Tally, Team
from games import DEAL, PLAY, RICH_DEAL, RICH_PLAY, rounds_in, text_of

EAST, SOUTH = Contract("H", "E"), Contract("H", "S")


def hearts(**options):
    return Round(deal=DEAL, calls="pass H pass pass pass", played=PLAY, **options)


def test_hanging_points_outlast_a_thrown_in_deal():
    match = Match().add_result(EAST, points=(81, 81))
    assert (match.totals, match.hanging, match.dealer) == ((8, 0), 8, Seat("S"))
    match = match.add_result(None)
    assert (match.totals, match.hanging, match.dealer) == ((8, 0), 8, Seat("E"))
    match = match.add_result(SOUTH, points=(100, 62))
    assert (match.scores[-1].ns, match.scores[-1].ew, match.scores[1]) == (18, 6, None)
    assert (match.totals, match.hanging, match.winner) == ((26, 6), 0, None)


def test_hanging_points_add_up_and_are_never_multiplied():
    match = Match().add_result(Contract("H", "E", 2), (81, 81)).add_result(EAST, (81, 81))
    assert match.hanging == 40
    assert match.add_result(Contract("H", "E", 4), (62, 100)).totals == (8, 64 + 40)


def test_a_plain_round_is_scored_on_the_matchs_terms():
    match = Match(Rules("official", last_trick=0)).add_result(EAST, (76, 76)).add(hearts())
    assert hearts().score.points == (54, 158)
    assert match.scores[-1].points == (54, 148)
    assert match.totals == (7 + 5, 15 + 8)
    assert match.rounds[-1] == hearts(rules=match.rules, hanging=8)


def test_rescoring_keeps_what_the_seats_chose():
    quiet = {"declarations": {"N": []}, "quiet_belots": "H", "tags": {"Event": "Friday"}}
    round = Round(deal=RICH_DEAL, calls="AT pass pass pass", played=RICH_PLAY, **quiet)
    added = Match("official").add(round).rounds[0]
    assert (added.score.points, added.tags) == ((418, 20), {"Event": "Friday"})


def tally(**options):
    return Tally(EAST, (54, 158), **options)


@pytest.mark.parametrize("build", [hearts, tally])
def test_only_a_rounds_defaults_give_way_to_the_match(build):
    with pytest.raises(BelotError, match=r"rules \(official\) are not the match's \(basic\)"):
        Match().add(build(rules="official"))
    with pytest.raises(BelotError, match="has 9 hanging from earlier deals, but the match has 3"):
        Match(hanging=3).add(build(hanging=9))


@pytest.mark.parametrize("build", [hearts, tally])
def test_equal_rounds_behave_alike(build):
    plain, spelt_out = build(), build(rules="basic", hanging=0)
    (out_of_a_match,) = Match().add(plain).rounds
    (read_back,) = rounds_in(text_of(Match().add(plain)))
    for round in (plain, spelt_out, out_of_a_match, read_back, pickle.loads(pickle.dumps(plain))):
        assert (round, hash(round), rounds_in(text_of(round))) == (plain, hash(plain), [plain])
        assert Match("official", hanging=8).add(round).totals == (5, 24)


def test_the_next_round_comes_from_the_match():
    match = Match("official", dealer="N").add_result(EAST, (81, 81))
    round = match.next_round(seed=1)
    assert (round.dealer, round.rules, round.hanging) == (Seat("W"), Rules("official"), 8)
    assert round == match.next_round(seed=1)
    assert round.deal != match.add_result(None).next_round(seed=1).deal
    assert str(Match().next_round(seed=1).deal["W"]) == "8.A.J.AKJ97"
    assert str(match.next_round(deal=DEAL).deal) == DEAL


def test_the_deal_moves_on_from_whoever_dealt_and_the_sheet_says_so():
    match = Match().add_result(None).add(hearts())
    assert match.dealer == Seat("S")
    assert "Round 2 was dealt by West, on South's turn." in str(match)


def test_a_level_score_plays_on():
    match = Match(Rules(target=8), hanging=0).add_result(Contract("H", "E"), (80, 82))
    assert (match.totals, match.winner) == ((8, 8), None)
    assert match.add_result(EAST, (62, 100)).winner is Team("EW")


def test_the_target_must_be_reached():
    assert Match(Rules(target=11)).add_result(SOUTH, (100, 62)).winner is None
    assert Match(Rules(target=10)).add_result(SOUTH, (100, 62)).winner is Team("NS")


def test_only_basic_rules_let_a_capot_end_the_match():
    def after_capots(rules):
        recontra = Contract("H", "E", 4)
        return Match(rules, rounds=[Tally(recontra, (0, 252), capot=True)] * 2)

    assert str(after_capots("basic").winner) == "EW"
    match = after_capots("official").add_result(None).add_result(EAST, (0, 252), capot=True)
    assert (match.totals, match.is_over) == ((0, 225), False)
    assert "cannot end on a capot" in str(match)
    assert match.add_result(SOUTH, (100, 62)).winner is Team("EW")


def test_a_doubtful_capot_is_asked_about_only_when_it_decides_the_match():
    points = (0, 272)  # a capot with a belot, or every card point and 110 declared
    assert Match("official").add_result(EAST, points).totals == (0, 27)
    match = Match(Rules("official", target=20))
    with pytest.raises(BelotError, match="say whether it was a capot"):
        match.add_result(EAST, points)
    assert match.add_result(EAST, points, capot=False).is_over
    assert not match.add_result(EAST, points, capot=True).is_over


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda m: m.add(Round(seed=1)), "not over: South is still to call"),
        (lambda m: m.add(Round(seed=1, calls="H p p p")), "not over: South is still to play"),
        (lambda m: m.add("round"), "round must be a Round"),
        (lambda m: m.add_result(EAST), "needs its points"),
        (lambda m: m.add_result(None, (81, 81)), "thrown in has no points"),
        (lambda m: m.add_result(EAST, (80, 80)), "80:80 is impossible in hearts"),
        (lambda m: m.add_result("H", (81, 81)), "contract must be a Contract"),
        (lambda m: m.add(hearts()).add(hearts()), "the match is over: East-West won 16:5"),
        (lambda m: m.add(hearts()).add_result(None), "the match is over"),
        (lambda m: m.add(hearts()).next_round(), "the match is over"),
    ],
)
def test_refusals(move, message):
    with pytest.raises(BelotError, match=message):
        move(Match(Rules(target=10)))


def test_a_match_is_a_value():
    match = Match("official", dealer="N", hanging=3).add_result(EAST, (81, 81)).add(hearts())
    names = {"Match": Match, "Round": Round, "Tally": Tally, "Contract": Contract}
    assert eval(repr(match), names) == match == pickle.loads(pickle.dumps(match))
    assert len({match, Match(rounds=[hearts()]), Match().add(hearts()), Match()}) == 3


def test_a_very_long_match_needs_no_deep_recursion():
    match = Match(rounds=[Tally(None)] * 3000)
    assert len(match.rounds) == 3000
    assert {pickle.loads(pickle.dumps(match))} == {match}
