"""The Mathematics tab, with the current fit's numbers in it."""

from pages import kit
from pages.methods.total_least_squares.problem import Fits, Problem

_ORDINARY = r"""
Least squares adds up the squared **vertical** residuals $r_i$:
$$\sum_i r_i^2=@vertical,\qquad r_i=y_i-a_0-a\cdot x_i$$
"""
_PERPENDICULAR = r"""
Total least squares adds up squared **perpendicular** distances. Dividing by $1+|a|^2$ turns one
into the other, and stops penalising steep slopes $a$:
$$S=\frac{\sum_i r_i^2}{1+|a|^2}=\frac{@squares}{@scale}=@total$$
"""
_WEIGHTED = r"""
This fit divides each squared residual by its variance, which comes from the errors $\sigma$ of $y$
and of each input $j$, and their correlation $\rho$:
$$\chi^2=\sum_i\frac{r_i^2}
{\sigma_y^2+\sum_j\left(a_j^2\sigma_{x_j}^2-2a_j\rho_j\sigma_{x_j}\sigma_y\right)}=@total$$
"""
_PROPORTIONAL = r"""
Each point's errors are the assumed ones times its level, a weighted mean of its corrected $x$ and
$y$. The levels and the line are found in turn until neither changes.
"""
_REST = r"""
The residual standard deviation (the paper's unit-weight error) divides that sum by the degrees of
freedom:
$$\sigma_0=\sqrt{\frac{@symbol}{\text{points}-\text{parameters}}}=\sqrt{\frac{@total}{@spare}}
=@sigma$$
The paper's iteration writes the fit as $b\cdot z=1$ for each point $z=(x,y)$, so that the
constant is never corrected, and repeats
$b\leftarrow(Z^\top Z)^{-1}\left(Z^\top\mathbf 1+S(b)\,b\right)$. When it converges it gives
the same fit as the SVD of the centred points, which is what the main picture uses.
"""


def show(problem: Problem, fits: Fits) -> None:
    fit, n_points, scale = fits.total, len(problem.data.Z), 1 + fits.total.coef_ @ fits.total.coef_
    objective, symbol = (_PERPENDICULAR, "S") if problem.as_in_paper else (_WEIGHTED, r"\chi^2")
    if problem.data.proportional:
        objective += _PROPORTIONAL
    sums = {"vertical": fits.ordinary.chi2_, "squares": fit.chi2_ * scale, "total": fit.chi2_}
    spare, text = f"{n_points}-{n_points - fit.dof_}", _ORDINARY + objective + _REST
    kit.derivation(text, scale=scale, symbol=symbol, spare=spare, sigma=fit.sigma0_, **sums)
