"""The numbers beside the picture, and the sentences that read them out."""

from dataclasses import replace
from typing import Any

import numpy as np

from pages import kit
from pages.kit.data.judging import class_cards
from pages.methods.twin_svm.declaration import BEST, LSPTSVM, STANDARD, TSVM, ULSPTSVM, UTSVM
from pages.methods.twin_svm.fitting import Fits, Problem
from regcore.svm.projection_twin import NO_AXIS
from regcore.svm.two_classes import best_decision
from regcore.svm.universum import MADE
from regcore.tables.table import quoted


def show(problem: Problem, fits: Fits) -> None:
    """Held-out accuracy of each method, and what the Universum did."""
    data, model = problem.whole, fits[ULSPTSVM].estimator
    ours, without, *older, ordinary = fits.whole.values()
    cards = class_cards(data, [ours, without], [*older, ordinary])
    if (best := best_decision(data.source.key, data.X_test)) is not None:
        lines = {**cards[0].values, BEST: 100 * np.mean(best * data.y_test > 0)}
        cards[0] = replace(cards[0], values=lines, folded=[*cards[0].folded, BEST])
    kit.numbers(*cards)

    def against(rival: kit.Fit) -> str:
        predicted = {fit.model: fit.held_out for fit in (ours, rival)}
        return kit.contest(data.y_test, predicted, classes=True, balanced=data.train.balanced)

    in_use = len(problem.universum) and model.C_universum
    kit.verdict(
        against(without) if in_use else "With no Universum in use, the two twins are one.",
        kit.held_out_verdict(data, ours, ordinary) if _remade(problem) else against(ordinary),
    )
    if problem.votes:
        first, second = map(quoted, problem.data.classes)
        kit.caption(
            f"Each pair of classes has its own twins, and they vote. These numbers are for all "
            f"{len(data.classes)} classes. The pictures of twins show {first} against {second}."
        )
    kit.notice(_caution(fits), "caution")
    kit.caption("The Universum twin is the paper's method. The plain twin has no Universum.")
    _validate(problem)
    if model.n_axes_ < model.n_axes:
        kit.note(f"Nothing was left to fit after axis {model.n_axes_}.")
    if model.features_.approximate:
        kit.note(f"The twins approximate the kernel with {model.features_.rank} features.")
    if data.scaled and data.source.generated:
        kit.note("Inputs are standardised on the training rows.")


def _remade(problem: Problem) -> bool:
    """Whether each fold can make the Universum for itself."""
    return problem.kind in MADE or problem.votes


def question(problem: Problem, fits: Fits) -> kit.Question:
    data, alone = problem.whole, "This Universum cannot be made from each fold, so it is not used."
    caution = "" if _remade(problem) or not len(problem.universum) else alone
    return kit.Question(data.design, ULSPTSVM, _entered(problem), seed=data.seed, caution=caution)


def _entered(problem: Problem) -> dict[str, Any]:
    """ULSPTSVM's settings, as its entry in Compare takes them."""
    return ULSPTSVM.settings() | {"universum": problem.kind, "place": problem.place}


def _validate(problem: Problem) -> None:
    settings = {ULSPTSVM: _entered(problem), STANDARD: STANDARD.settings(), TSVM: TSVM.settings()}
    if problem.data.source.uploaded and not _remade(problem):
        del settings[ULSPTSVM]
        kit.note("This Universum cannot be made from each fold, so its twin is not validated.")
    if problem.data.source.uploaded:
        kit.note(f"{STANDARD.name} is Compare's name for an ordinary SVM.")
    kit.cross_validate(problem.whole.design, settings, problem.data.seed)


def _caution(fits: Fits) -> str:
    if any(fits.whole[model].estimator.collapsed_.any() for model in (ULSPTSVM, LSPTSVM)):
        return NO_AXIS
    planes = {model.name: fits.whole[model].estimator for model in (UTSVM, TSVM)}
    if flat := [name for name, twin in planes.items() if twin.collapsed_.any()]:
        return (
            f"In {' and '.join(flat)} a class's line has collapsed to a constant: at these "
            "weights no tilt is worth its cost. Lower C or the Universum's weight."
        )
    if stuck := [name for name, twin in planes.items() if not twin.converged_]:
        return f"The solver of {' and '.join(stuck)} stopped short of the optimum."
    return ""
