"""The Residuals tab: each fit wins by its own measure."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares.problem import CONVENTIONAL, ORDINARY, Fits, Problem
from regcore import ConventionalTLS


def show(problem: Problem, fits: Fits) -> None:
    """Vertical and shortest distances of both fits, and the paper's unit-weight errors."""
    fits.require_slopes()
    data = problem.data
    unit, shortest = problem.names[-1], "Perpendicular distances"
    if not problem.equal_errors:
        shortest = "Distances weighted by the errors"
    distances = [data.distances(fit.coef_, fit.intercept_) for fit in (fits.total, fits.ordinary)]
    plain = problem.equal_errors and not problem.stated
    measures = [
        ("vertical", "Vertical distances", f"residual in {unit}"),
        (
            "shortest",
            shortest,
            "distance, in the data's units" if plain else "distance, in assumed sds",
        ),
    ]
    shown = kit.thinned(len(data.Z), 300)
    along, along_name = data.X[shown, 0], problem.names[0]
    if problem.n_inputs > 1:
        along, along_name = fits.total.predict(data.X[shown]), f"fitted {unit}"

    *columns, scatter = st.columns([3, 3, 2], gap="medium")
    for k, (key, title, axis) in enumerate(measures):
        ours, theirs = (pair[k] for pair in distances)
        rms = [kit.significant(float(np.sqrt(np.mean(values**2)))) for values in (ours, theirs)]
        traces = [
            fig.dots(along, ours[shown], "method", f"{problem.method}: RMS {rms[0]}"),
            fig.dots(
                along, theirs[shown], "baseline", f"{ORDINARY}: RMS {rms[1]}", symbol="diamond-open"
            ),
        ]
        both = np.r_[ours[shown], theirs[shown]]
        x = fig.axis(along_name, kit.steady_range(f"along{along_name}", along))
        y = fig.axis(axis, kit.steady_range(f"{key}{axis}", np.r_[both, -both]))
        with columns[k]:
            kit.chart(key, fig.figure(traces, x, y), f"{title} of both fits", title=title)
    with scatter:
        _unit_weight_errors(problem, fits)
    sampled = f" {len(shown)} of the {len(data.Z):,} points are drawn." * (len(shown) < len(data.Z))
    kit.caption(
        "Each fit has the smaller RMS by its own measure, so small residuals cannot tell you "
        f"which is right. That depends on where the errors really are.{sampled}"
    )


def _unit_weight_errors(problem: Problem, fits: Fits) -> None:
    data = problem.data
    if not data.fit_intercept:
        kit.caption("With no intercept, the paper's method and conventional TLS are the same.")
        return
    foil = fits.conventional or ConventionalTLS().fit(data.X, data.y)
    plain = problem.equal_errors and not problem.stated
    paper = fits.total if plain else data.with_equal_errors().total()
    kit.numbers(
        kit.Quantity(
            "Unit-weight error σ₀",
            [
                ("method", "The paper's TLS", kit.significant(paper.sigma0_, 4)),
                ("rival", CONVENTIONAL, kit.significant(foil.sigma0_, 4)),
                ("rival", "The same, corrected", kit.significant(foil.corrected_sigma0_, 4)),
                ("baseline", ORDINARY, kit.significant(fits.ordinary.sigma0_, 4)),
            ],
            "" if plain else "with equal errors",
        )
    )
    kit.caption(
        "σ₀ estimates the size of one measurement's error. Conventional TLS always reports the "
        "smallest, because it hides part of each residual in the constant 1. The paper's "
        "correction moves that part back into the target."
    )
