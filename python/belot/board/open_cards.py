"""Answers about a deal with all four hands open."""

import io

from belot.board.fields import Fields
from belot.board.lines import Line
from belot.board.scenes import moves_of, open_scene
from belot.board.studies import Study, read_match
from belot.cards.contracts import PASS, Call, Strain
from belot.cards.seats import TEAMS, Team
from belot.display.rounds import played_tricks
from belot.game.round import Round
from belot.records.writing import write
from belot.rules.bidding import Auction
from belot.rules.play import core_of
from belot.solver.par import OpenAuction, Par, score_of
from belot.solver.solve import solve_cards
from belot.solver.table import Table, table


def moment(fields: Fields) -> dict[str, object]:
    """The table, the whole line being followed, and what each move is worth, best first."""
    study = Study(fields)
    now, whole = study.now, study.after(study.lines.whole)
    return {
        "scene": open_scene(now),
        "moves": moves_of(whole.auction, played_tricks(whole)),
        "values": [] if now.is_over else _call_values(now) if now.is_bidding else _card_values(now),
    }


def strains(fields: Fields) -> dict[str, object]:
    """The six strains and the par, and the calls that lead to each contract."""
    round = Study(fields).dealt
    solved = _table(round)
    auctions = {s: {team: _bid(round.auction, s, team) for team in TEAMS} for s in solved}
    return {"table": solved, "par": Par(solved, hanging=round.hanging), "auctions": auctions}


def record(fields: Fields) -> dict[str, object]:
    """The whole line being followed, as the text of a record with any match score before it."""
    study, match, text = Study(fields), read_match(fields), io.StringIO()
    round = study.after(study.lines.whole)
    write(text, [match, round] if match else round)
    return {"record": text.getvalue()}


def _table(round: Round) -> Table:
    return table(round.deal, leader=round.auction.leader, rules=round.rules, threads=1)


def _call_values(round: Round) -> list[dict[str, object]]:
    """North-South's written difference after each call, if nobody errs from there."""
    assert round.turn is not None
    seat, best = round.turn, OpenAuction(_table(round), round.hanging).best
    after = {call: round.auction.call(call) for call in round.legal_calls}
    found = {call: best(auction) for call, auction in after.items()}
    ranked = sorted(found, key=lambda call: found[call].worth.for_team_of(seat), reverse=True)
    return [
        {
            "move": call,
            "value": found[call].worth.written,
            "contract": after[call].call(found[call].calls).contract,
        }
        for call in ranked
    ]


def _card_values(round: Round) -> list[dict[str, object]]:
    """The margin after each card, and the score at the end of best play from there."""
    position, contract = round.position, round.contract
    assert position is not None
    assert contract is not None
    ends = zip(round.legal_cards, core_of(position).card_outcomes(), strict=True)
    terms = round.rules, round.hanging
    scores = {card: score_of(contract, end.points, end.capot, *terms) for card, end in ends}
    margins = solve_cards(position).items()
    return [{"move": card, "value": margin, "score": scores[card]} for card, margin in margins]


def _bid(auction: Auction, strain: Strain, team: Team) -> str:
    """The shortest auction in which the team buys the strain."""
    if auction.leader.team is not team:
        auction = auction.call(PASS)
    return str(Line.of(auction.call(Call(strain), PASS, PASS, PASS).calls))
