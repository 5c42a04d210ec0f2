"""The Downloads tab, in the data's own units."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.total_least_squares.problem import ORDINARY, Fits, Problem
from pages.methods.total_least_squares.script import script
from regcore.base.validation import Array


def show(problem: Problem, fits: Fits) -> None:
    """The coefficients, every point's residuals, and fitted values for new rows."""
    fits.require_slopes()
    target = problem.names[-1]

    def predict(rows: pd.DataFrame) -> dict[str, Array]:
        X = rows.to_numpy(float)
        low, high = fits.total.confidence_band(X)
        return {
            f"{problem.method}: {target}": fits.total.predict(X),
            "95% band of the fit, low": low,
            "95% band of the fit, high": high,
            f"{ORDINARY}: {target}": fits.ordinary.predict(X),
        }

    kit.take_away(
        [
            kit.Download(
                "coefficients",
                "Coefficients",
                lambda: _coefficient_table(problem, fits),
                shown=True,
            ),
            kit.Download("residuals", "Residuals", lambda: _residual_table(problem, fits)),
        ],
        script(problem, fits),
        about=f"Standard errors are {_convention(problem)}. A residual is the target less its "
        "fitted value. The corrections are what moves each measurement onto the fit. Rows are "
        "numbered as in the data; added points have no number.",
        new_rows=kit.NewRows(problem.names[:-1], predict),
    )


def _convention(problem: Problem) -> str:
    source = (
        "taken from the stated uncertainties" if problem.absolute_sd else "scaled by the scatter"
    )
    return f"second order and {source}"


def _coefficient_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    table: dict[str, object] = {"term": ["intercept", *problem.names[:-1]]}
    for name, fit in ((problem.method, fits.total), (ORDINARY, fits.ordinary)):
        table[name] = np.r_[fit.intercept_, fit.coef_]
        table[f"{name}: standard error"] = np.r_[fit.intercept_se_, fit.coef_se_]
    return pd.DataFrame(table).iloc[int(not problem.data.fit_intercept) :]


def _residual_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    data, total = problem.data, fits.total
    fitted = total.predict(data.X)
    corrections = [f"correction to {name}" for name in problem.names]
    table = pd.DataFrame(
        np.column_stack(
            [
                data.Z,
                fitted,
                data.y - fitted,
                total.corrections_,
                -fits.ordinary.corrections_[:, -1],
            ]
        ),
        columns=[*problem.names, "fitted", "residual", *corrections, "least squares residual"],
    )
    rows = pd.Series(problem.row_numbers, dtype="Int64").mask(problem.row_numbers == 0)
    table.insert(0, "row", rows, allow_duplicates=True)
    return table
