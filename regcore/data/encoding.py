"""From a table's inputs to features: gaps are filled, and categories become columns of 0 and 1.

In between, rows are held as *cells*: the numbers first, with NaN for a gap, and then each category
as the place of its value among the column's levels.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from regcore.base.validation import Array
from regcore.data.roles import as_text

MAX_LEVELS = 20
BLANK, OTHER = "(blank)", "(other)"
UNSEEN = -1

Levels = Mapping[str, Sequence[str]]


def levels_of(column: pd.Series) -> list[str]:
    """A gap is a level of its own."""
    return sorted(as_text(column).fillna(BLANK).unique())


def cells_of(frame: pd.DataFrame, inputs: Sequence[str], levels: Levels) -> Array:
    """The cells of the columns `inputs`, of which those in `levels` come last."""
    numbers = frame[[name for name in inputs if name not in levels]].to_numpy(
        float, na_value=np.nan
    )
    codes = (
        pd.Index(known).get_indexer(as_text(frame[name]).fillna(BLANK))
        for name, known in levels.items()
    )
    return np.column_stack([np.where(np.isinf(numbers), np.nan, numbers), *codes])


@dataclass(frozen=True, eq=False)
class Encoder:
    """Learns from the training `cells` alone. Plain, complete numbers pass through untouched."""

    inputs: Sequence[str]
    levels: Levels
    cells: Array

    def transform(self, cells: Array) -> Array:
        numbers, codes = np.hsplit(cells, [self.n_numbers])
        if np.isnan(numbers).any():
            numbers = self._imputer.transform(numbers)
        if not self.levels:
            return numbers
        if not len(cells):
            return np.empty((0, len(self.features)))
        return np.hstack([numbers, self._one_hot.transform(codes)])

    def unseen(self, cells: Array) -> Array:
        """Which cells are gaps in a number, or levels that no training row has."""
        found = np.isnan(cells)
        for k in range(self.n_numbers, len(self.inputs)):
            found[:, k] = ~np.isin(cells[:, k], self.cells[:, k])
        return found

    @property
    def n_numbers(self) -> int:
        return len(self.inputs) - len(self.levels)

    @cached_property
    def features(self) -> list[str]:
        """Each feature's name, such as "age" or "district = north"."""
        return [name if level is None else f"{name} = {level}" for name, level in self._origins]

    @cached_property
    def sources(self) -> list[str]:
        """The input that each feature comes from."""
        return [name for name, _ in self._origins]

    @cached_property
    def _origins(self) -> list[tuple[str, str | None]]:
        origins: list[tuple[str, str | None]] = [(n, None) for n in self.inputs[: self.n_numbers]]
        for k, (name, known) in enumerate(self.levels.items()):
            seen, rare = self._one_hot.categories_[k], self._one_hot.infrequent_categories_[k]
            common = seen if rare is None else np.setdiff1d(seen, rare)
            origins += [(name, known[int(code)]) for code in common]
            if rare is not None:
                origins.append((name, OTHER))
        return origins

    @cached_property
    def _imputer(self) -> SimpleImputer:
        imputer = SimpleImputer(strategy="median", keep_empty_features=True)
        return imputer.fit(self.cells[:, : self.n_numbers])

    @cached_property
    def _one_hot(self) -> OneHotEncoder:
        encoder = OneHotEncoder(
            handle_unknown="infrequent_if_exist", max_categories=MAX_LEVELS, sparse_output=False
        )
        return encoder.fit(self.cells[:, self.n_numbers :])
