"""What a round carries from its match and its record: totals, names and comments."""

import pickle

import pytest

from belot import BelotError, Contract, Match, Round, Tally

PASSED = Round(seed=1, calls="pass pass pass pass")


def test_names_hold_until_a_later_round_gives_others():
    match = Match().add_written((10, 6), tags={"North": "Иван", "юг": "Ана"}).add(PASSED)
    match = match.add_result(Contract("H", "E"), (62, 100), tags={"South": "Мая"})
    assert [round.names["S"] for round in match.rounds] == ["Ана", "Ана", "Мая"]
    assert match.names == {"N": "Иван", "E": "East", "S": "Мая", "W": "West"}
    assert match.rounds[1] == PASSED


def test_a_round_of_a_match_has_the_totals_before_it():
    match = Match(totals=(40, 20)).add_written((10, 6)).add(PASSED)
    assert [round.totals for round in match.rounds] == [(40, 20), (50, 26)]
    assert match.rounds[1].view("S").totals == (50, 26)
    assert PASSED.totals is None


@pytest.mark.parametrize("make", [lambda **o: Round(seed=1, **o), lambda **o: Tally(None, **o)])
def test_a_pickle_keeps_the_context(make):
    value = make(totals=(1, 2), names={"N": "Иван"}, comments=[" a\n\nb"])
    copy = pickle.loads(pickle.dumps(value))
    assert (copy.totals, copy.names["N"], copy.comments) == ((1, 2), "Иван", ("a", "b"))
    with pytest.raises(BelotError, match="cannot hold the character"):
        make(comments=["\0"])
