"""Tensor ridge: regression on images and tensors, with weights that choose their own rank."""

from pages import kit
from pages.methods.tensor_ridge import (
    along_beta,
    downloads,
    mathematics,
    picture,
    results,
    rivals,
    sweeps,
    tuning,
)
from pages.methods.tensor_ridge.controls import choose_problem
from pages.methods.tensor_ridge.declaration import METHOD
from pages.methods.tensor_ridge.problem import Fits

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    fits = Fits.of(problem)
    with stage.picture:
        picture.show(problem, fits)
    with stage.numbers:
        results.show(problem, fits)

    stage.tabs(
        {
            "sweeps": ("The sweeps", lambda: sweeps.show(problem, fits)),
            "path": ("Along β", lambda: along_beta.show(problem, fits)),
            "rivals": ("Rivals", lambda: rivals.show(problem, fits)),
        },
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(problem, fits),
        downloads=lambda: downloads.show(problem, fits),
    )
