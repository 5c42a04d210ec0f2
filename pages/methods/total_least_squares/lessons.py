"""Lessons and background for the total least squares page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="flattening",
        title="Noise in x",
        question="The true slope is 1, and x is measured exactly. If x becomes as noisy as it is "
        "varied, what happens to the slope that least squares finds?",
        before={"n": "200", "x_sd": "0", "y_sd": "1", "ratio": "100"},
        guesses=["It stays near 1", "It falls to about a half", "It doubles"],
        answer=1,
        settings={"n": "200", "x_sd": "1", "y_sd": "1"},
        explanation="Noise in x spreads the points sideways, and least squares takes that spread "
        "for real: its slope is {slope.ordinary}, and more points would not help. Total "
        "least squares lets each point move sideways too, and finds {slope.total}.",
        effect=lambda n: (
            abs(n["slope.ordinary"] - 0.5) < 0.15
            and abs(n["slope.total"] - 1) < 0.25
            and n["slope.truth"] == 1
        ),
    ),
    Lesson(
        key="forecast",
        title="The true line as a forecaster",
        question="With noisy x, total least squares finds the true line and least squares does "
        "not. Which of them forecasts y better from a newly measured x?",
        before={"n": "200", "x_sd": "0.1", "y_sd": "0.1"},
        guesses=["Total least squares", "Least squares", "They tie"],
        answer=1,
        settings={"n": "200", "x_sd": "1", "y_sd": "1"},
        explanation="Least squares misses new points by {forecast.ordinary}, and "
        "total least squares by {forecast.total}. A new x is noisy too, and an extreme one "
        "is probably exaggerated. The flatter line allows for that; the true line does not.",
        effect=lambda n: n["forecast.ordinary"] < 0.95 * n["forecast.total"],
        loses=True,
    ),
    Lesson(
        key="wrong_ratio",
        title="A wrong assumption",
        question="The fit assumes that x and y are equally noisy. If nearly all the noise is "
        "really in y, what does its line do?",
        before={"n": "200"},
        pin_before=True,
        guesses=["It stays true", "It gets too flat", "It gets too steep"],
        answer=2,
        settings={"n": "200", "x_sd": "0.1", "y_sd": "1"},
        explanation="It corrects for noise in x that is not there, and reaches {slope.total} "
        "where the truth is {slope.truth}. Least squares, at {slope.ordinary}, does "
        "better. Move the assumed ratio to 10, the true one, and the line comes back.",
        effect=lambda n: (
            n["slope.total"] - n["slope.truth"] > 0.3 > abs(n["slope.ordinary"] - n["slope.truth"])
        ),
        loses=True,
    ),
    Lesson(
        key="origin",
        title="Where zero is",
        question="These are the paper's three points. If they all move 100 to the right, which "
        "fit changes its slope?",
        before={"data": "three_points"},
        guesses=["Neither", "The paper's TLS", "Conventional TLS"],
        answer=2,
        settings={"data": "three_points", "shift_x": "100"},
        explanation="Conventional TLS treats the intercept's column of ones as one more noisy "
        "measurement, so it depends on where zero is: its slope is now {slope.conventional}. "
        "The paper keeps that column exact, and its slope is still {slope.total}.",
        effect=lambda n: abs(n["slope.total"] + 1) < 0.01 and n["slope.conventional"] < -1.8,
    ),
    Lesson(
        key="crawl",
        title="The paper's iteration",
        question="On its three points the paper's iteration settles quickly. How many steps does "
        "it take once they are lowered until their line almost meets the origin?",
        before={"data": "three_points", "tab": "iteration"},
        guesses=["About as many", "Twice as many", "Over a thousand"],
        answer=2,
        settings={"data": "three_points", "shift_y": "-5.5", "tab": "iteration"},
        explanation="It takes {steps.iteration} steps. It writes the line as b·z = 1, "
        "which a line through the origin cannot satisfy, so near one it crawls. Choose the "
        "iteration with the origin moved to see the cure.",
        effect=lambda n: n["steps.iteration"] > 1000,
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        "a_0,\\ a": "The intercept and the slopes",
        "r_i": "How far point $i$ lies above the fit",
        "\\sigma_x,\\ \\sigma_y": "The errors that the fit assumes. Only their ratio moves it",
        "\\rho": "How far the errors of $x$ and $y$ go together",
        "\\sigma_0": "The typical distance of a point from the fit",
    },
    use="to learn the relation between true quantities that were all measured with error: a "
    "calibration, a comparison of instruments, an isochron.",
    avoid="to forecast $y$ from a measured $x$, where least squares is better, or if you cannot "
    "say how the errors compare: a wrong guess can be worse than ignoring them.",
    source="A Chinese surveying paper on total least squares for linear regression with an exact "
    "constant column. Our copy has lost its title and its authors' names.",
    ours="The formulas are rebuilt from its prose, and reproduce its first example. Moving the "
    "origin, Deming and York fits (York and others, 2004, *Am. J. Phys.* 72, 367), standard "
    "errors and the band are our additions.",
)
