"""The match at the board. Until a round is scored, a reply is made from South's view alone."""

import threading
from collections.abc import Callable
from pathlib import Path

from belot.arguments import check_seed
from belot.board.fields import Fields
from belot.board.one_seat import advice_on
from belot.board.scenes import result_of, seat_scene
from belot.board.studies import study_of
from belot.bots.hosting import name_of
from belot.bots.session import PLAYER, SavedMatch, Session, new_match, seated
from belot.cards.seats import Pair
from belot.display.forms import to_json
from belot.display.rounds import round_json
from belot.errors import BelotError
from belot.game.match import Match, opening
from belot.game.round import Round
from belot.game.view import View
from belot.records.fields import parse_rules
from belot.rules.presets import Rules

Reply = dict[str, object]
_HINT = ("best", "just_as_good", "too_close_to_call", "options", "samples")


class Host:
    """Keeps the one match that all of a board's pages share.

    Every change is counted, and a request names the count that it was made at. One that comes
    late, from a double click or another tab, changes nothing and gets the match as it stands.
    """

    def __init__(self, seed: int | None = None, resume: Path | None = None) -> None:
        self._seed, self._step, self._lock = check_seed(seed), 0, threading.RLock()
        self._session = seated(*SavedMatch.resume(resume), self._seed) if resume else None
        self._warnings: list[str] = []

    def state(self, fields: Fields) -> Reply:
        """The match as South knows it."""
        with self._lock:
            match = self._session and self._described(self._session)
            return {"step": str(self._step), "match": match}

    def start(self, fields: Fields) -> Reply:
        """Begin a match, with a file of its own."""

        def seat() -> None:
            seed = self._seed if self._session is None else check_seed(None)  # for other cards
            match, saved = new_match(fields.get("rules", parse_rules, Rules()), seed)
            partner, opponents = fields["partner"], fields["opponents"]
            self._session = seated(match, saved, seed, partner=partner, opponents=opponents)
            self._warnings = []

        return self._change(fields, seat)

    def move(self, fields: Fields) -> Reply:
        """Make South's call or play South's card."""
        return self._change(fields, lambda: self._under_way().move(fields["move"]))

    def move_bot(self, fields: Fields) -> Reply:
        """Have the bot on turn move."""
        return self._change(fields, lambda: self._under_way().move_bot())

    def undo(self, fields: Fields) -> Reply:
        """Take back South's last move."""
        return self._change(fields, lambda: self._under_way().undo())

    def deal(self, fields: Fields) -> Reply:
        """Start the next round."""
        return self._change(fields, lambda: self._under_way().deal())

    def hint(self, fields: Fields) -> Reply:
        """South's options, with no word on the cards of others."""
        with self._lock:
            view, step = _view(self._under_way()), str(self._step)
        advice = to_json(advice_on(view, fields))
        return {"step": step, "advice": {name: advice[name] for name in _HINT}}

    def _change(self, fields: Fields, change: Callable[[], None]) -> Reply:
        with self._lock:
            if fields["step"] == str(self._step):
                change()
                self._step += 1
            return self.state(fields)

    def _under_way(self) -> Session:
        if self._session is None:
            raise BelotError("no match has been started")
        return self._session

    def _described(self, session: Session) -> Reply:
        match, round = session.match, session.round
        self._warnings += [w for w in session.take_warnings() if w not in self._warnings]
        return {
            "scene": seat_scene(_view(session)) | {"result": result_of(round)},
            "bots": {seat: name_of(bot) for seat, bot in session.bots.items()},
            "can_undo": session.can_undo,
            "target": match.rules.target,
            "hanging": match.hanging,
            "totals": match.totals,
            "winner": match.winner,
            "sheet": _sheet(match),
            "file": session.saved.path if match.rounds and session.is_saved else None,
            "warnings": list(self._warnings),
        }


def _view(session: Session) -> View:
    totals = None if session.round.is_over else session.match.totals
    return session.round.view(PLAYER, totals=totals)


def _sheet(match: Match) -> list[Reply]:
    """A row for each round. One that was played has no secrets left, and comes with its study."""
    rows, (_, _, totals) = [], opening(match)
    for round in match.rounds:
        study = study_of(round, totals) if isinstance(round, Round) and round.score else None
        if score := round.score:
            totals = Pair(totals.ns + score.ns, totals.ew + score.ew)
        rows.append(round_json(round) | {"totals": totals, "study": study})
    return rows
