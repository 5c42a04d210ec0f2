"""The numbers beside the picture, and the sentence that reads them out."""

import numpy as np

from pages import kit
from pages.methods.twin_svm.problem import (
    BASELINE,
    METHOD,
    ORDINARY,
    ROLES,
    TSVM,
    UTSVM,
    Fit,
    Fits,
    Problem,
)
from pages.svm.class_data import ClassData
from regcore.svm.projection_twin import NO_AXIS
from regcore.svm.twin_experiments import beyond_chance
from regcore.svm.two_classes import best_decision

_NAMES = (
    f"{METHOD} is the paper's method, and {BASELINE} the same with no Universum. {UTSVM} and "
    f"{TSVM} are the older twin SVM, with and without one."
)


def show(problem: Problem, fits: Fits) -> None:
    """Held-out accuracy of each method, and what the Universum did."""
    data = problem.data
    lines = {name: (ROLES[name], name, f"{fit.accuracy:.1%}") for name, fit in fits.items()}
    rivals = [lines[UTSVM], lines[TSVM], lines[ORDINARY]]
    if data.source.generated and (best := best_decision(data.source.key, data.X_test)) is not None:
        rivals.append(("truth", "Best possible", f"{np.mean(best * data.y_test > 0):.1%}"))
    kit.numbers(
        kit.Quantity("Accuracy", [lines[METHOD], lines[BASELINE]], f"on {data.held_out}"),
        kit.Quantity("Rivals", rivals, "on the same points"),
    )
    kit.verdict(f"{_about_universum(problem, fits)} {_about_ordinary(data, fits)}")
    if caution := _caution(fits):
        kit.notice(caution, "caution")
    else:
        kit.caption(_NAMES)
    if remark := f"{data.remark} {_about_model(problem, fits)}".strip():
        kit.caption(remark)


def _about_universum(problem: Problem, fits: Fits) -> str:
    if not problem.uses_universum:
        return f"With no Universum in use, {METHOD} is {BASELINE}."
    if fits[METHOD].accuracy == fits[BASELINE].accuracy:
        return "The Universum leaves the accuracy unchanged."
    ahead, gap = _lead(problem.data, fits[METHOD], fits[BASELINE])
    return f"The Universum {'raises' if ahead else 'lowers'} the accuracy by {gap}."


def _about_ordinary(data: ClassData, fits: Fits) -> str:
    if abs(fits[METHOD].accuracy - fits[ORDINARY].accuracy) < 0.005:
        return "An ordinary SVC does about as well."
    ahead, gap = _lead(data, fits[ORDINARY], fits[METHOD])
    return f"An ordinary SVC is {'better' if ahead else 'worse'} by {gap}."


def _lead(data: ClassData, one: Fit, other: Fit) -> tuple[bool, str]:
    """Whether the one is ahead, and the gap in words."""
    # From the rounded figures, so that the gap is the one that a reader works out from the cards.
    lead = round(100 * one.accuracy, 1) - round(100 * other.accuracy, 1)
    sure = beyond_chance(one.predicted, other.predicted, data.y_test)
    gap = f"{abs(lead):.1f}" if lead else "under 0.1"
    return one.accuracy > other.accuracy, f"{gap} points{'' if sure else ', which could be chance'}"


def _caution(fits: Fits) -> str:
    if fits[METHOD].model.collapsed_.any() or fits[BASELINE].model.collapsed_.any():
        return NO_AXIS
    if flat := [name for name in (UTSVM, TSVM) if fits[name].model.collapsed_.any()]:
        return (
            f"In {' and '.join(flat)} a class's plane has collapsed to a constant: at these "
            "weights no tilt is worth its cost. Lower C or the Universum's weight."
        )
    if stuck := [name for name in (UTSVM, TSVM) if not fits[name].model.converged_]:
        return f"The solver of {' and '.join(stuck)} stopped short of the optimum."
    return ""


def _about_model(problem: Problem, fits: Fits) -> str:
    model, remarks = fits[METHOD].model, []
    if model.n_axes_ < problem.settings.n_axes:
        remarks.append(f"Nothing was left to fit after axis {model.n_axes_}.")
    if model.features_.approximate:
        remarks.append(f"The twins approximate the kernel with {model.features_.rank} features.")
    if problem.data.standardised:
        remarks.append("Inputs are standardised on the training rows.")
    return " ".join(remarks)
