"""The tabs that plot error against ε, against the budget share and against repeated releases."""

from collections.abc import Iterator

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.declaration import DISTANCE, EPSILON, LABELS, MEAN, SHARE
from pages.methods.private_regression.problem import Problem, n_draws
from regcore.base.validation import Array
from regcore.privacy.experiments import Simulation
from regcore.privacy.mechanisms import Mechanism

_EPSILONS = np.geomspace(EPSILON.low, EPSILON.high, 20)
_SHARES = np.linspace(SHARE.low, SHARE.high, 19)
_COUNTS = np.array([1, 2, 3, 5, 10, 20, 30, 50, 100])
_GROUPS = 100
_ALONG_EPSILON = fig.axis(EPSILON.label, (EPSILON.low, EPSILON.high), log=True, dtick=1)


def show_price(problem: Problem, fits: Array) -> None:
    """The chosen mechanism's error along ε."""
    simulation, ours = problem.simulation, problem.who(problem.chosen.name)
    low, median, high = kit.swept(
        "Trying each ε", len(_EPSILONS), _band, simulation, problem.chosen
    ).T
    signal = float(simulation.gap(simulation.spread.flat()))
    traces = [
        fig.band(_EPSILONS, low, high, "method", "Middle 80%"),
        fig.line(_EPSILONS, median, ours),
    ]
    shapes = [fig.handle(EPSILON.key, problem.epsilon, "Your ε")]
    shapes += [fig.rule(MEAN, y=signal)] if signal else []
    y = _log_axis("RMS", "price", np.r_[signal, low, high]) | {"dtick": 1}  # the chart is low
    figure = fig.figure(traces, _ALONG_EPSILON, y, shapes=shapes)
    kit.chart("price", figure, "Error against ε", title=DISTANCE)


def show_epsilon(problem: Problem, fits: Array) -> None:
    """The noise that each mechanism adds, and the error that follows, along ε."""
    simulation = problem.simulation
    papers = [problem.mechanism(name) for name in ("diff_lr", "functional")]
    bands = kit.remember_at_rest(_bands, simulation, papers)
    bands = bands | kit.remember_at_rest(_added_bands, simulation)
    x = _ALONG_EPSILON
    now = fig.handle(EPSILON.key, problem.epsilon, "Your ε")

    sds = {n: problem.mechanism(n).noise_sd(len(simulation.gram), _EPSILONS) for n in LABELS}
    traces = [fig.line(_EPSILONS, sd, problem.who(name)) for name, sd in sds.items()]
    y = _log_axis("sd of the noise (cells scaled to ±1)", "noise", np.array([*sds.values()]))
    noise = fig.figure(traces, x, y, shapes=[now])

    banded = dict.fromkeys([problem.chosen.name, "functional"])
    traces = [fig.band(_EPSILONS, bands[n][0], bands[n][2], problem.who(n).role) for n in banded]
    traces += [fig.line(_EPSILONS, bands[name][1], problem.who(name)) for name in LABELS]
    signal = float(simulation.gap(simulation.spread.flat()))
    flat = [fig.rule(MEAN, y=signal)] if signal else []
    y = _gap_axis(problem, "epsilon", np.hstack([signal, *(trace["y"] for trace in traces)]))
    error = fig.figure(traces, x, y, shapes=[now | {"name": ""}, *flat])
    kit.charts(
        kit.Chart("noise", noise, "Noise against ε", "Noise added to one sum of XᵀX"),
        kit.Chart("error", error, "Error against ε", DISTANCE),
    )
    kit.caption(
        "Lines are medians of 200 draws, or 50 for Two-step. Bands hold the middle 80% of draws "
        "of the chosen mechanism and of the Functional Mechanism. Above the level line, always "
        "predicting the mean would be better. The noise does not depend on "
        "the number of rows, so ten times the rows is worth about ten times the budget."
    )


