"""Private regression: what it costs to hide every single row, and a release that really does."""

from pages import kit
from pages.methods.private_regression import (
    curves,
    downloads,
    eigenvalues,
    mathematics,
    picture,
    promise,
    release,
    results,
    tuning,
)
from pages.methods.private_regression.controls import choose_problem
from pages.methods.private_regression.declaration import METHOD

VIEWS = {"simulate": "Simulation", "release": "Real release"}

with kit.method_page(METHOD) as stage:
    with stage.controls:
        # Reset must not swap the private file's box for one that shows the rows.
        view = kit.choice("view", "Purpose", VIEWS, buttons=True, survives_reset=True)
    if view == "release":
        release.show(stage)
    else:
        with stage.controls:
            problem = choose_problem()
        fits = problem.fits(problem.chosen)
        with stage.picture:
            picture.show(problem, fits)
        with stage.numbers:
            results.show(problem, fits)

        stage.tabs(
            {
                "epsilon": ("Error against ε", lambda: curves.show_epsilon(problem)),
                "share": ("Budget share", lambda: curves.show_share(problem)),
                "eigenvalues": ("Eigenvalues", lambda: eigenvalues.show(problem)),
                "promise": ("What ε promises", lambda: promise.show(problem)),
                "again": ("Asking again", lambda: curves.show_averages(problem)),
            },
            tune=lambda: tuning.show(problem),
            maths=lambda: mathematics.show(problem, fits),
            downloads=lambda: downloads.show(problem, fits),
        )
