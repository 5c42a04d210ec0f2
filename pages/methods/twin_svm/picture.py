"""The main picture, and the tab of four decision maps."""

import streamlit as st

from pages import kit
from pages.methods.twin_svm import projections
from pages.methods.twin_svm.maps import boundary, decision_map
from pages.methods.twin_svm.problem import BASELINE, METHOD, TSVM, UTSVM, Fits, Problem
from pages.svm.class_picture import Plane
from regcore.svm.two_classes import best_decision

_MAPS = (METHOD, BASELINE, UTSVM, TSVM)


def show(problem: Problem, fits: Fits | None) -> None:
    """The points and the boundaries; with other than two inputs, the class projections."""
    data = problem.data
    if not data.drawable:
        if fits:
            projections.show_strips(problem, fits)
        return
    plane, traces = Plane.of(data), []
    if fits:
        traces = decision_map(plane, fits[METHOD].model, METHOD)
        without = fits[BASELINE].model
        traces.append(boundary(plane, without, "baseline", f"{BASELINE}, no Universum"))
    if data.source.generated and (best := best_decision(data.source.key, plane.grid)) is not None:
        traces.append(plane.boundary(best, "truth", "Best possible"))
    alt = "The two classes, the Universum and the decision boundaries"
    kit.chart("fit", plane.figure([*traces, *plane.dots()]), alt, height=None, points=plane.points)
    if plane.thinning:
        kit.caption(plane.thinning)


def show_maps(problem: Problem, fits: Fits) -> None:
    """The four twins on the same points."""
    data = problem.data
    if not data.drawable:
        projections.show_scores(problem, fits, _MAPS)
        return
    plane = Plane.of(data, steps=40, max_dots=300)
    neither, *classes = plane.dots(named=False, size=5)
    for column, name in zip(st.columns(4), _MAPS, strict=True):
        dots = [neither, *classes] if name in (METHOD, UTSVM) else classes
        traces = decision_map(plane, fits[name].model, name, named=False)
        with column:
            kit.chart(
                f"map-{name.lower()}",
                plane.figure([*traces, *dots]),
                f"The decision map of {name}",
                title=f"{name}: {fits[name].accuracy:.1%}",
                height=320,
            )
    kit.caption(
        "Each method gives every class a line, drawn thin in the class's colour, and sends a point "
        "to the class whose line is nearer; the thick line is the boundary. The left two fit by "
        "least squares, and the right two charge only for points on the wrong side of a target. "
        f"A name that starts with U uses the Universum. Accuracy is on {data.held_out}."
        + " Only the first axis's line is drawn."
        * (fits[METHOD].model.n_axes_ > 1)
    )
