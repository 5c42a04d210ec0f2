"""The solvers view: the Lagrangian iteration and Newton's method, step by step."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves, plots
from regcore import LagrangianSVR
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.tables.table import counted

_MAX_DOTS, _MAX_STEPS, _MAX_PLACES = 200, 2000, 120
_MAX_WORK = 2_000_000_000  # steps × rows × features
_NEWTON = kit.Who("newton", "Newton's method", "method")
_ITERATION = kit.Who("lagrangian", "Lagrangian iteration", "rival")


@dataclass(frozen=True)
class _Replay:
    gap: Array
    predictions: Array  # a row for each step
    converged: bool

    @classmethod
    def of(cls, model: LagrangianSVR, at: Array) -> "_Replay":
        return cls(model.history_.gap, np.array(list(model.staged_predict(at))), model.converged_)

    @property
    def last(self) -> int:
        return len(self.gap) - 1


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """Replay the main picture's fit, beside the iteration on the same rows."""
    why = "The Lagrangian iteration's step size a, times C. Below 2 it is sure to converge."
    size = kit.slider("ac", "aC, step size", 0.5, 2.5, 1.9, step=0.01, help=why)
    test = data.test.take(kit.thinned(len(data.y_test), _MAX_PLACES))
    small = replace(data, split=replace(data.split, test=test))
    places = small.X_test
    if data.points:
        x_axis, y_axis = curves.axes(data)
        grid, places = curves.grid(data, x_axis, _MAX_PLACES)
    fit = fits[0]
    n_steps = min(_MAX_STEPS, _MAX_WORK // (len(data.y) * (fit.estimator.rank_ + 1)))
    replays = {
        _NEWTON: _Replay.of(fit.estimator, places),
        _ITERATION: kit.remember(_iterated, fit.settings, size, n_steps, data.X, data.y, places),
    }
    step = kit.stepper("step", max(replay.last for replay in replays.values()))

    now = {who: replay.predictions[min(step, replay.last)] for who, replay in replays.items()}
    if data.points:
        rows = curves.drawn_rows(data, _MAX_DOTS)
        points = fig.dots(data.train.X[rows, 0], data.train.y[rows], "faint")
        lines = [fig.line(grid, data.units.y(values), who) for who, values in now.items()]
        figure = fig.figure([points, *lines], x_axis, y_axis)
    else:
        figure = curves.agreement(small, now)
    gaps = plots.by_step(
        {who: replay.gap for who, replay in replays.items()},
        "duality gap ÷ objective",
        step,
        span=(1e-16, 1e6),
        log_steps=True,
        shapes=[fig.rule("faint", "Close enough", y=1e-6)],
    )
    kit.charts(
        kit.Chart("step", figure, "Both solvers' fits at this step", "The fit at this step"),
        kit.Chart("gap", gaps, "Both duality gaps, by step", "How far from proven optimal"),
    )
    taken = {
        who: kit.Shown(replay.last, f"{replay.last:,}{'' if replay.converged else '+'}")
        for who, replay in replays.items()
    }
    kit.numbers(kit.Card("steps", "Steps", taken, "to converge"))
    kit.verdict(_outcome(replays[_NEWTON], replays[_ITERATION], size))
    kit.caption(
        "The duality gap bounds how far the objective is above its minimum; the fit often looks "
        "settled long before it closes. The main picture uses Newton's method.",
        f"On so many rows the iteration is given {n_steps:,} steps."
        if n_steps < _MAX_STEPS
        else "",
    )


def _iterated(
    settings: Settings, size: float, n_steps: int, X: Array, y: Array, at: Array
) -> _Replay:
    model = LagrangianSVR(**settings, solver=_ITERATION.key, step=size, max_iter=n_steps)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return _Replay.of(kit.fitted(model, X, y, "Running the Lagrangian iteration"), at)


def _outcome(newton: _Replay, iteration: _Replay, size: float) -> str:
    ending = "was exact" if newton.converged else "stalled"
    first = f"Newton's method {ending} after {counted(newton.last, 'step')}."
    steps = counted(iteration.last, "step")
    if iteration.converged:
        return f"{first} The Lagrangian iteration needed {steps} to close the gap to 10⁻⁶."
    cause = (
        "Its steps overshoot: aC must be below 2."
        if size >= 2
        else "It crawls if aC is nearly 2, or if C is large and few points leave the tube."
    )
    return f"{first} The Lagrangian iteration had not converged after {steps}. {cause}"
