"""The Training tab: the filters emerging, replayed checkpoint by checkpoint."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.images import LinearDecoder


def show(problem: Problem, pipeline: Pipeline) -> None:
    decoder = pipeline.decoder
    at = kit.stepper("step", len(decoder.history_) - 1, label="Checkpoint")
    sheet = fig.canvas([], 1, 1, images=[sprites.hung(pipeline.filter_sheet(at), 0, 1, 1, 1)])
    title = f"Filters after {decoder.history_[at].step:,} steps"
    filters = kit.Chart("filters", sheet, "The filters at this point of training", title)
    kit.charts(filters, _cost(decoder, at), _activity(decoder, at))
    kit.caption(
        "The decoder sees no labels. It learns to rebuild small patches of the training pictures "
        "with few units on at once, and each unit's weights are one filter. Grey is zero; every "
        "filter is scaled by its own largest weight, so an unused one looks like noise."
    )


def _cost(decoder: LinearDecoder, at: int) -> kit.Chart:
    steps, total, error = np.array([(p.step, p.objective, p.error) for p in decoder.history_]).T
    traces = [
        fig.line(steps, total, "method", "Whole cost J"),
        fig.line(steps, error, "baseline", "Rebuilding error"),
        fig.dots([steps[at]], [total[at]], "method", size=13),
    ]
    last = max(steps[-1], 1)
    x = fig.axis("Training step", (-0.03 * last, 1.03 * last))
    figure = fig.figure(traces, x, fig.axis("Cost per patch", (0, 1.08 * total.max() or 1)))
    title = f"Cost: {kit.significant(total[at])}"
    return kit.Chart("cost", figure, "The decoder's cost during training", title)


def _activity(decoder: LinearDecoder, at: int) -> kit.Chart:
    activation, end = np.sort(decoder.history_[at].activation), decoder.n_hidden + 1
    top = 1.1 * max(decoder.rho, *(point.activation.max() for point in decoder.history_))
    traces = [
        fig.dots(np.arange(1, end), activation, "method", "A hidden unit", size=6),
        fig.line([0, end], [decoder.rho, decoder.rho], "truth", "ρ, the target"),
    ]
    x = fig.axis("Units, from least to most active", (0, end))
    figure = fig.figure(traces, x, fig.axis("Mean activation (0 to 1)", (0, top)))
    alt = "Each hidden unit's mean activation against the target"
    return kit.Chart("activity", figure, alt, "How often each unit is on")
