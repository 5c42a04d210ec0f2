"""Lessons and background for the page on classification and regression."""

from pages.kit import Background, Lesson

_FORTY = {"theorem": "3", "mode": "free", "data": "forty", "kernel": "linear"}

LESSONS = [
    Lesson(
        key="lock",
        title="Regressing on labels",
        question="The dashed line is a classifier, the SVC. The solid one is a regression on the "
        "labels +1 and −1 that ignores errors up to ε. What happens as ε grows towards 1?",
        pin_before=True,
        guesses=["They drift apart", "They come near but never meet", "They become one line"],
        answer=2,
        settings={"eps1": "0.75"},
        explanation="Their scores now differ by {difference.regression}: rounding error. "
        "A regression also objects to points that are too far on the right side, beyond the dotted "
        "wall. From ε = {threshold.a} on, the wall is past every point, and the two problems are "
        "the same.",
        effect=lambda n: n["difference.regression"] < 1e-6 and n["threshold.a"] > 0,
    ),
    Lesson(
        key="copies",
        title="Two copies",
        question="This curve is a support vector regression (SVR). Move one copy of the points up "
        "and another down, and ask a classifier to separate them. Where does its boundary run?",
        before={"theorem": "2"},
        guesses=["Exactly on this curve", "Near it, but smoother", "Straight across"],
        answer=0,
        settings={"theorem": "3"},
        explanation="The two curves differ by {difference.asked}: rounding error. "
        "A copy crosses its margin exactly when the point leaves the tube, so both pay for the "
        "same errors. The classifier has one rule: its weight on height, w₂, is held at −1.",
        effect=lambda n: n["difference.asked"] < 1e-6 and n["cost.w2"] == -1,
    ),
    Lesson(
        key="free",
        title="An ordinary classifier",
        question="The paper treats holding w₂ at −1 as a mere convention. An ordinary classifier "
        "chooses w₂ itself. Does it still find the same curve?",
        before={"theorem": "3"},
        pin_before=True,
        guesses=["Yes", "No, a better one", "No, a worse one"],
        answer=2,
        settings={"theorem": "3", "mode": "free"},
        explanation="It chooses w₂ = {cost.w2}, which widens the tube from {tube.svr} "
        "to {tube.classifier}. Fewer points then shape the curve, and its error on new points "
        "rises from {error.svr} to {error.classifier}. Choose Mapped for the shift and cost "
        "that bring the curves together again.",
        effect=lambda n: (
            n["tube.classifier"] > 1.5 * n["tube.svr"]
            and n["error.classifier"] > n["error.svr"]
            and n["cost.w2"] < -1
        ),
        loses=True,
    ),
    Lesson(
        key="far",
        title="Copies far apart",
        question="This ordinary classifier already separates the two copies cleanly. If they move "
        "nearly three times as far apart, what does its line do?",
        before=_FORTY,
        pin_before=True,
        guesses=["It flattens", "It stays put", "It steepens"],
        answer=1,
        settings={**_FORTY, "shift": "3"},
        explanation="The widest gap between the copies always lies round the narrowest tube that "
        "holds every point: ε = {tube.classifier}, not the {tube.svr} that was asked for. "
        "The few most extreme points decide that tube, so the error is {error.classifier}, "
        "against {error.svr}.",
        effect=lambda n: (
            abs(n["tube.classifier"] - 0.7) < 0.005
            and n["tube.svr"] < 0.6
            and n["error.classifier"] > n["error.svr"]
        ),
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        r"w,\ b,\ \phi": "The weights, the intercept, and the features that let $f$ bend",
        "C": "The cost of an error. A larger one smooths less",
        r"\varepsilon,\ \xi_i": "The half-width of the tube in which errors are free, and point "
        "$i$'s slack: how far it is outside",
        r"M,\ a": r"The largest margin $y_if(x_i)$, and the least $\varepsilon$ for Theorem 1",
        r"h,\ w_2": "How far each copy is moved, and the classifier's weight on height",
        r"\beta_i": "Point $i$'s multiplier: how hard it pulls on the SVR",
    },
    use="to understand the two machines, or when you have a solver for one and need the other.",
    avoid="for speed or accuracy: the copies double the rows, and the curve is always that of "
    "some SVR.",
    source="A Chinese paper on the relation between support-vector classification and regression. "
    "Our copy has lost its title and its authors' names. It takes Theorem 1 from Pontil, Rifkin "
    "and Evgeniou, and the shifted copies and their hulls from Bi and Bennett.",
    ours="We restore an absolute value that is missing from its one-slack constraint, and give "
    "each copy its own slack, as an ordinary classifier does. The formula for $a$, the free and "
    "mapped modes and the solver are our additions. When several intercepts are equally good, the "
    "two sides are compared at the nearest pair.",
)
