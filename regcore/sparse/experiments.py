"""Held-out comparisons: with the plain fit, across settings, and with the paper's rivals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression

from regcore.base.validation import Array
from regcore.data.design import N_FOLDS, Design, design_of
from regcore.data.scores import rms
from regcore.sparse import rivals
from regcore.sparse.pacing import Stage
from regcore.sparse.row_sparse import (
    Solution,
    newton,
    reweighted,
    row_norms,
    weighted_problem,
)
from regcore.sparse.scaled_fit import Standardised
from regcore.sparse.self_paced import SelfPacedRegressor
from regcore.sparse.svr_head import SvrHead

Settings = Mapping[str, Any]  # parameters of SelfPacedRegressor
SELECTORS = ("SPM_RS", "CSFS", "LSG21", "SLRR", "RSR", "all")


@dataclass(frozen=True)
class Split:
    """Rows to learn from, and rows to be judged on."""

    train: Standardised
    test_X: Array
    test_Y: Array

    def predicted(self, settings: Settings) -> Array:
        return self.train.fit(SelfPacedRegressor(**settings)).predict(self.test_X)


@dataclass(frozen=True)
class Score:
    """The held-out rows' targets and predictions, and each target's scores in its own units."""

    actual: Array
    predicted: Array
    correlation: Array
    rmse: Array
    median_error: Array

    @property
    def acc(self) -> float:
        """The paper's measure: the average correlation coefficient."""
        return float(self.correlation.mean())


def plain(settings: Settings) -> dict[str, Any]:
    """The same settings without self-pacing: the L2,1 fit to every row."""
    unpaced = {"final_share": 1.0, "n_stages": 1, "weighting": "hard", "start": "median"}
    return {**settings, **unpaced}


def unnamed(X: Array, Y: Array) -> Design:
    """The design of bare arrays."""
    inputs = [f"x{j + 1}" for j in range(X.shape[1])]
    targets = [f"y{k + 1}" for k in range(Y.shape[1])]
    return design_of(X, Y, inputs, targets, rows=np.arange(len(X)) + 1)


def folds(design: Design, n_folds: int = N_FOLDS, sound_Y: Array | None = None) -> list[Split]:
    """The design's folds, each encoded and scaled on its training rows.

    They are tested on `sound_Y`, if the design's own targets have planted outliers.
    """
    Y, splits = design.y if sound_Y is None else sound_Y, []
    for train, test in design.folds(n_folds):
        fold = design.split(train, test, scale=False)
        splits.append(Split(Standardised.of(fold.X, fold.y), fold.X_test, Y[test]))
    return splits


def correlations(Y: Array, predicted: Array) -> Array:
    """Pearson's r for each target; 0 where either side is constant."""

    def unit(values: Array) -> Array:
        offsets = values - values[0]
        offsets = offsets - offsets.mean(axis=0)
        length = np.hypot.reduce(offsets, axis=0)
        return np.divide(offsets, length, out=np.zeros_like(offsets), where=length > 0)

    return np.sum(unit(Y) * unit(predicted), axis=0)


def score(splits: Sequence[Split], predicted: Sequence[Array], *, pooled: bool = True) -> Score:
    """Correlations are averaged over the splits. So is the RMSE, as in Compare, unless `pooled`."""
    pairs = [(split.test_Y, guess) for split, guess in zip(splits, predicted, strict=True)]
    actual, guessed = (np.vstack(each) for each in zip(*pairs, strict=True))
    parts = [(actual, guessed)] if pooled else pairs
    return Score(
        actual,
        guessed,
        np.mean([correlations(Y, guess) for Y, guess in pairs], axis=0),
        np.mean([rms((Y - guess).T) for Y, guess in parts], axis=0),
        np.median(np.abs(actual - guessed), axis=0),
    )


def held_out(splits: Sequence[Split], settings: Settings) -> Score:
    """Fit afresh on each split, and score."""
    return score(splits, [split.predicted(settings) for split in splits])


@dataclass(frozen=True)
class Validation:
    """Each split's median miss, in target sds. Wrong rows among those scored cannot sway it.

    `refitted` is that of the kept columns with no penalty: least squares on the admitted rows, or
    the SVR.
    """

    errors: Array
    refitted: Array


def validation(splits: Sequence[Split], settings: Settings) -> Validation:
    """Fit afresh on each split."""
    found = []
    for split in splits:
        train, model = split.train, SelfPacedRegressor(**settings)
        X, Y = train.units.scaled(split.test_X), train.units.scaled_y(split.test_Y)
        predicted = refitted = model.fit(train.X, train.Y).predict(X)
        if (kept := model.get_support()).any() and model.head == "linear":
            plain = LinearRegression().fit(train.X[:, kept], train.Y, model.weights_)
            refitted = plain.predict(X[:, kept])
        found.append([np.median(np.abs(Y - each), axis=0).mean() for each in (predicted, refitted)])
    return Validation(*np.array(found).T)


def selections(train: Standardised, settings: Settings) -> Iterator[Array]:
    """The feature mask of each of SELECTORS. The rivals keep as many features as the plain fit."""
    linear = {**settings, "head": "linear"}
    yield SelfPacedRegressor(**linear).fit(train.X, train.Y).get_support()
    csfs = SelfPacedRegressor(**plain(linear)).fit(train.X, train.Y)
    kept = csfs.get_support()
    yield kept

    def strongest(W: Array) -> Array:
        return np.isin(np.arange(len(W)), np.argsort(-row_norms(W))[: kept.sum()])

    X, Y, _, _ = weighted_problem(train.X, train.Y, np.ones(len(train.X)))
    alpha, n_targets = csfs.history_[0].alpha, Y.shape[1]
    # With one target there is no graph and no lower rank, so both are the plain fit.
    differ = kept.any() and n_targets > 1
    yield strongest(rivals.lsg21(X, Y, alpha)) if differ else kept
    yield strongest(rivals.slrr(X, Y, alpha, (n_targets + 1) // 2)) if differ else kept
    own_alpha = csfs.alpha_ratio * rivals.rsr_alpha_max(X)
    yield strongest(rivals.rsr(X, own_alpha)) if kept.any() else kept
    yield np.ones_like(kept)


def rival_predictions(split: Split, settings: Settings) -> Iterator[tuple[Array, int]]:
    """For each of SELECTORS, the same SVR's predictions and the number of features it was given."""
    train, model = split.train, SelfPacedRegressor(**settings)
    for support in selections(train, settings):
        head = SvrHead(train.X, train.Y, support, model.C, model.epsilon, model.gamma_factor)
        yield train.units.y(head.predict(train.units.scaled(split.test_X))), support.sum()


def both_solvers(train: Standardised, stage: Stage) -> tuple[Solution, Solution, float]:
    """One stage's sparse fit from scratch by Newton and by reweighting, and the true minimum."""
    G, Q, _, _ = weighted_problem(train.X, train.Y, stage.weights)
    usual = SelfPacedRegressor()
    fast = newton(G, Q, stage.alpha, usual.tol, usual.max_iter)
    paper = reweighted(G, Q, stage.alpha, usual.tol, usual.max_iter)
    return fast, paper, float(newton(G, Q, stage.alpha, 1e-10, 20, fast.W).objectives.min())
