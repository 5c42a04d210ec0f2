"""The Along β tab: terms dying, the rank and the held-out score as the price of a term grows."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.experiments import Settings
from regcore.tensors.splits import Split

_STOPS = 19


def show(problem: Problem, fits: Fits) -> None:
    """Three charts against β, each with the current β marked."""
    betas = np.geomspace(*problem.beta_range, _STOPS)
    scores, strengths = kit.remember_at_rest(
        _path, problem.split, problem.settings_without("beta"), betas
    )
    strengths = strengths[:, problem.shown]
    ranks, beta = np.count_nonzero(strengths, axis=1), problem.settings.beta
    x = fig.axis("β, price of a term", problem.beta_range, log=True, dtick=1)
    now = [fig.rule("data", "Now", x=beta)] if beta else []
    left, middle, right = st.columns(3, gap="medium")

    with left:
        alive = np.where(strengths > 0, strengths, np.nan).T
        curves = fig.paths(betas, alive, "method", "One line for each term", width=2)
        last = np.isfinite(alive[:, :-1]) & np.isnan(alive[:, 1:])
        at = np.broadcast_to(betas[:-1], last.shape)[last]
        deaths = fig.dots(at, alive[:, :-1][last], "alert", "Dies", symbol="x")
        y = fig.axis("strength (size of the term's weights)", rangemode="tozero")
        figure = fig.figure([curves, deaths], x, y, shapes=now)
        kit.chart("strengths", figure, "Each term's strength against β", title="Terms die in turn")
    with middle:
        truth = problem.truth.rank if problem.truth else 0
        rules = [fig.rule("truth", "Truth", y=truth)] if truth else []
        y = fig.axis("surviving terms", (-0.3, max(strengths.shape[1], truth) + 0.3), dtick=1)
        steps = fig.line(betas, ranks, "method", METHOD, shape="hvh")
        figure = fig.figure([steps], x, y, shapes=now + rules)
        kit.chart("ranks", figure, "The rank against β", title="Rank")
    with right:
        flat = np.full(2, fits.ridge.score)
        traces = [
            fig.line(betas, scores, "method", METHOD),
            fig.line(problem.beta_range, flat, "baseline", RIDGE),
        ]
        figure = fig.figure(traces, x, fig.axis(problem.measure, rangemode="tozero"), shapes=now)
        kit.chart("scores", figure, "The held-out score against β", title="On held-out samples")

    best = int(scores.argmax() if problem.classes else scores.argmin())
    kit.verdict(
        f"The best held-out result, {problem.written(scores[best])}, is at β = "
        f"{kit.significant(betas[best], 2)}, with rank {ranks[best]}."
    )
    kit.caption(
        "Every β is a fresh fit. Choosing β from this curve would flatter the held-out result; "
        "Good settings uses only the training samples."
    )


def _path(split: Split, settings: Settings, betas: Array) -> tuple[Array, Array]:
    steps = kit.track(experiments.beta_path(split, settings, betas), len(betas), "Refitting")
    scores, strengths = zip(*steps, strict=True)
    return np.array(scores), np.array(strengths)
