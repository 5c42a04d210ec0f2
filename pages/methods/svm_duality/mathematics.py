"""The Mathematics tab, with the current numbers in it."""

import streamlit as st

from pages import kit
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.label_view import LabelView
from pages.methods.svm_duality.lessons import BACKGROUND
from regcore.svm.machines import svr_objective
from regcore.svm.theorems import CopyClassification, wall

_MACHINES = r"""
Both machines fit $f(x)=w\cdot\phi(x)+b$. Where least squares adds up squared errors,

$\text{SVC}(C)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,1-y_if(x_i))$, for labels $y_i=\pm1$;

$\text{SVR}(C,\varepsilon)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,|y_i-f(x_i)|-\varepsilon)$.
"""


def show(view: LabelView | CurveView) -> None:
    """The chosen theorem in formulas."""
    with kit.mathematics(BACKGROUND):
        st.markdown(_MACHINES)
        _terms(view)
        if isinstance(view, LabelView):
            _first(view)
        elif view.copies:
            _third(view, view.copies)
        else:
            _second(view)
        if isinstance(view, CurveView) and not view.problem.data.curve:
            kit.caption("These numbers are in standardised units.")


def _terms(view: LabelView | CurveView) -> None:
    _, _, standard = view.sides[1]
    smoothness, total = standard.weights @ standard.weights / 2, standard.solution.objective
    name = "SVC" if isinstance(view, LabelView) else "SVR"
    st.latex(
        rf"\text{{{name} now:}}\quad\underbrace{{{kit.tex(smoothness)}}}_{{\text{{weights}}}}"
        rf"+\underbrace{{{kit.tex(max(total - smoothness, 0))}}}_{{\text{{errors}}}}"
        f"={kit.tex(total)}"
    )


def _first(view: LabelView) -> None:
    result, model = view.result, view.problem.model
    scale, largest = 1 - model.epsilon, kit.tex(result.margins.max())
    st.markdown(
        r"**Theorem 1.** If $f$ solves $\text{SVC}(C)$, then $(1-\varepsilon)f$ solves "
        r"$\text{SVR}((1-\varepsilon)C,\varepsilon)$ on the labels, for every $\varepsilon$ from "
        r"some $a$ up to 1. The page divides that regression by $1-\varepsilon$. The near edge of "
        "its tube is then the margin, and the far edge is a **wall** that the classifier lacks:"
    )
    st.latex(rf"y\,f(x)=\frac{{1+\varepsilon}}{{1-\varepsilon}}={kit.tex(wall(model.epsilon))}")
    st.markdown("The wall costs nothing once it is beyond the largest margin, $M$:")
    st.latex(
        r"a=\max\left(0,\frac{M-1}{M+1}\right)"
        rf"={kit.tex(result.threshold)},\qquad M={largest}"
    )
    problem = (view.features, view.problem.data.y, scale * model.C, model.epsilon)
    charged = svr_objective(result.svc.scaled(scale), *problem)
    st.markdown("The regression's objective at the scaled classifier, and at its own minimum:")
    st.latex(
        rf"{kit.tex(charged, 7)}\quad\text{{and}}\quad{kit.tex(result.svr.solution.objective, 7)}"
    )


def _second(view: CurveView) -> None:
    st.markdown(r"**Theorem 2.** With residuals $r_i=y_i-f(x_i)$, standard SVR has two slacks:")
    st.latex(
        r"\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i(\xi_i+\xi_i^*)"
        rf"={kit.tex(view.svr.solution.objective, 7)}\\"
        r"r_i\le\varepsilon+\xi_i,\quad-r_i\le\varepsilon+\xi_i^*,\quad\xi_i,\xi_i^*\ge0"
        r"\end{gathered}"
    )
    st.markdown("A residual cannot pass both edges, so one slack gives the same solution:")
    st.latex(
        r"\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i\xi_i"
        rf"={kit.tex(view.curve.solution.objective, 7)}\\"
        r"|r_i|\le\varepsilon+\xi_i,\quad\xi_i\ge0\end{gathered}"
    )


def _third(view: CurveView, copies: CopyClassification) -> None:
    fit = copies.classifier
    h, s, cost = kit.tex(fit.shift), kit.tex(fit.steepness), kit.tex(fit.cost)
    st.markdown(
        r"**Theorem 3.** Label the points at height $t=y+h$ with $-1$ and those at $t=y-h$ with "
        r"$+1$. Classify them at cost $C_c$ by $w_1\cdot\phi(x)+w_2t+b_0$. With $s=-w_2$, the "
        r"boundary $t=(w_1\cdot\phi(x)+b_0)/s$ is exactly the SVR with"
    )
    st.latex(
        rf"\begin{{gathered}}\varepsilon=\left|h-\frac1s\right|=\left|{h}-\frac1{{{s}}}\right|"
        rf"={kit.tex(fit.effective_epsilon)}\\"
        rf"C=\frac{{C_c}}s=\frac{{{cost}}}{{{s}}}={kit.tex(fit.effective_C)}\end{{gathered}}"
    )
    st.markdown(
        r"The paper takes $h=\varepsilon+1$ and sets $s=1$ as if it were a convention. It is a "
        "constraint: the margin has already fixed the scale. An ordinary classifier returns a "
        r"given SVR, whose dual solution is $\beta$, with the **inverse map**"
    )
    values = (f"={h}", f"={cost}") if copies.mode == "mapped" else ("", "")
    st.latex(
        rf"h=\frac{{1+y\cdot\beta}}{{\sum_i|\beta_i|}}{values[0]},"
        rf"\qquad C_c=\frac C{{h-\varepsilon}}{values[1]}"
    )
