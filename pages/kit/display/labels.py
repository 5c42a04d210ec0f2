"""Names beside curves, where there is room for them."""

from collections.abc import Iterable, Sequence

import numpy as np

from pages.kit.display import figures as fig
from regcore.base.validation import Array

_LINES_OF_TEXT = 16  # that fit in a chart's height, on a laptop
_SIDES = ("top right", 1), ("bottom right", -1)
_HALO = ", ".join(["0 0 3px var(--rl-paper)"] * 8)  # hides a curve that passes behind


def curve_names(
    x: float, starts: Array, names: Sequence[str], wanted: Iterable[int], y_axis: fig.Figure
) -> fig.Trace:
    """Above or below each `wanted` curve's start, unless another curve or name is in the way."""
    line, taken, sides = np.ptp(y_axis["range"]) / _LINES_OF_TEXT, [*starts], {}
    for k in wanted:
        # Away from zero first, as the curves head for it.
        for side, sign in _SIDES if starts[k] > 0 else reversed(_SIDES):
            beyond = sign * (np.delete(taken, k) - starts[k])
            if not np.any((beyond >= 0) & (beyond < line)):
                sides[k] = side
                taken.append(starts[k] + sign * line)
                break
    texts = [f"\N{EM SPACE}{names[k]}" for k in sides]  # clear of a handle at the start
    look = {"textposition": [*sides.values()], "textfont": {"shadow": _HALO}}
    return fig.words(np.full(len(sides), x), starts[[*sides]], texts, meta="curve names", **look)
