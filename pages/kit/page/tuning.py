"""Find good settings: a search that draws its validation curves and moves the sliders."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
import streamlit as st

from pages.kit.display import figures as fig
from pages.kit.display.charts import chart
from pages.kit.display.readout import caption, verdict
from pages.kit.display.text import estimate, significant
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.work import track
from regcore.base.search import FoldScores, Search, trials


@dataclass(frozen=True)
class Knob:
    """A slider to tune: its key, the values to try, which it must allow, and its value now."""

    key: str
    label: str
    values: Sequence[float]
    now: float
    log: bool = True


def find_settings(
    knobs: Sequence[Knob],
    fold_scores: FoldScores,
    *,
    measure: str,
    how: str,
    depends_on: Any,
    higher_is_better: bool = False,
    also: Mapping[str, Any] | None = None,
) -> None:
    """The Good settings tab. Its button tries every combination of the knobs' values.

    `fold_scores({key: value})` gives the `measure` on each validation fold, and must not see
    held-out rows; `how` tells the visitor what it does. The curves stay while `depends_on`, which
    is the data and the untuned settings, is the same. `also` sets other controls with the knobs.
    """
    run, grid = RUN.get(), {knob.key: knob.values for knob in knobs}
    memory: dict[str, Search] = page_memory("search", {})
    question = joblib.hash((grid, depends_on))
    n_trials = math.prod(map(len, grid.values()))
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(
            "Find good settings", key=f"{run.page}.find", type="primary", icon=":material/tune:"
        )
        caption(f"Tries {n_trials:,} settings and moves the sliders to the best. {how}")
    if pressed:
        results = track(trials(grid, fold_scores), n_trials, "Trying settings")
        found = Search.of(grid, results, higher_is_better)
        memory.clear()
        memory[question] = found
        run.scene.requested.update({**(also or {}), **found.best})
        st.rerun()
    if search := memory.get(question):
        verdict(_finding(knobs, search, measure))
        for knob, column in zip(knobs, st.columns(len(knobs)), strict=True):
            with column:
                figure = _curve(knob, search, measure)
                chart(f"validation-{knob.key}", figure, f"{measure} against {knob.label}")


def _finding(knobs: Sequence[Knob], search: Search, measure: str) -> str:
    best = search.best
    chosen = "; ".join(f"{knob.label} = {best[knob.key]:g}" for knob in knobs)
    mean, error = search.mean[search.at], search.error[search.at]
    sentences = [
        f"Best: {chosen}. {measure}: {estimate(mean, error) if error else significant(mean)},",
        "which flatters it a little, as it was chosen on the same folds.",
    ]
    if alike := int(np.sum(np.abs(search.mean - mean) <= error)) - 1:
        others = "other setting is" if alike == 1 else "other settings are"
        sentences.append(f"{alike} {others} within one standard error.")
    at_end = [
        knob.label
        for knob in knobs
        if len(knob.values) > 2 and best[knob.key] in (min(knob.values), max(knob.values))
    ]
    if at_end:
        sentences.append(f"At an end of the range tried: {'; '.join(at_end)}.")
    return " ".join(sentences)


def _curve(knob: Knob, search: Search, measure: str) -> fig.Figure:
    mean, error = search.curve(knob.key)
    fitted = np.isfinite(mean)
    x, mean, error = np.asarray(knob.values, float)[fitted], mean[fitted], error[fitted]
    order = np.argsort(x)
    x, mean, error = x[order], mean[order], error[order]
    best = search.best[knob.key]
    traces = [
        fig.band(x, mean - error, mean + error, "method", "± 1 standard error"),
        fig.line(x, mean, "method", "Validation"),
        fig.dots(x, mean, "method", size=6),
        fig.dots([best], mean[x == best][:1], "method", "Best", symbol="star", size=17),
    ]
    log = bool(knob.log and x[0] > 0)
    now = [fig.rule("data", "The slider now", x=knob.now)] if knob.now > 0 or not log else []
    # Between one and three decades, Plotly would label every digit, and the labels would collide.
    ticks: dict[str, Any] = {"dtick": "D2"} if log and 8 < x[-1] / x[0] < 1000 else {}
    return fig.figure(traces, fig.axis(knob.label, log=log, **ticks), fig.axis(measure), shapes=now)
