"""From a question about a table to the rows and folds that every method is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import BaseCrossValidator, KFold, StratifiedKFold, TimeSeriesSplit
from sklearn.preprocessing import StandardScaler

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_magnitude
from regcore.data.series import regular_series
from regcore.data.windows import usable_windows
from regcore.svm import labels
from regcore.tables import columns
from regcore.tables.table import counted, quoted

NUMBER, CLASSES, SERIES = "number", "classes", "series"
ROW_ORDER = ""
MAX_ROWS, MAX_CELLS, MAX_INPUTS = 100_000, 5_000_000, 500
WINDOWS = (3, 7, 14)
FEWEST_STEPS, _ROWS_PER_FOLD = 60, 3
_ALIKE = 0.5


@dataclass(frozen=True)
class Question:
    """What to predict from what. `time` is None if the rows may be shuffled."""

    task: str
    target: str
    inputs: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # +1, then −1
    time: str | None = None  # a column, or ROW_ORDER
    n_folds: int = 5


@dataclass(frozen=True, eq=False)
class Study:
    """The usable rows, in time order if there is one. A series' inputs are its past values."""

    question: Question
    X: Array
    y: Array
    remarks: tuple[str, ...] = ()
    whole_block: bool = False  # the inputs are neighbouring columns, and no class is set aside

    @property
    def ordered(self) -> bool:
        return self.question.time is not None

    @cached_property
    def folds(self) -> list[tuple[Array, Array]]:
        """(training rows, test rows) of each fold."""
        return list(self.splitter(self.question.n_folds, len(self.y)).split(self.X, self.y))

    @property
    def test_to_train(self) -> float:
        return sum(len(test) for _, test in self.folds) / sum(len(rows) for rows, _ in self.folds)

    def splitter(self, n_folds: int, n_rows: int) -> BaseCrossValidator:
        """In time order, the later half is tested in stretches, each on what came before it."""
        if self.ordered:
            return TimeSeriesSplit(n_folds, test_size=n_rows // (2 * n_folds))
        kind = StratifiedKFold if self.question.task == CLASSES else KFold
        return kind(n_folds, shuffle=True, random_state=0)

    def at_most(self, rows: Array, limit: int) -> Array:
        """The latest `limit` of these rows, or a fixed random choice that keeps classes' shares."""
        if self.ordered or len(rows) <= limit:
            return rows[-limit:]
        shuffled = np.random.default_rng(0).permutation(rows)
        if self.question.task == CLASSES:
            shuffled = shuffled[np.argsort(self.y[shuffled], kind="stable")]
        return np.sort(shuffled[np.linspace(0, len(rows) - 1, limit).round().astype(int)])

    @cached_property
    def neighbours_are_alike(self) -> bool:
        """Whether a row's miss foretells the next row's, as it does in a time series."""
        if self.ordered or self.question.task != NUMBER:
            return False
        X, y = StandardScaler().fit_transform(self.X[:5000]), self.y[:5000]
        misses = y - LinearRegression().fit(X, y).predict(X)
        if misses.std() <= 1e-9 * y.std():
            return False
        return bool(misses[1:] @ misses[:-1] > _ALIKE * misses @ misses)


def study_of(frame: pd.DataFrame, question: Question) -> Study:
    """The rows that can answer the question, or an `InputError` that says why there are none."""
    study = _series(frame, question) if question.task == SERIES else _table(frame, question)
    check_magnitude(study.X)
    check_magnitude(study.y)
    if not np.ptp(study.y):
        raise InputError(
            f"{quoted(question.target)} has one value in every usable row, so there is nothing "
            "to predict. Choose another target."
        )
    return study


def _table(frame: pd.DataFrame, question: Question) -> Study:
    remarks, inputs = [], list(question.inputs)
    if question.time:
        if untimed := int(frame[question.time].isna().sum()):
            remarks.append(f"Left out {counted(untimed, 'row')} with no time.")
        frame = frame.dropna(subset=question.time).sort_values(question.time, kind="stable")
    others = [name for name in columns.numeric_columns(frame) if name != question.target]
    whole_block = any(others[k : k + len(inputs)] == inputs for k in range(len(others)))
    if question.task == CLASSES:
        whole_block &= frame[question.target].nunique() == 2
        frame = _signed(frame, question)
    rows = columns.numeric_rows(frame, [*inputs, question.target])
    X, y, gaps = rows.values[:, :-1], rows.values[:, -1], rows.describe_gaps()
    _check_size(y, question)

    every = Study(question, X, y)
    kept = every.at_most(np.arange(len(y)), min(MAX_ROWS, MAX_CELLS // len(inputs)))
    if len(kept) < len(y):
        which = "the latest" if every.ordered else "a random"
        remarks.append(f"This uses {which} {len(kept):,} of the {len(y):,} usable rows.")
        _check_size(y[kept], question)
    return Study(question, X[kept], y[kept], tuple(filter(None, [gaps, *remarks])), whole_block)


def _signed(frame: pd.DataFrame, question: Question) -> pd.DataFrame:
    """Without the rows of other classes, and with the target as ±1 or a gap."""
    classes = labels.classes_of(frame, question.target)
    signs = np.select([classes == name for name in question.classes], [1.0, -1.0], np.nan)
    signed = frame[list(question.inputs)].copy()
    signed[question.target] = signs
    return signed[np.isfinite(signs) | classes.isna()]


def _check_size(y: Array, question: Question) -> None:
    n_folds = question.n_folds
    if len(y) < (needed := _ROWS_PER_FOLD * n_folds):
        raise InputError(
            f"{n_folds} folds need at least {needed} complete rows, and these columns have "
            f"{len(y)}. Add rows, or leave out inputs that have gaps."
        )
    for label, name in zip((1, -1), question.classes, strict=False):
        if (count := int(np.sum(y == label))) < n_folds:
            raise InputError(
                f"{n_folds} folds need at least {n_folds} rows of each class, and {quoted(name)} "
                f"has {count}. Add rows, or choose other classes."
            )


def _series(frame: pd.DataFrame, question: Question) -> Study:
    series = regular_series(frame, question.target, question.time or None)
    if len(series.values) >= FEWEST_STEPS:
        windows = usable_windows(series.values, max(WINDOWS), 1)
        if len(windows.y) >= FEWEST_STEPS - max(WINDOWS):
            return Study(question, windows.X, windows.y, series.notes)
    raise InputError(
        f"Comparing forecasts needs at least {FEWEST_STEPS} steps with few gaps between them. "
        "Use a longer series, or order it by another column."
    )
