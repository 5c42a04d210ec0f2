"""Background for the total least squares page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "a_0,\\ a": "The intercept and the slopes",
        "r_i": "How far point $i$ lies above the fit",
        "\\sigma_x,\\ \\sigma_y": "The errors that the fit assumes. Only their ratio moves it",
        "\\rho": "How far the errors of $x$ and $y$ go together",
        "\\sigma_0": "The typical distance of a point from the fit",
    },
    use="to learn the relation between true quantities that were all measured with error: a "
    "calibration, a comparison of instruments, an isochron.",
    avoid="to forecast $y$ from a measured $x$, where least squares is better, or if you cannot "
    "say how the errors compare: a wrong guess can be worse than ignoring them.",
    source="A Chinese surveying paper on total least squares for linear regression with an exact "
    "constant column. Our copy has lost its title and its authors' names.",
    ours="The formulas are rebuilt from its prose, and reproduce its first example. Moving the "
    "origin, Deming and York fits (York and others, 2004, *Am. J. Phys.* 72, 367), standard "
    "errors and the band are our additions.",
)
