"""Boosting and its baselines on one series: tested on its later part, and run past its end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.decomposition import PCA

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.scores import Gap, losses
from regcore.data.windows import (
    Windows,
    carried_forward,
    lag_windows,
    split_by_time,
    usable_windows,
)
from regcore.traffic.boosting import BoostedRegressor

_STRETCHES = 10


@dataclass(frozen=True)
class Recipe:
    """How to forecast. With `pca`, twice the window is compressed to `window` components."""

    booster: BoostedRegressor
    window: int = 7
    horizon: int = 1
    pca: bool = False

    @property
    def span(self) -> int:
        """How many past values a forecast sees. The AR baseline is given just as many."""
        return self.window * (2 if self.pca else 1)


class Forecaster:
    """A recipe and its AR baseline, fitted to some windows."""

    def __init__(self, recipe: Recipe, train: Windows, callbacks: Sequence[Any] = ()) -> None:
        self.pca, self.n_inputs = None, train.X.shape[1]
        if recipe.pca and np.ptp(train.X, axis=0).any():
            self.pca = PCA(min(recipe.window, len(train.y) - 1), svd_solver="full").fit(train.X)
            # The booster would standardise a component that is only rounding error into an input.
            sizes = self.pca.singular_values_
            self.n_inputs = int(np.sum(sizes > 1e-10 * sizes[0]))
        self.booster: BoostedRegressor = clone(recipe.booster)
        self.booster.set_callbacks(*callbacks).fit(self._inputs(train.X), train.y)
        self.autoregression = BoostedRegressor(n_estimators=1).fit(train.X, train.y)

    def predict(self, X: Array) -> Array:
        return self.booster.predict(self._inputs(X))

    def first_round(self, X: Array) -> Array:
        """The forecast of one learner, without boosting."""
        return next(self.booster.staged_predict(self._inputs(X)))

    def staged(self, X: Array) -> Array:
        """One row of forecasts for each round kept."""
        return np.array(list(self.booster.staged_predict(self._inputs(X))))

    def _inputs(self, X: Array) -> Array:
        return self.pca.transform(X)[:, : self.n_inputs] if self.pca else X


@dataclass(frozen=True)
class Scores:
    """The paper's three measures. ISNR is NaN if the targets do not vary."""

    mse: float
    isnr: float
    largest: float


def scores(actual: Array, forecast: Array) -> Scores:
    """Mean squared error, its ratio to the targets' variance, and the largest error."""
    misses = np.abs(actual - forecast)
    mse = float(np.mean(misses**2))
    return Scores(mse, mse / float(actual.var()) if np.ptp(actual) else np.nan, float(misses.max()))


@dataclass(frozen=True)
class Backtest:
    """Forecasts of the test part, by "boosted", "single", "ar", "persistence" and "mean"."""

    train: Windows
    test: Windows
    fitted: Forecaster
    forecasts: dict[str, Array]
    staged: Array  # the boosted ones after each round that was kept

    def scores(self, who: str) -> Scores:
        return scores(self.test.y, self.forecasts[who])

    def mse_by_round(self, part: Windows) -> Array:
        staged = self.staged if part is self.test else self.fitted.staged(part.X)
        return np.mean((staged - part.y) ** 2, axis=1)

    @property
    def gap(self) -> Gap:
        """By how much boosting's squared error exceeds AR's.

        Neighbouring errors are related, so the margin comes from the means of ten stretches.
        """
        each = np.array([losses(self.test.y, self.forecasts[who]) for who in ("boosted", "ar")])
        stretches = np.array_split(each, min(_STRETCHES, len(self.test.y)), axis=1)
        ours, theirs = np.transpose([stretch.mean(axis=1) for stretch in stretches])
        return Gap.between(ours, theirs)

    @property
    def share_out_of_range(self) -> float:
        """The share of test targets that lie beyond every training target."""
        return float(
            np.mean((self.test.y < self.train.y.min()) | (self.test.y > self.train.y.max()))
        )


def backtest(
    values: Array, n_training: int, recipe: Recipe, callbacks: Sequence[Any] = ()
) -> Backtest:
    """Fit everything on the first `n_training` values, and forecast each of the others."""
    train, test = split_by_time(values, n_training, recipe.span, recipe.horizon)
    fitted = Forecaster(recipe, train, callbacks)
    staged = fitted.staged(test.X)
    forecasts = {
        "boosted": staged[-1],
        "single": staged[0],
        "ar": fitted.autoregression.predict(test.X),
        "persistence": test.X[:, -1],
        "mean": np.full(len(test.y), train.y.mean()),
    }
    return Backtest(train, test, fitted, forecasts, staged)


def rolling_errors(values: Array, recipe: Recipe, n_folds: int) -> Array:
    """Mean squared errors, by fold and by the most rounds allowed.

    The folds divide the later half of `values`, and each is forecast from all that came before.
    """
    values = values[np.argmax(np.isfinite(values)) :]
    ends = np.linspace(len(values) / 2, len(values), n_folds + 1).round().astype(int)
    errors = []
    for start, end in pairwise(ends):
        trial = backtest(values[:end], start, recipe)
        staged = trial.mse_by_round(trial.test)
        errors.append(np.pad(staged, (0, recipe.booster.n_estimators - len(staged)), "edge"))
    return np.array(errors)


def applied(fitted: Forecaster, recipe: Recipe, values: Array) -> tuple[Windows, dict[str, Array]]:
    """The "boosted" and "ar" forecasts of another series, up to a horizon past its end."""
    if len(values) < recipe.span:
        raise InputError(
            f"A forecast needs the {recipe.span} values before it, and this series has "
            f"{len(values)}. Bring a longer one, or shorten the window."
        )
    padded = np.r_[values, np.full(recipe.horizon, np.nan)]
    X = lag_windows(carried_forward(padded), window=recipe.span, horizon=recipe.horizon)[0]
    at = np.arange(len(padded) - len(X), len(padded))
    windows = Windows(X, padded[at], at)
    return windows, {"boosted": fitted.predict(X), "ar": fitted.autoregression.predict(X)}


@dataclass(frozen=True)
class Outlook:
    """A forecast past the end, and the sizes of the errors made as far ahead in the test part."""

    value: float
    held_out_misses: Array

    def margin(self, level: float) -> float:
        """The size that a share `level` of errors stay within; NaN if too few were seen to say."""
        rank = int(np.ceil(level * (len(self.held_out_misses) + 1) - 1e-9))
        enough = rank <= len(self.held_out_misses)
        return float(np.sort(self.held_out_misses)[rank - 1]) if enough else np.nan


def outlooks(
    values: Array, n_training: int, recipe: Recipe, n_steps: int
) -> Iterator[dict[str, Outlook]]:
    """The "boosted" and "ar" outlook for each step past the end, as far as can be tested.

    Every horizon has its own model. Its errors come from a fit to the training part, and its
    forecast from a second fit to the whole series.
    """
    latest = carried_forward(values)[None, -recipe.span :]
    for horizon in range(1, n_steps + 1):
        try:
            trial = backtest(values, n_training, replace(recipe, horizon=horizon))
        except InputError:
            if horizon == 1:
                raise
            return
        final = Forecaster(recipe, usable_windows(values, recipe.span, horizon))
        ahead = {"boosted": final.predict(latest), "ar": final.autoregression.predict(latest)}
        yield {
            who: Outlook(float(value[0]), np.abs(trial.test.y - trial.forecasts[who]))
            for who, value in ahead.items()
        }
