"""The tabs on what went wrong: the confusion matrix, and what stage two repaired and spoiled."""

import numpy as np
import streamlit as st
from sklearn.metrics import confusion_matrix

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.pipeline import Pipeline
from pages.methods.linear_decoder.settings import SOFTMAX, TWO_STAGES
from regcore.base.validation import Array

_COLUMNS, _ROWS = 4, 3
_MOST_NUMBERED_CLASSES = 15


def show_changes(pipeline: Pipeline) -> None:
    """Galleries of the test pictures that stage two put right and put wrong."""
    changes = pipeline.outcome.changes(pipeline.problem.candidates)
    columns = st.columns(2, gap="large")
    for column, key, rows in zip(columns, ("repaired", "spoiled"), changes, strict=True):
        with column:
            _gallery(pipeline, key, rows)
    kit.caption(
        "Each pair is a test picture and, on its right, the training picture that stage two found "
        "nearest. Under it are its number, softmax's answer and the final one. Stage two sees only "
        "colours and the directions of edges, not where they are."
    )


def show_confusion(pipeline: Pipeline) -> None:
    """Which classes are taken for which, before and after stage two."""
    classes = pipeline.problem.album.classes
    at = np.arange(len(classes))
    ticks: fig.Figure = {
        "tickvals": at,
        "ticktext": [sprites.short(name) for name in classes],
        "showgrid": False,
    }
    ticks |= {"zeroline": False, "tickfont": {"size": 12 if len(at) <= 20 else 8}}
    both = {SOFTMAX: pipeline.outcome.answers[:, 0], TWO_STAGES: pipeline.answers}
    for column, (title, answers) in zip(st.columns(2, gap="large"), both.items(), strict=True):
        counts = confusion_matrix(pipeline.truth, answers, labels=at)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        texts = np.where(counts > 0, counts.astype(str), "")
        cells = fig.heatmap(shares.round(2), (0, 1.6), text=texts, hoverinfo="x+y+text")
        if len(at) <= _MOST_NUMBERED_CLASSES:
            cells |= {"texttemplate": "%{text}", "textfont": {"color": "@ink"}}
        x = fig.axis("Answer", (-0.5, len(at) - 0.5), tickangle=-45, **ticks)
        y = fig.axis("True class", (len(at) - 0.5, -0.5), **ticks)
        with column:
            kit.chart(
                "confusion" if title == TWO_STAGES else "softmax-confusion",
                fig.figure([cells], x, y),
                f"Confusion matrix of {title.lower()}",
                title=f"{title}: {np.trace(counts)} of {counts.sum()} right",
                height=440,
            )
    kit.caption("Numbers count test pictures. The shade is their share of the true class's row.")


def _gallery(pipeline: Pipeline, key: str, rows: Array) -> None:
    classes, listed = pipeline.problem.album.classes, rows[: _COLUMNS * _ROWS]
    images, texts = [], []
    downs, acrosses = np.divmod(np.arange(len(listed)), _COLUMNS)
    for row, x, y in zip(listed, acrosses, downs, strict=True):
        first, last = pipeline.outcome.answers[row, 0], pipeline.answers[row]
        pair = pipeline.problem.album.pictures[
            [pipeline.test[row], pipeline.evidence.nearest[row, last]]
        ]
        images += [
            sprites.placed(
                sprites.uri(one, "JPEG"), x + shift, y + 0.32, 0.39, 0.56, xref="x", yref="y"
            )
            for one, shift in zip(pair, (0.3, 0.7), strict=True)
        ]
        was, now = (sprites.short(classes[label], 10) for label in (first, last))
        texts.append(f"{row + 1}: {was}<br>→ {now}")
    words = {"type": "scatter", "mode": "text", "hoverinfo": "skip", "textfont": {"size": 12}}
    figure = fig.figure(
        [words | {"x": acrosses + 0.5, "y": downs + 0.72, "text": texts}],
        sprites.hidden_axis(0, _COLUMNS),
        sprites.hidden_axis(_ROWS, 0),
        images=images,
        margin=dict.fromkeys("lrtb", 2),
    )
    more = f" (the first {len(listed)} are shown)" if len(listed) < len(rows) else ""
    title = f"{key.capitalize()}: {len(rows) or 'none'}{more}"
    kit.chart(key, figure, f"Test pictures that stage two {key}", title=title, height=400)
