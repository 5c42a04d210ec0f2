"""From a table and a question about it to a design, with a note on all that is left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_choice, check_magnitude
from regcore.data.design import CLASSES, NUMBER, SERIES, Design
from regcore.data.encoding import MAX_LEVELS, cells_of, levels_of
from regcore.data.ordering import about_order, groups_recur
from regcore.data.roles import MAX_CLASSES, Columns, name_of
from regcore.data.scores import has_rare_class
from regcore.data.series import regular_series
from regcore.data.windows import usable_windows
from regcore.tables.table import counted, listed, quoted

USUAL_WINDOW = 14
_FEWEST_CELLS = 16  # of a grid


def prepare(
    frame: pd.DataFrame,
    target: str | Sequence[str],
    inputs: Sequence[str] | None = None,
    *,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
    balanced: bool | None = None,
    roles: Mapping[str, str] | None = None,
    time: str | bool | None = None,
    group: str | bool | None = None,
    fill: bool = True,
    window: int = USUAL_WINDOW,
    horizon: int = 1,
) -> Design:
    """Turn a table into arrays to fit, as the app's pages do, and say what was left out.

    Parameters
    ----------
    frame : DataFrame
    target : str or list of str
        The column to predict, or several columns of numbers.
    inputs : list of str, default=None
        The columns to predict from. By default, all whose role is number or category.
    task : {"number", "classes", "series"}, default=None
        By default, classes if the target holds text or only two values, and otherwise a number.
        A series is predicted from its own past.
    classes : list, default=None
        The classes to tell apart. Rows of any other are left out. By default, all.
    balanced : bool, default=None
        Whether each class counts alike, however few its rows. Errors are then averaged over the
        classes, and `compare_methods` weights its fits to match. By default, if a class has under
        a quarter of the rows of the largest.
    roles : dict, default=None
        Replaces the guessed role of each column that it names: "number", "category", "time",
        "identifier", "group", "uncertainty" or "unused".
    time : str or bool, default=None
        The column that orders the rows, which are then only tested on their past. True keeps them
        as listed, and False shuffles them. By default, the column whose role is time, if any,
        unless the same groups recur throughout it.
    group : str or False, default=None
        Rows that share this column's value are never on both sides of a split. By default, the
        column whose role is group, if any, unless its values recur throughout a given `time`.
    fill : bool, default=True
        Whether a gap in a number input takes the training rows' median. If not, it costs the row.
    window, horizon : int, default=14 and 1
        For a series, as in `lag_windows`.

    Returns
    -------
    design : Design
        ``X`` and ``y``, with ``features`` naming the columns of X and ``rows`` numbering its rows
        from 1. Two ``classes`` are +1 and −1 in y, and more are counted from 0. ``notes`` tell
        what was filled or left out, and ``unused`` gives the reason for each such column.
        ``transform(frame)`` encodes new rows as X is. ``split()`` holds rows out and encodes and
        standardises on the rest, giving ``X``, ``y``, ``X_test``, ``y_test``, ``error(model)``
        and ``predict(model, frame)``.

    Examples
    --------
    >>> frame = pd.DataFrame({"area": [50, None, 70, 90], "side": [*"NSNS"], "y": [1, 2, 3, 4]})
    >>> design = prepare(frame, "y")
    >>> design.features
    ['area', 'side = N', 'side = S']
    >>> design.X[1]
    array([70.,  0.,  1.])
    """
    options: dict[str, Any] = {"time": time, "group": group, "fill": fill, "balanced": balanced}
    options |= {"task": task, "classes": classes, "window": window, "horizon": horizon}
    return prepared(Columns(frame, roles), target, inputs, **options)


def prepared(
    columns: Columns,
    target: Any,
    inputs: Sequence[str] | None = None,
    *,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
    balanced: bool | None = None,
    time: str | bool | None = None,
    group: str | bool | None = None,
    fill: bool = True,
    window: int = USUAL_WINDOW,
    horizon: int = 1,
    categories: bool = True,
    needed: Sequence[str] = (),
) -> Design:
    """`prepare`, for a table that has been examined. `categories` is whether a method takes any.

    `needed` names other columns that it reads, such as uncertainties. A gap in one costs the row,
    which the design's `arguments` do not record.
    """
    several = isinstance(target, list | tuple)
    targets = [str(name) for name in (target if several else [target])]
    if not targets:
        raise InputError("Choose at least one column to predict.")
    columns.require(*targets)
    if group is True:
        raise InputError("group must be a column's name, or False.")
    check_choice("balanced", balanced, (None, True, False))
    labelled = classes is not None or (not several and columns.holds_classes(targets[0]))
    task = task or (CLASSES if labelled else NUMBER)
    check_choice("task", task, (NUMBER,) if several else (NUMBER, CLASSES, SERIES))
    clock = columns.time if columns.time not in targets else None
    if time_is_guessed := time is None and not isinstance(group, str):
        time = clock
    if group_is_guessed := group is None and columns.group not in targets:
        group = columns.group
    columns.require(*(name for name in (time, group) if isinstance(name, str)))
    if task == SERIES:
        return _series(columns, targets[0], time, window, horizon)
    recur = bool(time and group_is_guessed and group and groups_recur(columns, time, str(group)))
    if recur and time_is_guessed:
        time, recur = False, False
    order = {"time": time or False, "group": False if recur else group or False}

    if inputs is None:
        inputs = [name for name in usual_inputs(columns, targets, categories) if name != group]
    inputs = _checked_inputs(columns, targets, inputs)
    y, names = (
        _labels(columns, targets[0], classes) if task == CLASSES else _numbers(columns, targets)
    )
    y = y if several or names else y[:, 0]
    design = _usable_rows(columns, inputs, y, fill, needed, **order)
    if names:
        design = _without_other_classes(design, columns, targets[0], names)
        rare = has_rare_class(design.class_sizes.values())
        design = replace(design, balanced=rare if balanced is None else bool(balanced))
    spare = set(columns.names) - {*inputs, *targets, *needed, *order.values()}
    unused = {n: columns.why_unused(n, categories=categories) for n in columns.names if n in spare}
    notes = *design.notes, *_about_inputs(design), *_about_unused(unused)
    asked = targets if several else targets[0]
    arguments: dict[str, Any] = {"target": asked, "inputs": inputs, "task": task}
    if names:
        arguments |= {"classes": [*names], "balanced": design.balanced}
    return replace(
        design,
        target=asked,
        task=task,
        notes=(*notes, *about_order(time or False, group or False, clock, not recur)),
        unused=unused,
        adjacent=not design.levels and _are_adjacent(inputs, columns.numeric, targets),
        arguments=arguments | order | {"fill": fill},
    )


def usual_inputs(columns: Columns, targets: Sequence[str], categories: bool = True) -> list[str]:
    """`Columns.inputs`, but a numbered run such as an image's pixels keeps its constant cells.

    Without them the rest would not fold into their grid.
    """
    inputs = columns.inputs(*targets, categories=categories)
    cells = [name for name in columns.measured if name not in targets]
    alike = len({re.sub(r"\d+", "", name) for name in cells}) == 1
    return cells if alike and len(cells) >= _FEWEST_CELLS and set(inputs) <= set(cells) else inputs


def _checked_inputs(columns: Columns, targets: list[str], inputs: Sequence[str]) -> list[str]:
    chosen = list(dict.fromkeys(map(str, [inputs] if isinstance(inputs, str) else inputs)))
    if not chosen:
        raise InputError("No column is left to predict from. Choose one, or add one to the table.")
    columns.require(*chosen)
    usable = {*columns.numeric, *columns.text}
    for name in chosen:
        if name in targets:
            raise InputError(f"{quoted(name)} cannot be both the target and an input.")
        if name not in usable:
            raise InputError(f"{quoted(name)} holds no numbers or text, so it cannot be an input.")
        if name in columns.text and columns.given.get(name) == "number":
            raise InputError(f"{quoted(name)} holds text, so its role cannot be number.")
    return chosen


def _numbers(columns: Columns, targets: list[str]) -> tuple[Array, tuple[str, ...]]:
    if wordy := [name for name in targets if name not in columns.numeric]:
        raise InputError(f"{quoted(wordy[0])} holds no numbers. Choose another target.")
    return columns.frame[targets].to_numpy(float, na_value=np.nan), ()


def _labels(
    columns: Columns, target: str, classes: Sequence[Any] | None
) -> tuple[Array, tuple[str, ...]]:
    """Each row's place among the chosen classes: −1 for another class, and NaN for a gap."""
    found = columns.classes(target)
    names = tuple(sorted(found.categories) if classes is None else map(name_of, classes))
    if unknown := [name for name in names if name not in found.categories]:
        raise InputError(f"{quoted(target)} has no class called {quoted(unknown[0])}.")
    if len(set(names)) < max(2, len(names)):
        held = f"only one class, {quoted(names[0])}" if len(found.categories) == 1 else ""
        raise InputError(
            f"Column {quoted(target)} holds {held}, and a classifier needs two. Choose another "
            "column, or add rows of a second class."
            if held
            else f"Choose two or more different classes of {quoted(target)}."
        )
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"{quoted(target)} has {len(names):,} different values, and at most {MAX_CLASSES} can "
            "be classes. Choose another target."
        )
    places = pd.Index(names).get_indexer(found.categories)
    return np.append(places, np.nan)[found.codes], names


