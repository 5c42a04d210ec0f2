"""What the controls describe, and the five fits to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from pages import kit
from pages.kit.display.figures import Role
from pages.svm.class_data import ClassData
from regcore.base.validation import Array
from regcore.svm.twin_experiments import Settings, with_universum

METHOD, BASELINE, UTSVM, TSVM, ORDINARY = "ULSPTSVM", "LSPTSVM", "UTSVM", "TSVM", "Ordinary SVC"
ROLES: dict[str, Role] = {
    METHOD: "method",
    BASELINE: "baseline",
    UTSVM: "rival3",
    TSVM: "rival3",
    ORDINARY: "faint",
}
_QUICK_CELLS = 10_000


@dataclass(frozen=True)
class Problem:
    """The classes, their Universum (`data.others`) and the methods' settings."""

    data: ClassData
    settings: Settings
    kind: str  # of Universum
    place: tuple[float, float]  # of a cluster
    tied: bool

    @cached_property
    def universum(self) -> Array:
        """In the models' units."""
        return self.data.units.scaled(self.data.others)

    @property
    def uses_universum(self) -> bool:
        return len(self.universum) > 0 and self.settings.C_universum > 0


@dataclass(frozen=True)
class Fit:
    """A model, the labels it gives the held-out points, and the share that are right."""

    model: Any
    predicted: Array
    accuracy: float

    @classmethod
    def of(cls, model: Any, X: Array, y: Array, X_test: Array, y_test: Array) -> Self:
        predicted = model.fit(X, y).predict(X_test)
        return cls(model, predicted, float((predicted == y_test).mean()))


Fits = dict[str, Fit]


def fit_all(problem: Problem) -> Fits:
    """Each rival is refitted only when something that it depends on has changed."""
    data, settings = problem.data, problem.settings
    data.require_both_classes()
    test = (data.X_test, data.y_test)
    alone = (data.X, data.y, *test)
    both = (*with_universum(data.X, data.y, problem.universum), *test)
    width = len(data.inputs) if settings.kernel == "linear" or data.drawable else settings.max_rank
    slow = len(data.y) * width > _QUICK_CELLS or (settings.kernel == "rbf" and len(data.y) > 400)
    recall: Callable[..., Fit] = kit.remember_at_rest if slow else kit.remember
    plain = Settings(kernel=settings.kernel, gamma=settings.gamma)
    planes = replace(plain, C=settings.C, C_universum=settings.C_universum, tau=settings.tau)
    return {
        METHOD: Fit.of(settings.projection(), *both),
        BASELINE: Fit.of(settings.projection(), *alone),
        UTSVM: recall(_universum_planes, planes, *both),
        TSVM: recall(_planes, replace(plain, C=settings.C), *alone),
        ORDINARY: recall(_ordinary, plain, *alone),
    }


def _planes(settings: Settings, *arrays: Array) -> Fit:
    with kit.progress("Fitting the twin SVMs") as bar:
        return Fit.of(settings.planes().set_callbacks(bar), *arrays)


def _universum_planes(settings: Settings, *arrays: Array) -> Fit:
    """A function of its own, as results are remembered by function."""
    return _planes(settings, *arrays)


def _ordinary(settings: Settings, *arrays: Array) -> Fit:
    return Fit.of(settings.ordinary(), *arrays)
