"""Lessons and background for the tensor ridge page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="few",
        title="More unknowns than equations",
        question="Each sample is one equation for the 256 weights of this cross. With 500 samples "
        "both ridge (least squares with shrinkage) and RoTRR find it. Which still does with 100?",
        before={"n": "500"},
        guesses=["Neither", "Only ridge", "Only RoTRR"],
        answer=2,
        settings={"n": "100"},
        explanation="Ridge's weights are off by {weights.ridge}, and RoTRR's by "
        "{weights.tensor}. RoTRR builds its picture from {rank.tensor} terms, each a column of "
        "16 numbers times a row of 16. That leaves it fewer unknowns than equations.",
        effect=lambda n: (
            n["weights.ridge"] > 60 and n["weights.tensor"] < 30 and n["rank.tensor"] == 2
        ),
    ),
    Lesson(
        key="find_rank",
        title="A price on every term",
        question="The cross needs two terms, but at β = 1 terms are cheap and the fit keeps all "
        "six. What happens to its weights when their price β rises to 30?",
        before={"beta": "1"},
        pin_before=True,
        guesses=["They get cleaner", "They fade evenly", "They get noisier"],
        answer=0,
        settings={"beta": "30"},
        explanation="Terms that only fitted noise cannot pay the price and are deleted whole, "
        "which leaves {rank.tensor}, the true number. The weights are now off by only "
        "{weights.tensor}. Nobody told the fit the rank: β chose it.",
        effect=lambda n: n["rank.tensor"] == n["rank.truth"] and n["weights.tensor"] < 15,
    ),
    Lesson(
        key="too_dear",
        title="A higher price still",
        question="At β = 30 the fit has just the two terms that the cross needs. What is left "
        "of the cross at ten times that price?",
        pin_before=True,
        guesses=["A paler cross", "A blurred block", "One of its bars"],
        answer=1,
        settings={"beta": "300"},
        explanation="A real term has gone too, and the rank is {rank.tensor}. In a single term "
        "every row is a multiple of the same row, so it cannot cut out the corners, and the "
        "weights are off by {weights.tensor}. Good settings finds β by validation.",
        effect=lambda n: n["rank.tensor"] == 1 and 40 < n["weights.tensor"] < 70,
    ),
    Lesson(
        key="diagonal",
        title="A simpler picture?",
        question="RoTRR beats ridge easily on the cross. Which wins if the true weights are "
        "just a thin diagonal line?",
        guesses=["RoTRR, by more", "They tie", "Ridge"],
        answer=2,
        settings={"data": "diagonal"},
        explanation="No row of a diagonal is like any other, so it needs {rank.truth} terms. "
        "RoTRR's weights are off by {weights.tensor}, and ridge's by {weights.ridge}. Low "
        "rank is a bet that rows and columns repeat, and here it is lost.",
        effect=lambda n: n["rank.truth"] == 16 and n["weights.tensor"] > n["weights.ridge"] + 10,
        loses=True,
    ),
    Lesson(
        key="one_shot",
        title="The paper's test",
        question="Here each digit is learnt from 20 examples. The paper learns from only one, and "
        "reports that RoTRR beats ridge and a vote of the 10 nearest examples. By how much does "
        "it beat ridge?",
        before={"data": "digits", "shots": "20"},
        guesses=["Hardly, if at all", "By 10 points", "By 50 points"],
        answer=0,
        settings={"data": "digits"},
        explanation="RoTRR gets {accuracy.tensor} right, and ridge {accuracy.ridge}. The vote, "
        "10-NN, gets {accuracy.vote} only because ten examples of ten digits always tie; the "
        "single nearest example gets {accuracy.nearest}. Rivals repeats this on 20 splits.",
        effect=lambda n: (
            abs(n["accuracy.tensor"] - n["accuracy.ridge"]) < 3
            and round(n["accuracy.vote"], 1) == 10
            and n["accuracy.nearest"] > 40
        ),
    ),
]

BACKGROUND = Background(
    symbols={
        "X_i,\\ y_i": "A sample, which is a grid of cells with $N$ axes, and its target",
        "W,\\ b": "A weight for every cell, and the intercept",
        "\\langle W,X\\rangle": "The sum of each cell times its weight",
        "u_{rk}": "Term $r$'s vector along axis $k$: its column of the factor $U_k$",
        "c_r": "The length of term $r$'s vectors, laid end to end",
        "R": "How many terms the fit starts with. The rank is how many survive",
        "\\lambda": "Pulls every weight towards 0, as in ridge",
        "\\beta": "The price of a term. Raising it deletes the weakest",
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
    "are the generated data, and 1-NN and CPRegressor as rivals.",
)
