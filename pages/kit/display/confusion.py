"""Which classes are taken for which: the confusion matrix, recalls and the majority baseline."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from pages.kit.display import figures as fig
from pages.kit.display.charts import Chart, charts
from pages.kit.display.figures import Who
from pages.kit.display.readout import Card, Shown, caption, verdict
from pages.kit.display.text import percent, shortened
from regcore.base.validation import Array
from regcore.data.scores import recalls
from regcore.tables.table import quoted

MAJORITY = Who("majority", "The commonest class", "faint")
_MOST_RECALLS = 5
_OUTCOMES = [["true<br>positive", "false<br>negative"], ["false<br>positive", "true<br>negative"]]
_MOST_NUMBERED, _MOST_IN_LARGE_TYPE, _LETTERS_ACROSS, _LONGEST_NAME = 15, 20, 20, 16


def show(
    classes: Sequence[str], counts: Mapping[Any, Array], rows: str, commonest: int | None = None
) -> None:
    """Each `Who`'s matrix of `rows`, and the first's results beside the majority baseline.

    That always answers with the class at place `commonest`, by default the largest of these rows.
    """
    draw(classes, counts)
    who, first = next(iter(counts.items()))
    sizes, found = first.sum(axis=1), 100 * recalls(first)
    commonest = int(sizes.argmax()) if commonest is None else commonest
    worst = int(np.nanargmin(found))
    verdict(
        f"{who.name} has an accuracy of {percent(100 * first.trace() / sizes.sum())} and a "
        f"balanced accuracy of {percent(np.nanmean(found))}.",
        f"Always answering {quoted(classes[commonest])} scores "
        f"{percent(100 * sizes[commonest] / sizes.sum())} and "
        f"{percent(100 * (sizes[commonest] > 0) / np.count_nonzero(sizes))}.",
        f"The lowest recall is of {quoted(classes[worst])}: {first[worst, worst]:,} found of "
        f"{sizes[worst]:,}."
        if found[worst] < 100
        else "",
    )
    caption(
        f"Numbers count {rows}. A class's recall is the share of it that was found, and balanced "
        "accuracy is the mean recall."
    )


def draw(classes: Sequence[str], counts: Mapping[Any, Array]) -> None:
    """The matrices alone."""
    charts(*(matrix(classes, who, each) for who, each in counts.items()))


def matrix(classes: Sequence[str], who: Who, counts: Array, *, outcomes: bool = False) -> Chart:
    """With `outcomes`, the four cells of two classes are named, and the first is the positive."""
    names = [fig.plain(shortened(name, _LONGEST_NAME)) for name in classes]
    rows = [
        name if np.isnan(recall) else f"{name} ({recall:.0%})"
        for name, recall in zip(names, recalls(counts), strict=True)
    ]
    size = 12 if len(names) <= _MOST_IN_LARGE_TYPE else 8
    look: fig.Figure = {"showgrid": False, "tickfont": {"size": size}}
    angle = -40 if len(names) * max(map(len, names)) > _LETTERS_ACROSS else 0
    x = fig.ticked_axis("predicted class", names, tickangle=angle, **look)
    y = fig.ticked_axis("true class (recall)", rows, downward=True, **look)
    # The shade is the share of the row, so that a rare class's misses show as plainly as any.
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    texts = np.where(counts > 0, counts.astype(str), "")
    if outcomes:
        texts = np.array(
            [[f"{counts[i, j]:,}<br>{_OUTCOMES[i][j]}" for j in (0, 1)] for i in (0, 1)]
        )
    cells = fig.heatmap(shares.round(2), (0, 1.6), text=texts, hoverinfo="x+y+text")
    if len(names) <= _MOST_NUMBERED:
        cells |= {"texttemplate": "%{text}", "textfont": {"color": "@ink"}}
    title = f"{who.name}: {counts.trace():,} of {counts.sum():,} right"
    alt = f"The confusion matrix of {who.name}"
    return Chart(f"confusion-{who.key}", fig.figure([cells], x, y), alt, title)


def cards(
    classes: Sequence[str],
    counts: Mapping[Any, Array],
    remark: str,
    *,
    balanced: bool = False,
    commonest: int | None = None,
    folded: Collection[Who] = (),
) -> list[Card]:
    """Each `Who`'s `accuracy`, after its `balanced` accuracy if each class counts alike.

    Given the place of the `commonest` class, they add that baseline, and the first's `recall`.
    """
    who, first = next(iter(counts.items()))
    recall = []
    if commonest is not None:
        always = np.outer(first.sum(axis=1), np.arange(len(first)) == commonest)
        counts, recall = {**counts, MAJORITY: always}, [recall_card(classes, who, first)]
    right = {who: 100 * each.trace() / each.sum() for who, each in counts.items()}
    accuracy = Card("accuracy", "Accuracy", right, remark, percent, folded)
    if not balanced:
        return [accuracy, *recall]
    means = {who: 100 * np.nanmean(recalls(each)) for who, each in counts.items()}
    fair = Card("balanced", "Balanced accuracy", means, "mean recall", percent, folded)
    return [fair, *recall, accuracy]


def recall_card(classes: Sequence[str], who: Who, counts: Array) -> Card:
    """How much of each class `who` found, keyed by its place. Of many classes, the worst."""
    found, sizes = 100 * recalls(counts), counts.sum(axis=1)
    lines = {
        Who(f"class{k}", shortened(classes[k], _LONGEST_NAME), "data"): Shown(
            found[k], f"{counts[k, k]:,} of {sizes[k]:,}"
        )
        for k in np.sort(np.argsort(found, kind="stable")[:_MOST_RECALLS])
    }
    worst = f", the {len(lines)} lowest" if len(lines) < len(classes) else ""
    return Card("recall", "Recall", lines, f"of {who.name}{worst}")
