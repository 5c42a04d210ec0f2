"""Predictions for the rows of a second file, each with its uncertainty and any doubt."""

from functools import partial

import pandas as pd

from pages.kit.answer.question import Question
from pages.kit.answer.rows import about_uncertainty
from pages.kit.data.pickers import n_folds
from pages.kit.data.uploads import Upload
from pages.kit.display.readout import caption, notice, table, verdict
from pages.kit.export.new_rows import PREVIEWED_ROWS, Answers, hint_for, second_file
from pages.kit.server.run import RUN
from regcore.answer.outside import doubts
from regcore.answer.table_model import TableModel
from regcore.data.design import SERIES
from regcore.tables.table import counted, listed

_HOLDS_FOR = {
    "shuffled": "for rows drawn as the training rows were",
    "grouped": "for new groups like the training ones",
    "ordered": "as long as the future misses as the past did",
}


def show(question: Question, model: TableModel) -> None:
    design = model.design
    verdict(about_uncertainty(model))
    if design.task == SERIES:
        table(lambda: model.predict_table(RUN.get().table.frame), "The next value")
        caption("That is the next value. For more steps ahead, open a method's own page.")
        return
    second_file(
        hint_for(design),
        lambda upload: _answers(model, upload.frame),
        name=f"{question.prefix}new_predictions",
    )
    kind = "ordered" if design.ordered else "shuffled" if design.groups is None else "grouped"
    caption(
        "The class is the method's own verdict, and near a boundary or for a weighted rare class "
        "it need not be the most probable one. The probabilities hold"
        if design.classes
        else "The interval is conformal: it is as wide as the held-out misses require. It holds",
        f"on average, {_HOLDS_FOR[kind]}, but not for rows outside training.",
    )


def show_on_demand(question: Question) -> None:
    """The same file of predictions, for a place where nothing is fitted until rows are brought."""
    assert question.design

    def answer(upload: Upload) -> Answers:
        model = question.fitted(n_folds())
        verdict(about_uncertainty(model))
        return _answers(model, upload.frame)

    caption(f"{question.model.name} is refitted for this, as in the tab “Explain and predict”.")
    second_file(hint_for(question.design), answer, name=f"{question.prefix}new_predictions")


def _answers(model: TableModel, frame: pd.DataFrame) -> Answers:
    cells = model.design.cells_in(frame)
    usable, (outside, notes) = model.can_predict(cells), doubts(model.split.train, cells)
    numbers = frame.index.to_numpy() + 1
    if outside.any():
        notice(
            f"Outside the training rows: {counted(int(outside.sum()), 'row')} of {len(frame):,} "
            f"(row {listed([*numbers[outside]])}). In row {numbers[outside][0]}, "
            f"{notes[outside][0]}. The column “note” gives every reason.",
            "caution",
        )
    if not usable.all():
        caption(f"No prediction where inputs are missing: row {listed([*numbers[~usable]])}.")
    preview = model.predict_table(frame[usable].head(PREVIEWED_ROWS))
    return Answers(preview, partial(model.predict_table, frame), counted(len(frame), "row"))
