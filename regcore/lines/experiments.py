"""The comparisons that the total least squares page draws."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import special
from scipy.stats import spearmanr

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.lines.proportional import levels
from regcore.lines.solution import History
from regcore.lines.total_least_squares import TotalLeastSquares
from regcore.lines.uncertainties import Uncertainties, stated_uncertainties
from regcore.lines.york import YorkProblem


@dataclass(frozen=True)
class Measurements:
    """Points Z = [X y] with the errors assumed for them: one row of sds, or one per point."""

    Z: Array
    sd: Array  # (1 or m, n + 1)
    corr: Array  # (1 or m, n)
    fit_intercept: bool = True
    proportional: bool = False  # the sds are yet to be multiplied by each point's level

    @classmethod
    def of(
        cls, X: Array, y: Array, x_sd: Array, y_sd: Array, xy_corr: Array, fit_intercept: bool
    ) -> Self:
        """From the arguments of `TotalLeastSquares.fit`, shaped as `keywords` gives them."""
        return cls(np.column_stack([X, y]), np.column_stack([x_sd, y_sd]), xy_corr, fit_intercept)

    @property
    def keywords(self) -> dict[str, Array]:
        """The errors, as `TotalLeastSquares.fit` takes them."""
        return {"x_sd": self.sd[:, :-1], "y_sd": self.sd[:, -1], "xy_corr": self.corr}

    @property
    def X(self) -> Array:
        return self.Z[:, :-1]

    @property
    def y(self) -> Array:
        return self.Z[:, -1]

    @property
    def has_svd(self) -> bool:
        """Whether scaling the columns turns the fit into plain orthogonal regression."""
        shared = len(self.sd) == 1 and not self.proportional
        return shared and bool(self.sd.all()) and not self.corr.any()

    @property
    def equal_errors(self) -> bool:
        return self.has_svd and not np.ptp(self.sd)

    def rows(self, chosen: Array) -> Self:
        sd, corr = (part if len(part) == 1 else part[chosen] for part in (self.sd, self.corr))
        return replace(self, Z=self.Z[chosen], sd=sd, corr=corr)

    def edited(self, Z: Array, ids: Array) -> Self:
        """Points Z with the errors of rows `ids`; a negative id gets the median errors."""
        sd, corr = (
            part
            if len(part) == 1
            else np.vstack([part, np.median(part, axis=0)])[np.maximum(ids, -1)]
            for part in (self.sd, self.corr)
        )
        return replace(self, Z=Z, sd=sd, corr=corr)

    def with_equal_errors(self) -> Self:
        sd, corr = np.ones_like(self.sd[:1]), np.zeros_like(self.corr[:1])
        return replace(self, sd=sd, corr=corr, proportional=False)

    def as_weighted_by(self, fit: TotalLeastSquares) -> Self:
        """With proportional errors written out, at the levels that `fit` settled on."""
        if not self.proportional:
            return self
        factors = np.abs(levels(self.Z + fit.corrections_, self.errors))
        return replace(self, sd=self.sd * factors[:, None], proportional=False)

    def at_most(self, limit: int) -> Self:
        """A fixed random choice of `limit` points, if there are more."""
        if len(self.Z) <= limit:
            return self
        return self.rows(
            np.sort(np.random.default_rng(0).choice(len(self.Z), limit, replace=False))
        )

    def total(self, *callbacks: Any, **parameters: Any) -> TotalLeastSquares:
        if not len(self.Z):
            raise InputError("There are no points left. Add some, or undo.")
        parameters["error_model"] = "proportional" if self.proportional else "constant"
        model = TotalLeastSquares(fit_intercept=self.fit_intercept, **parameters)
        return model.set_callbacks(*callbacks).fit(self.X, self.y, **self.keywords).set_callbacks()

    def ordinary(self, *callbacks: Any, **parameters: Any) -> TotalLeastSquares:
        """Ordinary least squares is the case of exact inputs, and so gets standard errors too."""
        exact_inputs = np.eye(self.Z.shape[1])[-1:]
        return replace(self.with_equal_errors(), sd=exact_inputs).total(*callbacks, **parameters)

    @property
    def errors(self) -> Uncertainties:
        return stated_uncertainties(self.X.shape, **self.keywords)

    def distances(self, coef: Array, intercept: float) -> tuple[Array, Array]:
        """Each point's signed distance from a fit: vertically, and at its shortest in sds."""
        vertical = self.y - self.X @ coef - intercept
        with np.errstate(divide="ignore", invalid="ignore"):
            return vertical, vertical / np.sqrt(self.errors.residual_variance(coef))

    def objective_by_angle(self, degrees: Array, aspect: float) -> Array:
        """For a line: the least objective at each slope aspect * tan(degrees)."""
        Z = self.Z - self.Z.mean(axis=0) * self.fit_intercept
        problem = YorkProblem(Z[:, :1], Z[:, 1], self.errors, self.fit_intercept)
        return problem.chi2_by_angle(np.radians(degrees), aspect)


