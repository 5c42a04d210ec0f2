"""What the controls describe, and the fits to it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pages import kit
from pages.kit.display.figures import Role
from pages.methods.total_least_squares.errors import AssumedErrors
from regcore import ConventionalTLS, InputError, TotalLeastSquares
from regcore.base.validation import Array
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements

ORDINARY, CONVENTIONAL = "Least squares", "Conventional TLS"
_QUICK_ROWS, _FRESH_POINTS = 2000, 2000


@dataclass(frozen=True)
class Problem:
    """The points, their assumed errors, and how to show them."""

    data: Measurements
    names: list[str]  # of the inputs, then the target
    row_numbers: Array  # in the table; 0 for an added point
    points: kit.Points | None  # if they can be edited
    errors: AssumedErrors
    absolute_sd: bool
    truth: NoisyRelation | None
    seed: int
    shift: Array
    remark: str
    corrections: bool
    conventional: bool

    @property
    def n_inputs(self) -> int:
        return len(self.names) - 1

    @property
    def stated(self) -> bool:
        """Whether the sds are real uncertainties, not only a ratio."""
        return self.errors.stated

    @property
    def equal_errors(self) -> bool:
        return self.data.has_svd and not np.ptp(self.data.sd)

    @property
    def method(self) -> str:
        """What the fit is called under these assumptions."""
        if len(self.data.sd) > 1 or self.data.corr.any():
            return "York"
        return "TLS" if self.equal_errors else "Deming"

    def fresh_points(self) -> Array:
        """More of the generated data, to test forecasts on."""
        assert self.truth
        return self.truth.draw(_FRESH_POINTS, self.seed + 10**6)[0] + self.shift

    def true_values(self, X: Array) -> Array:
        assert self.truth
        return (X - self.shift[:-1]) @ self.truth.coef + self.truth.intercept + self.shift[-1]


@dataclass(frozen=True)
class Fits:
    """The method, its baseline, and the paper's foil where that applies."""

    total: TotalLeastSquares
    ordinary: TotalLeastSquares
    conventional: ConventionalTLS | None

    @classmethod
    def of(cls, problem: Problem) -> Self:
        arguments = (problem.data, problem.absolute_sd, problem.conventional)
        large = len(problem.data.Z) > _QUICK_ROWS
        return cls(*(kit.remember(_fit_all, *arguments) if large else _fit_all(*arguments)))

    def drawable(
        self, problem: Problem
    ) -> list[tuple[Role, str, TotalLeastSquares | ConventionalTLS]]:
        """(role, name, fit) of each fit that has slopes."""
        fits: list[tuple[Role, str, TotalLeastSquares | ConventionalTLS | None]] = [
            ("method", problem.method, self.total),
            ("baseline", ORDINARY, self.ordinary),
            ("rival", CONVENTIONAL, self.conventional),
        ]
        return [(role, name, fit) for role, name, fit in fits if fit and fit.status_ != "vertical"]

    def require_slopes(self) -> None:
        if self.total.status_ != "ok":
            raise InputError("There is nothing to show here until the fit has one finite slope.")


def _fit_all(
    data: Measurements, absolute_sd: bool, conventional: bool
) -> tuple[TotalLeastSquares, TotalLeastSquares, ConventionalTLS | None]:
    foil = ConventionalTLS().fit(data.X, data.y) if conventional else None
    return data.total(absolute_sd=absolute_sd), data.ordinary(), foil
