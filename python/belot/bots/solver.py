"""The strong bot: it tries its moves on a few dozen likely deals and takes the best."""

import numpy as np

from belot.analysis import inference
from belot.analysis.models import calling
from belot.analysis.models.counting import counts
from belot.analysis.trials import try_calls, try_cards
from belot.arguments import check_threads
from belot.bots.base import BuiltInBot
from belot.cards import Card
from belot.contracts import PASS, Call
from belot.game.view import View

DEFAULT_SAMPLES = 60

# A call that falls this many points short of the hand's best is not worth the solving.
_OUT_OF_THE_QUESTION = 40
_WORTH_OF_A_POINT = 0.02


class SolverBot(BuiltInBot):
    """Chooses as `advise` does, with fewer samples and no time spent on hopeless calls."""

    __slots__ = ()
    name = "solver"

    def _call(self, view: View) -> Call:
        appeals = calling.appeals(view.auction, counts(np.array([view.hand._mask], np.uint32)))
        calls = [
            call
            for call, appeal in zip(view.legal_calls, appeals[:, 0], strict=True)
            if appeal > appeals.max() - _OUT_OF_THE_QUESTION
        ]
        if len(calls) == 1:
            return calls[0]
        samples = self._draw(view)
        values = try_calls(view, calls, samples, self._threads()).values
        return calls[int((values * samples.weights).sum(axis=1).argmax())]

    def _card(self, view: View) -> Card:
        samples = self._draw(view)
        values, margins, _ = try_cards(view, samples, self._threads())
        merits = np.average(values + _WORTH_OF_A_POINT * margins, axis=1, weights=samples.weights)
        return view.legal_cards[int(merits.argmax())]

    def _draw(self, view: View) -> inference.Samples:
        count = self._options.get("samples", DEFAULT_SAMPLES)
        weighted = bool(self._options.get("weighted", True))
        return inference.draw(view, self._seed_for(view), 0, count, weighted=weighted)

    def _threads(self) -> int:
        return check_threads(self._options.get("threads"))
