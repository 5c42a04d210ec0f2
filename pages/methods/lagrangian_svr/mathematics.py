"""The objective, with the current fit's numbers in it."""

from pages import kit
from pages.methods.lagrangian_svr.declaration import C_STANDARD, EPSILON, C
from regcore.svm.loss_comparison import losses

_SOLVERS = r"""
**The Lagrangian iteration** writes the dual as $\min_{u\ge0}\tfrac12u^\top Qu-p^\top u$, with one
multiplier in $u$ for each edge of the tube, and repeats
$u\leftarrow Q^{-1}\left(p+\max(0,\,Qu-p-au)\right)$. **Finite Newton** guesses which points are
outside the tube, solves the least-squares problem that results, and corrects the guess.
"""


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    model = fits[0].estimator
    objective = model.history_.objective[-1]
    loss = C.value * losses(data.y - model.predict(data.X), EPSILON.value)[0].sum()
    kit.prose(
        r"Both models fit $f(x)=w\cdot\phi(x)+b$, and ignore the part of each residual that "
        rf"is inside the tube: $\xi_i=\max(0,\,|y_i-f(x_i)|-{EPSILON.value:g})$. "
        "Standard SVR adds up what is left:"
    )
    kit.formula(rf"\tfrac12|w|^2+C\sum_i\xi_i,\qquad C={kit.tex(C_STANDARD.value, 3)}")
    kit.prose("Lagrangian SVR **squares** it, and penalises the intercept too:")
    kit.formula(
        r"\tfrac12\left(|w|^2+b^2\right)+\tfrac C2\sum_i\xi_i^2"
        rf"={kit.tex(max(objective - loss, 0))}+{kit.tex(loss)}={kit.tex(objective)}"
    )
    kit.prose(
        r"The square frees the multipliers $\beta$ from their upper bound, and $b^2$ frees "
        "them from summing to zero. Written in them, the same problem (its *dual*) has no "
        "constraints:"
    )
    kit.formula(
        r"\min_\beta\ \tfrac12\beta^\top\left(K+\mathbf{11}^\top+I/C\right)\beta"
        rf"-y^\top\beta+\varepsilon\|\beta\|_1={kit.tex(-objective)}"
    )
    kit.formula(
        rf"|\beta_i|=C\xi_i={kit.tex(C.value, 3)}\,\xi_i,\qquad "
        rf"b=\sum_i\beta_i={kit.tex(model.dual_coef_.sum())}"
    )
    if data.scaled:
        kit.caption("These numbers are in standardised units.")
    elif model.center_y:
        kit.caption("Here y is measured from its mean, which is added back to the fit.")
    kit.prose(_SOLVERS)
