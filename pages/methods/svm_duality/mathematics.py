"""The Mathematics tab, with the current numbers in it."""

from typing import Any

from pages import kit
from pages.methods.svm_duality.declaration import LABEL_C
from pages.methods.svm_duality.sides import Sides
from regcore.svm.machines import svr_objective
from regcore.svm.theorems import CopyClassification, LabelRegression, wall

_MACHINES = r"""
Both machines fit $f(x)=w\cdot\phi(x)+b$. Where least squares adds up squared errors,

$\text{SVC}(C)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,1-y_if(x_i))$, for labels $y_i=\pm1$;

$\text{SVR}(C,\varepsilon)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,|y_i-f(x_i)|-\varepsilon)$.
"""


def show(data: kit.Dataset, sides: Sides[Any]) -> None:
    """The chosen theorem in formulas."""
    kit.prose(_MACHINES)
    standard, name = sides.theirs, "SVC" if data.classes else "SVR"
    smoothness, total = standard.weights @ standard.weights / 2, standard.solution.objective
    kit.formula(
        rf"\text{{{name} now:}}\quad\underbrace{{{kit.tex(smoothness)}}}_{{\text{{weights}}}}"
        rf"+\underbrace{{{kit.tex(max(total - smoothness, 0))}}}_{{\text{{errors}}}}"
        f"={kit.tex(total)}"
    )
    if data.classes:
        _first(data, sides)
    elif sides.details:
        _third(sides.details)
    else:
        _second(sides)
    kit.caption("These numbers are in standardised units." if data.scaled else "")


def _first(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    result, epsilon = sides.details, sides.details.epsilon
    scale, largest = 1 - epsilon, kit.tex(result.margins.max())
    kit.prose(
        r"**Theorem 1.** If $f$ solves $\text{SVC}(C)$, then $(1-\varepsilon)f$ solves "
        r"$\text{SVR}((1-\varepsilon)C,\varepsilon)$ on the labels, for every $\varepsilon$ from "
        r"some $a$ up to 1. The page divides that regression by $1-\varepsilon$. The near edge of "
        "its tube is then the margin, and the far edge is a **wall** that the classifier lacks:"
    )
    kit.formula(rf"y\,f(x)=\frac{{1+\varepsilon}}{{1-\varepsilon}}={kit.tex(wall(epsilon))}")
    kit.prose("The wall costs nothing once it is beyond the largest margin, $M$:")
    kit.formula(
        r"a=\max\left(0,\frac{M-1}{M+1}\right)"
        rf"={kit.tex(result.threshold)},\qquad M={largest}"
    )
    problem = (sides.features, data.y, scale * LABEL_C.value, epsilon)
    charged = svr_objective(result.svc.scaled(scale), *problem)
    kit.prose("The regression's objective at the scaled classifier, and at its own minimum:")
    kit.formula(
        rf"{kit.tex(charged, 7)}\quad\text{{and}}\quad{kit.tex(result.svr.solution.objective, 7)}"
    )


def _second(sides: Sides[None]) -> None:
    kit.prose(r"**Theorem 2.** With residuals $r_i=y_i-f(x_i)$, standard SVR has two slacks:")
    kit.formula(
        r"\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i(\xi_i+\xi_i^*)"
        rf"={kit.tex(sides.theirs.solution.objective, 7)}\\"
        r"r_i\le\varepsilon+\xi_i,\quad-r_i\le\varepsilon+\xi_i^*,\quad\xi_i,\xi_i^*\ge0"
        r"\end{gathered}"
    )
    kit.prose("A residual cannot pass both edges, so one slack gives the same solution:")
    kit.formula(
        r"\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i\xi_i"
        rf"={kit.tex(sides.ours.solution.objective, 7)}\\"
        r"|r_i|\le\varepsilon+\xi_i,\quad\xi_i\ge0\end{gathered}"
    )


def _third(copies: CopyClassification) -> None:
    fit = copies.classifier
    h, s, cost = kit.tex(fit.shift), kit.tex(fit.steepness), kit.tex(fit.cost)
    kit.prose(
        r"**Theorem 3.** Label the points at height $t=y+h$ with $-1$ and those at $t=y-h$ with "
        r"$+1$. Classify them at cost $C_c$ by $w_1\cdot\phi(x)+w_2t+b_0$. With $s=-w_2$, the "
        r"boundary $t=(w_1\cdot\phi(x)+b_0)/s$ is exactly the SVR with"
    )
    kit.formula(
        rf"\begin{{gathered}}\varepsilon=\left|h-\frac1s\right|=\left|{h}-\frac1{{{s}}}\right|"
        rf"={kit.tex(fit.effective_epsilon)}\\"
        rf"C=\frac{{C_c}}s=\frac{{{cost}}}{{{s}}}={kit.tex(fit.effective_C)}\end{{gathered}}"
    )
    kit.prose(
        r"The paper takes $h=\varepsilon+1$ and sets $s=1$ as if it were a convention. It is a "
        "constraint: the margin has already fixed the scale. An ordinary classifier returns a "
        r"given SVR, whose dual solution is $\beta$, with the **inverse map**"
    )
    values = (f"={h}", f"={cost}") if copies.mode == "mapped" else ("", "")
    kit.formula(
        rf"h=\frac{{1+y\cdot\beta}}{{\sum_i|\beta_i|}}{values[0]},"
        rf"\qquad C_c=\frac C{{h-\varepsilon}}{values[1]}"
    )