def _usable_rows(
    columns: Columns,
    inputs: list[str],
    y: Array,
    fill: bool,
    needed: Sequence[str],
    time: str | bool,
    group: str | bool,
) -> Design:
    frame, numbers, text = columns.frame, columns.row_numbers, set(columns.text)
    levels = {
        name: levels_of(frame[name])
        for name in inputs
        if name in text or columns.given.get(name) == "category"
    }
    inputs = [*(name for name in inputs if name not in levels), *levels]
    cells = cells_of(frame, inputs, levels)
    gaps = np.isnan(cells)
    faults = {
        "a gap in the target": ~np.isfinite(y).reshape(len(y), -1).all(axis=1) if len(y) else y > 0,
        "no inputs" if fill else "a gap in an input": gaps.all(axis=1)
        if fill
        else gaps.any(axis=1),
    }
    for name in (*needed, time, group):
        if isinstance(name, str):
            faults[f"a gap in {quoted(name)}"] = frame[name].isna().to_numpy()
    kept, notes = np.ones(len(frame), bool), []
    for fault, rows in faults.items():
        if len(lost := numbers[kept & rows.ravel()]):
            notes.append(
                f"Left out {counted(len(lost), 'row')} with {fault}: row {listed([*lost])}."
            )
        kept &= ~rows.ravel()
    if not kept.any():
        raise InputError(f"No row can be used. {' '.join(notes)} Choose other columns.")
    places = np.flatnonzero(kept)
    if isinstance(time, str):
        if time in text:
            raise InputError(f"{quoted(time)} holds text. A time must be dates or numbers.")
        places = places[frame[time].iloc[places].argsort(kind="stable").to_numpy()]
    check_magnitude(cells[places])
    check_magnitude(y[places])
    groups = pd.factorize(frame[group])[0] if isinstance(group, str) else None
    every = Design(cells, y, inputs, "", numbers, levels=levels, groups=groups, fill=fill)
    return replace(every.take(places), ordered=bool(time), notes=tuple(notes))