def distance_to_answer(history: History, coef: Array) -> Array:
    """Relative error of the slopes at each step, floored at rounding so that it has a logarithm."""
    return np.maximum(
        np.linalg.norm(history.coef - coef, axis=1) / (np.linalg.norm(coef) or 1), 1e-16
    )


def fans_out(data: Measurements, fit: TotalLeastSquares) -> bool:
    """Whether a line's residuals grow with the value, by Spearman's test at 1%, one-sided."""
    if data.Z.shape[1] > 2 or len(data.Z) < 10 or data.Z.min() < 0:
        return False
    level, size = data.X[:, 0] + fit.corrections_[:, 0], np.abs(data.y - fit.predict(data.X))
    if np.ptp(size) <= 1e-9 * np.ptp(data.y) or not np.ptp(level):
        return False
    return bool(spearmanr(level, size, alternative="greater").pvalue < 0.01)


def outliers(fit: TotalLeastSquares) -> Array:
    """The places of points so far out that under 5% of data sets would have one, worst first."""
    size = np.abs(fit.influence_["standardised residual"].to_numpy())
    tail = 1 - 0.025 / len(size)
    if fit.absolute_sd:
        limit = special.ndtri(tail)
    else:
        # Student's limit holds for a scatter that is measured without the point itself.
        t = special.stdtrit(fit.dof_ - 1, tail)
        limit = t * np.sqrt(fit.dof_ / (fit.dof_ - 1 + t**2))
    found = np.flatnonzero(size > limit)
    return found[np.argsort(-size[found])]


def batch_slopes(samples: Array, sd: Array, fit_intercept: bool) -> dict[str, Array]:
    """Slopes, shaped (n_samples, n), of each method on samples of [X y] with one sd per column."""
    mean = samples.mean(axis=1, keepdims=True) * fit_intercept
    centred = samples - mean
    scatter = centred.mT @ centred
    slopes = {
        "total": _smallest_direction(centred / sd) * sd[-1] / sd[:-1],
        "ordinary": (np.linalg.pinv(scatter[:, :-1, :-1]) @ scatter[:, :-1, -1:])[..., 0],
    }
    if fit_intercept:
        ones = np.ones((*samples.shape[:2], 1))
        slopes["conventional"] = _smallest_direction(np.concatenate([ones, samples], -1))[:, 1:]
    return slopes


def _smallest_direction(samples: Array) -> Array:
    normal = np.linalg.svd(np.linalg.qr(samples, mode="r")).Vh[:, -1]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.abs(normal[:, -1:]) > 0, -normal[:, :-1] / normal[:, -1:], np.nan)


def refitted_slopes(samples: Iterator[Measurements]) -> Iterator[tuple[Array, Array]]:
    """The (total, ordinary) slopes of each sample, one at a time; NaN where there are none."""
    for sample in samples:
        try:
            yield sample.total().coef_, sample.ordinary().coef_
        except InputError:
            missing = np.full(sample.X.shape[1], np.nan)
            yield missing, missing


def resampled_rows(n_points: int, n_samples: int) -> Array:
    """Row numbers for the bootstrap, shaped (n_samples, n_points)."""
    return np.random.default_rng(0).integers(n_points, size=(n_samples, n_points))


def error_ellipses(data: Measurements, n_corners: int = 33) -> Array:
    """Each point's one-sd error ellipse, shaped (m, n_corners, 2)."""
    turn = np.linspace(0, 2 * np.pi, n_corners)
    tilted = data.corr * np.cos(turn) + np.sqrt(1 - data.corr**2) * np.sin(turn)
    x = data.X + data.sd[:, :1] * np.cos(turn)
    return np.stack([x, data.y[:, None] + data.sd[:, 1:] * tilted], axis=-1)
