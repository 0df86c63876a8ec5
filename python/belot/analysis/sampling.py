"""Random deals that fit what one seat has seen."""

from belot.arguments import check_count, check_flag, check_seed
from belot.cards import PACKED_DEAL, Deal
from belot.errors import wrong_type
from belot.game.view import View
from belot.values import public

# A list of this many takes about 2 GB. More can be drawn in parts, with a seed for each.
_MAX_SAMPLES = 10_000_000


@public
def sample(view: View, count: int, *, seed: int | None = None, weighted: bool = True) -> list[Deal]:
    """Whole deals, as dealt, in which everything that the seat has seen is legal.

    Args:
        view: What the seat knows.
        count: How many deals. They are drawn independently, so one may come up twice.
        seed: Makes the deals repeatable.
        weighted: Whether to favour the deals that explain the others' calls and silences.
            Without it, every deal that fits is exactly as likely as any other.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as round.view('S')", view)
    count = check_count(count, "the number of deals", maximum=_MAX_SAMPLES)
    seed = check_seed(seed)
    if check_flag(weighted, "weighted"):
        from belot.analysis.inference import weighted_hands  # It loads NumPy.

        packed = weighted_hands(view, count, seed).tobytes()
    else:
        packed = view._sampler().draw(seed, 0, count)
    return [Deal._from_masks(masks) for masks in PACKED_DEAL.iter_unpack(packed)]
