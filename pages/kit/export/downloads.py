"""The Downloads tab: tables, a report, predictions for new rows, and a script."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import pandas as pd
import streamlit as st

from pages.kit.answer.predicting import show_on_demand
from pages.kit.answer.question import Question
from pages.kit.answer.scripts import with_answer
from pages.kit.data.pickers import n_folds
from pages.kit.display.readout import caption
from pages.kit.display.readout import table as show_table
from pages.kit.export.buttons import download_table
from pages.kit.export.report import report_button
from pages.kit.export.script import Script, show_script
from pages.kit.server.output import at_rest
from regcore import InputError

_SHOWN_ROWS = 200
_QUESTION: ContextVar[Question | None] = ContextVar("question", default=None)


@dataclass(frozen=True)
class Download:
    """A table to take away as `<name>.csv`; see `download_table`.

    A `shown` one is built at once, to stand on the page and in the report, so keep it small.
    """

    name: str
    label: str
    build: Callable[[], pd.DataFrame]
    shown: bool = False


@contextmanager
def answering(question: Question | None) -> Iterator[None]:
    """Within it, `take_away` ends its script with the answer to the page's question."""
    token = _QUESTION.set(question)
    try:
        yield
    finally:
        _QUESTION.reset(token)


@at_rest
def take_away(
    tables: Sequence[Download],
    script: Script,
    *,
    about: str = "",
    new_rows: Callable[[], None] | None = None,
) -> None:
    """Draw the tab. `about` explains the tables, and `new_rows` draws a `second_file`."""
    if question := _QUESTION.get():
        script = with_answer(script, question)
    shown = {table.label: table.build().head(_SHOWN_ROWS) for table in tables if table.shown}
    heading("Results")
    with st.container(horizontal=True):
        for table in tables:
            download_table(table.name, table.label, table.build)
        report_button(shown, about, script.text())
    caption(f"{about} To save a chart as PNG or SVG, point at it.")
    for label, frame in shown.items():
        caption(label if len(shown) > 1 else "")
        show_table(frame.copy, label)
    if new_rows:
        heading("Predict new rows")
        new_rows()
    heading("Repeat it in Python")
    show_script(script)


def refitted_or(otherwise: Callable[[], None]) -> None:
    """New rows get the page's one answer, with its uncertainty, if its table can be refitted."""
    question = _QUESTION.get()
    if question and _can_refit(question):
        show_on_demand(question)
    else:
        otherwise()


def _can_refit(question: Question) -> bool:
    try:
        return bool(question.study(n_folds()))
    except InputError:
        return False


def heading(text: str) -> None:
    st.html(f"<h2 class='rl-subheading'>{text}</h2>")
