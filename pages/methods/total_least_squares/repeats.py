"""The Repeated samples view: where each method's slope lands over hundreds of samples."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.lines import experiments
from regcore.lines.datasets import NoisyRelation

_SAMPLES, _SLOW_SAMPLES, _MAX_CELLS = 500, 200, 4000


def show(problem: Problem, fits: Fits) -> None:
    """Histograms of one slope: over fresh samples if the truth is known, else resampled rows."""
    inputs = problem.design.inputs
    k = inputs.index(kit.choice("term", "Slope of", inputs, per_data=True)) if inputs[1:] else 0
    data = problem.data.at_most(max(500, _MAX_CELLS // len(problem.names)))
    slopes = kit.remember_at_rest(_slopes, data, problem.truth, problem.seed, problem.shift)
    found = {}
    for who in fits.sloped:
        values = slopes[who.key][:, k] if who.key in slopes else np.empty(0)
        if len(values := values[np.isfinite(values)]):
            name = f"{who.name}: median {kit.significant(np.median(values))}"
            found[kit.Who(who.key, name, who.role)] = values
    if not found:
        kit.notice("None of the samples could be fitted.", "caution")
        return

    truth = (problem.truth.coef[k],) if problem.truth else ()
    bulk = np.round([np.quantile(values, [0.02, 0.98]) for values in found.values()], 12)
    x = kit.steady_axis(f"fitted slope of {inputs[k]}", bulk, pad=0.2, include=truth)
    figure = plots.histograms(found, x, "samples", shapes=[fig.rule(kit.TRUTH, x=t) for t in truth])
    kit.chart("repeats", figure, "Histograms of the fitted slope")

    every, n_samples = np.concatenate(list(found.values())), len(slopes["total"])
    outside = np.count_nonzero(every != every.clip(*x["range"]))
    if truth:
        ours, theirs = (np.abs(slopes[key][:, k] - truth[0]) for key in ("total", "ordinary"))
        finding = (
            f"In {n_samples} fresh samples, {problem.method.name} was nearer the true slope than "
            f"least squares {np.mean(ours < theirs - 1e-12):.0%} of the time."
        )
    else:
        finding = (
            f"The truth is unknown, so these are {n_samples} resamples of {len(data.Z):,} rows, "
            "drawn with replacement. Their spread is the slope's uncertainty."
        )
    kit.verdict(finding, f"{outside} slopes lie beyond the axis." if outside else "")


def _slopes(
    data: experiments.Measurements, truth: NoisyRelation | None, seed: int, shift: Array
) -> dict[str, Array]:
    n_samples, n_points = _SAMPLES if data.has_svd else _SLOW_SAMPLES, len(data.Z)
    rows = experiments.resampled_rows(n_points, n_samples)
    samples = truth.draw(n_points, seed + 2 * 10**6, n_samples) + shift if truth else data.Z[rows]
    if data.has_svd:
        return experiments.batch_slopes(samples, data.sd[0], data.fit_intercept)
    each = (data.edited(Z, chosen) for Z, chosen in zip(samples, rows, strict=True))
    pairs = kit.gathered(experiments.refitted_slopes(each), n_samples, "Refitting")
    return {"total": pairs[:, 0], "ordinary": pairs[:, 1]}
