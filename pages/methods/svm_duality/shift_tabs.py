"""The tabs that belong to Theorem 2 or to Theorem 3."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.kit.page.tabs import Tabs
from pages.methods.svm_duality.controls import SHIFTS
from pages.methods.svm_duality.curve_figures import COPIES, drawn_rows
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.problem import small
from regcore import InputError
from regcore.base.validation import Array
from regcore.svm.hulls import ReducedHulls
from regcore.svm.shift_timing import N_ROUTES, Route, timed_routes
from regcore.svm.theorems import AGREEMENT, CopyClassification, slacks, tubes_by_shift

_MAX_TIMED_ROWS = 400
_ROUTES: dict[str, tuple[fig.Role, str]] = {
    "libsvm_svr": ("baseline", "libsvm: SVR"),
    "libsvm_svc": ("method", "libsvm: SVC of the copies"),
    "interior_svr": ("baseline", "Interior point: SVR"),
    "interior_search": ("method", "Interior point: search for the shift"),
}
_ABOUT_SLACKS = r"""
Standard SVR gives each point two slacks: $\xi$ for being above the tube and $\xi^*$ for being below
it. At most one of them is ever in use.

So a single slack that must cover both sides is just their sum. It saves one unknown per point, and
changes nothing else.
"""
_ABOUT_HULLS = """
A **reduced hull** holds the weighted averages of a copy in which no point has more than a set
share. A smaller C lowers that share, and the hull shrinks towards the copy's mean.

The classifier finds the shortest line between the two hulls. Its ends are the averages weighted by
the classifier's multipliers, and the boundary crosses it at a right angle.
"""


def tabs_for(view: CurveView) -> Tabs:
    if view.problem.theorem == "2":
        return {"slacks": ("The slacks", lambda: show_slacks(view))}
    return {
        "tube": ("Shift and tube", lambda: show_tube(view)),
        "hulls": ("Reduced hulls", lambda: show_hulls(view)),
        "speed": ("Is it faster?", lambda: show_speed(view)),
    }


def show_slacks(view: CurveView) -> None:
    """Each point's slacks in the two forms, against its residual."""
    data, epsilon = view.problem.data, view.problem.model.epsilon
    shown, scale = drawn_rows(data), data.units.y_scale
    rows = (view.features[shown], data.y[shown], epsilon)
    (_, _, one), (_, _, two) = view.sides
    residuals = scale * (rows[1] - two.values(rows[0]))
    shared, (above, below) = np.maximum(*slacks(one, *rows)), slacks(two, *rows)
    traces = [
        fig.dots(
            residuals, scale * shared, "method", "The one slack", symbol="circle-open", size=13
        ),
        fig.dots(residuals, scale * above, "baseline", "ξ, above", symbol="triangle-up", size=7),
        fig.dots(residuals, scale * below, "rival", "ξ*, below", symbol="triangle-down", size=7),
    ]
    target = data.source.target
    x = fig.axis(f"residual in {target}", kit.steady_range(f"residual{target}", residuals))
    y = fig.axis("slack", kit.steady_range(f"slack{target}", scale * shared, include=(0.0,)))
    picture, words = st.columns([2, 1], gap="large")
    with picture:
        kit.chart("slacks", fig.figure(traces, x, y), "Slacks against residuals")
    words.markdown(_ABOUT_SLACKS)


def show_tube(view: CurveView) -> None:
    """The SVR that a free classifier solves at each shift."""
    assert view.copies
    data, fit = view.problem.data, view.copies.classifier
    shifts, found = kit.remember_at_rest(_sweep, view.features, data.y, fit.cost)
    scale, target = data.units.y_scale, data.source.target
    x = fig.axis(f"h, shift in {target}", (0, 1.02 * scale * SHIFTS[1]))
    promised = np.array([0, 1, SHIFTS[1]])
    panels = [
        ("tube", f"effective ε in {target}", scale, np.abs(promised - 1), fit.effective_epsilon),
        ("cost", "effective C", 1.0, np.full(3, fit.cost), fit.effective_C),
    ]
    for column, (key, name, unit, pinned, now), free in zip(
        st.columns(2, gap="large"), panels, found.T, strict=True
    ):
        traces = [
            fig.line(scale * shifts, unit * free, "method", "Free"),
            fig.line(scale * promised, unit * pinned, "baseline", "Fixed"),
            fig.dots([scale * fit.shift], [unit * now], "data", "Now", size=14),
        ]
        span = kit.steady_range(f"{key}{target}", unit * np.r_[free, pinned], include=(0.0,))
        with column:
            kit.chart(key, fig.figure(traces, x, fig.axis(name, span)), f"The {name} by shift")
    kit.verdict(
        f"Both classifiers have a cost of {kit.significant(fit.cost)}. Fixed, the shift sets "
        "the tube. Free, the data have a say: at the largest shift its ε is "
        f"{view.length(found[-1, 0])}, against {view.length(promised[-1] - 1)} when fixed."
    )


