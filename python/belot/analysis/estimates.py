"""Weighted means and their 95% intervals, gathered batch by batch in constant memory."""

from statistics import NormalDist

import numpy as np

from belot.analysis.evidence import Weights
from belot.analysis.models.real_play import Reals

Z_95 = NormalDist().inv_cdf(0.975)


def student_95(freedom: float) -> float:
    """Student's counterpart of `Z_95`, by a series that is within 2% from two degrees up."""
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4


class Means:
    """The weighted means of an array of quantities, with samples on the last axis."""

    def __init__(self) -> None:
        self._weight = self._squared_weight = 0.0
        self._sums: Reals | float = 0.0

    def add(self, samples: Reals, weights: Weights) -> None:
        """Take in a batch."""
        squared = weights**2
        terms = (samples * weights, samples * squared, samples**2 * squared)
        self._sums = self._sums + np.stack([term.sum(axis=-1) for term in terms])
        self._weight += float(weights.sum())
        self._squared_weight += float(squared.sum())

    @property
    def means(self) -> Reals:
        """The estimate of each quantity."""
        means: Reals = np.asarray(self._sums)[0] / self._weight
        return means

    @property
    def effective_samples(self) -> float:
        """How many samples of equal weight would be as precise."""
        return self._weight**2 / self._squared_weight

    def half_widths(self, surprise: float) -> Reals:
        """How far each interval reaches either way.

        Samples that all agree say nothing of a rare deal that is different, so the interval allows
        for one more sample that is off by `surprise`.
        """
        _, linear, quadratic = np.asarray(self._sums)
        means, count = self.means, self.effective_samples
        scatter = np.maximum(0, quadratic - 2 * means * linear + means**2 * self._squared_weight)
        freedom = max(count - 1, 1)
        variance = scatter / self._weight**2 * count / freedom + (surprise / count) ** 2
        widths: Reals = student_95(freedom) * np.sqrt(variance)
        return widths
