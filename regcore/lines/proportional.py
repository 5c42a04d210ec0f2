"""Linnet's weighted Deming regression: errors in proportion to each point's true level."""

from dataclasses import replace

import numpy as np

from regcore.base.errors import InputError
from regcore.base.progress import Report, never_stop
from regcore.base.validation import Array
from regcore.lines.solution import History, history_of
from regcore.lines.uncertainties import Uncertainties
from regcore.lines.york import YorkProblem


def levels(Z: Array, errors: Uncertainties) -> Array:
    """Each point's size: the mean of its x and y, weighted towards the more precise."""
    x_var, y_var = errors.x_var[:, 0], errors.y_var
    return (y_var * Z[:, 0] + x_var * Z[:, 1]) / (x_var + y_var)


def check_proportional(Z: Array, errors: Uncertainties) -> None:
    if Z.shape[1] > 2:
        raise InputError("Proportional errors are for a line. Use one input, or constant errors.")
    if Z.min() < 0 or not levels(Z, errors).all():
        raise InputError(
            "Errors cannot be proportional to a negative value, and a point at 0 would have none. "
            "Leave such points out, or use constant errors."
        )


def reweighted(
    problem: YorkProblem,
    stated: Uncertainties,
    centre: Array,
    coef: Array,
    tol: float,
    max_iter: int,
    report: Report = never_stop,
) -> tuple[History, bool]:
    """In turn, step the line and find the levels of the corrected points. Gives (history, settled).

    `problem` has the errors to start with, and its points are seen from `centre`.
    """
    Z = np.column_stack([problem.X, problem.y]) + centre
    intercept, chi2, *_ = problem.evaluate(coef)
    steps, settled = [(coef, intercept, chi2)], False
    while len(steps) <= max_iter and not settled and np.isfinite(chi2):
        share = (problem.y - problem.X @ coef - intercept) / stated.residual_variance(coef)
        x = Z[:, 0] + share * stated.pull(coef)[:, 0]
        y = (x - centre[0]) * coef[0] + intercept + centre[1]
        problem = replace(problem, errors=stated.times(levels(np.column_stack([x, y]), stated)))
        step, settled = problem.descend(coef, tol, 1, never_stop)
        coef, intercept, chi2 = step.coef[-1], step.intercept[-1], step.objective[-1]
        steps.append((coef, intercept, chi2))
        if report():
            break
    return history_of(steps), settled
