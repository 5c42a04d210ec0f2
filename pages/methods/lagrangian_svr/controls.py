"""The page's controls, top to bottom."""

import streamlit as st

from pages import kit
from pages.svm.regression_data import RegressionData, choose_data, choose_seed, choose_source
from regcore.svm.loss_comparison import Settings

# Standard SVR sets these limits: with many inputs its cost grows with the square of the rows.
_MOST_ROWS, _MOST_ROWS_AT_FULL_RANK, _MOST_LINEAR_INPUTS = 50_000, 5000, 50


def choose_problem() -> tuple[RegressionData, Settings]:
    """Draw the controls and return what they describe."""
    source = choose_source()
    generated, n_inputs = source.data.generated, len(source.inputs)
    C = kit.slider(
        "c",
        "C, cost: Lagrangian",
        0.01,
        10_000.0,
        10.0,
        log=True,
        help="What errors outside the tube cost. A larger C smooths less.",
    )
    C_standard = kit.slider(
        "c_svr",
        "C, cost: standard",
        0.01,
        10_000.0,
        10.0,
        log=True,
        help="The same C smooths the two models differently, so each has its own.",
    )
    epsilon = kit.slider(
        "eps",
        "ε, tube half-width",
        0.0,
        0.6 if generated else 2.0,
        0.1,
        step=0.01,
        help="Errors smaller than this cost nothing."
        + " It is measured in standard deviations of the target." * (not generated),
    )
    # The kernel is chosen further down, but this slider must stand with the other three.
    gamma_slot, outlier = st.container(), 0.0
    if generated:
        why = "Lifts one point, to show which loss follows it. You can also drag any point."
        outlier = kit.slider("outlier", "Lift one point by", 0.0, 10.0, 0.0, step=0.1, help=why)
    kernel = kit.choice("kernel", "Kernel", {"rbf": "RBF", "linear": "Linear"}, buttons=True)
    with gamma_slot:
        gamma = kit.slider(
            "gamma",
            "γ, kernel narrowness",
            0.05 if generated else 0.001,
            30.0 if generated else 100.0,
            float(f"{1 / n_inputs:.2g}"),
            log=True,
            help="The kernel is exp(−γ distance²), so its width is 1/√γ. A larger γ bends more.",
            disabled="A linear kernel has no width." if kernel == "linear" else "",
            per_data=not generated,
        )

    seed = choose_seed(source)
    with st.expander("More options"):
        center_y = kit.toggle(
            "centre",
            "Centre y first",
            True,
            help="The Lagrangian model penalises its intercept. Off, it is as the paper prints it.",
            disabled="" if generated else "A table's target is already centred.",
        )
        level = 0.0
        if generated:
            why = "Moves every point. Standard SVR simply moves with them."
            level = kit.slider("level", "Add to every y", 0.0, 100.0, 0.0, help=why)
        low_rank = n_inputs <= (_MOST_LINEAR_INPUTS if kernel == "linear" else 1)
        most_rows = _MOST_ROWS if low_rank else _MOST_ROWS_AT_FULL_RANK
        data = choose_data(source, seed, max_rows=most_rows, outlier=outlier, level=level)
    return data, Settings(C, C_standard, epsilon, kernel, gamma, center_y or not generated)
