"""Many rounds stepped at once."""

from collections.abc import Mapping
from functools import partial, reduce
from itertools import accumulate
from types import MappingProxyType
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import BelotError, Call, Card, Deal, IllegalMoveError, Round, Rules, _core
from belot.arguments import check_count, check_seed
from belot.cards.card import CARDS
from belot.cards.contracts import CALLS
from belot.cards.deal import hands_text
from belot.cards.seats import SEATS
from belot.errors import counted
from belot.rules.bidding import stages
from belot.rules.presets import RulesLike
from belot.solver.arrays import check_numbers, error_context
from belot.values import forward, public

_MAX_ROUNDS = 1_000_000
_SIGNS = np.array([1, -1, 1, -1])
_ENDS = [*accumulate(length for _, length in _core.OBSERVATION_PARTS)]
_LAYOUT = {
    name: slice(end - length, end)
    for (name, length), end in zip(_core.OBSERVATION_PARTS, _ENDS, strict=True)
}


@public
class Envs:
    """Many rounds stepped at once, with a row for each. A round that ends is dealt again.

    Each step makes new arrays, so the old ones can be kept. A copy or a pickle goes on from the
    same state, independently of the original.

    Args:
        count: How many rounds run side by side.
        seed: Fixes each row's deals and dealers, whatever the count and the actions.
        rules: A `Rules` or a preset's name.

    Attributes:
        observations: For each round, the `View.observation` of the seat on turn.
        action_masks: For each round, whether each of the 41 actions is legal.
        turns: For each round, the seat on turn: 0 to 3 are South, East, North and West.
        rules: The rules in force.
        moves: The move that each action stands for: 32 cards, then C D H S NT AT pass X XX.
        size: The length of an observation.
        layout: The slice of an observation that each part takes.
        version: The number of that layout.
    """

    observations: NDArray[np.float32] = forward("_episodes.observations")
    action_masks: NDArray[np.bool_] = forward("_episodes.action_masks")
    turns: NDArray[np.int64] = forward("_episodes.turns")
    rules: Rules
    moves: ClassVar[tuple[Card | Call, ...]] = (*CARDS, *CALLS)
    size: ClassVar[int] = _ENDS[-1]
    layout: ClassVar[Mapping[str, slice]] = MappingProxyType(_LAYOUT)
    version: ClassVar[int] = _core.OBSERVATION_VERSION

    def __init__(self, count: int, *, seed: int | None = None, rules: RulesLike = "basic") -> None:
        count = check_count(count, "count", minimum=1, maximum=_MAX_ROUNDS)
        self.rules = rules = Rules(rules)
        shown = rules.shows_declared_cards
        self._episodes = _core.Episodes(stages(), count, check_seed(seed), rules, shown)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Take one action in each round, and return `(rewards, done)`.

        `rewards` has a column for each seat: what its team wrote less what the other did, or 0
        unless the round is `done`. A bad action is refused with its row, and then no round moves.
        """
        numbers = check_numbers(actions, "actions", "(n,)", 0, len(self.moves) - 1)
        if len(numbers) != len(self):
            rounds = counted(len(self), "round")
            raise BelotError(f"actions has {counted(len(numbers), 'row')}, for {rounds}")
        try:
            done, results = self._episodes.step(numbers.astype(np.uint8).tobytes())
        except ValueError as refusal:
            (row,) = refusal.args
            with error_context("actions", row):
                after_action(self.round(row), int(numbers[row]))
            raise
        rewards = np.zeros((len(self), len(SEATS)), np.float32)
        if done.any():
            ns, ew = results.written(self.rules).T
            rewards[done] = np.outer(ns - ew, _SIGNS)
        return rewards, done

    def round(self, row: int) -> Round:
        """One row's round as it stands, with every hand: to print, to record or to solve."""
        row = check_count(row, "row", maximum=len(self) - 1)
        leader, fives, hands, actions = self._episodes.history(row)
        deal, dealer = Deal.from_masks(hands), SEATS[leader - 1]
        start = Round(dealer, deal=deal, bidding_hands=hands_text(fives), rules=self.rules)
        return reduce(after_action, actions, start)

    def __len__(self) -> int:
        return len(self.turns)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), rules=self.rules), (1,), self._episodes.save()

    def __setstate__(self, rows: list[tuple[int, bytes]]) -> None:
        self._episodes = self._episodes.restore(rows)


def after_action(round: Round, action: int) -> Round:
    """The round after an action. The error for an illegal one names the rule."""
    move = Envs.moves[action]
    try:
        return round.call(move) if isinstance(move, Call) else round.play(move)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"action {action} is {move}: {error}") from None
