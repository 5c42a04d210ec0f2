"""The Rivals view: nearest neighbours for classes, and TensorLy's fixed-rank fit for numbers."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.server.identity import serial_number
from pages.methods.tensor_ridge.canvas import WIDTH, Canvas
from pages.methods.tensor_ridge.declaration import NEIGHBOURS, RIDGE, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.experiments import rank_path
from regcore.tensors.splits import Split

_SPLITS, _OTHER_SEEDS, _MOST_TERMS, _GALLERY = 20, 2 * 10**6, 8, 10
_FIXED_RANK = kit.Who("fixed", "Fixed-rank fit", "rival")


def show(problem: Problem, fits: Fits) -> None:
    """The comparison that suits the target."""
    if problem.classes:
        _over_splits(problem, fits)
    elif problem.terms.rank_limit == 1:
        kit.notice("These samples are vectors, which have no rank to choose. Give them a shape.")
    else:
        _over_ranks(problem, fits)


def _over_splits(problem: Problem, fits: Fits) -> None:
    chosen = serial_number(problem.source), problem.seed, problem.size, problem.settings
    scores = kit.remember_as("contest", chosen, lambda: _contest(problem), at_rest=True)
    traces, names = [fig.paths(np.arange(4), scores, "faint", "One split", width=0.7)], []
    for place, who in enumerate([TENSOR, RIDGE, *NEIGHBOURS]):
        traces.append(fig.dots(np.full(_SPLITS, place), scores[:, place], who.role, size=7))
        names.append(f"{who.name}<br>{kit.percent(scores[:, place].mean())}")
    x, y = fig.ticked_axis("method, and its mean", names), fig.axis(problem.measure, (0, 102))
    more = f" (the first {_GALLERY})" if len(problem.modelled) > _GALLERY else ""
    title = f"Each class's weights on the current split{more}"
    kit.charts(
        kit.Chart(
            "contest", fig.figure(traces, x, y), "Accuracy by method", f"{_SPLITS} other splits"
        ),
        kit.Chart("gallery", _gallery(problem, fits), title, title, wide=True),
    )
    leads = scores[:, :1] - scores[:, 1:3]
    over_ridge, over_nearest = (
        kit.estimate(lead.mean(), lead.std(ddof=1) / np.sqrt(len(lead))) for lead in leads.T
    )
    kit.verdict(
        f"{TENSOR.name}'s lead is {over_ridge} points over plain ridge, and "
        f"{over_nearest} over the nearest neighbour (± 1 standard error over splits; below 0 it "
        "trails)."
    )
    ties = (
        "The paper's rival is a vote of the 10 nearest neighbours. With one example a class, its "
        "votes all tie, so it scores only the rule that breaks ties. The single nearest is the "
        "fair rival."
    )
    in_order = problem.upload and problem.upload.design.ordered
    same = "Every split holds out the latest rows, and only the examples vary." if in_order else ""
    kit.caption(ties if problem.size == 1 else "", same)


def _gallery(problem: Problem, fits: Fits) -> fig.Figure:
    canvas, gutter = Canvas(26), 9.0
    pitch = (WIDTH - gutter) / _GALLERY
    limit = float(np.quantile(np.abs(fits.ridge.weights), 0.995)) or 1.0
    for top, who in (5, RIDGE), (15, TENSOR):
        side = canvas.strip(fits.both[who].weights[:_GALLERY], limit, gutter, top, pitch)
        canvas.label(who.name, 0, top + side / 2, who.role, "right")
    for slot, name in enumerate(problem.modelled[:_GALLERY]):
        canvas.label(fig.plain(kit.shortened(name, 8)), gutter + slot * pitch + side / 2, 2.5)
    return canvas.figure()


def _over_ranks(problem: Problem, fits: Fits) -> None:
    why = "That fit is TensorLy's CPRegressor. This is its reg_W, a ridge on the factors."
    penalty = kit.slider(
        "reg_w", "The fixed-rank fit's penalty", 0.1, 100.0, 10.0, log=True, help=why
    )
    split, settings = problem.split, problem.settings_without("max_rank")
    ranks = list(range(1, min(_MOST_TERMS, problem.terms.rank_limit) + 1))
    ours, found = kit.swept("Refitting", len(ranks), rank_path, split, settings, ranks).T
    theirs, used = kit.remember_at_rest(_fixed, split, ranks, penalty, settings.standardised).T
    x = fig.axis("the rank that each is given", (0.8, ranks[-1] + 0.2), dtick=1)
    scores = {TENSOR: ours, _FIXED_RANK: theirs, RIDGE: np.full(len(ranks), fits.ridge.score)}
    traces = [fig.line(ranks, values, who) for who, values in scores.items()]
    errors = fig.figure(traces, x, fig.axis(problem.measure, rangemode="tozero"))
    traces = [fig.line(ranks, found, TENSOR), fig.line(ranks, used, _FIXED_RANK)]
    shapes = [fig.rule(kit.TRUTH, y=problem.truth.rank)] if problem.truth else []
    y = fig.axis("terms kept", (-0.2, ranks[-1] + 0.2), dtick=1)
    kept = fig.figure(traces, x, y, shapes=shapes)
    kit.charts(
        kit.Chart("by_rank", errors, "Held-out error against rank", "On held-out samples"),
        kit.Chart("kept", kept, "Terms kept against the rank given", "Terms kept"),
    )
    kit.verdict(
        f"Given rank {ranks[-1]}, {TENSOR.name} keeps {found[-1]:.0f} and has error "
        f"{problem.written(ours[-1])}; the fixed-rank fit uses {used[-1]:.0f} and has error "
        f"{problem.written(theirs[-1])}. Its best is "
        f"{problem.written(theirs.min())}, at rank {ranks[theirs.argmin()]}."
    )
    kit.caption(
        "The fixed-rank fit deletes nothing, but a large penalty can shrink its spare terms away "
        f"too. Those under {experiments.NEGLIGIBLE_SHARE:.1%} of the strongest are not counted."
    )


def _contest(problem: Problem) -> Array:
    first = problem.seed * _SPLITS + _OTHER_SEEDS
    splits = (problem.source.split(first + k, problem.size) for k in range(_SPLITS))
    return kit.gathered(experiments.contest(splits, problem.settings), _SPLITS, "Resplitting")


def _fixed(split: Split, ranks: list[int], penalty: float, standardised: bool) -> Array:
    fits = (experiments.fixed_rank(split, r, penalty, standardised=standardised) for r in ranks)
    rows = ((experiments.outcome(split, W, b).score, in_use) for W, b, in_use in fits)
    return kit.gathered(rows, len(ranks), "Fitting at fixed ranks")
