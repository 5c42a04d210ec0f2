"""The tab in which one picture passes through a filter, its map and the pooling."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images.convolution import feature_maps, merged_cells


def show(problem: Problem, pipeline: Pipeline) -> None:
    decoder, pool = pipeline.decoder, problem.pool
    picture = pipeline.pictures[pipeline.test[problem.shown]]
    maps = feature_maps(picture, decoder.filters_, decoder.biases_)
    liveliest = int(maps.std(axis=(0, 1)).argmax()) + 1
    why = "It starts on the filter that answers this picture most strongly."
    unit = kit.slider("filter", "Filter", 1, decoder.n_hidden, liveliest, help=why) - 1
    answer, cells = maps[..., unit], merged_cells(maps, pool)[..., unit]
    side, edges = len(answer), pool * np.arange(len(cells) + 1)

    centres, lines = np.arange(side) + 0.5, _cell_lines(side, edges)
    colours = fig.heatmap(answer.astype(float).round(3), (0, _top(answer)), x=centres, y=centres)
    numbers: fig.Figure = {"texttemplate": "%{z:.2f}", "textfont": {"color": "@ink", "size": 11}}
    # Half strength, so that the numbers can be read on every cell.
    means = fig.heatmap(cells, (0, 1.8 * _top(cells)), x=edges, y=edges, **numbers)
    kit.charts(
        _pixels("input", f"Test picture {problem.shown + 1}", picture),
        _pixels("weights", f"Filter {unit + 1}", sprites.filter_pixels(decoder.filters_[unit])),
        _square("map", f"Its map, {side} × {side}", side, [colours, *lines], []),
        _square("pooled", f"Pooled, {len(cells)} × {len(cells)}", side, [means, *lines], []),
    )
    kit.caption(
        "The filter slides over the picture, and its map is blue where they match, up to an "
        f"activation of {answer.max():.2f}. Each cell of {pool} × {pool} is averaged.",
        "The grey margin fills no cell and is dropped." if side > edges[-1] else "",
        f"All {decoder.n_hidden} filters together give {cells.size * decoder.n_hidden:,} features.",
        "Raw pixels now replace them." if problem.raw_pixels else "They go to the softmax.",
    )


def _top(activations: Array) -> float:
    return max(float(activations.max()), 0.01)


def _cell_lines(side: int, edges: Array) -> list[fig.Trace]:
    covered = edges[-1]
    along, across = np.broadcast_arrays(edges[:, None], [0, covered])
    margin = [covered, side, side, 0, 0, covered, covered], [0, 0, side, side, covered, covered, 0]
    return [
        fig.paths(np.vstack([along, across]), np.vstack([across, along]), "data"),
        fig.filled(fig.line(*margin, "faint", width=0), "faint/0.7"),
    ]


def _pixels(key: str, name: str, pixels: Array) -> kit.Chart:
    side, source = len(pixels), sprites.uri(sprites.enlarged(pixels, 288))
    image = sprites.placed(source, side / 2, side / 2, side, side)
    return _square(key, f"{name}, {side} × {side}", side, [], [image])


def _square(
    key: str, title: str, side: int, traces: list[fig.Trace], images: list[fig.Figure]
) -> kit.Chart:
    return kit.Chart(key, fig.canvas(traces, side, side, images=images, equal=True), title, title)
