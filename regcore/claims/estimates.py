"""Measured figures with their 95% intervals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


@dataclass(frozen=True)
class Estimate:
    """A figure from `n` repeats. One that involves no chance has no interval."""

    value: float
    low: float | None = None
    high: float | None = None
    n: int = 1

    @property
    def interval(self) -> tuple[float, float]:
        if self.low is None or self.high is None:
            return self.value, self.value
        return self.low, self.high


def exact(value: float) -> Estimate:
    return Estimate(float(value))


def mean_of(values: ArrayLike) -> Estimate:
    """The mean over repeats, with Student's interval. Pass differences to compare in pairs."""
    sample = np.ravel(values).astype(float)
    if len(sample) == 1:
        return exact(sample[0])
    reach = stats.t.ppf(0.975, len(sample) - 1) * stats.sem(sample)
    mean = sample.mean()
    return Estimate(float(mean), float(mean - reach), float(mean + reach), len(sample))


def median_of(values: ArrayLike) -> Estimate:
    """The median, for heavy tails, between order statistics. Below six repeats, their range."""
    ordered = np.sort(np.ravel(values)).astype(float)
    rank = max(int(stats.binom.ppf(0.025, len(ordered), 0.5)), 1)
    low, high = ordered[rank - 1], ordered[-rank]
    return Estimate(float(np.median(ordered)), float(low), float(high), len(ordered))


def ratio_of(above: ArrayLike, below: ArrayLike) -> Estimate:
    """The geometric mean of paired ratios of positive figures, such as times."""
    logs = mean_of(np.log(np.asarray(above, float) / np.asarray(below, float)))
    if logs.n == 1:
        return exact(np.exp(logs.value))
    low, high = np.exp(logs.interval)
    return Estimate(float(np.exp(logs.value)), float(low), float(high), logs.n)


def share_of(successes: ArrayLike) -> Estimate:
    """The percentage of trials that succeeded, with Wilson's interval."""
    trials = np.ravel(successes).astype(bool)
    low, high = stats.binomtest(int(trials.sum()), len(trials)).proportion_ci(method="wilson")
    return Estimate(float(100 * trials.mean()), float(100 * low), float(100 * high), len(trials))
