"""Find good settings: a search that draws its validation curves and moves the sliders."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import joblib
import numpy as np
import streamlit as st

from pages.kit.controls.parameters import Slider
from pages.kit.controls.widgets import button
from pages.kit.data.dataset import Dataset
from pages.kit.display import figures as fig
from pages.kit.display import plots
from pages.kit.display.charts import Chart, charts
from pages.kit.display.readout import caption, notice, verdict
from pages.kit.display.text import estimate, significant
from pages.kit.page.method import Model
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.work import track
from regcore.base.search import FoldScores, Search, trials
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.compare.scoring import INNER_FOLDS
from regcore.data.design import Split


@dataclass(frozen=True)
class _Searched:
    """A slider to tune: its key, the values to try, which it must allow, and its value now."""

    key: str
    label: str
    values: Sequence[float]
    now: float
    log: bool = True

    @classmethod
    def of(cls, slider: Slider) -> "_Searched":
        """Its own grid, or else the one that it was drawn with, within the range as drawn."""
        drawn = slider.drawn
        values = [v for v in slider.grid or drawn.grid if drawn.low <= v <= drawn.high]
        now = slider.shown if slider.is_drawn else math.nan
        return cls(slider.key, drawn.label, values, now, drawn.log)


def tune_models(
    data: Dataset,
    models: Sequence[Model],
    *,
    max_rows: int,
    how: str = "",
    fit: Callable[[Model, Settings, Split], Any] | None = None,
    depends_on: Any = None,
) -> None:
    """The Good settings tab for declared models: each of their enabled sliders that has a grid.

    Several models are scored by their mean, so that a slider which they share favours none. `fit`
    may fit one to a fold in its own way, and `depends_on` then lists whatever else it reads.
    """
    drawn = {p.key: p.drawn for model in models for p in model.parameters if p.is_drawn}
    sliders = [p for p in drawn.values() if isinstance(p, Slider) and p.grid and not p.disabled]
    rows, classes = data.train.take(data.train.at_most(max_rows)), bool(data.classes)

    @cache
    def folds() -> list[Split]:
        return [rows.split(*fold, scale=data.scaled) for fold in rows.folds(INNER_FOLDS)]

    @cache
    def errors(model: Model, own: tuple[tuple[str, float], ...]) -> list[float]:
        settings = model.settings(**dict(own))
        return [fold.error((fit or _fit)(model, settings, fold)) for fold in folds()]

    def scores(tried: dict[str, float]) -> Array:
        own = ([(p.key, tried[p.key]) for p in m.parameters if p.key in tried] for m in models)
        mean = np.mean(
            [errors(m, tuple(each)) for m, each in zip(models, own, strict=True)], axis=0
        )
        return 100 * (1 - mean) if classes else mean

    accuracy = "Balanced accuracy" if rows.balanced else "Accuracy"
    whose = f"of {models[0].name}" if len(models) == 1 else "averaged over the models"
    sampled = f"{len(rows.y):,} of " if len(rows.y) < len(data.y) else ""
    untuned = [model.settings(**{slider.key: 0 for slider in sliders}) for model in models]
    find_settings(
        sliders,
        scores,
        measure=f"{accuracy} {whose} (%)" if classes else f"RMS error {whose}",
        how=f"Each is cross-validated in {min(INNER_FOLDS, rows.most_folds)} folds of {sampled}the "
        f"{len(data.y):,} training rows; held-out rows play no part. {how}",
        depends_on=(rows.fingerprint, untuned, depends_on),
        higher_is_better=classes,
    )


def _fit(model: Model, settings: Settings, fold: Split) -> Any:
    return model.estimator(settings).fit(fold.X, fold.y)


def find_settings(
    sliders: Sequence[Slider],
    fold_scores: FoldScores,
    *,
    measure: str,
    how: str,
    depends_on: Any,
    higher_is_better: bool = False,
    also: Mapping[str, Any] | None = None,
    simplest: Callable[[dict[str, float]], Any] | None = None,
) -> Search | None:
    """The Good settings tab. Its button tries every combination of the sliders' grids.

    `fold_scores({key: value})` gives the `measure` on each validation fold, and must not see
    held-out rows; `how` tells the visitor what it does. The result stays while `depends_on`, which
    is the data and the untuned settings, is the same. `also` sets other controls with the sliders.
    With `simplest`, the winner is the least by that key within one standard error of the best.
    """
    searched = [_Searched.of(each) for each in sliders]
    grid = {slider.key: slider.values for slider in searched}
    memory: dict[str, Search] = page_memory("search", {})
    question = joblib.hash((grid, depends_on))
    n_trials = math.prod(map(len, grid.values()))
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = button("find", "Find good settings", type="primary", icon=":material/tune:")
        caption(f"Tries {n_trials:,} settings and moves the sliders to the best.", how)
    if pressed:
        results = track(trials(grid, fold_scores), n_trials, "Trying settings")
        found = Search.of(grid, results, higher_is_better)
        found = found.preferring(simplest) if simplest else found
        memory.clear()
        memory[question] = found
        RUN.get().scene.requested.update({**(also or {}), **found.best})
        st.rerun()
    elif RUN.get().stopped:
        notice("The search was stopped. The sliders have not moved.")
    if search := memory.get(question):
        why = "Of those as good as any, within one standard error, this is the simplest."
        verdict(_finding(searched, search, measure), why if simplest else "")
        charts(
            *(
                Chart(f"validation-{k.key}", _curve(k, search, measure), f"{measure} by {k.label}")
                for k in searched
            )
        )
    return search


def _finding(searched: Sequence[_Searched], search: Search, measure: str) -> str:
    best = search.best
    chosen = "; ".join(f"{slider.label} = {best[slider.key]:g}" for slider in searched)
    mean, error = search.mean[search.at], search.error[search.at]
    sentences = [
        f"Best: {chosen}. {measure}: {estimate(mean, error) if error else significant(mean)},",
        "which flatters it a little, as it was chosen on the same folds.",
    ]
    if alike := int(np.sum(np.abs(search.mean - mean) <= error)) - 1:
        others = "other setting is" if alike == 1 else "other settings are"
        sentences.append(f"{alike} {others} within one standard error.")
    at_end = [
        slider.label
        for slider in searched
        if len(slider.values) > 2 and best[slider.key] in (min(slider.values), max(slider.values))
    ]
    if at_end:
        sentences.append(f"At an end of the range tried: {'; '.join(at_end)}.")
    return " ".join(sentences)


def _curve(slider: _Searched, search: Search, measure: str) -> fig.Figure:
    mean, error = search.curve(slider.key)
    fitted = np.isfinite(mean)
    x, mean, error = np.asarray(slider.values, float)[fitted], mean[fitted], error[fitted]
    order = np.argsort(x)
    x, mean, error = x[order], mean[order], error[order]
    traces = plots.validation_curve(x, mean, error, search.best[slider.key])
    traces.insert(2, fig.dots(x, mean, "method", size=6))
    log = bool(slider.log and x[0] > 0)
    now = (
        [fig.handle(slider.key, slider.now, "The slider now")] if slider.now > 0 or not log else []
    )
    span = None
    if log:
        reach = np.r_[x, slider.now] if now else x
        margin = max(reach.max() / reach.min(), 2) ** 0.05
        span = reach.min() / margin, reach.max() * margin
    along = fig.axis(slider.label, span, log=log)
    return fig.figure(traces, along, fig.axis(measure), shapes=now)
