"""Random deals that fit what one seat has seen."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count as counting, islice
from random import Random
from typing import Any, TypeAlias

from belot import _core
from belot.arguments import check_count, check_flag, check_seed, check_threads, check_type
from belot.cards.card import cards_of
from belot.cards.deal import Deal, HandLike, Masks, deal_of
from belot.cards.dealing import DealFilter, fixed_cards
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, listed
from belot.game.view import View, sampler_of
from belot.progress import progress_bar

SomeHands: TypeAlias = Mapping[Seat, HandLike] | Mapping[str, HandLike]
Condition: TypeAlias = Callable[[Deal], object]

_TRIES, _REMEDY = 20_000, "loosen it, or fix the rare cards with hands="
_SMALLEST_FILTERED_BATCH = 64


class Constraints:
    """The checked `hands` and `where` arguments of `sample` and `advise`.

    Attributes:
        hands: The cards that each seat is supposed to have been dealt.
        where: The user's condition, if any.
        filter: Applies it.
        is_empty: Whether there is no constraint.
    """

    def __init__(
        self, view: View, hands: SomeHands | None = None, where: Condition | None = None
    ) -> None:
        self.hands, self.where = fixed_cards(hands), where
        self.filter = DealFilter(where, _TRIES, _REMEDY)
        self.is_empty = where is None and not any(self.hands)
        if any(self.hands) and not sampler_of(view, self.hands).count:
            given = zip(SEATS, self.hands, strict=True)
            claims = (f"{seat.name} {listed(cards_of(mask))}" for seat, mask in given if mask)
            raise BelotError(f"no deal that fits the view gives {', and '.join(claims)}")

    def passing(self, masks: Any, most: int) -> Any:
        """The deals that pass `where`, of all that fit; `None` if there are more than `most`."""
        if self.where is not None:
            masks = masks[DealFilter(self.where, len(masks), _REMEDY).rows(masks, most + 1)]
        return masks if len(masks) <= most else None

    def draw(self, draw: Callable[[int], _core.Samples], count: int) -> _core.Samples:
        """The next `count` deals that pass `where`, of those that `draw` gives."""
        if self.where is None:
            return draw(count)
        parts: list[_core.Samples] = []
        while missing := count - sum(map(len, parts)):
            drawn = draw(max(missing, _SMALLEST_FILTERED_BATCH))
            if rows := self.filter.rows(drawn.hands, missing):
                parts.append(drawn.take(rows))
        return sum(parts[:-1], start=parts[-1])


# A list of this many takes about 2 GB. More can be drawn in parts, with a seed for each.
MAX_SAMPLES = 10_000_000
_BATCH = 128


def sample(
    view: View,
    count: int,
    *,
    seed: int | None = None,
    weighted: bool = True,
    hands: SomeHands | None = None,
    where: Condition | None = None,
    progress: bool | None = None,
) -> list[Deal]:
    """Whole deals, as dealt, in which everything that the seat has seen is legal.

    Args:
        view: What the seat knows.
        count: How many deals. One may come up twice, above all a likely one when they are weighted.
        seed: Makes the deals repeatable.
        weighted: Whether to favour the deals that explain the others' calls, cards and silences.
            Without it, every deal that fits is exactly as likely as any other.
        hands: Cards that seats are supposed to have been dealt, as in `{"S": "JH"}`.
        where: Keeps only the deals for which it returns true.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    check_type(view, View, "view", "a View, such as round.view('S')")
    count = check_count(count, "the number of deals", maximum=MAX_SAMPLES)
    draw = _weighted if check_flag(weighted, "weighted") else _uniform
    supposed = Constraints(view, hands, where)
    drawn = map(deal_of, draw(view, check_seed(seed), supposed.hands))
    stream = filter(supposed.filter.allows, drawn)
    deals: list[Deal] = []
    with progress_bar("Deals", count, progress) as advance:
        while size := min(_BATCH, count - len(deals)):
            deals += islice(stream, size)
            advance(size)
    return deals


def _uniform(view: View, seed: int, hands: Masks) -> Iterator[Masks]:
    sampler = sampler_of(view, hands)
    for start in counting(0, _BATCH):
        yield from sampler.draw(seed, start, _BATCH)


def _weighted(view: View, seed: int, hands: Masks) -> Iterator[Masks]:
    from belot.solver.networks import DealSampler  # It loads NumPy.

    sampler = DealSampler(view, seed, check_threads(None), weighted=True, hands=hands)
    random = Random(seed)
    while True:
        # Deals of equal weight are picked from many more, so that few come up twice.
        drawn = sampler.draw(4 * _BATCH)
        picked = random.choices(drawn.hands.tolist(), drawn.weights.tolist(), k=_BATCH)
        yield from map(tuple, picked)
