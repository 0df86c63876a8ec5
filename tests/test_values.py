"""The habits that every value keeps."""

import copy
import pickle

import pytest
from hypothesis import given, settings

import belot
import strategies

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
CONTRACT = belot.Contract("AT", "E", 2)
HOUSE_RULES = belot.Rules("official", target=101, last_trick=0)
POSITION = belot.Position(
    DEAL, CONTRACT, rules=HOUSE_RULES, declarations={"W": "9C TC JC"}, quiet_belots=["S", "D"]
).play("JD 7D AD QD 9D")
VALUES = [
    belot.Card("JH"),
    belot.Seat("N"),
    belot.Team("EW"),
    belot.Strain("NT"),
    belot.Call("XX"),
    belot.Hand("..."),
    belot.Pair(1, 2),
    belot.Declaration("J.J.J.J"),
    belot.Outcome.MADE,
    belot.Rules(),
    HOUSE_RULES,
    DEAL,
    CONTRACT,
    POSITION,
    POSITION.tricks[0],
    belot.Position.ending("N:...87 E:.KQ.. S:AT... W:..87.", "H", quiet_belots="H", played="AS"),
    belot.score(CONTRACT, (129, 129)),
    belot.solve(POSITION),
    belot.solve_cards(POSITION),
    belot.table("N:AKQJT987... E:.AKQJT987.. S:..AKQJT987. W:...AKQJT987", rules=HOUSE_RULES),
    belot.table(DEAL, strains=["AT", "H"]),
    belot.tables([DEAL], strains="NT"),
    belot.par(DEAL, dealer="N", hanging=8, rules="official"),
    belot.table(DEAL, leader="E", rules="official")["H"],
]
each_value = pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)


class Public(dict):
    """What `from belot import *` gives, loaded as it is needed."""

    def __missing__(self, name):
        if name not in belot.__all__:
            raise KeyError(name)
        return getattr(belot, name)


def assert_survives(value):
    for twin in (eval(repr(value), {}, Public()), pickle.loads(pickle.dumps(value))):
        assert type(twin) is type(value)
        assert twin == value
        assert hash(twin) == hash(value)


@each_value
def test_repr_and_pickle_give_the_value_back(value):
    assert_survives(value)
    assert copy.deepcopy(value) == value


@settings(max_examples=60)
@given(strategies.positions(max_played=32) | strategies.endings() | strategies.rules)
def test_any_position_and_rules_survive(value):
    assert_survives(value)


@each_value
def test_a_value_equals_no_other(value):
    assert [other for other in VALUES if other == value] == [value]


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (belot.Card("JH"), "rank"),
        (DEAL, "_masks"),
        (CONTRACT, "multiplier"),
        (HOUSE_RULES, "target"),
        (POSITION, "anything"),
        (belot.solve(POSITION), "margin"),
    ],
)
def test_values_are_immutable(value, field):
    with pytest.raises(AttributeError, match="immutable"):
        setattr(value, field, 1)
    with pytest.raises(AttributeError, match="immutable"):
        delattr(value, field)


def test_every_part_of_a_position_counts_for_equality():
    changes = [
        {},
        {"leader": "N"},
        {"rules": "official"},
        {"declarations": {"W": []}},
        {"quiet_belots": "S"},
        {"played": "JD"},
    ]
    positions = [belot.Position(DEAL, "AT", **change) for change in changes]
    positions += [belot.Position(DEAL, "H"), belot.Position(DEAL, CONTRACT)]
    assert len(set(positions)) == len(positions)


@pytest.mark.parametrize(
    ("kind", "ascending"),
    [
        ("Card", "7C AC 7D TD JD AS"),
        ("Seat", "S E N W"),
        ("Strain", "C D H S NT AT"),
        ("Call", "C AT pass X XX"),
    ],
)
def test_order(kind, ascending):
    values = list(map(getattr(belot, kind), ascending.split()))
    assert sorted(values[1:] + values[:1]) == values
    assert values[0] <= values[0] < values[1]
    assert values[1] >= values[1] > values[0]


def test_different_kinds_do_not_compare():
    assert belot.Seat("S") != belot.Strain("S")
    with pytest.raises(TypeError):
        sorted([belot.Seat("S"), belot.Strain("S")])


def test_seats():
    south = belot.Seat("S")
    assert (str(south.next), str(south.partner), south.name) == ("E", "N", "South")
    assert (str(south.team), south.team.opponents.name) == ("NS", "East-West")
    assert south.team.seats == (south.partner, south)


def test_a_bid_and_its_strain_convert():
    assert belot.Call(belot.Strain("NT")) is belot.Call("NT")
    assert belot.Strain(belot.Call("NT")) is belot.Call("NT").strain is belot.Strain("NT")
    assert belot.Call("X").strain is None
    with pytest.raises(belot.NotationError, match="contra is a call, but not a strain"):
        belot.Strain(belot.Call("X"))


def test_a_deal_is_a_mapping_of_hands():
    assert list(map(str, DEAL)) == ["N", "E", "S", "W"]
    assert belot.Deal({str(seat): list(hand) for seat, hand in DEAL.items()}) == DEAL
    hand = DEAL["north"]
    assert " ".join(map(str, hand)) == "AS JS 9S KH AD TD 8C 7C"
    assert (len(hand), "K♥" in hand, "QH" in hand) == (8, True, False)


def test_cards_are_found_by_their_text():
    played = POSITION.played
    assert ("A♦" in played, played.index("A♦"), played.count("A♦")) == (True, 2, 1)
    assert ("AS" in played, played.count("AS"), None in played) == (False, 0, False)
    with pytest.raises(ValueError, match="not in tuple"):
        played.index("AD", 3)


def test_a_mapping_contains_every_key_that_it_can_look_up():
    table = belot.table(DEAL)
    for key in ("H", "купа", belot.Strain("H"), belot.Call("H")):
        assert key in table
        assert table[key].margin == -104
    assert not any(key in table for key in (None, 2, belot.Seat("S")))


def test_rules_are_a_preset_with_changes():
    basic, official = belot.Rules(), belot.Rules(" Official ")
    differences = {
        "rounds_up": "fewer",
        "fours_cancel_runs": False,
        "longer_hundred_wins": True,
        "win_on_capot": False,
        "shows_declared_cards": False,
    }
    assert belot.Rules(basic, **differences) == official
    assert (basic.last_trick, basic.target) == (10, 151)
    assert (basic.no_trumps_doubles_capot, basic.contra_multiplies_capot) == (False, True)
    assert repr(HOUSE_RULES) == "Rules('official', last_trick=0, target=101)"
