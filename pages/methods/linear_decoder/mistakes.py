"""The tabs on what went wrong: the confusion matrix, and what stage two repaired and spoiled."""

import numpy as np
from sklearn.metrics import confusion_matrix

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import SOFTMAX, TWO_STAGES
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images.pictures import Album

_COLUMNS, _ROWS = 4, 3
_MOST_NUMBERED_CLASSES = 15


def show_changes(problem: Problem, pipeline: Pipeline) -> None:
    """Galleries of the test pictures that stage two put right and put wrong."""
    changes = zip(
        ("repaired", "spoiled"), pipeline.outcome.changes(problem.candidates), strict=True
    )
    kit.charts(*(_gallery(problem.album, pipeline, key, rows) for key, rows in changes))
    kit.caption(
        "Each pair is a test picture and, on its right, the training picture that stage two found "
        "nearest. Under it are its number, softmax's answer and the final one. Stage two sees only "
        "colours and the directions of edges, not where they are."
    )


def show_confusion(problem: Problem, pipeline: Pipeline) -> None:
    """Which classes are taken for which, before and after stage two."""
    names = [sprites.short(name) for name in problem.album.classes]
    look: fig.Figure = {"showgrid": False, "tickfont": {"size": 12 if len(names) <= 20 else 8}}
    x = fig.ticked_axis("Answer", names, tickangle=-45, **look)
    y = fig.ticked_axis("True class", names, downward=True, **look)

    def matrix(key: str, who: kit.Who, answers: Array) -> kit.Chart:
        counts = confusion_matrix(pipeline.truth, answers, labels=np.arange(len(names)))
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        texts = np.where(counts > 0, counts.astype(str), "")
        cells = fig.heatmap(shares.round(2), (0, 1.6), text=texts, hoverinfo="x+y+text")
        if len(names) <= _MOST_NUMBERED_CLASSES:
            cells |= {"texttemplate": "%{text}", "textfont": {"color": "@ink"}}
        alt = f"Confusion matrix of {who.name.lower()}"
        title = f"{who.name}: {np.trace(counts)} of {counts.sum()} right"
        return kit.Chart(key, fig.figure([cells], x, y), alt, title)

    before = matrix("softmax-confusion", SOFTMAX, pipeline.outcome.answers[:, 0])
    kit.charts(before, matrix("confusion", TWO_STAGES, pipeline.answers))
    kit.caption("Numbers count test pictures. The shade is their share of the true class's row.")


def _gallery(album: Album, pipeline: Pipeline, key: str, rows: Array) -> kit.Chart:
    listed, images, texts = rows[: _COLUMNS * _ROWS], [], []
    downs, acrosses = np.divmod(np.arange(len(listed)), _COLUMNS)
    for row, x, y in zip(listed, acrosses, downs, strict=True):
        first, last = pipeline.outcome.answers[row, 0], pipeline.answers[row]
        for one, shift in (pipeline.test[row], 0.3), (pipeline.evidence.nearest[row, last], 0.7):
            source = sprites.uri(album.pictures[one], "JPEG")
            images.append(sprites.placed(source, x + shift, y + 0.32, 0.39, 0.56))
        was, now = (sprites.short(album.classes[label], 10) for label in (first, last))
        texts.append(f"{row + 1}: {was}<br>→ {now}")
    words = fig.words(acrosses + 0.5, downs + 0.72, texts, textfont={"size": 12})
    figure = fig.canvas([words], _COLUMNS, _ROWS, images=images)
    more = f" (the first {len(listed)} are shown)" if len(listed) < len(rows) else ""
    title = f"{key.capitalize()}: {len(rows) or 'none'}{more}"
    return kit.Chart(key, figure, f"Test pictures that stage two {key}", title)
