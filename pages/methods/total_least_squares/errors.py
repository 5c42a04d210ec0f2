"""The controls that say how large the errors of each column are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pages import kit
from regcore.base.validation import Array
from regcore.lines.datasets import NoisyRelation
from regcore.tables import columns

_NONE = " "  # no column can have this name, as the reader trims names


@dataclass(frozen=True)
class AssumedErrors:
    """For each variable an sd, and for the first input a correlation: a number or a column."""

    sds: list[float | str]
    correlation: float | str = 0.0
    stated: bool = True

    @property
    def columns(self) -> list[str]:
        return [entry for entry in (*self.sds, self.correlation) if isinstance(entry, str)]

    def arrays(self, column_values: Array) -> tuple[Array, Array]:
        """The sds and correlations, given the values of `columns` in their order."""
        values, n_rows = iter(column_values.T), len(column_values) if self.columns else 1
        table = np.column_stack(
            [
                next(values) if isinstance(entry, str) else np.full(n_rows, entry)
                for entry in (*self.sds, self.correlation)
            ]
        )
        return table[:, :-1], np.repeat(table[:, -1:], len(self.sds) - 1, axis=1)


def choose_errors(
    source: kit.Data, frame: pd.DataFrame, names: list[str], truth: NoisyRelation | None
) -> AssumedErrors:
    """Draw the controls for the errors of the columns `names`, whose last is the target."""
    spare = [name for name in columns.numeric_columns(frame) if name not in names]
    guesses = [columns.guess_uncertainty(frame, name) for name in names]
    guesses = [guess if guess in spare else None for guess in guesses]
    modes = {"ratio": "A ratio", "typed": "Typed"}
    if spare and (source.uploaded or any(guesses)):
        modes["columns"] = "Columns"
    mode = kit.choice(
        "errors",
        "Errors that the fit assumes",
        modes,
        "columns" if all(guesses) else "ratio",
        buttons=True,
        help="A ratio of 1 is the paper's method. Another ratio, or one typed uncertainty per "
        "column, gives Deming regression. Uncertainties point by point give York's fit.",
        per_data=True,
    )
    if mode == "ratio":
        ratio = kit.slider(
            "ratio",
            "Assumed σy / σx" if len(names) == 2 else "Assumed target / input error",
            0.01,
            100.0,
            1.0,
            log=True,
            help="How much larger the target's errors are than the inputs', in the data's own "
            "units. At 1 residuals are perpendicular; at 100 they are all but vertical.",
            per_data=True,
        )
        return AssumedErrors([*[1.0] * (len(names) - 1), ratio], stated=False)

    sds: list[float | str] = []
    for k, (name, guess) in enumerate(zip(names, guesses, strict=True)):
        label, column = f"Uncertainty (1 sd) of {kit.code(name)}", _NONE
        if mode == "columns":
            options = {_NONE: "One typed value"} | {other: other for other in spare}
            column = kit.choice(f"sd_from:{name}", label, options, guess, per_data=True)
        if column == _NONE:
            known = (truth.y_sd if k == len(names) - 1 else truth.x_sd) if truth else None
            sds.append(kit.number(f"sd:{name}", label, known, low=0, help="0 means exact."))
        else:
            sds.append(column)
    if None in sds:
        kit.notice("Type each uncertainty. Until then the fit assumes equal errors.")
        return AssumedErrors([1.0] * len(names), stated=False)
    return AssumedErrors(sds, _correlation(frame, spare, mode) if len(names) == 2 else 0.0)


def _correlation(frame: pd.DataFrame, spare: list[str], mode: str) -> float | str:
    label = "Correlation of the errors"
    usable = [name for name in spare if frame[name].abs().max() < 1] if mode == "columns" else []
    if usable:
        options = {_NONE: "One value"} | {name: name for name in usable}
        guess = columns.guess_correlation(frame)
        column = kit.choice(
            "corr_from", label, options, guess if guess in usable else None, per_data=True
        )
        if column != _NONE:
            return column
    return kit.slider(
        "corr",
        label,
        -0.99,
        0.99,
        0.0,
        step=0.01,
        help="Not 0 when x and y share a source of error, as ratios with one denominator do.",
        per_data=True,
    )
