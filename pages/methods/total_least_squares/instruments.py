"""The Two instruments view: do x and y, which measure the same thing, agree?"""

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.kit.server.run import RUN
from pages.methods.total_least_squares.problem import Fits, Problem
from pages.methods.total_least_squares.typed_lists import TypedList, interval
from regcore import TotalLeastSquares, method_agreement
from regcore.lines.agreement import MAX_PAIRED_POINTS, differences

LEVELS = TypedList("levels", "Values of x at which a decision is made, such as a clinical limit.")
_ROBUST = kit.Who("passing_bablok", "Passing-Bablok", "rival")
_IDENTITY = kit.Who("identity", "y = x", "truth")
_MEAN = kit.Who("mean", "Mean", "method")
_LOWER, _UPPER = (
    kit.Who("lower", "Lower limit", "baseline"),
    kit.Who("upper", "Upper limit", "baseline"),
)


def bias_at(fit: TotalLeastSquares, levels: list) -> pd.DataFrame:
    """How much higher y reads than x at each level of x, with 95% limits."""
    x = np.array(levels, float)
    bias, (low, high) = fit.predict(x[:, None]) - x, fit.confidence_band(x[:, None])
    share = 100 * bias / np.where(x == 0, np.nan, x)
    columns = {"bias": bias, "95% low": low - x, "95% high": high - x, "bias (%)": share}
    return pd.DataFrame({"decision level": x, **columns})


def offered(problem: Problem) -> bool:
    return problem.source.uploaded and problem.n_inputs == 1 and len(problem.data.Z) >= 3


def wanted(problem: Problem) -> bool:
    """Whether levels have been typed, or x and y are near enough to be the same quantity."""
    x, y = problem.data.Z.T
    return bool(LEVELS.values) or bool(np.median(np.abs(y - x)) < np.median(np.abs(x)) / 4)


def levels(problem: Problem) -> list[float]:
    """As typed, or else the median of x."""
    return LEVELS.values or [float(f"{np.median(problem.data.X):.3g}")]


def agreement(problem: Problem) -> pd.DataFrame:
    return kit.remember_at_rest(method_agreement, *problem.data.Z.T)


def show(problem: Problem, fits: Fits) -> None:
    with kit.side_by_side():
        LEVELS.draw("Decision levels")
        options = {"absolute": "In the data's units", "percent": "In per cent"}
        reason = "" if _can_be_shares(problem) else "Per cent needs positive values."
        usual = "percent" if _usually_shares(problem) else "absolute"
        kit.choice("differences", "Differences", options, usual, disabled=reason, per_data=True)
    per_cent = in_per_cent(problem)
    found, biases = agreement(problem), bias_at(fits.total, levels(problem))
    show_charts(problem, fits, "instruments")

    at = {
        kit.Who(f"level{k + 1}", f"At {level:.10g}", "method"): interval(bias, low, high)
        for k, (level, bias, low, high, _) in enumerate(biases.to_numpy())
    }
    rows = _difference_rows(found, per_cent)
    limits = {who: interval(*row) for who, row in zip((_MEAN, _LOWER, _UPPER), rows, strict=True)}
    robust = {
        kit.Who(term, term.capitalize(), "rival"): interval(*found.loc[f"Passing-Bablok {term}"])
        for term in ("slope", "intercept")
    }
    kit.numbers(
        kit.Card("bias", "Bias of the fit", at, "95% limits"),
        kit.Card("passing_bablok", _ROBUST.name, robust, "resists outliers"),
        kit.Card("agreement", "Differences (%)" if per_cent else "Differences", limits),
    )
    kit.notice(LEVELS.fault, "problem")
    untyped = "" if LEVELS.values else "The level is the median. Type your own above."
    kit.verdict(_finding(biases), untyped)
    kit.caption(about(problem))
    kit.showing(len(kit.thinned(len(problem.data.Z))), len(problem.data.Z))


def about(problem: Problem) -> str:
    name, target = problem.names
    text = (
        f"Bias and differences are {target} less {name}. 95% of differences are expected between "
        "the limits of agreement."
    )
    if len(problem.data.Z) > MAX_PAIRED_POINTS:
        text += f" Passing-Bablok uses a random {MAX_PAIRED_POINTS:,} points."
    return text


def show_charts(problem: Problem, fits: Fits, key: str) -> None:
    """The fits beside the line of identity, and Bland and Altman's difference plot."""
    (name, target), found, per_cent = problem.names, agreement(problem), in_per_cent(problem)
    shown = kit.thinned(len(problem.data.Z))
    Z, span = problem.data.Z[shown], np.array(kit.steady_range("instruments", problem.data.Z))
    intercept, slope = found["estimate"][["Passing-Bablok intercept", "Passing-Bablok slope"]]
    lines = [
        problem.named(fig.dots(Z[:, 0], Z[:, 1]), shown),
        fig.line(span, span, _IDENTITY),
        fig.line(span, fits.total.predict(span[:, None]), problem.method),
        fig.line(span, intercept + slope * span, _ROBUST),
    ]
    identity = fig.figure(lines, fig.axis(name, tuple(span)), fig.axis(target, tuple(span)))

    gaps, (mean, *limits) = differences(Z, per_cent), _difference_rows(found, per_cent)[:, 0]
    traces = [
        problem.named(fig.dots(Z.mean(axis=1), gaps), shown),
        fig.line(span, [0, 0], "truth"),
        fig.line(span, [mean, mean], _MEAN),
        fig.paths(span, np.c_[limits], "baseline", "Limits of agreement", dash="dash", width=2.5),
    ]
    title = "y − x, in % of their mean" if per_cent else "y − x"
    axes = fig.axis("mean of x and y", tuple(span)), kit.steady_axis(title, np.r_[gaps, limits, 0])
    kit.charts(
        kit.Chart(f"{key}-identity", identity, "The fits and the line y = x", "Against y = x"),
        kit.Chart(
            f"{key}-differences",
            fig.figure(traces, *axes),
            "Each sample's difference against its mean",
            "Differences (Bland-Altman)",
        ),
    )


def in_per_cent(problem: Problem) -> bool:
    """How the view draws the differences, whether or not it is open."""
    usual = "percent" if _usually_shares(problem) else "absolute"
    chosen = RUN.get().resolve("differences", usual, str, per_data=True)
    return chosen == "percent" and _can_be_shares(problem)


def _can_be_shares(problem: Problem) -> bool:
    return bool(problem.data.Z.mean(axis=1).min() > 0)


def _usually_shares(problem: Problem) -> bool:
    return problem.data.proportional and _can_be_shares(problem)


def _difference_rows(found: pd.DataFrame, per_cent: bool) -> np.ndarray:
    unit = " (%)" if per_cent else ""
    return found.loc[
        [f"{n}{unit}" for n in ("mean difference", "lower limit", "upper limit")]
    ].values


def _finding(biases: pd.DataFrame) -> str:
    if biases["95% low"].isna().any():
        return ""
    clear = biases["decision level"][biases["95% low"] * biases["95% high"] > 0]
    if clear.empty:
        return "At each level the bias could be 0."
    at = " and ".join(f"{level:.10g}" for level in clear)
    return f"At {at} the bias is more than chance explains. Whether it matters is your decision."
