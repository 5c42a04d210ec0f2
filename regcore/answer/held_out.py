"""Each row as it is seen by a fit that it had no part in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from regcore.answer.fitted import Fitted
from regcore.answer.uncertainty import Calibration, Interval
from regcore.base.validation import Array
from regcore.data.design import Design


@dataclass(frozen=True, eq=False)
class HeldOut:
    """`rows` are the test rows of all the folds. `folds` says which of `fits` held each out."""

    rows: Design
    folds: Array
    fits: Sequence[Fitted]

    def at_most(self, limit: int) -> Self:
        """With at most so many rows of each fold."""
        each = (np.flatnonzero(self.folds == k) for k in range(len(self.fits)))
        places = np.concatenate([self.rows.at_most(limit, fold) for fold in each])
        return replace(self, rows=self.rows.take(places), folds=self.folds[places])

    def by_own_fit(self, method: Callable[[Fitted, Array], Array], cells: Array) -> Array:
        """For these rows' cells, or altered ones. The rows stand fold by fold."""
        answers = (method(fit, cells[self.folds == k]) for k, fit in enumerate(self.fits))
        return np.concatenate(list(answers))

    @cached_property
    def actual(self) -> Array:
        return self.rows.named(self.rows.y) if self.rows.classes else self.rows.y

    @cached_property
    def is_of_class(self) -> Array:
        """A column for each class."""
        return self.actual[:, None] == np.array(self.rows.classes)

    @cached_property
    def predicted(self) -> Array:
        return self.by_own_fit(Fitted.predict, self.rows.cells)

    @cached_property
    def residuals(self) -> Array:
        return self.actual - self.predicted

    def interval(self, level: float, known: Array | slice = slice(None)) -> Interval:
        """From the residuals of the `known` rows."""
        groups = None if self.rows.groups is None else self.rows.groups[known]
        return Interval.of(self.predicted[known], self.residuals[known], groups, level)

    def covered(self, level: float) -> Array:
        """Whether each row is within an interval set by the other folds, or in time, earlier ones.

        Rows for which those folds give no finite interval are left out.
        """
        inside: list[bool] = []
        for fold in range(int(self.rows.ordered), len(self.fits)):
            own = self.folds == fold
            interval = self.interval(level, self.folds < fold if self.rows.ordered else ~own)
            if np.isfinite(interval.size):
                inside += [*(np.abs(self.residuals[own]) <= interval.reach(self.predicted[own]))]
        return np.array(inside, bool)

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.of(self._scores, self.is_of_class)

    @cached_property
    def chances(self) -> Array:
        return self.calibration.chances(self._scores)

    @cached_property
    def table(self) -> pd.DataFrame:
        """The worst miss first."""
        table = {"row": self.rows.rows, "actual": self.actual, "predicted": self.predicted}
        if self.rows.classes:
            table["probability of actual"] = merit = self.chances[self.is_of_class]
        else:
            table["residual"], merit = self.residuals, -np.abs(self.residuals)
        return pd.DataFrame(table).iloc[np.argsort(merit, kind="stable")].reset_index(drop=True)

    @cached_property
    def _scores(self) -> Array:
        return self.by_own_fit(Fitted.scores, self.rows.cells)
