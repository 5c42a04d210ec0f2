"""The Downloads tab, in the data's own units."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error

from pages import kit
from pages.kit.export.tabular import numbered
from pages.methods.total_least_squares import forecasts
from pages.methods.total_least_squares.declaration import ORDINARY
from pages.methods.total_least_squares.errors import AssumedErrors, errors_at
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore.base.validation import Array


def show(problem: Problem, fits: Fits) -> None:
    """The coefficients, every point's residuals, and fitted values for new rows."""
    total, ordinary, data, names = fits.total, fits.ordinary, problem.data, problem.names

    def coefficients() -> pd.DataFrame:
        table: dict[str, object] = {"term": ["intercept", *names[:-1]]}
        for who, fit in ((problem.method, total), (ORDINARY, ordinary)):
            table[who.name] = np.r_[fit.intercept_, fit.coef_]
            table[f"{who.name}: standard error"] = np.r_[fit.intercept_se_, fit.coef_se_]
        return pd.DataFrame(table).iloc[int(not data.fit_intercept) :]

    def residuals() -> pd.DataFrame:
        fitted, moves = total.predict(data.X), [f"correction to {name}" for name in names]
        values = data.Z, fitted, data.y - fitted, total.corrections_, -ordinary.corrections_[:, -1]
        columns = [*names, "fitted", "residual", *moves, "least squares residual"]
        table = pd.DataFrame(np.column_stack(values), columns=columns)
        return numbered(problem.rows.rows, {}, table)

    def predict(X: Array) -> dict[str, Array]:
        low, high = total.confidence_band(X)
        return {
            f"{problem.method.name}: {names[-1]}": total.predict(X),
            "95% band of the fit, low": low,
            "95% band of the fit, high": high,
            f"{ORDINARY.name}: {names[-1]}": ordinary.predict(X),
        }

    how = "taken from the stated uncertainties" if total.absolute_sd else "scaled by the scatter"
    kit.take_away(
        [
            kit.Download("coefficients", "Coefficients", coefficients, shown=True),
            kit.Download("residuals", "Residuals", residuals),
        ],
        _script(problem, fits),
        about=f"Standard errors are second order and {how}. A residual is the target less its "
        "fitted value. The corrections are what moves each measurement onto the fit. Rows are "
        "numbered as in the data; added points have no number.",
        new_rows=kit.new_rows(problem.design, predict),
    )


def _script(problem: Problem, fits: Fits) -> kit.Script:
    file, columns, errors = None, problem.design.arguments, problem.errors
    if problem.truth or problem.rows is not problem.design:
        file, columns, errors = _snapshot(problem)
    given = {"total": fits.total, "ordinary": fits.ordinary, "exact_inputs": forecasts.EXACT_INPUTS}
    results, lines, uses = _parameters(problem.n_inputs), [], list[Any]([errors_at])
    if errors.columns and not file:
        lines.append(f"complete = frame.dropna(subset={errors.columns!r}).index + 1")
        lines.append("design = design.take(np.isin(design.rows, complete))")
    if problem.truth:
        lines.append(
            'split = design.split(frame.part == "fitted", frame.part == "new", scale=False)'
        )
        lines.append("design = split.train")
        results |= {f"forecast.{key}": f"split.error({key})" for key in ("total", "ordinary")}
    elif not forecasts.as_in_compare(problem) and np.isfinite(forecasts.own(problem, fits)).all():
        uses += [forecasts.fold_forecasts, root_mean_squared_error]
        folds = f"design, n_folds={kit.n_folds()}, max_rows={forecasts.MAX_ROWS}"
        for key, stated in (("total", "errors"), ("ordinary", "exact_inputs")):
            pairs = f"np.hstack(fold_forecasts({key}, {stated}, {folds}))"
            results[f"forecast.{key}"] = f"root_mean_squared_error(*{pairs})"
    lines += [
        f"errors = errors_at(frame, design.rows, {errors.sds!r}, {errors.correlation!r})",
        "total.fit(design.X, design.y, **errors)",
        "ordinary.fit(design.X, design.y, **exact_inputs)",
    ]
    return kit.Script(results, lines, given, columns, uses, file)


def _parameters(n_inputs: int) -> dict[str, str]:
    """Every key that a parameter's line can have; the script keeps those that are on screen."""
    places = {f"slopes.x{k + 1}": f"total.coef_{{}}[{k}]" for k in range(n_inputs)}
    for key in ("total", "ordinary"):
        for card, k in (("slope", 0), ("slope1", 0), ("slope2", 1)):
            places[f"{card}.{key}"] = f"{key}.coef_{{}}[{k}]"
        places[f"intercept.{key}"] = f"{key}.intercept_{{}}"
    results = {key: place.format("") for key, place in places.items()}
    errors = {f"{key}.error": place.format("se_") for key, place in places.items()}
    return results | errors | {"chi2.total": "total.reduced_chi2_"}


def _snapshot(problem: Problem) -> tuple[kit.DataFile, dict[str, Any], AssumedErrors]:
    """Generated and edited points travel in a file of their own, under plain names."""
    data, rows, errors = problem.data, problem.rows, problem.errors
    names = [*(f"x{k + 1}" for k in range(problem.n_inputs)), "y"]
    table = pd.DataFrame(data.Z, columns=names)
    if errors.columns:
        errors = AssumedErrors([f"sd of {name}" for name in names], "correlation")
        table[errors.columns] = np.c_[data.sd, data.corr[:, 0]] * np.ones((len(table), 1))
    if rows.groups is not None:
        table["group"] = rows.groups
    if problem.truth:
        new = pd.DataFrame(problem.fresh_points(), columns=names)
        table = pd.concat([table.assign(part="fitted"), new.assign(part="new")])
    order = {"time": rows.ordered, "group": "group" in table and "group"}
    columns = {"target": "y", "inputs": names[:-1], "task": rows.task, **order}
    return kit.DataFile.table(lambda: table), columns, errors
