"""Predictions for the rows of a second file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.kit.data.preview import show_reading
from pages.kit.data.uploads import TABLE, FileKind, Upload, file_slot
from pages.kit.display.readout import caption, notice, table
from pages.kit.export.buttons import download_file
from regcore import InputError
from regcore.answer.outside import doubts
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.new_rows import with_predictions
from regcore.tables.table import counted, listed, quoted
from regcore.tables.writing import spreadsheet_csv

NEW_ROWS = replace(TABLE, slot="new rows")
PREVIEWED_ROWS = 20

Results = Mapping[str, ArrayLike]  # columns, by name


@dataclass(frozen=True)
class Answers:
    """`whole` runs on the click, outside the page's run, so it must not use the kit."""

    preview: pd.DataFrame
    whole: Callable[[], pd.DataFrame]
    count: str  # such as "3 rows"
    alt: str = "The first predictions"  # what the preview holds


def second_file(
    hint: str,
    answer: Callable[[Upload], Answers],
    *kinds: FileKind,
    label: str = "New rows",
    name: str = "new_predictions",
) -> None:
    """A picker for a table or for `kinds`, the first answers, and a button for them all."""
    caption(hint)
    upload = file_slot(label, *(kinds := kinds or (NEW_ROWS,)))
    try:
        if upload and (found := answer(upload)):
            table(lambda: found.preview, found.alt, height=220)
            button = f"Predictions for {found.count}"
            download_file(f"{name}.csv", button, lambda: spreadsheet_csv(found.whole()))
    except InputError as error:
        notice(str(error), "problem")
    show_reading(upload, kinds)


def new_rows(train: Design, predict: Callable[[Array], Results]) -> Callable[[], None]:
    """A `second_file` of rows like `train`'s. `predict` takes them encoded as `train.X` is."""

    def answer(upload: Upload) -> Answers:
        return answer_rows(train, upload.frame, predict)

    return lambda: second_file(hint_for(train), answer)


def hint_for(train: Design) -> str:
    return f"Bring a second file with {listed([quoted(name) for name in train.inputs])}."


def answer_rows(train: Design, frame: pd.DataFrame, predict: Callable[[Array], Results]) -> Answers:
    """Each row's results, with a note on any gap that was filled and any value outside training."""
    cells = train.cells_in(frame)
    gaps, (_, notes) = np.isnan(cells), doubts(train, cells)
    usable = np.flatnonzero(~(gaps.all(axis=1) if train.fill else gaps.any(axis=1)))
    if not len(usable):
        raise InputError("Every new row has a gap in its inputs. Fill them in.")
    n_lost, n_doubted = len(frame) - len(usable), int(np.sum(notes[usable] != ""))

    def answered(source: pd.DataFrame, rows: Array) -> pd.DataFrame:
        results = dict(predict(train.encoder.transform(cells[rows])))
        if n_doubted:
            results["note"] = notes[rows]
        return with_predictions(source, frame.index[rows], results)

    caption(
        f"No prediction for {counted(n_lost, 'row')} with a gap in an input." if n_lost else "",
        f"See the note on {counted(n_doubted, 'row')}: a gap takes the training rows' median, "
        "a new category counts as a rare one or as none, and beyond its range a fit only guesses."
        if n_doubted
        else "",
    )
    first = usable[:PREVIEWED_ROWS]
    preview = answered(frame.iloc[first], first)
    return Answers(preview, lambda: answered(frame, usable), counted(len(frame), "row"))
