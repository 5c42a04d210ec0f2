"""Fitting a declared model to a page's rows."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pages.kit.data.dataset import Dataset
from pages.kit.page.method import Model
from pages.kit.server.work import in_own_process, progress, remember_as
from regcore import InputError
from regcore.base.progress import CallbackMixin
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.svm.standard_svr import StandardSVR

# libsvm cannot be stopped. Past both of these it can take longer than a process does to start.
_QUICK_ROWS, _QUICK_ROWS_TIMES_C = 1500, 150_000


@dataclass(frozen=True)
class Fit:
    """A fitted estimator, and its predictions for the held-out rows in the units of the fit."""

    model: Model
    settings: Settings
    estimator: Any
    held_out: Array


def fit(
    data: Dataset,
    model: Model,
    settings: Settings | None = None,
    *,
    rows: tuple[Array, Array] | None = None,
    slow: bool = False,
    depends_on: Any = None,
) -> Fit:
    """Fit at `settings`, by default the controls', to (X, y) `rows`, by default the training ones.

    Each model is remembered apart, so a control refits only those that it bears on. A `slow` one
    keeps its last fit during a drag. `depends_on` is anything else that its `build` reads.
    """
    chosen = model.settings() if settings is None else settings
    X, y = rows or (data.X, data.y)
    if not len(y):
        raise InputError("There are no points left to fit. Add some, or undo.")

    def compute() -> tuple[Any, Array]:
        estimator = fitted(model.estimator(chosen), X, y, f"Fitting {model.name}")
        return estimator, estimator.predict(data.X_test)

    depends_on = chosen, X, y, data.X_test, depends_on
    name = f"fit {model.key} to {len(data.classes)} classes"  # a page may fit a pair besides
    return Fit(model, chosen, *remember_as(name, depends_on, compute, at_rest=slow))


def fitted(estimator: Any, X: Array, y: Array, label: str = "Fitting", **more: Any) -> Any:
    """One fit, with a progress bar if it is slow and the estimator can report."""
    if _cannot_be_stopped_for_seconds(estimator, X):
        return in_own_process(partial(estimator.fit, X, y, **more), label)
    if not isinstance(estimator, CallbackMixin):
        return estimator.fit(X, y, **more)
    with progress(label) as bar:
        return estimator.set_callbacks(bar).fit(X, y, **more).set_callbacks()


def _cannot_be_stopped_for_seconds(estimator: Any, X: Array) -> bool:
    if not (isinstance(estimator, StandardSVR) and estimator.uses_libsvm(X)):
        return False
    return len(X) > _QUICK_ROWS and len(X) * estimator.C > _QUICK_ROWS_TIMES_C
