"""The tab's parts, of which only the open one computes."""

from pages.kit.answer import inputs, predicting, rows, scripts
from pages.kit.answer.question import Question
from pages.kit.controls.widgets import choice
from pages.kit.data.pickers import n_folds
from pages.kit.display.readout import caption, notice
from pages.kit.export.script import Script, show_script
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from regcore.answer.table_model import TableModel

TITLE = "Explain and predict"
_PARTS = {
    "inputs": "Inputs",
    "rows": "Held-out rows",
    "new": "New rows",
    "script": "Script",
}


@at_rest
def show_answer(question: Question) -> None:
    """Link keys: answer, and for a table answer_target, effect and effect_class."""
    part = choice("answer", "Show", _PARTS, buttons=True)
    place, alone = 0, ""
    if targets := question.several_targets:
        place = targets.index(choice("answer_target", "Target", targets, per_data=True))
        alone = "It is fitted to this target alone."
    question = question.of_target(place)
    notice(question.caution, "caution")
    if part == "script":
        question.study(n_folds())
        show_script(scripts.with_answer(Script({}), question))
        return
    model = question.fitted(n_folds())
    {"inputs": inputs.show, "rows": rows.show, "new": predicting.show}[part](question, model)
    edited = "Points moved in the picture play no part." if RUN.get().points_link != "" else ""
    caption(_about_fits(question, model), alone, edited)


def _about_fits(question: Question, model: TableModel) -> str:
    assert question.design
    n_rows, n_fitted = len(question.design.y), len(model.split.train.y)
    used = f"{n_fitted:,} of the {n_rows:,}" if n_fitted < n_rows else f"all {n_rows:,}"
    others = "the rows before it" if model.design.ordered else "the other folds"
    return (
        f"{question.model.name} is refitted to {used} rows. To judge it, each of "
        f"{len(model.folds)} folds is predicted by a fit to {others}."
    )
