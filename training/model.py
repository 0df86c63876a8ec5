"""The networks in floating point, as `src/net/mod.rs` describes them, and their gradients."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.typing import NDArray
from scipy.sparse import csr_array

from belot import _core

Parameters: TypeAlias = dict[str, Array]
Loss: TypeAlias = Callable[[Array, Array], Array]
"""From each suit's outputs, of shape (examples, 4, outputs), and the examples' targets."""

SUITS = 4
_SHAPES = {name: (rows, outputs) for name, rows, outputs in _core.NETWORKS}
_BITS = dict.fromkeys(("rows", "biases"), _core.NUMBER_BITS) | dict.fromkeys(
    ("own", "pooled", "outputs"), _core.WEIGHT_BITS
)
_LIMITS = dict.fromkeys(_BITS, np.iinfo(np.int16).max) | dict.fromkeys(
    ("own", "pooled"), _core.MATRIX_LIMIT
)
_LARGEST_NUMBER = np.iinfo(np.int16).max / 2**_core.NUMBER_BITS


def initial(name: str, layers: int, random: np.random.Generator) -> Parameters:
    """Small random weights, which rate all moves nearly alike."""
    (rows, outputs), width = _SHAPES[name], _core.WIDTH
    spreads = {
        "rows": (0.08, (rows, width)),
        "own": (0.07, (layers, width, width)),
        "pooled": (0.02, (layers, width, width)),
        "biases": (0, (layers, width)),
        "outputs": (0.01, (outputs, width)),
    }
    return {
        part: jnp.asarray(random.normal(0, spread, shape), jnp.float32)
        for part, (spread, shape) in spreads.items()
    }


def within_limits(parameters: Mapping[str, Array]) -> Parameters:
    """The nearest weights that Rust's integers can hold."""
    limits = {part: _LIMITS[part] / 2**bits for part, bits in _BITS.items()}
    return {part: parameters[part].clip(-limit, limit) for part, limit in limits.items()}


def fixed_point(name: str, parameters: Mapping[str, Array]) -> dict[str, NDArray[np.int16]]:
    """The weights as Rust reads them."""
    return {
        f"{name}.{part}": np.rint(np.asarray(weights) * 2 ** _BITS[part]).astype(np.int16)
        for part, weights in within_limits(parameters).items()
    }


def floating_point(name: str, weights: Mapping[str, NDArray[np.int16]]) -> Parameters:
    """The reverse of `fixed_point`."""
    return {
        part: jnp.asarray(weights[f"{name}.{part}"] / 2**bits, jnp.float32)
        for part, bits in _BITS.items()
    }


def gradient(
    parameters: Parameters,
    inputs: NDArray[np.uint16],
    suit_features: int,
    loss: Loss,
    targets: NDArray[Any],
) -> tuple[float, Parameters]:
    """The loss of a batch and its gradient.

    The first table is linear and sparse, and SciPy multiplies by it many times as fast as JAX.
    """
    sizes = np.tile(
        [suit_features] * SUITS + [inputs.shape[1] - SUITS * suit_features], len(inputs)
    )
    chosen = csr_array(
        (np.ones(inputs.size, np.float32), inputs.ravel(), np.append(0, sizes.cumsum())),
        shape=(len(sizes), len(parameters["rows"])),
    )
    layers = {part: weights for part, weights in parameters.items() if part != "rows"}
    sums = chosen @ np.asarray(parameters["rows"])
    value, (of_layers, of_sums) = _loss_and_gradient(layers, sums, loss, targets)
    return float(value), of_layers | {"rows": chosen.T @ np.asarray(of_sums)}


@partial(jax.jit, static_argnums=2)
@partial(jax.value_and_grad, argnums=(0, 1))
def _loss_and_gradient(layers: Parameters, sums: Array, loss: Loss, targets: Array) -> Array:
    return loss(outputs(layers, sums), targets)


def outputs(layers: Parameters, sums: Array) -> Array:
    """The forward pass, from the sums of each example's input rows: four suits, then the shared."""
    width = sums.shape[-1]
    by_example = sums.reshape(-1, SUITS + 1, width)
    suits = jnp.concatenate([by_example[:, suit] + by_example[:, SUITS] for suit in range(SUITS)])
    for own, pooled, bias in zip(layers["own"], layers["pooled"], layers["biases"], strict=True):
        active = _active(suits)
        common = _active(jnp.asarray(sum(jnp.split(active, SUITS)))) @ pooled + bias
        suits += active @ own + jnp.concatenate([common] * SUITS)
    return jnp.stack(jnp.split(_active(suits) @ layers["outputs"].T, SUITS), axis=1)


def _active(numbers: Array) -> Array:
    """A relu that saturates where Rust's integers do."""
    return jnp.minimum(jax.nn.relu(numbers), _LARGEST_NUMBER)
