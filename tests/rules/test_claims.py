"""Claims: checked against a search of every line, and what a claimed round shows."""

import pickle
from random import Random

import pytest

import belot
from belot import IllegalMoveError, Match, Round, Team
from command import run
from games import DEAL, rounds_in, text_of

ACES = "N:KQ.KQ.KQ.KQ E:J9.J9.J9.J9 S:AT.AT.AT.AT W:87.87.87.87"
STARTED = Round(deal=ACES, calls="NT pass pass pass", played="AS 9S QS 7S")
CLAIMED = STARTED.claim("S")


def most_belots(position, team):
    """The points for belots along the best line of a good claim; `None` for a bad one."""
    if position.is_over:
        return 20 * len(position.belots)
    results = []
    for card in position.legal_cards:
        after = position.play(card)
        is_lost = not len(after.played) % 4 and after.tricks[-1].winner.team is not team
        results.append(None if is_lost else most_belots(after, team))
    if position.turn.team is not team and None in results:
        return None
    return max((result for result in results if result is not None), default=None)


@pytest.mark.parametrize("strain", ["H", "NT", "AT"])
def test_a_claim_stands_exactly_when_no_line_beats_it(strain):
    random, good = Random(strain), 0
    for seed in range(60):
        round = Round(seed=seed, calls=f"{strain} pass pass pass")
        for _ in range(random.randrange(20, 28)):
            round = round.move(random.choice(round.legal_cards))
        for team in (Team("NS"), Team("EW")):
            if (belots := most_belots(round.position, team)) is None:
                with pytest.raises(IllegalMoveError, match="cannot claim the rest") as error:
                    round.claim(team)
                beaten = round.play(str(error.value).partition(" after ")[2])
                assert beaten.position.tricks[-1].winner.team is team.opponents
            else:
                good += 1
                score = round.claim(team).score
                assert sum(score.belots) == belots
                assert score.last_trick[int(team)] > 0
    assert 5 < good < 60


def test_a_trick_worth_nothing_beats_a_claim():
    deal = "N:.AKQJT9.Q.9 E:.87.AKJT98. S:AKQJT98...7 W:7..7.AKQJT8"
    round = Round(deal=deal, calls="NT pass pass pass").play("AS 7H 9H 7S")
    with pytest.raises(IllegalMoveError, match="West takes trick 8 after"):
        round.claim("N")


def test_a_claim_before_the_first_card_keeps_the_belots_that_can_be_announced():
    deal = "N:...AKQJT987 E:..AKQJT987. S:AKQJT987... W:.AKQJT987.."
    score = Round(deal=deal, calls="AT pass pass pass", claim="NS").score
    assert (score.belots, score.capot) == ((20, 0), (90, 0))


def test_a_claimed_round_is_over():
    assert (CLAIMED.is_over, CLAIMED.turn, CLAIMED.legal_cards) == (True, None, ())
    assert (CLAIMED.played, CLAIMED.claimed_by) == (STARTED.played, Team("NS"))
    assert CLAIMED.view("E").is_over
    assert STARTED.play(CLAIMED.position.played[4:]) != CLAIMED
    for refused in (lambda: CLAIMED.play("AH"), lambda: CLAIMED.claim("S")):
        with pytest.raises(IllegalMoveError, match="North-South have claimed"):
            refused()
    with pytest.raises(IllegalMoveError, match="cannot claim: South is still to call"):
        Round(deal=DEAL).claim("S")


def test_a_claim_survives_pickles_records_and_other_rules():
    assert pickle.loads(pickle.dumps(CLAIMED)) == CLAIMED
    assert rounds_in(text_of(CLAIMED)) == [CLAIMED]
    match = Match("official").add(CLAIMED)
    assert (match.totals, match.rounds[0].played) == ((35, 0), STARTED.played)


def test_only_the_cards_that_were_played_are_shown_and_reviewed():
    review = belot.review(CLAIMED, samples=2, seed=1)
    assert [decision.move for decision in review][4:] == list(STARTED.played)
    for text in (str(CLAIMED), str(review)):
        assert "North-South claimed the rest in trick 2." in text
        assert [line.split()[0] for line in text.splitlines() if "  South  " in line[:16]] == ["1"]
    assert "claimed the rest" in CLAIMED._repr_html_()
    assert "but the play has 4 cards" in run("solve", "-", "--after", 5, stdin=text_of(CLAIMED)).err


def test_a_move_is_a_call_or_a_card():
    round = Round(deal=DEAL)
    for move in ("pass", "H", "pass", "pass", "pass", "JD"):
        round = round.move(move)
    assert round == Round(deal=DEAL, calls="pass H pass pass pass", played="JD")
    with pytest.raises(belot.BelotError):
        round.move("pass")


def test_belots_that_no_line_can_reach_do_not_cost_a_search_of_every_line():
    deal = "N:.AT8.KJ8.AJ E:.KQ7.QT7.K9 S:AKQJT987... W:.J9.A9.QT87"
    assert Round(deal=deal, calls="AT pass pass pass", claim="S").score.belots == (20, 0)
