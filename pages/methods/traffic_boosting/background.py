"""Background for the traffic prediction page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "p,\\ q": "How many past values a forecast sees, and how many steps ahead it looks",
        "h_i,\\ y_i": "One learner's forecast of training example $i$, and the true value",
        "D_i": "The weight of example $i$. The weights start equal, and add up to 1",
        "\\ell_i,\\ e": "An example's error as a share of the largest, and their weighted mean",
        "\\beta": "The factor that shrinks the weight of an example that was met exactly",
        "\\text{Rate}": "How fast the weights move: 1 is classical boosting, and 0 is none",
        "H": "The traffic's memory, from 0.5 (none) towards 1",
    },
    use="when the next value depends on the last few in a curved way, and the series stays in the "
    "range that it has visited. Always compare it with autoregression, which is least squares on "
    "the same past values.",
    avoid="on a trend, unless the learners are lines, or where the largest errors are mere chance: "
    "reweighting chases them.",
    source="A Chinese paper on predicting self-similar network traffic by boosting. Our copy has "
    "lost its title, its authors' names, its formulas and its figures.",
    ours="This is Drucker's AdaBoost.R2 (1997) fitted to its prose. The direction of the adaptive "
    "rate, the likeness of two lags, the nets' training and the principal components' window are "
    "our reading. The fixed rate, the best possible forecast, the intervals and the whole Seasonal "
    "forecaster are our additions.",
)
