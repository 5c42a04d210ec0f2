"""Background for the boosted trees page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "F_m": "The prediction after $m$ rounds",
        "h_m": "The tree that round $m$ fits to the residuals",
        r"\nu": "The learning rate: the share of each tree that is added",
    },
    use="for a table with hundreds of rows or more, whose inputs act through bends, jumps or each "
    "other.",
    avoid="beyond the range of the training rows, where every tree is flat, or when a line fits.",
    source="Trees are from Breiman, Friedman, Olshen and Stone (1984, *Classification and "
    "Regression Trees*), and their boosting from Friedman (2001, *Annals of Statistics* 29, 1189).",
    ours="Only the pictures. The fits are scikit-learn's `HistGradientBoostingRegressor`, "
    "`DecisionTreeRegressor` and `LinearRegression`.",
)
