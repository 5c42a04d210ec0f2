"""The self-paced schedule: which rows each stage admits, and what it learns from them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from regcore.base.validation import Array
from regcore.sparse.row_sparse import Solution, alpha_max, weighted_problem

# (G, Q, alpha, the W of the stage before) -> the new W
Solver = Callable[[Array, Array, float, Array | None], Solution]


@dataclass(frozen=True)
class Stage:
    """One choice of rows, and the sparse fit to them."""

    losses: Array  # of every row under the model before, by which the rows were chosen
    age: float
    weights: Array
    alpha: float
    coef: Array  # (targets, features)
    intercept: Array
    objective: float  # J after the fit; it is comparable only at equal age and alpha
    n_iter: int
    converged: bool

    def predict(self, X: Array) -> Array:
        return X @ self.coef.T + self.intercept

    def losses_of(self, X: Array, Y: Array) -> Array:
        return np.sum((Y - self.predict(X)) ** 2, axis=1)


def age_for(losses: Array, share: float) -> float:
    """The age that admits `share` of the rows, two at least, and every row that ties with them."""
    count = min(max(round(share * len(losses)), 2), len(losses))
    hardest = np.partition(losses, count - 1)[count - 1]
    beyond = losses[losses > hardest]
    if not len(beyond):
        return float(hardest * (1 + 1 / len(losses))) or 1.0
    return float(max((hardest + beyond.min()) / 2, np.nextafter(hardest, np.inf)))


def weights_at(losses: Array, age: float, soft: bool) -> Array:
    """The row weights that minimise J for these losses."""
    return 1 - np.minimum(losses, age) / age if soft else (losses < age).astype(float)


def age_term(weights: Array, age: float, soft: bool) -> float:
    """The part of J that rewards admitting rows."""
    return age * float(np.sum(weights**2 / 2 - weights if soft else -weights))


def distances_from_median(Y: Array) -> Array:
    """The losses of a model that always answers with the median."""
    return np.sum((Y - np.median(Y, axis=0)) ** 2, axis=1)


def unheard_inputs(X: Array, weights: Array) -> Array:
    """The columns that are constant in the admitted rows, yet differ in two or more others."""
    admitted = X[weights > 0]
    constant = np.flatnonzero((admitted == admitted[0]).all(axis=0))
    return constant[np.sum(X[:, constant] != admitted[0, constant], axis=0) >= 2]


def paced(
    X: Array, Y: Array, losses: Array, shares: Array, ratio: float, soft: bool, solve: Solver
) -> Iterator[Stage]:
    """A stage for each share, starting from the ranking `losses`."""
    W = None
    for share in shares:
        age = age_for(losses, share)
        weights = weights_at(losses, age, soft)
        G, Q, x_mean, y_mean = weighted_problem(X, Y, weights)
        # A penalty fixed on all rows can exceed all that the easy rows have to offer.
        alpha = ratio * alpha_max(G, Q)
        solution = solve(G, Q, alpha, W)
        W = solution.W
        stage = Stage(
            losses=losses,
            age=age,
            weights=weights,
            alpha=alpha,
            coef=W.T,
            intercept=y_mean - x_mean @ W,
            objective=float(solution.objectives[-1]) + age_term(weights, age, soft),
            n_iter=solution.n_iter,
            converged=solution.converged,
        )
        yield stage
        losses = stage.losses_of(X, Y)
