"""The page's generated data, and the curves that scikit-learn does not give directly."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import enet_path

from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.scores import rms

LAMBDAS = np.array([float(f"{each:.2g}") for each in np.geomspace(100, 0.001, 61)])
TRUE_SLOPES = {"sparse": [2, -1.5, 1, *[0] * 17], "dense": [0.5, -0.5] * 10, "two": [2, 0.3]}
_TURN = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])


@dataclass(frozen=True)
class Plane:
    """Normal inputs of sd 1, any two with correlation 0.3, and noise of sd 1.5 on the target."""

    slopes: Array

    def truth(self, X: Array) -> Array:
        return X @ self.slopes

    def draw(self, n_rows: int, *seed: int) -> tuple[Array, Array]:
        normal = np.random.default_rng(seed).normal(size=(n_rows, len(self.slopes) + 2))
        X = 0.7**0.5 * normal[:, 2:] + 0.3**0.5 * normal[:, :1]
        return X, self.truth(X) + 1.5 * normal[:, 1]


def path(X: Array, y: Array, mix: float) -> Array:
    """The coefficients, with a row for each input and a column for each of `LAMBDAS`."""
    centred = X - X.mean(axis=0), y - y.mean()
    return enet_path(*centred, l1_ratio=mix, alphas=LAMBDAS, precompute=True, max_iter=10_000)[1]


def errors_along(rows: Design, mix: float, scale: bool) -> Array:
    """RMS errors shaped (fold, training or validation, λ)."""
    errors = []
    for fold in (rows.split(*places, scale=scale) for places in rows.folds()):
        slopes, parts = path(fold.X, fold.y, mix).T, ((fold.X, fold.y), (fold.X_test, fold.y_test))
        misses = (slopes @ (X - fold.X.mean(axis=0)).T + fold.y.mean() - y for X, y in parts)
        errors.append([fold.units.y_scale * rms(each) for each in misses])
    return np.array(errors)


def penalty(slopes: Array, mix: float) -> float:
    return mix * np.abs(slopes).sum() + (1 - mix) / 2 * slopes @ slopes


def equal_penalty(slopes: Array, mix: float) -> Array:
    """Rows x and y of the pairs of coefficients that cost as much as `slopes`."""
    cost, linear = penalty(slopes, mix), mix * np.abs(_CIRCLE).sum(axis=0)
    return _CIRCLE * 2 * cost / (linear + np.sqrt(linear**2 + 2 * (1 - mix) * cost) + 1e-300)


def equal_error(X: Array, best: Array, slopes: Array) -> Array:
    """Rows x and y of the ellipse round least squares' `best` that passes through `slopes`."""
    spreads, axes = np.linalg.eigh(covariance := np.cov(X.T))
    radius = np.sqrt(abs((slopes - best) @ covariance @ (slopes - best)))
    return best[:, None] + radius * (axes / np.sqrt(spreads.clip(1e-9))) @ _CIRCLE
