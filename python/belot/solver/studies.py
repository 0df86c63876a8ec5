"""The results of studies. Each goal is solved on first use, for all of a study's deals at once."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from belot import Card, Contract, Rules, _core
from belot.arguments import check_type
from belot.cards.deal import Deal, deal_of, hand_of, hands_text
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, counted
from belot.game.view import View, info_set_of, seen_play
from belot.optional import DataFrame, data_frame
from belot.rules.bidding import shortest_calls
from belot.rules.play import BELOT_MASKS, Position
from belot.solver.arrays import POSITIONS_PER_THREAD, VALUE_TYPES, check_rows, solve_rows
from belot.solver.estimates import Estimate, Reals, estimate_of
from belot.solver.executors import Runner
from belot.solver.networks import player
from belot.solver.solve import Goal
from belot.values import FrozenMap, Recipe, Shown, Symbol, Value, assemble, forward

_LISTED_PER_THREAD = 16384
_LABEL = "Solving deals"


class StudySetup(NamedTuple):
    """How each deal of a study is played. `known` is the text of the hands that were given."""

    contract: Contract
    leader: Seat
    rules: Rules
    played: tuple[Card, ...]
    play: str
    known: str
    view: View | None = None
    hanging: int = 0

    def position(self, masks: NDArray[np.uint32]) -> Position:
        """The position that is studied, in one deal."""
        deal = deal_of(tuple(masks.tolist()))
        if self.view and self.view.contract:
            return self.view.position(deal)
        return Position(deal, self.contract, leader=self.leader, rules=self.rules).play(self.played)


@dataclass
class SolvedDeals:
    """The deals and results that related studies share. A result has a column for each card."""

    setup: StudySetup
    masks: NDArray[np.uint32]
    weights: Reals
    is_exact: bool
    runner: Runner = field(default_factory=Runner)
    cards: tuple[Card, ...] = ()
    results: dict[str, NDArray[Any]] = field(default_factory=dict)

    def study(self, card: Card | None = None, rows: Any = slice(None)) -> "Study":
        """The study of some or all of the deals: after one of `cards`, if there are any."""
        masks, weights = self.masks[rows], self.weights[rows]
        own = {"masks": masks, "_weights": weights, "deal_count": len(masks)}
        masks.flags.writeable = False
        return assemble(Study, _deals=self, _rows=rows, card=card, **own)

    def result(self, goal: str) -> NDArray[Any]:
        """The goal's value in each deal."""
        results, setup, columns = self.results, self.setup, len(self.cards) or 1
        if goal in results:
            return results[goal]
        if goal == "makes" and ("margin" in results or setup.play == "network"):
            margins = self.result("margin")
            results[goal] = margins < 0 if int(setup.contract.declarer.team) else margins > 0
        elif setup.play == "network":
            work, row = partial(_play, setup, self.cards), (np.int32, (3, columns))
            ends = self.runner.if_open().gather(work, self.masks, POSITIONS_PER_THREAD, row, _LABEL)
            results |= {"capot": ends[:, 0] == 1, "score": ends[:, 1], "margin": ends[:, 2]}
        else:
            results[goal] = self._solved(goal, (VALUE_TYPES[goal], (columns,)))
        return results[goal]

    def _solved(self, goal: str, row: Any) -> NDArray[Any]:
        masks, runner = self.masks, self.runner.if_open()
        work = partial(_solve, self.setup, self.cards, Goal(goal, None, self.setup.hanging))
        if not self.is_exact:
            return runner.gather(work, masks, POSITIONS_PER_THREAD, row, _LABEL)
        # Similar deals share proofs within a chunk, so they are put together, and in long chunks.
        order = _core.sharing_order(masks, int(self.setup.contract.strain))
        tricks = len(self.setup.played) // len(SEATS)  # Each more than halves the search.
        size = (_LISTED_PER_THREAD << tricks) // max(1, len(self.cards) // 2)
        size = size if runner.executor is None else POSITIONS_PER_THREAD
        values = runner.gather(work, masks.take(order, axis=0), size, row, _LABEL)
        values[order] = values.copy()
        return values


def _solve(
    setup: StudySetup, cards: tuple[Card, ...], goal: Goal, masks: NDArray[np.uint32], threads: int
) -> NDArray[Any]:
    """The goal's values, in the shape (deals, cards)."""
    heard = None
    if setup.view and setup.view.contract:
        seen = seen_play(setup.view)
        said = [seen.announcements[int(s)] if seen.has_declared(s) else None for s in SEATS]
        announced = sum(BELOT_MASKS[card.suit] for _, card in seen.belots)
        heard = said, sum(seen.knowledge.could_announce) & ~announced
    played = np.tile(np.fromiter(map(int, setup.played), np.int8), (len(masks), 1))
    rows = check_rows(masks, setup.contract, setup.leader, played, threads=1)
    values = solve_rows(goal, setup.rules, bool(cards), heard, rows, threads)
    return values[:, [*map(int, cards)]] if cards else values[:, None]


