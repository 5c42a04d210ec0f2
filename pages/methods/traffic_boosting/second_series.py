"""Forecasts of a second file's series by the model on screen."""

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data.preview import show_reading
from pages.kit.export.new_rows import NEW_ROWS
from pages.methods.traffic_boosting.problem import Problem, timed
from regcore import InputError
from regcore.data.series import guess_time, regular_series, time_columns
from regcore.tables import columns
from regcore.tables.table import counted, quoted
from regcore.tables.writing import spreadsheet_csv
from regcore.traffic.forecasts import Backtest, applied

_PREVIEWED_ROWS = 5


def show(problem: Problem, trial: Backtest) -> None:
    """A picker for the file, its last forecasts, and a button for them all."""
    kit.caption(
        "Bring a second series, in the same units and steps. The model on screen forecasts each "
        f"of its values, and {counted(problem.recipe.horizon, 'step')} past its end."
    )
    upload = kit.file_slot("New rows", NEW_ROWS)
    if upload:
        try:
            _forecast(problem, trial, upload.frame)
        except InputError as error:
            kit.notice(str(error), "problem")
    show_reading(upload, [NEW_ROWS])


def _forecast(problem: Problem, trial: Backtest, frame: pd.DataFrame) -> None:
    value, time = _columns(problem, frame)
    series = regular_series(frame, value, time)
    windows, found = applied(trial.fitted, problem.recipe, series.values)
    forecasts = {problem.method: found["boosted"], problem.baseline: found["ar"]}
    table = problem.with_residuals(windows.y, forecasts, value)
    table = timed(table, series, windows.at, time or "row")

    order = quoted(time) if time else "the rows"
    kit.caption(
        " ".join([f"It forecasts {quoted(value)}, in the order of {order}.", *series.notes])
    )
    steps = series.clock.interval, problem.series.clock.interval
    if time and problem.time_column and steps[0] != steps[1]:
        kit.notice(f"Its steps are {steps[0]} apart, and the model's {steps[1]}.", "caution")
    preview = table.tail(_PREVIEWED_ROWS).loc[:, ~table.columns.duplicated()]
    st.dataframe(preview, hide_index=True, placeholder="", alt="The last forecasts")
    label = f"Forecasts for {counted(len(table), 'step')}"
    kit.download_file("new_predictions.csv", label, lambda: spreadsheet_csv(table))


def _columns(problem: Problem, frame: pd.DataFrame) -> tuple[str, str | None]:
    """The first file's columns, where this one has them too, or else the usual guesses."""
    time = problem.time_column if problem.time_column in time_columns(frame) else guess_time(frame)
    others = frame.drop(columns=time) if time else frame
    if problem.name in columns.numeric_columns(others):
        return problem.name, time
    return columns.guess_target(others), time
