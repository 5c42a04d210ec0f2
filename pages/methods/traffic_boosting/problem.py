"""What the controls describe, and its test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.kit.display.figures import Role
from regcore.base.validation import Array
from regcore.data.series import Series
from regcore.traffic.forecasts import Backtest, Recipe, backtest
from regcore.traffic.processes import best_predictor

PERSISTENCE, MEAN, BEST = "Last value", "Training mean", "Best in theory"
STRETCH = 40  # values that the main picture enlarges
# The committee's name, and one member's
LEARNERS = {
    "net": ("Boosted nets", "One net"),
    "linear": ("Boosted lines", "One line"),
    "steps": ("Boosted steps", "One staircase"),
}


@dataclass(frozen=True)
class Problem:
    """A series, where it is split, and how it is forecast."""

    series: Series
    name: str
    time_column: str | None
    generated: bool
    n_training: int
    first_shown: int  # the place at which the enlarged stretch starts
    recipe: Recipe
    hurst: float | None  # if the series is fractional Gaussian noise
    seed: int

    @property
    def values(self) -> Array:
        return self.series.values

    @property
    def time_name(self) -> str:
        return self.time_column or ("time step" if self.generated else "row")

    @property
    def method(self) -> str:
        return LEARNERS[self.recipe.booster.learner][0]

    @property
    def single(self) -> str:
        return LEARNERS[self.recipe.booster.learner][1]

    @property
    def baseline(self) -> str:
        return f"Linear, AR({self.recipe.span})"

    def tested(self) -> Backtest:
        return kit.remember_aside(_backtest, self.values, self.n_training, self.recipe)

    def forecasts(self, trial: Backtest) -> list[tuple[Role, str, Array]]:
        """(role, name, forecasts of the test part) of the method and of each yardstick."""
        found: list[tuple[Role, str, Array]] = [
            ("method", self.method, trial.forecasts["boosted"]),
            ("baseline", self.baseline, trial.forecasts["ar"]),
            ("rival", PERSISTENCE, trial.forecasts["persistence"]),
            ("faint", MEAN, trial.forecasts["mean"]),
        ]
        if self.hurst is not None:
            weights = best_predictor(self.hurst, self.recipe.span, self.recipe.horizon)[0]
            found.append(("truth", BEST, trial.test.X @ weights))
        return found

    def times(self, positions: Array) -> Array:
        return self.series.clock.at(positions)

    def timed(self, table: pd.DataFrame, places: Array) -> pd.DataFrame:
        # Downloads take a first column called "row" for the numbers of the file's rows.
        name = "row (time)" if self.time_column == "row" else self.time_name
        return timed(table, self.series, places, name)

    def with_residuals(
        self, actual: Array, forecasts: dict[str, Array], name: str = ""
    ) -> pd.DataFrame:
        """The values, their forecasts, and the residuals of the method and of the baseline."""
        both = (self.method, self.baseline)
        table = pd.DataFrame(
            forecasts | {f"{who}: residual": actual - forecasts[who] for who in both}
        )
        table.insert(0, name or self.name, actual, allow_duplicates=True)
        return table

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


def _backtest(values: Array, n_training: int, recipe: Recipe) -> Backtest:
    with kit.progress("Boosting") as bar:
        trial = backtest(values, n_training, recipe, [bar])
    trial.fitted.booster.set_callbacks()
    return trial
