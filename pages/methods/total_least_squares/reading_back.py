"""The Read x view: the line as a calibration, from a measured y back to its x."""

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.kit.server.run import RUN
from pages.methods.total_least_squares.problem import Fits, Problem
from pages.methods.total_least_squares.typed_lists import TypedList, interval
from regcore import TotalLeastSquares

MEASURED = TypedList("measured", "New readings of y, whose x you want to know.")
_SD = "measured_sd"


def read_back(fit: TotalLeastSquares, measured: list, sd: float | None) -> pd.DataFrame:
    """Each measured y's x, with 95% limits. With no `sd`, y is as precise as the points."""
    x, low, high = fit.inverse_predict(measured, y_sd=sd)
    return pd.DataFrame({"measured y": measured, "x": x, "95% low": low, "95% high": high})


def typed_sd() -> float | None:
    """Whether or not its box is on screen."""
    held = RUN.get().resolve(_SD, None, lambda raw: raw, per_data=True)
    return held if isinstance(held, float) else None


def assumption() -> str:
    sd = typed_sd()
    own = "the error that the fit finds for y at that height" if sd is None else f"1σ = {sd:.10g}"
    return f"Fieller's limits allow for the line's uncertainty, and for each reading's: {own}."


def show(problem: Problem, fits: Fits) -> None:
    name, target = problem.names
    with kit.side_by_side():
        MEASURED.draw(f"Measured {kit.code(target)}")
        why = "Leave it empty if the readings are as precise as the fitted points."
        sd = kit.number(_SD, "Their uncertainty (1σ)", None, low=0, help=why)
    measured = MEASURED.values or [float(f"{np.median(problem.data.y):.4g}")]
    y, x, low, high = read_back(fits.total, measured, sd).to_numpy().T
    kit.chart("read_back", _figure(problem, fits, y, x, low, high), "x read back from measured y")
    lines = {
        kit.Who(f"y{k + 1}", f"At {y[k]:.10g}", "method"): interval(x[k], low[k], high[k])
        for k in range(len(y))
    }
    kit.numbers(kit.Card("read_back", name, lines, "with 95% limits"))
    kit.notice(MEASURED.fault, "problem")
    fitted = problem.data.X[:, 0]
    outside = (x < fitted.min()).any() or (x > fitted.max()).any()
    kit.verdict(
        "" if MEASURED.values else "This is the median reading. Type your own above.",
        "The slope could be 0, so x has no limits." if np.isinf(low).any() else "",
        "A value lies beyond the fitted points, where the line is untested." if outside else "",
    )
    kit.caption(assumption())


def _figure(problem: Problem, fits: Fits, *found: np.ndarray) -> fig.Figure:
    (y, x, low, high), total = found, fits.total
    shown = kit.thinned(len(problem.data.Z))
    Z = problem.data.Z[shown]
    x_axis = kit.steady_axis(problem.names[0], np.r_[Z[:, 0], x, low, high], key="x read back")
    y_axis = kit.steady_axis(problem.names[1], np.r_[Z[:, 1], y], key="y read back")
    along = np.linspace(x_axis["range"][0], x_axis["range"][1], 41)[:, None]
    left, bottom = (np.full(len(x), axis["range"][0]) for axis in (x_axis, y_axis))
    limits = np.clip(np.c_[low, high], *x_axis["range"])
    traces = [
        fig.band(along[:, 0], *total.confidence_band(along), "method", "95% band"),
        fig.line(along[:, 0], total.predict(along), problem.method),
        problem.named(fig.dots(Z[:, 0], Z[:, 1]), shown),
        fig.paths(np.c_[left, x, x], np.c_[y, y, bottom], "rival", dash="dot", width=2),
        fig.paths(limits, y[:, None], "rival", "x, with its limits", width=5),
    ]
    return fig.figure(traces, x_axis, y_axis)
