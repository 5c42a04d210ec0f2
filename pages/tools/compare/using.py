"""Explaining any method that has been scored, and predicting with it. Baselines count too."""

from pages import kit
from pages.kit.answer.views import TITLE, show_answer
from pages.kit.page.layout import REFUSALS, show_refusal
from pages.kit.server.output import region
from pages.tools.compare.entries import LINEUP
from regcore.compare.standings import Standing
from regcore.data.design import Design

_TABS = {"scores": "Scores", "answer": TITLE}


def is_open(table: list[Standing]) -> bool:
    """Draw the choice between the scores and this, once there is a method to use."""
    if not any(standing.best for standing in table):
        return False
    with region("compare-tabs"):
        return kit.choice("tab", "View", _TABS, buttons=True) == "answer"


def show(design: Design, table: list[Standing]) -> None:
    """It starts on the best method, at the settings that did best in the tuning."""
    ready = {s.contender.key: s.best.settings for s in table if s.best}
    entries = {e.key: e for e in LINEUP if e.key in ready and design.task in e.tasks}
    names = {key: f"{k}. {entries[key].name}" for k, key in enumerate(ready, start=1)}
    with region("compare-answer"):
        entry = entries[kit.choice("method", "Method, by rank", names, per_data=True)]
        model = kit.Model(entry.key, entry.name, "method", entry=entry)
        try:
            show_answer(kit.Question(design, model, ready[entry.key]))
        except REFUSALS as refusal:
            show_refusal(refusal, "answer-refusal")
    kit.caption(
        *design.notes,
        "The method and its settings were chosen on these same folds, which flatters it a little.",
    )
