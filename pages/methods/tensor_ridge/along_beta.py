"""The Along β view: the terms, the rank and the held-out score as the rank penalty grows."""

from dataclasses import dataclass, replace

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.declaration import BETA, RIDGE, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.splits import Split

_STOPS = 19


@dataclass(frozen=True)
class _Path:
    """The fits at each β. `strengths` are those of the target that is drawn."""

    betas: Array
    scores: Array
    strengths: Array

    @classmethod
    def of(cls, problem: Problem) -> "_Path":
        betas = np.geomspace(BETA.drawn.low, BETA.drawn.high, _STOPS)
        asked = problem.split, problem.settings_without("beta"), betas
        scores, strengths = kit.remember_as(
            "β", asked, lambda: _path(*asked), at_rest=True, shared=True
        )
        return cls(betas, scores, strengths[:, problem.shown])

    @property
    def ranks(self) -> Array:
        return np.count_nonzero(self.strengths, axis=1)


def show(problem: Problem, fits: Fits) -> None:
    """Three charts against β, each with the current β marked."""
    path = _Path.of(problem)
    kit.charts(
        _strengths(path),
        replace(_ranks(problem, path), title="Rank"),
        replace(_scores(problem, fits, path), title="On held-out samples"),
    )
    best = int(path.scores.argmax() if problem.classes else path.scores.argmin())
    kit.verdict(
        f"The best held-out result, {problem.written(path.scores[best])}, is at β = "
        f"{kit.significant(path.betas[best], 2)}, with rank {path.ranks[best]}."
    )
    kit.caption(
        "Every β is a fresh fit. Choosing β from this curve would flatter the held-out result; "
        "Good settings uses only the training samples."
    )


def show_rank_and_score(problem: Problem, fits: Fits) -> None:
    path = _Path.of(problem)
    kit.charts(_ranks(problem, path), _scores(problem, fits, path))


def _against_beta(traces: list[fig.Trace], y: fig.Figure, *rules: fig.Figure) -> fig.Figure:
    span = BETA.drawn.low, BETA.drawn.high
    now = fig.handle(BETA.key, max(BETA.value, span[0]))
    x = fig.axis(BETA.label, span, log=True, dtick=1)
    return fig.figure(traces, x, y, shapes=[now, *rules])


def _strengths(path: _Path) -> kit.Chart:
    alive = np.where(path.strengths > 0, path.strengths, np.nan).T
    curves = fig.paths(path.betas, alive, "method", "One line for each term", width=2)
    term, last = np.nonzero(np.isfinite(alive[:, :-1]) & np.isnan(alive[:, 1:]))
    deaths = fig.dots(path.betas[last], alive[term, last], "alert", "Dropped", symbol="x")
    y = fig.axis("strength (size of the term's weights)", rangemode="tozero")
    figure = _against_beta([curves, deaths], y)
    return kit.Chart(
        "strengths", figure, "Each term's strength against β", "Terms drop out in turn"
    )


def _ranks(problem: Problem, path: _Path) -> kit.Chart:
    truth = problem.truth.rank if problem.truth else 0
    rules = [fig.rule(kit.TRUTH, y=truth)] if truth else []
    y = fig.axis("rank", (-0.3, max(path.strengths.shape[1], truth) + 0.3), dtick=2)
    steps = fig.line(path.betas, path.ranks, TENSOR, shape="hvh")
    return kit.Chart("ranks", _against_beta([steps], y, *rules), "The rank against β")


def _scores(problem: Problem, fits: Fits, path: _Path) -> kit.Chart:
    plain = fig.line(path.betas[[0, -1]], np.full(2, fits.ridge.score), RIDGE)
    traces = [fig.line(path.betas, path.scores, TENSOR), plain]
    figure = _against_beta(traces, fig.axis(problem.measure, rangemode="tozero"))
    return kit.Chart("scores", figure, "The held-out score against β")


def _path(split: Split, settings: experiments.Settings, betas: Array) -> tuple[Array, Array]:
    steps = kit.track(experiments.beta_path(split, settings, betas), len(betas), "Refitting")
    scores, strengths = zip(*steps, strict=True)
    return np.array(scores), np.array(strengths)
