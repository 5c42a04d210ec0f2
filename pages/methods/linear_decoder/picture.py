"""The main picture: the filters, accuracy against candidates, and one picture being classified.

Only coordinates change with the number of candidates, so that Plotly can take its fast path.
"""

from typing import Any

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.pipeline import Evidence, Pipeline
from pages.methods.linear_decoder.settings import JOINT, SOFTMAX, TWO_STAGES
from regcore.base.validation import Array
from regcore.images.stages import decisions, ranking

_MOST_COLUMNS = 10
# Heights within the strip of classes.
_BAR_FOOT, _BAR_REACH, _PICTURE_MIDDLE, _PICTURE_HEIGHT, _DISTANCE = 0.54, 0.32, 0.32, 0.36, 0.07


def show(pipeline: Pipeline) -> None:
    """Pin keeps the accuracy curve, and the filters too once others have been trained."""
    problem, shown = pipeline.problem, pipeline.problem.shown
    (source,) = pipeline.thumbnails(pipeline.test[[shown]])
    traces, layout = strip(pipeline, pipeline.evidence, shown, source, top=0.37, axes="2")
    truth = sprites.short(problem.album.classes[pipeline.truth[shown]], 16)

    title = "Learnt filters" if problem.training.steps else "Random filters"
    sheet = pipeline.filter_sheet()
    sheets = {"Filters (not in use)" if problem.raw_pixels else title: sheet}
    width, curves_from = 0.37, 0.48
    if (was := kit.pinned("filters", sheet)) not in (None, sheet):
        sheets, width, curves_from = {"Filters": sheet, "Pinned": str(was)}, 0.26, 0.63
    curves, x, y = _accuracy(pipeline, curves_from)
    layout["annotations"] = [
        sprites.heading("Test accuracy", curves_from, 1),
        sprites.heading("", 0, 0.38) | {"text": f"<b>One test picture: {truth}</b>"},
    ]
    for slot, (name, picture) in enumerate(sheets.items()):
        left = slot * (width + 0.015)
        layout["annotations"].append(sprites.heading(name, left, 1))
        layout["images"].append(
            sprites.placed(picture, left, 1, width, 0.52, xanchor="left", yanchor="top")
        )
    kit.chart(
        "fit",
        fig.figure([*curves, *traces], x, y, margin={"l": 2, "r": 8, "t": 26, "b": 30}, **layout),
        "The learnt filters; accuracy against the number of candidate classes; and one test "
        "picture with each class's probability and nearest training picture",
        height=None,
        ghost=[curves[0], curves[-1]],
    )


def strip(
    pipeline: Pipeline, evidence: Evidence, row: int, source: str, *, top: float, axes: str = ""
) -> tuple[list[fig.Trace], fig.Figure]:
    """A picture beside a column for each class, likeliest first: traces and their layout."""
    problem = pipeline.problem
    proba, distances = evidence.proba[row], evidence.distances[row]
    answer = decisions(proba[None], distances[None])[0, problem.candidates - 1]
    classes = ranking(proba)[:_MOST_COLUMNS]
    if answer not in classes:
        classes[-1] = answer
    at, end = np.arange(len(classes)), len(classes) - 0.5
    cut, won = min(problem.candidates - 0.5, end), int(np.argmax(classes == answer))
    tops = _BAR_FOOT + _BAR_REACH * proba[classes]
    bars = np.add.outer(at, [-0.36, -0.36, 0.36, 0.36]).ravel()
    heights = np.where([0, 1, 1, 0], tops[:, None], _BAR_FOOT).ravel()
    traces = [
        fig.line(bars, heights, "baseline", dash="solid", width=1)
        | {"fill": "toself", "fillcolor": "@baseline/0.7"},
        _words(at, tops + 0.065, [f"{share:.0%}" for share in proba[classes]]),
        _words(at, 0 * at + _DISTANCE, [kit.significant(d, 2) for d in distances[classes]]),
        _box(cut, end, "faint") | {"mode": "none", "fill": "toself", "fillcolor": "@paper/0.72"},
        fig.line([cut, cut], [0, 1], "data", "Candidate cut", dash="dash", width=1.5),
        _box(won - 0.48, won + 0.48, "method", "Answer")
        | {"fill": "toself", "fillcolor": "@method/0.08"},
    ]
    on = {"xref": f"x{axes}", "yref": f"y{axes}", "layer": "below"}
    images = [
        sprites.placed(nearest, x, _PICTURE_MIDDLE, 0.84, _PICTURE_HEIGHT, **on)
        for x, nearest in enumerate(pipeline.thumbnails(evidence.nearest[row, classes]))
    ]
    bare = {"showgrid": False, "zeroline": False}
    layout = {
        "images": [
            *images,
            sprites.placed(source, 0, top, 0.11, top, xanchor="left", yanchor="top"),
        ],
        f"xaxis{axes}": {
            "domain": (0.25, 1),
            "anchor": f"y{axes}",
            "range": (-0.52, end + 0.02),
            "tickvals": at,
            "ticktext": [sprites.short(problem.album.classes[label]) for label in classes],
            "autotickangles": [0, -90],  # slanted names would be cut off, or narrow the strip
            "tickfont": {"size": 12},
            **bare,
        },
        f"yaxis{axes}": {
            "domain": (0, top),
            "anchor": f"x{axes}",
            "range": (-0.01, 1.01),
            "tickvals": [_BAR_FOOT + 0.08, _PICTURE_MIDDLE, _DISTANCE],
            "ticktext": ["Softmax ", "Nearest ", "Distance "],
            "tickfont": {"size": 12},
            **bare,
        },
    }
    return [trace | {"xaxis": f"x{axes}", "yaxis": f"y{axes}"} for trace in traces], layout


def accuracy_span(key: str, percentages: Array) -> tuple[float, float]:
    """A steady range, wide enough that one picture more or less does not look like a cliff."""
    low, high = kit.steady_range(key, np.add.outer(percentages, [-3, 3]), pad=0.2)
    return max(low, -2), min(high, 102)


def _accuracy(pipeline: Pipeline, left: float) -> tuple[list[fig.Trace], fig.Figure, fig.Figure]:
    k, chosen = pipeline.problem.n_classes, pipeline.problem.candidates
    counts, accuracy = np.arange(1, k + 1), 100 * pipeline.outcome.accuracy
    joint = 100 * pipeline.accuracy(pipeline.joint_proba.argmax(axis=1))
    was = kit.pinned("accuracy", accuracy.tolist()) or []
    low, high = accuracy_span("accuracy", np.r_[accuracy, joint, was])
    traces = [
        fig.line(counts, accuracy, "method", TWO_STAGES),
        fig.line([1, k], [accuracy[0]] * 2, "baseline", SOFTMAX),
        fig.line([1, k], [joint] * 2, "rival", JOINT),
        fig.dots([chosen], [accuracy[chosen - 1]], "method", size=15, color="@method"),
    ]
    x = fig.axis(
        "Candidate classes",
        (0.7, k + 0.3),
        domain=(left, 1),
        dtick=1 if k <= 12 else 5,
        tickangle=0,
    )
    return traces, x, fig.axis("", (low, high), domain=(0.57, 1), ticksuffix="%")


def _words(x: Any, y: Any, texts: list[str]) -> fig.Trace:
    look = {"mode": "text", "textfont": {"size": 12}, "hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, "text": texts, **look}


def _box(left: float, right: float, role: fig.Role, name: str = "") -> fig.Trace:
    return fig.line([left, left, right, right, left], [0, 1, 1, 0, 0], role, name, width=2.5)
