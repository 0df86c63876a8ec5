"""A study is a round as the page's address holds it: texts in the notation of records."""

import json
from typing import Any

from belot.board.fields import Fields, error_context, parse_object
from belot.board.lines import Line, Lines
from belot.cards.deal import Deal, hands_text
from belot.cards.seats import Pair, Seat
from belot.game.match import Match
from belot.game.round import Round, round_setup
from belot.records.fields import (
    format_declared,
    parse_declared,
    parse_rules,
    parse_suits,
    parse_totals,
)
from belot.rules.bidding import spaced
from belot.rules.play import setup_of
from belot.rules.presets import Rules
from belot.rules.scoring import check_hanging


def study_of(round: Round, totals: Pair | None = None) -> dict[str, str]:
    """The fields that `Study` reads back, without the empty ones."""
    fives, position = round_setup(round).unusual_fives, round.position
    texts = {
        "deal": round.deal,
        "fives": fives and hands_text(fives),
        "dealer": round.dealer,
        "rules": round.rules != Rules() and round.rules,
        "hanging": round.hanging,
        "totals": totals and f"{totals.ns}:{totals.ew}",
        "declared": position and format_declared(setup_of(position).chosen_declarations()),
        "quiet": position and spaced(position.quiet_belots),
        "claim": round.claimed_by,
        "tags": round.tags and json.dumps(dict(round.tags), ensure_ascii=False),
        "line": str(Line.of(round.auction.calls, round.played)),
    }
    return {name: str(text) for name, text in texts.items() if text}


def read_terms(fields: Fields) -> dict[str, Any]:
    """The arguments that a `Round` and a `View` share."""
    with error_context("hanging"):
        hanging = check_hanging(fields.count("hanging", 0))
    rules = fields.get("rules", parse_rules, Rules())
    return {"dealer": fields.get("dealer", Seat, Seat("W")), "rules": rules, "hanging": hanging}


def read_match(fields: Fields) -> Match | None:
    """The match as it stood before the deal, if there is one. It cannot be won already."""
    terms = read_terms(fields)
    return fields.get("totals", lambda text: Match(totals=parse_totals(text), **terms), None)


def read_totals(fields: Fields) -> Pair | None:
    """The score of that match."""
    return match.totals if (match := read_match(fields)) else None


class Study:
    """The rounds that a request's fields describe.

    Attributes:
        dealt: The round before its first call.
        lines: The moves.
    """

    def __init__(self, fields: Fields) -> None:
        deal, terms = fields.read("deal", Deal), read_terms(fields)
        with error_context("deal"):
            tags, fives = fields.get("tags", parse_object, None), fields["fives"] or None
            self.dealt = Round(deal=deal, bidding_hands=fives, tags=tags, **terms)
        self.lines, self._fields = Lines.read(fields), fields

    @property
    def now(self) -> Round:
        """The moment on the table."""
        return self.after(self.lines.so_far)

    def after(self, line: Line) -> Round:
        """The round after a line. Silences belong to the real auction, and a claim to its end."""
        round, real, fields = self.dealt.call(line.calls), self.lines.real, self._fields
        if round.contract and line.calls == real.calls:
            for seat, declarations in fields.read("declared", parse_declared).items():
                round = round.declare(seat, *declarations)
            for suit in fields.read("quiet", parse_suits):
                round = round.withhold_belot(suit)
        round = round.play(line.cards)
        return round.claim(fields["claim"]) if fields["claim"] and line == real else round
