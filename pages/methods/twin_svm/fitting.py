"""The five fits, and the search for good settings."""

from dataclasses import dataclass, replace
from typing import Any

from pages import kit
from pages.kit.controls.kernel import KERNEL
from pages.kit.data import judging
from pages.kit.data.classes import require_both
from pages.methods.twin_svm.declaration import LSPTSVM, METHOD, ORDINARY, ULSPTSVM, WITH_UNIVERSUM
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.design import Split
from regcore.svm import universum
from regcore.svm.twin_experiments import Settings, with_universum
from regcore.svm.two_classes import Labelled

_QUICK_CELLS, _QUICK_RBF_ROWS, _QUICK_CLASSES = 10_000, 400, 6


@dataclass(frozen=True)
class Problem:
    """`data` has the two classes that are drawn. If there are no others, `whole` is the same."""

    data: kit.Dataset
    universum: Array  # `data.others`, in the units of the fit
    kind: str  # of Universum
    place: tuple[float, float]  # of a cluster
    whole: kit.Dataset

    @property
    def votes(self) -> bool:
        return self.whole is not self.data

    def of_whole(self, model: kit.Model) -> kit.Model:
        """Twins that vote make their own Universum, for each pair of classes."""
        if not self.votes or model is ORDINARY:
            return model
        made = universum.OF_ESTIMATORS.get(self.kind) if model in WITH_UNIVERSUM else None
        own = {"universum": made, "universum_label": None}
        return replace(model, build=lambda **settings: model.estimator(settings).set_params(**own))


class Fits(dict[kit.Model, kit.Fit]):
    """To the two classes that are drawn. `whole` has those to all the classes."""

    whole: dict[kit.Model, kit.Fit]


def fit_all(problem: Problem) -> Fits:
    """On large data, only the projection twins follow a drag."""
    data, rbf = problem.data, KERNEL.value == "rbf"
    require_both(data)
    if not len(data.y_test):
        raise InputError("No held-out row is of either class that is drawn. Draw another pair.")
    both = with_universum(data.X, data.y, problem.universum)
    width = Settings.max_rank if rbf and not data.points else len(data.features)
    large = len(data.y) * width > _QUICK_CELLS or (rbf and len(data.y) > _QUICK_RBF_ROWS)
    fits = Fits()
    fits.whole = {}
    for model in METHOD.models:
        rows, rival = both if model in WITH_UNIVERSUM else None, model not in (ULSPTSVM, LSPTSVM)
        fits[model] = fits.whole[model] = kit.fit(data, model, rows=rows, slow=large and rival)
        if problem.votes:
            slow = rival or large or len(problem.whole.classes) > _QUICK_CLASSES
            fits.whole[model] = kit.fit(
                problem.whole, problem.of_whole(model), slow=slow, depends_on=problem.kind
            )
    return fits


def show_errors(problem: Problem, fits: Fits) -> None:
    if problem.votes:
        # The curves are remembered by the model's key, which must tell the Universums apart.
        model = replace(problem.of_whole(ULSPTSVM), key=f"{ULSPTSVM.key} {problem.kind}")
        kit.model_errors(problem.whole, model)
        return
    rows = with_universum(problem.data.X, problem.data.y, problem.universum)
    kit.model_errors(problem.data, ULSPTSVM, rows)


def show_confusion(problem: Problem, fits: Fits) -> None:
    judging.show_confusion(problem.whole, [fits.whole[ULSPTSVM], fits.whole[ORDINARY]])


def tune(problem: Problem, fits: Fits) -> None:
    """Cross-validate the paper's method, with the Universum made afresh in each fold."""
    data, max_rows = problem.whole, 3000 if KERNEL.value == "linear" else _QUICK_RBF_ROWS
    # Each fold encodes categories in its own way, so it needs them as the table had them.
    cells: Any = data.train.others if data.train.levels else data.others
    given = cells[kit.thinned(len(cells), max_rows)]

    def fit(model: kit.Model, settings: dict[str, Any], fold: Split) -> Any:
        if problem.votes:
            return problem.of_whole(model).estimator(settings).fit(fold.X, fold.y)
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
        "This tunes the Universum twin alone. The other twins take its settings, and the "
        "ordinary SVM keeps C = 1. For a contest with every method tuned, see Repeated splits."
    )
