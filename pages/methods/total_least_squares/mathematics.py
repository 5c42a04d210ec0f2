"""The Mathematics tab, with the current fit's numbers in it."""

from pages import kit
from pages.methods.total_least_squares.problem import Fits, Problem

_ITERATION = r"""
The paper's iteration writes the fit as $b\cdot z=1$ for each point $z=(x,y)$, so that the
constant is never corrected, and repeats
$b\leftarrow(Z^\top Z)^{-1}\left(Z^\top\mathbf 1+S(b)\,b\right)$. When it converges it gives
the same fit as the SVD of the centred points, which is what the main picture uses.
"""


def show(problem: Problem, fits: Fits) -> None:
    total, data = fits.total, problem.data
    kit.prose("Least squares adds up the squared **vertical** residuals $r_i$:")
    kit.formula(rf"\sum_i r_i^2={kit.tex(fits.ordinary.chi2_)},\qquad r_i=y_i-a_0-a\cdot x_i")
    if problem.as_in_paper:
        kit.prose(
            "Total least squares adds up squared **perpendicular** distances. Dividing by "
            "$1+|a|^2$ turns one into the other, and stops penalising steep slopes $a$:"
        )
        scale = 1 + total.coef_ @ total.coef_
        fraction = rf"\frac{{{kit.tex(total.chi2_ * scale)}}}{{{kit.tex(scale)}}}"
        symbol = "S"
        kit.formula(rf"S=\frac{{\sum_i r_i^2}}{{1+|a|^2}}={fraction}={kit.tex(total.chi2_)}")
    else:
        kit.prose(
            r"This fit divides each squared residual by its variance, which comes from the "
            r"errors $\sigma$ of $y$ and of each input $j$, and their correlation $\rho$:"
        )
        symbol = r"\chi^2"
        kit.formula(
            r"\chi^2=\sum_i\frac{r_i^2}{\sigma_{y}^2+\sum_j\left(a_j^2\sigma_{x_j}^2"
            rf"-2a_j\rho_j\sigma_{{x_j}}\sigma_y\right)}}={kit.tex(total.chi2_)}"
        )
    kit.prose("The unit-weight error shares that sum among the points that are to spare:")
    spare = rf"{len(data.Z)}-{len(data.Z) - total.dof_}"
    kit.formula(
        rf"\sigma_0=\sqrt{{\frac{{{symbol}}}{{\text{{points}}-\text{{parameters}}}}}}"
        rf"=\sqrt{{\frac{{{kit.tex(total.chi2_)}}}{{{spare}}}}}={kit.tex(total.sigma0_)}"
    )
    kit.prose(_ITERATION)
