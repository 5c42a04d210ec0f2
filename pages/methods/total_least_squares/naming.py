"""What a table's points are called: their row, and any name that the table gives them."""

import numpy as np

from pages import kit
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.roles import Columns, as_text
from regcore.tables.table import counted, listed

_MOST_LISTED = 100


def labels(columns: Columns, rows: Array) -> list[str]:
    """Rows are numbered from 1, and 0 is a point that was added on the page."""
    names = [as_text(columns.frame[name].reindex(rows - 1)) for name in columns.identifiers[:2]]
    found = []
    for row, *known in zip(rows.tolist(), *(each.tolist() for each in names), strict=True):
        name = ", ".join(kit.shortened(text, 40) for text in known if isinstance(text, str))
        found.append(f"row {row} ({name})" if name else f"row {row}" if row else "an added point")
    return found


def edits(columns: Columns, design: Design, points: kit.Points) -> list[str]:
    """Sentences that name every point which was removed, moved or added on the page."""
    kept = points.ids[points.ids >= 0]
    moved = (points.xy[points.ids >= 0] != np.c_[design.X, design.y][kept]).any(axis=1)
    changes = {"removed": np.delete(design.rows, kept), "moved": design.rows[kept[moved]]}
    sentences = ["The fit includes your edits to the points."]
    for verb, rows in changes.items():
        if len(rows):
            sentences.append(f"You {verb} {listed(labels(columns, rows), _MOST_LISTED)}.")
    if n_added := len(points.ids) - len(kept):
        sentences.append(f"You added {counted(n_added, 'point')}.")
    return sentences
