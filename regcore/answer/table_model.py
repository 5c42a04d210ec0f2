"""A method that is fitted to a table, and all that can be asked of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from regcore.answer import explaining
from regcore.answer.fitted import Fitted
from regcore.answer.held_out import HeldOut
from regcore.answer.outside import doubts
from regcore.answer.uncertainty import LEVEL
from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.design import SERIES, Design, Split
from regcore.data.new_rows import with_predictions
from regcore.data.series import regular_series
from regcore.tables.writing import spreadsheet_csv

OUTSIDE, NOTE = "outside training", "note"
_ALL = -1


@dataclass(frozen=True, eq=False, repr=False)
class TableModel:
    """Predictions come from a fit to all the rows, and all that judges them from fits to folds.

    `fit_to(places)` fits to some of the design's rows. Each fit is made when it is first needed.
    """

    design: Design
    folds: Sequence[tuple[Array, Array]]
    fit_to: Callable[[Array], Fitted]
    _fits: dict[int, Fitted] = field(default_factory=dict)

    @property
    def estimator(self) -> Any:
        return self.fit().estimator

    @property
    def split(self) -> Split:
        return self.fit().split

    def predict(self, frame: pd.DataFrame) -> Array:
        """The target's value, or the class's name, for each row of a table with the same inputs."""
        return self.split.predict(self.estimator, frame)

    def predict_table(self, frame: pd.DataFrame, level: float = LEVEL) -> pd.DataFrame:
        """The table, after columns that give each row's prediction and say how far to trust it.

        A number gets a conformal interval at `level`, and classes get calibrated probabilities.
        A row outside the training rows is flagged, with the reason. For a series, the table holds
        its past, and the result is one row for the next step.
        """
        if not 0 < level < 1:
            raise InputError(f"level must be between 0 and 1; got {level!r}.")
        frame, cells = self.new_cells(frame)
        usable = self.can_predict(cells)
        outside, notes = doubts(self.split.train, cells)
        notes[~usable] = "no prediction, as inputs are missing"
        # By place, as a frame's own index may repeat.
        table = pd.DataFrame(self._answers(cells[usable], level), np.flatnonzero(usable))
        table = table.reindex(range(len(cells))).assign(**{OUTSIDE: outside, NOTE: notes})
        plain = frame.reset_index(drop=True)
        return with_predictions(plain, plain.index, dict(table.items())).set_axis(frame.index)

    def save_predictions(self, frame: pd.DataFrame, path: str | PathLike[str]) -> None:
        """Write `predict_table(frame)` as a CSV file that a spreadsheet opens safely."""
        Path(path).write_bytes(spreadsheet_csv(self.predict_table(frame)))

    def held_out_rows(self) -> pd.DataFrame:
        """Each row's actual value and its prediction by a fit to other rows, the worst first."""
        return self.held_out.table.copy()

    def importances(self, report: Callable[[float], object] = lambda done: None) -> pd.DataFrame:
        """Each `input`, the `rise` ± `margin` in held-out error if shuffled, and if it `matters`.

        The error is the mean absolute error, or for classes the Brier score of the probabilities.
        """
        return explaining.importances(self.held_out, report)

    def effect(self, name: str) -> pd.DataFrame:
        """The partial dependence: the mean prediction if every row had each value of one input."""
        values, curves = self.curves(name)
        outputs = list(self.design.classes) or [self.design.target]
        return pd.DataFrame(curves.mean(axis=1).T, pd.Index(values, name=name), outputs)

    def curves(self, name: str) -> tuple[Array, Array]:
        answer = self._chances if self.design.classes else self.fit().predict
        return explaining.effect(self.split.train, name, answer)

    def fit(self) -> Fitted:
        """The fit to all the rows."""
        return self._kept(_ALL, np.arange(len(self.design.y)))

    def fold_fits(self) -> Iterator[Fitted]:
        """One at a time, and kept, so that a caller can show progress, stop and go on."""
        for k, (train, _) in enumerate(self.folds):
            yield self._kept(k, train)

    @cached_property
    def held_out(self) -> HeldOut:
        tests = [test for _, test in self.folds]
        folds = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
        return HeldOut(self.design.take(np.concatenate(tests)), folds, list(self.fold_fits()))

    def new_cells(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, Array]:
        """The rows to answer, and their cells."""
        if self.design.task != SERIES:
            return frame, self.design.cells_in(frame)
        asked = self.design.arguments
        time = asked["time"] if isinstance(asked["time"], str) else None
        series, window = regular_series(frame, asked["target"], time), asked["window"]
        if len(latest := series.values[-window:]) < window or np.isnan(latest).any():
            raise InputError(f"A forecast needs the series' last {window} values, with no gap.")
        when = series.clock.written(np.array([len(series.values) + asked["horizon"] - 1]))
        return pd.DataFrame({time or "row": when}), latest[None]

    def can_predict(self, cells: Array) -> Array:
        gaps = np.isnan(cells)
        usable = ~(gaps.all(axis=1) if self.design.fill else gaps.any(axis=1))
        if not usable.any():
            raise InputError("No new row has the inputs that a prediction needs. Fill them in.")
        return np.asarray(usable)

    def _kept(self, fold: int, places: Array) -> Fitted:
        if fold not in self._fits:
            self._fits[fold] = self.fit_to(places)
        return self._fits[fold]

    def _answers(self, cells: Array, level: float) -> dict[str, Array]:
        predicted = self.fit().predict(cells)
        answers = {f"predicted {self.design.target}": predicted}
        if classes := self.design.classes:
            names = (f"probability of {name}" for name in classes)
            return answers | dict(zip(names, self._chances(cells).T, strict=True))
        width, share = self.held_out.interval(level).reach(predicted), f"{100 * level:g}%"
        return answers | {f"{share} low": predicted - width, f"{share} high": predicted + width}

    def _chances(self, cells: Array) -> Array:
        return self.held_out.calibration.chances(self.fit().scores(cells))
