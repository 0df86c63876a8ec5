"""Teach a small network to play cards from the solver's values, and seat it in the arena.

python examples/train_bot.py
"""

import numpy as np
from numpy.typing import NDArray

import belot

Array = NDArray[np.float32]
CARDS, PASS = slice(0, 32), 38
HIDDEN, BATCH, RATE = 128, 64, 0.05


def lessons(count: int, chance: np.random.Generator) -> tuple[Array, Array]:
    """Observations from random play, and each card's margin with open cards; NaN if illegal."""
    envs, observations, margins = belot.Envs(256, seed=int(chance.integers(1 << 62))), [], []
    while len(observations) < count:
        for row in np.flatnonzero(envs.action_masks[:, CARDS].sum(axis=1) > 1):
            solved = belot.solve_cards(envs.round(row).position)
            sign = -1 if envs.turns[row] % 2 else 1  # A margin is North-South's.
            margins.append([sign * solved.get(card, np.nan) for card in envs.moves[CARDS]])
            observations.append(envs.observations[row])
        appeal = chance.uniform(1, 2, envs.action_masks.shape) * envs.action_masks
        # Random calls would nearly always climb to all trumps, so everyone passes after a bid.
        appeal[envs.observations[:, envs.layout["strain"]].any(axis=1), PASS] *= 9
        envs.step(appeal.argmax(axis=1))
    return np.array(observations), np.array(margins, np.float32)


class Student:
    """One hidden layer that rates the cards. It leaves the auction to the heuristic bot."""

    def __init__(self, name: str, chance: np.random.Generator) -> None:
        self.name = name
        self.first = chance.normal(0, 0.1, (belot.Envs.size, HIDDEN)).astype(np.float32)
        self.second = np.zeros((HIDDEN, 32), np.float32)

    def ratings(self, observations: Array) -> Array:
        """How good each of the 32 cards seems."""
        return np.maximum(observations @ self.first, 0) @ self.second

    def learn(self, observations: Array, margins: Array) -> None:
        """One step down the squared error of how each legal card compares with the others."""
        hidden = np.maximum(observations @ self.first, 0)
        errors = hidden @ self.second - np.tanh(centred(margins) / 20)
        errors = np.nan_to_num(centred(errors)) / len(errors)
        self.first -= RATE * observations.T @ (errors @ self.second.T * (hidden > 0))
        self.second -= RATE * hidden.T @ errors

    def choose(self, view: belot.View) -> belot.Call | belot.Card:
        """The legal card that it rates highest."""
        if view.is_bidding:
            return belot.bot("heuristic").choose(view)
        ratings = self.ratings(view.observation())
        return max(view.legal_cards, key=lambda card: ratings[int(card)])


def centred(rows: Array) -> Array:
    """Each row less its mean."""
    return rows - np.nanmean(rows, axis=1, keepdims=True)


def trained(
    observations: Array, margins: Array, epochs: int, chance: np.random.Generator
) -> Student:
    """A student that has seen each lesson about `epochs` times."""
    student = Student("taught", chance)
    for _ in range(epochs * len(observations) // BATCH):
        rows = chance.integers(len(observations), size=BATCH)
        student.learn(observations[rows], margins[rows])
    return student


def main(count: int = 20_000, matches: int = 60) -> None:
    """Train a student, and match it with one that has learnt nothing."""
    chance = np.random.default_rng(1)
    student = trained(*lessons(count, chance), 10, chance)
    print(belot.arena(student, Student("untaught", chance), matches=matches, seed=1))


if __name__ == "__main__":
    main()
