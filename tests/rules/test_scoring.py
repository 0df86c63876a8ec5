"""The written score."""

import pytest
from hypothesis import given, settings, strategies as st

import belot
import oracle
import strategies

FIXED_CAPOT = belot.Rules(contra_multiplies_capot=False)
DOUBLED_CAPOT = belot.Rules(no_trumps_doubles_capot=True)
CANCELLING = belot.Rules(capot_cancels_contra=True)


def written(strain, points, multiplier=1, **options):
    """North-South declare."""
    score = belot.score(belot.Contract(strain, "N", multiplier), points=points, **options)
    return score.ns, score.ew, score.hanging, score.outcome


@pytest.mark.parametrize(
    ("strain", "multiplier", "points", "rules", "expected"),
    [
        ("H", 1, (86, 76), "basic", (9, 7, 0, "made")),
        ("H", 1, (86, 76), "official", (8, 8, 0, "made")),
        ("AT", 1, (134, 124), "basic", (14, 12, 0, "made")),
        ("AT", 1, (134, 124), "official", (13, 13, 0, "made")),
        ("NT", 1, (136, 124), "basic", (14, 12, 0, "made")),
        ("H", 1, (80, 82), "basic", (0, 16, 0, "inside")),
        ("H", 1, (106, 106), "basic", (0, 10, 11, "hanging")),
        ("H", 1, (106, 106), "official", (0, 10, 11, "hanging")),
        ("H", 2, (81, 81), "basic", (0, 0, 32, "hanging")),
        ("AT", 4, (100, 158), "basic", (0, 104, 0, "inside")),
        ("H", 1, (91, 71 + 20), "basic", (0, 9, 9, "hanging")),
        ("AT", 1, (154, 154), "basic", (0, 15, 16, "hanging")),
        ("H", 2, (252, 0), "basic", (50, 0, 0, "made")),
        ("H", 4, (252, 0), "basic", (100, 0, 0, "made")),
        ("H", 1, (252, 20), "basic", (25, 2, 0, "made")),
        ("H", 1, (252, 350), "basic", (0, 60, 0, "inside")),
        ("NT", 1, (350, 0), "basic", (35, 0, 0, "made")),
        ("NT", 1, (260, 0), "basic", (26, 0, 0, "made")),
        ("NT", 1, (440, 0), DOUBLED_CAPOT, (44, 0, 0, "made")),
        ("NT", 2, (350, 0), FIXED_CAPOT, (61, 0, 0, "made")),
        ("H", 1, (86, 66), belot.Rules(last_trick=0), (9, 6, 0, "made")),
    ],
)
def test_worked_examples(strain, multiplier, points, rules, expected):
    assert written(strain, points, multiplier, rules=rules) == expected


def test_hanging_points_go_to_the_next_winner_unmultiplied():
    tie = belot.score(belot.Contract("H", "E"), points=(81, 81))
    assert (tie.ns, tie.ew, tie.hanging) == (8, 0, 8)
    assert written("H", (100, 62), hanging=tie.hanging) == (18, 6, 0, "made")
    assert written("H", (62, 100), 2, hanging=tie.hanging) == (0, 40, 0, "inside")
    assert written("H", (81, 81), hanging=tie.hanging) == (0, 8, 16, "hanging")


def test_a_capot_must_be_stated_only_when_the_score_depends_on_it():
    assert written("H", (252, 0), 2, rules=FIXED_CAPOT, capot=True)[0] == 41
    assert written("H", (252, 0), 2, rules=FIXED_CAPOT, capot=False)[0] == 50
    with pytest.raises(belot.BelotError, match="give capot=True or capot=False"):
        written("H", (252, 0), 2, rules=FIXED_CAPOT)


@pytest.mark.parametrize("multiplier", [2, 4])
@pytest.mark.parametrize(
    ("strain", "points", "expected"),
    [
        ("H", (252, 0), (25, 0, 0, "made")),
        ("H", (252, 20), (25, 2, 0, "made")),
        ("H", (20, 252), (0, 27, 0, "inside")),
        ("H", (252, 350), (0, 60, 0, "inside")),
        ("NT", (350, 0), (35, 0, 0, "made")),
        ("AT", (348, 40), (35, 4, 0, "made")),
    ],
)
def test_a_capot_can_cancel_the_contra(strain, multiplier, points, expected):
    assert written(strain, points, multiplier, capot=True, rules=CANCELLING) == expected


