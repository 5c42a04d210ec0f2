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
        "{Columns | Plain}. Self-pacing starts from the easy half, so the wild rows always look "
        "hard: it leaves out {Rows left out | Outliers}, and keeps {Columns | Self-paced} columns.",
        effect=lambda n: (
            n("Columns", "Plain") > 25
            and 5 <= n("Columns", "Self-paced") <= 8
            and n("Rows left out", "Outliers") >= 28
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
        "{Rows left out | Outliers} stay out. The fit now keeps {Columns | Self-paced} columns, "
        "and its error is {Error | Self-paced} where the noise alone is 0.5. Try 70%: guessing "
        "low costs much less.",
        effect=lambda n: (
            n("Rows left out", "Outliers") <= 15
            and n("Columns", "Self-paced") > 15
            and n("Error", "Self-paced") > 0.6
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
        explanation="The plain fit misses new rows by {Error | Plain}, and self-pacing by "
        "{Error | Self-paced}. It still leaves out {Rows left out | Sound} sound rows: those "
        "that it fits worst, which would have corrected it most. A hard row need not be wrong.",
        effect=lambda n: (
            n("Error", "Plain") < 0.99 * n("Error", "Self-paced")
            and n("Rows left out", "Sound") > 0
        ),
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
        "each stage confirms the one before. Only {Rows left out | Outliers} outliers are left "
        "out, while {Rows left out | Sound} sound rows are. Easy only means close to the fit "
        "that you already have.",
        effect=lambda n: n("Rows left out", "Outliers") <= 24 and n("Rows left out", "Sound") >= 6,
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
        explanation="The sparse fit still keeps just {Columns | Self-paced} columns, but the SVR "
        "gets the outliers back and bends to meet them. Its error is {Error | Self-paced} where "
        "the noise alone is 0.5. Under More options, let it learn from the admitted rows only.",
        effect=lambda n: n("Columns", "Self-paced") <= 8 and n("Error", "Self-paced") > 1.2,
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
