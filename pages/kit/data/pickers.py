"""The controls that put a question to a table. Pages and Compare share them, and so its answer."""

from collections.abc import Collection, Sequence
from typing import Any

from pages.kit.controls.parameters import Choice, Switch
from pages.kit.controls.widgets import choice, choices
from pages.kit.data.source import Data
from pages.kit.display.readout import note
from pages.kit.server.run import RUN
from pages.kit.server.work import derived
from regcore import InputError
from regcore.compare.study import MAX_INPUTS
from regcore.data.design import CLASSES, N_FOLDS, NUMBER, SERIES, Design
from regcore.data.ordering import groups_recur
from regcore.data.preparing import prepared, usual_inputs
from regcore.data.roles import MAX_CLASSES, Columns
from regcore.data.scores import has_rare_class
from regcore.tables.table import quoted

FOLDS = Choice(
    "folds",
    "Folds",
    ["5", "10"],
    help="More folds take longer, and tell close methods apart a little better.",
)
# Keys of the row order. No column's name starts with a space, as the reader trims names.
_SHUFFLED, _AS_LISTED, _GROUPED = " shuffled", " listed", " by "
_ALL_CLASSES = " all"


class _ClassWeight(Switch):
    def to_argument(self, shown: bool) -> str | None:
        return "balanced" if shown else None

    def to_shown(self, argument: str | None) -> bool:
        return bool(argument)


BALANCED = _ClassWeight(
    "balanced",
    "Count each class alike",
    argument="class_weight",
    help="Gives a rare class's rows more weight, and tunes and judges by balanced accuracy: the "
    "mean of the classes' recalls. It starts on if a class has under a quarter of the rows of the "
    "largest.",
    per_data=True,
)


def number_design(source: Data, *, fill: bool = True, **limits: Any) -> Design:
    """Pick a number to predict, its inputs and the rows' order. `limits` go to `pick_inputs`."""
    columns, sample = source.columns, source.sample
    usual = sample.target if sample and sample.target else columns.target
    target = choice("y", "Target (y)", columns.numeric, usual, per_data=True)
    inputs, categories = pick_inputs(source, target, **limits), limits.get("categories", True)
    return design_of(source, target, inputs, task=NUMBER, fill=fill, categories=categories)


