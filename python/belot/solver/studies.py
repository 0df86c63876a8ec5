"""The results of studies. Each goal is solved on first use, for all of a study's deals at once."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_type
from belot.cards.card import Card
from belot.cards.contracts import Contract
from belot.cards.deal import Deal, deal_of, hand_of, hands_text
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, counted, importing
from belot.game.view import View, info_set_of, seen_play
from belot.rules.play import BELOT_MASKS, Position
from belot.rules.presets import Rules
from belot.rules.score_arrays import written
from belot.solver.estimates import Estimate, Reals, estimate_of
from belot.solver.executors import Runner
from belot.solver.networks import player
from belot.values import Recipe, Shown, Symbol, Value, assemble, forward

if TYPE_CHECKING:
    import pandas as pd

GOALS = ("makes", "capot", "score", "margin")
# Listed deals share proofs within a chunk, so they go in longer ones than random deals.
_LISTED_PER_THREAD = 16384
_DRAWN_PER_THREAD = 1024
# How far a rare deal may be from the mean, undoubled.
_OUTLIERS = {"score": 30, "margin": 200}


class Terms(NamedTuple):
    """How each deal of a study is played. `known` is the text of the hands that were given."""

    contract: Contract
    leader: Seat
    rules: Rules
    played: tuple[Card, ...]
    play: str
    known: str
    view: View | None = None

    @property
    def hanging(self) -> int:
        """The written points that hang from earlier deals."""
        return self.view.hanging if self.view else 0

    def position(self, masks: NDArray[np.uint32]) -> Position:
        """The position that is studied, in one deal."""
        deal = deal_of(tuple(masks.tolist()))
        if self.view and self.view.contract:
            return self.view.position(deal)
        return Position(
            deal, self.contract, leader=self.leader, rules=self.rules, played=self.played
        )


class Sample(NamedTuple):
    """Deals, their weights, and whether they are all the deals that fit."""

    masks: NDArray[np.uint32]
    weights: Reals
    is_exact: bool


class SolvedDeals:
    """The deals and results that related studies share. A result has a column for each card."""

    def __init__(
        self, terms: Terms, sample: Sample, runner: Runner, cards: tuple[Card, ...] = ()
    ) -> None:
        self.terms, self.sample, self.cards, self._runner = terms, sample, cards, runner
        self.results: dict[str, NDArray[Any]] = {}
        sample.masks.flags.writeable = False

    def study(self, card: Card | None = None) -> "Study":
        """The study of all the deals: after one of `cards`, if there are any."""
        return assemble(Study, _deals=self, _rows=slice(None), card=card)

    def result(self, goal: str) -> NDArray[Any]:
        """The goal's value in each deal."""
        if goal == "makes" and "margin" in self.results and goal not in self.results:
            margins = self.results["margin"]
            self.results[goal] = (
                margins < 0 if int(self.terms.contract.declarer.team) else margins > 0
            )
        if goal not in self.results:
            self._solve(goal)
        return self.results[goal]

    def _solve(self, goal: str) -> None:
        terms, masks, runner = self.terms, self.sample.masks, self._runner.if_open()
        work, goals = partial(_solve, terms, self.cards, goal), [goal]
        size, order = runner.chunk_size(_DRAWN_PER_THREAD), None
        if terms.play == "network":
            work, goals = partial(_play, terms, self.cards), [*GOALS]
        elif self.sample.is_exact:
            if not runner.has_executor:
                size = runner.chunk_size(_LISTED_PER_THREAD // max(1, len(self.cards) // 2))
            if len(masks) > size:
                order = _core.sharing_order(masks, int(terms.contract.strain))
                masks = masks.take(order, axis=0)
        kind = np.int32 if goal in _OUTLIERS or len(goals) > 1 else bool
        results = np.empty((len(masks), len(goals), len(self.cards) or 1), kind)
        chunks = (masks[start : start + size] for start in range(0, len(masks), size))
        runner.gather(work, chunks, results, "Solving deals")
        if order is not None:
            results[order] = results.copy()
        for name, values in zip(goals, results.swapaxes(0, 1), strict=True):
            self.results[name] = values if name in _OUTLIERS else values.astype(bool, copy=False)


def _solve(
    terms: Terms, cards: tuple[Card, ...], goal: Any, masks: NDArray[np.uint32], threads: int
) -> NDArray[Any]:
    """The goal's values, in the shape (deals, 1, cards)."""
    contract, count, heard = terms.contract, len(masks), None
    strains, leaders = (np.full(count, int(n), np.uint8) for n in (contract.strain, terms.leader))
    played = np.broadcast_to(
        np.array([*map(int, terms.played)], np.int8), (count, len(terms.played))
    )
    if terms.view and terms.view.contract:
        seen = seen_play(terms.view)
        said = [seen.announcements[int(s)] if seen.has_declared(s) else None for s in SEATS]
        announced = sum(BELOT_MASKS[card.suit] for _, card in seen.belots)
        heard = said, sum(seen.knowledge.could_announce) & ~announced
    team = int(contract.declarer.team)
    scoring = _core.Scoring(team, contract.multiplier, terms.rules, terms.hanging)
    solve = _core.row_card_values if cards else _core.row_values
    values = solve((masks, strains, leaders, played), terms.rules, goal, [scoring], heard, threads)
    return values[:, None, [*map(int, cards)]] if cards else values[:, None, None]


def _play(
    terms: Terms, cards: tuple[Card, ...], masks: NDArray[np.uint32], threads: int
) -> NDArray[Any]:
    """All of `GOALS` when the networks play, in the shape (deals, goals, cards)."""
    view, played, team = terms.view, b"", int(terms.contract.declarer.team)
    if not (view and view.contract):
        view, played = _opening_view(terms, masks[0].tolist()), bytes(map(int, terms.played))
    columns = []
    for first in [bytes([int(card)]) for card in cards] or [b""]:
        ends = _core.play_deals(player(), info_set_of(view), masks, played + first, threads)
        ns, ew, _, margins = written(ends, 0, terms.rules, terms.hanging)
        capots = ends.is_capot & (ends.is_ew_capot == team)
        columns.append((margins < 0 if team else margins > 0, capots, ns - ew, margins))
    return np.transpose(columns)


def _opening_view(terms: Terms, masks: list[int]) -> View:
    """A view after the shortest auction. Its seat is not on lead, so its hand plays no part."""
    contract, seat = terms.contract, terms.leader.next
    doubles = ["contra", "recontra"][: contract.multiplier // 2]
    passes = ["pass"] * ((int(contract.declarer) - int(terms.leader)) % len(SEATS))
    calls = [*passes, str(contract.strain), *doubles, "pass", "pass", "pass"]
    dealer = SEATS[int(terms.leader) - 1]
    return View(seat, hand_of(masks[int(seat)]), dealer, calls, rules=terms.rules)


class Study(Shown, Value):
    """What best play brings over the deals that fit some facts. `study` makes one.

    Attributes:
        card: The card that is played next, in a study from `study_cards`; otherwise `None`.
        contract: The contract that is played.
        leader: The seat that leads to the first trick.
        played: The cards played so far.
        rules: The rules in force.
        play: `"solver"` or `"network"`.
        is_exact: Whether it has every deal that fits, so that no seed matters.
    """

    __slots__ = ("_deals", "_rows", "card")
    card: Card | None
    contract: Contract = forward("_deals.terms.contract")
    leader: Seat = forward("_deals.terms.leader")
    played: tuple[Card, ...] = forward("_deals.terms.played")
    rules: Rules = forward("_deals.terms.rules")
    play: str = forward("_deals.terms.play")
    is_exact: bool = forward("_deals.sample.is_exact")
    _deals: SolvedDeals
    _rows: slice | NDArray[np.intp]

    def __new__(
        cls,
        *,
        terms: dict[str, Any],
        sample: dict[str, Any],
        card: Card | None,
        results: dict[str, NDArray[Any]],
    ) -> "Study":
        """Restore a study from its pickle, with the results that it had solved."""
        deals = SolvedDeals(Terms(**terms), Sample(**sample), Runner(None), (card,) if card else ())
        deals.results = {goal: values[:, None] for goal, values in results.items()}
        return deals.study(card)

    @property
    def makes(self) -> Estimate:
        """The declarers' chance of more points than the defenders."""
        return self._estimate("makes")

    @property
    def capot(self) -> Estimate:
        """The declarers' chance of taking every trick, when they play for that."""
        return self._estimate("capot")

    @property
    def score(self) -> Estimate:
        """The mean of what North-South write less what East-West write, when both play for it."""
        return self._estimate("score")

    @property
    def margin(self) -> Estimate:
        """The mean of North-South's points less East-West's, when both play for it."""
        return self._estimate("margin")

    @property
    def masks(self) -> NDArray[np.uint32]:
        """The deals as dealt, in the shape (deals, 4), as `solve_array` takes them."""
        return self._deals.sample.masks[self._rows]

    @property
    def weights(self) -> Reals:
        """Each deal's share of the study. They add up to 1."""
        weights: Reals = self._weights() / self._weights().sum()
        return weights

    @property
    def deal_count(self) -> int:
        """How many deals it has."""
        return len(self._weights())

    def by(self, key: Callable[[Deal], Hashable], name: str = "key") -> "Studies":
        """A study for each value that `key` gives for a deal. No deal is solved twice.

        `name` heads the keys' column in a table, a chart or a data frame.
        """
        check_type(key, Callable, "the key", "a function of a deal")
        numbers: dict[Any, int] = {}
        keys = (key(deal_of(tuple(masks.tolist()))) for masks in self.masks)
        groups = np.fromiter((numbers.setdefault(each, len(numbers)) for each in keys), np.intp)
        rows = np.arange(len(self._deals.sample.masks))[self._rows][groups.argsort(kind="stable")]
        parts = dict(zip(numbers, np.split(rows, np.bincount(groups).cumsum()[:-1]), strict=True))
        with suppress(TypeError):  # Keys that do not sort stay in the order in which they came.
            parts = {each: parts[each] for each in sorted(parts)}
        study = partial(assemble, Study, _deals=self._deals, card=self.card)
        return Studies(
            {each: study(_rows=part) for each, part in parts.items()}, str(name), is_split=True
        )

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each deal: its `hands`, `weight`, `makes`, `capot`, `score` and `margin`."""
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        results = {goal: self._result(goal) for goal in reversed(GOALS)}
        frame = {"hands": [*map(hands_text, self.masks.tolist())], "weight": self.weights}
        return pd.DataFrame(frame | {goal: results[goal] for goal in GOALS})

    def _weights(self) -> Reals:
        return self._deals.sample.weights[self._rows]

    def _result(self, goal: str) -> NDArray[Any]:
        column = self._deals.cards.index(self.card) if self.card else 0
        return self._deals.result(goal)[self._rows, column]

    def _estimate(self, goal: str) -> Estimate:
        outlier = _OUTLIERS.get(goal, 0) * (self.contract.multiplier if goal == "score" else 1)
        return estimate_of(self._result(goal), self._weights(), outlier, is_exact=self.is_exact)

    def _key(self) -> tuple[object, ...]:
        arrays = self.masks.tobytes(), self._weights().tobytes()
        return self._deals.terms, self.card, self.is_exact, *arrays

    def _recipe(self) -> Recipe:
        sample = Sample(self.masks, self._weights(), self.is_exact)._asdict()
        results = {goal: self._result(goal).copy() for goal in self._deals.results}
        terms = self._deals.terms._asdict()
        return Recipe(Study, terms=terms, sample=sample, card=self.card, results=results)

    def __repr__(self) -> str:
        after = f", after {self.card}" if self.card else ""
        return f"<Study of {counted(self.deal_count, 'deal')}: {self.contract}{after}>"


def solved_deals(study: Study) -> SolvedDeals:
    """The deals that the study is all or part of."""
    return study._deals  # noqa: SLF001 (kept out of the public API)


class Studies(Shown, Value, Mapping[Any, Study]):
    """A mapping of keys to studies, from `Study.by` or from `study` with no contract.

    A key that is a strain, a card or a seat may be given as text.

    Attributes:
        name: What the keys are, such as `"strain"`.
        is_split: Whether the studies divide the deals between them. Otherwise each has them all.
    """

    __slots__ = ("_studies", "is_split", "name")
    name: str
    is_split: bool
    _studies: dict[Any, Study]

    def __new__(cls, studies: Mapping[Any, Study], name: str, *, is_split: bool = False) -> Self:
        """Collect the studies."""
        return assemble(cls, _studies=dict(studies), name=name, is_split=is_split)

    @property
    def shares(self) -> dict[Any, float]:
        """Each key's share of the deals, by their weights."""
        weights = {key: float(each._weights().sum()) for key, each in self.items()}  # noqa: SLF001
        total = sum(weights.values())
        return {key: weights[key] / total if self.is_split else 1.0 for key in weights}

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each key: `deals`, `share`, `makes`, `makes_low`, `makes_high` and so on."""
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        keys = [str(key) if isinstance(key, Symbol) else key for key in self]
        columns = {
            "deals": [each.deal_count for each in self.values()],
            "share": [*self.shares.values()],
        }
        frame = pd.DataFrame(columns, pd.Index(keys, name=self.name, tupleize_cols=False))
        for goal in GOALS:
            estimates = [getattr(each, goal) for each in self.values()]
            frame[[goal, f"{goal}_low", f"{goal}_high"]] = estimates
        return frame

    def __getitem__(self, key: Any) -> Study:
        first = next(iter(self._studies), None)
        if isinstance(key, str) and isinstance(first, Symbol):
            with suppress(BelotError):
                key = type(first)(key)
        return self._studies[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._studies)

    def __len__(self) -> int:
        return len(self._studies)

    def _key(self) -> tuple[object, ...]:
        return self.name, *self._studies.items()

    def _recipe(self) -> Recipe:
        return Recipe(type(self), self._studies, self.name, is_split=self.is_split)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} by {self.name}, with {counted(len(self), 'key')}>"


class CardStudies(Studies):
    """A mapping of each legal card, lowest first, to the study of the play after it."""

    __slots__ = ()

    @property
    def best(self) -> Card:
        """The card with the best mean score for the seat on turn; among equals, the best margin."""
        scores = {card: self._sign() * each.score.value for card, each in self.items()}
        first, *equals = (card for card in scores if scores[card] == min(scores.values()))
        return self.ranked[0] if equals else first

    @property
    def ranked(self) -> tuple[Card, ...]:
        """The cards in that order, best first."""
        values = {card: (each.score.value, each.margin.value) for card, each in self.items()}
        return tuple(sorted(self, key=lambda card: [self._sign() * n for n in values[card]]))

    def _sign(self) -> int:
        """What makes the best value for the seat on turn the lowest."""
        study = next(iter(self.values()))
        seat = solved_deals(study).terms.position(study.masks[0]).turn
        return 1 if seat and int(seat.team) else -1
