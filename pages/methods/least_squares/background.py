"""Background for the least squares page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        r"y_i,\ \hat y_i": "The actual value at point $i$, and the fit's prediction of it",
        "b": "The intercept: the prediction where every input is 0",
        "w_j": "A coefficient. For a line it is the slope: the rise in $y$ for one step in $x$",
        "d": "The degree: the highest power of $x$",
    },
    use="first, whenever there is a number to predict. It needs nothing to be learnt before it, "
    "and the other methods here are measured against it.",
    avoid="with outliers, with inputs that are measured badly, or with few rows for each "
    "coefficient. A coefficient shows that two things go together, not that one causes the other.",
    source="Legendre (1805) and Gauss (1809).",
    ours="The pictures and the table of coefficients, which is tested against the certified "
    "results of the US National Institute of Standards and Technology. The fit is scikit-learn's "
    "`LinearRegression`.",
)
