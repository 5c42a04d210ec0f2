"""The page's parts, put together."""

from pages import kit
from pages.kit.page.assembly import Part, Views
from pages.methods.total_least_squares import (
    diagnostics,
    downloads,
    forecasts,
    instruments,
    iteration,
    mathematics,
    picture,
    reading_back,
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


def _views(problem: Problem) -> Views[Problem, Fits]:
    """A laboratory's views wait until there are real measurements."""
    own = problem.source.uploaded
    views = {"residuals": ("Residuals", diagnostics.show if own else residuals.show)}
    if not problem.truth and problem.n_inputs == 1:
        views["read_back"] = "Read x", reading_back.show
    if instruments.offered(problem):
        views["instruments"] = "Two instruments", instruments.show
    # Shorter labels keep an upload's many tabs on one line.
    views["iteration"] = "Iteration" if own else "The iteration", iteration.show
    views["repeats"] = "Resamples" if own else "Repeated samples", repeats.show
    return {key: (label, _given_slopes(show)) for key, (label, show) in views.items()}


def _question(problem: Problem, fits: Fits) -> kit.Question | None:
    if not forecasts.as_in_compare(problem):
        return None
    return kit.Question(problem.design, problem.method, problem.settings)


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Fits.of,
    picture=lambda problem, fits: picture.show(problem, fits.sloped, fits.total),
    paired=_given_slopes(residuals.show_distances),
    points=lambda problem: picture.show(problem, {}, None),
    numbers=results.show,
    views=_views,
    answer=_question,
    errors=forecasts.show_errors,
    tune=forecasts.tune,
    maths=_given_slopes(mathematics.show),
    downloads=_given_slopes(downloads.show),
)
