"""The visitor's one comparison: starting it, following it and stopping it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data.uploads import NoFileYet
from pages.kit.server.jobs import Job, follow, while_on_this_page
from pages.kit.server.run import Region
from regcore import InputError
from regcore.compare.scoring import Step, score_step, steps_of
from regcore.compare.standings import Standing
from regcore.compare.study import Question, study_of


def job_for(frame: pd.DataFrame, question: Question) -> Job:
    """The job that answers this question. The one for any other question stops."""
    held = _held()
    if held.get("frame") is not frame or held["job"].shared.question != question:
        study = study_of(frame, question)
        _stop()
        held.update(frame=frame, job=Job(score_step, study, steps_of(study)))
    return held["job"]


@contextmanager
def refusals_on(board: Region) -> Iterator[None]:
    """A question that cannot be asked stops the work, but keeps the earlier question's scores."""
    try:
        yield
    except (InputError, NoFileYet) as refusal:
        _stop()
        with board:
            kit.notice(str(refusal), "problem" if isinstance(refusal, InputError) else "info")


def show_buttons(job: Job, active: bool, done: int, table: list[Standing]) -> None:
    """Compare, Stop or Continue, and the progress."""
    names = {standing.contender.key: standing.contender.name for standing in table}

    def doing(step: Step) -> str:
        return f"{names[step[0]]}: fold {step[1] + 1} of {job.shared.question.n_folds}"

    with st.container(horizontal=True, vertical_alignment="center"):
        if active:
            st.button("Stop", key="compare.stop", icon=":material/stop:", on_click=job.stop)
            follow(job, done, doing)
        elif done < len(job.steps):
            st.button(
                "Continue" if done else f"Compare these {len(table)}",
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
