import pytest

from belot import Auction, Call, Contract, IllegalMoveError, NotationError, Seat, Strain

STRAINS = ["C", "D", "H", "S", "NT", "AT"]
CALLS = ["pass", *STRAINS, "X", "XX"]


def allowed(calls):
    """The legal calls, worked out from the bare list of calls."""
    spoken = [(len(calls) - place, call) for place, call in enumerate(calls) if call != "pass"]
    if not spoken:
        return ["pass", *STRAINS] if len(calls) < 4 else []
    turns_ago, last = spoken[-1]
    if turns_ago > 3:
        return []
    highest = max(STRAINS.index(call) for _, call in spoken if call in STRAINS)
    answer = {"X": ["XX"], "XX": []}.get(last, ["X"]) if turns_ago % 2 else []
    return ["pass", *STRAINS[highest + 1 :], *answer]


def test_every_state_offers_the_legal_calls_and_refuses_the_rest():
    waiting, seen = [Auction(dealer="W")], set()
    while waiting:
        auction = waiting.pop()
        calls = [str(call) for call in auction.calls]
        state = (auction.turn, auction.standing, tuple(call == "pass" for call in calls[-3:]))
        if state in seen:
            continue
        seen.add(state)
        assert [str(call) for call in auction.legal_calls] == allowed(calls)
        assert auction.is_over == (not allowed(calls))
        for call in CALLS:
            if call in auction.legal_calls:
                waiting.append(auction.call(call))
            else:
                with pytest.raises(IllegalMoveError):
                    auction.call(call)
    assert len({standing for _, standing, _ in seen}) == 6 * 4 * 3 + 1


@pytest.mark.parametrize(
    ("calls", "contract"),
    [
        ("pass H X pass pass pass", Contract("H", "E", 2)),
        ("H X XX pass pass pass", Contract("H", "S", 4)),
        ("H X XX S pass pass pass", Contract("S", "W")),
        ("C pass D pass pass pass", Contract("D", "N")),
        ("pass pass pass C AT pass pass pass", Contract("AT", "S")),
        ("C pass pass X pass pass XX pass pass pass", Contract("C", "S", 4)),
        ("пас, без коз, контра, пас, пас, пас", Contract("NT", "E", 2)),
        ("pass pass pass pass", None),
    ],
)
def test_the_contract(calls, contract):
    auction = Auction(dealer="W").call(calls)
    assert (auction.contract, auction.turn, auction.is_over) == (contract, None, True)
    assert auction.is_thrown_in == (contract is None)


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("H H", "East cannot bid hearts: a bid must be higher than South's hearts"),
        ("X", "South cannot call contra: nobody has bid yet"),
        ("H pass X", "North cannot call contra: only the opponents' bid can be doubled"),
        ("H X pass X", "West cannot call contra: the bid already has a contra"),
        ("H X pass XX", "West cannot call recontra: a recontra answers only the opponents' contra"),
        ("H pass XX", "North cannot call recontra: a recontra answers only"),
        ("H X XX pass XX", "South cannot call recontra: the bid already has a recontra"),
        ("H pass pass pass S", "the auction is over .hearts by South"),
        ("pass pass pass pass pass", "the auction is over .all four passed"),
    ],
)
def test_a_refusal_names_the_seat_and_the_rule(calls, message):
    with pytest.raises(IllegalMoveError, match=message):
        Auction(dealer="W").call(calls)


def test_a_running_auction():
    start = Auction(dealer="N")
    auction = start.call(Strain("H"), Call("X"))
    assert (auction.turn, auction.contract) == (Seat("E"), None)
    assert auction.standing == Contract("H", "W", 2)
    assert auction.history == ((Seat("W"), Call("H")), (Seat("S"), Call("X")))
    assert auction == Auction("N", "H X") != Auction("E", "H X")
    assert start.calls == ()


def test_a_word_that_is_no_call():
    with pytest.raises(NotationError, match="'maybe' is not a call"):
        Auction().call("pass maybe")
