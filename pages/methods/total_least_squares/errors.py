"""The controls that say how large the errors of each column are."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pages import kit
from pages.methods.total_least_squares.declaration import CORRELATION, RATIO
from regcore.data.roles import Columns
from regcore.lines.datasets import NoisyRelation

_NONE = " "  # no column can have this name, as the reader trims names


@dataclass(frozen=True)
class AssumedErrors:
    """For each variable an sd, and for the first input a correlation: a number or a column."""

    sds: list[float | str]
    correlation: float | str = 0.0
    stated: bool = True  # they are real uncertainties, not only a ratio

    @property
    def columns(self) -> list[str]:
        return [entry for entry in (*self.sds, self.correlation) if isinstance(entry, str)]


def errors_at(frame: Any, rows: np.ndarray, sds: list, correlation: float | str) -> dict:
    """Arguments for `fit`. Each sd and the correlation is a number, or else a column's name."""
    given = [frame[e].loc[rows - 1] if isinstance(e, str) else [e] for e in (*sds, correlation)]
    table = np.column_stack(np.broadcast_arrays(*given)).astype(float)
    xy_corr = table[:, -1:].repeat(len(sds) - 1, axis=1)
    return {"x_sd": table[:, :-2], "y_sd": table[:, -2], "xy_corr": xy_corr}


def choose_errors(source: kit.Data, names: list[str], truth: NoisyRelation | None) -> AssumedErrors:
    """Draw the controls for the errors of the columns `names`, whose last is the target."""
    spare = [] if truth else [name for name in source.columns.numeric if name not in names]
    guesses = [source.columns.uncertainty(name) if spare else None for name in names]
    guesses = [guess if guess in spare else None for guess in guesses]
    modes = {"ratio": "A ratio", "typed": "Typed"}
    if spare and (source.uploaded or any(guesses)):
        modes["columns"] = "Columns"
    why = (
        "A ratio of 1 is the paper's method. Another ratio, or one typed uncertainty per column, "
        "gives Deming regression. Uncertainties point by point give York's fit."
    )
    label, usual = "Errors that the fit assumes", "columns" if all(guesses) else "ratio"
    mode = kit.choice("errors", label, modes, usual, buttons=True, help=why, per_data=True)
    if mode == "ratio":
        label = "Assumed σy / σx" if len(names) == 2 else "Assumed target / input error"
        return AssumedErrors([*[1.0] * (len(names) - 1), RATIO.draw(label=label)], stated=False)

    sds: list[float | str] = []
    for name, guess in zip(names, guesses, strict=True):
        label, sd = f"Uncertainty (1 sd) of {kit.code(name)}", _NONE
        if mode == "columns":
            options = {_NONE: "One typed value"} | {other: other for other in spare}
            sd = kit.choice(f"sd_from:{name}", label, options, guess, per_data=True)
        if sd == _NONE:
            known = (truth.y_sd if name == names[-1] else truth.x_sd) if truth else None
            sd = kit.number(f"sd:{name}", label, known, low=0, help="0 means exact.")
        sds.append(sd)
    if None in sds:
        kit.notice("Type each uncertainty. Until then the fit assumes equal errors.")
        return AssumedErrors([1.0] * len(names), stated=False)
    if len(names) > 2:
        return AssumedErrors(sds)
    column = _correlation_column(source.columns, spare) if mode == "columns" else _NONE
    return AssumedErrors(sds, CORRELATION.draw() if column == _NONE else column)


def _correlation_column(columns: Columns, spare: list[str]) -> str:
    if not (usable := kit.derived(_within_one, columns, spare)):
        return _NONE
    options = {_NONE: "One value"} | {name: name for name in usable}
    guess = columns.correlation if columns.correlation in usable else None
    return kit.choice("corr_from", CORRELATION.label, options, guess, per_data=True)


def _within_one(columns: Columns, names: list[str]) -> list[str]:
    return [name for name in names if columns.frame[name].abs().max() < 1]