def _play(
    setup: StudySetup, cards: tuple[Card, ...], masks: NDArray[np.uint32], threads: int
) -> NDArray[Any]:
    """The capot, score and margin when the networks play, in the shape (deals, 3, cards)."""
    view, played, team = setup.view, b"", int(setup.contract.declarer.team)
    if not (view and view.contract):
        # A view after the shortest auction. Its seat is not on lead, so its hand plays no part.
        dealer, seat = SEATS[int(setup.leader) - 1], setup.leader.next
        hand, calls = hand_of(int(masks[0, int(seat)])), shortest_calls(dealer, setup.contract)
        view = View(seat, hand, dealer, calls, rules=setup.rules)
        played = bytes(map(int, setup.played))
    columns = []
    for first in [bytes([int(card)]) for card in cards] or [b""]:
        ends = _core.play_deals(player(), info_set_of(view), masks, played + first, threads)
        margins, scores = ends.points @ (1, -1), ends.written(setup.rules, setup.hanging) @ (1, -1)
        columns.append((ends.capots[:, team], scores, margins))
    return np.transpose(columns)


def _mean_of(goal: str, outlier: int = 0) -> Any:
    """An attribute that is solved on first use. A rare deal may be `outlier` off, undoubled."""
    return property(methodcaller("_estimate", goal, outlier), doc="")


class Study(Shown, Value):
    """The results of best play over the deals that fit some facts. `study` makes one.

    Attributes:
        makes: The declarers' chance of more points than the defenders.
        capot: The declarers' chance of taking every trick, when they play for that.
        score: The mean of what North-South write less what East-West write, when both play for it.
        margin: The mean of North-South's points less East-West's, when both play for it.
        masks: The deals as dealt, in the shape (deals, 4), as `solve_array` takes them.
        deal_count: How many deals it has.
        is_exact: Whether it has every deal that fits, so that no seed matters.
        card: The card that is played next, in a study from `study_cards`; otherwise `None`.
        known: The hands or patterns that were given, as text.
        contract: The contract that is played.
        leader: The seat that leads to the first trick.
        played: The cards played so far.
        rules: The rules in force.
        play: `"solver"` or `"network"`.
    """

    makes: Estimate = _mean_of("makes")
    capot: Estimate = _mean_of("capot")
    score: Estimate = _mean_of("score", outlier=30)
    margin: Estimate = _mean_of("margin", outlier=200)
    masks: NDArray[np.uint32]
    deal_count: int
    is_exact: bool = forward("_deals.is_exact")
    card: Card | None
    known: str = forward("_deals.setup.known")
    contract: Contract = forward("_deals.setup.contract")
    leader: Seat = forward("_deals.setup.leader")
    played: tuple[Card, ...] = forward("_deals.setup.played")
    rules: Rules = forward("_deals.setup.rules")
    play: str = forward("_deals.setup.play")
    _deals: SolvedDeals
    _rows: slice | NDArray[np.intp]
    _weights: Reals

    def __new__(cls, setup: Any, sample: Any, card: Card | None, results: Any) -> "Study":
        """Restore a study from its pickle, with the results that it had solved."""
        deals = SolvedDeals(StudySetup(*setup), *sample)
        deals.cards = (card,) if card else ()
        deals.results = {goal: values[:, None] for goal, values in results.items()}
        return deals.study(card)

    @property
    def weights(self) -> Reals:
        """Each deal's share of the study. They add up to 1."""
        return self._weights / float(self._weights.sum())

    def by(self, key: Callable[[Deal], Hashable], name: str = "key") -> "Studies":
        """A study for each value that `key` gives for a deal. No deal is solved twice.

        `name` heads the keys' column in a table, a chart or a data frame.
        """
        check_type(key, Callable, "the key", "a function of a deal")
        rows = np.arange(len(self._deals.masks))[self._rows]
        parts: dict[Any, array[int]] = defaultdict(lambda: array("q"))
        for row, masks in zip(rows, self.masks, strict=True):
            parts[key(deal_of(tuple(masks.tolist())))].append(row)
        with suppress(TypeError):  # Keys that do not sort stay in the order in which they came.
            parts = {each: parts[each] for each in sorted(parts)}
        studies = {each: self._deals.study(self.card, np.array(parts[each])) for each in parts}
        return Studies(studies, str(name), is_split=True)

    def to_pandas(self) -> DataFrame:
        """A row for each deal: its `hands`, `weight`, `makes`, `capot`, `score` and `margin`."""
        # The margin is solved first, as `makes` then follows from it.
        results = {goal: self._result(goal) for goal in reversed(VALUE_TYPES)}
        frame = {"hands": [*map(hands_text, self.masks.tolist())], "weight": self.weights}
        return data_frame(frame | {goal: results[goal] for goal in VALUE_TYPES})

    def _result(self, goal: str) -> NDArray[Any]:
        column = self._deals.cards.index(self.card) if self.card else 0
        return self._deals.result(goal)[self._rows, column]

    def _estimate(self, goal: str, outlier: int) -> Estimate:
        outlier *= self.contract.multiplier if goal == "score" else 1
        return estimate_of(self._result(goal), self._weights, outlier, is_exact=self.is_exact)

    @property
    def _key(self) -> tuple[object, ...]:
        arrays = self.masks.tobytes(), self._weights.tobytes()
        return self._deals.setup, self.card, self.is_exact, *arrays

    def _recipe(self) -> Recipe:
        sample = self.masks, self._weights, self.is_exact
        results = {goal: self._result(goal).copy() for goal in self._deals.results}
        return Recipe(Study, tuple(self._deals.setup), sample, self.card, results)

    def __repr__(self) -> str:
        after = f", after {self.card}" if self.card else ""
        return f"<Study of {counted(self.deal_count, 'deal')}: {self.contract}{after}>"


