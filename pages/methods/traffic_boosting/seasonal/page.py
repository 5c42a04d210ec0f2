"""The parts that take the place of the paper's."""

from dataclasses import replace
from typing import Any

from pages.methods.traffic_boosting.background import SEASONAL_BACKGROUND
from pages.methods.traffic_boosting.declaration import METHOD
from pages.methods.traffic_boosting.seasonal import (
    ahead,
    downloads,
    mathematics,
    picture,
    results,
    views,
)
from pages.methods.traffic_boosting.seasonal.problem import tested

SEASONAL: dict[str, Any] = {
    "method": replace(METHOD, background=SEASONAL_BACKGROUND),
    "fit": tested,
    "picture": picture.show,
    "paired": picture.show_errors,
    "numbers": results.show,
    "views": {
        "ahead": ("Past the end", ahead.show),
        "cycles": ("Cycles", views.show_cycles),
        "horizons": ("By horizon", views.show_horizons),
    },
    "errors": None,
    "tune": views.show_blend,
    "maths": mathematics.show,
    "downloads": downloads.show,
}
