"""Cross-validation folds of the training rows, each standardised on its own training part."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.scaling import standardisation

N_FOLDS = 3


@dataclass(frozen=True)
class Fold:
    """Rows to fit and rows to check, and the standardisation that they have been through."""

    X: Array
    y: Array
    X_check: Array
    y_check: Array
    mean: Array  # of the inputs, and then of the target
    scale: Array

    def scaled(self, X: Array) -> Array:
        """Other rows, in the fold's units."""
        return (X - self.mean[:-1]) / self.scale[:-1]

    def error(self, predicted: Array) -> float:
        """The RMS error on the rows to check, in the target's original units."""
        return float(self.scale[-1] * np.sqrt(np.mean((predicted - self.y_check) ** 2)))

    def accuracy(self, scores: Array) -> float:
        """The percentage of the rows to check whose score has the sign of their label."""
        return float(100 * np.mean((scores > 0) == (self.y_check > 0)))


def folds_of(X: Array, y: Array, *, standardise: bool, classes: bool = False) -> list[Fold]:
    """With `classes`, y holds ±1, which every fold has both of and which is not standardised."""
    if (min(np.sum(y > 0), np.sum(y < 0)) if classes else len(y)) < N_FOLDS:
        raise InputError(
            f"Cross-validation needs at least {N_FOLDS} training rows"
            f"{' of each class' * classes}. Add some."
        )
    splitter = (StratifiedKFold if classes else KFold)(N_FOLDS, shuffle=True, random_state=0)
    rows, folds = np.column_stack([X, y]), []
    scaled = np.r_[np.full(X.shape[1], standardise), standardise and not classes]
    for kept, held in splitter.split(X, y):
        mean, scale = np.where(scaled, standardisation(rows[kept]), [[0.0], [1.0]])
        fit, check = ((rows[part] - mean) / scale for part in (kept, held))
        folds.append(Fold(fit[:, :-1], fit[:, -1], check[:, :-1], check[:, -1], mean, scale))
    return folds
