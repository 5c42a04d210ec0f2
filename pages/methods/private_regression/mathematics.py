"""The Mathematics tab, with the current numbers in it."""

import numpy as np

from pages import kit
from pages.methods.private_regression.declaration import RIDGED
from pages.methods.private_regression.problem import Problem
from regcore.base.validation import Array


def show(problem: Problem, fits: Array) -> None:
    """The promise, the noisy objective that keeps it, and what that costs."""
    epsilon, d, simulation = problem.epsilon, problem.Z.shape[1], problem.simulation
    kit.prose("If tables $D$ and $D'$ differ in one row, then for any set $S$ of results")
    slack = r"+10^{-6}" if problem.chosen.name == "adassp" else ""
    kit.formula(
        rf"P(S\mid D)\le e^{{\varepsilon}}\,P(S\mid D'){slack},\qquad "
        rf"e^{{{epsilon:g}}}={kit.tex(np.exp(epsilon))}"
    )
    kit.prose(
        "Least squares needs only the sums $X^\\top X$ and $X^\\top y$. The private fit adds "
        "noise to both, repairs the first, and minimises"
    )
    kit.formula(r"w^\top(X^\top X+N+R)\,w-2\,(X^\top y+m)^\top w" + _ridge(problem))
    kit.prose(
        f"With every cell scaled to $[-1,1]$ and $d={d}$ columns, the constant included, the "
        f"sums reach at most $n={kit.tex(len(problem.Z), 1)}$, and one row can move them only "
        "so far. That limit, divided by the budget, sets the noise."
    )
    words, formula = _noise(problem)
    kit.prose(words)
    kit.formula(formula)
    gap = float(np.median(simulation.gap(fits)))
    least = float(simulation.spread.error(simulation.ordinary))
    kit.prose(
        "On the fitted rows, the median draw's mean squared error is that of least squares "
        "plus its squared distance from least squares. In the data's units:"
    )
    kit.formula(
        r"\tfrac1n|y-Xw_{\text{LS}}|^2+\tfrac1n|Xw-Xw_{\text{LS}}|^2"
        rf"={kit.tex(least**2, 3)}+{kit.tex(gap**2, 3)}"
    )


def _ridge(problem: Problem) -> str:
    chosen = problem.chosen
    if chosen.name not in RIDGED:
        return ""
    sd = float(chosen.noise_sd(len(problem.simulation.gram), problem.epsilon))
    return rf",\qquad R={kit.tex(chosen.ridge * sd, 3)}\,I"


def _noise(problem: Problem) -> tuple[str, str]:
    chosen, p = problem.chosen, len(problem.simulation.gram)
    if chosen.name == "adassp":
        sd = kit.tex(float(chosen.noise_sd(p, problem.epsilon)))
        return (
            r"**AdaSSP** adds Gaussian noise to both sums and to the least eigenvalue, which sets "
            r"its ridge. $\mu$ follows from $\varepsilon$ and $\delta=10^{-6}$. On $X^\top X$:",
            rf"\text{{sd}}=\sqrt6\,d/\mu={sd}",
        )
    scales = chosen.laplace_scales(p, problem.epsilon)
    diagonal, last = kit.tex(scales[0, 0]), kit.tex(2 * scales[0, -1])
    return {
        "diff_lr": (
            r"**Diff-LR** splits $\varepsilon=\varepsilon_1+\varepsilon_2$. Its Laplace noise on "
            r"$X^\top X$ and on $2X^\top y$ has the scales",
            rf"\frac{{2d^2}}{{\varepsilon_1}}={diagonal},\qquad\frac{{4d}}{{\varepsilon_2}}={last}",
        ),
        "functional": (
            r"The **Functional Mechanism** gives $X^\top X$ and $2X^\top y$ one Laplace scale:",
            rf"\frac{{2(d+1)^2}}{{\varepsilon}}={diagonal}",
        ),
        "tight": (
            "**Tight** treats $y$ as one more column. All the sums together move by at most "
            "$(d+1)^2$. Its Laplace scale on the diagonal is this, and half as much off it:",
            rf"\frac{{(d+1)^2}}{{\varepsilon}}={diagonal}",
        ),
        "two_step": (
            "**Two-step** spends half the budget on Tight. The rest buys one correction from the "
            "residuals, each row's part clipped to a limit $C$ that the first fit sets. The "
            "Laplace scales of the two steps are",
            rf"\frac{{(d+1)^2}}{{\varepsilon/2}}={diagonal},\qquad\frac{{2C}}{{\varepsilon/2}}",
        ),
    }[chosen.name]