def test_only_a_capot_cancels_the_contra():
    assert written("H", (252, 0), 2, capot=False, rules=CANCELLING)[0] == 50
    with pytest.raises(belot.BelotError, match="give capot=True or capot=False"):
        written("H", (252, 0), 2, rules=CANCELLING)


def test_a_written_line_shows_that_a_capot_cancelled_the_contra():
    doubled = belot.Contract("H", "N", 2)
    assert belot.Tally(doubled, written=(25, 2), rules=CANCELLING).capot is True
    with pytest.raises(belot.BelotError, match="no deal"):
        belot.Tally(doubled, written=(25, 2))


def test_a_round_with_a_cancelled_contra_is_scored_and_printed_as_undoubled():
    deal = "S:.AKQJT987.. E:AKQJT987... N:..AKQJT987. W:...AKQJT987"
    plain, doubled = (
        belot.Round(deal=deal, calls=calls, rules=CANCELLING).claim("S").score
        for calls in ("H pass pass pass", "H X pass pass pass")
    )
    assert (doubled, doubled.pot, doubled.multiplier) == (plain, plain.pot, 1)
    assert "doubled by" not in str(doubled)


@settings(max_examples=200)
@given(strategies.positions(min_played=32, max_played=32), st.integers(0, 40))
def test_real_play_is_accepted_and_follows_the_oracle(end, hanging):
    contract, capot = end.contract, end.capot is not None
    score = belot.score(contract, end.points, hanging=hanging, capot=capot, rules=end.rules)
    declarers_first = 1 if contract.declarer.team == belot.Team("NS") else -1
    own, theirs = end.points[::declarers_first]
    assert (*(score.ns, score.ew)[::declarers_first], score.hanging) == oracle.written_score(
        str(end.strain), own, theirs, contract.multiplier, capot, hanging, end.rules
    )
    assert belot.score(contract, end.points, capot=capot, rules=end.rules) == end.score


@pytest.mark.parametrize(
    ("deal", "rules", "declared"),
    [
        ("N:J9.J9.J9.J9 S:AT.AT.AT.AT E:KQ.KQ.KQ.KQ W:87.87.87.87", "basic", (550, 0)),
        ("N:KQ.KQ.KQ.KQ S:AJ.AJ.AJ.AJ E:T987.T987.. W:..T987.T987", "official", (500, 200)),
    ],
)
@pytest.mark.parametrize("strain", ["H", "AT"])
def test_the_richest_deals_are_accepted(deal, rules, declared, strain):
    assert belot.declaration_points(deal, strain, rules=rules) == declared
    start = belot.Position(deal, belot.Contract(strain, "N"), leader="N", rules=rules)
    end = belot.solve(start).end
    assert belot.score(end.contract, end.points, rules=rules) == end.score


@pytest.mark.parametrize(
    ("strain", "points", "options", "cause"),
    [
        ("H", (81, 80), {}, "add up to 161, but a deal holds 162"),
        ("H", (86, 86), {}, "add up to 172"),
        ("H", (96, 96), {}, "add up to 192"),
        ("H", (86, 76), {"rules": belot.Rules(last_trick=0)}, "a deal holds 152"),
        ("AT", (86, 76), {}, "a deal holds 258"),
        ("H", (161, 1), {}, "no tricks, belots and declarations divide"),
        ("AT", (253, 5), {}, "no tricks, belots and declarations divide"),
        ("H", (1062, 100), {}, "more than any deal holds"),
        ("H", (593, 289), {}, "more than any deal holds"),
        ("H", (862, 0), {"rules": "official"}, "no tricks, belots and declarations divide"),
        ("NT", (131, 129), {}, "even"),
        ("NT", (150, 130), {}, "holds 260 unless it is a capot"),
        ("NT", (330, 20), {}, "holds 260 unless it is a capot"),
        ("NT", (350, 0), {"rules": DOUBLED_CAPOT}, "holds 260 unless it is a capot"),
        ("NT", (350, 0), {"capot": False}, "only a capot"),
        ("H", (162, 0), {"capot": True}, "gives 252 against 0"),
        ("H", (200, 52), {"capot": True}, "gives 252 against 0"),
        ("H", (172, -10), {}, "at least 0"),
        ("H", (86, 76), {"hanging": -1}, "hanging must be at least 0"),
    ],
)
def test_impossible_points_are_refused(strain, points, options, cause):
    with pytest.raises(belot.BelotError, match=cause):
        written(strain, points, **options)
