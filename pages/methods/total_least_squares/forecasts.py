"""How well the fits forecast the target from measured inputs, and the ratio that does it best."""

from typing import Any

import numpy as np
from sklearn.base import clone

from pages import kit
from pages.kit.server.identity import serial_number
from pages.methods.total_least_squares.declaration import ORDINARY, RATIO
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import InputError, TotalLeastSquares
from regcore.base.validation import Array
from regcore.data import scores

MAX_ROWS = 5000
EXACT_INPUTS = {"x_sd": 0, "y_sd": 1}  # which gives least squares
_UNKNOWN = np.full((3, 1), np.nan)


def fold_forecasts(
    model: TotalLeastSquares, errors: dict, design: Any, n_folds: int, max_rows: int
) -> list[np.ndarray]:
    """Each fold's targets, above their forecasts by a fit to the other rows."""
    places, pairs = design.at_most(max_rows), []
    for fold in design.take(places).folds(n_folds):
        train, test = (places[part] for part in fold)
        by_row = {k: v[train] for k, v in errors.items() if np.shape(v)[:1] == design.y.shape}
        fit = clone(model).set_params(jackknife=False)
        fit.fit(design.X[train], design.y[train], **errors | by_row)
        pairs.append(np.array([design.y[test], design.X[test] @ fit.coef_ + fit.intercept_]))
    return pairs


def as_in_compare(problem: Problem) -> bool:
    """Whether Compare's entries can score these fits. Its least squares always has an intercept."""
    usual = problem.data.fit_intercept and problem.errors.constant
    return usual and problem.rows is problem.design and kit.can_validate(problem.design)


def own(problem: Problem, fits: Fits) -> Array:
    """Rows of held-out targets and of both fits' forecasts; NaN if a fold cannot be fitted."""
    if problem.truth:
        new, both = problem.fresh_points(), (fits.total, fits.ordinary)
        return np.array([new[:, -1], *(new[:, :-1] @ fit.coef_ + fit.intercept_ for fit in both)])
    stamp = serial_number(problem.design)

    def validated() -> tuple[int, Array]:
        folds = problem.rows, kit.n_folds(), MAX_ROWS
        try:
            ours = fold_forecasts(fits.total, problem.data.keywords, *folds)
            theirs = fold_forecasts(fits.ordinary, EXACT_INPUTS, *folds)
        except ValueError:
            return stamp, _UNKNOWN
        return stamp, np.vstack([np.hstack(ours), np.hstack(theirs)[1]])

    # A drag keeps the last result, and that may be of other columns if Compare's was on screen.
    of, found = kit.remember_as(
        "folds", (stamp, problem.data, kit.n_folds()), validated, at_rest=True
    )
    return found if of == stamp else _UNKNOWN


def judged(problem: Problem, fits: Fits) -> tuple[kit.Card, str]:
    """The card of the page's `own` forecast errors, and a sentence on them."""
    actual, ours, theirs = own(problem, fits)
    predicted = {problem.method: ours, ORDINARY: theirs}
    errors = {who: scores.error(actual, values) for who, values in predicted.items()}
    sampled = f" on {MAX_ROWS:,} rows" if len(problem.data.Z) > MAX_ROWS else ""
    how = f"{len(actual):,} new points" if problem.truth else f"cross-validated{sampled}"
    card = kit.Card("forecast", "Forecast error", errors, f"RMS, {how}")
    return card, kit.contest(actual, predicted, measure="forecast error")


def show_errors(problem: Problem, fits: Fits) -> None:
    """Forecast error along the assumed ratio, on new points or on the last fold."""
    if problem.truth:
        train, test = problem.data.Z, problem.fresh_points()
    else:
        rows = problem.rows.take(problem.rows.at_most(MAX_ROWS))
        train, test = (np.c_[rows.X, rows.y][part] for part in rows.folds(kit.n_folds())[-1])

    def errors(key: str, ratio: float) -> list[float]:
        fit = clone(fits.total).set_params(jackknife=False)
        fit.fit(train[:, :-1], train[:, -1], x_sd=1, y_sd=ratio)
        return [
            scores.rms(Z[:, -1] - Z[:, :-1] @ fit.coef_ - fit.intercept_) for Z in (train, test)
        ]

    asked = train, test, problem.data.fit_intercept, problem.data.proportional
    kit.errors_along([RATIO], errors, measure="forecast error (RMS)", depends_on=lambda key: asked)


def tune(problem: Problem, fits: Fits) -> None:
    """Cross-validate the assumed ratio, and say what that can and cannot tell."""
    rows, n_points, fewest = problem.rows, min(len(problem.data.Z), MAX_ROWS), problem.n_inputs + 3

    def errors(settings: dict[str, float]) -> Array:
        if n_points < fewest:
            raise InputError(f"Cross-validation needs at least {fewest} points.")
        sds = {"x_sd": 1, "y_sd": settings[RATIO.key]}
        folds = fold_forecasts(fits.total, sds, rows, kit.n_folds(), MAX_ROWS)
        return np.array([scores.error(*fold) for fold in folds])

    kit.find_settings(
        [RATIO],
        errors,
        measure="Forecast error (RMS)",
        how=f"Each is cross-validated on {n_points:,} points, in up to {kit.n_folds()} folds.",
        depends_on=(
            problem.data.with_equal_errors(),
            fits.total.error_model,
            rows.groups,
            rows.ordered,
            kit.n_folds(),
        ),
        also={"errors": "ratio"},
    )
    kit.notice(
        "This finds the ratio that forecasts best, which is usually a large one: least squares. "
        "It does not find the true slope. For that the ratio must come from how the data were "
        "measured, as the points alone cannot tell it."
    )
