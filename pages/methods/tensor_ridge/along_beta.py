"""The Along β view: terms dying, the rank and the held-out score as the price of a term grows."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.declaration import BETA, RIDGE, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.splits import Split

_STOPS = 19


def show(problem: Problem, fits: Fits) -> None:
    """Three charts against β, each with the current β marked."""
    charts, finding = _charts(problem, fits)
    kit.charts(*charts)
    kit.verdict(finding)
    kit.caption(
        "Every β is a fresh fit. Choosing β from this curve would flatter the held-out result; "
        "Good settings uses only the training samples."
    )


def show_rank_and_score(problem: Problem, fits: Fits) -> None:
    kit.charts(*(replace(chart, title="") for chart in _charts(problem, fits)[0][1:]))


def _charts(problem: Problem, fits: Fits) -> tuple[list[kit.Chart], str]:
    span, settings = (BETA.drawn.low, BETA.drawn.high), problem.settings_without("beta")
    betas = np.geomspace(*span, _STOPS)
    asked = problem.split, settings, betas
    scores, strengths = kit.remember_as(
        "β", asked, lambda: _path(*asked), at_rest=True, shared=True
    )
    strengths = strengths[:, problem.shown]
    ranks, x = np.count_nonzero(strengths, axis=1), fig.axis(BETA.label, span, log=True, dtick=1)
    now = [fig.handle(BETA.key, max(BETA.value, span[0]))]

    alive = np.where(strengths > 0, strengths, np.nan).T
    curves = fig.paths(betas, alive, "method", "One line for each term", width=2)
    term, last = np.nonzero(np.isfinite(alive[:, :-1]) & np.isnan(alive[:, 1:]))
    deaths = fig.dots(betas[last], alive[term, last], "alert", "Dies", symbol="x")
    y = fig.axis("strength (size of the term's weights)", rangemode="tozero")
    dying = fig.figure([curves, deaths], x, y, shapes=now)

    truth = problem.truth.rank if problem.truth else 0
    rules = [fig.rule(kit.TRUTH, y=truth)] if truth else []
    y = fig.axis("rank", (-0.3, max(strengths.shape[1], truth) + 0.3), dtick=2)
    surviving = fig.figure([fig.line(betas, ranks, TENSOR, shape="hvh")], x, y, shapes=now + rules)

    traces = [fig.line(betas, scores, TENSOR), fig.line(span, np.full(2, fits.ridge.score), RIDGE)]
    scored = fig.figure(traces, x, fig.axis(problem.measure, rangemode="tozero"), shapes=now)
    charts = [
        kit.Chart("strengths", dying, "Each term's strength against β", "Terms die in turn"),
        kit.Chart("ranks", surviving, "The rank against β", "Rank"),
        kit.Chart("scores", scored, "The held-out score against β", "On held-out samples"),
    ]
    best = int(scores.argmax() if problem.classes else scores.argmin())
    return charts, (
        f"The best held-out result, {problem.written(scores[best])}, is at β = "
        f"{kit.significant(betas[best], 2)}, with rank {ranks[best]}."
    )


def _path(split: Split, settings: experiments.Settings, betas: Array) -> tuple[Array, Array]:
    steps = kit.track(experiments.beta_path(split, settings, betas), len(betas), "Refitting")
    scores, strengths = zip(*steps, strict=True)
    return np.array(scores), np.array(strengths)
