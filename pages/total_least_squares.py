"""Total least squares: lines and planes through points with errors in every coordinate."""

from pages import kit
from pages.methods.total_least_squares import (
    downloads,
    iteration,
    mathematics,
    picture,
    repeats,
    residuals,
    results,
    tuning,
)
from pages.methods.total_least_squares.controls import choose_problem
from pages.methods.total_least_squares.declaration import METHOD
from pages.methods.total_least_squares.problem import Fits

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    with stage.fitting(lambda: picture.show(problem, None)):
        fits = Fits.of(problem)
    with stage.picture:
        picture.show(problem, fits)
    with stage.numbers:
        results.show(problem, fits)

    stage.tabs(
        {
            "residuals": ("Residuals", lambda: residuals.show(problem, fits)),
            "iteration": ("The iteration", lambda: iteration.show(problem, fits)),
            "repeats": ("Repeated samples", lambda: repeats.show(problem, fits)),
        },
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(problem, fits),
        downloads=lambda: downloads.show(problem, fits),
    )
