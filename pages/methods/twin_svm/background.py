"""Background for the twin SVM page."""

from pages.kit import Background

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
    avoid="for the last point of accuracy: on the paper's tables an ordinary SVM does better. "
    r"Midpoints of the training points say nothing new: with all of them and $\tau=\tfrac12$, the "
    "axis is exactly the plain twin's at other weights.",
    source="Lu Shuxia, Tong Le and Zhu Chenxu (2016), *Least squares projection twin support "
    "vector machine with Universum* (in Chinese), doi:10.3969/j.issn.1000-1565.2016.01.015.",
    ours="Our copy has lost its formulas, so the Universum term is rebuilt from its prose, which "
    r"asks only that those points lie near the boundary. The target $\tau$, the scaling of later "
    "axes and the rule for stopping are our choices. The Gaussian kernel and the separate weights "
    "are our additions.",
)
