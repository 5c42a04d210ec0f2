"""What the controls describe, and its test."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.choosing import Chosen
from pages.methods.traffic_boosting.declaration import AR
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.data.clock import Clock
from regcore.traffic.forecasts import Backtest, Recipe, backtest
from regcore.traffic.processes import best_predictor
from regcore.traffic.seasonal.blend import NAIVES, simple_forecasts
from regcore.traffic.seasonal.inputs import Pairs

ACTUAL = kit.Who("actual", "Actual", "data")
# Every forecaster but the best has the key by which a `Backtest` knows it.
LAST = kit.Who("persistence", "Last value", "rival")
MEAN = kit.Who("mean", "Training mean", "faint")
BEST = kit.Who("best", "Best in theory", "truth")
STRETCH = 40  # values that the main picture enlarges
_ONE_LEARNER = {"net": "One net", "linear": "One line", "steps": "One staircase"}


@dataclass(frozen=True)
class Problem(Chosen):
    """A series, where it is split, and how it is forecast."""

    n_training: int
    first_shown: int  # the place at which the enlarged stretch starts
    method: kit.Model
    settings: Settings
    horizon: int
    pca: bool
    hurst: float | None = None  # if the series is fractional Gaussian noise
    periods: tuple[int, ...] = ()  # the cycles in the training part, which give further baselines

    @cached_property
    def recipe(self) -> Recipe:
        built = self.method.estimator(self.settings)
        return Recipe(built.model, built.window, self.horizon, self.pca)

    @property
    def arguments(self) -> Settings:
        """Those with which `prepare` gives the windows: from the table, or else the bare values."""
        columns = {"target": self.rows.name, "task": "series", "time": self.time or True}
        if not self.rows.are_plain:
            columns |= {"target": "value", "time": True}
        return columns | {"window": self.recipe.span, "horizon": self.horizon}

    @property
    def single(self) -> kit.Who:
        return kit.Who("single", _ONE_LEARNER[self.settings["learner"]], "rival2")

    @property
    def baseline(self) -> kit.Model:
        span = self.recipe.span
        return replace(AR, name=f"Autoregression ({span})", in_files=f"Linear, AR({span})")

    def forecasts(self, trial: Backtest) -> dict[kit.Who, Array]:
        """Of the test part, by the method and by each yardstick."""
        found = {who: trial.forecasts[who.key] for who in (self.method, self.baseline, LAST, MEAN)}
        if self.hurst is not None:
            weights = best_predictor(self.hurst, self.recipe.span, self.horizon)[0]
            found[BEST] = trial.test.X @ weights
        return found | self.seasonal_naives(trial)

    def seasonal_naives(self, trial: Backtest) -> dict[kit.Who, Array]:
        if not self.periods:
            return {}
        pairs = Pairs(trial.test.at - self.horizon, np.full(len(trial.test.at), self.horizon))
        found = simple_forecasts(self.values, self.periods, pairs)
        return {who: found[who.key] for who in naives(self.periods, self.series.clock)}


def naives(periods: tuple[int, ...], clock: Clock) -> list[kit.Who]:
    """The seasonal naive forecast by each cycle."""
    names = (f"Seasonal naive ({clock.cycles.get(period, period)})" for period in periods)
    return [kit.Who(key, name, "rival3") for key, name in zip(NAIVES, names, strict=False)]


def outline(values: Array, limit: int = 500) -> Array:
    """At most `limit` places to draw, chosen so that no peak or trough is lost."""
    if len(values) <= limit:
        return np.arange(len(values))
    size = -(-2 * len(values) // limit)
    blocks = np.pad(values, (0, -len(values) % size), constant_values=np.nan).reshape(-1, size)
    low = np.argmin(np.nan_to_num(blocks, nan=np.inf), axis=1)
    high = np.argmax(np.nan_to_num(blocks, nan=-np.inf), axis=1)
    return np.unique(size * np.arange(len(blocks)) + np.array([low, high]))


def tested(problem: Problem) -> Backtest:
    return kit.remember_aside(_backtest, problem.values, problem.n_training, problem.recipe)


def _backtest(values: Array, n_training: int, recipe: Recipe) -> Backtest:
    with kit.progress("Boosting") as bar:
        trial = backtest(values, n_training, recipe, [bar])
    trial.fitted.booster.set_callbacks()
    return trial
