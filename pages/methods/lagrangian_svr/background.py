"""Background for the Lagrangian SVR page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        r"\varepsilon": "The tube's half-width. Smaller errors are free",
        r"\xi_i": "How far point $i$ lies outside the tube",
        "C": "The cost of those errors. A larger one smooths less",
        r"w,\ b": "The weights, which are kept small for a smooth curve, and the intercept",
        r"\phi,\ K": "The features that let the curve bend, and their products: how alike two "
        r"points are, $e^{-\gamma\,\text{distance}^2}$",
        r"\beta_i": "Point $i$'s multiplier: how hard it pulls on the curve",
    },
    use="on clean data with light-tailed noise, where it is a little more accurate than standard "
    "SVR, and a few linear solves give the exact fit.",
    avoid="with outliers or heavy tails: in standard SVR no point can pull harder than $C$. Nor "
    "for its iteration's speed. The large gains on many rows come from low-rank features, which "
    "speed up standard SVR too.",
    source="*An improved learning algorithm for support vector regression* (in Chinese; our copy "
    "has lost its authors' names). It carries the Lagrangian SVM (Mangasarian and Musicant, 2001, "
    "*JMLR* 1, 161) over to regression, and gives no algorithm or experiment.",
    ours="The dual and the iteration are our reconstruction. Newton's method, low-rank "
    r"features, centring $y$ and the exact intercept $b=\sum\beta_i$ are our additions.",
)
