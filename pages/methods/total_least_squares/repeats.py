"""The Repeated samples tab: where each method's slope lands over hundreds of samples."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares.problem import CONVENTIONAL, ORDINARY, Fits, Problem
from regcore.base.validation import Array
from regcore.lines import experiments
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements

_SAMPLES, _SLOW_SAMPLES, _MAX_CELLS = 500, 200, 4000


def show(problem: Problem, fits: Fits) -> None:
    """Histograms of one slope: over fresh samples if the truth is known, else resampled rows."""
    fits.require_slopes()
    inputs = problem.names[:-1]
    with st.container(width=320):
        k = inputs.index(kit.choice("term", "Slope of", inputs, per_data=True)) if inputs[1:] else 0
    data = problem.data.at_most(max(500, _MAX_CELLS // len(problem.names)))
    slopes = kit.remember_at_rest(_slopes, data, problem.truth, problem.seed, problem.shift)
    methods: list[tuple[fig.Role, str, str]] = [
        ("method", problem.method, "total"),
        ("baseline", ORDINARY, "ordinary"),
    ]
    if problem.conventional and "conventional" in slopes:
        methods.append(("rival", CONVENTIONAL, "conventional"))
    found = [(role, name, slopes[key][:, k]) for role, name, key in methods]
    found = [(role, name, s[np.isfinite(s)]) for role, name, s in found if np.isfinite(s).any()]
    if not found:
        kit.notice("None of the samples could be fitted.", "caution")
        return

    truth = (problem.truth.coef[k],) if problem.truth else ()
    bulk = np.concatenate([np.quantile(values, [0.02, 0.98]) for *_, values in found])
    span = kit.steady_range(f"repeats{k}", bulk.round(12), pad=0.2, include=truth)
    edges = np.linspace(*span, 41)
    traces = [
        fig.histogram(
            values, edges, role, f"{name}: median {kit.significant(float(np.median(values)))}"
        )
        for role, name, values in found
    ]
    x, y = fig.axis(f"fitted slope of {inputs[k]}", span), fig.axis("samples", rangemode="tozero")
    shapes = [fig.rule("truth", "Truth", x=value) for value in truth]
    kit.chart("repeats", fig.figure(traces, x, y, shapes=shapes), "Histograms of the fitted slope")

    n_samples = len(slopes["total"])
    outside = sum(int(((values < span[0]) | (values > span[1])).sum()) for *_, values in found)
    beyond = f" {outside} slopes lie beyond the axis." * bool(outside)
    if truth:
        miss = [np.abs(slopes[key][:, k] - truth[0]) for key in ("total", "ordinary")]
        kit.verdict(
            f"In {n_samples} fresh samples, {problem.method} was nearer the true slope than least "
            f"squares {np.mean(miss[0] < miss[1] - 1e-12):.0%} of the time.{beyond}"
        )
    else:
        kit.verdict(
            f"The truth is unknown, so these are {n_samples} resamples of {len(data.Z):,} rows, "
            f"drawn with replacement. Their spread is the slope's uncertainty.{beyond}"
        )


def _slopes(
    data: Measurements, truth: NoisyRelation | None, seed: int, shift: Array
) -> dict[str, Array]:
    n_samples, n_points = _SAMPLES if data.has_svd else _SLOW_SAMPLES, len(data.Z)
    rows = experiments.resampled_rows(n_points, n_samples)
    samples = truth.draw(n_points, seed + 2 * 10**6, n_samples) + shift if truth else data.Z[rows]
    if data.has_svd:
        return experiments.batch_slopes(samples, data.sd[0], data.fit_intercept)
    each = (data.edited(Z, chosen) for Z, chosen in zip(samples, rows, strict=True))
    pairs = np.array(list(kit.track(experiments.refitted_slopes(each), n_samples, "Refitting")))
    return {"total": pairs[:, 0], "ordinary": pairs[:, 1]}
