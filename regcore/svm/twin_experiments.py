"""The twin SVMs side by side: on one sample, and over repeated splits by the paper's protocol."""

import copy
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.svm import SVC, LinearSVC

from regcore.base.validation import Array
from regcore.data.scaling import standardisation
from regcore.svm import universum
from regcore.svm.plane_twin import TwinSVC
from regcore.svm.projection_twin import ProjectionTwinSVC
from regcore.svm.twin_base import TwinClassifier
from regcore.svm.two_classes import Labelled

NEITHER = 0
# Of each balanced class: to train on, to average into a Universum, and to test on
PAPER_SHARES = (0.30, 0.35, 0.35)
PAPER_WEIGHTS = 2.0 ** np.arange(-8, 9, 2)
_FOLDS = 5


@dataclass(frozen=True)
class Settings:
    """The parameters that the methods share. Their names are those of `ProjectionTwinSVC`."""

    C: float = 1.0
    alpha: float = 1.0
    C_universum: float = 1.0
    tau: float = 0.5
    n_axes: int = 1
    unit_axes: bool = False
    kernel: str = "linear"
    gamma: float = 1.0
    max_rank: int = 300
    class_weight: str | None = None

    def tied(self, weight: float) -> Self:
        """The paper's rule: one value for every weight."""
        return replace(self, C=weight, alpha=weight, C_universum=weight)

    def projection(self) -> ProjectionTwinSVC:
        return ProjectionTwinSVC(**vars(self), universum_label=NEITHER)

    def planes(self) -> TwinSVC:
        shared = ("C", "C_universum", "tau", "kernel", "gamma", "max_rank", "class_weight")
        return TwinSVC(**{name: getattr(self, name) for name in shared}, universum_label=NEITHER)

    def ordinary(self) -> LinearSVC | SVC:
        if self.kernel == "linear":
            return LinearSVC(C=self.C, dual=False, class_weight=self.class_weight)
        return SVC(C=self.C, gamma=self.gamma, class_weight=self.class_weight)


def with_universum(X: Array, y: Array, points: Array) -> tuple[Array, Array]:
    """X and y with the points of neither class appended."""
    return np.vstack([X, points]), np.r_[y, np.full(len(points), NEITHER)]


def accuracy(model: Any, X: Array, y: Array) -> float:
    """`score` without its checks on the labels, which take longer than a small fit."""
    return float(np.mean(model.predict(X) == y))


def map_functions(model: TwinClassifier, X: Array) -> tuple[Array, Array, Array]:
    """On a grid: the decision values, each class's first axis (class +1 first), and rows of
    functions whose zeros together make up the boundary.

    With one axis |p| = |q| splits into p = q and p = −q, which have no kinks for a grid to miss.
    """
    offsets = model._offsets(model._projected(X))
    distances = np.linalg.norm(offsets, axis=2)
    decision, (p, q) = distances[:, 0] - distances[:, 1], offsets[..., 0].T
    boundary = [decision] if offsets.shape[2] > 1 else [p - q, p + q]
    return decision, np.array([q, p]), np.array(boundary)


def at_step(model: TwinSVC, step: int) -> TwinSVC:
    """A copy with the planes as they were after that many steps of the solver."""
    z = np.stack([history.z[min(step, len(history.z) - 1)] for history in model.history_])
    earlier = copy.copy(model)
    if step < model.n_iter_:
        earlier.coef_, earlier.intercept_ = z[:, :-1], z[:, -1]
    return earlier


def objective_terms(model: ProjectionTwinSVC, X: Array, y: Array, points: Array) -> Array:
    """The four unweighted sums of class +1's first axis: own, other, Universum and |w|²."""
    rows, labels = with_universum(X, y, points)
    p = model.project(rows)[:, 1, 0]
    misses = (p[labels > 0], p[labels < 0] - 1, p[labels == NEITHER] - model.tau, model.coef_[1, 0])
    return np.array([miss @ miss for miss in misses])


