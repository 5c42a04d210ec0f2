"""An estimator with the encoding and scaling of the rows that it was fitted to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import gen_batches

from regcore.base.validation import Array
from regcore.data.design import Split

_BATCH = 5000  # rows; a kernel method compares each with every training row
_SMALLEST_CHANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Fitted:
    """Its methods take cells, as in encoding.py, so a category is one column."""

    estimator: Any
    split: Split

    def predict(self, cells: Array) -> Array:
        """The target's value in the table's units, or the class's name."""
        predicted, train = self._in_batches(self.estimator.predict, cells), self.split.train
        return train.named(predicted) if train.classes else self.split.units.y(predicted)

    def scores(self, cells: Array) -> Array:
        """A classifier's evidence for each of the design's classes, on any scale."""
        classes, scores = np.array(self.split.train.classes), np.empty((len(cells), 0))
        if hasattr(self.estimator, "decision_function"):
            scores = self._in_batches(self.estimator.decision_function, cells)
        elif hasattr(self.estimator, "predict_proba"):
            chances = self._in_batches(self.estimator.predict_proba, cells)
            scores = np.log(chances.clip(_SMALLEST_CHANCE))
        if scores.ndim == 1:
            return np.c_[scores, -scores]
        if scores.shape[1] != len(classes):  # so its verdict is all that there is to go on
            return (self.predict(cells)[:, None] == classes).astype(float)
        # Of two classes, the first is +1, which an estimator lists last.
        return scores[:, ::-1] if len(classes) == 2 else scores

    def _in_batches(self, method: Callable[[Array], Array], cells: Array) -> Array:
        batches = (self.split.encoded(cells[rows]) for rows in gen_batches(len(cells), _BATCH))
        return np.concatenate([method(X) for X in batches])
