"""The main picture: one stage's sorted losses under the age line, and the columns it keeps."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.problem import METHOD, PLAIN, Fits, Problem
from regcore.base.validation import Array

_MAX_ROWS, _MAX_NAMED, _LONGEST_NAME = 300, 12, 11
_DECADES_BELOW = 3
_LOWER = {"xaxis": "x2", "yaxis": "y2"}


def show(problem: Problem, fits: Fits) -> None:
    """Draw the stage on show."""
    upper, ghost, x, y = _losses(problem, fits)
    lower, x2, y2 = _strengths(problem, fits)
    figure = fig.figure(
        [*upper, *(trace | _LOWER for trace in lower)],
        x,
        y | {"domain": [0.44, 1]},
        xaxis2=x2 | {"anchor": "y2"},
        yaxis2=y2 | {"domain": [0, 0.29], "anchor": "x2"},
    )
    alt = "Above, each row's loss against the age line. Below, the strength of each column."
    kit.chart("stage", figure, alt, height=None, ghost=ghost)


def _losses(
    problem: Problem, fits: Fits
) -> tuple[list[fig.Trace], list[fig.Trace], fig.Figure, fig.Figure]:
    history = fits.paced.model.history_
    stage, plain = history[problem.stage - 1], np.sort(fits.plain.model.losses_)
    every = np.concatenate([plain, *(each.losses for each in history)])
    # A log axis has no zero, and one near-perfect row should not stretch it.
    floor = (np.median(every) or every.mean() or 1.0) / 10**_DECADES_BELOW
    decades = np.log10(np.maximum([every.min(), every.max(), history[-1].age], floor))
    low, high = kit.steady_range(
        "losses", decades, pad=0.05, include=(1.5,) if problem.truth else ()
    )
    floor = max(floor, 10**low)

    ranks = kit.thinned(len(plain), _MAX_ROWS)
    rows = np.argsort(stage.losses, kind="stable")[ranks]
    x, y = (100 * (ranks + 0.5) / len(plain)).round(2), np.maximum(stage.losses[rows], floor)
    admitted, planted = stage.weights[rows] > 0, problem.planted[problem.fitted_rows][rows]
    traces = [
        fig.line(x, np.maximum(plain[ranks], floor), "baseline", PLAIN),
        fig.line([0, 100], [stage.age] * 2, "method", "Age λ", width=2),
        fig.dots(*_where(admitted, x, y), "method", "Admitted", size=6),
        fig.dots(*_where(~admitted, x, y), "data", "Left out", size=6, symbol="square"),
    ]
    if planted.any():
        marks = _where(planted, x, y)
        traces.append(fig.dots(*marks, "alert", "True outlier", size=11, symbol="circle-open"))
    x_axis = fig.axis("rows, from easy to hard (%)", (-1, 101), zeroline=False)
    y_axis = fig.axis("loss (sd²)", (10**low, 10**high), log=True, dtick=1)
    return traces, [fig.line(x, y, "method"), traces[1]], x_axis, y_axis


def _strengths(problem: Problem, fits: Fits) -> tuple[list[fig.Trace], fig.Figure, fig.Figure]:
    names, (final, plain) = problem.design.inputs, fits.final_strengths
    ours = fits.strengths(fits.paced.model.history_[problem.stage - 1].coef)
    places = np.arange(1, len(ours) + 1)
    width = float(np.clip(170 / len(ours), 3, 14))
    aside = min(0.2, 0.02 * len(ours))

    def stems(heights: Array, shift: float, role: fig.Role, name: str, width: float) -> fig.Trace:
        x, y = _where(heights > 0, places + shift, heights)
        return fig.paths(x[:, None], y[:, None] * [0, 1], role, name, width=width)

    traces = [
        stems(plain, aside, "baseline", "", 1.5),
        fig.dots(*_where(plain > 0, places + aside, plain), "baseline", size=6, symbol="diamond"),
        stems(ours, -aside, "method", METHOD, width),
    ]
    reach = [*plain, *ours, *final]
    # Pinned by name, since the columns may have changed places since.
    if pinned := kit.pinned("strengths", dict(zip(names, ours, strict=True))):
        was = np.array([pinned.get(name, 0.0) for name in names])
        ghost = stems(was, -aside, "method", "", 2 * width + 2)
        ghost["line"]["color"] = "@method/0.3"
        traces.insert(0, ghost)
        reach += list(was)
    if problem.truth:
        true = problem.train.strengths(problem.truth.coef)
        marks = _where(true > 0, places - aside, true)
        traces.append(fig.dots(*marks, "truth", "Truth", size=10, symbol="triangle-down"))
        # Without outliers the targets' sds are smallest, and the strengths reach about 0.8.
        reach += [*true, 0.8]
    top = kit.steady_range("strengths", np.array(reach), include=(0.0,))[1]
    x_axis = fig.axis("column", (0.4, len(ours) + 0.6), showgrid=False)
    if len(ours) <= _MAX_NAMED:
        x_axis |= {"tickvals": places, "ticktext": [_short(name) for name in names]}
    return traces, x_axis, fig.axis("strength |w|", (0, top))


def _where(chosen: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The chosen points, or one gap: a trace that empties would force a full redraw."""
    return (x[chosen], y[chosen]) if chosen.any() else (np.array([np.nan]), np.array([np.nan]))


def _short(name: str) -> str:
    words = name.split(" (")[0].split(maxsplit=1)
    cut = (
        word if len(word) <= _LONGEST_NAME else f"{word[: _LONGEST_NAME - 1]}…" for word in words
    )
    return "<br>".join(map(fig.plain, cut))


def explain(problem: Problem, fits: Fits) -> None:
    """What the stage on show did."""
    number = problem.stage
    stage = fits.paced.model.history_[number - 1]
    first = "the median" if problem.settings["start"] == "median" else "the plain fit"
    n_rows = len(stage.weights)
    kit.caption(
        f"Stage {number} ranks the rows by their distance from "
        f"{first if number == 1 else f'the fit of stage {number - 1}'}, admits "
        f"{np.count_nonzero(stage.weights):,} of {n_rows:,}, and fits the columns below."
        + f" {_MAX_ROWS} rows are drawn."
        * (n_rows > _MAX_ROWS)
    )
