"""What the controls describe, and the fits to it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.tensor_ridge.declaration import RIDGE, TENSOR
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.scores import confusion
from regcore.tensors import experiments
from regcore.tensors.datasets import Planted
from regcore.tensors.experiments import Model, Outcome, Settings
from regcore.tensors.shapes import as_tensors
from regcore.tensors.splits import FOLDS, Pool, Split
from regcore.tensors.terms import Terms


def hold_out(design: Any, seed: int, shots: int, max_rows: int) -> Any:
    """Hold out the last of a design's folds, and train on at most `shots` of each class."""
    train, test = design.folds(seed=seed)[-1]
    if design.classes:
        shuffled = pd.Series(np.random.default_rng(seed).permutation(train))
        train = np.sort(shuffled.groupby(design.y[shuffled]).head(shots))
    return design.split(train, test, scale=False, max_rows=max_rows)


@dataclass(frozen=True)
class Origin:
    """Where an upload's samples lie in its file, so that new ones can be found likewise."""

    cells: tuple[str, ...] = ()  # of a table
    array: str = ""
    axis: int = 0  # along which the array counts its samples
    with_target: bool = False  # in the array's last column
    folded: tuple[int, ...] | None = None  # the shape given to flat rows
    by_column: bool = False


@dataclass(frozen=True, kw_only=True)
class Uploaded(Pool):
    """A visitor's samples, which their design divides."""

    design: Design
    origin: Origin

    @cached_property
    def spare_shots(self) -> int:
        return int(np.bincount(self.y[self.design.folds()[-1][0]]).max())

    def split(self, seed: int, shots: int = 1) -> Split:
        parts = hold_out(self.design, seed, shots, self.most_rows)
        return self._samples(parts)

    def folds(self, training: Split) -> list[Split]:
        train = self.design.take(np.flatnonzero(np.isin(self.rows, training.rows)))
        folds = (train.split(*fold, scale=False) for fold in train.folds(FOLDS))
        return [self._samples(fold) for fold in folds]

    def _samples(self, parts: Any) -> Split:
        split = self.with_rows(parts.train.rows, parts.test.rows)
        if not self.design.has_gaps:
            return split
        # Gaps take the medians of these training rows.
        fold = partial(as_tensors, shape=self.origin.folded, by_column=self.origin.by_column)
        return replace(split, X=fold(parts.X), X_test=fold(parts.X_test))


@dataclass(frozen=True)
class Problem:
    """`size` is the number of training samples if generated, and otherwise the most per class."""

    source: Planted | Pool
    seed: int
    size: int
    split: Split
    settings: Settings
    shown: int = 0  # the class whose weights are drawn

    @property
    def upload(self) -> Uploaded | None:
        return self.source if isinstance(self.source, Uploaded) else None

    @property
    def target(self) -> str:
        return self.upload.design.target if self.upload else "class" if self.classes else "y"

    @property
    def truth(self) -> Planted | None:
        return self.source if isinstance(self.source, Planted) else None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.source.classes if isinstance(self.source, Pool) else ()

    @property
    def modelled(self) -> tuple[str, ...]:
        """The target, or the classes that have weights of their own."""
        return self.classes[1:] if len(self.classes) == 2 else self.classes or (self.target,)

    @property
    def terms(self) -> Terms:
        return Terms(self.split.shape)

    @property
    def measure(self) -> str:
        """The name of the score, for an axis."""
        return "balanced accuracy (%)" if self.classes else f"RMS error of {self.target}"

    def written(self, score: float) -> str:
        """A score as text."""
        return kit.percent(score) if self.classes else kit.significant(score)

    def named(self, targets: Array) -> Array:
        """Targets as the visitor knows them: classes by name."""
        return np.array(self.classes)[targets] if self.classes else targets

    def predicted(self, fit: Outcome, X: Array) -> Array:
        return self.named(
            experiments.predicted(X, fit.weights, fit.intercepts, self.split.labelled)
        )

    def settings_without(self, *names: str) -> Settings:
        """The settings with some blanked, so that a sweep over those outlives their sliders."""
        return replace(self.settings, **dict.fromkeys(names, 0))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Fits:
    """The method and its baseline."""

    model: Model
    ours: Outcome
    ridge: Outcome
    ridge_alpha: float

    @classmethod
    def of(cls, problem: Problem) -> "Fits":
        split = problem.split
        model = kit.remember_aside(_fitted, split.training, problem.settings)
        if split.labelled:
            alpha = model.alpha
            ridge = experiments.ridge(split, alpha, problem.settings.class_weight)
        else:
            weights, intercept, alpha = kit.remember(experiments.tuned_ridge, split.X, split.y)
            ridge = experiments.outcome(split, weights, intercept)
        return cls(model, experiments.judged(model, split), ridge, alpha)

    @property
    def both(self) -> dict[kit.Model, Outcome]:
        return {TENSOR: self.ours, RIDGE: self.ridge}

    def counts(self, problem: Problem) -> dict[kit.Model, Array]:
        """Each one's confusion matrix."""
        actual, n_classes = problem.split.y_test, len(problem.classes)
        return {
            who: confusion(actual, fit.predictions, n_classes) for who, fit in self.both.items()
        }

    def colour_limit(self, problem: Problem) -> float:
        """The weight drawn in full colour, which holds still during a drag."""
        if problem.truth:
            # A few outstanding cells would leave all the others pale.
            return float(np.quantile(np.abs(problem.truth.weights), 0.98))
        largest = np.abs([fit.weights[problem.shown] for fit in (self.ours, self.ridge)]).max()
        return kit.steady_range("weights", np.array([-largest, largest]), pad=0.01)[1]


def _fitted(training: Split, settings: Settings) -> Model:
    with kit.progress("Fitting") as bar:
        return experiments.fitted(settings.model(training).set_callbacks(bar), training)
