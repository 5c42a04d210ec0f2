"""Lessons and background for the traffic prediction page."""

from pages.kit import Background, Lesson

_ON_CYCLES = {
    "data": "cycles",
    "bursts": "0",
    "forecaster": "paper",
    "learner": "linear",
    "horizon": "6",
}

LESSONS = [
    Lesson(
        key="committee",
        title="A committee of weak learners",
        question="One small, half-trained net forecasts this series. Boosting adds more of them, "
        "each trained hardest on the values that the others missed, and takes their median. What "
        "happens to the error?",
        before={"data": "chaos", "net_steps": "5", "rounds": "1"},
        pin_before=True,
        guesses=["It falls", "It stays the same", "It rises"],
        answer=0,
        settings={"data": "chaos", "net_steps": "5"},
        explanation="The squared error falls from {mse.single} to "
        "{mse.boosted}. Each net is wrong in its own places, and the median outvotes "
        "it there. This series follows a curved rule, so least squares on the last values (AR) is "
        "far behind, at {mse.ar}.",
        effect=lambda n: (
            n["mse.boosted"] < 0.85 * n["mse.single"] and 3 * n["mse.boosted"] < n["mse.ar"]
        ),
    ),
    Lesson(
        key="traffic",
        title="The paper's own traffic",
        question="On this curved rule, boosted nets are far ahead of least squares on the last "
        "values (AR). How do they compare on the paper's model of traffic, random bursts with a "
        "long memory?",
        before={"data": "chaos"},
        guesses=["Far ahead again", "A little ahead", "Level or behind"],
        answer=2,
        settings={"data": "noise"},
        explanation="The nets score {isnr.boosted} and AR {isnr.ar}; lower is better. For "
        "this traffic the forecast that is best in the long run is known. It scores "
        "{isnr.best} here, and it is linear, so there is nothing curved for the nets to find.",
        effect=lambda n: (
            n["isnr.boosted"] > 0.99 * n["isnr.ar"]
            and abs(n["isnr.ar"] / n["isnr.best"] - 1) < 0.08
        ),
        loses=True,
    ),
    Lesson(
        key="bursts",
        title="Bursts without warning",
        question="These nets weigh all values alike, and beat the linear forecast. The training "
        "part holds two huge video frames that nothing foretells. What happens once boosting "
        "weights the values that were missed?",
        before={"data": "video_frames", "adaptive": "0", "rate": "0"},
        pin_before=True,
        guesses=["It learns to foresee them", "The error grows", "Nothing changes"],
        answer=1,
        settings={"data": "video_frames"},
        explanation="Boosting piles its weight on the bursts, and learns to expect ones that never "
        "come. Its squared error is {mse.boosted}, against {mse.single} "
        "for its first net alone and {mse.ar} for AR. Chasing the largest errors "
        "does harm where they are mere chance.",
        effect=lambda n: n["mse.boosted"] > 1.5 * max(n["mse.single"], n["mse.ar"]),
        loses=True,
    ),
    Lesson(
        key="trend",
        title="A rising series",
        question="CO₂ climbs beyond anything in the training years, and boosted lines follow it "
        "well. What will boosted nets, which are more flexible, forecast there?",
        before={"data": "co2", "along": "25", "learner": "linear"},
        pin_before=True,
        guesses=["Values that are too low", "Much the same", "Closer values"],
        answer=0,
        settings={"data": "co2", "along": "25"},
        explanation="A net is built from S-shaped curves, which level off beyond the values that "
        "it has seen. The nets' squared error is {mse.boosted}, against "
        "{mse.ar} for the linear forecast. Boosting cannot give a committee what "
        "every member lacks.",
        effect=lambda n: n["mse.boosted"] > 20 * n["mse.ar"],
        loses=True,
    ),
    Lesson(
        key="cycle",
        title="How far back to look",
        question="This traffic repeats each day. Boosted lines see the last 7 hours, and forecast "
        "6 hours ahead. What happens once the window holds 24 hours?",
        before={**_ON_CYCLES, "window": "7"},
        pin_before=True,
        guesses=["Little: older values matter less", "The error falls by half or more"],
        answer=1,
        settings={**_ON_CYCLES, "window": "24"},
        explanation="The window now holds the same hour yesterday, and the squared error falls "
        "to {mse.boosted}; the faint line is the old forecast. But the traffic also repeats each "
        "week, out of reach: repeating last week scores {mse.naive_long}. The Seasonal "
        "forecaster looks back to both.",
        effect=lambda n: n["isnr.boosted"] < 0.4 and n["mse.naive_long"] < n["mse.boosted"],
    ),
]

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
    "range that it has visited. Always compare it with AR, which is least squares on the same "
    "past values.",
    avoid="on a trend, unless the learners are lines, or where the largest errors are mere chance: "
    "reweighting chases them.",
    source="A Chinese paper on predicting self-similar network traffic by boosting. Our copy has "
    "lost its title, its authors' names, its formulas and its figures.",
    ours="This is Drucker's AdaBoost.R2 (1997) fitted to its prose. The direction of the adaptive "
    "Rate, the likeness of two lags, the nets' training and the PCA window are our reading. The "
    "fixed Rate, the best possible forecast, the intervals and the whole Seasonal forecaster are "
    "our additions.",
)
