"""The main picture: the filters, accuracy against candidates, and one picture being classified.

Only coordinates change with the number of candidates, so that Plotly can take its fast path.
"""

from typing import Any

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import CANDIDATES, JOINT, SOFTMAX, TWO_STAGES
from pages.methods.linear_decoder.pipeline import Evidence, Pipeline
from regcore.base.validation import Array
from regcore.images.stages import decisions, ranking

_MOST_COLUMNS = 10
_SMALL = {"size": 12}
# Heights within the strip of classes.
_BAR_FOOT, _BAR_REACH, _PICTURE_MIDDLE, _PICTURE_HEIGHT, _DISTANCE = 0.54, 0.32, 0.32, 0.36, 0.07


def show(problem: Problem, pipeline: Pipeline) -> None:
    """Pin keeps the accuracy curve, and the filters too once others have been trained."""
    (source,) = pipeline.thumbnails(pipeline.test[[problem.shown]])
    traces, layout = strip(problem, pipeline, pipeline.evidence, problem.shown, source, 0.37)
    truth = sprites.short(problem.album.classes[pipeline.truth[problem.shown]], 16)

    title = "Learnt filters" if pipeline.decoder.max_iter else "Random filters"
    sheet = pipeline.filter_sheet()
    sheets = {"Filters (not in use)" if problem.raw_pixels else title: sheet}
    width, curves_from = 0.37, 0.48
    if (was := kit.pinned("filters", sheet)) not in (None, sheet):
        sheets, width, curves_from = {"Filters": sheet, "Pinned": str(was)}, 0.26, 0.63
    curves, x, y = _accuracy(pipeline, problem.candidates, curves_from)
    headings = [("Test accuracy", curves_from, 1.0), (f"One test picture: {truth}", 0, 0.38)]
    for slot, (name, picture) in enumerate(sheets.items()):
        left = slot * (width + 0.015)
        headings.append((name, left, 1))
        layout["images"].append(sprites.hung(picture, left, 1, width, 0.52))
    layout["annotations"] = [
        fig.annotation(f"<b>{text}</b>", *at, xanchor="left", yanchor="bottom")
        for text, *at in headings
    ]
    layout["shapes"] = [fig.handle(CANDIDATES.key, problem.candidates)]
    kit.chart(
        "fit",
        fig.figure([*curves, *traces], x, y, margin={"l": 2, "r": 8, "t": 26, "b": 30}, **layout),
        "The learnt filters; accuracy against the number of candidate classes; and one test "
        "picture with each class's probability and nearest training picture",
        height=None,
        ghost=[curves[0], curves[-1]],
    )


def strip(
    problem: Problem, pipeline: Pipeline, evidence: Evidence, row: int, source: str, top: float
) -> tuple[list[fig.Trace], fig.Figure]:
    """A picture beside a column for each class, likeliest first, on a second pair of axes."""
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
    written = [kit.significant(distance, 2) for distance in distances[classes]]
    traces = [
        fig.filled(fig.line(bars, heights, "baseline", dash="solid", width=1), "baseline/0.7"),
        fig.words(at, tops + 0.065, [f"{share:.0%}" for share in proba[classes]], textfont=_SMALL),
        fig.words(at, np.full(len(at), _DISTANCE), written, textfont=_SMALL),
        fig.filled(_box(cut, end, "faint"), "paper/0.72") | {"mode": "none"},
        fig.line([cut, cut], [0, 1], "data", "Candidate cut", dash="dash", width=1.5),
        fig.filled(_box(won - 0.48, won + 0.48, "method", "Answer"), "method/0.08"),
    ]
    on = {"xref": "x2", "yref": "y2", "layer": "below"}
    images = [
        sprites.placed(nearest, x, _PICTURE_MIDDLE, 0.84, _PICTURE_HEIGHT) | on
        for x, nearest in enumerate(pipeline.thumbnails(evidence.nearest[row, classes]))
    ]
    names = [sprites.short(problem.album.classes[label]) for label in classes]
    look: fig.Figure = {"showgrid": False, "zeroline": False, "tickfont": _SMALL}
    # Slanted names would be cut off, or narrow the strip.
    x = fig.ticked_axis("", names, range=(-0.52, end + 0.02), autotickangles=[0, -90], **look)
    y = fig.ticked_axis("", ["Softmax ", "Nearest ", "Distance "], range=(-0.01, 1.01), **look)
    y["tickvals"] = [_BAR_FOOT + 0.08, _PICTURE_MIDDLE, _DISTANCE]
    return fig.on_axes(2, traces), {
        "images": [*images, sprites.hung(source, 0, top, 0.11, top)],
        "xaxis2": x | {"domain": (0.25, 1), "anchor": "y2"},
        "yaxis2": y | {"domain": (0, top), "anchor": "x2"},
    }


def accuracy_span(key: str, percentages: Array) -> tuple[float, float]:
    """A steady range, wide enough that one picture more or less does not look like a cliff."""
    low, high = kit.steady_range(key, np.add.outer(percentages, [-3, 3]), pad=0.2)
    return max(low, -2), min(high, 102)


def candidates_axis(k: int, **more: Any) -> fig.Figure:
    return fig.axis("Candidate classes", (0.7, k + 0.3), dtick=1 if k <= 12 else 5, **more)


def _accuracy(
    pipeline: Pipeline, chosen: int, left: float
) -> tuple[list[fig.Trace], fig.Figure, fig.Figure]:
    accuracy, scores = 100 * pipeline.outcome.accuracy, pipeline.accuracies
    k, was = len(accuracy), kit.pinned("accuracy", accuracy.tolist()) or []
    traces = [
        fig.line(np.arange(1, k + 1), accuracy, TWO_STAGES),
        *(fig.line([1, k], [scores[who], scores[who]], who) for who in (SOFTMAX, JOINT)),
        fig.dots([chosen], [scores[TWO_STAGES]], "method", size=15, color="@method"),
    ]
    span = accuracy_span("accuracy", np.r_[accuracy, scores[JOINT], was])
    x = candidates_axis(k, domain=(left, 1), tickangle=0)
    return traces, x, fig.axis("", span, domain=(0.57, 1), ticksuffix="%")


def _box(left: float, right: float, role: fig.Role, name: str = "") -> fig.Trace:
    return fig.line([left, left, right, right, left], [0, 1, 1, 0, 0], role, name, width=2.5)
