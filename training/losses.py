"""The loss of each network. A target of NaN or -1 is ignored."""

import jax
import jax.numpy as jnp
from jax import Array

# A contra multiplies the noise of a rollout, which would otherwise dominate the loss.
_CALL_WEIGHTS = (*[1] * 7, 0.2, 0.04)


def cards(outputs: Array, values: Array) -> Array:
    """The squared error in the cards' value."""
    return _relative_error(outputs.reshape(values.shape), values, 1)


def calls(outputs: Array, values: Array) -> Array:
    """The squared error in the calls' value."""
    return _relative_error(by_call(outputs), values, jnp.array(_CALL_WEIGHTS))


def holders(outputs: Array, labels: Array) -> Array:
    """The log loss of each unseen card's seat."""
    return _log_loss(outputs.reshape(*labels.shape, -1), labels)


def callers(outputs: Array, labels: Array) -> Array:
    """The log loss of the call that was made, under the seat's style."""
    by_style = jnp.split(outputs, labels.shape[1], axis=-1)
    return _log_loss(jnp.stack([by_call(one) for one in by_style], axis=1), labels)


def by_call(outputs: Array) -> Array:
    """A suit gives the number for its own bid, and a share of each other call's."""
    return jnp.concatenate([outputs[..., 0], outputs[..., 1:].sum(axis=1)], axis=1)


def _relative_error(rated: Array, values: Array, weights: Array | int) -> Array:
    """Only the differences between a decision's moves count, so the deal's own value cancels."""
    shares = weights * ~jnp.isnan(values)
    errors = rated - jnp.nan_to_num(values)
    offset = (shares * errors).sum(axis=1, keepdims=True) / shares.sum(axis=1, keepdims=True)
    return (shares * (errors - offset) ** 2).sum(axis=1).mean()


def _log_loss(log_odds: Array, labels: Array) -> Array:
    is_right = jax.nn.one_hot(labels, log_odds.shape[-1])
    return -(is_right * jax.nn.log_softmax(log_odds)).sum() / is_right.sum()
