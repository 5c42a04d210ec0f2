"""The page's parts, put together."""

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
from pages.methods.traffic_boosting.problem import tested

PAGE = kit.Page(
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
