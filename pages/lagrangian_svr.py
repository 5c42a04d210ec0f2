"""Lagrangian SVR: support vector regression with the errors outside the tube squared."""

from pages import kit
from pages.methods.lagrangian_svr import (
    downloads,
    mathematics,
    multipliers,
    noise,
    picture,
    results,
    solvers,
    tuning,
)
from pages.methods.lagrangian_svr.controls import choose_problem
from pages.methods.lagrangian_svr.fits import fit_both
from pages.methods.lagrangian_svr.lessons import LESSONS

with kit.method_page(
    "lagrangian_svr",
    "Fits a tube to the data and squares the errors outside it: simpler to solve, easier to pull.",
    LESSONS,
) as stage:
    with stage.controls:
        data, settings = choose_problem()
    with stage.fitting(lambda: picture.show(data, None)):
        fits = fit_both(data, settings)
    with stage.picture:
        picture.show(data, fits)
    with stage.numbers:
        results.show(data, fits)

    stage.tabs(
        {
            "multipliers": ("Multipliers", lambda: multipliers.show(data, fits)),
            "solvers": ("The two solvers", lambda: solvers.show(data, settings)),
            "noise": ("Kinds of noise", lambda: noise.show(data, settings)),
        },
        tune=lambda: tuning.show(data, settings),
        maths=lambda: mathematics.show(data, fits),
        downloads=lambda: downloads.show(data, fits),
    )
