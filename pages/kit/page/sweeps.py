"""The whole of a parameter's effect: training and held-out error along its slider."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pages.kit.controls.parameters import Slider
from pages.kit.controls.widgets import choice
from pages.kit.data.dataset import Dataset
from pages.kit.display import figures as fig
from pages.kit.display import plots
from pages.kit.display.charts import chart, steady_axis, thinned
from pages.kit.display.readout import caption, notice
from pages.kit.page.method import Model
from pages.kit.server.work import gathered, remember_as
from regcore import InputError
from regcore.base.validation import Array
from regcore.data import scores

_STOPS = 15


def model_errors(data: Dataset, model: Model, rows: tuple[Array, Array] | None = None) -> None:
    """The view for a declared model, fitted to (X, y) `rows`, by default the training ones."""
    X, y = rows or (data.X, data.y)

    def error(estimator: Any, X: Array, y: Array) -> float:
        if data.classes:
            predicted, balanced = estimator.predict(X), data.train.balanced
            return 100 * scores.error(y, predicted, classes=True, balanced=balanced)
        return data.units.y_scale * scores.rms(estimator.predict(X) - y)

    def errors(key: str, value: float) -> tuple[float, float]:
        fitted = model.estimator(model.settings(**{key: value})).fit(X, y)
        return error(fitted, data.X, data.y), error(fitted, data.X_test, data.y_test)

    every = X, y, data.X_test, data.y_test
    errors_along(
        [each for each in model.parameters if isinstance(each, Slider)],
        errors,
        measure=f"{data.train.measure} (%)" if data.classes else f"RMS error of {data.target}",
        depends_on=lambda key: (model.key, model.settings(**{key: 0}), every),
    )


def errors_along(
    sliders: Sequence[Slider],
    errors: Callable[[str, float], Sequence[float]],
    *,
    measure: str,
    depends_on: Callable[[str], Any],
) -> None:
    """`errors(key, value)` refits with one slider moved; `depends_on(key)` is all else it reads."""
    usable = {each.key: each.drawn for each in sliders if each.is_drawn and not each.drawn.disabled}
    if not usable:
        notice("No slider bears on the fit at these settings.")
        return
    names = {key: slider.symbol for key, slider in usable.items()}
    first, *others = usable
    slider = usable[choice("curve", "Error along", names, buttons=True) if others else first]
    stops = _stops(slider)

    def attempt(value: float) -> Sequence[float]:
        try:
            return errors(slider.key, value)
        except InputError:
            return np.nan, np.nan

    curves = remember_as(
        "error curves",
        (slider.key, stops, depends_on(slider.key)),
        lambda: gathered(map(attempt, stops), len(stops), f"Refitting along {slider.symbol}"),
    )
    traces = plots.error_curves(stops, curves.T)
    x = fig.axis(slider.label, (stops[0], stops[-1]), log=slider.log)
    now = fig.handle(slider.key, max(slider.shown, stops[0]), f"{slider.symbol} now")
    figure = fig.figure(traces, x, steady_axis(measure, curves, key="along"), shapes=[now])
    chart("along", figure, f"Training and held-out error against {slider.label}")
    caption(
        f"The method is refitted at {len(stops)} values, with the other controls as they are.",
        "A gap is a value at which it refused." if np.isnan(curves).any() else "",
        "Choosing by the held-out curve would flatter it; Good settings uses training rows alone.",
    )


def _stops(slider: Slider) -> list[float]:
    if slider.stops:
        return [slider.stops[k] for k in thinned(len(slider.stops), _STOPS)]
    ends = slider.low, slider.high
    values = np.geomspace(*ends, _STOPS) if slider.log else np.linspace(*ends, _STOPS)
    whole = all(isinstance(end, int) for end in ends)
    return np.unique(values.round().astype(int) if whole else values).tolist()
