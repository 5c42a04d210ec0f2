"""The Rivals tab: nearest neighbours for classes, and TensorLy's fixed-rank fit for numbers."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.canvas import WIDTH, Canvas
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.datasets import Planted
from regcore.tensors.experiments import Settings
from regcore.tensors.splits import Pool, Split

_SPLITS, _OTHER_SEEDS, _MOST_TERMS, _GALLERY = 20, 2 * 10**6, 8, 10
_CONTESTANTS: list[tuple[fig.Role, str]] = [
    ("method", METHOD),
    ("baseline", RIDGE),
    ("rival", "1-NN"),
    ("rival3", "10-NN"),
]


def show(problem: Problem, fits: Fits) -> None:
    """The comparison that suits the target."""
    if problem.classes:
        _over_splits(problem, fits)
    elif problem.terms.rank_limit == 1:
        kit.notice("These samples are vectors, which have no rank to choose. Give them a shape.")
    else:
        _over_ranks(problem, fits)


def _over_splits(problem: Problem, fits: Fits) -> None:
    scores = kit.remember_at_rest(
        _contest, problem.source, problem.seed, problem.size, problem.settings
    )
    left, right = st.columns([2, 3], gap="medium")
    places = np.arange(len(_CONTESTANTS))
    traces = [fig.paths(places, scores, "faint", "One split", width=0.7)]
    for place, (role, _), values in zip(places, _CONTESTANTS, scores.T, strict=True):
        traces.append(fig.dots(np.full(len(values), place), values, role, size=7))
    names = [
        f"{who}<br>{mean:.1f}%" for (_, who), mean in zip(_CONTESTANTS, scores.mean(0), strict=True)
    ]
    x = fig.axis(
        "method, and its mean", (-0.4, 3.4), tickvals=places, ticktext=names, zeroline=False
    )
    with left:
        figure = fig.figure(traces, x, fig.axis(problem.measure, (0, 102)))
        kit.chart("contest", figure, "Accuracy by method", title=f"{_SPLITS} other splits")
    with right:
        more = f" (the first {_GALLERY})" * (len(problem.modelled) > _GALLERY)
        title = f"Each class's weights on the current split{more}"
        kit.chart("gallery", _gallery(problem, fits), title, title=title)

    leads = scores[:, :1] - scores[:, 1:3]
    over_ridge, over_nearest = (
        kit.estimate(lead.mean(), lead.std(ddof=1) / np.sqrt(len(lead))) for lead in leads.T
    )
    kit.verdict(
        f"{METHOD}'s lead is {over_ridge} points over ridge, and "
        f"{over_nearest} over 1-NN (± 1 standard error over splits; below 0 it trails)."
    )
    if problem.size == 1:
        kit.caption(
            "The paper's rival is 10-NN. With one example a class, its votes all tie, so it "
            "scores only the rule that breaks ties. 1-NN is the fair rival."
        )


def _gallery(problem: Problem, fits: Fits) -> fig.Figure:
    canvas, names, gutter = Canvas(26), problem.modelled[:_GALLERY], 9.0
    pitch = (WIDTH - gutter) / _GALLERY
    limit = float(np.quantile(np.abs(fits.ridge.weights), 0.995)) or 1.0
    for top, role, who, fit in (
        (5, "baseline", RIDGE, fits.ridge),
        (15, "method", METHOD, fits.ours),
    ):
        side = canvas.strip(fit.weights[:_GALLERY], limit, gutter, top, pitch)
        canvas.label(who, 0, top + side / 2, role, "right")
    for slot, name in enumerate(names):
        short = name if len(name) <= 8 else f"{name[:7]}…"
        canvas.label(fig.plain(short), gutter + slot * pitch + side / 2, 2.5)
    return canvas.figure()


def _over_ranks(problem: Problem, fits: Fits) -> None:
    with st.container(width=320):
        penalty = kit.slider(
            "reg_w",
            "CPRegressor's penalty",
            0.1,
            100.0,
            10.0,
            log=True,
            help="TensorLy's reg_W, which multiplies the factors' sum of squares.",
        )
    split, settings = problem.split, problem.settings_without("max_rank")
    ranks = list(range(1, min(_MOST_TERMS, problem.terms.rank_limit) + 1))
    ours, found = kit.remember_at_rest(_rank_path, split, settings, ranks).T
    theirs, used = kit.remember_at_rest(
        _fixed_ranks, split, ranks, penalty, settings.standardised
    ).T
    x = fig.axis("the rank that each is given", (0.8, ranks[-1] + 0.2), dtick=1)
    left, right = st.columns(2, gap="medium")
    with left:
        traces = [
            fig.line(ranks, ours, "method", METHOD),
            fig.line(ranks, theirs, "rival", "TensorLy's CPRegressor"),
            fig.line(ranks, np.full(len(ranks), fits.ridge.score), "baseline", RIDGE),
        ]
        figure = fig.figure(traces, x, fig.axis(problem.measure, rangemode="tozero"))
        kit.chart("by_rank", figure, "Held-out error against rank", title="On held-out samples")
    with right:
        traces = [
            fig.line(ranks, found, "method", METHOD),
            fig.line(ranks, used, "rival", "CPRegressor"),
        ]
        shapes = [fig.rule("truth", "Truth", y=problem.truth.rank)] if problem.truth else []
        y = fig.axis("terms kept", (-0.2, ranks[-1] + 0.2), dtick=1)
        figure = fig.figure(traces, x, y, shapes=shapes)
        kit.chart("kept", figure, "Terms kept against the rank given", title="Terms kept")
    kit.verdict(
        f"Given rank {ranks[-1]}, {METHOD} keeps {found[-1]:.0f} and has error "
        f"{problem.written(ours[-1])}; CPRegressor uses {used[-1]:.0f} and has error "
        f"{problem.written(theirs[-1])}. At its best rank, {ranks[theirs.argmin()]}, CPRegressor "
        f"has {problem.written(theirs.min())}."
    )
    kit.caption(
        "CPRegressor deletes nothing, but a large penalty can shrink its spare terms away too. "
        f"Those under {experiments.NEGLIGIBLE_SHARE:.1%} of the strongest are not counted."
    )


def _contest(source: Pool | Planted, seed: int, shots: int, settings: Settings) -> Array:
    splits = (source.split(seed * _SPLITS + _OTHER_SEEDS + k, shots) for k in range(_SPLITS))
    return np.array(list(kit.track(experiments.contest(splits, settings), _SPLITS, "Resplitting")))


def _rank_path(split: Split, settings: Settings, ranks: list[int]) -> Array:
    fits = experiments.rank_path(split, settings, ranks)
    return np.array(list(kit.track(fits, len(ranks), "Refitting")))


def _fixed_ranks(split: Split, ranks: list[int], penalty: float, standardised: bool) -> Array:
    rows = []
    for rank in kit.track(ranks, len(ranks), "Fitting CPRegressor"):
        weights, intercept, in_use = experiments.fixed_rank(
            split, rank, penalty, standardised=standardised
        )
        rows.append((experiments.outcome(split, weights, intercept).score, in_use))
    return np.array(rows)
