"""What each network is asked to get right. A target of NaN or -1 is not asked."""

import jax
import jax.numpy as jnp
from jax import Array

# A contra multiplies the noise of a play-out too, which would otherwise drown the other calls.
_CALL_WEIGHTS = (*[1] * 7, 0.2, 0.04)


def cards(outputs: Array, worths: Array) -> Array:
    """The squared error in the cards' worth."""
    return _relative_error(outputs.reshape(worths.shape), worths, 1)


def calls(outputs: Array, worths: Array) -> Array:
    """The squared error in the calls' worth."""
    return _relative_error(by_call(outputs), worths, jnp.array(_CALL_WEIGHTS))


def holders(outputs: Array, labels: Array) -> Array:
    """The log loss of each unseen card's seat."""
    return _log_loss(outputs.reshape(*labels.shape, -1), labels)


def callers(outputs: Array, labels: Array) -> Array:
    """The log loss of the call that was made."""
    return _log_loss(by_call(outputs)[:, None], labels)


def by_call(outputs: Array) -> Array:
    """A suit gives the number for its own bid, and a share of each other call's."""
    return jnp.concatenate([outputs[..., 0], outputs[..., 1:].sum(axis=1)], axis=1)


def _relative_error(rated: Array, worths: Array, weights: Array | int) -> Array:
    """Only the differences between a decision's moves count, which cancels the luck of the deal."""
    shares = weights * ~jnp.isnan(worths)
    errors = rated - jnp.nan_to_num(worths)
    luck = (shares * errors).sum(axis=1, keepdims=True) / shares.sum(axis=1, keepdims=True)
    return (shares * (errors - luck) ** 2).sum(axis=1).mean()


def _log_loss(log_odds: Array, labels: Array) -> Array:
    is_right = jax.nn.one_hot(labels, log_odds.shape[-1])
    return -(is_right * jax.nn.log_softmax(log_odds)).sum() / is_right.sum()
