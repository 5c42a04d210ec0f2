"""Lessons and background for the self-paced regression page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="outliers",
        title="Wrong rows",
        question="Five of these 40 columns drive the targets. The plain fit learns from every "
        "row, and the self-paced fit from those that it fits best. If a fifth of the rows get "
        "wild targets, which fit still drops the useless columns?",
        before={"outliers": "0"},
        guesses=["Both", "Only the self-paced fit", "Neither"],
        answer=1,
        settings={"outliers": "20"},
        explanation="The plain fit uses any column that helps it chase the wild rows, and keeps "
        "{kept.plain}. Self-pacing starts from the easy half, so the wild rows always look "
        "hard: it leaves out {left_out.outliers}, and keeps {kept.paced} columns.",
        effect=lambda n: (
            n["kept.plain"] > 25 and 5 <= n["kept.paced"] <= 8 and n["left_out.outliers"] >= 28
        ),
    ),
    Lesson(
        key="too_many",
        title="A hopeful guess",
        question="You must guess what share of the rows is sound. Here 80% is right. What "
        "happens to the error if you admit 90%?",
        pin_before=True,
        guesses=["It falls", "It stays the same", "It rises"],
        answer=2,
        settings={"share": "90"},
        explanation="There are not that many sound rows, so outliers fill the gap: only "
        "{left_out.outliers} stay out. The fit now keeps {kept.paced} columns, "
        "and its error is {error.paced} where the noise alone is 0.5. Try 70%: guessing "
        "low costs much less.",
        effect=lambda n: (
            n["left_out.outliers"] <= 15 and n["kept.paced"] > 15 and n["error.paced"] > 0.6
        ),
    ),
    Lesson(
        key="clean",
        title="Nothing wrong",
        question="With these outliers, self-pacing is far ahead. If they all go, and it still "
        "admits 80% of the rows, which fit predicts better?",
        guesses=["The plain fit", "The self-paced fit", "They tie"],
        answer=0,
        settings={"outliers": "0"},
        explanation="The plain fit misses new rows by {error.plain}, and self-pacing by "
        "{error.paced}. It still leaves out {left_out.sound} sound rows: those "
        "that it fits worst, which would have corrected it most. A hard row need not be wrong.",
        effect=lambda n: n["error.plain"] < 0.99 * n["error.paced"] and n["left_out.sound"] > 0,
        loses=True,
    ),
    Lesson(
        key="first_model",
        title="Who decides what is easy",
        question="These outliers agree with each other. At first, rows count as easy if their "
        "targets are near the median. If the plain fit judges that instead, are the outliers "
        "left out?",
        before={"data": "cluster"},
        pin_before=True,
        guesses=["Yes, all of them", "No, many get in"],
        answer=1,
        settings={"data": "cluster", "start": "fit"},
        explanation="The plain fit bends towards the cluster, so the cluster looks easy, and "
        "each stage confirms the one before. Only {left_out.outliers} outliers are left "
        "out, while {left_out.sound} sound rows are. Easy only means close to the fit "
        "that you already have.",
        effect=lambda n: n["left_out.outliers"] <= 24 and n["left_out.sound"] >= 6,
        loses=True,
    ),
    Lesson(
        key="svr",
        title="The paper's last step",
        question="The paper hands the chosen columns to a support vector regression (SVR), a "
        "flexible curved fit, and trains it on every row. What does that do to the error?",
        guesses=["It falls", "It stays the same", "It more than doubles"],
        answer=2,
        settings={"head": "svr"},
        explanation="The sparse fit still keeps just {kept.paced} columns, but the SVR "
        "gets the outliers back and bends to meet them. Its error is {error.paced} where "
        "the noise alone is 0.5. Under More options, let it learn from the admitted rows only.",
        effect=lambda n: n["kept.paced"] <= 8 and n["error.paced"] > 1.2,
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        "W,\\ b": "The slopes, one for each column and target, and the intercepts",
        "w_j": "The slopes of column $j$. Their length is its strength",
        "L_i": "Row $i$'s loss: its squared misses, added over the targets",
        "v_i": "Row $i$'s weight, from 0 (left out) to 1 (admitted)",
        "\\lambda": "The age: the largest loss that is admitted. It is set anew at each stage",
        "\\alpha": "The price of strength. The slider is its share of the price that keeps nothing",
    },
    use="when a few of many columns drive your targets, and some targets may have been recorded "
    "wrongly. It needs a guess at the sound share: guess low.",
    avoid="on clean data, where it wastes rows, or on skewed data, where the hard rows may carry "
    "the signal. Wrong *inputs* can escape it.",
    source="Gan Jiangzhang, Zhong Zhi, Yu Hao, Lei Cong and Zhao Shuzhi, in Chinese. Our copy has "
    "lost its title; it calls the method *multiple regression analysis based on self-paced "
    "learning* (SPM_RS).",
    ours="Most formulas are rebuilt from its prose. How the age rises and how rows are first "
    "ranked are our choices. Soft weights, α as a share, the Newton solver and the test for "
    "wrong-looking rows are our additions.",
)
