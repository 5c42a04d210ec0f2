"""The page's controls, top to bottom."""

from typing import Any

import streamlit as st

from pages import kit
from pages.methods.twin_svm.problem import Problem
from pages.svm import class_data
from pages.svm.class_data import ClassData
from regcore.svm import universum
from regcore.svm.twin_experiments import Settings

SOURCES: list[kit.Generated | kit.Sample] = [
    class_data.CROSSING,
    class_data.CLOUDS,
    class_data.MOONS,
    class_data.CLUSTERS,
    class_data.PENGUINS,
    class_data.CANCER,
]
_KINDS = {
    "averaged": "Midpoints of pairs",
    "noise": "Noise",
    "cluster": "A cluster that I place",
    "others": "The other classes",
    "own": "Only points that I add",
}
_MAX_ROWS, _MAX_RBF_AXES = 20_000, 10
_LIGHTEST, _HEAVIEST = 0.0039, 256.0  # 2⁻⁸ has too many digits for the slider's box
_SUMS = " The terms are sums, so its effect depends on the number of points."


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    data = class_data.choose_classes(SOURCES, max_rows=_MAX_ROWS)
    kind, place = _universum(data)
    points = data.others if kind == "others" else data.others[:0]
    if kind in universum.MADE:
        points = universum.made(kind, data.train, data.seed, place)
    data = class_data.editable(data, points)
    # The folded options decide what the sliders above them allow.
    weights, more = st.container(), st.expander("More options")
    with more:
        tied = kit.toggle(
            "tied", "Tie all weights to C", help="The paper's rule: one value for every weight."
        )
        kernel, gamma = _kernel(data)
    with weights:
        idle = "" if len(data.others) else "There are no Universum points yet."
        C, alpha, weight = _weights(data, tied, idle)
        most = len(data.inputs) if kernel == "linear" else _MAX_RBF_AXES
        why = "The recursive form: each new axis is at right angles to the earlier ones."
        n_axes = kit.slider("axes", "Axes for each class", 1, most, 1, help=why)
    with more:
        tau = kit.slider(
            "tau",
            "τ, the Universum's target",
            0.0,
            1.0,
            0.5,
            help="Where Universum points should land: 0 is the class itself, 1 the other class.",
            disabled=idle or ("" if weight else "The Universum has no weight."),
        )
        unit = kit.toggle(
            "unit",
            "Scale the axes to length 1",
            help="Off: an axis that separates the classes poorly is short, and counts for little.",
        )
    settings = Settings(C, alpha, weight, tau, n_axes, unit, kernel, gamma)
    return Problem(data, settings, kind, place, tied)


def _universum(data: ClassData) -> tuple[str, tuple[float, float]]:
    offered = {"others": len(data.others) > 0, "own": data.drawable}
    kind = kit.choice(
        "universum",
        "Universum: points of neither class",
        {key: label for key, label in _KINDS.items() if offered.get(key, True)},
        help="A Universum is points that belong to neither class, and so should lie near the "
        "boundary. Midpoints, noise and the cluster are half as many as the training points.",
    )
    if kind != "cluster":
        return kind, (0.0, 0.0)
    why = "0 is at the first class's mean, and 1 at the second's."
    along = kit.slider("along", "Cluster, class to class", -1.0, 2.0, 0.5, help=why)
    why = "In standard deviations, at right angles to the line between the means."
    return kind, (along, kit.slider("aside", "Cluster, sideways", -3.0, 3.0, 0.0, help=why))


def _weights(data: ClassData, tied: bool, idle: str) -> tuple[float, float, float]:
    usual = 2.0**-4 if data.source.key == class_data.CROSSING.key else 1.0

    def weight(key: str, label: str, why: str, start: float, disabled: str = "") -> float:
        scale: dict[str, Any] = {"log": True, "with_zero": key == "cu", "per_data": True}
        return kit.slider(
            key, label, _LIGHTEST, _HEAVIEST, start, help=why, disabled=disabled, **scale
        )

    follows = "Tied to C, under More options." * tied
    C = weight(
        "c", "C, push on the other class", "Low: each axis only keeps its own class tight.", usual
    )
    start = C if tied else usual
    alpha = weight("ridge", "Ridge", "Keeps the axes short." + _SUMS, start, follows)
    cu = weight(
        "cu", "Universum weight", "At 0 the Universum is ignored." + _SUMS, start, follows or idle
    )
    return (C, C, C) if tied else (C, alpha, cu)


def _kernel(data: ClassData) -> tuple[str, float]:
    kernel = kit.choice(
        "kernel",
        "Kernel",
        {"linear": "Linear", "rbf": "RBF"},
        "rbf" if data.source.key == class_data.MOONS.key else "linear",
        buttons=True,
        per_data=True,
    )
    gamma = kit.slider(
        "gamma",
        "γ, sharpness of the kernel",
        0.001,
        10.0,
        float(f"{1 / len(data.inputs):.2g}"),
        log=True,
        disabled="Only the RBF kernel has a width." if kernel == "linear" else "",
        per_data=True,
    )
    return kernel, gamma
