"""Compare: every method that suits a table, and plain baselines, on the same folds."""

import streamlit as st

from pages import kit
from pages.tools.compare import opening, results, running
from pages.tools.compare.controls import choose_question
from regcore.compare.standings import standings

with kit.plain_page(
    "compare",
    "Compare",
    "Which method predicts your table best, and is the difference real?",
    buttons=True,
):
    with st.container(key="rl-compare"):
        controls, board = st.columns(2, gap="medium")
    with running.refusals_on(board):
        with controls:
            source, question = choose_question()
        job = running.job_for(source.frame, question)
        study, active, scores = job.shared, job.active, job.results
        table = standings(study, scores)
        with board:
            running.show_buttons(job, active, len(scores), table)
            results.show_outcome(study, table)
            opening.show_buttons(source, study, table)
            results.show_details(study, table, active)
        with controls:
            results.show_protocol(study)
