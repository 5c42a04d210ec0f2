"""The five fits, and the search for good settings."""

from dataclasses import dataclass
from typing import Any

from pages import kit
from pages.kit.controls.kernel import KERNEL
from pages.kit.data.classes import require_both
from pages.methods.twin_svm.declaration import LSPTSVM, METHOD, ULSPTSVM, WITH_UNIVERSUM
from regcore.base.validation import Array
from regcore.data.design import Split
from regcore.svm import universum
from regcore.svm.twin_experiments import Settings, with_universum
from regcore.svm.two_classes import Labelled

Fits = dict[kit.Model, kit.Fit]
_QUICK_CELLS, _QUICK_RBF_ROWS = 10_000, 400


@dataclass(frozen=True)
class Problem:
    data: kit.Dataset
    universum: Array  # `data.others`, in the units of the fit
    kind: str  # of Universum
    place: tuple[float, float]  # of a cluster


def fit_all(problem: Problem) -> Fits:
    """On large data, only the projection twins follow a drag."""
    data, rbf = problem.data, KERNEL.value == "rbf"
    require_both(data)
    both = with_universum(data.X, data.y, problem.universum)
    width = Settings.max_rank if rbf and not data.points else len(data.features)
    large = len(data.y) * width > _QUICK_CELLS or (rbf and len(data.y) > _QUICK_RBF_ROWS)
    fits = {}
    for model in METHOD.models:
        rows, rival = both if model in WITH_UNIVERSUM else None, model not in (ULSPTSVM, LSPTSVM)
        fits[model] = kit.fit(data, model, rows=rows, slow=large and rival)
    return fits


def show_errors(problem: Problem, fits: Fits) -> None:
    rows = with_universum(problem.data.X, problem.data.y, problem.universum)
    kit.model_errors(problem.data, ULSPTSVM, rows)


def tune(problem: Problem, fits: Fits) -> None:
    """Cross-validate the paper's method, with the Universum made afresh in each fold."""
    data, max_rows = problem.data, 3000 if KERNEL.value == "linear" else _QUICK_RBF_ROWS
    # Each fold encodes categories in its own way, so it needs them as the table had them.
    cells: Any = data.train.others if data.train.levels else data.others
    given = cells[kit.thinned(len(cells), max_rows)]

    def fit(model: kit.Model, settings: dict[str, Any], fold: Split) -> Any:
        # Points made from all the training rows would give away the labels of the rows to check.
        points = (
            universum.made(problem.kind, Labelled.of(fold.X, fold.y), data.seed, problem.place)
            if problem.kind in universum.MADE
            else fold.encoded(given)
        )
        return model.estimator(settings).fit(*with_universum(fold.X, fold.y, points))

    recipe = given, problem.kind, problem.place
    kit.tune_models(data, [ULSPTSVM], max_rows=max_rows, fit=fit, depends_on=recipe)
    kit.caption(
        "This tunes ULSPTSVM alone. LSPTSVM and the older twins take its settings, and the "
        "ordinary SVC keeps C = 1. For a contest with every method tuned, see Repeated splits."
    )
