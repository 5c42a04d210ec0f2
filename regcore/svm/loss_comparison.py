"""Lagrangian against standard SVR: outliers and kinds of noise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from scipy.special import ndtri

from regcore.base.validation import Array
from regcore.data.scores import rms
from regcore.svm.curves import NOISES, NoisyCurve
from regcore.svm.lagrangian_svr import LagrangianSVR
from regcore.svm.squared_tube import soft
from regcore.svm.standard_svr import StandardSVR

C_GRID = np.logspace(-2, 3, 6)
_OUTLYING = 5  # robust standard deviations of the residuals


@dataclass(frozen=True)
class Settings:
    """Both models' parameters. They share all but C."""

    C: float = 10.0
    C_standard: float = 10.0
    epsilon: float = 0.1
    kernel: str = "rbf"
    gamma: float = 1.0
    center_y: bool = True

    def lagrangian(self, **solver_options: Any) -> LagrangianSVR:
        """The paper's model, not yet fitted."""
        return LagrangianSVR(C=self.C, center_y=self.center_y, **self._shared, **solver_options)

    def standard(self, X: Array, y: Array) -> StandardSVR:
        """The baseline, fitted."""
        return StandardSVR(C=self.C_standard, **self._shared).fit(X, y)

    def predictions(self, X: Array, y: Array, at: Array) -> Array:
        """Fit both to (X, y). The Lagrangian model's predictions are row 0, here and below."""
        return np.array([self.lagrangian().fit(X, y).predict(at), self.standard(X, y).predict(at)])

    def with_cost(self, C: float) -> "Settings":
        """The same, with one C for both."""
        return replace(self, C=C, C_standard=C)

    @property
    def _shared(self) -> dict[str, Any]:
        return {"epsilon": self.epsilon, "kernel": self.kernel, "gamma": self.gamma}


def losses(residuals: Array, epsilon: float) -> Array:
    """What each model pays for a residual, per unit of its C."""
    excess = soft(residuals, epsilon)
    return np.array([excess**2 / 2, np.abs(excess)])


def multiplier_laws(
    C: float, C_standard: float, epsilon: float, reach: float
) -> tuple[Array, Array, Array]:
    """Residuals out to `reach` or more, and each model's multiplier there: a ramp and a step."""
    residuals = np.array([-reach - epsilon, -epsilon, -epsilon, epsilon, epsilon, reach + epsilon])
    step = C_standard * np.array([-1, -1, 0, 0, 1, 1])
    return residuals, C * soft(residuals, epsilon), step


def lone_outlier(residuals: Array) -> int | None:
    """The row with the largest residual, if that is far beyond the others' scatter."""
    size = np.abs(residuals)
    worst = int(size.argmax())
    scatter = np.median(size) / ndtri(0.75)
    return worst if len(size) >= 10 and size[worst] > _OUTLYING * scatter > 1e-6 else None


def noise_trials(
    settings: Settings, curve: NoisyCurve, n_points: int, seeds: range
) -> Iterator[Array]:
    """Both models' RMS distance from the true curve, for each of `NOISES` and each seed in turn.

    Each model takes the C of `C_GRID` that does best on a second noisy sample of the same size.
    """
    grid = np.linspace(-3, 3, 200)[:, None]
    for noise, seed in product(NOISES, seeds):
        noisy = replace(curve, noise=noise)
        X, y = noisy.draw(n_points, seed)
        X_check, y_check = noisy.draw(n_points, seed, stream=2)
        at = np.vstack([X_check, grid])
        predicted = np.array([settings.with_cost(C).predictions(X, y, at) for C in C_GRID])
        best = rms(predicted[..., :n_points] - y_check).argmin(axis=0)
        yield rms(predicted[best, [0, 1], n_points:] - curve.truth(grid))
