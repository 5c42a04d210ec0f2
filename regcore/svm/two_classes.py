"""Two-class data, generated or split from a table. Class A is labelled +1 and class B −1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist

from regcore.base.errors import InputError
from regcore.base.validation import Array

_N_CLUSTERS, _MOON_NOISE = 20, 0.3
_TURN_BY_30_DEGREES = np.array([[np.sqrt(3), 1], [-1, np.sqrt(3)]]) / 2
# Class A's mean, which is minus class B's, and a root of their common covariance
_NORMAL_SHAPES = {
    "blobs": (np.array([1.0, 0.5]), 0.75 * np.eye(2)),
    "clouds": (np.array([1.0, 0.0]), np.diag([1.5, 0.35]) @ _TURN_BY_30_DEGREES),
}


@dataclass(frozen=True)
class Labelled:
    """Points, their labels, and their rows in a table, counted from 1 (0 if they have none).

    Points that share one of the `groups` are never split.
    """

    X: Array
    y: Array
    rows: Array
    groups: Array | None = None

    @classmethod
    def of(cls, X: Array, y: Array, groups: Array | None = None) -> Self:
        return cls(X, y, np.zeros(len(y), int), groups)

    def take(self, chosen: Array) -> Self:
        groups = None if self.groups is None else self.groups[chosen]
        return type(self)(self.X[chosen], self.y[chosen], self.rows[chosen], groups)

    def joined(self, other: Self) -> Self:
        X = np.vstack([self.X, other.X])
        return type(self)(X, np.r_[self.y, other.y], np.r_[self.rows, other.rows])

    def split(self, shares: Sequence[float], seed: int, *, balanced: bool = False) -> list[Self]:
        """Random parts that take these shares of each class, and at least one point of each.

        With `balanced`, the larger class is first cut down to the size of the smaller.
        """
        rng = np.random.default_rng(seed)
        if self.groups is not None:
            parts = _whole_groups(self.groups, self.y, shares, rng)
            return [self.take(_even(part, self.y, rng) if balanced else part) for part in parts]
        classes = [rng.permutation(np.flatnonzero(self.y == label)) for label in (1, -1)]
        smaller = min(map(len, classes))
        if smaller < len(shares):
            raise InputError(
                f"Each class needs at least {len(shares)} rows, so that some can be held out, "
                f"and one has {smaller}. Add rows or choose other classes."
            )
        pieces = []
        for members in classes:
            free = (smaller if balanced else len(members)) - len(shares)
            ends = np.rint(np.cumsum(shares) * free).astype(int) + np.arange(1, len(shares) + 1)
            pieces.append(np.split(members, ends)[:-1])
        return [self.take(np.sort(np.r_[a, b])) for a, b in zip(*pieces, strict=True)]


def _whole_groups(
    groups: Array, y: Array, shares: Sequence[float], rng: np.random.Generator
) -> list[Array]:
    """Each part's places. In a random order, a group joins the part most short of its classes."""
    _, group = np.unique(groups, return_inverse=True)
    sizes = np.column_stack([np.bincount(group, y == label) for label in (1, -1)])
    due = np.outer(shares, np.maximum(sizes.sum(axis=0), 1))
    held, parts = np.zeros_like(due), np.zeros(len(sizes), int)
    for k in rng.permutation(len(sizes)):
        own = sizes[k] > 0
        parts[k] = np.argmin((held / due)[:, own].min(axis=1))
        held[parts[k]] += sizes[k]
    if not held.all():
        raise InputError(
            f"Each class needs rows in at least {len(shares)} groups, so that whole groups can be "
            "held out. Add groups or choose other classes."
        )
    return [np.flatnonzero(parts[group] == k) for k in range(len(shares))]


def _even(places: Array, y: Array, rng: np.random.Generator) -> Array:
    a, b = (rng.permutation(places[y[places] == label]) for label in (1, -1))
    return np.sort(np.r_[a[: len(b)], b[: len(a)]])


