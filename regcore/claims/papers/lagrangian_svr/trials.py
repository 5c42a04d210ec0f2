"""Lagrangian against standard SVR on generated data: the dual, the time and the error."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from sklearn.datasets import make_friedman1
from sklearn.svm import SVR

from regcore.base.validation import Array
from regcore.data.scaling import standardisation
from regcore.data.scores import rms
from regcore.svm.curves import NoisyCurve
from regcore.svm.features import rbf
from regcore.svm.loss_comparison import C_GRID, Settings

DUAL_POINTS, TEST_ROWS = 60, 2000
EPSILONS = (0.0, 0.1, 0.2)
# The same C smooths the two models differently. At these their test errors are close.
SETTINGS = {"curve": Settings(), "friedman": Settings(C=100, C_standard=10, gamma=0.03)}
_ENOUGH_SECONDS = 0.05


def dual_differences(C: float, seeds: range) -> list[float]:
    """How far the primal's fit is from that of the dual, solved under u ≥ 0 and nothing else."""
    settings, differences = Settings(C=C, center_y=False), []
    for seed in seeds:
        X, y = NoisyCurve("tilted").draw(DUAL_POINTS, seed)
        H = rbf(X, X, settings.gamma) + 1
        root = cholesky(np.eye(2 * len(y)) / C + np.block([[H, -H], [-H, H]]))
        u, _ = nnls(root, solve_triangular(root, np.r_[y, -y] - settings.epsilon, trans="T"))
        dual = H @ np.subtract(*u.reshape(2, -1))
        differences.append(float(np.abs(settings.lagrangian().fit(X, y).predict(X) - dual).max()))
    return differences


def race(problem: str, n_rows: int, seed: int) -> dict[str, dict[str, float]]:
    """Each solver's CPU seconds, kernel included, and its test error.

    "standard" has the same kernel as the Lagrangian solvers: the same low-rank features on the
    curve, and on Friedman's function the exact one, through libsvm.
    """
    X, y = _drawn(problem, n_rows, seed)
    train, settings = (X[:n_rows], y[:n_rows]), SETTINGS[problem]
    fits: dict[str, Callable[[], Any]] = {
        "iteration": lambda: settings.lagrangian(solver="lagrangian", max_rank=n_rows).fit(*train),
        "newton": lambda: settings.lagrangian(max_rank=n_rows).fit(*train),
        "standard": lambda: settings.standard(*train),
    }
    if problem == "curve":
        libsvm = SVR(C=settings.C_standard, epsilon=settings.epsilon, gamma=settings.gamma)
        fits["libsvm"] = lambda: libsvm.fit(*train)
    found = {}
    for name, fit in fits.items():
        model, seconds = _timed(fit)
        error = float(rms(model.predict(X[n_rows:]) - y[n_rows:]))
        found[name] = {"seconds": seconds, "error": error}
    return found


def tuned_errors(noise: str, n_points: int, seeds: range) -> list[Array]:
    """For each seed, the Lagrangian model's RMS distance from the true curve, then standard SVR's.

    Each takes the C and epsilon that do best on a second noisy sample of the same size.
    """
    curve, line = NoisyCurve(noise=noise), np.linspace(-3, 3, 200)[:, None]
    grid = [Settings(epsilon=epsilon).with_cost(C) for epsilon in EPSILONS for C in C_GRID]
    errors = []
    for seed in seeds:
        X, y = curve.draw(n_points, seed)
        X_check, y_check = curve.draw(n_points, seed, stream=1)
        predicted = np.array([each.predictions(X, y, np.vstack([X_check, line])) for each in grid])
        best = rms(predicted[..., :n_points] - y_check).argmin(axis=0)
        errors.append(rms(predicted[best, [0, 1], n_points:] - curve.truth(line)))
    return errors


def _drawn(problem: str, n_rows: int, seed: int) -> tuple[Array, Array]:
    """Training rows, and then test rows."""
    if problem == "curve":
        return NoisyCurve().draw(n_rows + TEST_ROWS, seed)
    table = np.column_stack(make_friedman1(n_rows + TEST_ROWS, noise=1, random_state=seed))
    mean, scale = standardisation(table[:n_rows])
    table = (table - mean) / scale
    return table[:, :-1], table[:, -1]


def _timed(fit: Callable[[], Any]) -> tuple[Any, float]:
    """The model, and the mean time of enough fits for a coarse clock to measure."""
    start, model, count = time.thread_time(), fit(), 1
    while (seconds := time.thread_time() - start) < _ENOUGH_SECONDS:
        model, count = fit(), count + 1
    return model, seconds / count
