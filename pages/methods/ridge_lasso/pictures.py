"""The coefficient paths, the cross-validation curve, and the contours."""

from functools import partial

import numpy as np
from scipy import stats

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.kit.display.labels import curve_names
from pages.methods.ridge_lasso import linear
from pages.methods.ridge_lasso.declaration import LAMBDA, MIX, ORDINARY, PENALISED
from pages.methods.ridge_lasso.linear import LAMBDAS
from regcore.base.validation import Array

_MOST_PATHS, _MOST_NAMES = 40, 8
_ALONG_LAMBDA = fig.axis(LAMBDA.label, (0.8 * LAMBDA.low, 1.2 * LAMBDA.high), log=True, dtick=1)


def _now() -> fig.Figure:
    return fig.handle(LAMBDA.key, LAMBDA.value, "λ now")


def show_paths(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    slopes, now = kit.remember(linear.path, data.X, data.y, MIX.value), fits[0].estimator.coef_
    shown = np.argsort(-np.abs(slopes).sum(axis=1))[:_MOST_PATHS]
    idle = data.truth.slopes[shown] == 0 if data.truth else np.zeros(len(shown), bool)
    y = kit.steady_axis("coefficient" + (", standardised" if data.scaled else ""), slopes)
    names = [fig.plain(kit.shortened(data.features[j], 24)) for j in shown]
    dots = fig.dots(np.full(len(shown), LAMBDA.value), now[shown], "method", size=8)
    traces = [
        fig.paths(LAMBDAS, slopes[shown[~idle]], PENALISED, "An input's coefficient", width=2),
        fig.paths(LAMBDAS, slopes[shown[idle]], "faint", "Truly zero" if idle.any() else ""),
        dots | {"hovertext": names, "hoverinfo": "text+y"},
        curve_names(LAMBDAS[-1], slopes[shown, -1], names, np.flatnonzero(~idle)[:_MOST_NAMES], y),
    ]
    figure = fig.figure(traces, _ALONG_LAMBDA, y, shapes=[_now()])
    kit.chart("fit", figure, "Each coefficient against λ", height=None, ghost=PENALISED)
    kit.showing(len(shown), len(now), "coefficients, the largest")


def cross_validated(data: kit.Dataset, mix: float) -> tuple[Array, float]:
    """The `errors_along` λ, and the least λ at which the validation error is least."""
    name = "lasso's errors" if mix == MIX.default else "errors"  # a run may want both
    compute = partial(linear.errors_along, data.train, mix, data.scaled)
    errors = kit.remember_as(name, (data.train.fingerprint, mix), compute)
    mean = errors[:, 1].mean(axis=0)
    return errors, LAMBDAS[mean == mean.min()][-1].item()


def show_validation(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    errors, best = cross_validated(data, MIX.value)
    (training, mean), spread = errors.mean(axis=0), stats.sem(errors[:, 1])
    traces = plots.validation_curve(LAMBDAS, mean, spread, best)
    traces.append(fig.line(LAMBDAS, training, plots.TRAINING, dash="dash"))
    y = kit.steady_axis("RMS error", np.r_[training, mean + spread])
    figure = fig.figure(traces, _ALONG_LAMBDA, y, shapes=[_now()])
    kit.chart("paired", figure, "Training and validation error against λ")
    kit.caption(f"Cross-validation of the training rows finds the least error at λ = {best:g}.")


def show_contours(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if len(data.features) != 2:
        kit.notice("This needs two inputs. Choose the data set Two inputs, or two number columns.")
        return
    ours, best = (fit.estimator.coef_ for fit in fits)
    rings = np.array([linear.equal_error(data.X, best, k * best) for k in (-0.3, 0.1, 0.5, 0.8)])
    error, cost = linear.equal_error(data.X, best, ours), linear.equal_penalty(ours, MIX.value)
    traces = [
        fig.paths(rings[:, 0], rings[:, 1], "faint"),
        fig.line(error[0], error[1], "baseline", "Equal training error"),
        fig.filled(fig.line(cost[0], cost[1], "method", "Equal penalty"), "method/0.1"),
        fig.dots(best[:1], best[1:], ORDINARY, symbol="diamond"),
        fig.dots(ours[:1], ours[1:], PENALISED, size=14),
    ]
    reach = 1.5 * np.abs(best).max() * np.array([-1, 1])
    x, y = (kit.steady_axis(f"coefficient of {name}", reach) for name in data.features)
    kit.chart("contours", fig.figure(traces, x, y, equal=True), "Error and penalty")
    kit.caption(
        "The fit is where an ellipse first touches the shaded shape. The lasso's diamond has "
        "corners on the axes, where a coefficient is exactly zero. Ridge's circle has none."
    )
