"""The Downloads tab, in the data's own units."""

from functools import partial

import numpy as np
import pandas as pd

from pages import kit
from pages.kit.export.tabular import numbered
from pages.methods.total_least_squares import instruments, reading_back, script
from pages.methods.total_least_squares.declaration import ORDINARY
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import TotalLeastSquares
from regcore.base.validation import Array
from regcore.data.new_rows import with_identifiers


def show(problem: Problem, fits: Fits) -> None:
    """The coefficients, every point's residuals, what the views were asked, and new rows."""
    total, names = fits.total, problem.names
    tables = [
        kit.Download("coefficients", "Coefficients", partial(_coefficients, problem, fits), True),
        kit.Download("residuals", "Residuals", partial(_residuals, problem, fits)),
    ]
    about = [
        f"Standard errors are {_how(total)}. A residual is the target less its fitted value. The "
        "corrections are what moves each measurement onto the fit. Rows are numbered as in the "
        "data; added points have no number."
    ]
    if not problem.truth:
        covariance = partial(_covariance, problem, total)
        tables.append(kit.Download("covariance", "Covariance", covariance, shown=True))
    if problem.n_inputs == 1 and (measured := reading_back.MEASURED.values):
        build = partial(reading_back.read_back, total, measured, reading_back.typed_sd())
        tables.append(kit.Download("read_back", "x read back from y", build, shown=True))
        about.append(reading_back.assumption())
    label = "Include the comparison of two instruments"
    if compared := instruments.offered(problem) and kit.toggle(
        "two_instruments", label, instruments.wanted(problem), per_data=True
    ):
        bias = partial(instruments.bias_at, total, instruments.levels(problem))
        found = instruments.agreement(problem).rename(
            columns={"low": "95% low", "high": "95% high"}
        )
        agreement = partial(found.reset_index, names="quantity")
        tables.append(kit.Download("bias", "Bias", bias, shown=True))
        tables.append(kit.Download("agreement", "Agreement", agreement, shown=True))
        about.append(instruments.about(problem))
    if not problem.truth:  # last, as it is long
        influence = partial(_influence, problem, total)
        tables.append(kit.Download("influence", "Points by influence", influence, shown=True))

    def predict(X: Array) -> dict[str, Array]:
        low, high = total.confidence_band(X)
        return {
            f"{problem.method.heading}: {names[-1]}": total.predict(X),
            "95% band of the fit, low": low,
            "95% band of the fit, high": high,
            f"{ORDINARY.name}: {names[-1]}": fits.ordinary.predict(X),
        }

    kit.take_away(
        tables,
        script.of(problem, fits, compared),
        about=" ".join(about),
        new_rows=kit.new_rows(problem.design, predict),
    )
    if compared:
        instruments.show_charts(problem, fits, "report")


def _how(total: TotalLeastSquares) -> str:
    if total.jackknife:
        return "by jackknife"
    basis = "taken from the stated uncertainties" if total.absolute_sd else "scaled by the scatter"
    return f"{'first' if total.se_order == 1 else 'second'} order and {basis}"


def _terms(problem: Problem) -> list[str]:
    return ["intercept", *problem.names[:-1]]


def _coefficients(problem: Problem, fits: Fits) -> pd.DataFrame:
    table: dict[str, object] = {"term": _terms(problem)}
    for who, fit in ((problem.method, fits.total), (ORDINARY, fits.ordinary)):
        table[who.heading] = np.r_[fit.intercept_, fit.coef_]
        table[f"{who.heading}: standard error"] = np.r_[fit.intercept_se_, fit.coef_se_]
        if fit is fits.total:
            table[f"{who.heading}: 95% low"], table[f"{who.heading}: 95% high"] = fit.conf_int().T
    return pd.DataFrame(table).iloc[int(not problem.data.fit_intercept) :]


def _covariance(problem: Problem, total: TotalLeastSquares) -> pd.DataFrame:
    first = int(not problem.data.fit_intercept)
    terms = ["intercept", *(f"slope of {name}" for name in problem.names[:-1])][first:]
    return pd.DataFrame(total.covariance_[first:, first:], terms, terms).reset_index(names="term")


def _residuals(problem: Problem, fits: Fits) -> pd.DataFrame:
    total, data, names = fits.total, problem.data, problem.names
    fitted, moves = total.predict(data.X), [f"correction to {name}" for name in names]
    values = data.Z, fitted, data.y - fitted, total.corrections_, -fits.ordinary.corrections_[:, -1]
    columns = [*names, "fitted", "residual", *moves, "least squares residual"]
    table = pd.DataFrame(np.column_stack(values), columns=columns)
    return numbered(problem.rows.rows, {}, pd.concat([table, total.influence_], axis=1))


def _influence(problem: Problem, total: TotalLeastSquares) -> pd.DataFrame:
    """The most influential first, as a report holds only the start of a long table."""
    table = numbered(problem.rows.rows, {}, total.influence_)
    table = table.sort_values("Cook's distance", ascending=False, kind="stable")
    return with_identifiers(table, problem.source.columns)
