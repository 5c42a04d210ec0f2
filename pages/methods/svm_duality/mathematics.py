"""The Mathematics tab, with the current numbers in it."""

from typing import Any

from pages import kit
from pages.methods.svm_duality.sides import Sides, label_costs
from regcore.svm.machines import svr_objective
from regcore.svm.theorems import LabelRegression, far_edge

_MACHINES = r"""
Both machines fit $f(x)=w\cdot\phi(x)+b$. Where least squares adds up squared errors,

$\text{SVM}(C)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,1-y_if(x_i))$, for labels $y_i=\pm1$;

$\text{SVR}(C,\varepsilon)$ minimises $\frac12|w|^2+C\sum_i\max(0,\,|y_i-f(x_i)|-\varepsilon)$.
$$\text{@name now:}\quad\underbrace{@size}_{\text{weights}}+\underbrace{@loss}_{\text{errors}}
=@total$$
"""
_FIRST = r"""
**A classifier is a regression** (the paper's Theorem 1).
If $f$ solves $\text{SVM}(C)$, then $(1-\varepsilon)f$ solves
$\text{SVR}((1-\varepsilon)C,\varepsilon)$ on the labels, for every $\varepsilon$ from some $a$ up
to 1. The page divides that regression by $1-\varepsilon$. The near edge of its tube is then the
margin, and its **far edge** is a limit that the classifier lacks:
$$y\,f(x)=\frac{1+\varepsilon}{1-\varepsilon}=@far$$
That edge costs nothing once it is beyond the largest margin, $M$:
$$a=\max\left(0,\frac{M-1}{M+1}\right)=@a,\qquad M=@M$$
The regression's objective at the scaled classifier, and at its own minimum:
$$@charged\quad\text{and}\quad@least$$
"""
_SECOND = r"""
**One slack does for two** (the paper's Theorem 2).
With residuals $r_i=y_i-f(x_i)$, standard SVR has two slacks:
$$\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i(\xi_i+\xi_i^*)=@two\\
r_i\le\varepsilon+\xi_i,\quad-r_i\le\varepsilon+\xi_i^*,\quad\xi_i,\xi_i^*\ge0\end{gathered}$$
A residual cannot pass both edges, so one slack gives the same solution:
$$\begin{gathered}\min\ \tfrac12|w|^2+C\sum_i\xi_i=@one\\
|r_i|\le\varepsilon+\xi_i,\quad\xi_i\ge0\end{gathered}$$
"""
_THIRD = r"""
**A regression is a classifier** (the paper's Theorem 3).
Label the points at height $t=y+h$ with $-1$ and those at $t=y-h$ with $+1$. Classify
them at cost $C_c$ by $w_1\cdot\phi(x)+w_2t+b_0$. With $s=-w_2$, the boundary
$t=(w_1\cdot\phi(x)+b_0)/s$ is exactly the SVR with
$$\begin{gathered}\varepsilon=\left|h-\frac1s\right|=\left|@h-\frac1{@s}\right|=@epsilon\\
C=\frac{C_c}s=\frac{@cost}{@s}=@C\end{gathered}$$
The paper takes $h=\varepsilon+1$ and sets $s=1$ as if it were a convention. It is a constraint: the
margin has already fixed the scale. An ordinary classifier returns a given SVR, whose dual solution
is $\beta$, with the shift and cost that Matched uses:
$$h=\frac{1+y\cdot\beta}{\sum_i|\beta_i|},\qquad C_c=\frac C{h-\varepsilon}$$
"""


def show(data: kit.Dataset, sides: Sides[Any]) -> None:
    """The chosen theorem in formulas."""
    standard, name = sides.theirs, "SVM" if data.classes else "SVR"
    size, total = standard.weights @ standard.weights / 2, standard.solution.objective
    kit.derivation(_MACHINES, name=name, size=size, loss=max(total - size, 0), total=total)
    if data.classes:
        _first(data, sides)
    elif sides.details:
        fit = sides.details.classifier
        in_effect = {"epsilon": fit.effective_epsilon, "C": fit.effective_C}
        kit.derivation(_THIRD, h=fit.shift, s=fit.steepness, cost=fit.cost, **in_effect)
    else:
        kit.derivation(_SECOND, 7, one=sides.ours.solution.objective, two=total)
    kit.caption("These numbers are in standardised units." if data.scaled else "")


def _first(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    result, epsilon = sides.details, sides.details.epsilon
    problem = sides.features, data.y, (1 - epsilon) * label_costs(data), epsilon
    charged = kit.tex(svr_objective(result.svc.scaled(1 - epsilon), *problem), 7)
    objectives = {"charged": charged, "least": kit.tex(result.svr.solution.objective, 7)}
    limits = {"far": far_edge(epsilon), "a": result.threshold, "M": result.margins.max()}
    kit.derivation(_FIRST, **limits, **objectives)