def show_share(problem: Problem, fits: Array) -> None:
    """Diff-LR along its budget share, against the mechanism that it sets out to beat."""
    simulation, epsilon = problem.simulation, problem.epsilon
    diff_lr, span = problem.mechanism("diff_lr"), (SHARE.low, SHARE.high)
    low, median, high = simulation.gap_by_share(diff_lr, epsilon, _SHARES, n_draws("diff_lr"))
    level = simulation.gap_band(problem.mechanism("functional"), epsilon, n_draws("functional"))[1]
    traces = [
        fig.band(_SHARES, low, high, problem.who("diff_lr").role, "Middle 80%"),
        fig.line(_SHARES, median, problem.who("diff_lr")),
        fig.line(span, [level, level], problem.who("functional")),
    ]
    x = fig.axis("ε₁/ε, share of the budget spent on XᵀX", span)
    y = _gap_axis(problem, "share", np.r_[low, high, level])
    figure = fig.figure(traces, x, y, shapes=[fig.handle(SHARE.key, SHARE.value, "Your share")])
    kit.chart("share", figure, "Error against the budget share", title=DISTANCE)
    best = median.argmin()
    kit.verdict(
        f"The split budget beats the Functional Mechanism at {np.sum(median < level)} of "
        f"{len(_SHARES)} shares. At its best, {_SHARES[best]:.2f}, it is "
        f"{kit.significant(median[best])} from least squares, against {kit.significant(level)}."
    )
    kit.caption(
        "The best share depends on the data. Choosing it from this curve would itself leak, so "
        "never tune on the table that is to be released."
    )


def show_averages(problem: Problem, fits: Array) -> None:
    """Averaging releases removes their noise, which is why their budgets add up."""
    simulation, epsilon = problem.simulation, problem.epsilon
    low, median, high = kit.remember_at_rest(
        Simulation.gap_of_averages, simulation, epsilon, _COUNTS, _GROUPS
    )
    once = simulation.gap_band(Mechanism("tight"), epsilon * _COUNTS, _GROUPS)[1]
    traces = [
        fig.band(_COUNTS, low, high, "method", "Middle 80%"),
        fig.line(_COUNTS, median, "method", "Average of k releases at ε"),
        fig.line(_COUNTS, once, "baseline", "One release at kε"),
    ]
    x = fig.axis("k, releases", (1, float(_COUNTS[-1])), log=True, dtick="D2")
    figure = fig.figure(traces, x, _gap_axis(problem, "again", np.r_[low, high, once]))
    kit.chart("again", figure, "Error of averaged releases", title=DISTANCE)
    most, total = _COUNTS[-1], f"ε = {epsilon * _COUNTS[-1]:g}"
    gaps = {
        kit.Who("one", f"One at ε = {epsilon:g}", "faint"): median[0],
        kit.Who("average", f"Average of {most}", "method"): median[-1],
        kit.Who("at_once", f"All at once, {total}", "baseline"): once[-1],
    }
    kit.numbers(
        kit.Card("releases", "Releases with tight noise", gaps, "distance from least squares")
    )
    kit.verdict(
        f"Anybody can average what you publish, so {most} releases spend {total}. Ask once."
    )


def _band(simulation: Simulation, mechanism: Mechanism) -> Iterator[Array]:
    return (simulation.gap_band(mechanism, each, n_draws(mechanism.name)) for each in _EPSILONS)


def _bands(simulation: Simulation, mechanisms: list[Mechanism]) -> dict[str, Array]:
    return {m.name: simulation.gap_band(m, _EPSILONS, n_draws(m.name)) for m in mechanisms}


def _added_bands(simulation: Simulation) -> dict[str, Array]:
    """The mechanisms that ignore the share and the ridge."""
    each = _band(simulation, Mechanism("two_step"))
    two_step = kit.gathered(each, len(_EPSILONS), "Simulating Two-step").T
    return _bands(simulation, [Mechanism("tight"), Mechanism("adassp")]) | {"two_step": two_step}


def _gap_axis(problem: Problem, key: str, values: Array) -> fig.Figure:
    return _log_axis(f"RMS, in {problem.rows.design.target}", key, values)


def _log_axis(title: str, key: str, values: Array) -> fig.Figure:
    low, high = kit.steady_range(key, np.log10(values[values > 0]), pad=0.05)
    return fig.axis(title, (10**low, 10**high), log=True)
