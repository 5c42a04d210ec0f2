"""Ways to make Universum points, which belong to neither class. All work in any units."""

import numpy as np

from regcore.base.validation import Array
from regcore.data.scaling import standardisation
from regcore.svm.two_classes import Labelled

MADE = ("averaged", "noise", "cluster")
OF_ESTIMATORS = {"averaged": "midpoints", "noise": "noise"}  # those that a twin can make itself
_CLUSTER_SPREAD = 0.15


def made(kind: str, classes: Labelled, seed: int, place: tuple[float, float]) -> Array:
    """Half as many points as the classes have, of a kind in `MADE`. Only a cluster has a place."""
    count = (len(classes.y) + 1) // 2
    if kind == "cluster":
        return cluster(classes, count, seed, *place)
    return (midpoints if kind == "averaged" else noise)(classes, count, seed)


def midpoints(classes: Labelled, count: int, seed: int) -> Array:
    """Midpoints of random pairs, one point from each class. No point recurs until all are used."""
    rng = np.random.default_rng([seed, 1])
    a, b = (np.resize(rng.permutation(np.flatnonzero(classes.y == k)), count) for k in (1, -1))
    return classes.X[a] / 2 + classes.X[b] / 2


def noise(classes: Labelled, count: int, seed: int) -> Array:
    """Independent normal inputs, with the mean and spread of the classes taken together."""
    mean, _ = standardisation(classes.X)
    draws = np.random.default_rng([seed, 2]).normal(size=(count, len(mean)))
    return mean + draws * classes.X.std(axis=0)


def cluster(classes: Labelled, count: int, seed: int, along: float, aside: float) -> Array:
    """A tight cluster, `along` the way from A's mean (0) to B's (1).

    It lies `aside` standard deviations off that line, in the direction of widest spread.
    """
    mean, scale = standardisation(classes.X)
    Z = (classes.X - mean) / scale
    a, b = Z[classes.y > 0].mean(axis=0), Z[classes.y < 0].mean(axis=0)
    line = (b - a) / (np.linalg.norm(b - a) or 1.0)
    off_line = Z - np.outer(Z @ line, line)
    variances, directions = np.linalg.eigh(off_line.T @ off_line / len(Z))
    widest = directions[:, -1] * np.sign(directions[-1, -1] or 1.0) * np.sqrt(abs(variances[-1]))
    jitter = np.random.default_rng([seed, 3]).normal(size=(count, len(mean))) * Z.std(axis=0)
    return mean + scale * (a + along * (b - a) + aside * widest + _CLUSTER_SPREAD * jitter)
