"""Many small pictures on one pair of hidden axes, which draws far faster than subplots."""

import numpy as np

from pages.kit import figures as fig
from regcore.base.validation import Array
from regcore.tensors.shapes import as_picture

WIDTH = 100.0
_SLOT_SHARE = 0.9


class Canvas:
    """Coordinates run from the top left corner, to `WIDTH` across and `height` down."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._heatmaps: list[fig.Trace] = []
        self._boxes: dict[fig.Role, list[tuple[float, float, float, float]]] = {}
        self._labels: list[tuple[float, float, str, str, str]] = []

    def image(
        self, matrix: Array, limit: float, left: float, top: float, width: float, height: float
    ) -> None:
        """A matrix stretched over a rectangle, in colours from -`limit` to `limit`."""
        dx, dy = width / matrix.shape[1], height / matrix.shape[0]
        place = {"x0": left + dx / 2, "dx": dx, "y0": top + dy / 2, "dy": dy}
        short = matrix.round(3 - int(np.floor(np.log10(limit))))
        self._heatmaps.append(
            fig.heatmap(short, (-limit, limit), diverging=True, hoverongaps=False, **place)
        )

    def dividers(self, picture: Array, left: float, top: float, side: float) -> None:
        """Lines along the gaps between the slices of a square picture."""
        gaps = np.isnan(picture)
        for x in (np.flatnonzero(gaps.all(axis=0)) + 0.5) * side / gaps.shape[1]:
            self.box("faint", left + x, top, 0, side)
        for y in (np.flatnonzero(gaps.all(axis=1)) + 0.5) * side / gaps.shape[0]:
            self.box("faint", left, top + y, side, 0)

    def strip(self, tensors: Array, limit: float, left: float, top: float, pitch: float) -> float:
        """Tensors side by side as squares, in one heatmap. Returns the side of a square."""
        pictures = np.array([as_picture(tensor) for tensor in tensors])
        n_columns = pictures.shape[2]
        gap = max(1, round(n_columns * (1 / _SLOT_SHARE - 1)))
        padded = np.pad(pictures, ((0, 0), (0, 0), (0, gap)), constant_values=np.nan)
        side = pitch * n_columns / (n_columns + gap)
        self.image(np.hstack(list(padded)), limit, left, top, pitch * len(tensors), side)
        for slot in range(len(tensors)):
            self.box("faint", left + slot * pitch, top, side, side)
        return side

    def box(self, role: fig.Role, left: float, top: float, width: float, height: float) -> None:
        """An outline."""
        self._boxes.setdefault(role, []).append((left, top, left + width, top + height))

    def label(
        self, text: str, x: float, y: float, colour: str = "ink", towards: str = "center"
    ) -> None:
        """Text in Plotly's markup, centred on a point or running to its "left" or "right"."""
        self._labels.append((x, y, text, f"@{colour}", f"middle {towards}"))

    def figure(self, *more: fig.Trace) -> fig.Figure:
        """The finished figure, with any further traces."""
        outlines = []
        for role, boxes in self._boxes.items():
            corners = np.array(boxes)
            x, y = corners[:, [0, 2, 2, 0, 0]], corners[:, [1, 1, 3, 3, 1]]
            outlines.append(fig.paths(x, y, role, width=1 if role == "faint" else 2))
        xs, ys, texts, colours, positions = map(list, zip(*self._labels, strict=True))
        labels = fig.words(xs, ys, texts, textfont={"color": colours}, textposition=positions)
        traces = [*self._heatmaps, *outlines, *more, labels]
        return fig.canvas(traces, WIDTH + 0.2, self._height, equal=True)
