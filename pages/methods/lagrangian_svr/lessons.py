"""Lessons and background for the Lagrangian SVR page."""

from pages.kit import Background, Lesson

LESSONS = [
    Lesson(
        key="tube",
        title="A tube round the curve",
        question="Like least squares, this fit charges each of the 200 points its squared error. "
        "If errors up to 0.25 become free, how many points still shape the curve?",
        before={"eps": "0"},
        pin_before=True,
        guesses=["All 200", "About half", "A few dozen at most"],
        answer=2,
        settings={"eps": "0.25"},
        explanation="Only the {support.lagrangian} ringed points, the support vectors, "
        "are outside the tube. The rest cost nothing, and removing them would leave the curve "
        "almost where it is. Those few still keep it within {distance.lagrangian} "
        "of the truth, on average.",
        effect=lambda n: 0 < n["support.lagrangian"] <= 48 and n["distance.lagrangian"] < 0.12,
    ),
    Lesson(
        key="outlier",
        title="One wild point",
        question="Lagrangian SVR squares the errors outside the tube; standard SVR only adds them "
        "up. If one point is lifted far above the rest, which curve follows it?",
        pin_before=True,
        guesses=["Lagrangian SVR", "Standard SVR", "Both alike"],
        answer=0,
        settings={"outlier": "5"},
        explanation="The point lifts the Lagrangian curve by {pull.lagrangian}, and the "
        "standard one by {pull.standard}. A squared "
        "error pulls harder the larger it is. In standard SVR no point can pull harder than C, "
        "however far you lift it.",
        effect=lambda n: n["pull.lagrangian"] > max(0.1, 3 * n["pull.standard"]),
        loses=True,
    ),
    Lesson(
        key="tails",
        title="Noise with a limit",
        question="Some noise, such as rounding, never passes a limit. On 2,000 points with such "
        "noise, which loss gets closer to the true curve?",
        guesses=["The standard one", "The squared one", "They tie"],
        answer=1,
        settings={"noise": "uniform", "n": "2000", "eps": "0.05", "c": "1", "c_svr": "1"},
        explanation="The squared loss is {distance.lagrangian} from the truth, "
        "and the standard one {distance.standard}. With no wild points, the "
        "largest errors say most about where the curve is, and squaring listens to them. The tab "
        "Kinds of noise repeats this with both models tuned.",
        effect=lambda n: n["distance.lagrangian"] < 0.95 * n["distance.standard"],
    ),
    Lesson(
        key="intercept",
        title="Where zero is",
        question="This is the model as the paper prints it. If 100 is added to every y, what does "
        "its curve do?",
        before={"c": "1", "c_svr": "1", "centre": "0"},
        guesses=["It rises by 100", "It rises by more", "It falls short"],
        answer=2,
        settings={"c": "1", "c_svr": "1", "centre": "0", "level": "100"},
        explanation="It sags, and is {distance.lagrangian} from the truth, "
        "against {distance.standard} for standard SVR. To simplify its solver, "
        "the model charges for a large intercept, so zero attracts it. Centre y first, under More "
        "options, cures that.",
        effect=lambda n: n["distance.lagrangian"] > max(0.3, 3 * n["distance.standard"]),
        loses=True,
    ),
    Lesson(
        key="crawl",
        title="The paper's iteration",
        question="Two solvers find this same curve. How many steps does the paper's Lagrangian "
        "iteration need once errors cost more and the tube is wider?",
        before={"tab": "solvers"},
        guesses=["Fewer than now", "Over a thousand", "About as many"],
        answer=1,
        settings={"c": "100", "eps": "0.3", "tab": "solvers"},
        explanation="Its count is {steps.lagrangian}, where Newton's method takes "
        "{steps.newton}. Its step must shrink as C grows, so it is slow to let go of the "
        "many points inside the tube. Newton's method drops them at once, and solves least "
        "squares on the rest.",
        effect=lambda n: n["steps.lagrangian"] > 1000 and n["steps.newton"] < 40,
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        r"\varepsilon": "The tube's half-width. Smaller errors are free",
        r"\xi_i": "How far point $i$ lies outside the tube",
        "C": "The cost of those errors. A larger one smooths less",
        r"w,\ b": "The weights, which are kept small for a smooth curve, and the intercept",
        r"\phi,\ K": "The features that let the curve bend, and their products: how alike two "
        r"points are, $e^{-\gamma\,\text{distance}^2}$",
        r"\beta_i": "Point $i$'s multiplier: how hard it pulls on the curve",
    },
    use="on clean data with light-tailed noise, where it is a little more accurate than standard "
    "SVR, and a few linear solves give the exact fit.",
    avoid="with outliers or heavy tails: in standard SVR no point can pull harder than $C$. Nor "
    "for its iteration's speed. The large gains on many rows come from low-rank features, which "
    "speed up standard SVR too.",
    source="*An improved learning algorithm for support vector regression* (in Chinese; our copy "
    "has lost its authors' names). It carries the Lagrangian SVM (Mangasarian and Musicant, 2001, "
    "*JMLR* 1, 161) over to regression, and gives no algorithm or experiment.",
    ours="The dual and the iteration are our reconstruction. Finite Newton, low-rank features, "
    r"centring $y$ and the exact intercept $b=\sum\beta_i$ are our additions.",
)
