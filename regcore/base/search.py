"""A grid search over settings, whose validation curves a page can draw."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import sem

from regcore.base.errors import InputError
from regcore.base.validation import Array

Grid = Mapping[str, Sequence[float]]
FoldScores = Callable[[dict[str, float]], ArrayLike]


def trials(grid: Grid, fold_scores: FoldScores) -> Iterator[Array | InputError]:
    """Each setting's score on each fold, or the reason why it could not be fitted."""
    for values in product(*grid.values()):
        try:
            yield np.atleast_1d(
                np.asarray(fold_scores(dict(zip(grid, values, strict=True))), float)
            )
        except InputError as refusal:
            yield refusal


@dataclass(frozen=True)
class Search:
    """Mean scores and their standard errors, with one axis for each setting of the grid."""

    grid: Grid
    mean: Array
    error: Array
    at: tuple[int, ...]  # of the best; a tie goes to the first

    @classmethod
    def of(
        cls, grid: Grid, results: Iterable[Array | InputError], higher_is_better: bool = False
    ) -> Self:
        """Summarise what `trials` gave."""
        results = list(results)
        shape = [len(values) for values in grid.values()]
        mean, error = np.array([_summary(result) for result in results]).T.reshape(2, *shape)
        if np.isnan(mean).all():
            refusals = (result for result in results if isinstance(result, InputError))
            raise next(refusals, InputError("No setting gave a finite score on these rows."))
        best = np.nanargmax(mean) if higher_is_better else np.nanargmin(mean)
        return cls(grid, mean, error, tuple(map(int, np.unravel_index(best, shape))))

    @property
    def best(self) -> dict[str, float]:
        return {key: self.grid[key][k] for key, k in zip(self.grid, self.at, strict=True)}

    def preferring(self, key: Callable[[dict[str, float]], Any]) -> Self:
        """At the settings with the least `key` of those within one standard error of the best."""
        close = np.argwhere(np.abs(self.mean - self.mean[self.at]) <= self.error[self.at])
        others = (replace(self, at=tuple(at)) for at in close.tolist())
        return min(others, key=lambda search: key(search.best))

    def curve(self, key: str) -> tuple[Array, Array]:
        """Mean and standard error along one setting, with the others at their best."""
        line = tuple(
            slice(None) if name == key else k for name, k in zip(self.grid, self.at, strict=True)
        )
        return self.mean[line], self.error[line]


def _summary(result: Array | InputError) -> tuple[float, float]:
    if isinstance(result, InputError) or not np.isfinite(result).all():
        return np.nan, np.nan
    return float(result.mean()), float(sem(result)) if len(result) > 1 else 0.0
