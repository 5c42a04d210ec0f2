"""The tabs on what went wrong: the confusion matrix, and what stage two repaired and spoiled."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import confusion
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import SOFTMAX, TWO_STAGES
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images.pictures import Album

_COLUMNS, _ROWS = 4, 3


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
    counts = {who: pipeline.counts[who] for who in (TWO_STAGES, SOFTMAX)}
    confusion.show(problem.album.classes, counts, "test pictures", pipeline.commonest)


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
