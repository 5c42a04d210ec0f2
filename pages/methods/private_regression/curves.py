"""The tabs that plot error against ε, against the budget share and against repeated releases."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.problem import (
    DISTANCE,
    EPSILONS,
    LABELS,
    SHARES,
    Problem,
    n_draws,
)
from regcore.base.validation import Array
from regcore.privacy.experiments import Simulation
from regcore.privacy.mechanisms import Mechanism

_EPSILONS = np.geomspace(*EPSILONS, 20)
_SHARES = np.linspace(*SHARES, 19)
_COUNTS = np.array([1, 2, 3, 5, 10, 20, 30, 50, 100])
_GROUPS = 100


def show_epsilon(problem: Problem) -> None:
    """The noise that each mechanism adds, and the error that follows, along ε."""
    simulation = problem.simulation
    papers = [problem.mechanism(name) for name in ("diff_lr", "functional")]
    bands = kit.remember_at_rest(_bands, simulation, papers)
    bands = bands | kit.remember_at_rest(_added_bands, simulation)
    x = fig.axis("ε, privacy budget", EPSILONS, log=True, dtick="D2")
    now = fig.rule("alert", "Your ε", x=problem.epsilon)
    left, right = st.columns(2, gap="large")

    p = len(simulation.gram)
    sds = {name: problem.mechanism(name).noise_sd(p, _EPSILONS) for name in LABELS}
    traces = [fig.line(_EPSILONS, sd, problem.role(n), LABELS[n]) for n, sd in sds.items()]
    y = _log_axis("sd of the noise (cells scaled to ±1)", "noise", np.array([*sds.values()]))
    with left:
        figure = fig.figure(traces, x, y, shapes=[now])
        kit.chart("noise", figure, "Noise against ε", title="Noise added to one sum of XᵀX")

    low, _, high = bands[problem.chosen.name]
    traces = [fig.band(_EPSILONS, low, high, "method")]
    if problem.chosen.name != "functional":
        below, _, above = bands["functional"]
        traces.append(fig.band(_EPSILONS, below, above, problem.role("functional")))
    traces += [fig.line(_EPSILONS, bands[n][1], problem.role(n), LABELS[n]) for n in LABELS]
    signal = float(simulation.gap(simulation.spread.flat()))
    flat = [fig.rule("faint", "The mean", y=signal)] if signal else []
    shown = np.r_[low, high, bands["functional"][2], *(band[1] for band in bands.values()), signal]
    with right:
        figure = fig.figure(
            traces, x, _gap_axis(problem, "epsilon", shown), shapes=[now | {"name": ""}, *flat]
        )
        kit.chart("error", figure, "Error against ε", title=DISTANCE)
    kit.caption(
        "Lines are medians of 200 draws, or 50 for Two-step. Bands hold the middle 80% of draws "
        "of the chosen mechanism and of the Functional Mechanism. Above the level line, always "
        "predicting the mean would be better. The noise does not depend on "
        "the number of rows, so ten times the rows is worth about ten times the budget."
    )


def show_share(problem: Problem) -> None:
    """Diff-LR along its budget share, against the mechanism that it sets out to beat."""
    simulation, epsilon = problem.simulation, problem.epsilon
    diff_lr, functional = problem.mechanism("diff_lr"), problem.mechanism("functional")
    low, median, high = simulation.gap_by_share(diff_lr, epsilon, _SHARES, n_draws(diff_lr))
    level = simulation.gap_band(functional, epsilon, n_draws(functional))[1]
    role = problem.role("diff_lr")
    traces = [
        fig.band(_SHARES, low, high, role, "Middle 80%"),
        fig.line(_SHARES, median, role, LABELS["diff_lr"]),
        fig.line(SHARES, [level, level], problem.role("functional"), LABELS["functional"]),
    ]
    x = fig.axis("ε₁/ε, share of the budget spent on XᵀX", SHARES)
    y = _gap_axis(problem, "share", np.r_[low, high, level])
    figure = fig.figure(
        traces, x, y, shapes=[fig.rule("alert", "Your share", x=diff_lr.budget_share)]
    )
    kit.chart("share", figure, "Error against the budget share", title=DISTANCE)
    best = median.argmin()
    kit.verdict(
        f"Diff-LR beats the Functional Mechanism at {np.sum(median < level)} of {len(_SHARES)} "
        f"shares. At its best, {_SHARES[best]:.2f}, it is {kit.significant(median[best])} from "
        f"least squares, against {kit.significant(level)}."
    )
    kit.caption(
        "The best share depends on the data. Choosing it from this curve would itself leak, so "
        "never tune on the table that is to be released."
    )


def show_averages(problem: Problem) -> None:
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
    x = fig.axis("k, releases", (1, _COUNTS[-1]), log=True, dtick="D2")
    figure = fig.figure(traces, x, _gap_axis(problem, "again", np.r_[low, high, once]))
    left, right = st.columns([3, 1], gap="medium")
    with left:
        kit.chart("again", figure, "Error of averaged releases", title=DISTANCE)
    most = _COUNTS[-1]
    lines: list[tuple[fig.Role, str, str]] = [
        ("faint", f"One at ε = {epsilon:g}", kit.significant(median[0])),
        ("method", f"Average of {most}", kit.significant(median[-1])),
        ("baseline", f"All at once, ε = {epsilon * most:g}", kit.significant(once[-1])),
    ]
    with right:
        kit.numbers(kit.Quantity("Releases of Tight", lines, "distance from least squares"))
        kit.verdict(
            f"Anybody can average what you publish, so {most} releases spend "
            f"ε = {epsilon * most:g}. Ask once."
        )


def _bands(simulation: Simulation, mechanisms: list[Mechanism]) -> dict[str, Array]:
    return {m.name: simulation.gap_band(m, _EPSILONS, n_draws(m)) for m in mechanisms}


def _added_bands(simulation: Simulation) -> dict[str, Array]:
    """The mechanisms that ignore the share and the ridge."""
    slow = Mechanism("two_step")
    each = (simulation.gap_band(slow, epsilon, n_draws(slow)) for epsilon in _EPSILONS)
    two_step = np.column_stack(list(kit.track(each, len(_EPSILONS), "Simulating Two-step")))
    return _bands(simulation, [Mechanism("tight"), Mechanism("adassp")]) | {"two_step": two_step}


def _gap_axis(problem: Problem, key: str, values: Array) -> fig.Figure:
    return _log_axis(f"RMS, in {problem.names[-1]}", key, values)


def _log_axis(title: str, key: str, values: Array) -> fig.Figure:
    low, high = kit.steady_range(key, np.log10(values[values > 0]), pad=0.05)
    step = 1 if high - low > 2.5 else "D2" if high - low > 0.8 else None
    return fig.axis(title, (10**low, 10**high), log=True, dtick=step)
