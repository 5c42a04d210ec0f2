"""Background for the private regression page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "\\varepsilon": "The privacy budget. Smaller hides each row better, and needs more noise",
        "\\varepsilon_1,\\ \\varepsilon_2": "The parts of a split budget, for each of the two sums",
        "w,\\ w_{\\text{LS}}": "The intercept and slopes: private, and by least squares",
        "N,\\ m": "The noise. Laplace noise is like normal noise, with a sharp peak and long tails",
        "R": "The repair, which keeps the noisy error curving upwards so that it has a minimum",
        "n,\\ d": "The numbers of rows and of coefficients",
    },
    use="to publish a fit to many people's records while limiting what anybody can learn about "
    "one of them. The noise grows with the square of the number of inputs, so keep only those "
    "that matter.",
    avoid="if there are only a few hundred rows, or if no bounds are known in advance. Nor is it "
    "for trying fit after fit: every one spends the budget again.",
    source="A Chinese paper that proposes the split budget, which it calls Diff-LR, as an "
    "improvement on the Functional Mechanism. Our copy has lost its title and formulas. Adaptive "
    "ridge is Wang's AdaSSP (2018).",
    ours="The formulas are rebuilt round the three sensitivities in its prose. The constant "
    "column, the ridge's size and the default share are our choices. Tight noise and Two-step are "
    "our additions, and adaptive ridge is recalibrated for a replaced row.",
)