def class_design(
    source: Data, *, only_two: bool = False, positive: bool = False, **limits: Any
) -> Design:
    """Pick a column of classes, all or two of them, the inputs and the rows' order.

    With `positive`, the visitor also says which of a column's two classes comes first.
    """
    columns, sample = source.columns, source.sample
    if not columns.class_columns:
        most = min(MAX_CLASSES, max(2, len(columns.frame) // 2))
        raise InputError(
            f"No column looks like a class: each has more than {most} different values. "
            "Add a column that gives each row's class, such as 0/1 or cat/dog."
        )
    usual = sample.target if sample and sample.target in columns.class_columns else None
    target = choice("label", "Class column", columns.class_columns, usual, per_data=True)
    classes = _pick_classes(source, target, only_two)
    if positive and len(columns.classes(target).categories) == 2:
        # The later name, as in R and scikit-learn: 1, True or yes.
        why = "The class whose probability is given, and whose scores are above 0."
        first = choice("positive", "Positive class", classes, classes[1], help=why, per_data=True)
        classes = [first, *(name for name in classes if name != first)]
    inputs = pick_inputs(source, target, **limits)
    return design_of(source, target, inputs, task=CLASSES, classes=classes)


def pick_inputs(
    source: Data,
    target: str,
    *,
    categories: bool = True,
    guessed: int | None = None,
    limit: int = MAX_INPUTS,
) -> list[str]:
    """At most `limit` columns besides `target`, starting with the first `guessed` likely ones."""
    columns, sample = source.columns, source.sample
    offered = [n for n in (*columns.numeric, *(columns.text if categories else ())) if n != target]
    if not offered:
        raise InputError(
            "Besides its target, this table has no column to predict from. "
            "Check the separator and the decimal mark in Your data."
        )
    # A sample's links show its numbers alone, unless they name a category.
    usual = [name for name in sample.inputs if name != target] if sample else []
    usual = usual or derived(usual_inputs, columns, [target], categories and not sample)
    why = (
        "A column of text becomes one input of 0 or 1 for each of its values." if categories else ""
    )
    inputs = choices("x", "Inputs (x)", offered, usual[: guessed or limit], help=why, per_data=True)
    if not 1 <= len(inputs) <= limit:
        raise InputError(f"Choose between 1 and {limit} columns as inputs.")
    return inputs


def design_of(source: Data, target: Any, inputs: Sequence[str] | None, **options: Any) -> Design:
    """The design for these columns, with `options` as in `prepare`. Its notes go by the numbers.

    Unless `options` give a `time`, this draws the controls of the rows' order and the folds. On a
    method's page a sample has none, as it keeps the split that its links show.
    """
    if "time" not in options:
        keeps_split = source.sample and RUN.get().method
        series = options.get("task") == SERIES
        order = {"time": False, "group": False}
        options |= order if keeps_split else _pick_order(source.columns, target, series)
    design = derived(prepared, source.columns, target, inputs, **options)
    if (
        design.classes
        and (balanced := counts_alike(design.class_sizes.values())) != design.balanced
    ):
        design = derived(prepared, source.columns, target, inputs, balanced=balanced, **options)
    note(*design.notes)
    return design


def counts_alike(sizes: Collection[int]) -> bool:
    """Draw the switch for weighting classes of these sizes, and give its state."""
    equal = len(set(sizes)) == 1
    BALANCED.draw(default=has_rare_class(sizes), disabled="They are of one size." if equal else "")
    if BALANCED.shown:
        note("Each class counts alike: a row of a smaller class weighs more.")
    return BALANCED.shown


def n_folds() -> int:
    """As chosen for an upload, or else the usual number."""
    return int(FOLDS.value) if FOLDS.is_drawn else N_FOLDS


def controls_for(design: Design) -> dict[str, Any]:
    """What these pickers must show, by key, to give this design again."""
    asked = design.arguments
    time, group = asked["time"], asked.get("group")
    order = _AS_LISTED if time is True else time or (f"{_GROUPED}{group}" if group else _SHUFFLED)
    controls = {"x": list(asked.get("inputs", ())), "order": order}
    if not design.classes:
        return controls | {"y": design.target}
    first, second, *more = design.classes
    controls |= {"class_a": _ALL_CLASSES} if more else {"class_a": first, "class_b": second}
    return controls | {"label": design.target, BALANCED.key: design.balanced}


def _pick_classes(source: Data, target: str, only_two: bool) -> list[str]:
    found, sample = source.columns.classes(target), source.sample
    names = list(found.categories)
    pair = sorted(names[:2])
    if len(names) <= 2:
        return pair
    # The usual pair is the two largest, which must not change as rows are left out.
    if upload := RUN.get().upload:
        was = RUN.get().visit.memory.setdefault(f"classes {upload.arrived} {target}", pair)
        pair = was if set(was) <= set(names) else pair
    if sample and sample.classes and set(sample.classes) <= set(names):
        pair = list(sample.classes)
    options, usual = {name: name for name in names}, pair[0]
    # A stray label or two must not keep the other classes from being cross-validated.
    ample = sorted(name for name, size in found.value_counts().items() if size >= N_FOLDS)
    if len(ample) > 2 and not only_two:
        which = "classes" if len(ample) == len(names) else f"with {N_FOLDS} rows or more"
        options = {name: f"{name}, against one other" for name in names}
        options = {_ALL_CLASSES: f"All {len(ample)} {which}"} | options
        usual = usual if sample else _ALL_CLASSES  # a sample's links show a pair
    label = "Classes" if _ALL_CLASSES in options else "First class"
    first = choice("class_a", label, options, usual, per_data=True)
    if first == _ALL_CLASSES:
        return ample
    rest = [name for name in names if name != first]
    second = pair[1] if pair[1] != first else pair[0]
    return [first, choice("class_b", "Second class", rest, second, per_data=True)]


def _pick_order(columns: Columns, target: Any, series: bool) -> dict[str, Any]:
    targets = set(target) if isinstance(target, list) else {target}
    options = {} if series else {_SHUFFLED: "Independent: shuffle them"}
    options[_AS_LISTED] = "In time order, as listed"
    times = [name for name in (*columns.dates, *columns.numeric) if name not in targets]
    groups = [name for name in columns.repeated if name not in targets and not series]
    options |= {name: f"In order of {name}" for name in times}
    options |= {f"{_GROUPED}{name}": f"Grouped by {name}" for name in groups}
    time = columns.time if columns.time in times else None
    group = columns.group if columns.group in groups else None
    by_group = group and (not time or derived(groups_recur, columns, time, group))
    usual = f"{_GROUPED}{group}" if by_group else time
    why = (
        "Rows in time order are tested only on their past. Rows of one group, such as a patient's "
        "visits, are held out together."
    )
    chosen = choice("order", "The rows are", options, usual, help=why, per_data=True)
    FOLDS.draw()
    if chosen.startswith(_GROUPED):
        return {"time": False, "group": chosen.removeprefix(_GROUPED)}
    if chosen != _SHUFFLED:
        # With None, the group is kept apart too, unless it recurs.
        return {"time": True if chosen == _AS_LISTED else chosen, "group": None if group else False}
    if group:
        note(f"Rows of one {quoted(group)} may be on both sides of a split.")
    return {"time": False, "group": False}
