"""Puzzles: endings that the solver proves, and one's own mistakes to try again."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, TypeAlias, get_args

from belot import Call, Card, Round, _core, study_cards
from belot.advice.advise import advise
from belot.advice.evaluate import ratings_of
from belot.advice.explanations import move_name
from belot.advice.review import TOLERANCE, Decision
from belot.arguments import check_choice, check_iterable, check_seed, check_type
from belot.errors import Message
from belot.game.view import View, moves_to_choose_from
from belot.rules.presets import Rules, RulesLike
from belot.solver.studies import deals_of
from belot.values import Shown, public

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)
_FIRST_CARD, _MOST_DEALS, _LEAST_COST = 16, 200, 2


@public
@dataclass(frozen=True, slots=True)
class Puzzle(Shown):
    """A choice for the seat on turn. Printing it does not give the answer away.

    Attributes:
        view: What the seat knows.
        answers: The right cards, or calls.
        reason: Why they are right.
        grade: `"hard"` if the network picks a wrong move, `"medium"` if it rates one within a
            written point of its pick, and otherwise `"easy"`.
        reasons: For each legal move, why it is right or wrong.
    """

    view: View
    answers: tuple[Call | Card, ...]
    reason: str
    grade: Grade
    reasons: Mapping[Call | Card, str] = field(hash=False)


def puzzles(
    mistakes: Iterable[Decision] | None = None,
    *,
    grade: Grade | None = None,
    seed: int | None = None,
    rules: RulesLike = "basic",
) -> Iterator[Puzzle]:
    """Endless endings from rounds that `network` bots play, or else a puzzle for each mistake.

    An ending is proved: with open cards its answers are best for the written score in every deal
    that fits the view, and each other card costs at least 2 in some deal. The answers to a mistake
    are the moves that are expected to cost less than a point.

    Args:
        mistakes: Decisions from a review or a report. Those that are not mistakes are left out.
        grade: Keeps only the puzzles of this grade.
        seed: Makes the puzzles repeatable.
        rules: The rules of the bots' rounds.
    """
    grades = GRADES if grade is None else [check_choice(grade, "grade", GRADES)]
    seed, rules = check_seed(seed), Rules(rules)
    if mistakes is None:
        rounds = (Round(seed=_core.random_word(seed, n), rules=rules) for n in count())
        endings = ([p for p in _endings(round) if p.grade in grades] for round in rounds)
        return (max(found, key=lambda p: GRADES.index(p.grade)) for found in endings if found)
    items = check_iterable(mistakes, "mistakes", "decisions, such as report['South'].mistakes")
    decisions = [check_type(item, Decision, "each mistake", "a Decision") for item in items]
    retried = (_retried(d, seed) for d in decisions if d.verdict == "mistake")
    return (puzzle for puzzle in retried if puzzle.grade in grades)


def _endings(round: Round) -> Iterator[Puzzle]:
    """Play the round with the networks, and try to prove each late choice."""
    while round.turn is not None:
        view = round.view(round.turn)
        is_late = len(view.played) >= _FIRST_CARD and len(view.legal_cards) > 1
        if is_late and 1 < view.deal_count <= _MOST_DEALS and (puzzle := _proved(view)):
            yield puzzle
        round = round.move(ratings_of(view)[0][0])


def _proved(view: View) -> Puzzle | None:
    studies = study_cards(view, weighted=False, threads=1, progress=False)
    deals = deals_of(studies[view.legal_cards[0]])
    scores = deals.result("score") * (-1 if int(view.seat.team) else 1)
    costs = dict(zip(deals.cards, scores.max(axis=1) - scores.T, strict=True))
    answers = tuple(card for card in costs if not costs[card].any())
    wrong = [c for c in costs if costs[c].max() >= _LEAST_COST and costs[c].mean() >= TOLERANCE]
    if not answers or not wrong or len(answers) + len(wrong) < len(costs):
        return None
    advice, reasons = advise(view, weighted=False, threads=1, progress=False), dict[Any, str]()
    best, total = advice.best if advice.best in answers else answers[0], len(scores)
    for card, cost in costs.items():
        worse, most, why = int((cost > 0).sum()), int(cost.max()), advice.explain(card).reason
        detail = why if worse and getattr(why, "facts", {}).get("condition") else ""
        how = f"scores less than {move_name(best)} in {worse} of the" if worse else "is best in all"
        text = f"{move_name(card)} {how} {total} deals that fit{f', by up to {most}' * (most > 0)}."
        facts = {"best": best, "worse": worse, "deals": total, "most": most, "detail": detail}
        reasons[card] = Message(f"{text} {detail}".strip(), "why_proved", move=card, **facts)
    tempting = next((move for move, _ in ratings_of(view) if move in wrong), wrong[0])
    parts = [reasons[best], reasons[tempting]]
    reason = Message(" ".join(parts), "sentences", parts=parts)
    return Puzzle(view, answers, reason, _grade(view, answers), reasons)


def _retried(mistake: Decision, seed: int) -> Puzzle:
    """The review's verdict on its two moves stands. Advice judges the others."""
    view, advice = mistake.view, advise(mistake.view, seed=seed, progress=False)
    close = (o for o in advice if o.cost < TOLERANCE and (o.wins_cost_low or 0) <= 0)
    sound = (o.move for o in close if o.is_natural and not o.is_dominated)
    answers = tuple(m for m in dict.fromkeys([mistake.best, *sound]) if m is not mistake.move)
    reasons = {move: advice.explain(move).reason for move in moves_to_choose_from(view)}
    reason = reasons[mistake.move] = mistake.reason or reasons[mistake.move]
    return Puzzle(view, answers, reason, _grade(view, answers), reasons)


def _grade(view: View, answers: tuple[Call | Card, ...]) -> Grade:
    (pick, top), *others = ratings_of(view)
    is_close = any(move not in answers and top - value < TOLERANCE for move, value in others)
    return "hard" if pick not in answers else "medium" if is_close else "easy"
