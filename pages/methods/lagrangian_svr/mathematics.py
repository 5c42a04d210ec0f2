"""The Mathematics tab, with the current fit's numbers in it."""

import streamlit as st

from pages import kit
from pages.methods.lagrangian_svr.fits import Fits
from pages.methods.lagrangian_svr.lessons import BACKGROUND
from pages.svm.regression_data import RegressionData
from regcore.svm.loss_comparison import losses

_SOLVERS = r"""
**The Lagrangian iteration** writes the dual as $\min_{u\ge0}\tfrac12u^\top Qu-p^\top u$, with one
multiplier in $u$ for each edge of the tube, and repeats
$u\leftarrow Q^{-1}\left(p+\max(0,\,Qu-p-au)\right)$. **Finite Newton** guesses which points are
outside the tube, solves the least-squares problem that results, and corrects the guess.
"""


def show(data: RegressionData, fits: Fits) -> None:
    """The objective, its value, and what the symbols mean."""
    settings, ours = fits.settings, fits.both[0]
    objective = fits.lagrangian.history_.objective[-1]
    loss = settings.C * losses(data.y - ours.fitted, settings.epsilon)[0].sum()
    with kit.mathematics(BACKGROUND):
        st.markdown(
            r"Both models fit $f(x)=w\cdot\phi(x)+b$, and ignore the part of each residual that "
            rf"is inside the tube: $\xi_i=\max(0,\,|y_i-f(x_i)|-{settings.epsilon:g})$. "
            "Standard SVR adds up what is left:"
        )
        st.latex(rf"\tfrac12|w|^2+C\sum_i\xi_i,\qquad C={kit.tex(settings.C_standard, 3)}")
        st.markdown("Lagrangian SVR **squares** it, and penalises the intercept too:")
        st.latex(
            r"\tfrac12\left(|w|^2+b^2\right)+\tfrac C2\sum_i\xi_i^2"
            rf"={kit.tex(max(objective - loss, 0))}+{kit.tex(loss)}={kit.tex(objective)}"
        )
        st.markdown(
            r"The square frees the multipliers $\beta$ from their upper bound, and $b^2$ frees "
            "them from summing to zero. Written in them, the same problem (its *dual*) has no "
            "constraints:"
        )
        st.latex(
            r"\min_\beta\ \tfrac12\beta^\top\left(K+\mathbf{11}^\top+I/C\right)\beta"
            rf"-y^\top\beta+\varepsilon\|\beta\|_1={kit.tex(-objective)}"
        )
        st.latex(
            rf"|\beta_i|=C\xi_i={kit.tex(settings.C, 3)}\,\xi_i,\qquad "
            rf"b=\sum_i\beta_i={kit.tex(ours.multipliers.sum())}"
        )
        if not data.curve:
            kit.caption("These numbers are in standardised units.")
        elif settings.center_y:
            kit.caption("Here y is measured from its mean, which is added back to the fit.")
        st.markdown(_SOLVERS)
