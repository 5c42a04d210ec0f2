"""Traffic prediction: boosted forecasts of a series, beside the plain ones they must beat."""

import streamlit as st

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

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    with stage.numbers:
        scores = st.container()
        # Written before the fit, since gaps are often the reason why it is refused.
        if problem.series.notes:
            kit.caption(" ".join(problem.series.notes))
    trial = problem.tested()
    with scores:
        results.show(problem, trial)
    with stage.picture:
        picture.show(problem, trial)
    results.warn_of_trend(problem, trial)

    stage.tabs(
        {
            "rounds": ("Round by round", lambda: rounds.show(problem, trial)),
            "hurst": ("Error against H", lambda: memory.show(problem)),
            "diagnostics": ("Tests of the series", lambda: diagnostics.show(problem)),
            "ahead": ("Past the end", lambda: ahead.show(problem)),
        },
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(problem, trial),
        downloads=lambda: downloads.show(problem, trial),
    )
