"""The state of a run, and its two files: one to resume from and one to ship."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.rules.bidding import stage_table
from training.learner import CONFIGS, Learner
from training.model import fixed_point, floating_point, initial


@dataclass
class Run:
    """Everything that the next generation depends on."""

    learners: dict[str, Learner]
    equity_table: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))
    rounds: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)

    @classmethod
    def new(cls, seed: int) -> "Run":
        """A run that has played no round."""
        random = np.random.default_rng(seed)
        return cls(
            {name: Learner.of(initial(name, c.layers, random)) for name, c in CONFIGS.items()}
        )

    @classmethod
    def from_weights(cls, path: Path) -> "Run":
        """A new run that starts from the weights that `ship` wrote."""
        with np.load(path) as file:
            learners = {name: Learner.of(floating_point(name, file)) for name in CONFIGS}
            return cls(learners, file["match_chances"])

    @classmethod
    def load(cls, path: Path) -> "Run":
        """The run that `save` wrote."""
        with np.load(path) as file:
            learners = jax.tree.map_with_path(
                lambda key, _: file[jax.tree_util.keystr(key)], cls.new(0).learners
            )
            return cls(learners, file["match_chances"], **json.loads(file["progress"].item()))

    def save(self, path: Path) -> None:
        """Write a checkpoint."""
        leaves = jax.tree.leaves_with_path(self.learners)
        arrays = {jax.tree_util.keystr(key): np.asarray(leaf) for key, leaf in leaves}
        progress = np.array(json.dumps({"rounds": self.rounds, "curve": self.curve}))
        self._write(path, arrays | {"progress": progress})

    def ship(self, path: Path) -> None:
        """Write the weights as the package reads them."""
        self._write(path, self._weights() | {"rounds": np.array(self.rounds)})

    def player(self) -> _core.Player:
        """The player with the current averaged weights."""
        return _core.Player(self._weights(), stage_table())

    def _weights(self) -> dict[str, NDArray[Any]]:
        networks = (fixed_point(name, learner.average) for name, learner in self.learners.items())
        return {part: array for network in networks for part, array in network.items()}

    def _write(self, path: Path, arrays: dict[str, Any]) -> None:
        draft = path.with_suffix(".draft.npz")  # A run that is stopped must leave whole files.
        np.savez_compressed(draft, match_chances=self.equity_table, **arrays)
        draft.replace(path)
