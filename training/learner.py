"""One network in training: its weights, their running average, and its optimiser."""

from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from numpy.typing import NDArray

from training import losses, model
from training.model import Loss, Parameters


class NetworkConfig(NamedTuple):
    """How a network is trained."""

    layers: int
    loss: Loss
    batch: int
    epochs: int


CONFIGS = {
    "cards": NetworkConfig(3, losses.cards, 2048, epochs=2),
    "calls": NetworkConfig(2, losses.calls, 1024, epochs=2),
    "holders": NetworkConfig(3, losses.holders, 512, epochs=1),
    "callers": NetworkConfig(2, losses.callers, 512, epochs=1),
}

# The average over about a thousand steps is less noisy than the last, so it plays and is shipped.
_AVERAGING = 0.001
_MATRIX_RATE = 2.5
_MATRICES = optax.contrib.MuonDimensionNumbers(reduction_axis=1, output_axis=2)
_OPTIMISER = optax.partition(
    {
        "matrix": optax.chain(
            optax.contrib.scale_by_muon(
                weight_dimension_numbers=lambda tree: jax.tree.map(lambda _: _MATRICES, tree)
            ),
            optax.scale(_MATRIX_RATE),
            optax.add_decayed_weights(0.05),
        ),
        "other": optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(0.02)),
    },
    {"own": "matrix", "pooled": "matrix", "rows": "other", "biases": "other", "outputs": "other"},
)


class Learner(NamedTuple):
    """All that a checkpoint keeps of one network."""

    weights: Parameters
    average: Parameters
    optimiser: Any
    steps: Any

    @classmethod
    def of(cls, weights: Parameters) -> "Learner":
        """A learner that starts from these weights."""
        return cls(weights, weights, _OPTIMISER.init(weights), np.int32(0))


class Dataset(NamedTuple):
    """Training examples for one network."""

    inputs: NDArray[np.uint16]
    suit_features: int
    targets: NDArray[Any]


def fit(
    learner: Learner,
    config: NetworkConfig,
    dataset: Dataset,
    rate: float,
    random: np.random.Generator,
) -> tuple[Learner, float]:
    """Train on the dataset in whole batches, and return the new learner and the mean loss."""
    batches = max(1, round(len(dataset.inputs) / config.batch))
    epochs = (random.permutation(len(dataset.inputs)) for _ in range(config.epochs))
    order = [rows for one in epochs for rows in np.resize(one, (batches, config.batch))]
    total = 0.0
    for rows in order:
        inputs, targets = dataset.inputs[rows], dataset.targets[rows]
        loss, gradient = model.gradient(
            learner.weights, inputs, dataset.suit_features, config.loss, targets
        )
        learner, total = _step(learner, gradient, rate), total + loss
    return learner, total / len(order)


@jax.jit
def _step(learner: Learner, gradient: Parameters, rate: float) -> Learner:
    steps = learner.steps + 1
    change, optimiser = _OPTIMISER.update(gradient, learner.optimiser, learner.weights)
    moved = jax.tree.map(lambda weight, by: weight - rate * by, learner.weights, change)
    weights = model.within_limits(moved)
    share = _AVERAGING + (1 - _AVERAGING) * 4 / (steps + 3)  # Early averages decay faster.
    return Learner(
        weights, optax.incremental_update(weights, learner.average, share), optimiser, steps
    )
