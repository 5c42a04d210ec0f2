"""Which of a table's own columns a model relies on, and how one of them moves its predictions."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.inspection import partial_dependence, permutation_importance

from regcore.answer.fitted import Fitted
from regcore.answer.held_out import HeldOut
from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.scores import TIE, Gap

MOST_SHUFFLED = 500  # inputs
_ROWS_PER_FOLD, _SHUFFLES_IN_ALL, _MOST_REPEATS, _BLOCKS = 400, 60, 5, 30
_ROWS_AVERAGED, _STOPS, _MOST_LEVELS, _ROUNDING = 200, 30, 20, 1e-9


class _OnCells(RegressorMixin, BaseEstimator):
    """A function of cells, as the fitted estimator that scikit-learn's inspections ask for."""

    def __init__(self, function: Callable[[Array], Array]) -> None:
        self.function = function

    def fit(self, X: Array, y: Array) -> Self:
        return self

    def predict(self, X: Array) -> Array:
        return self.function(np.asarray(X, float))

    def __sklearn_is_fitted__(self) -> bool:
        return True


def importances(held_out: HeldOut, report: Callable[[float], object]) -> pd.DataFrame:
    """The rise in held-out error when an input is shuffled. `report` is told the share done.

    Values move between all the held-out rows, as one fold may hold a single group or season.
    Errors in a number are absolute, as one mistyped target's square would hide every rise.
    """
    design, sample = held_out.rows, held_out.at_most(_ROWS_PER_FOLD)
    n_inputs, n_scored = len(design.inputs), 0
    if n_inputs > MOST_SHUFFLED:
        raise InputError(f"At most {MOST_SHUFFLED} inputs can be ranked. Choose fewer.")
    repeats = int(np.clip(_SHUFFLES_IN_ALL // n_inputs, 1, _MOST_REPEATS))

    def row_losses(cells: Array) -> Array:
        if not design.classes:
            return np.abs(sample.actual - sample.by_own_fit(Fitted.predict, cells))
        chances = held_out.calibration.chances(sample.by_own_fit(Fitted.scores, cells))
        return np.square(sample.is_of_class - chances).sum(axis=1) / 2

    def merits(model: _OnCells, cells: Array, _: Any = None) -> dict[str, float]:
        nonlocal n_scored
        n_scored += 1
        report(n_scored / (n_inputs * repeats + 1))
        totals = np.bincount(blocks, model.predict(cells))
        return {str(k): -total * len(totals) / len(cells) for k, total in enumerate(totals)}

    model, cells, blocks = _OnCells(row_losses), sample.rows.cells, _blocks(sample.rows)
    by_block = permutation_importance(
        model, cells, sample.rows.y, scoring=merits, n_repeats=repeats, random_state=0
    )
    rises = np.array([block.importances_mean for block in by_block.values()]).T
    least = max(TIE * np.median(row_losses(cells)), _ROUNDING * design.y.std())
    gaps = (Gap.between(rise, np.zeros_like(rise), rounding=least) for rise in rises)
    rows = [
        (name, gap.mean, gap.margin, gap.mean > gap.margin)
        for name, gap in zip(design.inputs, gaps, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["input", "rise", "margin", "matters"])
    return table.sort_values("rise", ascending=False, kind="stable", ignore_index=True)


def _blocks(rows: Design) -> Array:
    """Each row's place among sets that miss independently: stretches of time, or whole groups."""
    places = np.arange(len(rows.y))
    if rows.ordered:
        return places * min(_BLOCKS, len(places)) // len(places)
    return (places if rows.groups is None else pd.factorize(rows.groups)[0]) % _BLOCKS


def effect(train: Design, name: str, answer: Callable[[Array], Array]) -> tuple[Array, Array]:
    """Values of one input, and the `answer` if every row had each: (outputs, rows, values)."""
    if name not in train.inputs:
        raise InputError(f"The inputs are {', '.join(train.inputs)}; got {name!r}.")
    k = train.inputs.index(name)
    column = pd.Series(train.cells[:, k]).dropna()
    if not len(column):
        raise InputError("That input is blank in every training row. Choose another.")
    if name in train.levels:
        stops = np.sort(column.value_counts().index[:_MOST_LEVELS])
    elif column.nunique() <= _STOPS:
        stops = np.sort(column.unique())
    else:
        stops = np.linspace(column.quantile(0.01), column.quantile(0.99), _STOPS)
    rows = train.take(np.linspace(0, len(train.y) - 1, _ROWS_AVERAGED).astype(int))
    cells = (rows if len(train.y) > _ROWS_AVERAGED else train).cells
    curves = partial_dependence(
        _OnCells(answer), cells, [k], custom_values={k: stops}, method="brute", kind="individual"
    )["individual"]
    return np.array(train.levels[name])[
        stops.astype(int)
    ] if name in train.levels else stops, curves
