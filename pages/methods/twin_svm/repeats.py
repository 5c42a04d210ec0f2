"""The Repeated splits tab: paired accuracy and training time, by the paper's protocol."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.twin_svm.problem import BASELINE, METHOD, ROLES, TSVM, UTSVM, Problem
from regcore.base.validation import Array
from regcore.svm.twin_experiments import CONTENDERS, PAPER_SHARES, Settings, paired_trials
from regcore.svm.two_classes import Labelled, plane_classes

_SPLITS, _TUNED_SPLITS, _MAX_ROWS = 20, 10, 2000
_CONTROL = "LSPTSVM, spare rows as labels"


def show(problem: Problem) -> None:
    """Each contender's accuracy against LSPTSVM's on the same split, and its time to fit."""
    data, settings = problem.data, problem.settings
    tune = kit.toggle(
        "tune",
        "Tune every method, as the paper does",
        help="Each method ties its weights and picks them from 2⁻⁸ to 2⁸ by five-fold "
        "cross-validation on the training rows. This takes longer.",
    )
    n_splits = _TUNED_SPLITS if tune else _SPLITS
    if data.standardised:
        pool = data.train.joined(data.test)
        samples = [pool.take(kit.thinned(len(pool.y), _MAX_ROWS))] * n_splits
        drawn = (
            f"{n_splits} random splits of {len(samples[0].y):,} rows, with classes cut to one size"
        )
    else:
        size = max(10, round(len(data.y) / 2 / PAPER_SHARES[0]))
        first = 2 * 10**6 + _SPLITS * data.seed
        samples = [plane_classes(data.source.key, size, first + k) for k in range(n_splits)]
        drawn = f"{n_splits} fresh samples of {2 * size:,} points"
    chosen = settings.tied(1.0) if tune else settings
    results = kit.remember_at_rest(_trials, samples, chosen, tune, data.standardised)
    accuracy = dict(zip(CONTENDERS, 100 * results[..., 0].T, strict=True))
    seconds = dict(zip(CONTENDERS, np.median(results[..., 1], axis=0), strict=True))

    left, right = st.columns([2, 1])
    with left:
        title = "Accuracy: a dot for each split, a diamond for the mean"
        alt = "Each method's accuracy less LSPTSVM's"
        kit.chart("paired", _paired(accuracy), alt, title=title, height=380)
    with right:
        alt = "Each method's time to fit"
        kit.chart("times", _times(seconds), alt, title="Training time", height=380)
    kit.verdict(_sentence(accuracy, seconds))
    kit.caption(
        f"{drawn}: 30% to train on, 35% spare and 35% to test on. Unless named otherwise, the "
        "Universum is midpoints of spare rows, as in the paper, whatever the main picture uses. "
        "Times are medians, and on small data are mostly checks of the input."
    )


def _trials(samples: list[Labelled], settings: Settings, tune: bool, standardise: bool) -> Array:
    trials = paired_trials(samples, settings, tune=tune, standardise=standardise)
    results = list(kit.track(trials, len(samples) * len(CONTENDERS), "Refitting on each split"))
    return np.reshape(results, (len(samples), len(CONTENDERS), 2))


def _role(name: str) -> fig.Role:
    return ROLES[name.split(",")[0]]


def _rows(labels: list[str]) -> fig.Figure:
    span = (len(labels) - 0.5, -0.5)
    return fig.axis("", span, tickvals=range(len(labels)), ticktext=labels, zeroline=False)


def _paired(accuracy: dict[str, Array]) -> fig.Figure:
    gains = np.array([values - accuracy[BASELINE] for values in accuracy.values()])
    spread = np.linspace(-0.25, 0.25, gains.shape[1])
    traces = [
        fig.dots(gains[row], row + spread, _role(name), size=5) | {"hoverinfo": "x"}
        for row, name in enumerate(accuracy)
    ]
    means = fig.dots(gains.mean(axis=1), np.arange(len(gains)), symbol="diamond", size=12)
    x = fig.axis(
        f"percentage points above {BASELINE} on the same split",
        kit.steady_range("paired", gains, include=(-1, 1)),
    )
    labels = [f"{name}: {values.mean():.1f}%" for name, values in accuracy.items()]
    return fig.figure([*traces, means | {"hoverinfo": "x"}], x, _rows(labels))


def _times(seconds: dict[str, float]) -> fig.Figure:
    milliseconds = 1e3 * np.array(list(seconds.values()))
    look = {"color": [f"@{_role(name)}/0.85" for name in seconds]}
    text = {"text": [kit.significant(time, 2) for time in milliseconds], "textposition": "outside"}
    bars = fig.bars(milliseconds, np.arange(len(seconds)), "data", orientation="h", marker=look)
    x = fig.axis("milliseconds", (0, 1.2 * milliseconds.max()))
    labels = [name.split(",")[0] for name in seconds]
    return fig.figure([bars | text | {"hoverinfo": "skip"}], x, _rows(labels))


def _sentence(accuracy: dict[str, Array], seconds: dict[str, float]) -> str:
    gain, control = (accuracy[name] - accuracy[BASELINE] for name in (METHOD, _CONTROL))
    mean, labelled = (f"{values.mean():+z.1f}".replace("-", "−") for values in (gain, control))
    ratios = [
        kit.significant(seconds[slow] / max(seconds[fast], 1e-6), 2)
        for slow, fast in ((UTSVM, METHOD), (TSVM, BASELINE))
    ]
    return (
        f"{METHOD} beat {BASELINE} in {np.sum(gain > 0)} of {len(gain)} splits and lost in "
        f"{np.sum(gain < 0)}: {mean} points on average. Its Universum is made with labels that "
        f"{BASELINE} never sees; simply training on those gives {labelled}. {UTSVM} took "
        f"{ratios[0]} times as long to fit as {METHOD}, and {TSVM} {ratios[1]} times as long as "
        f"{BASELINE}."
    )
