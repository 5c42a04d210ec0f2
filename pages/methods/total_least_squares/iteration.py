"""The iteration view: a solver's steps on the data, on its objective, and towards the answer."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.total_least_squares.picture import line_axes
from pages.methods.total_least_squares.problem import Fit, Fits, Problem
from regcore import ConventionalTLS
from regcore.lines.experiments import Measurements, distance_to_answer
from regcore.lines.solution import History
from regcore.tables.table import counted

_SOLVERS = {
    "printed": "The paper's, as printed",
    "moved": "The paper's, with the origin moved (our addition)",
    "conventional": "Conventional TLS",
}
_MAX_ROWS, _MAX_DRAWN_STEPS = 5000, 300
_ITERATION = kit.Who("iteration", "This iteration", "method")


def show(problem: Problem, fits: Fits) -> None:
    """Step through the chosen iteration."""
    data = problem.data.as_weighted_by(fits.total).at_most(_MAX_ROWS)
    is_line = problem.n_inputs == 1
    reason = "" if data.fit_intercept else "Through the origin there is only one iteration."
    reason = reason if data.has_svd else "These uncertainties need York's iteration."
    options = {"printed": "The only one that applies"} if reason else _SOLVERS
    solver = kit.choice("solver", "Iteration", options, disabled=reason)
    fit, answer = kit.remember(_iterate, data, solver)
    history = fit.history_
    step = kit.stepper("step", len(history) - 1)

    if is_line and solver != "conventional":
        objective = _on_objective(problem, data, history, step)
    else:
        objective = plots.by_step({_ITERATION: history.objective}, "objective", step, log=False)
    gaps = distance_to_answer(history, answer.coef_)
    span = 1e-16, max(1 / 3, gaps.max())
    gap = plots.by_step({_ITERATION: gaps}, "relative slope error", step, span=span)
    kit.charts(
        _line_at(problem, history, step, answer) if is_line else None,
        kit.Chart("objective", objective, "The steps on the objective", "What is being minimised"),
        kit.Chart("gap", gap, "Error by step", "Distance from the answer"),
    )
    kit.numbers(kit.Card("steps", "Steps", {_ITERATION: fit.n_iter_}, written=kit.whole))
    kit.verdict(_outcome(fit, data))
    sampled = f"Shown on {len(data.Z):,} of the {len(problem.data.Z):,} rows."
    weights = "The weights are held where the fit left them." if problem.data.proportional else ""
    kit.caption(sampled if len(data.Z) < len(problem.data.Z) else "", weights)


def _iterate(data: Measurements, solver: str) -> tuple[Fit, Fit]:
    """The iterated fit, and the direct one that it should reach."""
    if solver == "conventional":
        iterated, direct = (ConventionalTLS(solver=name) for name in ("iterative", "svd"))
        return iterated.fit(data.X, data.y), direct.fit(data.X, data.y)
    return data.total(solver="iterative", move_origin=solver == "moved"), data.total()


def _outcome(fit: Fit, data: Measurements) -> str:
    steps = counted(fit.n_iter_, "step")
    if fit.converged_ and not data.has_svd:
        searched = data.X.shape[1] == 1 and data.sd[:, 0].any()
        start = " from the best of 180 trial angles" if searched else ""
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


def _line_at(problem: Problem, history: History, step: int, answer: Fit) -> kit.Chart:
    x_axis, y_axis, equal, x = line_axes(problem)
    Z, x = problem.data.Z[kit.thinned(len(problem.data.Z), 300)], x[[0, -1]]
    now, title = history.coef[step, 0] * x + history.intercept[step], "The line at this step"
    traces = [
        fig.dots(Z[:, 0], Z[:, 1]),
        fig.line(x, answer.coef_[0] * x + answer.intercept_, "faint", "The answer", width=6),
        fig.line(x, now, _ITERATION, f"Step {step:,}"),
    ]
    return kit.Chart("step", fig.figure(traces, x_axis, y_axis, equal=equal), title, title)


def _on_objective(problem: Problem, data: Measurements, history: History, step: int) -> fig.Figure:
    # On the data's own scales the valley could be narrower than a pixel.
    spread = data.Z.std(axis=0)
    equal = line_axes(problem)[2] or not spread.all()
    aspect = 1.0 if equal else float(spread[1] / spread[0])
    degrees = np.linspace(-90, 90, 361)
    curve = kit.remember(Measurements.objective_by_angle, data, degrees, aspect)
    steps = np.unique(np.geomspace(1, step + 1, _MAX_DRAWN_STEPS).round()).astype(int) - 1
    angles, heights = np.degrees(np.arctan(history.coef[steps, 0] / aspect)), history.objective
    traces = [
        fig.line(degrees, curve, "data", "Best line at each angle", width=2),
        fig.dots(angles, heights[steps], _ITERATION, "Steps so far", symbol="circle-open", size=8),
        fig.dots(angles[-1:], heights[[step]], "method", size=13),
    ]
    name = "angle of the line (°)" if equal else "angle on standardised axes (°)"
    measure = "S, squared distances" if problem.as_in_paper else "χ²"
    return fig.figure(
        traces, fig.axis(name, (-90, 90), dtick=45), fig.axis(measure, log=True, dtick="D2")
    )
