"""The page's parts, put together."""

from pages import kit
from pages.kit.page.assembly import Part
from pages.methods.total_least_squares import (
    downloads,
    forecasts,
    iteration,
    mathematics,
    picture,
    repeats,
    residuals,
    results,
)
from pages.methods.total_least_squares.controls import choose_problem
from pages.methods.total_least_squares.declaration import METHOD
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import InputError


def _given_slopes(show: Part[Problem, Fits]) -> Part[Problem, Fits]:
    def checked(problem: Problem, fits: Fits) -> None:
        if fits.total.status_ != "ok":
            raise InputError("There is nothing to show here until the fit has one finite slope.")
        show(problem, fits)

    return checked


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Fits.of,
    picture=lambda problem, fits: picture.show(problem, fits.sloped, fits.total),
    paired=_given_slopes(residuals.show_distances),
    points=lambda problem: picture.show(problem, {}, None),
    numbers=results.show,
    views={
        "residuals": ("Residuals", _given_slopes(residuals.show)),
        "iteration": ("The iteration", _given_slopes(iteration.show)),
        "repeats": ("Repeated samples", _given_slopes(repeats.show)),
    },
    errors=forecasts.show_errors,
    tune=forecasts.tune,
    maths=_given_slopes(mathematics.show),
    downloads=_given_slopes(downloads.show),
)
