"""Points that the visitor drags, adds and removes, kept as a log of edits that can be undone."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from regcore.base.validation import Array
from regcore.data.design import Design

MAX_LINKED_EDITS = 60
_UNDO = "u"
_NUMBER = r"-?\d{1,25}(?:\.\d{1,25})?(?:e[-+]?[0-5]?\d)?"
# The same spelling serves in the log and in links: m3_1.5_2 moves point 3, a0_1.5_2 adds a point
# to group 0, and r3 removes point 3. Added points are numbered -1, -2, ...
_EDIT = re.compile(rf"(?:m-?|a)\d{{1,9}}_{_NUMBER}_{_NUMBER}|r-?\d{{1,9}}")


@dataclass(frozen=True)
class Points:
    """The points after the visitor's edits."""

    xy: Array
    ids: Array  # the row in the original array; negative for an added point
    groups: Array
    group_names: Sequence[str]
    offset: tuple[float, float]
    n_edits: int

    def row_numbers(self, of_original: Array) -> Array:
        """Each point's row in a table, given those of the original array; 0 for an added one."""
        return np.append(of_original, 0)[np.maximum(self.ids, -1)]

    def take(self, rows: Array) -> Self:
        """The chosen points alone, for a chart that does not show them all."""
        return replace(self, xy=self.xy[rows], ids=self.ids[rows], groups=self.groups[rows])


def context_of(design: Design, *more: object) -> str:
    """Names the points that a design gives. Saved work holds this, so its spelling must stay."""
    order = [design.arguments.get(name) for name in ("time", "group")]
    named = [design.target, list(design.inputs), list(design.classes), *order, *more]
    return json.dumps(named, ensure_ascii=False)


def editable_points(
    xy: Array,
    *,
    groups: Array | None = None,
    group_names: Sequence[str] = ("point",),
    offset: tuple[float, float] = (0.0, 0.0),
    context: str = "",
) -> Points:
    """Apply the visitor's edits to `xy`, shaped (m, 2). Pass the result to `chart` to allow more.

    `groups` index `group_names`, each of which gets an Add button. `offset` moves all the points,
    edited or not. Edits are kept for each data set and `context`, such as the chosen columns.
    """
    run = RUN.get()
    scene = run.scene
    log = scene.edits.setdefault((run.data_set, f"{run.file_stamp}{context}"), {})
    if "points" in scene.linked:
        linked = scene.linked.pop("points").split("~")[:MAX_LINKED_EDITS]
        log.update({f"link{k}": edit for k, edit in enumerate(linked) if edit != _UNDO})
    # A drag sends many positions under one name, so the newest replaces the others.
    for name in [name for name in scene.requested if name.startswith("edit:")]:
        log[name] = str(scene.requested.pop(name))

    edits = in_force(log.values())
    if run.data_set != UPLOAD:
        run.points_link = "~".join(edits) if len(edits) <= MAX_LINKED_EDITS else None
    labels = np.zeros(len(xy), int) if groups is None else np.asarray(groups, int)
    moved, ids, labels = _apply(edits, xy, labels, len(group_names))
    return Points(moved + offset, ids, labels, group_names, offset, len(edits))


def in_force(log: Iterable[str]) -> list[str]:
    edits: list[str] = []
    for edit in log:
        if edit == _UNDO:
            del edits[-1:]
        elif _EDIT.fullmatch(edit):
            edits.append(edit)
    return edits


def _apply(edits: list[str], xy: Array, groups: Array, n_groups: int) -> tuple[Array, Array, Array]:
    n_added = sum(edit[0] == "a" for edit in edits)
    ids = np.r_[np.arange(len(xy)), -1 - np.arange(n_added)]
    positions = np.vstack([xy, np.zeros((n_added, 2))])
    groups, kept = np.r_[groups, np.zeros(n_added, int)], np.ones(len(ids), bool)
    free = len(xy)
    for edit in edits:
        number, *position = edit[1:].split("_")
        rows = ids == (ids[free] if edit[0] == "a" else int(number))
        if edit[0] == "r":
            kept[rows] = False
            continue
        positions[rows] = [float(value) for value in position]
        if edit[0] == "a":
            groups[rows], free = min(int(number), n_groups - 1), free + 1
    return positions[kept], ids[kept], groups[kept]
