"""Claims: what each paper says, and what happened when we ran its experiments again."""

import streamlit as st

from pages import kit
from pages.methods import BY_STEM
from pages.tools.claims import overview, paper, runs

with kit.plain_page(
    "claims",
    "Claims",
    "We ran the papers' experiments again. Each verdict concerns our reconstruction, not the "
    "authors' own code.",
    buttons=True,
):
    top, body = st.container(horizontal=True, key="rl-claims-top"), st.container()
    records = runs.chosen_run(top)
    with top:
        titles = {stem: BY_STEM[stem].title for stem in records}
        stem = kit.choice("paper", "Paper", {"all": "All papers", **titles})
        overview.show_tally([records[stem]] if stem in records else records.values())
    with body:
        if stem in records:
            paper.show(records[stem])
        else:
            overview.show_cards(records)
