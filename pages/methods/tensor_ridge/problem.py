"""What the controls describe, and the fits to it."""

from dataclasses import dataclass, replace

import numpy as np

from pages import kit
from pages.methods.tensor_ridge.origin import Origin
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.datasets import Planted
from regcore.tensors.experiments import Model, Outcome, Settings
from regcore.tensors.splits import Pool, Split
from regcore.tensors.terms import Terms

METHOD, RIDGE = "RoTRR", "Ridge"
MOST_TERMS = 12


@dataclass(frozen=True)
class Problem:
    """`size` is the number of training samples if generated, and otherwise the most per class."""

    source: Planted | Pool
    seed: int
    size: int
    split: Split
    settings: Settings
    beta_range: tuple[float, float]
    shown: int = 0  # the class whose weights are drawn
    origin: Origin | None = None  # of an upload
    remark: str = ""

    @property
    def target(self) -> str:
        return self.origin.target_name if self.origin else "class" if self.classes else "y"

    @property
    def truth(self) -> Planted | None:
        return self.source if isinstance(self.source, Planted) else None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.source.classes if isinstance(self.source, Pool) else ()

    @property
    def modelled(self) -> tuple[str, ...]:
        """The classes that have weights of their own."""
        return self.classes[1:] if len(self.classes) == 2 else self.classes

    @property
    def terms(self) -> Terms:
        return Terms(self.split.shape)

    @property
    def measure(self) -> str:
        """The name of the score, for an axis."""
        return "accuracy per class (%)" if self.classes else f"RMS error of {self.target}"

    def written(self, score: float) -> str:
        """A score as text."""
        return f"{score:.1f}%" if self.classes else kit.significant(score)

    def named(self, targets: Array) -> Array:
        """Targets as the visitor knows them: classes by name."""
        return np.array(self.classes)[targets] if self.classes else targets

    def settings_without(self, *names: str) -> Settings:
        """The settings with some blanked, so that a sweep over those outlives their sliders."""
        return replace(self.settings, **dict.fromkeys(names, 0))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Fits:
    """The method and its baseline."""

    model: Model
    ours: Outcome
    ridge: Outcome

    @classmethod
    def of(cls, problem: Problem) -> "Fits":
        split = problem.split
        model = kit.remember_aside(_fitted, split.training, problem.settings)
        if split.labelled:
            ridge = experiments.ridge(split, model.alpha)
        else:
            tuned = kit.remember(experiments.tuned_ridge, split.X, split.y)
            ridge = experiments.outcome(split, *tuned)
        return cls(model, experiments.judged(model, split), ridge)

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
