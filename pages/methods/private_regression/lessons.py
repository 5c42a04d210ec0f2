"""Lessons and background for the private regression page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="crowd",
        title="A larger table",
        question="Each line is one private fit to these 2,000 people, blurred enough to hide any "
        "one of them. With ten times as many people to hide, and the same ε, what does the fan "
        "of lines do?",
        pin_before=True,
        guesses=["It widens", "It stays as it is", "It closes"],
        answer=2,
        settings={"n": "20000"},
        explanation="The noise only has to cover one person, so it stays the same while the sums "
        "that it is added to grow with the crowd. A private fit now misses new people by "
        "{error.diff_lr}, and least squares by {error.ordinary}: privacy is almost "
        "free.",
        effect=lambda n: (
            n["error.diff_lr"] < 1.01 * n["error.ordinary"]
            and n["distance.diff_lr"] < 0.1 * n["error.ordinary"]
        ),
    ),
    Lesson(
        key="bounds",
        title="Playing safe with the bounds",
        question="The box is what we declare that a row could be, before seeing any. To be safe, "
        "make it three times as wide. The people stay the same. What happens to the fits?",
        before={"mechanism": "tight"},
        pin_before=True,
        guesses=["Nothing, as nobody is out there", "They get better", "They get worse"],
        answer=2,
        settings={"mechanism": "tight", "width": "3"},
        explanation="The noise must hide anybody whom the bounds allow, even if there is no such "
        "person. The error rises to {error.tight}, where least squares has "
        "{error.ordinary}. The width is under More options.",
        effect=lambda n: n["error.tight"] > 1.15 * n["error.ordinary"],
    ),
    Lesson(
        key="ridge",
        title="Without the ridge",
        question="At this tiny ε the noise swamps the sums. A ridge, a penalty on large "
        "coefficients, pulls the lines towards level, so they say little. What happens without it?",
        before={"epsilon": "0.03"},
        guesses=["They centre on the truth", "They do worse than no fit", "Nothing changes"],
        answer=1,
        settings={"epsilon": "0.03", "ridge": "0"},
        explanation="The fit divides by a noisy sum, which can now come close to zero, so the "
        "lines fly apart. The error is {error.diff_lr}, worse than the "
        "{error.mean} of always predicting the mean. The Eigenvalues tab shows the "
        "damage and the repair.",
        effect=lambda n: n["error.diff_lr"] > n["error.mean"],
        loses=True,
    ),
    Lesson(
        key="split",
        title="The paper's split",
        question="Diff-LR divides its budget between two sums, to improve on the Functional "
        "Mechanism, which does not. With three quarters on XᵀX, the two are level here. Which "
        "comes closer to least squares when the split is even?",
        before={"data": "five", "epsilon": "1"},
        guesses=["Diff-LR", "The Functional Mechanism", "They stay level"],
        answer=1,
        settings={"data": "five", "epsilon": "1", "share": "0.5"},
        explanation="Diff-LR is {distance.diff_lr} from least squares, and its rival "
        "{distance.functional}. The best split depends on the data, which a private fit may not "
        "look at. Tight has no split, and gets to {distance.tight} with the same privacy, by "
        "adding no more noise than is needed.",
        effect=lambda n: (
            n["distance.diff_lr"] > 1.1 * n["distance.functional"]
            and n["distance.functional"] > 2 * n["distance.tight"]
        ),
        loses=True,
    ),
    Lesson(
        key="again",
        title="Asking again",
        question="Each release draws new noise. Somebody asks for the same fit 100 times, and "
        "averages the answers. How close to the exact fit do they get?",
        before={"mechanism": "tight", "epsilon": "1"},
        guesses=["No closer than one", "About 10 times closer", "About 100 times closer"],
        answer=1,
        settings={"mechanism": "tight", "epsilon": "1", "tab": "again"},
        explanation="The distance falls from {releases.one} to {releases.average}. The "
        "noise that hid people averages away, which is why budgets add up. One release with that "
        "whole budget would have come far closer, to {releases.at_once}, so ask once.",
        effect=lambda n: (
            7 < n["releases.one"] / n["releases.average"] < 14
            and n["releases.average"] > 3 * n["releases.at_once"]
        ),
    ),
]

BACKGROUND = Background(
    symbols={
        "\\varepsilon": "The privacy budget. Smaller hides each row better, and needs more noise",
        "\\varepsilon_1,\\ \\varepsilon_2": "The parts that Diff-LR spends on each of the two sums",
        "w,\\ w_{\\text{LS}}": "The intercept and slopes: private, and by least squares",
        "N,\\ m": "The noise. Laplace noise is like normal noise, with a sharp peak and long tails",
        "R": "The repair, which keeps the noisy loss curving upwards so that it has a minimum",
        "n,\\ d": "The numbers of rows and of coefficients",
    },
    use="to publish a fit to many people's records while limiting what anybody can learn about "
    "one of them. The noise grows with the square of the number of inputs, so keep only those "
    "that matter.",
    avoid="if there are only a few hundred rows, or if no bounds are known in advance. Nor is it "
    "for trying fit after fit: every one spends the budget again.",
    source="A Chinese paper that proposes Diff-LR as an improvement on the Functional Mechanism. "
    "Our copy has lost its title and formulas. AdaSSP follows Wang (2018).",
    ours="The formulas are rebuilt round the three sensitivities in its prose. The constant "
    "column, the ridge's size and the default share are our choices. Tight and Two-step are our "
    "additions, and AdaSSP is recalibrated for a replaced row.",
)
