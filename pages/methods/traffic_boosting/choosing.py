"""The controls that turn a table into one series, for both forecasters."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.kit.controls.grouping import Place
from pages.methods.traffic_boosting.declaration import ROW_ORDER
from regcore.base.validation import Array
from regcore.data import names
from regcore.data.roles import Columns, as_text
from regcore.data.series import (
    MAX_SEASONAL_STEPS,
    SUMMARIES,
    Series,
    regular_series,
    series_labels,
)
from regcore.tables.table import listed, quoted

# No column's name starts with a space, as the reader trims names.
_NEWEST_FIRST = " reversed"
_TIME_LIKE = r"(?i)\d{1,2}:\d\d|\d[-/.]\d+[-/.]\d|\b(?:19|20)\d\d\b|\d.*\b[A-Z]{3}\w*\b.*\d"


@dataclass(frozen=True)
class Rows:
    """Which rows of a table make the series, and how they are read."""

    name: str
    time: str | None = None  # the column that orders them
    backwards: bool = False
    kept: dict[str, Any] = field(default_factory=dict)  # the value that each label must have
    options: dict[str, Any] = field(default_factory=dict)  # for `regular_series`

    @property
    def are_plain(self) -> bool:
        """Whether `prepare` gives the same series from the whole table."""
        return not (self.backwards or self.kept or self.options)

    def read(self, frame: pd.DataFrame, **more: Any) -> Series:
        for label, value in self.kept.items():
            frame = frame[frame[label] == value]
        if self.backwards:
            frame = frame.set_axis(frame.index.max() - frame.index)[::-1]
        return regular_series(frame, self.name, self.time, **self.options, **more)

    def script(self, **more: Any) -> list[str]:
        """`read`, as lines that leave `series`."""
        lines = [f"frame = frame[frame[{label!r}] == {v!r}]" for label, v in self.kept.items()]
        if self.backwards:
            lines.append("frame = frame.set_axis(frame.index.max() - frame.index)[::-1]")
        options = "".join(f", {key}={value!r}" for key, value in (self.options | more).items())
        return [*lines, f"series = regular_series(frame, {self.name!r}, {self.time!r}{options})"]


@dataclass(frozen=True)
class Chosen:
    """A series, where it came from, and its axis of time."""

    source: kit.Data
    rows: Rows
    series: Series

    @property
    def values(self) -> Array:
        return self.series.values

    @property
    def name(self) -> str:
        return f"{self.rows.name}, increase" if self.series.from_counter else self.rows.name

    @property
    def time(self) -> str | None:
        return self.rows.time

    @property
    def time_name(self) -> str:
        return self.time or ("time step" if self.source.generated else "row")

    def times(self, positions: Array) -> Array:
        return self.series.clock.at(positions)

    def timed(self, table: pd.DataFrame, places: Array) -> pd.DataFrame:
        # Downloads take a first column called "row" for the numbers of the file's rows.
        taken = self.time == "row" or self.rows.backwards
        return timed(table, self.series, places, "row (time)" if taken else self.time_name)

    def time_axis(self, first: float, last: float, **more: object) -> fig.Figure:
        """An axis between two places in the series."""
        clock = self.series.clock
        title = f"{self.time_name} ({clock.zone})" if clock.zone else self.time_name
        span, kind = self.times(np.array([first, last])), "date" if clock.unit else "linear"
        return fig.axis(title) | {"range": span, "type": kind, "zeroline": False, **more}

    def when(self, place: int) -> str:
        clock = self.series.clock
        written = clock.written([place, place + 1])[0]
        return f"{written} {clock.zone}" if clock.zone else written


def timed(table: pd.DataFrame, series: Series, places: Array, name: str) -> pd.DataFrame:
    """`table` with the time of each of its rows in front."""
    times = pd.Series(series.clock.index(places), name=name)
    return pd.concat([times, table.reset_index(drop=True)], axis=1)


def read(source: kit.Data, rows: Rows, max_steps: int = MAX_SEASONAL_STEPS) -> Chosen:
    return Chosen(source, rows, kit.derived(_read, source.frame, rows, max_steps))


def _read(frame: pd.DataFrame, rows: Rows, max_steps: int) -> Series:
    return rows.read(frame, max_steps=max_steps)


def choose_series(source: kit.Data, more: Place) -> Chosen:
    """The columns, and in `more` the counter and the resampling."""
    columns = source.columns
    if not source.uploaded:
        return read(source, Rows(columns.names[1], columns.names[0]))
    usual_time = kit.derived(likely_time, columns)
    with kit.side_by_side():
        usual = kit.derived(_likely_series, columns, usual_time)
        name = kit.choice("y", "Series", columns.numeric, usual, per_data=True)
        times = {other: other for other in (*columns.dates, *columns.numeric) if other != name}
        orders = {ROW_ORDER: "The rows, oldest first", _NEWEST_FIRST: "The rows, newest first"}
        usual = usual_time if usual_time in times else ROW_ORDER
        order = kit.choice("time", "Ordered by", orders | times, usual, per_data=True)
    time = order if order in times else None
    unread = kit.derived(_unread_time, columns) if order == ROW_ORDER else None
    question = (
        f"{quoted(unread)} looks like a time, but does not order the series. Is the first row "
        "the oldest? If not, change “Ordered by”."
    )
    kit.notice(question if unread else "", "caution")

    kept = {}
    for k, (label, values) in enumerate(kit.derived(_labels, columns, name, time).items()):
        which = kit.choice(f"which{k + 1}", f"Which {kit.code(label)}", list(values), per_data=True)
        kept[label] = values[which]
        kit.note(f"The file holds several series. This is {quoted(which)} of {quoted(label)}.")
    rows = Rows(name, time, order == _NEWEST_FIRST, kept)
    with more:
        options = _reshaping(read(source, rows).series)
    return read(source, Rows(name, time, rows.backwards, kept, options))


def tell_repairs(chosen: Chosen) -> None:
    """Note each repair, and the columns that play no part."""
    kit.note(*chosen.series.notes)
    if chosen.source.uploaded:
        if not chosen.series.from_counter and _seldom_falls(chosen.values):
            kit.note("It hardly ever falls. If it is a running total, say so under More options.")
        used = chosen.rows.name, chosen.time, *chosen.rows.kept
        if spare := [quoted(name) for name in chosen.source.columns.names if name not in used]:
            kit.note(f"Not used: {listed(spare)} (a series is predicted from its own past).")


def _seldom_falls(values: Array) -> bool:
    changes = np.diff(values)
    return bool(np.sum(changes < 0) < 0.02 * np.sum(changes > 0))


def likely_time(columns: Columns) -> str | None:
    """The table's time; or else numbers that are named like one, or that count steadily down."""
    if columns.time or len(columns.numeric) < 2:
        return columns.time
    for name in columns.numeric[:-1]:
        changes = columns.frame[name].diff().dropna()
        counts_down = (changes < 0).all() and (changes == changes.max()).mean() > 0.8
        if counts_down or (names.TIME.fullmatch(name) and _is_stacked(columns, name)):
            return name
    return None


