"""Self-paced sparse regression: which columns matter, and which rows look wrong."""

from pages import kit
from pages.methods.self_paced import (
    downloads,
    findings,
    mathematics,
    picture,
    results,
    rivals,
    solvers,
    tuning,
)
from pages.methods.self_paced.controls import choose_problem
from pages.methods.self_paced.declaration import METHOD
from pages.methods.self_paced.problem import Fits

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    fits = Fits.of(problem)
    with stage.numbers:
        results.show(problem, fits)
        picture.explain(problem, fits)
    with stage.picture:
        picture.show(problem, fits)
        results.remarks(problem)

    stage.tabs(
        {
            "columns": ("Which columns matter?", lambda: findings.show_columns(problem, fits)),
            "rows": ("Which rows look wrong?", lambda: findings.show_rows(problem, fits)),
            "rivals": ("Rivals", lambda: rivals.show(problem)),
            "solvers": ("Solvers", lambda: solvers.show(problem, fits)),
        },
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(problem, fits),
        downloads=lambda: downloads.show(problem, fits),
    )
