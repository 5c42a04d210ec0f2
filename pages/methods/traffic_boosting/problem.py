"""What the controls describe, and its test."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.declaration import AR
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.data.series import Series
from regcore.traffic.forecasts import Backtest, Recipe, backtest
from regcore.traffic.processes import best_predictor

ACTUAL = kit.Who("actual", "Actual", "data")
# Every forecaster but the best has the key by which a `Backtest` knows it.
LAST = kit.Who("persistence", "Last value", "rival")
MEAN = kit.Who("mean", "Training mean", "faint")
BEST = kit.Who("best", "Best in theory", "truth")
STRETCH = 40  # values that the main picture enlarges
_ONE_LEARNER = {"net": "One net", "linear": "One line", "steps": "One staircase"}


@dataclass(frozen=True)
class Problem:
    """A series, where it is split, and how it is forecast."""

    source: kit.Data
    series: Series
    name: str
    time: str | None  # the column that orders it
    hurst: float | None  # if the series is fractional Gaussian noise
    n_training: int
    first_shown: int  # the place at which the enlarged stretch starts
    method: kit.Model
    settings: Settings
    horizon: int
    pca: bool

    @cached_property
    def recipe(self) -> Recipe:
        built = self.method.estimator(self.settings)
        return Recipe(built.model, built.window, self.horizon, self.pca)

    @property
    def arguments(self) -> Settings:
        """Those with which `prepare` gives the windows of the backtest."""
        columns = {"target": self.name, "task": "series", "time": self.time or True}
        return columns | {"window": self.recipe.span, "horizon": self.horizon}

    @property
    def values(self) -> Array:
        return self.series.values

    @property
    def time_name(self) -> str:
        return self.time or ("time step" if self.source.generated else "row")

    @property
    def single(self) -> kit.Who:
        return kit.Who("single", _ONE_LEARNER[self.settings["learner"]], "rival2")

    @property
    def baseline(self) -> kit.Model:
        return replace(AR, name=f"Linear, AR({self.recipe.span})")

    def forecasts(self, trial: Backtest) -> dict[kit.Who, Array]:
        """Of the test part, by the method and by each yardstick."""
        found = {who: trial.forecasts[who.key] for who in (self.method, self.baseline, LAST, MEAN)}
        if self.hurst is not None:
            weights = best_predictor(self.hurst, self.recipe.span, self.horizon)[0]
            found[BEST] = trial.test.X @ weights
        return found

    def times(self, positions: Array) -> Array:
        return self.series.clock.at(positions)

    def timed(self, table: pd.DataFrame, places: Array) -> pd.DataFrame:
        # Downloads take a first column called "row" for the numbers of the file's rows.
        name = "row (time)" if self.time == "row" else self.time_name
        return timed(table, self.series, places, name)

    def time_axis(self, first: float, last: float, **more: object) -> fig.Figure:
        """An axis between two places in the series."""
        span = self.times(np.array([first, last]))
        kind = "date" if self.series.clock.unit else "linear"
        return fig.axis(self.time_name) | {"range": span, "type": kind, "zeroline": False, **more}


def outline(values: Array, limit: int = 500) -> Array:
    """At most `limit` places to draw, chosen so that no peak or trough is lost."""
    if len(values) <= limit:
        return np.arange(len(values))
    size = -(-2 * len(values) // limit)
    blocks = np.pad(values, (0, -len(values) % size), constant_values=np.nan).reshape(-1, size)
    low = np.argmin(np.nan_to_num(blocks, nan=np.inf), axis=1)
    high = np.argmax(np.nan_to_num(blocks, nan=-np.inf), axis=1)
    return np.unique(size * np.arange(len(blocks)) + np.array([low, high]))


def timed(table: pd.DataFrame, series: Series, places: Array, name: str) -> pd.DataFrame:
    """`table` with the time of each of its rows in front."""
    times = series.clock.at(places)
    if not series.clock.unit and np.all((times % 1 == 0) & (np.abs(times) < 2**53)):
        times = times.astype(np.int64)
    return pd.concat([pd.Series(times, name=name), table], axis=1)


def tested(problem: Problem) -> Backtest:
    return kit.remember_aside(_backtest, problem.values, problem.n_training, problem.recipe)


def _backtest(values: Array, n_training: int, recipe: Recipe) -> Backtest:
    with kit.progress("Boosting") as bar:
        trial = backtest(values, n_training, recipe, [bar])
    trial.fitted.booster.set_callbacks()
    return trial
