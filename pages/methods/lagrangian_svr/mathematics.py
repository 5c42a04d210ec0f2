"""The objective, with the current fit's numbers in it."""

from pages import kit
from pages.methods.lagrangian_svr.declaration import C_STANDARD, EPSILON, C
from regcore.svm.loss_comparison import losses

_OBJECTIVES = r"""
Both models fit $f(x)=w\cdot\phi(x)+b$, and ignore the part of each residual that is inside the
tube: $\xi_i=\max(0,\,|y_i-f(x_i)|-\varepsilon)$. Standard SVR adds up what is left:
$$\tfrac12|w|^2+C\sum_i\xi_i,\qquad C=@standard,\quad\varepsilon=@epsilon$$
Lagrangian SVR **squares** it, and penalises the intercept too:
$$\tfrac12\left(|w|^2+b^2\right)+\tfrac C2\sum_i\xi_i^2=@size+@loss=@total$$
The square frees the multipliers $\beta$ from their upper bound, and $b^2$ frees them from summing
to zero. Written in them, the same problem (its *dual*) has no constraints:
$$\min_\beta\ \tfrac12\beta^\top\left(K+\mathbf{11}^\top+I/C\right)\beta
-y^\top\beta+\varepsilon\|\beta\|_1=-@total$$
$$|\beta_i|=C\xi_i=@C\,\xi_i,\qquad b=\sum_i\beta_i=@b$$
**The Lagrangian iteration** writes the dual as $\min_{u\ge0}\tfrac12u^\top Qu-p^\top u$, with one
multiplier in $u$ for each edge of the tube, and repeats
$u\leftarrow Q^{-1}\left(p+\max(0,\,Qu-p-au)\right)$. **Newton's method** guesses which points are
outside the tube, solves the least-squares problem that results, and corrects the guess.
"""


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    model = fits[0].estimator
    total = model.history_.objective[-1]
    loss = C.value * losses(data.y - model.predict(data.X), EPSILON.value)[0].sum()
    settings = {"C": C.value, "standard": C_STANDARD.value, "epsilon": EPSILON.value}
    terms = {"size": max(total - loss, 0), "loss": loss, "total": total}
    kit.derivation(_OBJECTIVES, b=model.dual_coef_.sum(), **settings, **terms)
    if data.scaled:
        kit.caption("These numbers are in standardised units.")
    elif model.center_y:
        kit.caption("Here y is measured from its mean, which is added back to the fit.")