def _is_stacked(columns: Columns, time: str) -> bool:
    """Whether named series share these times. Hours of the day repeat too, but under a number."""
    labels = series_labels(columns.frame, None, time)
    named = all(label in columns.text or names.IDENTIFIER.fullmatch(label) for label in labels)
    return bool(labels) and named and columns.frame.duplicated([time, *labels]).mean() < 0.05


def _likely_series(columns: Columns, time: str | None) -> str:
    others = time, *series_labels(columns.frame, None, time)
    varying = [n for n in columns.measured if n not in others and columns.n_distinct[n] > 1]
    return columns.target if columns.target in varying or not varying else varying[-1]


def _unread_time(columns: Columns) -> str | None:
    """A column that is named or written like a time."""
    for name in columns.names:
        cells = columns.frame[name].dropna().head(50)
        if name in columns.dates or name == likely_time(columns):
            continue  # the visitor has chosen the rows' order over it
        if name in columns.text and cells.astype(str).str.contains(_TIME_LIKE).mean() > 0.8:
            return name
        if names.TIME.fullmatch(name) and len(columns.names) > 1:
            return name
    return None


def _labels(columns: Columns, name: str, time: str | None) -> dict[str, dict[str, Any]]:
    """Each column that tells series apart, and its values by how they are written."""
    found = {}
    for label in series_labels(columns.frame, name, time):
        distinct = columns.frame[label].dropna().drop_duplicates()
        found[label] = dict(zip(as_text(distinct), distinct.tolist(), strict=True))
    return found


def _reshaping(series: Series) -> dict[str, Any]:
    """The arguments of `regular_series` that differ from its defaults."""
    why = "A running total, such as an interface's octets. Its increase at each step is forecast."
    counter = kit.toggle("counter", "It is a counter", series.from_counter, help=why, per_data=True)
    options: dict[str, Any] = {} if counter == series.from_counter else {"counter": counter}
    steps = {"": "No"} | {span: f"By the {span}" for span in series.clock.longer_steps}
    idle = "" if len(steps) > 1 else "This needs dates that are less than a month apart."
    with kit.side_by_side():
        every = kit.choice("every", "Resample", steps, disabled=idle, per_data=True)
        idle = "" if every else "Choose a longer step first."
        how = kit.choice("how", "Taking the", SUMMARIES, disabled=idle, per_data=True)
    return options | ({"every": every, "how": how} if every else {})
