"""The visitor's one comparison: starting it, following it and stopping it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pages import kit
from pages.kit.data.pickers import FOLDS
from pages.kit.data.uploads import NoFileYet
from pages.kit.page.layout import show_refusal
from pages.kit.server.jobs import Job, follow, while_on_this_page
from pages.kit.server.output import Region
from pages.kit.server.run import RUN
from pages.tools.compare.entries import LINEUP
from regcore import InputError
from regcore.compare.scoring import Step, score_step, steps_of
from regcore.compare.study import Study
from regcore.data.design import Design


def job_for(design: Design) -> Job:
    """The job that answers this question. The one for any other question stops."""
    held, run = _held(), RUN.get()
    question = run.data_set, run.file_stamp, design.arguments, FOLDS.value
    if held.get("question") != question:
        study = Study.of(design, LINEUP, int(FOLDS.value))
        _stop()
        held.update(question=question, job=Job(score_step, study, steps_of(study)))
    return held["job"]


@contextmanager
def refusals_on(board: Region) -> Iterator[None]:
    """A question that cannot be asked stops the work, but keeps the earlier question's scores."""
    try:
        yield
    except (InputError, NoFileYet) as refusal:
        _stop()
        with board:
            show_refusal(refusal)


def show_buttons(job: Job, active: bool, done: int) -> None:
    """Compare, Stop or Continue, and the progress."""
    study = job.shared

    def doing(step: Step) -> str:
        key, fold = step
        what = (
            f"fold {fold + 1} of {study.n_folds}" if fold < study.n_folds else "its best settings"
        )
        return f"{study.contenders[key].name}: {what}"

    with st.container(horizontal=True, vertical_alignment="center"):
        if active:
            st.button("Stop", key="compare.stop", icon=":material/stop:", on_click=job.stop)
            follow(job, done, doing)
        elif done < len(job.steps):
            st.button(
                "Continue" if done else f"Compare these {len(study.contenders)}",
                key="compare.start",
                type="primary",
                icon=":material/play_arrow:",
                on_click=job.start,
                args=(while_on_this_page(),),
            )
            if done:
                kit.caption(f"Stopped after {done} of {len(job.steps)} scores, which are kept.")


def _held() -> dict[str, Any]:
    return kit.page_memory("comparison", {})


def _stop() -> None:
    if job := _held().get("job"):
        job.stop()
