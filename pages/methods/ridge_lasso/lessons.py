"""Lessons and background for the ridge and lasso page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="overfit",
        title="Twenty inputs, thirty rows",
        question="With almost no penalty this is least squares, which fits the 30 training rows as "
        "closely as any plane can. If λ rises and the fit to them gets worse, what happens to the "
        "error on new points?",
        before={"lambda": "0.001"},
        guesses=["It rises too", "It stays the same", "It falls"],
        answer=2,
        settings={"lambda": "0.2"},
        explanation="It is {error.penalised}, against {error.ordinary} for least squares. With so "
        "few rows for each input, least squares also fits the noise: it overfits. The penalty "
        "lets a coefficient grow only if the rows give it good reason.",
        effect=lambda n: n["error.penalised"] < 0.9 * n["error.ordinary"],
    ),
    Lesson(
        key="zeros",
        title="Shrink or select",
        question="This is ridge, which uses all 20 inputs although only 3 matter. How many will "
        "the lasso use at the same λ?",
        before={"lambda": "0.3", "mix": "0"},
        pin_before=True,
        guesses=["All 20, but smaller", "Fewer than half", "None"],
        answer=1,
        settings={"lambda": "0.3"},
        explanation="It uses {used.penalised}. Ridge charges almost nothing for a small "
        "coefficient, so it never pays to remove one. The lasso charges the same for each step "
        "away from zero, so an input that helps less than that stays at exactly zero.",
        effect=lambda n: 0 < n["used.penalised"] < 10,
    ),
    Lesson(
        key="plenty",
        title="Plenty of rows",
        question="Here all 20 inputs matter. If there are 1,000 training rows and λ stays where it "
        "is, which fit comes closer to the truth?",
        before={"data": "dense", "lambda": "0.2"},
        guesses=["The lasso", "Least squares", "They tie"],
        answer=1,
        settings={"data": "dense", "lambda": "0.2", "n": "1000"},
        explanation="Least squares is {distance.ordinary} from the truth, and the lasso "
        "{distance.penalised}. So many rows leave little overfitting to prevent, and the penalty "
        "only drags true coefficients towards zero. The more rows, the smaller λ should be.",
        effect=lambda n: n["distance.penalised"] > 1.5 * n["distance.ordinary"],
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        r"w_j,\ b": "The coefficient of input $j$, and the intercept, which is not penalised",
        r"\lambda": "The penalty's strength. A larger one shrinks the coefficients more",
        "m": "The mix: 0 is ridge, 1 is the lasso, and between them lies the elastic net",
        "n": "The number of training rows",
    },
    use="when there are few rows for each input, or inputs that nearly repeat each other. The "
    "lasso suits a few inputs that matter, and ridge many that matter a little.",
    avoid="to learn the true size of an effect, as every coefficient is shrunk, or to prove that "
    "an input is irrelevant: of several alike, the lasso tends to keep one. It fits no curves.",
    source="Ridge is from Hoerl and Kennard (1970, *Technometrics* 12, 55), the lasso from "
    "Tibshirani (1996, *JRSS B* 58, 267), and their mix from Zou and Hastie (2005, *JRSS B* 67, "
    "301).",
    ours="Only the pictures. The fits are scikit-learn's `ElasticNet` and `LinearRegression`.",
)
