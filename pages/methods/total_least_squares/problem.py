"""What the controls describe, and the fits to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares import naming
from pages.methods.total_least_squares.declaration import (
    ABSOLUTE,
    CONVENTIONAL,
    ORDINARY,
    STANDARD_ERRORS,
    TOTAL,
)
from pages.methods.total_least_squares.errors import AssumedErrors
from regcore import ConventionalTLS, InputError, TotalLeastSquares
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements
from regcore.tables.table import listed

Fit = TotalLeastSquares | ConventionalTLS
_QUICK_ROWS, _FRESH_POINTS = 2000, 2000


@dataclass(frozen=True)
class Problem:
    """The points and their assumed errors. `data` has the edits and the shift; `design` has not."""

    source: kit.Data
    design: Design
    data: Measurements
    errors: AssumedErrors
    points: kit.Points | None  # if they can be edited
    shift: Array
    conventional: bool
    truth: NoisyRelation | None
    seed: int

    @property
    def names(self) -> list[str]:
        return [*self.design.inputs, self.design.target]

    @property
    def n_inputs(self) -> int:
        return len(self.design.inputs)

    @cached_property
    def method(self) -> kit.Model:
        """The model, under the name that it has with these errors."""
        if self.data.proportional:
            return replace(TOTAL, name="Weighted Deming")
        if len(self.data.sd) > 1 or self.data.corr.any():
            return replace(TOTAL, name="York")
        return (
            replace(TOTAL, in_files="TLS")
            if self.data.equal_errors
            else replace(TOTAL, name="Deming")
        )

    @property
    def settings(self) -> dict[str, Any]:
        """For Compare's entry, which takes only errors that are the same at every point."""
        return {"sd": tuple(self.data.sd[0].tolist()), "correlation": self.errors.correlation}

    @property
    def as_in_paper(self) -> bool:
        """Whether distances are perpendicular, and in the data's own units."""
        return self.data.equal_errors and not self.errors.stated

    @cached_property
    def rows(self) -> Design:
        """The design of `data`; the same one if no point has been moved."""
        if not (self.points and (self.points.n_edits or self.shift.any())):
            return self.design
        kept = self.design.take(np.maximum(self.points.ids, 0))
        # Groups are numbered afresh, as a script that reads these points will number them.
        groups = None if kept.groups is None else pd.factorize(kept.groups)[0]
        numbers = self.points.row_numbers(self.design.rows)
        return replace(kept, cells=self.data.X, y=self.data.y, rows=numbers, groups=groups)

    def labels(self, places: Array) -> list[str]:
        """What the points at these places are called, such as "row 7 (B-12)"."""
        return naming.labels(self.source.columns, self.rows.rows[places])

    def named(self, dots: fig.Trace, places: Array) -> fig.Trace:
        """The dots of a table's points, which say who they are when pointed at."""
        if self.truth:
            return dots
        return dots | {"hovertext": [*map(fig.plain, self.labels(places))], "hoverinfo": "text+x+y"}

    def fresh_points(self) -> Array:
        """More of the generated data, to test forecasts on."""
        assert self.truth
        return self.truth.draw(_FRESH_POINTS, self.seed + 10**6)[0] + self.shift

    def true_values(self, X: Array) -> Array:
        assert self.truth
        return (X - self.shift[:-1]) @ self.truth.coef + self.truth.intercept + self.shift[-1]


@dataclass(frozen=True)
class Fits:
    """The method and its baseline. `sloped` adds the paper's foil, and lacks any vertical fit."""

    total: TotalLeastSquares
    ordinary: TotalLeastSquares
    sloped: dict[kit.Who, Fit]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        if problem.data.proportional:
            _check_levels(problem)
        absolute, how = ABSOLUTE.value and problem.errors.stated, STANDARD_ERRORS.value
        asked = problem.data, absolute, how, problem.conventional
        slow = len(problem.data.Z) > _QUICK_ROWS or how == "jackknife"
        fits = kit.remember(_fit_all, *asked) if slow else _fit_all(*asked)
        named = zip((problem.method, ORDINARY, CONVENTIONAL), fits, strict=False)
        return cls(fits[0], fits[1], {who: fit for who, fit in named if fit.status_ != "vertical"})


def _check_levels(problem: Problem) -> None:
    """The estimator refuses these points too, but does not know their names."""
    Z = problem.data.Z
    if len(faulty := np.flatnonzero((Z < 0).any(axis=1) | ~Z.any(axis=1))):
        raise InputError(
            "Errors cannot be proportional to a negative value, and a point at 0 would have none. "
            f"Remove {listed(problem.labels(faulty))}, or switch off “Errors grow with the value”."
        )


def _fit_all(data: Measurements, absolute_sd: bool, how: str, conventional: bool) -> list[Any]:
    if how == "jackknife":
        with kit.progress("Leaving out each point in turn") as bar:
            total = data.total(bar, absolute_sd=absolute_sd, jackknife=True)
            fits = [total, data.ordinary(bar, jackknife=True)]
    else:
        order = 1 if how == "first" else 2
        fits = [data.total(absolute_sd=absolute_sd, se_order=order), data.ordinary()]
    return [*fits, ConventionalTLS().fit(data.X, data.y)] if conventional else fits
