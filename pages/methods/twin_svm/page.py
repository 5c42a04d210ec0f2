"""The page's parts, put together."""

from pages import kit
from pages.methods.twin_svm import downloads, mathematics, picture, projections, repeats, results
from pages.methods.twin_svm.controls import choose_problem
from pages.methods.twin_svm.declaration import METHOD
from pages.methods.twin_svm.fitting import Fits, fit_all, show_confusion, show_errors, tune

PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=fit_all,
    picture=picture.show,
    paired=picture.show_paired,
    points=lambda problem: picture.show(problem, Fits()),
    numbers=results.show,
    views={
        "maps": ("Four methods", picture.show_maps),
        "axes": ("Axes", projections.show_histograms),
        "confusion": ("Confusion", show_confusion),
        "repeats": ("Repeated splits", repeats.show),
        "solver": ("Solver", picture.show_solver),
    },
    answer=results.question,
    errors=show_errors,
    tune=tune,
    maths=mathematics.show,
    downloads=downloads.show,
)
