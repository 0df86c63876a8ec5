"""Random deals that fit what one seat has seen."""

from functools import partial

from belot import _core
from belot.arguments import check_count, check_flag, check_seed, check_type
from belot.cards.deal import Deal, Masks, deal_of
from belot.game.view import View, sampler_of
from belot.progress import progress_bar
from belot.values import public

# A list of this many takes about 2 GB. More can be drawn in parts, with a seed for each.
_MAX_SAMPLES = 10_000_000
# Each batch of weighted deals has a seed of its own, so this size is part of what a seed means.
_BATCH = 1024


@public
def sample(
    view: View,
    count: int,
    *,
    seed: int | None = None,
    weighted: bool = True,
    progress: bool | None = None,
) -> list[Deal]:
    """Whole deals, as dealt, in which everything that the seat has seen is legal.

    Args:
        view: What the seat knows.
        count: How many deals. One may come up twice, above all a likely one when they are weighted.
        seed: Makes the deals repeatable.
        weighted: Whether to favour the deals that explain the others' calls, cards and silences.
            Without it, every deal that fits is exactly as likely as any other.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    check_type(view, View, "view", "a View, such as round.view('S')")
    count = check_count(count, "the number of deals", maximum=_MAX_SAMPLES)
    seed = check_seed(seed)
    weighted = check_flag(weighted, "weighted")
    draw = partial(_draw_weighted, view) if weighted else sampler_of(view).draw
    deals: list[Deal] = []
    with progress_bar("Deals", count, progress) as advance:
        for start in range(0, count, _BATCH):
            size = min(_BATCH, count - start)
            deals += map(deal_of, draw(seed, start, size))
            advance(size)
    return deals


def _draw_weighted(view: View, seed: int, start: int, count: int) -> list[Masks]:
    from belot.analysis.inference import weighted_hands  # It loads NumPy.

    return [*map(tuple, weighted_hands(view, count, _core.random_word(seed, start)).tolist())]
