"""The page's parts, put together. Theorem 1 is about classes, and the others about curves."""

from typing import Any

from pages import kit
from pages.kit.data.judging import show_confusion
from pages.kit.display import plots
from pages.kit.page.assembly import Part, Views
from pages.methods.svm_duality import (
    curve_picture,
    curve_results,
    curve_views,
    downloads,
    label_picture,
    label_results,
    mathematics,
)
from pages.methods.svm_duality.controls import choose_data
from pages.methods.svm_duality.declaration import CLASSIFIER, METHOD, REGRESSION, SVC, SVR, THEOREM
from pages.methods.svm_duality.sides import Sides, classifier_settings, solve

_Part = Part[kit.Dataset, Sides[Any]]
_VIEWS: dict[str, Views[kit.Dataset, Sides[Any]]] = {
    "1": {
        "threshold": ("The threshold", label_results.show_threshold),
        "confusion": (
            "Confusion",
            lambda data, sides: show_confusion(data, sides.fits(data)),
        ),
    },
    "2": {"slacks": ("The slacks", curve_views.show_slacks)},
    "3": {
        "tube": ("Shift and tube", curve_views.show_tube),
        "hulls": ("Reduced hulls", curve_views.show_hulls),
        "speed": ("Is it faster?", curve_views.show_speed),
    },
}


def _either(for_classes: _Part, for_curves: _Part) -> _Part:
    return lambda data, sides: (for_classes if data.classes else for_curves)(data, sides)


def _points(data: kit.Dataset) -> None:
    if data.points:
        (label_picture if data.classes else curve_picture).show_points(data)


def _solver(data: kit.Dataset, sides: Sides[Any]) -> None:
    """Step through the two interior-point runs."""
    gaps = {model: machine.solution.history.gap for model, machine in sides.machines().items()}
    ours, theirs = sides.ours.solution.n_iter, sides.theirs.solution.n_iter
    step = kit.stepper("step", max(ours, theirs), first=1)
    fits = (label_picture if data.classes else curve_picture).figure(data, sides, step)
    progress = plots.by_step(gaps, "relative duality gap", step, span=(1e-13, 1e3))
    kit.charts(
        kit.Chart("step", fits, "Both fits at this step", "At this step"),
        kit.Chart("gap", progress, "Gap by step", "Distance from the optimum"),
    )
    kit.verdict(
        f"One interior-point routine solved the two problems separately, in {ours} and {theirs} "
        "steps. The duality gap estimates how far an objective still is from its minimum."
    )


def _tune(data: kit.Dataset, sides: Sides[Any]) -> None:
    standard = SVC if data.classes else SVR
    how = f"It tunes the standard {standard.name}, which the other side should match."
    kit.tune_models(data, [standard], max_rows=600, how=how)


def _question(data: kit.Dataset, sides: Sides[Any]) -> kit.Question:
    if THEOREM.value == "3":
        return kit.Question(data.design, CLASSIFIER, classifier_settings(), seed=data.seed)
    return kit.Question(data.design, REGRESSION if data.classes else SVR, seed=data.seed)


PAGE = kit.Page(
    method=METHOD,
    controls=choose_data,
    fit=solve,
    picture=_either(label_picture.show, curve_picture.show),
    points=_points,
    numbers=_either(label_results.show, curve_results.show),
    views=lambda data: {"solver": ("The solver", _solver), **_VIEWS[THEOREM.value]},
    answer=_question,
    errors=lambda data, sides: kit.model_errors(data, REGRESSION if data.classes else SVR),
    tune=_tune,
    maths=mathematics.show,
    downloads=_either(downloads.show_labels, downloads.show_curves),
)
