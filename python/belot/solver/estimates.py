"""Weighted means and their 95% intervals, gathered batch by batch in constant memory."""

from functools import reduce
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot.exports import public

Reals = NDArray[np.float64]

Z_95 = 1.9599639845400536
_SUMMED_AT_ONCE = 8192


def student_95(freedom: float) -> float:
    """Student's counterpart of `Z_95`, by a series that is within 2% from two degrees up."""
    return reduce(lambda sum, term: sum / freedom + term, (1.59, 2.556, 2.823, 2.372, Z_95))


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
    extra = Z_95**2 / count
    centre, reach = mean + extra / 2, sqrt(extra * (mean * (1 - mean) + extra / 4))
    low, high = (centre - reach) / (1 + extra), (centre + reach) / (1 + extra)
    return Estimate(mean, low if mean > 0 else 0.0, high if mean < 1 else 1.0)


class JointEstimate(NamedTuple):
    """Some means, with the covariance of their errors."""

    means: Reals
    covariance: Reals

    def part(self, rows: slice) -> "JointEstimate":
        """Some of the means."""
        return JointEstimate(self.means[rows], self.covariance[rows, rows])

    def mixed(self, shares: Reals) -> "JointEstimate":
        """The means as equal parts, one for each of `shares`, summed by those shares."""

        def mix(values: Reals) -> Reals:
            parts = np.stack(np.split(values, len(shares)), axis=-1)
            mixed: Reals = (parts * shares).sum(axis=-1)
            return mixed

        return JointEstimate(mix(self.means), mix(mix(self.covariance).T))

    def errors(self) -> Reals:
        """The standard error of each mean."""
        return np.sqrt(np.maximum(self.covariance.diagonal(), 0))

    def gap_errors(self, row: int) -> Reals:
        """The standard error of each mean's difference from the one in `row`."""
        variances = self.covariance.diagonal()
        gaps = variances + variances[row] - 2 * self.covariance[row]
        errors: Reals = np.sqrt(np.maximum(gaps, 0))
        return errors


class Means:
    """The weighted means of an array of quantities, with samples on the last axis."""

    def __init__(self) -> None:
        self._first: Reals | None = None
        self._sums: Reals | float = 0.0
        self._weight = 0.0

    def add(self, samples: Reals, weights: Reals) -> Reals:
        """Take in a batch, and give each sample's offset from the first one."""
        if self._first is None:
            self._first = samples[..., :1]
        offsets = samples - self._first  # So a quantity that never varies comes out exact.
        self._sums = self._sums + (offsets * weights).sum(axis=-1)
        self._weight += float(weights.sum())
        return offsets

    @property
    def means(self) -> Reals:
        """The estimate of each quantity."""
        assert self._first is not None
        return self._first[..., 0] + self._sums / self._weight


class Moments(Means):
    """The same for a row of quantities, with the errors of those means.

    Attributes:
        differ: For each two quantities, whether any sample told them apart.
        vary: For each, whether it took more than one value.
    """

    def __init__(self, quantities: int) -> None:
        super().__init__()
        self._squared_weight = 0.0
        self._linear, self._quadratic = np.zeros(quantities), np.zeros((quantities, quantities))
        self.vary, self.differ = self._linear != 0, self._quadratic != 0

    def add(self, samples: Reals, weights: Reals) -> Reals:
        """Take in a batch, and give each sample's offset from the first one."""
        offsets = super().add(samples, weights)
        weighted = offsets * weights
        self._squared_weight += float((weights * weights).sum())
        self._linear += (weighted * weights).sum(axis=-1)
        # Not a matrix product, whose last digits depend on the processor.
        self._quadratic += (weighted[:, None] * weighted).sum(axis=-1)
        self.vary |= offsets.any(axis=-1)
        self.differ |= (samples[:, None] != samples).any(axis=-1)
        return offsets

    @property
    def effective_samples(self) -> float:
        """How many samples of equal weight would be as precise."""
        return self._weight * self._weight / self._squared_weight

    @property
    def errors_in_95(self) -> float:
        """How many standard errors a 95% interval reaches either way."""
        return student_95(max(self.effective_samples - 1, 1))

    def estimate(self, surprises: Reals) -> JointEstimate:
        """The means and their errors.

        Samples say nothing of a rare deal unlike them all, so each quantity is allowed one more
        sample that is off by its entry in `surprises`. Those that never differed share theirs.
        """
        shifts, count = np.asarray(self._sums) / self._weight, self.effective_samples
        crossed = shifts[:, None] * self._linear
        scatter = (
            self._quadratic
            - (crossed + crossed.T)
            + shifts[:, None] * shifts * self._squared_weight
        )
        rare = surprises[:, None] * surprises * ~self.differ / (count * count)
        return JointEstimate(self.means, scatter / self._squared_weight / max(count - 1, 1) + rare)
