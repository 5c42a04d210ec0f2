"""Pictures of where the classes and the Universum land on each class's axis."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.kit.display.plane import class_dots, group
from pages.methods.twin_svm.declaration import LSPTSVM, TAU, ULSPTSVM
from pages.methods.twin_svm.fitting import Fits, Problem

_MAX_TEST_DOTS, _MAX_UNIVERSUM_DOTS = 180, 50
_POSITION = "position (own class 0, other 1)"
# The middle of each axis's band, and within it the rows of class A, class B and the Universum
_BANDS, _HEIGHTS = np.array([2.0, -2.0]), np.array([1.0, -1.0, 0.0])


def show_strips(problem: Problem, fits: Fits) -> None:
    """Held-out rows and the Universum along both first axes, with each method's mistakes."""
    data, model = problem.data, fits[ULSPTSVM].estimator
    shown = kit.thinned(len(data.y_test), _MAX_TEST_DOTS)
    universum = problem.universum[kit.thinned(len(problem.universum), _MAX_UNIVERSUM_DOTS)]
    groups = np.r_[(data.y_test[shown] < 0).astype(int), np.full(len(universum), 2)]
    x = model.project(np.vstack([data.X_test[shown], universum]))[:, ::-1, 0]  # class A first
    jitter = np.random.default_rng(0).uniform(-0.36, 0.36, len(groups))
    xy = np.stack([x, (_HEIGHTS[groups] + jitter)[:, None] + _BANDS], axis=-1)

    names = [*data.classes, "Universum"]
    traces = [class_dots(xy[groups == k].reshape(-1, 2), k, names[k], size=6) for k in range(3)]
    for who, symbol, size in ((ULSPTSVM, "circle-open", 12), (LSPTSVM, "square-open", 15)):
        wrong = xy[np.flatnonzero(fits[who].held_out[shown] != data.y_test[shown])].reshape(-1, 2)
        look = {"symbol": symbol, "size": size, "line": {"width": 1.6}}
        traces.append(fig.dots(wrong[:, 0], wrong[:, 1], who, f"Wrong by {who.name}", **look))
    look = {"yref": "y", "bgcolor": "@paper", "font": {"weight": 600}}
    titles = [
        fig.annotation(fig.plain(f"Axis of {name}"), 0.01, band + 1.7, **look)
        for name, band in zip(data.classes, _BANDS, strict=True)
    ]
    rows = [fig.plain(kit.shortened(name, 14)) for name in names] * 2
    ticks: fig.Figure = {"tickvals": (_BANDS[:, None] + _HEIGHTS).ravel(), "ticktext": rows}
    x_axis = kit.steady_axis(_POSITION, x, key="strips", include=(0, 1), zeroline=False)
    y_axis = fig.axis("", (-3.6, 4.0), showgrid=False, **ticks)
    meta = {"narrow": {"xaxis": {"title": {"text": _POSITION.replace(" (", "<br>(")}}}}
    figure = fig.figure(traces, x_axis, y_axis, shapes=_targets(), annotations=titles, meta=meta)
    alt = "Held-out rows projected on each class's axis"
    kit.chart("strips", figure, alt, height=None, ghost=traces[:2])
    kit.caption(
        f"{'All' if len(shown) == len(data.y_test) else len(shown)} of the {data.held_out}, on "
        f"the Universum twin's {'first ' if model.n_axes_ > 1 else ''}axes. The dotted lines are "
        "the targets."
    )


def show_histograms(problem: Problem, fits: Fits) -> None:
    """The training points along one axis of each class, stepping through the recursion."""
    axis = kit.stepper("axis", fits[ULSPTSVM].estimator.n_axes_, label="Axis", first=1)
    first, second = (kit.significant(mean, 2) for mean in histograms(problem, fits, axis))
    kit.verdict(
        f"The dotted lines are the targets: 0 for the class itself, {TAU.value:g} for the "
        f"Universum and 1 for the other class, which lands on average at {first} in the first "
        f"chart and {second} in the second.",
        "The nearer to 0, the less that axis tells the classes apart.",
    )


def histograms(problem: Problem, fits: Fits, axis: int = 1) -> list[float]:
    """Draw one axis of each class, and give the other class's mean position on it."""
    data, model, panels = problem.data, fits[ULSPTSVM].estimator, []
    x = model.project(np.vstack([data.X, problem.universum]))[:, ::-1, axis - 1]
    groups = np.r_[(data.y < 0).astype(int), np.full(len(problem.universum), 2)]
    x_axis = kit.steady_axis(_POSITION, x, include=(0, 1), zeroline=False)
    names = [*data.classes, "Universum"]
    for k in (0, 1):
        samples = {group(g, name): x[groups == g, k] for g, name in enumerate(names)}
        figure = plots.histograms(samples, x_axis, "points", shapes=_targets())
        alt = "Histograms of the training points along one class's axis"
        panels.append(kit.Chart(f"axis-{k}", figure, alt, f"Axis {axis} of {names[k]}"))
    kit.charts(*panels)
    return [x[groups == 1 - k, k].mean() for k in (0, 1)]


def show_scores(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """In place of maps that cannot be drawn: each method's decision values on held-out rows."""
    panels = []
    for fit in fits:
        values = fit.estimator.decision_function(data.X_test)
        most = np.quantile(values, [0.01, 0.99])
        x = kit.steady_axis("difference in distance", most, key=fit.model.key, include=(0,))
        values = np.clip(values, *x["range"])
        samples = {group(k, data.classes[k]): values[data.y_test == 1 - 2 * k] for k in (0, 1)}
        figure = plots.histograms(samples, x, "rows", bins=30, shapes=[fig.rule("data", x=0)])
        panels.append(panel("scores", figure, data, fit))
    kit.charts(*panels)
    kit.caption(
        f"A map needs two inputs, both numbers. These show how much nearer each of {data.held_out} "
        f"is to {data.classes[0]} than to {data.classes[1]}; the line at 0 is the boundary."
    )


def panel(kind: str, figure: fig.Figure, data: kit.Dataset, fit: kit.Fit) -> kit.Chart:
    """One twin's map or scores, under its accuracy."""
    who, title = fit.model, f"{fit.model.name}: {(fit.held_out == data.y_test).mean():.1%}"
    return kit.Chart(f"{kind}-{who.key}", figure, f"The decision {kind} of {who.name}", title)


def _targets() -> list[fig.Figure]:
    look = {"line": {"color": "@data", "width": 1.2, "dash": "dot"}}
    return [fig.rule("data", x=target) | look for target in (0, TAU.value, 1)]