def show_hulls(view: CurveView) -> None:
    """The closest points of the two reduced hulls, for a linear classifier that is not pinned."""
    data, model, problem = view.problem.data, view.problem.model, view.problem
    mode = "free" if problem.mode == "free" else "mapped"
    solved = kit.remember(
        CopyClassification.solve, data.X, data.y, model.C, model.epsilon, mode, problem.shift
    )
    if solved.mode == "pinned":
        raise InputError("The tube holds every point, so no shift matches it. Lower ε.")
    hulls = ReducedHulls.of(data.X, data.y, solved.classifier)
    copies = hulls.copies[:, drawn_rows(data)]
    spans = [kit.steady_range(f"hull{k}", copies[..., k].ravel()) for k in (0, 1)]
    across = np.mean(spans[0]) + 4 * np.ptp(spans) * np.array([-1, 1])
    traces = []
    for (role, name, symbol), points, outline in zip(COPIES, copies, hulls.outlines, strict=True):
        shading = {"fill": "toself", "fillcolor": f"@{role}/0.25"}
        traces += [
            fig.dots(points[:, 0], points[:, 1], role, symbol=symbol, size=6, opacity=0.5),
            fig.line(outline[:, 0], outline[:, 1], role, f"{name}'s hull", dash="solid", width=1.5)
            | shading,
        ]
    ends_x, ends_y = hulls.closest.T
    boundary = hulls.slope * across + solved.classifier.boundary.intercept
    traces += [
        fig.line(across, boundary, "method", "Boundary", width=2.5),
        fig.line(ends_x, ends_y, "data", width=3),
        fig.dots(ends_x, ends_y, "data", "Closest points", size=9),
    ]
    unit = "" if data.curve else ", standardised"
    along = data.source.inputs[0] if data.n_inputs == 1 else "position along the fitted slope"
    axes = fig.axis(along + unit, spans[0]), fig.axis(data.source.target + unit, spans[1])
    picture, words = st.columns([2, 1], gap="large")
    with picture:
        figure = fig.figure(traces, *axes, equal=True)
        kit.chart("hulls", figure, "The reduced hulls and their closest points", height=440)
    with words:
        st.markdown(_ABOUT_HULLS)
        gap = (
            f"are {kit.significant(hulls.distance)} apart"
            if hulls.distance > AGREEMENT
            else "touch"
        )
        kit.verdict(f"No point has more than {hulls.cap:.1%} of the weight. The hulls {gap}.")
        if model.kernel != "linear" or problem.mode == "pinned":
            kit.caption(
                f"This view needs the linear kernel and an ordinary classifier, so it shows the "
                f"linear, {mode} one for your data, ε and C."
            )


def show_speed(view: CurveView) -> None:
    """The hope behind Theorem 3: that fast classifiers would make regression fast."""
    data, model = view.problem.data, view.problem.model
    rows = kit.thinned(len(data.y), _MAX_TIMED_ROWS)
    routes = kit.remember_at_rest(_race, view.features[rows], data.y[rows], model.C, model.epsilon)
    traces = [
        fig.bars([1e3 * route.seconds], [_ROUTES[route.key][1]], _ROUTES[route.key][0])
        | {"orientation": "h"}
        for route in routes
    ]
    figure = fig.figure(traces, fig.axis("time (ms)"), fig.axis("", autorange="reversed"))
    kit.chart("speed", figure, "The time of four routes to the same curve", height=240)
    svr, svc, _, search = routes
    kit.verdict(
        f"Told the right shift and cost, libsvm classifies the copies in "
        f"{svc.seconds / svr.seconds:.1f} times the time that it takes to regress. "
        f"Without the SVR to tell them, finding them took {search.fits} classifiers."
    )
    if not (svr.finished and svc.finished):
        kit.notice("libsvm was stopped before it had finished, so it needs longer.", "caution")
    misses = [small(route.miss * data.units.y_scale) for route in (svr, svc)]
    kit.caption(
        f"Timed just now on {len(rows):,} rows, with the kernel ready. At matched tolerances, "
        f"libsvm's SVR is within {misses[0]} of the exact curve and its SVC within {misses[1]}."
    )


def _sweep(features: Array, y: Array, cost: float) -> tuple[Array, Array]:
    shifts = np.geomspace(*SHIFTS, 24)
    found = kit.track(tubes_by_shift(features, y, cost, shifts), len(shifts), "Trying each shift")
    return shifts, np.array(list(found))


def _race(features: Array, y: Array, C: float, epsilon: float) -> list[Route]:
    return list(kit.track(timed_routes(features, y, C, epsilon), N_ROUTES, "Timing each route"))
