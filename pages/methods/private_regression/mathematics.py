"""The Mathematics tab, with the current numbers in it."""

import numpy as np

from pages import kit
from pages.methods.private_regression.declaration import RIDGED
from pages.methods.private_regression.problem import Problem
from regcore.base.validation import Array

_PROMISE = r"""
If tables $D$ and $D'$ differ in one row, then for any set $S$ of results
$$P(S\mid D)\le e^{\varepsilon}\,P(S\mid D')@slack,\qquad e^{@epsilon}=@odds$$
Least squares needs only the sums $X^\top X$ and $X^\top y$. The private fit adds noise to both,
repairs the first, and minimises
$$w^\top(X^\top X+N+R)\,w-2\,(X^\top y+m)^\top w@ridge$$
With every cell scaled to $[-1,1]$ and $d=@d$ columns, the constant included, the sums reach at most
$n=@n$, and one row can move them only so far. That limit, divided by the budget, sets the noise.
"""
_NOISE = {
    "adassp": r"""
        **Adaptive ridge** (AdaSSP) adds Gaussian noise
        to both sums and to the least eigenvalue, which sets its
        ridge. $\mu$ follows from $\varepsilon$ and $\delta=10^{-6}$. On $X^\top X$:
        $$\text{sd}=\sqrt6\,d/\mu=@sd$$""",
    "diff_lr": r"""
        The **split budget** (the paper's Diff-LR)
        has $\varepsilon=\varepsilon_1+\varepsilon_2$. Its Laplace noise on
        $X^\top X$ and on $2X^\top y$ has the scales
        $$\frac{2d^2}{\varepsilon_1}=@diagonal,\qquad\frac{4d}{\varepsilon_2}=@last$$""",
    "functional": r"""
        The **Functional Mechanism** gives $X^\top X$ and $2X^\top y$ one Laplace scale:
        $$\frac{2(d+1)^2}\varepsilon=@diagonal$$""",
    "tight": r"""
        **Tight noise** treats $y$ as one more column. All the sums move by at most $(d+1)^2$.
        Its Laplace scale on the diagonal is this, and half as much off it:
        $$\frac{(d+1)^2}\varepsilon=@diagonal$$""",
    "two_step": r"""
        **Two-step** spends half the budget on tight noise. The rest buys one correction from the
        residuals, each row's part clipped to a limit $C$ that the first fit sets. The Laplace
        scales of the two steps are
        $$\frac{(d+1)^2}{\varepsilon/2}=@diagonal,\qquad\frac{2C}{\varepsilon/2}$$""",
}
_PRICE = r"""
On the fitted rows, the median draw's mean squared error is that of least squares plus its squared
distance from least squares. In the data's units:
$$\tfrac1n|y-Xw_{\text{LS}}|^2+\tfrac1n|Xw-Xw_{\text{LS}}|^2=@least+@gap$$
"""


def show(problem: Problem, fits: Array) -> None:
    """The promise, the noisy objective that keeps it, and what that costs."""
    epsilon, chosen, simulation = problem.epsilon, problem.chosen, problem.simulation
    (n, d), sd = problem.Z.shape, float(chosen.noise_sd(len(simulation.gram), epsilon))
    slack = "+10^{-6}" if chosen.name == "adassp" else ""
    ridge = rf",\qquad R={kit.tex(chosen.ridge * sd, 3)}\,I" if chosen.name in RIDGED else ""
    sizes = {"epsilon": f"{epsilon:g}", "d": str(d), "n": kit.tex(n, 1)}
    kit.derivation(_PROMISE, slack=slack, ridge=ridge, odds=np.exp(epsilon), **sizes)
    if slack:
        kit.derivation(_NOISE[chosen.name], sd=sd)
    else:
        scales = chosen.laplace_scales(len(simulation.gram), epsilon)[0]
        kit.derivation(_NOISE[chosen.name], diagonal=scales[0], last=2 * scales[-1])
    gap, least = np.median(simulation.gap(fits)), simulation.spread.error(simulation.ordinary)
    kit.derivation(_PRICE, 3, least=float(least) ** 2, gap=gap**2)
