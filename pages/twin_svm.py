"""Twin SVMs: one axis or plane for each class, helped or not by points of neither."""

from pages import kit
from pages.methods.twin_svm import (
    downloads,
    mathematics,
    picture,
    projections,
    repeats,
    results,
    solver,
    tuning,
)
from pages.methods.twin_svm.controls import choose_problem
from pages.methods.twin_svm.declaration import METHOD
from pages.methods.twin_svm.problem import fit_all

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    with stage.fitting(lambda: picture.show(problem, None)):
        fits = fit_all(problem)
    with stage.picture:
        picture.show(problem, fits)
    with stage.numbers:
        results.show(problem, fits)

    stage.tabs(
        {
            "maps": ("Four methods", lambda: picture.show_maps(problem, fits)),
            "axes": ("Along each axis", lambda: projections.show_histograms(problem, fits)),
            "repeats": ("Repeated splits", lambda: repeats.show(problem)),
            "solver": ("The rivals' solver", lambda: solver.show(problem, fits)),
        },
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(problem, fits),
        downloads=lambda: downloads.show(problem, fits),
    )
