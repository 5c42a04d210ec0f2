"""One fold of the paper's ten-fold cross-validation, on a multi-target table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.svm import SVR

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.claims import datasets
from regcore.data.preparing import prepare
from regcore.sparse import experiments
from regcore.sparse.datasets import with_outliers
from regcore.sparse.experiments import SELECTORS, Split, correlations, unnamed
from regcore.sparse.scaled_fit import Standardised
from regcore.svm.features import rbf

N_FOLDS, N_INNER_FOLDS = 10, 5
OUTLIER_SHARE, OUTLIER_RATIOS = 0.2, (0.3, 0.1)
HEADS = ("linear", "svr")


@dataclass(frozen=True)
class Grid:
    """The values of `alpha_ratio`, `gamma_factor` and `C` that every selector may choose from."""

    ratios: Sequence[float]
    gammas: Sequence[float]
    costs: Sequence[float]


def load(path: Path, n_inputs: int, n_targets: int) -> tuple[Array, Array]:
    """X, with nominal inputs one-hot, and Y."""
    frame = datasets.table(path)
    if frame.shape[1] != n_inputs + n_targets:
        raise InputError(
            f"{path.name} should have {n_inputs} inputs and then {n_targets} targets, but has "
            f"{frame.shape[1]} columns. Use Mulan's copy."
        )
    inputs, targets = list(frame)[:n_inputs], list(frame)[n_inputs:]
    design = prepare(frame, targets, inputs, time=False, group=False, fill=False)
    return design.X, design.y


def svr_scores(X: Array, Y: Array, test_X: Array, test_Y: Array, grid: Grid) -> Array:
    """The aCC in % of `SvrHead` at each gamma and C. Its targets share one kernel matrix here."""
    variance = X.var(axis=0).sum()
    if not variance:
        return np.zeros(len(grid.gammas) * len(grid.costs))
    scores = []
    for gamma in grid.gammas:
        kernel, across = (rbf(rows, X, gamma / variance) for rows in (X, test_X))
        for C in grid.costs:
            with config_context(assume_finite=True, skip_parameter_validation=True):
                fits = [SVR(kernel="precomputed", C=C).fit(kernel, y) for y in Y.T]
            predicted = [across[:, fit.support_] @ fit.dual_coef_[0] for fit in fits]
            scores.append(correlations(test_Y, np.transpose(predicted)).mean())
    return 100 * np.array(scores)


def selectors_on_fold(X: Array, Y: Array, fold: int, grid: Grid) -> dict[str, dict[str, Any]]:
    """For each selector and each setting, the aCC within the training rows and on the test rows."""
    split = experiments.folds(unnamed(X, Y), N_FOLDS)[fold]
    train, test_X = split.train, split.train.units.scaled(split.test_X)
    inner = unnamed(train.X, train.Y).folds(N_INNER_FOLDS)
    scored: dict[bytes, tuple[Array, Array]] = {}  # selectors often agree

    def scores(support: Array) -> tuple[Array, Array]:
        if support.tobytes() not in scored:
            Z, T = train.X[:, support], train.Y
            within = np.mean([svr_scores(Z[a], T[a], Z[b], T[b], grid) for a, b in inner], axis=0)
            outside = svr_scores(Z, T, test_X[:, support], split.test_Y, grid)
            scored[support.tobytes()] = within, outside
        return scored[support.tobytes()]

    supports = [experiments.selections(train, {"alpha_ratio": ratio}) for ratio in grid.ratios]
    found = np.array([list(map(scores, each)) for each in supports])
    return {
        name: {"inner": found[:, k, 0].ravel(), "test": found[:, k, 1].ravel()}
        for k, name in enumerate(SELECTORS)
    }


def honest(scores: dict[str, Any]) -> float:
    """The test score of the setting that did best within the training rows."""
    return float(scores["test"][np.argmax(scores["inner"])])


def tuned_on_test(scores: dict[str, Any]) -> float:
    return float(np.max(scores["test"]))


def outliers_on_fold(X: Array, Y: Array, fold: int) -> dict[str, float]:
    """The aCC on sound test rows, with and without pacing, after spoiling training targets."""
    train, test = unnamed(X, Y).folds(N_FOLDS)[fold]
    spoilt, _ = with_outliers(Y[train], OUTLIER_SHARE, seed=fold)
    inner = experiments.folds(unnamed(X[train], spoilt), N_INNER_FOLDS)
    outer = Split(Standardised.of(X[train], spoilt), X[test], Y[test])
    paced = {"final_share": 1 - OUTLIER_SHARE, "head": "linear", "C": 1.0}
    fits = {"paced": paced, "plain": experiments.plain(paced)}
    chosen = {
        name: max(
            ({**settings, "alpha_ratio": ratio} for ratio in OUTLIER_RATIOS),
            key=lambda tried: experiments.held_out(inner, tried).acc,
        )
        for name, settings in fits.items()
    }
    return {
        f"{name} {head}": 100 * experiments.held_out([outer], {**chosen[name], "head": head}).acc
        for name, head in product(fits, HEADS)
    }
