"""The comparisons that the page draws. Long ones are generators, so that they can be dropped."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.class_weight import compute_sample_weight
from tensorly.regression import CPRegressor

from regcore.base.validation import Array
from regcore.tensors.splits import Split
from regcore.tensors.tensor_ridge import TensorRidge, TensorRidgeClassifier
from regcore.tensors.terms import Terms

Model = TensorRidge | TensorRidgeClassifier
_RIDGE_GRID = np.logspace(-3, 5, 17)
MANY_NEIGHBOURS = 10
NEGLIGIBLE_SHARE = 0.001  # of the strongest term


@dataclass(frozen=True)
class Settings:
    """The method's parameters. If `standardised`, they act as if X and y had deviation 1."""

    max_rank: int
    alpha: float
    beta: float
    standardised: bool = False
    class_weight: str | None = None

    def model(self, split: Split) -> Model:
        """An unfitted model. Scaling the penalties instead of the data keeps the data's units."""
        x, y = _deviations(split) if self.standardised else (1.0, 1.0)
        classifier = partial(TensorRidgeClassifier, class_weight=self.class_weight)
        kind = classifier if split.labelled else TensorRidge
        beta = self.beta * y**2 * (x / y) ** (1 / len(split.shape))
        return kind(max_rank=self.max_rank, alpha=self.alpha * x**2, beta=beta)


@dataclass(frozen=True)
class Outcome:
    """A fit's weights (one tensor for each target), held-out predictions and their `score`."""

    weights: Array
    intercepts: Array
    predictions: Array
    score: float


def score(split: Split, predictions: Array | float) -> float:
    """Held-out RMS error; or for classes the paper's measure, mean accuracy per class in %."""
    if not split.labelled:
        return float(np.sqrt(np.mean((predictions - split.y_test) ** 2)))
    right, sizes = np.bincount(split.y_test, predictions == split.y_test), np.bincount(split.y_test)
    return float(100 * np.mean(right[sizes > 0] / sizes[sizes > 0]))


def weight_error(weights: Array, truth: Array) -> float:
    """|W - truth| / |truth|, which is 1 for no weights at all."""
    return float(np.linalg.norm(weights - truth) / np.linalg.norm(truth))


def fitted(model: Model, split: Split) -> Model:
    """Fit to the training part. Whoever shows the fit reports `converged_`."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(split.X, split.y)


def predicted(X: Array, weights: Array, intercepts: Array | float, labelled: bool) -> Array:
    """What linear weights make of the samples: numbers, or class numbers if `labelled`."""
    rows = _flat(X)
    scores = rows @ weights.reshape(-1, rows.shape[1]).T + intercepts
    if not labelled:
        return scores[:, 0]
    return scores.argmax(axis=1) if scores.shape[1] > 1 else 1 * (scores[:, 0] > 0)


def outcome(split: Split, weights: Array, intercepts: Array | float) -> Outcome:
    """Judge linear weights on the held-out part."""
    predictions = predicted(split.X_test, weights, intercepts, split.labelled)
    weights = weights.reshape(-1, *split.shape)
    return Outcome(weights, np.atleast_1d(intercepts), predictions, score(split, predictions))


def judged(model: Model, split: Split) -> Outcome:
    """The outcome of a fitted model."""
    return outcome(split, model.coef_, model.intercept_)


def ridge(split: Split, alpha: float, class_weight: str | None = None) -> Outcome:
    """Ordinary ridge on the flattened samples; for classes, each against the rest."""
    targets = split.y
    if split.labelled:
        classes = np.unique(split.y)
        targets = np.where(split.y[:, None] == classes[int(len(classes) == 2) :], 1.0, -1.0)
    counts = compute_sample_weight(class_weight, split.y) if class_weight else None
    model = Ridge(alpha).fit(_flat(split.X), targets, counts)
    return outcome(split, model.coef_, model.intercept_)


def tuned_ridge(X: Array, y: Array) -> tuple[Array, float, float]:
    """Ridge's weights and intercept, and the penalty that leave-one-out validation prefers."""
    size = float(X.std(axis=0).mean()) or 1.0
    model = RidgeCV(_RIDGE_GRID).fit(_flat(X) / size, y)
    return model.coef_ / size, float(model.intercept_), float(model.alpha_) * size**2


