"""Each method's errors, fold by fold, beside its fit time."""

from dataclasses import replace
from textwrap import wrap

import numpy as np

from pages import kit
from pages.kit import figures as fig
from regcore.compare.lineup import BLIND
from regcore.compare.standings import Standing

_LINE_HEIGHT, _NARROW_LETTERS = 30, 26
_KINDS: list[tuple[bool, fig.Role, str, str]] = [
    (True, "method", "Method", "circle"),
    (False, "baseline", "Baseline", "diamond"),
]


def show(table: list[Standing], measure: str, unit: float) -> None:
    """The best is on top. Every contender has its line from the start, so the chart holds still."""
    table = [_in_unit(standing, unit) for standing in table]
    scored = [(place, standing) for place, standing in enumerate(table) if standing.scores]
    low, high = _span([standing for _, standing in scored])
    x = np.concatenate([standing.errors for _, standing in scored])
    y = np.concatenate([np.full(len(standing.errors), place) for place, standing in scored])
    traces = [fig.dots(x, y, "data", "One fold", size=6, opacity=0.55) | {"hoverinfo": "x"}]
    for is_method, role, name, symbol in _KINDS:
        own = [(k, s) for k, s in scored if s.complete and s.contender.baseline != is_method]
        if own:
            traces += _means(own, role, name, symbol, high)
    names = [fig.plain(standing.contender.name) for standing in table]
    leader = [standing for standing in table[:1] if standing.complete]
    # A phone has no room for the times, which the table gives too.
    lines = [*wrap(kit.shortened(measure, 2 * _NARROW_LETTERS), _NARROW_LETTERS), "lower is better"]
    whole_width = {"domain": [0, 1], "title": {"text": "<br>".join(map(fig.plain, lines))}}
    figure = fig.figure(
        traces,
        fig.axis(f"{measure}: lower is better", (low, high), domain=[0, 0.76], zeroline=False),
        fig.ticked_axis("", names, downward=True),
        xaxis2=fig.axis("one fit (ms)", log=True, domain=[0.81, 1], dtick=1, anchor="y")
        | {"range": _time_span([standing for _, standing in scored]), "minorloglabels": "none"},
        shapes=[fig.rule("faint", x=s.errors.mean()) | {"layer": "below"} for s in leader],
        meta={"narrow": {"xaxis": whole_width, "xaxis2": {"visible": False}}},
    )
    kit.chart(
        "scores",
        figure,
        "Each method's held-out error and fit time",
        title="Mean ± sd over folds. Hollow marks are clearly worse than the best",
        height=_LINE_HEIGHT * len(table) + 105,
    )


def _in_unit(standing: Standing, unit: float) -> Standing:
    scores = {k: replace(score, error=unit * score.error) for k, score in standing.scores.items()}
    return replace(standing, scores=scores)


def _means(
    own: list[tuple[int, Standing]], role: fig.Role, name: str, symbol: str, edge: float
) -> list[fig.Trace]:
    places, group = [place for place, _ in own], [standing for _, standing in own]
    means = np.array([standing.errors.mean() for standing in group])
    fills = [f"@{role}" if standing.within_noise else "@paper" for standing in group]
    # A mean beyond the axis is drawn at its edge, as an arrow.
    symbols = np.where(means > edge, "triangle-right", symbol).tolist()
    outline = {"color": f"@{role}", "width": 2}
    bars = {"array": [s.errors.std(ddof=1) * (s.errors.mean() <= edge) for s in group]}
    marks = fig.dots(np.minimum(means, edge), places, role, size=12, line=outline)
    marks["marker"] |= {"color": fills, "symbol": symbols}
    marks |= {"error_x": bars | {"color": f"@{role}", "thickness": 2, "width": 0}}
    marks |= {"cliponaxis": False, "hoverinfo": "text", "text": list(map(kit.significant, means))}
    times = fig.dots([_milliseconds(s) for s in group], places, role, name, size=9, symbol=symbol)
    return [marks, times | {"xaxis": "x2", "hoverinfo": "x"}]


def _span(scored: list[Standing]) -> tuple[float, float]:
    """All the scores, but for any far beyond those of ignoring the inputs."""
    errors = np.concatenate([standing.errors for standing in scored])
    blind = [s.errors.max() for s in scored if s.contender.key in BLIND]
    low, high = errors.min(), min(errors.max(), 1.5 * max(blind, default=np.inf))
    margin = 0.04 * (high - low) or 1.0
    return low - margin, high + margin


def _time_span(scored: list[Standing]) -> list[float]:
    powers = np.log10([_milliseconds(standing) for standing in scored])
    return [np.floor(powers.min()) - 0.15, np.ceil(powers.max()) + 0.15]


def _milliseconds(standing: Standing) -> float:
    # Windows counts processor time in steps, and so can report none.
    return max(1000 * standing.fit_seconds, 0.1)
