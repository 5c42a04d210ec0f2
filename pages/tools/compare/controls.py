"""The page's controls, top to bottom."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import ref

import pandas as pd

from pages import kit
from pages.kit.data.uploads import TABLE
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from regcore.compare.study import (
    CLASSES,
    FEWEST_STEPS,
    MAX_INPUTS,
    NUMBER,
    ROW_ORDER,
    SERIES,
    Question,
)
from regcore.data.series import guess_time, time_columns
from regcore.svm import labels
from regcore.tables import columns

SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Sample(
        "penguins",
        "Palmer penguins",
        "344 penguins measured by Kristen Gorman and the Palmer Station LTER (CC0).",
    ),
    kit.Sample(
        "concrete",
        "Concrete strength",
        "1,030 laboratory tests of concrete mixtures, by I-Cheng Yeh (1998; CC BY 4.0).",
    ),
    kit.Sample(
        "sunspots",
        "Sunspots",
        "Yearly sunspot numbers, 1700 to 2008, from the US National Geophysical Data Center.",
    ),
]
_TASKS = {NUMBER: "Number", CLASSES: "Class", SERIES: "Series"}
# Keys of the row order. No column can have the first two, as the reader trims names.
_SHUFFLED, _AS_LISTED = " shuffled", " listed"


def choose_question() -> tuple[kit.Data, Question]:
    """Draw the controls and return what they ask."""
    _start_on_own_table()
    source = kit.data_source(SOURCES, wanted="It needs a column to predict, and 15 rows or more.")
    frame = source.frame
    clock = _once(guess_time, frame)
    task = kit.choice(
        "task",
        "Predict a",
        _TASKS,
        _once(_likely_task, frame, clock),
        buttons=True,
        help="A number or one of two classes, from other columns; or the next value of a series, "
        "from its own past.",
        per_data=True,
    )
    if task == NUMBER:
        inputs, target = kit.inputs_and_target(frame, guessed=MAX_INPUTS, limit=MAX_INPUTS)
        question = Question(task, target, tuple(inputs))
    elif task == CLASSES:
        question = _classes(frame, "sex" if source.key == "penguins" else None)
    else:
        guess = columns.guess_target(frame.drop(columns=clock) if clock else frame)
        numeric = columns.numeric_columns(frame)
        question = Question(task, kit.choice("series", "Series", numeric, guess, per_data=True))
    time = _order(frame, question, clock)
    why = "More folds take longer, and tell close methods apart a little better."
    n_folds = kit.choice("folds", "Folds", ["5", "10"], buttons=True, help=why)
    return source, replace(question, time=time, n_folds=int(n_folds))


def tables_seen() -> set[float]:
    """When each table that this page has already met arrived."""
    return kit.page_memory("tables seen", set())


def _start_on_own_table() -> None:
    """Someone who has just brought a table wants that compared, unless a link says otherwise."""
    run, seen = RUN.get(), tables_seen()
    upload = run.visit.uploads.get(TABLE.slot)
    if upload and upload.arrived not in seen:
        seen.add(upload.arrived)
        if "data" not in run.scene.linked:
            run.scene.requested.setdefault("data", UPLOAD)


def _likely_task(frame: pd.DataFrame, clock: str | None) -> str:
    measured = [name for name in columns.measured_columns(frame) if name != clock]
    if len(measured) == 1 and len(frame) >= FEWEST_STEPS and (clock or frame.shape[1] == 1):
        return SERIES
    last = frame.iloc[:, -1]
    kinds = last.nunique()
    is_class = kinds == 2 or (last.dtype.kind not in "iufM" and 2 <= kinds <= 10)
    return CLASSES if is_class else NUMBER


def _classes(frame: pd.DataFrame, usual: str | None) -> Question:
    candidates = _once(labels.class_columns, frame)
    column = kit.choice("label", "Class column", candidates, usual, per_data=True)
    names = list(_once(labels.classes_of, frame, column).categories)
    first, second = sorted(names[:2])
    if len(names) > 2:
        usual_pair = first, second
        first = kit.choice("class_a", "First class", names, first, per_data=True)
        rest = [name for name in names if name != first]
        second = next(name for name in reversed(usual_pair) if name != first)
        second = kit.choice("class_b", "Second class", rest, second, per_data=True)
    inputs = kit.pick_inputs(frame, column, guessed=MAX_INPUTS, limit=MAX_INPUTS)
    return Question(CLASSES, column, tuple(inputs), (first, second))


def _order(frame: pd.DataFrame, question: Question, clock: str | None) -> str | None:
    options = {} if question.task == SERIES else {_SHUFFLED: "Independent: shuffle them"}
    options[_AS_LISTED] = "In time order, as listed"
    options |= {name: f"In order of {name}" for name in time_columns(frame)}
    options.pop(question.target, None)
    chosen = kit.choice(
        "order",
        "The rows are",
        options,
        clock if clock in options else None,
        help="Rows in time order are never shuffled: each test lies after its training rows.",
        per_data=True,
    )
    return {_SHUFFLED: None, _AS_LISTED: ROW_ORDER}.get(chosen, chosen)


def _once(function: Callable[..., Any], frame: pd.DataFrame, *arguments: Any) -> Any:
    """The last result, if it is for this very frame: the page reruns as each score arrives."""
    memory: dict[str, Any] = kit.page_memory("guesses", {})
    last = memory.get(function.__name__)
    if not last or last[0]() is not frame or last[1] != arguments:
        last = memory[function.__name__] = (ref(frame), arguments, function(frame, *arguments))
    return last[2]
