"""Background for the tensor ridge page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "X_i,\\ y_i": "A sample, which is a grid of cells with $N$ axes, and its target",
        "W,\\ b": "A weight for every cell, and the intercept",
        "\\langle W,X\\rangle": "The sum of each cell times its weight",
        "u_{rk}": "Term $r$'s vector along axis $k$: its column of the factor $U_k$",
        "c_r": "The length of term $r$'s vectors, laid end to end",
        "R": "How many terms the fit starts with. The rank is how many survive",
        "\\lambda": "Pulls every weight towards 0, as in ridge",
        "\\beta": "The penalty on each term. Raising it deletes the weakest",
    },
    use="when each sample is a grid whose axes mean something (rows and columns, sensors and "
    "times), samples are fewer than cells, and the effect is likely to run along those axes.",
    avoid="if the cells have no such order, or the effect runs across the axes, as a diagonal "
    "does. Plain ridge is then better.",
    source="Zhang Jianguang, Liu Jiejing and Shi Long, *A rank-optimised tensor ridge regression "
    "algorithm* (in Chinese), which calls the method RoTRR. Our copy has lost its formulas and "
    "its table of results.",
    ours="The objective is rebuilt from its prose. The paper alternates over the factors; starting "
    "from ridge, rebalancing, momentum and trying to drop the weakest term are our additions. So "
    "are the generated data, and the nearest neighbour and TensorLy's fixed-rank fit as rivals.",
)