# Each takes the labelled training rows, the spare rows and a seed, and gives X and y to fit.
Recipe = Callable[[Labelled, Labelled, int], tuple[Array, Array]]


def _alone(train: Labelled, spare: Labelled, seed: int) -> tuple[Array, Array]:
    return train.X, train.y


def _spare_midpoints(train: Labelled, spare: Labelled, seed: int) -> tuple[Array, Array]:
    return with_universum(train.X, train.y, universum.midpoints(spare, len(spare.y) // 2, seed))


def _own_midpoints(train: Labelled, spare: Labelled, seed: int) -> tuple[Array, Array]:
    return with_universum(train.X, train.y, universum.midpoints(train, len(spare.y) // 2, seed))


def _noise(train: Labelled, spare: Labelled, seed: int) -> tuple[Array, Array]:
    return with_universum(train.X, train.y, universum.noise(train, len(spare.y) // 2, seed))


def _spare_labels(train: Labelled, spare: Labelled, seed: int) -> tuple[Array, Array]:
    both = train.joined(spare)
    return both.X, both.y


# Each key is a model's, and then that of any variant of its usual rows.
CONTENDERS: dict[str, tuple[Callable[[Settings], Any], Recipe]] = {
    "ulsptsvm": (Settings.projection, _spare_midpoints),
    "ulsptsvm_training": (Settings.projection, _own_midpoints),
    "ulsptsvm_noise": (Settings.projection, _noise),
    "lsptsvm": (Settings.projection, _alone),
    "lsptsvm_spare": (Settings.projection, _spare_labels),
    "utsvm": (Settings.planes, _spare_midpoints),
    "tsvm": (Settings.planes, _alone),
    "ordinary": (Settings.ordinary, _alone),
}


def paired_trials(
    samples: Iterable[Labelled],
    settings: Settings,
    *,
    tune: bool,
    standardise: bool = True,
    keys: Iterable[str] = CONTENDERS,
) -> Iterator[tuple[float, float]]:
    """For each sample, split as in the paper, each contender's test accuracy and seconds to fit.

    With `tune`, every contender picks its tied weight by cross-validation on the training rows.
    Otherwise the twins use `settings`, and the ordinary SVC its usual C of 1.
    """
    for seed, sample in enumerate(samples):
        parts = sample.split(PAPER_SHARES, seed, balanced=True)
        if standardise:
            mean, scale = standardisation(parts[0].X)
            parts = [replace(part, X=(part.X - mean) / scale) for part in parts]
        train, spare, test = parts
        for key in keys:
            build, recipe = CONTENDERS[key]
            chosen = settings.tied(1.0) if build is Settings.ordinary else settings
            if tune:
                chosen = settings.tied(_best_weight(key, settings, train, spare, seed))
            model, arrays = build(chosen), recipe(train, spare, seed)
            began = time.thread_time()
            model.fit(*arrays)
            seconds = time.thread_time() - began
            yield accuracy(model, test.X, test.y), seconds


def _best_weight(
    key: str, settings: Settings, train: Labelled, spare: Labelled, seed: int
) -> float:
    n_folds, splitter = min(_FOLDS, len(train.y) // 2), StratifiedKFold
    if train.groups is not None:
        in_class = (len(np.unique(train.groups[train.y == label])) for label in (1, -1))
        n_folds, splitter = min(n_folds, *in_class), StratifiedGroupKFold
    if n_folds < 2:
        return 1.0
    build, recipe = CONTENDERS[key]
    scores = np.zeros(len(PAPER_WEIGHTS))
    folds = splitter(n_folds, shuffle=True, random_state=seed)
    for kept, held in folds.split(train.X, train.y, train.groups):
        arrays = recipe(train.take(kept), spare, seed)
        for k, weight in enumerate(PAPER_WEIGHTS):
            model = build(settings.tied(weight)).fit(*arrays)
            scores[k] += accuracy(model, train.X[held], train.y[held])
    best = PAPER_WEIGHTS[scores >= scores.max() - 1e-12]
    return float(best[len(best) // 2])
