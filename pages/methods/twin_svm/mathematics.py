"""The Mathematics tab, with the current fit's numbers in it."""

import streamlit as st

from pages import kit
from pages.methods.twin_svm.lessons import BACKGROUND
from pages.methods.twin_svm.problem import METHOD, Fits, Problem
from regcore.svm.twin_experiments import objective_terms

_NAMES = """
**The names.** ULSPTSVM is the least-squares projection twin SVM with a Universum, and LSPTSVM the
same without. The older twin SVM (TSVM) and its Universum form (UTSVM) fit a plane to each class
and charge only for points on the wrong side of a target, which takes two quadratic programs.
"""


def show(problem: Problem, fits: Fits) -> None:
    """The objective, its value, and what the symbols mean."""
    data, settings = problem.data, problem.settings
    terms = objective_terms(fits[METHOD].model, data.X, data.y, problem.universum)
    weights = [1.0, settings.C, settings.C_universum, settings.alpha]
    products = [
        rf"{kit.tex(w, 3)}\cdot{kit.tex(t, 3)}" for w, t in zip(weights, terms, strict=True)
    ]
    total = kit.tex(float(terms @ weights), 3)
    first, second = map(kit.code, data.classes)
    naming = f"Call {first} class $A$, and {second} class $B$. " * (data.classes != ("A", "B"))
    with kit.mathematics(BACKGROUND):
        st.markdown(
            f"{naming}Class $A$ has a mean $m$ and an axis $w$, on which a point's position is "
            r"${p=w\cdot(x-m)}$. The axis keeps $A$ near 0, class $B$ near 1 and the "
            rf"Universum $U$ near $\tau={settings.tau:g}$, with a ridge $\alpha$, by minimising"
        )
        st.latex(r"\sum_A p^2+C\sum_B(p-1)^2+C_U\sum_U(p-\tau)^2+\alpha|w|^2")
        st.latex(f"={kit.tex(terms[0], 3)}+{'+'.join(products[1:])}={total}")
        st.markdown(
            r"With $M$ a group's sum of $(x-m)(x-m)^\top$ and $s$ its sum of $x-m$, that is one "
            f"linear system, here of size {fits[METHOD].model.features_.rank}:"
        )
        st.latex(r"(M_A+C\,M_B+C_U M_U+\alpha I)\,w=C\,s_B+C_U\,\tau\,s_U")
        st.markdown(
            "$B$ gets its own axis in the same way, and a point goes to the class with the smaller "
            "$|p|$. Each further axis solves the same problem at right angles to the earlier ones, "
            "and the squares of $p$ are then added up."
        )
        st.markdown(_NAMES)
