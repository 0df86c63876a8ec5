"""The strongest bot. It plays what `advise` would, and samples only while moves are close."""

from belot.advice.evaluate import evaluate, move_of, search
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.view import View

DEFAULT_SAMPLES = 1920


def choose(view: View, seed: int, samples: int | None, weighted: bool, threads: int) -> Call | Card:
    """The best move of the seat on turn."""
    budget = search(samples or DEFAULT_SAMPLES)
    return move_of(view, evaluate(view, budget, seed, threads, weighted=weighted).best())
