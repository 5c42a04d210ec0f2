"""Background for the traffic prediction page."""

from dataclasses import replace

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
SEASONAL_BACKGROUND = replace(
    BACKGROUND,
    symbols={
        "x,\\ z": "The series, and the same on the scale that is forecast. A hat marks a forecast",
        "t,\\ q": "The time from which a forecast is made, and how many steps ahead it looks",
        "m": "The median profile: the usual value at that point of the cycle",
        "h_k": "Round $k$'s least-squares forecast of what the profile misses",
        "f_j,\\ w_j": "One of the blend's forecasts, and its share",
        "s(q)": "The typical error $q$ steps ahead",
        "a,\\ b": "The interval's two ends, as multiples of that error",
    },
    use="when the series repeats by the day, the week or the year, and you want a forecast many "
    "steps ahead. Always compare it with seasonal naive, which repeats the last cycle.",
    avoid="to foresee bursts, holidays or a change of habits: it knows only the series' own past.",
    ours="All of this forecaster, but for the boosting within it.",
)