def _normal(shape: str, y: Array, rng: np.random.Generator) -> Array:
    mean, root = _NORMAL_SHAPES[shape]
    return np.outer(y, mean) + rng.normal(size=(len(y), 2)) @ root


def _crossing(y: Array, rng: np.random.Generator) -> Array:
    place, noise = rng.spawn(2)
    x = place.uniform(-1, 3, len(y))
    return np.column_stack([x, y * x + 0.1 * noise.normal(size=len(y))])


def _moons(y: Array, rng: np.random.Generator) -> Array:
    place, noise = rng.spawn(2)
    angle = place.uniform(0, np.pi, len(y))
    return y[:, None] * _arc(angle) + _MOON_NOISE * noise.normal(size=(len(y), 2))


def _arc(angle: Array) -> Array:
    return 1.5 * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])


def _loops(y: Array, start: float) -> Array:
    i = start + np.arange(len(y)) // 2
    a = np.column_stack([1 + 1.5 * np.cos(i), 0.5 + 0.5 * np.sin(3 * i)])
    b = np.column_stack([-1 + 0.8 * np.cos(2 * i), -0.3 + 1.2 * np.sin(5 * i)])
    return np.where(y[:, None] > 0, a, b)


_RANDOM_SHAPES: dict[str, Callable[[Array, np.random.Generator], Array]] = {
    "blobs": partial(_normal, "blobs"),
    "clouds": partial(_normal, "clouds"),
    "crossing": _crossing,
    "moons": _moons,
}


def plane_classes(shape: str, per_class: int, seed: int) -> Labelled:
    """Points in the plane, of A and B in turn. Asking for more keeps the earlier ones.

    `shape` is "blobs", "clouds", "crossing", "moons" or "loops". The last has no noise: it steps
    along two closed curves, from a start that the seed sets.
    """
    y = np.tile([1, -1], per_class)
    if shape == "loops":
        return Labelled.of(_loops(y, 1000.0 * seed), y)
    return Labelled.of(_RANDOM_SHAPES[shape](y, np.random.default_rng(seed)), y)


def best_decision(shape: str, X: Array) -> Array | None:
    """Positive where class A is truly the likelier. None for a shape with no known density."""
    if shape in _NORMAL_SHAPES:
        mean, root = _NORMAL_SHAPES[shape]
        return X @ np.linalg.solve(root.T @ root, mean)
    if shape == "crossing":
        return X[:, 0] * X[:, 1]
    if shape != "moons":
        return None
    arc = _arc((np.arange(16) + 0.5) * np.pi / 16)
    exponents = [cdist(side * arc, X, "sqeuclidean") / (2 * _MOON_NOISE**2) for side in (1, -1)]
    a, b = (np.log(np.exp(e.min(axis=0) - e).sum(axis=0)) - e.min(axis=0) for e in exponents)
    return a - b


def normal_clusters(n_rows: int, n_inputs: int = 32, seed: int = 0) -> Labelled:
    """Overlapping normal clusters, each labelled by its centre's side of a random plane.

    This is the design of Musicant's NDC data. The clusters depend on the seed, not on `n_rows`.
    """
    design, membership, noise = np.random.default_rng(seed).spawn(3)
    centres = design.uniform(-50, 50, (_N_CLUSTERS, n_inputs))
    roots = design.uniform(0, 20, (_N_CLUSTERS, n_inputs, n_inputs))
    shares = design.uniform(size=_N_CLUSTERS)
    heights = centres @ design.normal(size=n_inputs)
    labels = np.where(heights > np.median(heights), 1, -1)

    cluster = membership.choice(_N_CLUSTERS, n_rows, p=shares / shares.sum())
    X = noise.normal(size=(n_rows, n_inputs))
    for k in range(_N_CLUSTERS):
        members = cluster == k
        X[members] = centres[k] + X[members] @ roots[k]
    return Labelled.of(X, labels[cluster])
