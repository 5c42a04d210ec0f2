"""The Good settings tab: the weights, and the RBF kernel's γ."""

from functools import cache

from pages import kit
from pages.methods.twin_svm.problem import BASELINE, METHOD, Problem
from pages.svm.tuning import Validation, gamma_knobs
from regcore.base.validation import Array
from regcore.svm import universum
from regcore.svm.folds import Fold
from regcore.svm.twin_experiments import PAPER_WEIGHTS, with_universum
from regcore.svm.two_classes import Labelled

_MAX_ROWS = {"linear": 3000, "rbf": 400}
_WEIGHTS = (0.004, 0.06, 1, 16, 256)
_PARAMETERS = {"c": "C", "ridge": "alpha", "cu": "C_universum", "gamma": "gamma"}


def show(problem: Problem) -> None:
    """Cross-validate the paper's method, with the Universum made afresh in each fold."""
    settings, max_rows = problem.settings, _MAX_ROWS[problem.settings.kernel]
    validation = Validation.of(problem.data, max_rows)
    others = problem.data.others[kit.thinned(len(problem.data.others), max_rows)]

    @cache
    def to_fit() -> list[tuple[Array, Array]]:
        return [with_universum(f.X, f.y, _universum(problem, f, others)) for f in validation.folds]

    def accuracies(chosen: dict[str, float]) -> list[float]:
        model = (settings.tied(chosen["c"]) if problem.tied else settings).projection()
        model.set_params(**{_PARAMETERS[key]: value for key, value in chosen.items()})
        return [
            fold.accuracy(model.fit(*rows).decision_function(fold.X_check))
            for fold, rows in zip(validation.folds, to_fit(), strict=True)
        ]

    knobs = _knobs(problem)
    tuned = {_PARAMETERS[knob.key]: 1.0 for knob in knobs}
    untuned = vars(settings.tied(1.0) if problem.tied else settings) | tuned
    kit.find_settings(
        knobs,
        accuracies,
        measure=f"Accuracy of {METHOD} (%)",
        how=validation.how,
        depends_on=(validation, others, untuned),
        higher_is_better=True,
    )
    kit.caption(
        f"This tunes {METHOD} alone. {BASELINE} and the older twins take its settings, and the "
        "ordinary SVC keeps C = 1. For a contest with every method tuned, see Repeated splits."
    )


def _knobs(problem: Problem) -> list[kit.Knob]:
    settings = problem.settings
    gamma = gamma_knobs(settings.kernel, settings.gamma, len(problem.data.inputs))
    if problem.tied:
        return [kit.Knob("c", "C", PAPER_WEIGHTS.round(4).tolist(), settings.C), *gamma]
    C = kit.Knob("c", "C", _WEIGHTS, settings.C)
    if gamma:  # kernel fits are slower, so the search is coarser
        return [C, kit.Knob("ridge", "Ridge", _WEIGHTS[:3], settings.alpha), *gamma]
    weight = kit.Knob("cu", "Universum weight", _WEIGHTS, settings.C_universum)
    ridge = kit.Knob("ridge", "Ridge", _WEIGHTS, settings.alpha)
    return [C, ridge, *[weight] * bool(len(problem.universum))]


def _universum(problem: Problem, fold: Fold, others: Array) -> Array:
    """Points made from all the training rows would give away the labels of the rows to check."""
    if problem.kind not in universum.MADE:
        return fold.scaled(others)
    classes = Labelled.of(fold.X, fold.y)
    return universum.made(problem.kind, classes, problem.data.seed, problem.place)
