"""The fits, one tree's questions, the error by round, and the rounds one at a time."""

from itertools import islice

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves, plots
from pages.kit.server.identity import serial_number
from pages.methods.boosted_trees.declaration import BOOSTED, ROUNDS
from regcore.base.validation import Array
from regcore.data.scores import rms

_LEVELS, _PLACES = 3, 300


def show_fits(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if not data.points:
        curves.show_agreement(data, {fit.model: fit.held_out for fit in fits[1::-1]})
        return
    shown, (x, y) = curves.drawn_rows(data), curves.axes(data)
    grid, rows = curves.grid(data, x, _PLACES)
    traces = [
        fig.dots(data.train.X[shown, 0], data.train.y[shown], size=5),
        *curves.truth(data, grid),
        *(fig.line(grid, data.units.y(f.estimator.predict(rows)), f.model) for f in fits[::-1]),
    ]
    alt = "The points, a straight line, one tree and the boosted trees"
    kit.chart("fit", fig.figure(traces, x, y), alt, height=None, points=data.points.take(shown))
    kit.showing(len(shown), len(data.y), "training points")


def _question(data: kit.Dataset, j: int, threshold: float, letters: int) -> str:
    """Whether feature j is at most `threshold`. For a category's value, that means it is absent."""
    name, scale = data.train.encoder.sources[j], data.units.x_scale[j]
    if name in data.train.levels:
        test = f"is not {kit.shortened(data.features[j].removeprefix(f'{name} = '), letters)}"
    else:
        limit = round(data.units.x_mean[j] + scale * threshold, 3 - int(np.log10(scale)))
        test = f"≤ {limit:z,.12g}".replace("-", "−")
    return f"{fig.plain(kit.shortened(name, letters))}<br>{fig.plain(test)}?"


def show_tree(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    tree, links, boxes = fits[1].estimator.tree_, [], []
    levels = min(tree.max_depth, _LEVELS)

    def draw(node: int, x: float, level: int) -> None:
        is_leaf, who = tree.children_left[node] < 0, "method"
        text = kit.significant(data.units.y(tree.value[node]).item()) if is_leaf else "…"
        if not is_leaf and level < levels:
            text = _question(data, tree.feature[node], tree.threshold[node], 24 - 6 * level)
            reach, who = 0.25 / 2**level, "data"
            for side, child in ((-1, tree.children_left[node]), (1, tree.children_right[node])):
                links.append([(x, level), (x + side * reach, level + 1)])
                draw(child, x + side * reach, level + 1)
        look = {"bgcolor": "@paper", "bordercolor": f"@{who}", "borderpad": 4}
        place = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle"}
        boxes.append(fig.annotation(text, x, level + 0.5, **look, **place))

    draw(0, 0.5, 0)
    x, y = np.reshape(links, (-1, 2, 2)).transpose(2, 0, 1)
    figure = fig.canvas([fig.paths(x, y + 0.5, "data")], 1, levels + 1, annotations=boxes)
    kit.chart("tree", figure, "The questions that one tree asks, and its answers")
    kit.caption(
        "Start at the top, and go left for yes. Each question is the one that most lowers the "
        "squared error. A leaf answers with the mean of the training rows that reach it.",
        f"Here are {levels} of its {tree.max_depth} levels." if levels < tree.max_depth else "",
    )


def show_errors(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    model, n = fits[0].estimator, len(data.y)

    def by_round() -> Array:
        stages = model.staged_predict(np.r_[data.X, data.X_test])
        return np.array([[rms(at[:n] - data.y), rms(at[n:] - data.y_test)] for at in stages]).T

    errors = data.units.y_scale * kit.remember_as("by round", serial_number(model), by_round)
    traces = plots.error_curves(np.arange(model.n_iter_) + 1, errors, size=4)
    x = fig.axis("rounds", (0.9, 1.1 * ROUNDS.high), log=True)
    y = kit.steady_axis("RMS error", errors)
    figure = fig.figure(traces, x, y, shapes=[fig.handle(ROUNDS.key, ROUNDS.value)])
    kit.chart("paired", figure, "Training and held-out error after each round")


def show_rounds(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    model, shown = fits[0].estimator, curves.drawn_rows(data)
    step, actual = kit.stepper("round", model.n_iter_, label="Round", first=1), data.train.y[shown]
    if data.points:
        x, y = curves.axes(data)
        (grid, rows), places = curves.grid(data, x, _PLACES), data.train.X[shown, 0]
    else:
        x, y = (
            kit.steady_axis(f"{what} {data.target}", actual) for what in ("actual", "predicted")
        )
        rows, places = data.X[:0], actual
    X = np.r_[data.X[shown], rows]
    stages = [np.full(len(X), data.y.mean()), *islice(model.staged_predict(X), step)]
    before, after = (data.units.y(stage) for stage in stages[-2:])
    n, tree = len(shown), (after - before) / model.learning_rate
    missed = [fig.dots(places, actual - before[:n], "data", "Residual", size=5)]
    if data.points:
        missed.append(fig.line(grid, tree[n:], "rival", "New tree", dash="solid"))
        total = [fig.dots(places, actual, size=5), fig.line(grid, before[n:], "baseline", "Before")]
        total.append(fig.line(grid, after[n:], BOOSTED, "After"))
    else:
        missed.append(fig.dots(places, tree, "rival", "New tree", symbol="square-open"))
        total = [fig.dots(places, before, "baseline", "Before", symbol="diamond-open")]
        total.append(fig.dots(places, after, BOOSTED, "After"))
    reach = np.abs(actual - actual.mean()).max()
    left = fig.figure(missed, x, kit.steady_axis("residual", [-reach, reach]))
    right = fig.figure(total, x, y)
    kit.charts(
        kit.Chart("missed", left, "The residuals and the new tree", "1. Fit a tree to residuals"),
        kit.Chart("sum", right, "The fit before and after", "2. Add a share of it"),
    )
    was, now = (kit.significant(rms(actual - each[:n])) for each in (before, after))
    kit.verdict(f"Round {step} takes the RMS error on these {n} points from {was} to {now}.")
    kit.caption("A residual is the actual value less the prediction, which starts at the mean.")
