"""Lessons and background for the twin SVM page."""

from pages.kit import Background, Lesson

_FEW = {"data": "moons", "n": "5", "ridge": "0.1", "cu": "4", "universum": "own"}
_ON_THE_BOUNDARY = "-1.7_-2 -1.5_-1 -1.4_0.1 -0.7_0.6 0_0.1 0.6_-0.6 1.3_-0.2 1.5_0.9 1.7_2"

LESSONS = [
    Lesson(
        key="crossing",
        title="A line for each class",
        question="Each class gets a line of its own, and a point goes to the nearer line. C pushes "
        "each line away from the other class. What happens on this cross if C is almost zero?",
        before={"c": "1", "tied": "1"},
        pin_before=True,
        guesses=["Accuracy falls to chance", "Nothing changes", "Nearly every point is right"],
        answer=2,
        settings={"c": "0.004", "tied": "1"},
        explanation="Each line now settles along its own class, like a fitted line, and the "
        "accuracy is {accuracy.ulsptsvm}. The best possible is {accuracy.best}. An "
        "ordinary classifier has one straight boundary, which cannot separate a cross: it gets "
        "{accuracy.ordinary}.",
        effect=lambda n: n["accuracy.ulsptsvm"] > 95 and n["accuracy.ordinary"] < 88,
    ),
    Lesson(
        key="helps",
        title="Points of neither class",
        question="There are only five points in each class. We add nine that belong to "
        "neither, on the true boundary: a Universum. What can points with no label do?",
        before=_FEW,
        guesses=["Nothing", "Raise the accuracy", "Confuse the fit"],
        answer=1,
        settings={**_FEW, "points": "~".join(f"a2_{xy}" for xy in _ON_THE_BOUNDARY.split())},
        explanation="The accuracy rises from {accuracy.lsptsvm} to {accuracy.ulsptsvm}. The "
        "method asks Universum points to land halfway between the classes, so they draw the "
        "boundary to them. They help because they bring knowledge that the ten labelled points "
        "lack. Press New sample: the solid boundary hardly moves.",
        effect=lambda n: n["accuracy.ulsptsvm"] > max(94, n["accuracy.lsptsvm"] + 1),
    ),
    Lesson(
        key="midpoints",
        title="A Universum for free",
        question="With no such knowledge, one can make a Universum from midpoints of pairs, one "
        "point from each class. Given a large weight, how much accuracy does it add?",
        before={"data": "clouds", "universum": "own"},
        guesses=["Next to none", "About five points", "About ten points"],
        answer=0,
        settings={"data": "clouds", "n": "50", "cu": "256"},
        explanation="The accuracy is {accuracy.ulsptsvm} with it and {accuracy.lsptsvm} "
        "without. Midpoints are made from the training points, so they say nothing that the fit "
        "did not know. In effect they only change its weights.",
        effect=lambda n: abs(n["accuracy.ulsptsvm"] - n["accuracy.lsptsvm"]) < 1.5,
    ),
    Lesson(
        key="hurts",
        title="A misplaced Universum",
        question="This cluster of points of neither class lies on the boundary. If it moves far "
        "off to one side, what does the boundary do?",
        before={"data": "clouds", "universum": "cluster"},
        pin_before=True,
        guesses=["It ignores the cluster", "It follows the cluster", "It turns away from it"],
        answer=1,
        settings={"data": "clouds", "universum": "cluster", "aside": "3"},
        explanation="It swings towards the cluster, and the accuracy falls to {accuracy.ulsptsvm}, "
        "against {accuracy.lsptsvm} with no Universum. The method believes that these points mark "
        "the boundary, and has no way to doubt them.",
        effect=lambda n: n["accuracy.ulsptsvm"] < n["accuracy.lsptsvm"] - 5,
        loses=True,
    ),
    Lesson(
        key="axes",
        title="More axes",
        question="Each class measures distance along one axis, across its line. The paper adds "
        "more axes to gain accuracy. What does a second one of the same length do here?",
        before={"data": "clouds", "unit": "1"},
        pin_before=True,
        guesses=["It helps a little", "It changes nothing", "It does harm"],
        answer=2,
        settings={"data": "clouds", "axes": "2", "unit": "1"},
        explanation="The accuracy falls to {accuracy.ulsptsvm}, where an ordinary classifier "
        "gets {accuracy.ordinary}. Two equal axes at right angles measure plain distance in "
        "the plane. Each point then goes to the nearer class mean, and the tilt of the clouds is "
        "forgotten.",
        effect=lambda n: n["accuracy.ulsptsvm"] < n["accuracy.ordinary"] - 8,
        loses=True,
    ),
]

BACKGROUND = Background(
    symbols={
        r"w,\ m": "A class's axis, at right angles to its line, and its mean",
        "p": "A point's position on that axis",
        "C": "How much it matters that the other class lands at 1",
        r"C_U,\ \tau": "How much the Universum matters, and where it should land",
        r"\alpha": "The ridge, which keeps the axis short",
    },
    use="when there are very many rows, as one pass over them is enough, or when each class lies "
    "near a line or plane of its own. A Universum helps if it says something new about the "
    "boundary.",
    avoid="for the last point of accuracy: on the paper's tables an ordinary SVC does better. "
    r"Midpoints of the training points say nothing new: with all of them and $\tau=\tfrac12$, the "
    "axis is exactly LSPTSVM's at other weights.",
    source="Lu Shuxia, Tong Le and Zhu Chenxu (2016), *Least squares projection twin support "
    "vector machine with Universum* (in Chinese), doi:10.3969/j.issn.1000-1565.2016.01.015.",
    ours="Our copy has lost its formulas, so the Universum term is rebuilt from its prose, which "
    r"asks only that those points lie near the boundary. The target $\tau$, the scaling of later "
    "axes and the rule for stopping are our choices. The RBF kernel and the separate weights are "
    "our additions.",
)