def neighbours(split: Split, k: int) -> float:
    """The score of k nearest neighbours, or of all the training samples if there are fewer."""
    model = KNeighborsClassifier(min(k, len(split.y)), algorithm="brute")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        return score(split, model.fit(_flat(split.X), split.y).predict(_flat(split.X_test)))


def beta_path(
    split: Split, settings: Settings, betas: Iterable[float]
) -> Iterator[tuple[float, Array]]:
    """The score and the strengths (targets, terms) at each beta.

    Every fit starts afresh, because a deleted term never returns.
    """
    for beta in betas:
        model = fitted(replace(settings, beta=beta).model(split), split)
        yield judged(model, split).score, Terms(split.shape).strengths(model.history_.terms[-1])


def fold_scores(folds: Iterable[Split], settings: Settings) -> list[float]:
    """The score on each validation fold."""
    return [judged(fitted(settings.model(fold), fold), fold).score for fold in folds]


def contest(splits: Iterable[Split], settings: Settings) -> Iterator[list[float]]:
    """For each split, the accuracy of the method, ridge at the same alpha, 1-NN and 10-NN."""
    for split in splits:
        model = fitted(settings.model(split), split)
        plain = ridge(split, model.alpha, settings.class_weight)
        linear = [judged(model, split).score, plain.score]
        yield [*linear, neighbours(split, 1), neighbours(split, MANY_NEIGHBOURS)]


def rank_path(
    split: Split, settings: Settings, ranks: Iterable[int]
) -> Iterator[tuple[float, int]]:
    """The score and the rank found from each starting rank."""
    for rank in ranks:
        model = fitted(replace(settings, max_rank=rank).model(split), split)
        yield judged(model, split).score, int(model.history_.rank[-1].max())


def fixed_rank(
    split: Split, rank: int, penalty: float = 1.0, *, standardised: bool = False, **options: float
) -> tuple[Array, float, int]:
    """TensorLy's CPRegressor: its weights, intercept, and how many terms are not negligible.

    It fits no intercept itself, so it is given centred data.
    """
    X, y, x_mean, y_mean = split.X, split.y, split.X.mean(axis=0), split.y.mean()
    x_unit, y_unit = _deviations(split) if standardised else (1.0, 1.0)
    model = CPRegressor(rank, reg_W=penalty, random_state=0, verbose=0, **options)
    # Its stopping rule divides by the weights' norm, which a large penalty takes to 0.
    with np.errstate(invalid="ignore", divide="ignore"):
        model.fit((X - x_mean) / x_unit, (y - y_mean) / y_unit)
    weights = model.weight_tensor_ * y_unit / x_unit
    strengths = Terms(split.shape).strengths(np.vstack(model.cp_weight_[1]).T)
    if weights.ndim == 2:
        strengths = np.linalg.svdvals(weights)
    in_use = np.count_nonzero(strengths > NEGLIGIBLE_SHARE * strengths.max())
    return weights, float(y_mean - np.vdot(weights, x_mean)), int(in_use)


def objective_parts(model: Model) -> tuple[Array, Array, Array]:
    """For each target: the squared residuals, |W|² and the sum of the columns' lengths."""
    stack = model.history_.terms[-1]
    squares = (model.coef_.reshape(len(stack), -1) ** 2).sum(axis=1)
    lengths = np.linalg.norm(stack, axis=-1).sum(axis=1)
    misfit = model.history_.objective[-1] - model.alpha * squares - model.beta * lengths
    return np.maximum(misfit, 0), squares, lengths


def _deviations(split: Split) -> tuple[float, float]:
    """One scale for all the cells, as a scale for each would spoil a low rank; and y's."""
    x = float(np.sqrt(split.X.var(axis=0).mean()))
    return x or 1.0, 1.0 if split.labelled else float(split.y.std()) or 1.0


def _flat(X: Array) -> Array:
    return X.reshape(len(X), -1)
