"""The match against bots, and the reports and puzzles that are about it or about a record.

Until a round is scored, replies are built from South's view alone.
"""

import io
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from belot import BelotError, Match, Round, Tally, puzzles
from belot.advice.report import DEFAULT_SAMPLES, Game, Summary, decisions_of, rounds_of
from belot.arguments import check_seed
from belot.board.analysis import advice_on
from belot.board.card_table import result_of, seat_table
from belot.board.fields import Fields, Reply, fields_of
from belot.bots.players import name_of
from belot.bots.session import SavedMatch, Session, new_match, seated
from belot.display.forms import to_json
from belot.display.rounds import round_json
from belot.errors import Message

ACTIONS = ("start", "move", "bot", "undo", "deal")
_HINT_KEYS = ("best", "just_as_good", "too_close_to_call", "options", "samples", "is_exact")


class SharedMatch:
    """The one match that all of a board's pages share.

    Changes are numbered, and a request gives the `step` that its page last saw. A stale request,
    from a double click or another tab, changes nothing and gets the current state.
    """

    def __init__(self, seed: int | None = None, resume: Path | None = None) -> None:
        self._seed, self._step, self._lock = check_seed(seed), 0, threading.RLock()
        self._session = seated(*SavedMatch.resume(resume), self._seed) if resume else None
        self._warnings: list[str] = []

    def state(self, fields: Fields) -> Reply:
        """The match as South knows it."""
        with self._lock:
            return {"step": str(self._step), "match": self._session and self._json(self._session)}

    def change(self, action: str, fields: Fields) -> Reply:
        """Do one of `ACTIONS`: start a match, move for South or a bot, undo, or deal again."""
        with self._lock:
            if fields["step"] == str(self._step):
                if action == "start":
                    self._start(fields)
                elif action == "move":
                    self._started().move(fields["move"])
                else:
                    methods = {"bot": Session.move_bot, "undo": Session.undo, "deal": Session.deal}
                    methods[action](self._started())
                self._step += 1
            return self.state(fields)

    def hint(self, fields: Fields) -> Reply:
        """South's options and their reasons, without the deals that were sampled for them."""
        with self._lock:
            view, step = self._started().view(), str(self._step)
        shown = to_json(advice := advice_on(view, fields))
        reasons = {option.move: {"reason": advice.explain(option.move).reason} for option in advice}
        return {"step": step, "advice": {key: shown[key] for key in _HINT_KEYS}, "reasons": reasons}

    def report(self, fields: Fields) -> Reply:
        """The report with one more round in it, so that the page can show progress and stop."""
        summary, left = _report_so_far(fields["record"] or self._started().match)
        if left:
            summary.add(game := left.pop(0), decisions_of(game, None, seed=1))
        return {"report": summary.report(), "left": len(left), "samples": DEFAULT_SAMPLES}

    def puzzle(self, fields: Fields) -> Reply:
        """The ending of that `number`, or that mistake of a `player` of the finished report."""
        number, mistakes = fields.count("number", 0), None
        if name := fields["player"]:
            player = _report_so_far(fields["record"] or self._started().match)[0].report().get(name)
            mistakes = player.mistakes[number : number + 1] if player else ()
        found = next(puzzles(mistakes, grade=cast(Any, fields["grade"] or None), seed=number), None)
        return {"puzzle": found, "table": found and seat_table(found.view)}

    def _start(self, fields: Fields) -> None:
        seed = self._seed if self._session is None else check_seed(None)  # for different cards
        match, saved = new_match(fields.terms()["rules"], seed)
        partner, opponents = fields["partner"], fields["opponents"]
        self._session = seated(match, saved, seed, partner=partner, opponents=opponents)
        self._warnings = []

    def _started(self) -> Session:
        if self._session is None:
            raise BelotError(Message("no match has been started", "no_match"))
        return self._session

    def _json(self, session: Session) -> Reply:
        match = session.match
        self._warnings += [w for w in session.take_warnings() if w not in self._warnings]
        return {
            "table": seat_table(session.view()) | {"result": result_of(session.round)},
            "bots": {seat: name_of(bot) for seat, bot in session.bots.items()},
            "can_undo": session.can_undo,
            "target": match.rules.target,
            "hanging": match.hanging,
            "totals": match.totals,
            "winner": match.winner,
            "sheet": list(map(_sheet_row, match.rounds)),
            "file": session.saved.path if match.rounds and session.saved.is_current else None,
            "warnings": [*self._warnings],
        }


@lru_cache(maxsize=4)
def _report_so_far(games: str | Match) -> tuple[Summary, list[Game]]:
    """A report's totals, and the rounds that are still to be added."""
    return Summary(), [*rounds_of(io.StringIO(games) if isinstance(games, str) else games)]


def _sheet_row(round: Round | Tally) -> Reply:
    """A round that was played out has no hidden cards, so its row has its fields."""
    fields = fields_of(round) if isinstance(round, Round) and round.score else None
    return round_json(round) | {"fields": fields}
