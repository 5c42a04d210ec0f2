"""The views that belong to Theorem 2 or to Theorem 3."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.controls.kernel import KERNEL
from pages.kit.display import plots
from pages.methods.svm_duality.curve_picture import COPIES, drawn_rows
from pages.methods.svm_duality.curve_results import length
from pages.methods.svm_duality.declaration import CLASSIFIER, EPSILON, MODE, SHIFT, C
from pages.methods.svm_duality.sides import Sides, classifier_settings, small
from regcore import InputError
from regcore.base.validation import Array
from regcore.svm.hulls import ReducedHulls
from regcore.svm.shift_timing import N_ROUTES, timed_routes
from regcore.svm.shifted_svr import workings
from regcore.svm.theorems import AGREEMENT, CopyClassification, slacks, tubes_by_shift

_MAX_TIMED_ROWS, _N_SHIFTS = 400, 24
_SHIFTS = np.geomspace(SHIFT.low, SHIFT.high, _N_SHIFTS)
_ROUTES = (
    kit.Who("libsvm_svr", "libsvm: SVR", "baseline"),
    kit.Who("libsvm_svc", "libsvm: SVM of the copies", "method"),
    kit.Who("interior_svr", "Interior point: SVR", "baseline"),
    kit.Who("interior_search", "Interior point: search for the shift", "method"),
)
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


def show_slacks(data: kit.Dataset, sides: Sides[None]) -> None:
    """Each point's slacks in the two forms, against its residual."""
    shown, scale = drawn_rows(data), data.units.y_scale
    features, y = sides.features[shown], data.y[shown]
    residuals = scale * (y - sides.theirs.values(features))
    shared = scale * np.maximum(*slacks(sides.ours, features, y, EPSILON.value))
    above, below = slacks(sides.theirs, features, y, EPSILON.value)
    traces = [
        fig.dots(residuals, shared, "method", "The one slack", symbol="circle-open", size=13),
        fig.dots(residuals, scale * above, "baseline", "ξ, above", symbol="triangle-up", size=7),
        fig.dots(residuals, scale * below, "rival", "ξ*, below", symbol="triangle-down", size=7),
    ]
    x_axis = kit.steady_axis(f"residual in {data.target}", residuals)
    y_axis = kit.steady_axis("slack", shared, key=f"slack{data.target}", include=(0.0,))
    kit.chart("slacks", fig.figure(traces, x_axis, y_axis), "Slacks against residuals")
    kit.prose(_ABOUT_SLACKS)


def show_tube(data: kit.Dataset, sides: Sides[CopyClassification]) -> None:
    """The SVR that a free classifier solves at each shift."""
    fit, scale, target = sides.details.classifier, data.units.y_scale, data.target
    problem = sides.features, data.y, fit.cost
    tubes, costs = kit.swept("Trying each shift", _N_SHIFTS, tubes_by_shift, *problem, _SHIFTS).T
    x = fig.axis(f"h, shift in {target}", (0, 1.02 * scale * SHIFT.high))
    corners = np.array([0, 1, SHIFT.high])

    def panel(key: str, name: str, free: Array, fixed: Array, now: float) -> kit.Chart:
        traces = [
            fig.line(scale * _SHIFTS, free, "method", "Free"),
            fig.line(scale * corners, fixed, "baseline", "Fixed"),
            fig.dots([scale * fit.shift], [now], "data", "Now", size=14),
        ]
        y = kit.steady_axis(name, np.r_[free, fixed], include=(0.0,))
        return kit.Chart(key, fig.figure(traces, x, y), f"The {name} by shift")

    promised, now = scale * np.abs(corners - 1), scale * fit.effective_epsilon
    kit.charts(
        panel("tube", f"effective ε in {target}", scale * tubes, promised, now),
        panel("cost", "effective C", costs, np.full(3, fit.cost), fit.effective_C),
    )
    cost, free, fixed = map(kit.significant, (fit.cost, length(data, tubes[-1]), promised[-1]))
    kit.verdict(
        f"Both classifiers have a cost of {cost}. With w₂ fixed, the shift alone sets the tube. "
        f"With w₂ free, the data have a say: at the largest shift ε is {free}, against {fixed}."
    )


