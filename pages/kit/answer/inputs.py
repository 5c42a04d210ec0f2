"""Which inputs matter, and the shape of one input's effect."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit.answer.question import Question
from pages.kit.controls.widgets import choice
from pages.kit.display import figures as fig
from pages.kit.display.charts import Chart, charts, thinned
from pages.kit.display.readout import caption, verdict
from pages.kit.display.text import estimate, shortened
from pages.kit.export.buttons import download_table
from pages.kit.server.work import derived, progress
from regcore.answer.table_model import TableModel
from regcore.tables.table import listed, quoted

_MOST_BARS, _MOST_CURVES, _NAME_LENGTH = 12, 30, 22


def show(question: Question, model: TableModel) -> None:
    table, classes = derived(_importances, model), model.design.classes
    name = choice("effect", "Effect of", model.design.inputs, table["input"][0], per_data=True)
    values, curves = derived(TableModel.curves, model, name)
    output, label = 0, f"predicted {model.design.target}"
    if classes:
        rarest = min(classes, key=model.design.class_sizes.__getitem__)
        shown = choice("effect_class", "On the class", classes, rarest, per_data=True)
        output, label = classes.index(shown), f"probability of {shown}"
    measure = "Brier score" if classes else "mean absolute error"
    charts(
        Chart("importances", _bars(table, measure), "Each input's importance"),
        Chart("effect", _effect(name, values, curves[output], label), "One input's effect"),
    )
    verdict(_verdict(table))
    caption(
        f"A bar is the rise in the held-out {measure} when that column is shuffled, with its 95% "
        "interval. Inputs that stand in for one another can each look small.",
        "The Brier score is the probabilities' mean squared error." if classes else "",
        f"Showing {_MOST_BARS} of {len(table)} inputs." if len(table) > _MOST_BARS else "",
        "The effect (partial dependence) moves one input and holds the others. It shows what the "
        "model does, not what causes what.",
    )
    with st.container():
        download_table(f"{question.prefix}importances", "Importances", lambda: table)


def _importances(model: TableModel) -> pd.DataFrame:
    with progress("Shuffling each input") as bar:
        return model.importances(bar.update)


def _verdict(table: pd.DataFrame) -> str:
    names = [quoted(name) for name in table["input"][table["matters"]]]
    if not names:
        most = f" The largest is for {quoted(table['input'][0])}." if table["rise"][0] > 0 else ""
        return f"No single input clearly matters: every rise is within noise.{most}"
    rest = "" if table["matters"].all() else " The others are within noise."
    return f"The predictions rely on {listed(names, _MOST_BARS)}.{rest}"


def _bars(table: pd.DataFrame, measure: str) -> fig.Figure:
    table, traces = table.head(_MOST_BARS), []
    kinds: list[tuple[bool, fig.Role, str]] = [
        (True, "method", "Matters"),
        (False, "faint", "Within noise"),
    ]
    for matters, role, name in kinds:
        if len(own := table[table["matters"] == matters]):
            texts = [
                f"{fig.plain(each.input)}: {estimate(each.rise, each.margin)}"
                for each in own.itertuples()
            ]
            margins = {"array": own["margin"].to_numpy(), "color": "@data", "thickness": 1.5}
            look = {"orientation": "h", "error_x": margins, "hoverinfo": "text", "hovertext": texts}
            traces.append(
                fig.bars(own["rise"].to_numpy(), own.index.to_numpy(), role, name, **look)
            )
    y = fig.ticked_axis("", _ticks(table["input"]), downward=True, showgrid=False)
    return fig.figure(traces, fig.axis(f"rise in {measure}"), y, barmode="overlay")


def _effect(name: str, values: np.ndarray, curves: np.ndarray, label: str) -> fig.Figure:
    is_category = values.dtype.kind != "f"
    x = np.arange(len(values)) if is_category else values
    mean = fig.marked(fig.line(x, curves.mean(axis=0), "method", "Mean"), size=5)
    if is_category:
        mean = fig.dots(x, curves.mean(axis=0), "method", "Mean", size=13)
    traces = [fig.paths(x, curves[thinned(len(curves), _MOST_CURVES)], "faint", "One row"), mean]
    axis = fig.ticked_axis(name, _ticks(values)) if is_category else fig.axis(name, zeroline=False)
    return fig.figure(traces, axis, fig.axis(label, zeroline=False))


def _ticks(names: pd.Series | np.ndarray) -> list[str]:
    return [fig.plain(shortened(name, _NAME_LENGTH)) for name in names]
