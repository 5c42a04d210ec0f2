"""Total least squares with an exact constant column, and its Deming and York forms."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import InputError
from regcore.base.numerics import exact_mean
from regcore.base.progress import Report, reporting, with_callbacks
from regcore.base.validation import Array, as_floats, check_choice, check_magnitude, check_number
from regcore.lines.assessment import JACKKNIFE_GROUPS, ReadingError, Residuals, jackknifed
from regcore.lines.iterations import conventional_iteration, paper_iteration
from regcore.lines.linear_fit import LinearFit, closed_form, reaches
from regcore.lines.orthogonal import best_normal, exact_relations, triangle
from regcore.lines.proportional import check_proportional, levels, reweighted
from regcore.lines.solution import History, history_of
from regcore.lines.standard_errors import Precision
from regcore.lines.uncertainties import Uncertainties, stated_uncertainties
from regcore.lines.york import YorkProblem


class TotalLeastSquares(LinearFit):
    """A line or plane through points that have errors in X as well as in y.

    Minimises the sum of squared corrections that put every point on the fit, each measured
    against its stated uncertainty. With none stated this is orthogonal regression; with one per
    column, Deming regression; with one per cell, York's fit. It estimates the relation between
    the true values. Ordinary least squares forecasts y from a noisy x better.

    Parameters
    ----------
    error_model : {"constant", "proportional"}, default="constant"
        "proportional" is Linnet's weighted Deming regression, for one input and values of 0 or
        more. Each point's sds are multiplied by its estimated true level, so `x_sd` and `y_sd`
        are coefficients of variation.
    solver : {"svd", "iterative"}, default="svd"
        "iterative" is the paper's fixed-point iteration, checked against the SVD. Per-point,
        correlated or zero uncertainties have no SVD, and always use York's iteration.
    fit_intercept : bool, default=True
        If False the fit passes through the origin.
    absolute_sd : bool, default=False
        If False the stated uncertainties count only relative to each other, and standard errors
        are scaled by the observed scatter. If True they are taken at face value.
    se_order : {2, 1}, default=2
        Order of the standard errors. 1 matches York's published values and ODRPACK, and is too
        small when the errors in X are large.
    jackknife : bool, default=False
        Take the standard errors and intervals from refits that each leave out a point, or one of
        200 groups if there are more points than that. They do not rely on the stated errors' sizes.
    move_origin : bool, default=True
        Run the paper's iteration about an origin below the centroid. If False it runs as
        printed, and crawls or fails when the fit passes near the origin.
    tol : float, default=1e-12
        Relative change at which an iteration stops.
    max_iter : int, default=5000

    Attributes
    ----------
    coef_, coef_se_ : ndarray of shape (n_features,)
        Slopes and their standard errors. A value that does not exist is NaN.
    intercept_, intercept_se_ : float
    covariance_ : ndarray of shape (n_features + 1, n_features + 1)
        Of the intercept, which comes first, and the slopes.
    chi2_, dof_, reduced_chi2_ : float, int, float
        The minimised sum, points minus parameters, and their ratio (the MSWD).
    chi2_pvalue_ : float
        The chance of so large a ``chi2_`` if the stated uncertainties are right. NaN if none were.
    sigma0_ : float
        The unit-weight standard error, ``sqrt(reduced_chi2_)``.
    corrections_ : ndarray of shape (n_samples, n_features + 1)
        What moves each row of [X y] onto the fit.
    influence_ : DataFrame of shape (n_samples, 3)
        Each row's "standardised residual", "leverage" and "Cook's distance", as in a weighted
        least squares fit through the corrected points.
    normal_, offset_ : ndarray of shape (n_features + 1,), float
        The fit as ``normal_ @ [x, y] = offset_``, which also describes a vertical one.
    status_ : {"ok", "vertical", "non_unique"}
        Anything but "ok" comes with a `DegenerateFitWarning`. A vertical fit cannot predict.
    history_ : History
        Arrays ``coef``, ``intercept`` and ``objective``, with one row per step.
    n_iter_, converged_ : int, bool

    Notes
    -----
    ``corrections_`` is as large as the data, and ``influence_`` grows with them too. No method
    needs either, so ``del fit.corrections_, fit.influence_`` leaves a fit that is small to store.

    References
    ----------
    York, Evensen, Martínez and De Basabe Delgado (2004), Am. J. Phys. 72, 367.
    Linnet (1990), Statistics in Medicine 9, 1463.

    Examples
    --------
    >>> fit = TotalLeastSquares().fit([[1], [2], [6]], [2, 6, 1])
    >>> round(fit.intercept_, 6), fit.coef_.round(6)
    (6.0, array([-1.]))
    """

    def __init__(
        self,
        *,
        error_model: str = "constant",
        solver: str = "svd",
        fit_intercept: bool = True,
        absolute_sd: bool = False,
        se_order: int = 2,
        jackknife: bool = False,
        move_origin: bool = True,
        tol: float = 1e-12,
        max_iter: int = 5000,
    ) -> None:
        self.error_model = error_model
        self.solver = solver
        self.fit_intercept = fit_intercept
        self.absolute_sd = absolute_sd
        self.se_order = se_order
        self.jackknife = jackknife
        self.move_origin = move_origin
        self.tol = tol
        self.max_iter = max_iter

    @with_callbacks
    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        x_sd: ArrayLike | None = None,
        y_sd: ArrayLike | None = None,
        xy_corr: ArrayLike | None = None,
    ) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of shape (n_samples,).

        `x_sd` and `y_sd` are the errors' standard deviations, and `xy_corr` the correlation of
        each predictor's error with y's. Each is a number, one per column, or one per cell.
        """
        check_choice("se_order", self.se_order, (2, 1))
        check_choice("error_model", self.error_model, ("constant", "proportional"))
        for name in ("fit_intercept", "absolute_sd", "jackknife", "move_origin"):
            check_choice(name, getattr(self, name), (True, False))
        Z = self._checked_points(X, y, self.fit_intercept)
        errors = stated_uncertainties((len(Z), Z.shape[1] - 1), x_sd, y_sd, xy_corr)
        if self.absolute_sd and x_sd is None:
            raise InputError("absolute_sd needs uncertainties: pass x_sd and y_sd to fit.")
        if proportional := self.error_model == "proportional":
            check_proportional(Z, errors)
        centre = exact_mean(Z) if self.fit_intercept else np.zeros(Z.shape[1])
        Z -= centre
        if not Z.any():
            raise InputError("All the points coincide, so they have no direction. Add others.")

        most_steps = self.max_iter + (JACKKNIFE_GROUPS if self.jackknife else 0)
        with reporting(self, most_steps) as report:
            if not proportional and (sd := errors.column_sd) is not None:
                normal, level = self._fit_orthogonal(Z, centre, sd, report)
            else:
                normal, level = self._fit_york(Z, centre, errors, report)
            if self.status_ != "vertical":
                normal = np.append(-self.coef_, 1.0)
            self._assess(Z, centre, errors, Z @ normal - level, normal, report)
        length = np.linalg.norm(normal)
        self.normal_, self.offset_ = normal / length, float((normal @ centre + level) / length)
        known = x_sd is not None and self.dof_ > 0
        self.chi2_pvalue_ = float(special.chdtrc(self.dof_, self.chi2_)) if known else np.nan
        return self

    def conf_int(self, *, level: float = 0.95) -> Array:
        """Confidence limits: a row (low, high) for the intercept, and one for each slope."""
        check_number("level", level, above=0, below=1)
        check_is_fitted(self)
        width = self._precision.reach(level) * np.r_[self.intercept_se_, self.coef_se_]
        return np.r_[self.intercept_, self.coef_][:, None] + np.outer(width, [-1, 1])

    def confidence_band(self, X: ArrayLike, *, level: float = 0.95) -> tuple[Array, Array]:
        """Pointwise (low, high) limits for the true relation at each row of X."""
        check_number("level", level, above=0, below=1)
        rows = self._checked_rows(X)
        check_magnitude(rows, smallest=0)
        middle = rows @ self.coef_ + self.intercept_
        width = self._precision.reach(level) * self._precision.standard_error(rows)
        return middle - width, middle + width

    def inverse_predict(
        self, y: ArrayLike, *, y_sd: ArrayLike | None = None, level: float = 0.95
    ) -> tuple[Array, Array, Array]:
        """For a line: the x of each newly measured y, with Fieller's (low, high) limits.

        `y_sd` is the standard deviation of those measurements. By default it is what the fit found
        for y's errors at that height. The limits are infinite if the slope could be 0.
        """
        check_number("level", level, above=0, below=1)
        check_is_fitted(self)
        if len(self.coef_) > 1 or self.status_ != "ok" or not self.coef_[0]:
            raise InputError("x can be read back only from a sloping line with one input.")
        measured = as_floats(y, "y must hold real numbers.").ravel()
        x = (measured - self.intercept_) / self.coef_[0]
        given = self._reading_error.at(x, measured) if y_sd is None else y_sd
        sd = as_floats(given, "y_sd must hold real numbers.").ravel()
        if not np.isfinite(measured).all() or len(sd) not in (1, len(x)) or (sd < 0).any():
            raise InputError("Give finite values of y, and one y_sd of 0 or more, or one for each.")
        rise = self.coef_[0] * (x - self._precision.pivot[0])
        low, high = self._precision.fieller(rise, self.coef_[0], sd**2, level)
        return x, low, high

    def _fit_orthogonal(
        self, Z: Array, centre: Array, sd: Array, report: Report
    ) -> tuple[Array, float]:
        """Returns the SVD's normal, and the fit's height above the centre."""
        R = triangle(Z) / sd
        normal, status = best_normal(R)
        minimum = float(np.sum((R @ normal) ** 2))
        origin = np.zeros_like(centre)  # of the iteration, seen from the centre
        if self.solver == "svd" or status != "ok":
            history, settled = closed_form(normal, minimum), True
        elif not self.fit_intercept:
            # b.z = 1 cannot pass through the origin; without a constant the older form is exact.
            history, settled = conventional_iteration(R, False, self.tol, self.max_iter, report)
        else:
            if self.move_origin:
                origin[-1] = -sd[-1] * np.sqrt(np.sum(R**2) / len(Z))
            else:
                origin = -centre
            history, settled = paper_iteration((Z - origin) / sd, self.tol, self.max_iter, report)
        at_minimum = reaches(history.objective[-1], minimum, R)
        self._record(status, history.in_units(sd, centre + origin), settled, at_minimum)
        level = 0.0 if status == "vertical" else history.in_units(sd, origin).intercept[-1]
        return normal / sd, float(level)

    def _fit_york(
        self, Z: Array, centre: Array, errors: Uncertainties, report: Report
    ) -> tuple[Array, float]:
        """Returns the normal to use if the fit is vertical, and its height above the centre."""
        proportional, stated = self.error_model == "proportional", errors
        if proportional:
            errors = stated.times(levels(Z + centre, stated))
        problem = YorkProblem(Z[:, :-1], Z[:, -1], errors, self.fit_intercept)
        R = triangle(Z)
        if len(exact_relations(R[:-1, :-1])):
            normal, status = best_normal(R)
            coef = closed_form(normal, 0.0).coef[0]
        else:
            coef, status = problem.start()
            normal = np.eye(Z.shape[1])[0]

        history: History
        if status == "vertical":
            history, settled = history_of([(coef * np.nan, np.nan, np.nan)]), True
        else:
            steps = self.max_iter if status == "ok" else 0
            if proportional:
                history, settled = reweighted(
                    problem, stated, centre, coef, self.tol, steps, report
                )
            else:
                history, settled = problem.descend(coef, self.tol, steps, report)
            if not np.isfinite(history.objective[-1]):
                raise InputError(
                    "The fit is level, so points whose y is exact cannot be moved onto it. "
                    "Give y a positive uncertainty."
                )
        in_units = history.in_units(np.ones_like(centre), centre)
        self._record(status, in_units, settled or status != "ok", True)
        if status != "vertical":
            return normal, float(history.intercept[-1])
        variance = np.broadcast_to(errors.x_var @ normal[:-1] ** 2, len(Z))
        weighted = self.fit_intercept and variance.all()
        return normal, float(np.average(Z @ normal, weights=1 / variance)) if weighted else 0.0

    def _assess(
        self,
        Z: Array,
        centre: Array,
        errors: Uncertainties,
        residual: Array,
        normal: Array,
        report: Report,
    ) -> None:
        """Corrections, scatter and standard errors, from the residuals normal.z - offset."""
        found = Residuals.of(Z, centre, errors, residual, normal)
        if proportional := self.error_model == "proportional":
            # Scaling a point's errors changes its weight, but not its correction.
            scaled = errors.times(levels(found.adjusted + centre, errors))
            found = Residuals.of(Z, centre, scaled, residual, normal)
        self.corrections_, self.chi2_ = found.corrections, found.chi2
        self.dof_ = len(Z) - len(self.coef_) - self.fit_intercept
        self.reduced_chi2_ = self.chi2_ / self.dof_ if self.dof_ else np.nan
        self.sigma0_ = float(np.sqrt(self.reduced_chi2_))
        factor = 1.0 if self.absolute_sd else self.reduced_chi2_
        self.influence_ = found.influence(factor, self.fit_intercept, self.status_ == "ok")
        self._reading_error = ReadingError.of(found, factor, errors if proportional else None)

        n, dof = len(self.coef_), np.inf if self.absolute_sd else self.dof_
        if self.status_ != "ok" or (self.jackknife and not self.dof_):
            self._precision = Precision(centre[:-1], np.full((n + 1, n + 1), np.nan), dof)
        elif self.jackknife:
            problem = YorkProblem(Z[:, :-1], Z[:, -1], found.errors, self.fit_intercept)
            stated = errors if proportional else None
            self._precision = jackknifed(problem, stated, centre, self.coef_, report)
        else:
            options = self.fit_intercept, factor, self.se_order, dof
            self._precision = found.precision(self.coef_, *options)
        self.covariance_ = self._precision.of_parameters()
        self.coef_se_ = np.sqrt(self.covariance_.diagonal()[1:])
        self.intercept_se_ = float(self._precision.standard_error(np.zeros((1, n)))[0])