deals_of: Callable[[Study], SolvedDeals] = attrgetter("_deals")
"""The deals that a study is all or part of. It is not in the public API."""


class Studies(Shown, FrozenMap[Any, Study]):
    """A mapping of keys to studies, from `Study.by` or from `study` with no contract.

    A key that is a strain, a card or a seat may be given as text.

    Attributes:
        name: What the keys are, such as `"strain"`.
        is_split: Whether the studies divide the deals between them. Otherwise each has them all.
    """

    name: str
    is_split: bool

    def __new__(cls, studies: Any, name: str, *, is_split: bool = False) -> Self:
        """Collect the studies, from a mapping or from pairs of a key and a study."""
        return assemble(cls, _items=dict(studies), name=name, is_split=is_split)

    @property
    def shares(self) -> dict[Any, float]:
        """Each key's share of the deals, by their weights."""
        weights = {key: float(each._weights.sum()) for key, each in self.items()}  # noqa: SLF001
        total = sum(weights.values())
        return {key: weights[key] / total if self.is_split else 1.0 for key in weights}

    def to_pandas(self) -> DataFrame:
        """A row for each key: `deals`, `share`, `makes`, `makes_low`, `makes_high` and so on."""
        keys = [str(key) if isinstance(key, Symbol) else key for key in self]
        frame = data_frame({self.name: keys}).set_index(self.name)
        frame["deals"] = [study.deal_count for study in self.values()]
        frame["share"] = [*self.shares.values()]
        for goal in VALUE_TYPES:
            frame[[goal, f"{goal}_low", f"{goal}_high"]] = [getattr(s, goal) for s in self.values()]
        return frame

    def _to_key(self, key: Any) -> Any:
        if isinstance(key, str) and isinstance(first := next(iter(self), None), Symbol):
            with suppress(BelotError):
                return type(first)(key)
        return key

    __eq__, __hash__ = Value.__eq__, Value.__hash__  # by the recipe, and not as a mapping

    def _recipe(self) -> Recipe:
        return Recipe(type(self), tuple(self.items()), self.name, is_split=self.is_split)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} by {self.name}, with {counted(len(self), 'key')}>"


class CardStudies(Studies):
    """A mapping of each legal card, lowest first, to the study of the play after it."""

    @property
    def best(self) -> Card:
        """The card with the best mean score for the seat on turn; among equals, the best margin."""
        losses = self._losses("score")
        best = [card for card in self if losses[card] == min(losses.values())]
        return best[0] if len(best) == 1 else self.ranked[0]  # Only a tie needs the margins.

    @property
    def ranked(self) -> tuple[Card, ...]:
        """The cards in that order, best first."""
        scores, margins = self._losses("score"), self._losses("margin")
        return tuple(sorted(self, key=lambda card: (scores[card], margins[card])))

    def _losses(self, goal: str) -> dict[Card, float]:
        """Each card's mean, with the sign that makes the best for the seat on turn the lowest."""
        study = next(iter(self.values()))
        seat = deals_of(study).setup.position(study.masks[0]).turn
        sign = 1 if seat and int(seat.team) else -1
        return {card: sign * getattr(each, goal).value for card, each in self.items()}
