"""The page's controls, top to bottom."""

import streamlit as st

from pages import kit
from pages.methods.svm_duality.problem import CurveProblem, LabelProblem, Model
from pages.svm import class_data, regression_data

_THEOREMS = {"1": "Theorem 1", "2": "Theorem 2", "3": "Theorem 3"}
# "Pinned" is the name of the Pin button's ghost, so that mode goes by another on the page.
_MODES = {"pinned": "Fixed", "free": "Free", "mapped": "Mapped"}
_KERNELS = {"linear": "Linear", "rbf": "RBF"}
_CLASSES: list[kit.Generated | kit.Sample] = [
    class_data.BLOBS,
    class_data.MOONS,
    class_data.CLOUDS,
    class_data.LOOPS,
    class_data.PENGUINS,
    class_data.CANCER,
]
_CURVES: list[kit.Generated | kit.Sample] = [
    *regression_data.CURVES,
    regression_data.FORTY_POINTS,
    *regression_data.SAMPLES,
]
_MAX_ROWS = 2000
SHIFTS = (0.05, 3.0)


def choose_problem() -> LabelProblem | CurveProblem:
    """Draw the controls and return what they describe."""
    theorem = kit.choice(
        "theorem",
        "Claim to test",
        _THEOREMS,
        buttons=True,
        help="1: classifying is a kind of regression. 2: a regression needs only one slack per "
        "point. 3: regressing is a kind of classification.",
    )
    return _label_problem() if theorem == "1" else _curve_problem(theorem)


def _label_problem() -> LabelProblem:
    source = kit.data_source(
        _CLASSES, wanted="Theorem 1 needs a column of classes and one or more columns of numbers."
    )
    epsilon = kit.slider("eps1", "ε, tube half-width", 0.0, 0.99, 0.3, step=0.01)
    C = kit.slider("c1", "C, cost of an error", 0.1, 100.0, 1.0, log=True)
    kernel = kit.choice("kernel", "Kernel", _KERNELS, buttons=True)
    width = st.container()
    data = class_data.editable(class_data.choose_classes(max_rows=_MAX_ROWS, source=source))
    with width:
        gamma = _gamma(kernel, len(data.inputs))
    return LabelProblem(data, Model(C, epsilon, kernel, gamma))


def _curve_problem(theorem: str) -> CurveProblem:
    source = regression_data.choose_source(_CURVES)
    unit = "" if source.data.generated else ", in sds"
    mode, shift = "pinned", 1.0
    if theorem == "3":
        mode = kit.choice(
            "mode",
            "The classifier's weight on height, w₂",
            _MODES,
            buttons=True,
            help="Fixed holds it at −1, as the proof does. Free is an ordinary classifier. Mapped "
            "is an ordinary classifier too, with the shift and cost that give back the SVR.",
        )
    epsilon = kit.slider("eps", f"ε, tube half-width{unit}", 0.0, 0.4, 0.1, step=0.01)
    C = kit.slider("c", "C, cost of an error", 0.01, 1000.0, 10.0, log=True)
    if theorem == "3":
        shift = _shift(mode, epsilon, unit)
    seed = regression_data.choose_seed(source)
    with st.expander("Kernel and sample" if source.data.generated else "Kernel"):
        kernel = kit.choice("kernel", "Kernel", _KERNELS, "rbf", buttons=True)
        gamma = _gamma(kernel, len(source.inputs))
        data = regression_data.choose_data(
            source, seed, n_points=(20, 300, 100), max_rows=_MAX_ROWS
        )
    return CurveProblem(data, Model(C, epsilon, kernel, gamma), theorem, mode, shift)


def _shift(mode: str, epsilon: float, unit: str) -> float:
    fixed = {
        "pinned": "The theorem fixes the shift at ε + 1. Choose Free to move it.",
        "mapped": "The inverse map sets the shift: see the numbers. Choose Free to move it.",
    }
    return kit.slider(
        "shift",
        f"h, shift when free{unit}",
        *SHIFTS,
        round(epsilon + 1, 9),
        step=0.01,
        help="How far each copy is moved. Until you set it, it is the theorem's ε + 1.",
        disabled=fixed.get(mode, ""),
    )


def _gamma(kernel: str, n_inputs: int) -> float:
    many = n_inputs > 2
    return kit.slider(
        "gamma",
        "γ, narrowness of the kernel",
        0.001 if many else 0.1,
        10.0,
        float(f"{1 / n_inputs:.1g}") if many else 1.0,
        log=True,
        per_data=True,
        disabled="" if kernel == "rbf" else "Only the RBF kernel has a width.",
    )