def _without_other_classes(
    design: Design, columns: Columns, target: str, names: tuple[str, ...]
) -> Design:
    other, notes = design.y < 0, design.notes
    if other.any():
        rest = [quoted(name) for name in columns.classes(target).categories if name not in names]
        notes += (f"Left out {counted(int(other.sum()), 'row')} of other classes: {listed(rest)}.",)
    chosen = design.take(np.flatnonzero(~other))
    labels = chosen.y.astype(int)
    y = 1 - 2 * labels if len(names) == 2 else labels
    return replace(chosen, y=y, classes=names, others=design.cells[other], notes=notes)


def _series(columns: Columns, target: str, time: Any, window: int, horizon: int) -> Design:
    clock = time if isinstance(time, str) else None
    series = regular_series(columns.frame, target, clock)
    windows = usable_windows(series.values, window, horizon)
    spare = [name for name in columns.names if name not in (target, clock)]
    unused = dict.fromkeys(spare, "a series is predicted from its own past")
    arguments = {"target": target, "task": SERIES, "time": clock or True}
    return Design(
        windows.X,
        windows.y,
        [f"lag {horizon + back}" for back in reversed(range(window))],
        target,
        windows.at + 1,
        SERIES,
        ordered=True,
        notes=(*series.notes, *_about_unused(unused)),
        unused=unused,
        arguments=arguments | {"window": window, "horizon": horizon},
    )


def _about_inputs(design: Design) -> list[str]:
    notes, gaps = [], np.isnan(design.cells).sum(axis=0)
    if gaps.any():
        counts = zip(design.inputs, gaps, strict=True)
        where = [f"{counted(n, 'gap')} in {quoted(name)}" for name, n in counts if n]
        notes.append(f"Gaps take the training rows' median: {listed(where)}.")
    if many := [quoted(name) for name, known in design.levels.items() if len(known) > MAX_LEVELS]:
        notes.append(
            f"In {listed(many)}, all but the {MAX_LEVELS - 1} commonest values count as one."
        )
    return notes


def _about_unused(unused: Mapping[str, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in unused.items():
        by_reason.setdefault(reason, []).append(quoted(name))
    parts = [f"{listed(names, 12)} ({reason})" for reason, names in by_reason.items()]
    return [f"Not used: {'; '.join(parts)}."] if parts else []


def _are_adjacent(inputs: list[str], numeric: list[str], targets: list[str]) -> bool:
    others = [name for name in numeric if name not in targets]
    first = others.index(inputs[0])
    return others[first : first + len(inputs)] == inputs
