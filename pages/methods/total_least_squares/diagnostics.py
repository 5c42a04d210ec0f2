"""An upload's Residuals view: which points fit badly, and which decide the fit."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares.problem import Fits, Problem
from pages.methods.total_least_squares.residuals import show_unit_weight_errors
from regcore import InputError
from regcore.lines.experiments import outliers
from regcore.tables.table import listed

_COVARIANCE = kit.Who("value", "Covariance", "faint")
_CORRELATION = kit.Who("correlation", "Correlation", "faint")
_OUTLIERS = kit.Who("outliers", "Beyond chance", "alert")
_MOST_MARKED = 50


def show(problem: Problem, fits: Fits) -> None:
    """Standardised residuals and Cook's distances, by name."""
    total, table = fits.total, fits.total.influence_
    residual, cook = (table[c].to_numpy() for c in ("standardised residual", "Cook's distance"))
    if np.isnan(residual).all():
        raise InputError("The fit passes through every point: there is no scatter to judge by.")
    along, name = problem.data.X[:, 0], problem.names[0]
    if problem.n_inputs > 1:
        along, name = total.predict(problem.data.X), f"fitted {problem.names[-1]}"
    far, strongest = outliers(total), np.nanargmax(cook)
    marked = far[:_MOST_MARKED]
    shown = np.setdiff1d(np.r_[kit.thinned(len(along)), strongest], marked)

    def panel(key: str, values: np.ndarray, axis: str, title: str, *ends: float) -> kit.Chart:
        crosses = fig.dots(along[marked], values[marked], _OUTLIERS, symbol="x", size=11)
        traces = [problem.named(fig.dots(along[shown], values[shown]), shown)]
        if len(marked):
            traces.append(problem.named(crosses, marked))
        axes = kit.steady_axis(name, along), kit.steady_axis(axis, values, include=ends)
        rules = [fig.rule("faint", y=end) for end in ends if end]
        return kit.Chart(key, fig.figure(traces, *axes, shapes=rules), f"{axis} by point", title)

    kit.charts(
        panel("standardised", residual, "standardised residual", "How far each point lies", -2, 2),
        panel("influence", cook, "Cook's distance", "How much each moves the fit", 0),
    )
    kit.numbers(_covariance(problem, fits))
    beyond = f"Further out than chance explains: {listed(problem.labels(far))}." if len(far) else ""
    kit.verdict(
        f"The most influential point is {problem.labels(np.array([strongest]))[0]}, with a Cook's "
        f"distance of {kit.significant(cook[strongest], 2)}.",
        beyond,
    )
    kit.caption(
        "Point at a dot for its name. About 1 point in 20 lies beyond ±2, and a Cook's distance "
        "near 1 or above deserves a second look. Downloads has the whole table."
    )
    kit.showing(len(shown) + len(marked), len(along))
    show_unit_weight_errors(problem, fits)


def _covariance(problem: Problem, fits: Fits) -> kit.Card | None:
    if problem.n_inputs > 1 or not problem.data.fit_intercept:
        return None
    covariance, product = fits.total.covariance_[0, 1], fits.total.covariance_.diagonal().prod()
    values = {_COVARIANCE: covariance, _CORRELATION: covariance / np.sqrt(product or np.nan)}
    return kit.Card(
        "covariance", "Intercept with slope", values, "", lambda v: kit.significant(v, 4)
    )
