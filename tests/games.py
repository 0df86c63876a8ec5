"""Rounds that the tests of the game and of records share."""

import io
from pathlib import Path

import belot
from belot.bots.players import play_turn

SAMPLES = Path(__file__).parent / "samples"
DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
# North has four jacks, South a fifty and a tierce; East and West have a tierce and two belots each.
RICH_DEAL = "N:J.J7.J7.AJ7 E:AKQ.KQ.98.8 S:T987.T98..9 W:.A.AKQT.KQT"
# In hearts, South leading: 54:158, with West's fifty.
PLAY = (
    "JD 7D AD QD TD KD 9D 8D KH 7H TH JH AC 7C QC KC "
    "KS 9S 8H 7S JC QH 9H 8C QS AS 9C TS JS TC 8S AH"
)
# In all trumps, South leading: a capot for North-South; East and West announce a belot each.
RICH_PLAY = (
    "9H QH JH AH 7C QC 9C 8C TS AS JS QD JC KC 9S 8D "
    "JD KD 7S 9D AC TC 8S KH 7H TD TH QS 8H KS 7D AD"
)


def played_out(round, random):
    """The round finished with random legal moves, most of the calls being passes."""
    while round.is_bidding:
        round = round.call(random.choice(round.legal_calls) if random.random() < 0.3 else "pass")
    while not round.is_over:
        round = round.play(random.choice(round.legal_cards))
    return round


def play_round(teams, round):
    """The round finished by a bot for each team."""
    while (seat := round.turn) is not None:
        round = play_turn(teams[int(seat.team)], round, seat, None)
    return round


def text_of(rounds):
    stream = io.StringIO()
    belot.write(stream, rounds)
    return stream.getvalue()


def rounds_in(data, **options):
    return list(belot.read(stream_of(data), **options))


def stream_of(data):
    return io.StringIO(data, newline="") if isinstance(data, str) else io.BytesIO(data)
