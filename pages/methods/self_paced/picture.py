"""The main picture: one stage's sorted losses under the threshold, and the columns it keeps."""

from typing import Any

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.declaration import PACED, PLAIN, START
from pages.methods.self_paced.problem import Fits, Problem, strengths
from regcore.base.validation import Array

OUTLIER = kit.Who("outlier", "True outlier", "alert")
_AGE, _PINNED = kit.Who("age", "Threshold λ", "method"), kit.Who("pinned_strengths", "", "method")
_IN, _OUT = kit.Who("admitted", "Kept", "method"), kit.Who("left_out", "Left out", "data")
_MAX_ROWS, _MAX_NAMED, _LONGEST_WORD, _DECADES_BELOW = 300, 12, 11, 3

_Panel = tuple[list[fig.Trace], fig.Figure, fig.Figure]  # traces, and their x and y axes


def show(problem: Problem, fits: Fits) -> None:
    (upper, x, y), ghost = _losses(problem, fits)
    lower, x2, y2 = _strengths(problem, fits)
    below = {"xaxis2": x2 | {"anchor": "y2"}, "yaxis2": y2 | {"domain": [0, 0.29], "anchor": "x2"}}
    figure = fig.figure([*upper, *fig.on_axes(2, lower)], x, y | {"domain": [0.44, 1]})
    figure["layout"] |= below
    alt = "Above, each row's loss against the threshold. Below, each column's coefficient size."
    kit.chart("stage", figure, alt, height=None, ghost=ghost)
    number, weights = problem.stage, fits.paced.model.history_[problem.stage - 1].weights
    first = "the median" if START.value == "median" else "the plain lasso"
    kit.caption(
        f"Stage {number} ranks the rows by their distance from "
        f"{first if number == 1 else f'the fit of stage {number - 1}'}, keeps "
        f"{np.count_nonzero(weights):,} of {len(weights):,}, and fits the columns shown.",
        f"{_MAX_ROWS} rows are drawn." if len(weights) > _MAX_ROWS else "",
    )


def _losses(problem: Problem, fits: Fits) -> tuple[_Panel, list[fig.Trace]]:
    """The upper panel, and the traces that Pin keeps."""
    history = fits.paced.model.history_
    stage, plain = history[problem.stage - 1], np.sort(fits.plain.model.losses_)
    every = np.concatenate([plain, *(each.losses for each in history)])
    # A log axis has no zero, and one near-perfect row should not stretch it.
    floor = (np.median(every) or every.mean() or 1.0) / 10**_DECADES_BELOW
    decades = np.log10(np.maximum([every.min(), every.max(), history[-1].age], floor))
    include = (1.5,) if problem.truth else ()
    low, high = 10 ** np.array(kit.steady_range("losses", decades, pad=0.05, include=include))
    floor, ranks = max(floor, low), kit.thinned(len(plain), _MAX_ROWS)
    rows = np.argsort(stage.losses, kind="stable")[ranks]
    x, y = (100 * (ranks + 0.5) / len(plain)).round(2), np.maximum(stage.losses[rows], floor)
    admitted, planted = stage.weights[rows] > 0, problem.planted[problem.fitted_rows][rows]
    traces = [
        fig.line(x, np.maximum(plain[ranks], floor), PLAIN),
        age := fig.line([0, 100], [stage.age] * 2, _AGE, width=2),
        fig.dots(x[admitted], y[admitted], _IN, size=6),
        fig.dots(x[~admitted], y[~admitted], _OUT, size=6, symbol="square"),
    ]
    if planted.any():
        traces.append(fig.dots(x[planted], y[planted], OUTLIER, size=11, symbol="circle-open"))
    x_axis = fig.axis("rows, from easy to hard (%)", (-1, 101), zeroline=False)
    y_axis = fig.axis("loss (sds, squared)", (low, high), log=True, dtick=1)
    return (traces, x_axis, y_axis), [fig.line(x, y, "method"), age]


def _strengths(problem: Problem, fits: Fits) -> _Panel:
    names, (final, plain) = problem.design.inputs, fits.strengths
    coef = fits.paced.model.history_[problem.stage - 1].coef
    ours, places = strengths(coef, problem.design.encoder.sources), np.arange(len(names)) + 1
    width, aside = float(np.clip(170 / len(ours), 3, 14)), min(0.2, 0.02 * len(ours))

    def stems(x: Array, heights: Array, who: kit.Who | fig.Role, **style: Any) -> fig.Trace:
        return fig.paths(x[heights > 0, None], heights[heights > 0, None] * [0, 1], who, **style)

    left, right, reach = places - aside, places + aside, [*plain, *ours, *final]
    traces = [
        stems(right, plain, "baseline", width=1.5),
        fig.dots(right[plain > 0], plain[plain > 0], "baseline", size=6, symbol="diamond"),
        stems(left, ours, PACED, width=width),
    ]
    # Pinned by name, since the columns may have changed places since.
    if pinned := kit.pinned("strengths", dict(zip(names, ours, strict=True))):
        was = np.array([pinned.get(name, 0.0) for name in names])
        traces.insert(0, stems(left, was, _PINNED, width=2 * width + 2, opacity=0.3))
        reach += list(was)
    if problem.truth:
        true, look = problem.train.strengths(problem.truth.coef), "triangle-down"
        traces.append(fig.dots(left[true > 0], true[true > 0], kit.TRUTH, size=10, symbol=look))
        # Without outliers the targets' sds are smallest, and the strengths reach about 0.8.
        reach += [*true, 0.8]
    top = kit.steady_range("strengths", np.array(reach), include=(0.0,))[1]
    x_axis = fig.axis("column", (0.4, len(ours) + 0.6), showgrid=False)
    if len(ours) <= _MAX_NAMED:
        x_axis |= {"tickvals": places, "ticktext": [_short(name) for name in names]}
    return traces, x_axis, fig.axis("size of slope", (0, top))


def _short(name: str) -> str:
    words = name.split(" (")[0].split(maxsplit=1)
    return "<br>".join(fig.plain(kit.shortened(word, _LONGEST_WORD)) for word in words)
