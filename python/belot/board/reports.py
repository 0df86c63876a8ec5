"""The requests for reports and puzzles. They are about the `record` sent, or else the match."""

import io
from functools import lru_cache
from typing import Any, cast

from belot.advice.puzzles import puzzles
from belot.advice.report import DEFAULT_SAMPLES, Game, Summary, decisions_of, rounds_of
from belot.board.card_table import seat_table
from belot.board.fields import Fields, Reply
from belot.board.match import SharedMatch
from belot.game.match import Match


@lru_cache(maxsize=4)
def _work_on(games: str | Match) -> tuple[Summary, list[Game]]:
    """A report's totals so far, and the rounds that are still to be added."""
    return Summary(), [*rounds_of(io.StringIO(games) if isinstance(games, str) else games)]


def report(match: SharedMatch, fields: Fields) -> Reply:
    """The report with one more round in it, so that the page can show progress and stop."""
    summary, left = _work_on(fields["record"] or match.started().match)
    if left:
        summary.add(game := left.pop(0), decisions_of(game, None, seed=1))
    return {"report": summary.report(), "left": len(left), "samples": DEFAULT_SAMPLES}


def puzzle(match: SharedMatch, fields: Fields) -> Reply:
    """The ending of that `number`, or else that mistake of a `player` of the finished report."""
    number, mistakes, grade = fields.count("number", 0), None, cast(Any, fields["grade"] or None)
    if name := fields["player"]:
        player = _work_on(fields["record"] or match.started().match)[0].report().get(name)
        mistakes = player.mistakes[number : number + 1] if player else ()
    found = next(puzzles(mistakes, grade=grade, seed=number), None)
    return {"puzzle": found, "table": found and seat_table(found.view)}
