"""The Mathematics tab, with the last stage's numbers in it."""

import numpy as np
import streamlit as st

from pages import kit
from pages.methods.self_paced.lessons import BACKGROUND
from pages.methods.self_paced.problem import Fits, Problem
from regcore.sparse.pacing import age_term


def show(problem: Problem, fits: Fits) -> None:
    """The objective, its three terms, and the two steps that lower it."""
    model, soft = fits.paced.model, problem.settings["weighting"] == "soft"
    stage = model.history_[-1]
    misfit = float(stage.weights @ model.losses_)
    penalty = stage.alpha * np.linalg.norm(stage.coef, axis=0).sum()
    reward = -age_term(stage.weights, stage.age, soft)
    with kit.mathematics(BACKGROUND):
        st.markdown(
            "Least squares adds up every row's loss, $L_i=|y_i-x_iW-b|^2$. Here rows have weights, "
            "columns have a price, and admitting a row earns a reward. On standardised columns, "
            "the last stage lowers"
        )
        admitted = r"(v_i-v_i^2/2)" if soft else "v_i"
        st.latex(
            rf"\begin{{aligned}}J&=\sum_i v_iL_i+\alpha\sum_j|w_j|-\lambda\sum_i {admitted}\\"
            rf"&={kit.tex(misfit)}+{kit.tex(penalty)}-{kit.tex(reward)}"
            rf"={kit.tex(stage.objective)}\end{{aligned}}"
        )
        st.markdown(
            "**Choosing rows.** Admitting a row costs its loss and earns the age $\\lambda$:"
        )
        rule = r"\max(0,\,1-L_i/\lambda)" if soft else r"1\text{ if }L_i<\lambda\text{, else }0"
        st.latex(rf"v_i={rule},\qquad\lambda={kit.tex(stage.age)}")
        st.markdown(
            "**Choosing columns.** The penalty is on the length of $w_j$, so a column is dropped "
            "for all targets at once. With $G$ and $Q$ the admitted inputs and targets, centred "
            r"and scaled by $\sqrt v$, the paper repeats"
        )
        st.latex(
            rf"W=(G^\top G+\alpha D)^{{-1}}G^\top Q,\quad D_{{jj}}=\frac1{{2|w_j|}},"
            rf"\quad\alpha={kit.tex(stage.alpha)}"
        )
        st.markdown(
            "**The score** aCC is the correlation of prediction with truth, averaged over the "
            "targets. It is blind to a wrong scale or offset, so the RMSE stands beside it."
        )
