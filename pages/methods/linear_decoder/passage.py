"""The tab in which one picture passes through a filter, its map and the pooling."""

from typing import Any

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images.convolution import feature_maps, merged_cells

_HEIGHT = 310


def show(pipeline: Pipeline) -> None:
    decoder, pool, shown = pipeline.decoder, pipeline.problem.pool, pipeline.problem.shown
    picture = pipeline.pictures[pipeline.test[shown]]
    maps = feature_maps(picture, decoder.filters_, decoder.biases_)
    liveliest = int(maps.std(axis=(0, 1)).argmax()) + 1
    why = "It starts on the filter that answers this picture most strongly."
    unit = kit.slider("filter", "Filter", 1, decoder.n_hidden, liveliest, help=why) - 1
    answer, cells = maps[..., unit], merged_cells(maps, pool)[..., unit]
    side, covered = len(answer), pool * len(cells)

    columns = st.columns(4, gap="medium")
    with columns[0]:
        _pixels("input", picture, f"Test picture {shown + 1}")
    with columns[1]:
        _pixels("weights", sprites.filter_pixels(decoder.filters_[unit]), f"Filter {unit + 1}")
    with columns[2]:
        centres = np.arange(side) + 0.5
        colours = fig.heatmap(
            answer.astype(float).round(3), (0, _top(answer)), x=centres, y=centres
        )
        _grid(
            "map", [colours, *_cell_lines(side, pool, covered)], side, f"Its map, {side} × {side}"
        )
    with columns[3]:
        edges = np.arange(0, covered + 1, pool)
        numbers: fig.Figure = {"texttemplate": "%{z:.3f}", "textfont": {"color": "@ink"}}
        # Half strength, so that the numbers can be read on every cell.
        means = fig.heatmap(cells, (0, 1.8 * _top(cells)), x=edges, y=edges, **numbers)
        title = f"Pooled, {len(cells)} × {len(cells)}"
        _grid("pooled", [means, *_cell_lines(side, pool, covered)], side, title)

    kit.caption(
        "The filter slides over the picture, and its map is blue where they match, up to an "
        f"activation of {answer.max():.2f}. Each cell of {pool} × {pool} is averaged"
        + ("; the grey margin fills no cell and is dropped. " if side > covered else ". ")
        + f"All {decoder.n_hidden} filters together give {cells.size * decoder.n_hidden:,} features"
        + (", which raw pixels now replace." if pipeline.problem.raw_pixels else " to the softmax.")
    )


def _top(activations: Array) -> float:
    return max(float(activations.max()), 0.01)


def _cell_lines(side: int, pool: int, covered: int) -> list[fig.Trace]:
    edges = np.arange(0, covered + 1, pool)
    along, across = np.broadcast_arrays(edges[:, None], [0, covered])
    margin = [covered, side, side, 0, 0, covered, covered], [0, 0, side, side, covered, covered, 0]
    return [
        fig.paths(np.vstack([along, across]), np.vstack([across, along]), "data"),
        fig.line(*margin, "faint", width=0) | {"fill": "toself", "fillcolor": "@faint/0.7"},
    ]


def _pixels(key: str, pixels: Array, name: str) -> None:
    side, source = len(pixels), sprites.uri(sprites.enlarged(pixels, 288))
    image = sprites.placed(source, side / 2, side / 2, side, side, xref="x", yref="y")
    _grid(key, [], side, f"{name}, {side} × {side}", images=[image])


def _grid(key: str, traces: list[fig.Trace], side: int, title: str, **layout: Any) -> None:
    x = sprites.hidden_axis(0, side, constrain="domain", constraintoward="left")
    y = sprites.hidden_axis(side, 0, constrain="domain", constraintoward="top")
    figure = fig.figure(traces, x, y, equal=True, margin=dict.fromkeys("lrtb", 2), **layout)
    kit.chart(key, figure, title, title=title, height=_HEIGHT)
