"""The squares, the residuals, error against degree, repeated samples, and the folds."""

from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves, plots
from pages.methods.least_squares.declaration import DEGREE, ORDINARY
from pages.methods.least_squares.polynomials import DEGREES, at_degrees
from regcore.base.validation import Array
from regcore.data.design import Split
from regcore.data.scores import rms
from regcore.svm.curves import NoisyCurve

_MOST_SQUARES, _MOST_TERMS, _SAMPLES, _USUAL_ASPECT = 100, 9, 40, 2.4
_GRID = np.linspace(-3, 3, 81)
_BIAS, _VARIANCE = kit.Who("bias", "Bias²", "baseline"), kit.Who("variance", "Variance", "method")
_THIS_FOLD, _ALL_FOLDS = kit.Who("one", "This fold", "rival"), kit.Who("all", "Average", "data")


def show_squares(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if not data.points:
        curves.show_agreement(data, {ORDINARY: fits[0].held_out})
        return
    shown, model = curves.drawn_rows(data, _MOST_SQUARES), fits[0].estimator
    x, y, fitted = data.train.X[shown, 0], data.train.y[shown], model.predict(data.X[shown])
    x_axis, y_axis = curves.axes(data, y.tolist())
    grid, rows = curves.grid(data, x_axis)
    # The axes are tied at this ratio, so that the squares are square on any screen.
    ratio = np.ptp(x_axis["range"]) / np.ptp(y_axis["range"]) / _USUAL_ASPECT
    miss = (data.units.y(fitted) - y)[:, None]
    corners = x[:, None] + ratio * miss * [0, 0, 1, 1, 0], y[:, None] + miss * [0, 1, 1, 0, 0]
    traces = [
        fig.filled(fig.paths(*corners, "rival", "Squared residual"), "rival/0.2"),
        *curves.truth(data, grid),
        fig.line(grid, data.units.y(model.predict(rows)), ORDINARY),
        fig.dots(x, y),
    ]
    figure = fig.figure(traces, x_axis, y_axis | {"scaleratio": ratio}, equal=True)
    alt = "The points, the fit, and a square on each residual"
    kit.chart("fit", figure, alt, height=None, points=data.points.take(shown))
    kit.showing(len(shown), len(data.y), "training points")


def show_residuals(data: kit.Dataset, fits: list[kit.Fit], key: str = "residuals") -> None:
    shown = curves.drawn_rows(data)
    fitted = data.units.y(fits[0].estimator.predict(data.X[shown]))
    misses = data.train.y[shown] - fitted
    x, y = kit.steady_axis(f"predicted {data.target}", fitted), kit.steady_axis("residual", misses)
    figure = fig.figure([fig.dots(fitted, misses)], x, y, shapes=[fig.rule("method", y=0)])
    kit.chart(key, figure, "Each training row's residual against its prediction")
    kit.caption("A residual is actual less predicted. A pattern here is one that the fit missed.")
    kit.showing(len(shown), len(data.y), "training points")


def show_intervals(table: pd.DataFrame) -> None:
    """Terms differ in their units, so each is measured in its own standard errors."""
    terms = table[table["standard error"] > 0]
    shown = terms.head(_MOST_TERMS)
    ends = shown[["95% from", "coefficient", "95% to"]].div(shown["standard error"], axis=0)
    ends, places = ends.to_numpy(), np.arange(len(shown))
    traces = [
        fig.paths(ends, places[:, None], "method", "95% interval", width=3),
        fig.dots(ends[:, 1], places, "data", "Coefficient", size=9),
    ]
    names = [fig.plain(kit.shortened(name, 24)) for name in shown["term"]]
    x = kit.steady_axis("distance from 0, in standard errors", ends.ravel(), include=(0,))
    y, zero = fig.ticked_axis("", names, downward=True), fig.rule("faint", x=0)
    kit.chart("intervals", fig.figure(traces, x, y, shapes=[zero]), "Each coefficient's interval")
    kit.showing(len(shown), len(terms), "terms in the chart")


def _by_degree(traces: list[fig.Trace], y: fig.Figure) -> fig.Figure:
    x = fig.axis("degree", (0.7, DEGREES[-1] + 0.3), dtick=1)
    return fig.figure(traces, x, y, shapes=[fig.handle(DEGREE.key, DEGREE.value)])


def _errors(X: Array, y: Array, X_test: Array, y_test: Array) -> Array:
    misses = at_degrees(X[:, 0], y[None], np.r_[X, X_test][:, 0])[:, 0] - np.r_[y, y_test]
    return np.array([rms(part) for part in np.hsplit(misses, [len(y)])])


def show_paired(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if not data.points:
        show_residuals(data, fits, "paired")
        return
    errors = data.units.y_scale * kit.remember(_errors, data.X, data.y, data.X_test, data.y_test)
    # A high degree can miss by so much that the other errors would look alike.
    y = kit.steady_axis("RMS error", errors.clip(max=3 * errors[:, 0].max()), include=(0,))
    figure = _by_degree(plots.error_curves(DEGREES, errors), y)
    kit.chart("paired", figure, "Training and held-out error at each degree")


def _repeats(curve: NoisyCurve, X: Array, seed: int) -> tuple[Array, Array, Array]:
    """At each degree: the fits to new noise along the grid, their bias², and their variance."""
    others, y = curve.draw(_SAMPLES * len(X), seed, stream=2)
    true, noise = curve.truth(X), (y - curve.truth(others)).reshape(_SAMPLES, -1)
    # The noise averages 0, so in the long run the fits average to the fit without any.
    fits = at_degrees(X[:, 0], np.vstack([true, true + noise]), np.r_[X[:, 0], _GRID])
    average, each = fits[:, :1, : len(X)], fits[:, 1:, : len(X)]
    bias, variance = (np.mean(gap**2, axis=(1, 2)) for gap in (average - true, each - average))
    return fits[..., len(X) :], bias.round(12), variance.round(12)


def show_repeats(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    every, bias, variance = kit.remember(_repeats, data.truth, data.X, data.seed)
    now, total = DEGREES.index(DEGREE.value), bias + variance
    traces = [
        fig.paths(_GRID, every[now, 1:], "faint", "One sample"),
        fig.line(_GRID, every[now, 0], "method", "Average"),
        *curves.truth(data, _GRID),
    ]
    lines = {_BIAS: bias, _VARIANCE: variance, kit.Who("sum", "Sum", "data"): total}
    along = [fig.marked(fig.line(DEGREES, values, who)) for who, values in lines.items()]
    y = kit.steady_axis("squared distance from the truth", total, include=(0,))
    kit.charts(
        kit.Chart("fan", fig.figure(traces, *curves.axes(data)), "The fits to many samples"),
        kit.Chart("parts", _by_degree(along, y), "Bias and variance at each degree"),
    )
    parts = {who: values[now] for who, values in lines.items()}
    kit.numbers(kit.Card("parts", "Squared distance from the truth", parts, "at the points"))
    kit.caption(
        f"These are {_SAMPLES} samples with the same x and new noise. Bias is how far the long-run "
        "average of their fits is from the truth. Variance is how much the fits stray from it."
    )


def show_folds(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    rows, picture = data.train, None

    def refit() -> list[tuple[Split, Any, float]]:
        folds = (rows.split(*places) for places in rows.folds())
        fitted = ((fold, ORDINARY.estimator().fit(fold.X, fold.y)) for fold in folds)
        return [(fold, model, fold.error(model)) for fold, model in fitted]

    folds = kit.remember_as("folds", (rows.fingerprint, DEGREE.value), refit)
    step = kit.stepper("fold", len(folds), label="Fold", first=1)
    (fold, model, error), errors = folds[step - 1], [each[-1] for each in folds]
    if data.points:
        x, y = curves.axes(data)
        grid = curves.grid(data, x)[0]
        used, left = (part.take(kit.thinned(len(part.y), 300)) for part in (fold.train, fold.test))
        traces = [
            fig.line(grid, fold.units.y(model.predict(fold.encoded(grid[:, None]))), "method"),
            fig.dots(used.X[:, 0], used.y, "data", "Other folds"),
            fig.dots(left.X[:, 0], left.y, "rival", "This fold", symbol="square", size=10),
        ]
        picture = kit.Chart("fold", fig.figure(traces, x, y), "The fit without this fold")
    bars = [fig.bars(range(step), errors[:step], "faint"), fig.bars([step - 1], [error], "rival")]
    x = fig.ticked_axis("fold", [str(k + 1) for k in range(len(folds))])
    y = fig.axis("validation error", (0, 1.1 * max(errors) or 1))
    figure = fig.figure(bars, x, y, barmode="overlay")
    kit.charts(picture, kit.Chart("fold-errors", figure, "The error on each fold so far"))
    found = {_THIS_FOLD: error, _ALL_FOLDS: np.mean(errors)}
    kit.numbers(kit.Card("folds", "Validation error", found, "RMS"))
    kit.caption("Cross-validation tests on each fold of the training rows, after fitting the rest.")
