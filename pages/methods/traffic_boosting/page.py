"""The page's parts, put together."""

from dataclasses import replace
from typing import Any

from pages import kit
from pages.methods.traffic_boosting import (
    ahead,
    diagnostics,
    downloads,
    mathematics,
    memory,
    picture,
    results,
    rounds,
    tuning,
)
from pages.methods.traffic_boosting.controls import choose_problem
from pages.methods.traffic_boosting.declaration import METHOD
from pages.methods.traffic_boosting.problem import Problem, tested
from pages.methods.traffic_boosting.seasonal.page import SEASONAL

PAPER: kit.Page[Any, Any] = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=tested,
    picture=picture.show,
    paired=picture.show_errors,
    numbers=results.show,
    views={
        "rounds": ("Round by round", rounds.show),
        "hurst": ("Error against H", memory.show),
        "diagnostics": ("Tests of the series", diagnostics.show),
        "ahead": ("Past the end", ahead.show),
    },
    errors=tuning.show_errors,
    tune=tuning.show,
    maths=mathematics.show,
    downloads=downloads.show,
)


def show() -> None:
    """The controls say which forecaster's parts fill the stage."""
    with kit.method_page(METHOD) as stage:
        with stage.controls:
            problem = choose_problem()
        page = PAPER if isinstance(problem, Problem) else replace(PAPER, **SEASONAL)
        replace(page, controls=lambda: problem).fill(stage)
