"""Open-card values as text."""

import re
from textwrap import dedent

from hypothesis import given, settings

import belot
import strategies

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")


def block(text):
    return dedent(text).strip("\n")


def rows(value):
    return [" ".join(line.split()) for line in str(value).splitlines()]


def test_a_diagram():
    assert DEAL.diagram() == block("""
                    North
                    ♠ A J 9
                    ♥ K
                    ♦ A 10
                    ♣ 8 7
        West                    East
        ♠ —                     ♠ K Q
        ♥ 8 7                   ♥ A J 9
        ♦ K Q                   ♦ 8 7
        ♣ Q J 10 9              ♣ A
                    South
                    ♠ 10 8 7
                    ♥ Q 10
                    ♦ J 9
                    ♣ K
    """)


def test_a_position_shows_each_card_under_its_seat():
    position = belot.Position(DEAL, belot.Contract("AT", "E", 2), leader="N")
    text = str(position.play("AD QD JD 7D 9D"))
    assert text.startswith("All trumps by East, contra. East to play.")
    assert text.endswith(
        block("""
            Trick  Led by  South  East  North  West  Won by  Points
                1  North      J♦    7♦     A♦    Q♦  South       34
                2  South      9♦

            West: fifty to Q♣, 50
            West: belot with Q♦

                           North-South  East-West
            Cards                   34          0
            Belots                   0         20
            Declarations             0         50
            Points so far           34         70
        """)
    )


def test_cancelled_declarations_and_other_rules_are_shown():
    deal = "N:AKQJT987... E:.AKQ.AKQ.AK S:.JT98.JT9.Q W:.7.87.JT987"
    lines = rows(belot.Position(deal, "H", rules="official"))
    assert lines[0] == "Hearts (rules: official). South to lead."
    assert "North: hundred to A♠, 100" in lines
    assert "West: hundred to J♣, cancelled" in lines


def test_a_solution_says_who_is_ahead():
    ending = belot.Position.ending("N:...87 E:7.7.. S:AT... W:..87.", "H")
    lines = rows(belot.solve(ending))
    assert "Margin -9: East-West are ahead by 9 with best play. Best card: A♠." in lines
    # North and West may throw their worthless cards in either order.
    assert any(re.fullmatch("2 South 10♠ 7♥ [78]♣ [78]♦ East 10", line) for line in lines)
    assert lines[-1] == "Points 11 20"
    assert rows(belot.solve_cards(ending)) == ["Card Margin NS-EW", "A♠ -9", "10♠ -11"]


def test_a_table_shows_points_and_both_written_scores():
    assert "Hearts 54 158 -104 0:21 inside 5:16 made" in rows(belot.table(DEAL, leader="S"))
    tied = belot.table("N:KT..AQT8.A8 E:AJ7.T97.J.J S:98.AQJ.7.KQ W:Q.K8.K9.T97")
    assert "Spades 81 81 0 0:8 8 hang 8:0 8 hang" in rows(tied)
    capot = belot.table("N:AKQJT987... E:.AKQJT987.. S:..AKQJT987. W:...AKQJT987")
    assert "No trumps 350 0 +350 35:0 made 35:0 inside NS capot" in rows(capot)


def test_a_score_says_whose_it_is():
    score = belot.score(belot.Contract("H", "N"), (106, 106))
    assert str(score) == "hanging: North-South write 0, East-West 10, 11 left hanging"


@settings(max_examples=30)
@given(strategies.positions(min_played=4, max_played=32))
def test_any_position_fits_a_terminal(position):
    lines = str(position).splitlines()[1:]
    assert max(map(len, lines)) <= 80
    assert all(line == line.rstrip() for line in lines)
