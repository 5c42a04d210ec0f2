"""The rows that can answer a question about a table, and their division into folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import model_selection

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data import scores
from regcore.data.encoding import Encoder, Levels, cells_of
from regcore.data.new_rows import as_levels, matching_columns
from regcore.data.scaling import Units
from regcore.tables.table import quoted

NUMBER, CLASSES, SERIES = "number", "classes", "series"
N_FOLDS = 5
_LEAST_SHARE = 0.02  # of an even share of a sample, which no class falls below


@dataclass(frozen=True, eq=False)
class Design:
    """What `prepare` returns, and its docstring describes. `cells` are as in encoding.py."""

    cells: Array
    y: Array
    inputs: list[str]
    target: Any  # a name; or a list of them, and then y has a column for each
    rows: Array  # their numbers in the table, from 1; 0 for a point that is not in one
    task: str = NUMBER
    classes: tuple[str, ...] = ()
    levels: Levels = field(default_factory=dict)
    ordered: bool = False  # in time
    groups: Array | None = None
    others: Array | None = None  # the cells of rows whose class was not chosen
    adjacent: bool = False  # the inputs are neighbouring columns of numbers
    fill: bool = True
    balanced: bool = False  # each class counts alike, in fits and in errors
    notes: tuple[str, ...] = ()
    unused: Mapping[str, str] = field(default_factory=dict)
    arguments: Mapping[str, Any] = field(default_factory=dict)  # of `prepare`, to make it again

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.inputs, self.levels, self.cells)

    @cached_property
    def X(self) -> Array:
        return self.encoder.transform(self.cells)

    @property
    def features(self) -> list[str]:
        return self.encoder.features

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.cells).any())

    def table(self) -> pd.DataFrame:
        """The inputs as the table had them."""
        columns = dict(zip(self.inputs, self.cells.T, strict=True))
        for name, known in self.levels.items():
            columns[name] = np.array(known)[columns[name].astype(int)]
        return pd.DataFrame(columns)

    def transform(self, frame: pd.DataFrame) -> Array:
        """The features of other rows, encoded as `X` is."""
        return self.encoder.transform(self.cells_in(frame))

    def cells_in(self, frame: pd.DataFrame) -> Array:
        """The cells of another table, whose columns may differ in order and letter case."""
        matched = matching_columns(frame, self.inputs, self.levels).copy()
        for name, known in self.levels.items():
            matched[name] = as_levels(matched[name], known)
        return cells_of(matched, self.inputs, self.levels)

    def named(self, labels: Array) -> Array:
        """The class that each label, or each row's scores, stands for."""
        return np.array(self.classes)[self.class_places(labels)]

    def class_places(self, labels: Array) -> Array:
        """The same, as places in `classes`. With two classes, a score's sign will do."""
        if labels.ndim > 1:
            return labels.argmax(axis=1)
        return (labels <= 0 if len(self.classes) == 2 else labels).astype(int)

    def confusion(self, predicted: Array) -> Array:
        """The confusion matrix of these rows' predicted labels, in the order of `classes`."""
        places = self.class_places(self.y), self.class_places(predicted)
        return scores.confusion(*places, len(self.classes))

    @property
    def measure(self) -> str:
        """What `Split.error` is called."""
        if not self.classes:
            return "RMS error"
        return "balanced error" if self.balanced else "misclassified"

    @property
    def fingerprint(self) -> tuple:
        """All that a fit to these rows, or to their folds, depends on."""
        return self.cells, self.y, self.groups, self.ordered, self.balanced

    def take(self, places: Array) -> Self:
        """Only these rows."""
        groups = None if self.groups is None else self.groups[places]
        return replace(
            self, cells=self.cells[places], y=self.y[places], rows=self.rows[places], groups=groups
        )

    def at_most(self, limit: int | None, places: Array | None = None) -> Array:
        """The latest `limit` places, or a fixed random choice that keeps the classes' shares.

        A class that would all but vanish from the choice keeps more than its share.
        """
        places = np.arange(len(self.y)) if places is None else places
        if limit is None or len(places) <= limit:
            return places
        if self.ordered:
            return places[-limit:]
        shuffled = np.random.default_rng(0).permutation(places)
        if not self.classes:
            return np.sort(_evenly(shuffled, limit))
        shuffled = shuffled[np.argsort(self.y[shuffled], kind="stable")]
        _, firsts, sizes = np.unique(self.y[shuffled], return_index=True, return_counts=True)
        least = int(np.ceil(_LEAST_SHARE * limit / len(sizes)))
        scarce = np.repeat(sizes * limit < least * len(places), sizes)
        spared = shuffled[scarce & (np.arange(len(places)) - np.repeat(firsts, sizes) < least)]
        return np.sort(np.r_[spared, _evenly(shuffled[~scarce], max(limit - len(spared), 0))])

    def folds(self, n_folds: int = N_FOLDS, seed: int = 0) -> list[tuple[Array, Array]]:
        """Each fold's training and test places: by time, by group, by class, or else shuffled.

        In time order, the later half is tested in stretches, each after its training rows, which
        leave out any group that is in the stretch. There are fewer than `n_folds` if the rows, the
        groups or the smallest class are too few.
        """
        shuffled = {
            "n_splits": min(n_folds, self.most_folds),
            "shuffle": True,
            "random_state": seed,
        }
        if self.most_folds < 2:
            raise InputError(self._too_few())
        if self.ordered:
            n_splits = shuffled["n_splits"]
            size = len(self.y) // (2 * n_splits)
            stretches = model_selection.TimeSeriesSplit(n_splits, test_size=size).split(self.cells)
            return [(self._of_other_groups(past, test), test) for past, test in stretches]
        if self.groups is not None:
            stratified, plain = model_selection.StratifiedGroupKFold, model_selection.GroupKFold
            splitter = (stratified if self.classes else plain)(**shuffled)
        else:
            stratified, plain = model_selection.StratifiedKFold, model_selection.KFold
            splitter = (stratified if self.classes else plain)(**shuffled)
        return list(splitter.split(self.cells, self.y, self.groups))

    def _of_other_groups(self, past: Array, test: Array) -> Array:
        if self.groups is None:
            return past
        if not len(others := past[~np.isin(self.groups[past], self.groups[test])]):
            raise InputError(
                "The groups are too few to test later ones on earlier ones. Add more, or split by "
                "group alone."
            )
        return others

    @cached_property
    def class_sizes(self) -> dict[str, int]:
        labels = (1, -1) if len(self.classes) == 2 else range(len(self.classes))
        return {
            name: int(np.sum(self.y == k)) for name, k in zip(self.classes, labels, strict=True)
        }

    @cached_property
    def most_folds(self) -> int:
        limits = [len(self.y) // 2 if self.ordered else len(self.y), *self.class_sizes.values()]
        return min(limits if self.groups is None else [*limits, len(np.unique(self.groups))])

    def split(
        self,
        train: ArrayLike | None = None,
        test: ArrayLike | None = None,
        *,
        seed: int = 0,
        scale: bool = True,
        max_rows: int | None = None,
    ) -> "Split":
        """Training and held-out rows, given as masks or places; by default, the last of the folds.

        Given one part, the other is all the remaining rows. With `scale`, the features and a number
        target are standardised on the training rows. `max_rows` limits each part.
        """
        if train is None and test is None:
            train, test = self.folds(seed=seed)[-1]
        every = np.arange(len(self.y))
        given = [every[np.asarray(part)] for part in (train, test) if part is not None]
        if len(given) == 1:
            given.insert(0 if train is None else 1, np.delete(every, given[0]))
        kept, held_out = (self.take(self.at_most(max_rows, part)) for part in given)
        if absent := [name for name, size in kept.class_sizes.items() if not size]:
            raise InputError(
                f"No training row is of the class {quoted(absent[0])}. If the rows are sorted by "
                "class and not by time, let them be shuffled."
            )
        units = Units.unchanged(kept.X.shape[1])
        if scale:
            units = Units.of(kept.X, None if self.classes else kept.y)
        return Split(kept, held_out, units)

    def _too_few(self) -> str:
        for name, size in self.class_sizes.items():
            if size < 2:
                return (
                    f"Each class needs at least 2 rows, so that some can be held out, and "
                    f"{quoted(name)} has {size}. Add rows, or choose other classes."
                )
        what = "rows" if self.groups is None else "groups"
        return f"There are too few {what} to hold some out. Add more."


@dataclass(frozen=True, eq=False)
class Split:
    """Training and held-out rows. `X`, `y`, `X_test` and `y_test` are in the units of the fit."""

    train: Design
    test: Design
    units: Units

    @cached_property
    def X(self) -> Array:
        return self.units.scaled(self.train.X)

    @cached_property
    def y(self) -> Array:
        return self._scaled(self.train.y)

    @cached_property
    def X_test(self) -> Array:
        return self.encoded(self.test.cells)

    @cached_property
    def y_test(self) -> Array:
        return self._scaled(self.test.y)

    def encoded(self, cells: Array) -> Array:
        """Any rows' cells, as a model fitted to `X` takes them."""
        return self.units.scaled(self.train.encoder.transform(cells))

    def predict(self, model: Any, frame: pd.DataFrame | None = None) -> Array:
        """A fitted model's answers in the table's own terms, for new or else the held-out rows."""
        X = self.X_test if frame is None else self.encoded(self.train.cells_in(frame))
        predicted = model.predict(X)
        return self.train.named(predicted) if self.train.classes else self.units.y(predicted)

    def error(self, model: Any) -> float:
        """A fitted model's held-out RMS error in the target's units, or its share misclassified.

        If the design is `balanced`, that share is taken in each class, and averaged.
        """
        if not len(self.test.y):
            raise InputError("No row is held out, so there is no error. Train on fewer rows.")
        return self.error_of(model.predict(self.X_test))

    def error_of(self, predicted: Array) -> float:
        """The same, from its predictions for `X_test`."""
        if self.train.classes:
            return scores.error(self.test.y, predicted, classes=True, balanced=self.train.balanced)
        return scores.error(self.test.y, self.units.y(predicted))

    def _scaled(self, y: Array) -> Array:
        return y if self.train.classes else self.units.scaled_y(y)


def _evenly(places: Array, count: int) -> Array:
    return places[np.linspace(0, len(places) - 1, count).round().astype(int)]


def design_of(
    X: Array,
    y: Array,
    inputs: Sequence[str],
    target: Any = "y",
    *,
    rows: Array | None = None,
    classes: Sequence[str] = (),
) -> Design:
    """The design of complete arrays, such as generated ones."""
    numbers = np.zeros(len(y), int) if rows is None else rows
    return Design(X, y, list(inputs), target, numbers, CLASSES if classes else NUMBER, (*classes,))
