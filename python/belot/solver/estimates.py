"""Weighted means and their 95% intervals."""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot.values import public

Reals = NDArray[np.float64]

Z_95 = 1.9599639845400536
_SUMMED_AT_ONCE = 8192


def student_95(freedom: float) -> float:
    """Student's counterpart of `Z_95`, by a series that is within 2% from two degrees up."""
    return (((1.59 / freedom + 2.556) / freedom + 2.823) / freedom + 2.372) / freedom + Z_95


def wilson_95(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval of a chance."""
    middle = successes + Z_95**2 / 2
    reach = Z_95 * sqrt(successes * (1 - successes / trials) + Z_95**2 / 4)
    low, high = ((middle + side * reach) / (trials + Z_95**2) for side in (-1, 1))
    return low if successes > 0 else 0.0, high if successes < trials else 1.0


@public
class Estimate(NamedTuple):
    """A number with its 95% interval, from `low` to `high`. If it is exact, all three are equal."""

    value: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        value, low, high = (format(number, spec or ".4g") for number in self)
        return value if self.low == self.high else f"{value} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


def estimate_of(
    values: NDArray[Any], weights: Reals, outlier: float, *, is_exact: bool
) -> Estimate:
    """The weighted mean of the values, which is a chance if they are booleans.

    A chance gets Wilson's interval. Any other mean gets Student's, widened as if one more sample
    were off by `outlier`, because samples say nothing of a rare deal unlike them all.
    """
    starts = range(0, len(values), _SUMMED_AT_ONCE)
    parts = [(values[n : n + _SUMMED_AT_ONCE], weights[n : n + _SUMMED_AT_ONCE]) for n in starts]
    total = sum(float(w.sum()) for _, w in parts)
    mean = sum(float((x * w).sum()) for x, w in parts) / total
    mean = min(max(mean, float(values.min())), float(values.max()))
    if is_exact:
        return Estimate(mean, mean, mean)
    count = total**2 / sum(float((w * w).sum()) for _, w in parts)
    variance = sum(float(np.square((x - mean) * w).sum()) for x, w in parts) / total**2
    if values.dtype != bool:
        freedom = max(count - 1, 1)
        reach = student_95(freedom) * sqrt(variance * count / freedom + (outlier / count) ** 2)
        return Estimate(mean, mean - reach, mean + reach)
    if 0 < mean < 1:
        count = min(count, mean * (1 - mean) / variance)
    return Estimate(mean, *wilson_95(mean * count, count))