def show_hulls(data: kit.Dataset, sides: Sides[CopyClassification]) -> None:
    """The closest points of the two reduced hulls, for a linear classifier that is not pinned."""
    mode = "free" if MODE.value == "free" else "mapped"
    settings = classifier_settings() | {"kernel": "linear", "gamma": "scale", "mode": mode}
    found = workings(kit.fit(data, CLASSIFIER, settings).estimator)
    if found.mode == "pinned":
        raise InputError("The tube holds every point, so no shift matches it. Lower ε.")
    hulls = ReducedHulls.of(data.X, data.y, found.classifier)
    copies = hulls.copies[:, drawn_rows(data)]
    unit = ", standardised" if data.scaled else ""
    along = data.features[0] if len(data.features) == 1 else "position along the fitted slope"
    x = kit.steady_axis(along + unit, copies[..., 0].ravel(), key="hulls across")
    y = kit.steady_axis(data.target + unit, copies[..., 1].ravel(), key="hulls up")
    across = np.mean(x["range"]) + 4 * np.ptp([x["range"], y["range"]]) * np.array([-1, 1])
    traces = []
    for who, points, outline in zip(COPIES, copies, hulls.outlines, strict=True):
        name = f"{who.name}'s hull"
        edge = fig.line(outline[:, 0], outline[:, 1], who, name, dash="solid", width=1.5)
        dots = fig.dots(
            points[:, 0], points[:, 1], who.role, symbol=COPIES[who], size=6, opacity=0.5
        )
        traces += [dots, fig.filled(edge, f"{who.role}/0.25")]
    ends_x, ends_y = hulls.closest.T
    boundary = hulls.slope * across + found.classifier.boundary.intercept
    traces += [
        fig.line(across, boundary, "method", "Boundary", width=2.5),
        fig.line(ends_x, ends_y, "data", width=3),
        fig.dots(ends_x, ends_y, "data", "Closest points", size=9),
    ]
    figure = fig.figure(traces, x, y, equal=True)
    kit.chart("hulls", figure, "The reduced hulls and their closest points")
    gap = f"are {kit.significant(hulls.distance)} apart" if hulls.distance > AGREEMENT else "touch"
    kit.verdict(f"No point has more than {hulls.cap:.1%} of the weight. The hulls {gap}.")
    named = "free" if mode == "free" else "matched"
    stand_in = (
        "This view needs the linear kernel and an ordinary classifier, so it shows the "
        f"linear, {named} one for your data, ε and C."
    )
    kit.caption("" if KERNEL.value == "linear" and MODE.value == mode else stand_in)
    kit.prose(_ABOUT_HULLS)


def show_speed(data: kit.Dataset, sides: Sides[CopyClassification]) -> None:
    """The hope behind Theorem 3: that fast classifiers would make regression fast."""
    rows = kit.thinned(len(data.y), _MAX_TIMED_ROWS)
    problem = sides.features[rows], data.y[rows], C.value, EPSILON.value
    routes = kit.swept("Timing each route", N_ROUTES, timed_routes, *problem)
    times = {who: 1e3 * route.seconds for who, route in zip(_ROUTES, routes, strict=True)}
    alt = "The time of four routes to the same curve"
    kit.chart("speed", plots.ranking(times, "time (ms)"), alt)
    svr, svc, _, search = routes
    kit.verdict(
        f"Told the right shift and cost, libsvm classifies the copies in "
        f"{svc.seconds / svr.seconds:.1f} times the time that it takes to regress. "
        f"Without the SVR to tell them, finding them took {search.fits} classifiers."
    )
    stopped = "libsvm was stopped before it had finished, so it needs longer."
    kit.notice("" if svr.finished and svc.finished else stopped, "caution")
    misses = [small(route.miss * data.units.y_scale) for route in (svr, svc)]
    kit.caption(
        f"Timed just now on {len(rows):,} rows, with the kernel ready. At matched tolerances, "
        f"libsvm's SVR is within {misses[0]} of the exact curve and its SVM within {misses[1]}."
    )
