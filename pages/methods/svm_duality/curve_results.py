"""The numbers of Theorems 2 and 3, and the sentences that read them out."""

from functools import partial

import numpy as np

from pages import kit
from pages.methods.svm_duality.declaration import CLASSIFIER, EPSILON, MODE, SVR, C
from pages.methods.svm_duality.sides import CurveSides, classifier_settings, show_doubts, small
from regcore.svm.shifting import ShiftedFit, tube_holds_everything
from regcore.svm.theorems import AGREEMENT, CopyClassification, difference, slacks

_BETWEEN = kit.Who("curves", "Between the curves", "method")
_ASKED = kit.Who("asked", "From the SVR asked for", "method")
_OWN = kit.Who("own", "From SVR at its own ε, C", "method")
_IN_EFFECT = kit.Who(CLASSIFIER.key, "Classifier, in effect", "method")
_WEIGHT = kit.Who("w2", "Weight on height, w₂", "data")
_OUTSIDE = kit.Who("above", "Above", "alert"), kit.Who("below", "Below", "alert")


def show(data: kit.Dataset, sides: CurveSides) -> None:
    """The difference, each side's parameters and its error, and what they mean."""
    copies, fits, scale = sides.details, sides.fits(data), data.units.y_scale
    gap = difference(sides.ours, sides.theirs, sides.features)
    gaps = {_ASKED if copies else _BETWEEN: scale * gap}
    if copies and copies.mode == "free":
        gaps[_OWN] = scale * difference(sides.ours, copies.equivalent, sides.features)
    kit.numbers(
        kit.Card("difference", "Largest difference", gaps, written=small),
        *(_copy_cards(data, copies.classifier) if copies else _slack_cards(data, sides)),
        *kit.held_out_cards(data, fits),
    )
    outcome = f"The two fits {'agree' if gap <= AGREEMENT else 'differ'}."
    kit.verdict(outcome, _explanation(data, copies, fits, gap <= AGREEMENT))
    show_doubts(sides)
    if copies:
        settings = {CLASSIFIER: classifier_settings(), SVR: SVR.settings()}
        kit.cross_validate(data.design, settings, data.seed)


def length(data: kit.Dataset, value: float) -> float:
    """A height or a width in the units of the target; zero if it is mere rounding."""
    return data.units.y_scale * value if value > AGREEMENT / 10 else 0.0


def _slack_cards(data: kit.Dataset, sides: CurveSides) -> list[kit.Card]:
    minima = {model: machine.solution.objective for model, machine in sides.machines().items()}
    both = slacks(sides.theirs, sides.features, data.y, EPSILON.value)
    counts = {who: np.sum(slack > AGREEMENT) for who, slack in zip(_OUTSIDE, both, strict=True)}
    precisely = partial(kit.significant, digits=7)
    return [
        kit.Card("minimum", "Minimum", minima, "of each objective", precisely),
        kit.Card("outside", "Points outside the tube", counts, written=kit.whole),
    ]


def _copy_cards(data: kit.Dataset, fit: ShiftedFit) -> list[kit.Card]:
    tubes = {_IN_EFFECT: length(data, fit.effective_epsilon), SVR: length(data, EPSILON.value)}
    costs = {_IN_EFFECT: fit.effective_C, SVR: C.value, _WEIGHT: -fit.steepness}
    shift = f"with shift h = {kit.significant(length(data, fit.shift))}"
    return [kit.Card("tube", "Tube ε", tubes, shift), kit.Card("cost", "Cost C", costs)]


def _explanation(
    data: kit.Dataset, copies: CopyClassification | None, fits: list[kit.Fit], agree: bool
) -> str:
    mode = MODE.value if copies else None
    if mode != "free" and tube_holds_everything(data.y, EPSILON.value):
        undefined = " No shift matches it, so w₂ is fixed." if mode == "mapped" else ""
        return f"The tube holds every point, so the fit is flat.{undefined} Lower ε."
    if not copies:
        return "No point can be both above and below the tube, so one slack serves."
    if mode == "pinned":
        return "But that is with w₂ held at −1. Choose Free to let it go."
    if mode == "mapped":
        return (
            "An ordinary classifier finds the SVR, given this shift and a cost of "
            f"{kit.significant(copies.classifier.cost)}. Both were computed from the SVR itself."
        )
    if agree:
        return "Here the classifier's own ε and C happen to give the same curve."
    return f"Left free, the classifier solves another SVR. {kit.held_out_verdict(data, *fits)}"
