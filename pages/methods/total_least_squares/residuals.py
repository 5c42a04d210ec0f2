"""The Residuals view: each fit wins by its own measure."""

from functools import partial

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display.plots import SYMBOLS
from pages.methods.total_least_squares.declaration import CONVENTIONAL, ORDINARY, TOTAL
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import ConventionalTLS
from regcore.data.scores import rms


def show(problem: Problem, fits: Fits) -> None:
    """Both kinds of residual, and the paper's unit-weight errors."""
    show_distances(problem, fits)
    kit.caption(
        "Each fit has the smaller RMS by its own measure, so small residuals cannot tell you "
        "which is right. That depends on where the errors really are."
    )
    show_unit_weight_errors(problem, fits)


def show_distances(problem: Problem, fits: Fits) -> None:
    """Vertical and shortest distances of both fits."""
    data, target = problem.data.as_weighted_by(fits.total), problem.names[-1]
    shown = kit.thinned(len(data.Z), 300)
    both = {problem.method: fits.total, ORDINARY: fits.ordinary}
    distances = {who: data.distances(fit.coef_, fit.intercept_) for who, fit in both.items()}
    along, name = data.X[shown, 0], problem.names[0]
    if problem.n_inputs > 1:
        along, name = fits.total.predict(data.X[shown]), f"fitted {target}"

    def panel(key: str, k: int, title: str, axis: str) -> kit.Chart:
        traces = []
        for who, pair in distances.items():
            legend = f"{who.name}: RMS {kit.significant(rms(pair[k]))}"
            dots = fig.dots(along, pair[k][shown], who, legend, symbol=SYMBOLS[who.role])
            traces.append(problem.named(dots, shown))
        drawn = np.concatenate([trace["y"] for trace in traces])
        axes = kit.steady_axis(name, along), kit.steady_axis(axis, [drawn, -drawn])
        return kit.Chart(key, fig.figure(traces, *axes), f"{title} of both fits", title)

    title = "Perpendicular distances" if data.equal_errors else "Distances weighted by the errors"
    axis = "distance" if problem.as_in_paper else "in assumed sds"
    if problem.data.proportional:
        axis = "as a share of the value"
    kit.charts(
        panel("vertical", 0, "Vertical distances", f"residual in {target}"),
        panel("shortest", 1, title, axis),
    )
    kit.showing(len(shown), len(data.Z))


def show_unit_weight_errors(problem: Problem, fits: Fits) -> None:
    data = problem.data
    if not data.fit_intercept:
        kit.caption("With no intercept, the paper's method and conventional TLS are the same.")
        return
    foil = fits.sloped.get(CONVENTIONAL) or ConventionalTLS().fit(data.X, data.y)
    paper = fits.total if problem.as_in_paper else data.with_equal_errors().total()
    errors = {
        kit.Who("paper", TOTAL.name, "method"): paper.sigma0_,
        CONVENTIONAL: foil.sigma0_,
        kit.Who("corrected", "Conventional, corrected", "rival"): foil.corrected_sigma0_,
        ORDINARY: fits.ordinary.sigma0_,
    }
    remark = "" if problem.as_in_paper else "with equal errors"
    written = partial(kit.significant, digits=4)
    kit.numbers(kit.Card("sigma0", "Residual standard deviation σ₀", errors, remark, written))
    kit.caption(
        "σ₀ estimates the size of one measurement's error. Conventional TLS always reports the "
        "smallest, because it hides part of each residual in the constant 1. The paper's "
        "correction moves that part back into the target."
    )
