"""Answers from what one seat knows, of a whole deal or of a typed hand."""

from belot.advice.advise import DEFAULT_SAMPLES, Advice, advise, usual_samples
from belot.advice.options import Explanation
from belot.advice.review import review
from belot.board import limits
from belot.board.fields import Fields
from belot.board.lines import Line, Lines
from belot.board.scenes import moves_of, result_of, seat_scene
from belot.board.studies import Study, read_totals, study_of
from belot.board.typed_views import TypedView
from belot.cards.seats import Seat
from belot.display.blocks import attributes
from belot.display.forms import to_json
from belot.display.rounds import played_tricks
from belot.errors import BelotError
from belot.game.round import round_setup
from belot.game.view import View

_SEED = 1  # The same for every request, so that a bookmark shows the same advice again.


def moment(fields: Fields) -> dict[str, object]:
    """The table as the seat sees it, and the whole line being followed."""
    if not fields["deal"]:
        typed, lines = TypedView(fields), Lines.read(fields)
        whole = typed.scene(lines.whole)
        moves = {name: whole[name] for name in ("calls", "tricks")}
        return {"scene": typed.scene(lines.so_far), "moves": moves}
    study = Study(fields)
    now, end = study.now, study.after(study.lines.whole)
    is_assumed = now.contract is None and round_setup(now).fives_are_assumed
    scene = seat_scene(_view(fields)) | {"result": result_of(now), "is_assumed": is_assumed}
    if now.is_over:  # A claim ends the round with tricks that nobody played.
        scene |= moves_of(now.auction, played_tricks(now))
    return {"scene": scene, "moves": moves_of(end.auction, played_tricks(end))}


def advice(fields: Fields) -> dict[str, object]:
    """The advice, and for each move a typical deal that the page can open."""
    found = advice_on(_view(fields), fields)
    reasons = {option.move: _reason(found.explain(option.move)) for option in found}
    return {"advice": found, "reasons": reasons}


def advice_on(view: View, fields: Fields) -> Advice:
    """Advice from as many samples as the request asks for."""
    samples = fields.count("samples", usual_samples(view), least=1, most=limits.ADVICE_SAMPLES)
    return advise(view, samples=samples, seed=_SEED, progress=False)


def verdicts(fields: Fields) -> dict[str, object]:
    """One seat's decisions in the real line, each with the number of moves before it."""
    samples = fields.count("samples", DEFAULT_SAMPLES, least=1, most=limits.REVIEW_SAMPLES)
    study, seat, totals = Study(fields), fields.read("seat", Seat), read_totals(fields)
    round = study.after(study.lines.real)
    found = review(round, seats=seat, totals=totals, samples=samples, seed=_SEED, progress=False)
    moments = (len(decision.view.calls) + len(decision.view.played) for decision in found)
    decisions = zip(to_json(found)["decisions"], moments, strict=True)
    return {"decisions": [decision | {"at": at} for decision, at in decisions]}


def _view(fields: Fields) -> View:
    if fields["deal"]:
        seat = fields.get("seat", Seat, Seat("S"))
        return Study(fields).now.view(seat, totals=read_totals(fields))
    if view := TypedView(fields).view(Lines.read(fields).so_far):
        return view
    raise BelotError("the cards that the seat holds at this moment are not all known")


def _reason(why: Explanation) -> dict[str, object]:
    """The deal with the best move as its real line, and the other move as a branch."""
    view, worse, best = why.view, why.round, why.best_round
    study = study_of(best, view.totals) | {
        "seat": str(view.seat),
        "branch": str(Line.of(worse.auction.calls, worse.played)),
        "at": str(len(view.calls) + len(view.played)),
    }
    scores = {"score": worse.score, "best_score": best.score}
    return attributes(why, "loses gains") | scores | {"study": study}
