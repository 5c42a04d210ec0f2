"""Predicted against actual, for rows that were held out. Pointing at a row names it."""

import numpy as np
import pandas as pd
import streamlit as st
from sklearn.calibration import calibration_curve

from pages.kit.answer.question import Question
from pages.kit.display import figures as fig
from pages.kit.display.charts import Chart, charts, showing, steady_range, thinned
from pages.kit.display.readout import caption, verdict
from pages.kit.display.text import roughly, shortened, significant
from pages.kit.export.buttons import download_table
from pages.kit.server.run import RUN
from regcore.answer.table_model import TableModel
from regcore.answer.uncertainty import LEVEL
from regcore.data.design import SERIES
from regcore.data.new_rows import with_identifiers

N_WORST = 5
_ALWAYS_DRAWN, _MOST_IDENTIFIERS, _ROWS_PER_BIN, _MOST_BINS = 50, 2, 30, 10


def show(question: Question, model: TableModel) -> None:
    table = model.held_out_rows()
    drawn = table.iloc[np.union1d(thinned(len(table)), table.index[:_ALWAYS_DRAWN])]
    is_series = model.design.task == SERIES  # whose steps need not be the table's rows
    names = [f"step {k}" for k in drawn["row"]] if is_series else _names(drawn)
    pointed = [
        f"{fig.plain(name)}<br>actual {_written(actual)}, predicted {_written(predicted)}"
        for name, actual, predicted in zip(names, drawn["actual"], drawn["predicted"], strict=True)
    ]
    drawn = drawn.assign(pointed=pointed)
    alt = "Each held-out row's prediction and its actual value"
    if model.design.classes:
        charts(
            Chart("actual", _by_class(drawn, model.design.classes), alt),
            Chart("calibration", _calibration(model), "Probabilities against frequencies"),
        )
    else:
        charts(Chart("actual", _agreement(drawn, model), alt))
    verdict(about_uncertainty(model))
    caption(f"Point at a dot to see its row. The worst misses are {', '.join(names[:N_WORST])}.")
    showing(len(drawn), len(table), "held-out rows, with the worst misses")
    named = table.rename(columns={"row": "step"}) if is_series else table
    with st.container():
        download_table(f"{question.prefix}held_out", "Every held-out row", lambda: named)


def about_uncertainty(model: TableModel) -> str:
    """The interval and the test of its coverage, or where the probabilities come from."""
    design = model.design
    if design.classes:
        return f"Probabilities are calibrated on {len(model.held_out.folds):,} held-out rows."
    units = "rows" if design.groups is None else "groups"
    found = model.held_out.interval(LEVEL)
    if not np.isfinite(found.size):
        fewest = round(LEVEL / (1 - LEVEL))
        return f"A {LEVEL:.0%} interval needs {fewest} held-out {units}, so here it has no ends."
    lowest, highest = (roughly(width, 3) for width in found.reach(np.array(found.span)))
    growth = f" for the lowest predictions, and ± {highest} for the highest" if found.slope else ""
    interval = f"The {LEVEL:.0%} interval is ± {lowest}{growth}."
    if not len(covered := model.held_out.covered(LEVEL)):
        return f"{interval} There are too few {units} to test its coverage."
    others = "earlier" if design.ordered else "the other"
    return (
        f"{interval} In a test, intervals set by {others} folds covered {covered.mean():.0%} of "
        f"{len(covered):,} rows."
    )


def _names(rows: pd.DataFrame) -> list[str]:
    """Such as "row 7 (ID 00701)"."""
    known = with_identifiers(rows[["row"]], RUN.get().table).iloc[:, 1 : 1 + _MOST_IDENTIFIERS]
    names = []
    for number, cells in zip(rows["row"], known.astype(object).to_numpy(), strict=True):
        given = [
            shortened(f"{column} {cell}", 40)
            for column, cell in zip(known.columns, cells, strict=True)
            if pd.notna(cell)
        ]
        names.append(f"row {number} ({', '.join(given)})" if given else f"row {number}")
    return names


def _written(value: float | str) -> str:
    return fig.plain(value) if isinstance(value, str) else significant(value, 4)


def _dots(rows: pd.DataFrame, x: str, y: str, role: fig.Role, name: str, symbol: str) -> fig.Trace:
    dots = fig.dots(rows[x].to_numpy(), rows[y].to_numpy(), role, name, symbol=symbol, size=7)
    return dots | {"hoverinfo": "text", "hovertext": rows["pointed"].tolist()}


def _agreement(rows: pd.DataFrame, model: TableModel) -> fig.Figure:
    target, interval = model.design.target, model.held_out.interval(LEVEL)
    span = np.array(steady_range(f"held-out {target}", rows[["actual", "predicted"]].to_numpy()))
    traces = [
        fig.line(span, span, "faint", "Perfect agreement", width=1.5),
        _dots(rows, "predicted", "actual", "data", "A held-out row", "circle"),
    ]
    if np.isfinite(interval.size):
        width = interval.reach(along := np.linspace(span[0], span[1], 60))
        band = fig.band(along, along - width, along + width, "method", f"{LEVEL:.0%} interval")
        traces.insert(0, band)
    x, y = (fig.axis(f"{which} {target}", (*span,)) for which in ("predicted", "actual"))
    return fig.figure(traces, x, y)


def _by_class(rows: pd.DataFrame, classes: tuple[str, ...]) -> fig.Figure:
    spread = np.random.default_rng(0).uniform(-0.3, 0.3, len(rows))
    rows = rows.assign(height=pd.Index(classes).get_indexer(rows["actual"]) + spread)
    right, x = rows["actual"] == rows["predicted"], "probability of actual"
    traces = [
        _dots(rows[right], x, "height", "data", "Predicted rightly", "circle"),
        _dots(rows[~right], x, "height", "alert", "Wrongly", "x"),
    ]
    names = [fig.plain(shortened(name, 18)) for name in classes]
    y = fig.ticked_axis("actual class", names, downward=True)
    return fig.figure(traces, fig.axis("probability given to that class", (-0.04, 1.04)), y)


def _calibration(model: TableModel) -> fig.Figure:
    happened, chances = model.held_out.is_of_class, model.held_out.chances
    n_bins = int(np.clip(len(chances) // _ROWS_PER_BIN, 2, _MOST_BINS))
    shares, means = calibration_curve(
        happened.ravel(), chances.ravel(), n_bins=n_bins, strategy="quantile"
    )
    traces = [
        fig.line([0, 1], [0, 1], "faint", "Perfect calibration", width=1.5),
        fig.marked(fig.line(means, shares, "method", "Held-out rows"), size=8),
    ]
    x, y = (
        fig.axis(title, (-0.04, 1.04)) for title in ("probability given", "share that came true")
    )
    return fig.figure(traces, x, y)
