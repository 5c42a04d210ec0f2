"""The iteration tab: a solver's steps on the data, on its objective, and towards the answer."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares.picture import line_axes
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import ConventionalTLS, TotalLeastSquares
from regcore.base.validation import Array
from regcore.lines.experiments import Measurements, distance_to_answer
from regcore.lines.solution import History

_SOLVERS = {
    "printed": "The paper's, as printed",
    "moved": "The paper's, with the origin moved (our addition)",
    "conventional": "Conventional TLS",
}
_MAX_ROWS, _MAX_DRAWN_STEPS = 5000, 300


def show(problem: Problem, fits: Fits) -> None:
    """Step through the chosen iteration."""
    fits.require_slopes()
    data = problem.data.at_most(_MAX_ROWS)
    reason = "" if data.fit_intercept else "Through the origin there is only one iteration."
    reason = reason if data.has_svd else "These uncertainties need York's iteration."
    choose, step_through = st.columns([1, 2], gap="medium", vertical_alignment="bottom")
    with choose:
        options = {"printed": "The only one that applies"} if reason else _SOLVERS
        solver = kit.choice("solver", "Iteration", options, disabled=reason)
    fit, answer = kit.remember(_iterate, data, solver)
    history = fit.history_
    with step_through:
        step = kit.stepper("step", len(history) - 1)

    drawn = np.unique(
        np.r_[np.geomspace(1, len(history), _MAX_DRAWN_STEPS).round() - 1, step]
    ).astype(int)
    columns = iter(st.columns(3 if problem.n_inputs == 1 else 2, gap="medium"))
    if problem.n_inputs == 1:
        with next(columns):
            figure = _line_at(problem, history, step, answer)
            kit.chart("step", figure, "The line at this step", title="The line at this step")
    with next(columns):
        if problem.n_inputs == 1 and solver != "conventional":
            figure = _on_objective(problem, data, history, drawn[drawn <= step])
        else:
            figure = _by_step(history.objective, drawn, step, "objective", log=False)
        kit.chart(
            "objective", figure, "The steps on the objective", title="What is being minimised"
        )
    with next(columns):
        figure = _by_step(
            distance_to_answer(history, answer.coef_),
            drawn,
            step,
            "relative error of the slopes",
            log=True,
        )
        kit.chart("gap", figure, "Error by step", title="Distance from the answer")
    steps, outcome = st.columns([1, 2], gap="medium", vertical_alignment="center")
    with steps:
        kit.numbers(kit.Quantity("Steps", [("method", "This iteration", f"{fit.n_iter_:,}")]))
    with outcome:
        kit.verdict(_outcome(fit, data))
    if data is not problem.data:
        kit.caption(f"Shown on {len(data.Z):,} of the {len(problem.data.Z):,} rows.")


def _iterate(
    data: Measurements, solver: str
) -> tuple[TotalLeastSquares | ConventionalTLS, TotalLeastSquares | ConventionalTLS]:
    """The iterated fit, and the direct one that it should reach."""
    if solver == "conventional":
        iterated, direct = (ConventionalTLS(solver=name) for name in ("iterative", "svd"))
        return iterated.fit(data.X, data.y), direct.fit(data.X, data.y)
    return data.total(solver="iterative", move_origin=solver == "moved"), data.total()


def _outcome(fit: TotalLeastSquares | ConventionalTLS, data: Measurements) -> str:
    steps = f"{fit.n_iter_:,} step{'s' * (fit.n_iter_ != 1)}"
    if fit.converged_ and not data.has_svd:
        start = " from the best of 180 trial angles" * (
            data.X.shape[1] == 1 and bool(data.sd[:, 0].any())
        )
        return f"The iteration settled in {steps}{start}."
    if fit.converged_:
        return f"The iteration reached the SVD's answer in {steps}."
    if fit.n_iter_ < fit.max_iter:
        return (
            f"After {steps} the iteration stopped on a fit that is not the best. Move the origin."
        )
    return (
        f"After {steps} the iteration had not settled. As printed it crawls whenever the fit "
        "passes near the origin. The main picture uses the SVD, and is not affected."
    )


def _line_at(
    problem: Problem, history: History, step: int, answer: TotalLeastSquares | ConventionalTLS
) -> fig.Figure:
    x_axis, y_axis, equal, x = line_axes(problem)
    Z, x = problem.data.Z[kit.thinned(len(problem.data.Z), 300)], x[[0, -1]]
    traces = [
        fig.dots(Z[:, 0], Z[:, 1]),
        fig.line(x, answer.coef_[0] * x + answer.intercept_, "faint", "The answer", width=6),
        fig.line(
            x, history.coef[step, 0] * x + history.intercept[step], "method", f"Step {step:,}"
        ),
    ]
    return fig.figure(traces, x_axis, y_axis, equal=equal)


def _on_objective(
    problem: Problem, data: Measurements, history: History, steps: Array
) -> fig.Figure:
    # On the data's own scales the valley could be narrower than a pixel.
    spread = data.Z.std(axis=0)
    equal = line_axes(problem)[2] or not spread.all()
    aspect = 1.0 if equal else float(spread[1] / spread[0])
    degrees = np.linspace(-90, 90, 361)
    curve = kit.remember(Measurements.objective_by_angle, data, degrees, aspect)
    angles, heights = (
        np.degrees(np.arctan(history.coef[steps, 0] / aspect)),
        history.objective[steps],
    )
    traces = [
        fig.line(degrees, curve, "data", "Best line at each angle", width=2),
        fig.dots(angles, heights, "method", "Steps so far", symbol="circle-open", size=8),
        fig.dots(angles[-1:], heights[-1:], "method", size=13),
    ]
    name = "angle of the line (°)" if equal else "angle on standardised axes (°)"
    measure = "χ²" if problem.stated or not problem.equal_errors else "S, sum of squared distances"
    return fig.figure(traces, fig.axis(name, (-90, 90), dtick=45), fig.axis(measure, log=True))


def _by_step(values: Array, drawn: Array, step: int, name: str, log: bool) -> fig.Figure:
    traces = [
        fig.line(drawn, values[drawn], "method", width=2),
        fig.dots([step], [values[step]], "method", f"Step {step:,}", size=13),
    ]
    return fig.figure(
        traces,
        fig.axis("step", dtick=1 if len(values) < 8 else None),
        fig.axis(name, (3e-17, max(1, 3 * values.max())) if log else None, log=log),
    )
