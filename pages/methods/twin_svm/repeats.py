"""The Repeated splits view: paired accuracy and training time, by the paper's protocol."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.twin_svm.declaration import METHOD, ULSPTSVM
from pages.methods.twin_svm.fitting import Fits, Problem
from regcore.base.validation import Array
from regcore.svm.twin_experiments import CONTENDERS, PAPER_SHARES, Settings, paired_trials
from regcore.svm.two_classes import Labelled, plane_classes

_SPLITS, _TUNED_SPLITS, _MAX_ROWS = 20, 10, 2000
# A contender's key is its model's, and then that of any variant.
_MODELS: dict[str, kit.Who] = {model.key: model for model in METHOD.models}
_VARIANTS = {"training": "own midpoints", "noise": "noise", "spare": "more rows"}


def show(problem: Problem, fits: Fits) -> None:
    """Each contender's accuracy against LSPTSVM's on the same split, and its time to fit."""
    data, settings = problem.data, Settings(**fits[ULSPTSVM].settings)
    tune = kit.toggle(
        "tune",
        "Tune every method, as the paper does",
        help="Each method ties its weights and picks them from 2⁻⁸ to 2⁸ by five-fold "
        "cross-validation on the training rows. This takes longer.",
    )
    samples, drawn = _samples(data, _TUNED_SPLITS if tune else _SPLITS)
    chosen = settings.tied(1.0) if tune else settings
    results = kit.remember_at_rest(_trials, samples, chosen, tune, data.scaled)
    accuracy = dict(zip(CONTENDERS, 100 * results[..., 0].T, strict=True))
    seconds = dict(zip(CONTENDERS, np.median(results[..., 1], axis=0), strict=True))

    title = "Accuracy less the plain twin's, in each split"
    milliseconds = {model: 1e3 * seconds[key] for key, model in _MODELS.items()}
    times = plots.ranking(milliseconds, "ms", lambda time: kit.significant(time, 2))
    kit.charts(
        kit.Chart(
            "paired",
            _paired(accuracy),
            "Each method's accuracy less the plain twin's",
            title,
            wide=True,
        ),
        kit.Chart("times", times, "Each method's time to fit", "Training time"),
    )
    kit.verdict(_sentence(accuracy, seconds))
    kit.caption(
        f"{drawn}: 30% to train on, 35% spare and 35% to test on. Diamonds are means. As in the "
        "paper, the Universum is midpoints of spare rows, whatever the main picture uses; “own "
        "midpoints” are of training rows. “More rows” trains on the spare ones too. Times are "
        "medians, and on small data are mostly checks of the input.",
        "These splits ignore the rows' order, and so may flatter." if data.train.ordered else "",
    )


def _samples(data: kit.Dataset, n_splits: int) -> tuple[list[Labelled], str]:
    if data.scaled:
        groups = None if data.train.groups is None else np.r_[data.train.groups, data.test.groups]
        pool = Labelled.of(np.vstack([data.X, data.X_test]), np.r_[data.y, data.y_test], groups)
        pool = pool.take(kit.thinned(len(pool.y), _MAX_ROWS))
        drawn = f"{n_splits} random splits of {len(pool.y):,} rows, with classes cut to one size"
        return [pool] * n_splits, drawn if groups is None else f"{drawn} and groups kept whole"
    size, first = max(10, round(len(data.y) / 2 / PAPER_SHARES[0])), 2 * 10**6 + _SPLITS * data.seed
    samples = [plane_classes(data.source.key, size, first + k) for k in range(n_splits)]
    return samples, f"{n_splits} fresh samples of {2 * size:,} points"


def _trials(samples: list[Labelled], settings: Settings, tune: bool, standardise: bool) -> Array:
    trials = paired_trials(samples, settings, tune=tune, standardise=standardise)
    results = kit.gathered(trials, len(samples) * len(CONTENDERS), "Refitting on each split")
    return results.reshape(len(samples), len(CONTENDERS), 2)


def _paired(accuracy: dict[str, Array]) -> fig.Figure:
    gains = np.array([values - accuracy["lsptsvm"] for values in accuracy.values()])
    spread, traces, labels = np.linspace(-0.25, 0.25, gains.shape[1]), [], []
    for row, (key, values) in enumerate(accuracy.items()):
        model, _, suffix = key.partition("_")
        who, variant = _MODELS[model], _VARIANTS.get(suffix)
        traces.append(fig.dots(gains[row], row + spread, who.role, size=5) | {"meta": key})
        labels.append(f"{who.name}{f', {variant}' if variant else ''}: {values.mean():.1f}%")
    traces.append(fig.dots(gains.mean(axis=1), np.arange(len(gains)), symbol="diamond", size=12))
    x = kit.steady_axis("percentage points", gains, include=(-1, 1))
    y = fig.ticked_axis("", labels, downward=True)
    return fig.figure([trace | {"hoverinfo": "x"} for trace in traces], x, y)


def _sentence(accuracy: dict[str, Array], seconds: dict[str, float]) -> str:
    gain, control = (accuracy[key] - accuracy["lsptsvm"] for key in ("ulsptsvm", "lsptsvm_spare"))
    mean, labelled = (f"{values.mean():+z.1f}".replace("-", "−") for values in (gain, control))
    ratios = [
        kit.significant(seconds[slow] / max(seconds[fast], 1e-6), 2)
        for slow, fast in (("utsvm", "ulsptsvm"), ("tsvm", "lsptsvm"))
    ]
    return (
        f"The Universum twin beat the plain twin in {np.sum(gain > 0)} of {len(gain)} splits and "
        f"lost in {np.sum(gain < 0)}: {mean} points on average. Its Universum is made with labels "
        f"that the plain twin never sees; simply training on those gives {labelled}. The older "
        f"twins took {ratios[0]} times as long to fit with a Universum, and {ratios[1]} times "
        "without."
    )
