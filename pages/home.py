"""The front page: a fit to drag, a place for a file, and the methods."""

import streamlit as st

from pages import kit
from pages.kit.data.uploads import TABLE, refused
from pages.kit.server.assets import PAGES
from pages.kit.server.output import columns, region
from pages.tools.home import live_fit, methods

FURTHER = {
    "compare": "**Compare.** Which method suits your table?",
    "claims": "**Claims.** Do the papers' results hold up?",
}


@kit.at_rest
def _offer_a_file() -> None:
    upload = kit.file_slot("Or try your own table (CSV, Excel and others)", TABLE)
    # A file that was dropped here, rather than brought along, goes to where it can be corrected.
    seen: dict[str, float] = kit.page_memory("file", {})
    arrived = max((file.arrived for file in (upload, refused([TABLE])) if file), default=0.0)
    if kit.just_arrived() or not seen:
        seen["arrived"] = arrived
    if arrived > seen["arrived"]:
        st.switch_page(PAGES / "your_data.py")


@kit.at_rest
def _go_further() -> None:
    st.html("<h2 class='rl-subheading'>Go further</h2>")
    with st.container(horizontal=True, key="rl-further"):
        for stem, label in FURTHER.items():
            st.page_link(PAGES / f"{stem}.py", label=label, width="stretch")


with kit.plain_page(
    "home",
    "Regression Lab",
    "Nine published methods that you can handle: move a slider or a point, and the fit follows.",
):
    methods.show_own_course()
    with region("front"):
        hands_on, gallery = columns("hands-on", "gallery")
    with hands_on:
        live_fit.show()
        _offer_a_file()
    with gallery:
        methods.show_cards()
    methods.show_our_course()
    _go_further()
