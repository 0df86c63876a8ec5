"""The strong bot: it tries its moves on a few dozen likely deals and takes the best."""

import numpy as np

from belot.analysis import inference
from belot.analysis.models import calling, playing
from belot.analysis.models.counting import counts
from belot.analysis.models.real_play import Reals
from belot.analysis.models.scenes import scene_after
from belot.analysis.trials import Trials, count_calls, try_calls, try_cards
from belot.arguments import check_threads
from belot.bots.options import Options
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.view import View, seen_play

DEFAULT_SAMPLES = 72

# A call that falls this many points short of the hand's best is not worth the solving.
_OUT_OF_THE_QUESTION = 45
# The bot bids as if it played the cards a little better than its opponents, whoever they are.
_EDGE = 0.25
# A few dozen solved deals are noisy, so a call is also judged on many more that are only counted.
_COUNTED_PER_SOLVED = 8
_SHARE_OF_THE_SOLVED = 0.3
# Written points for each point by which a call clears its bar, and for each log-unit of a card's
# popularity. They settle what the samples cannot, and keep the bot readable to its partner.
_TRUST_IN_THE_BARS = 0.015
_TRUST_IN_HABIT = 0.15


def choose(view: View, options: Options) -> Call | Card:
    """Try the moves as `advise` does, and lean towards the usual one when they are close."""
    return _call(view, options) if view.is_bidding else _card(view, options)


def _call(view: View, options: Options) -> Call:
    strengths = counts(np.array([view.hand.mask], np.uint32))
    appeals = calling.appeals(view.auction, strengths)[:, 0]
    places = np.flatnonzero(appeals > appeals.max() - _OUT_OF_THE_QUESTION)
    calls = [view.legal_calls[place] for place in places]
    if len(calls) == 1:
        return calls[0]
    few, many = _draw(view, options), _draw(view, options, keep=_COUNTED_PER_SOLVED)
    solved = _worth(try_calls(view, calls, few, check_threads(options.threads), edge=_EDGE), few)
    counted = _worth(count_calls(view, calls, many, edge=_EDGE), many)
    values = _SHARE_OF_THE_SOLVED * solved + (1 - _SHARE_OF_THE_SOLVED) * counted
    return calls[int(np.argmax(values + _TRUST_IN_THE_BARS * appeals[places]))]


def _card(view: View, options: Options) -> Card:
    knowledge, samples = seen_play(view).knowledge, _draw(view, options)
    values = _worth(try_cards(view, samples, check_threads(options.threads)), samples)
    scene = scene_after(view.auction, knowledge.played)
    habits = playing.habits(scene, view.cards_left.mask, knowledge.legal)
    return view.legal_cards[int(np.argmax(values + _TRUST_IN_HABIT * np.log(habits)))]


def _draw(view: View, options: Options, keep: int = 1) -> inference.Samples:
    seed, count = options.seed_for(view), options.samples or DEFAULT_SAMPLES
    return inference.draw(view, seed, 0, count, weighted=options.weighted, keep=keep)


def _worth(trials: Trials, samples: inference.Samples) -> Reals:
    worth: Reals = np.average(trials.utilities, axis=1, weights=samples.weights)
    return worth
