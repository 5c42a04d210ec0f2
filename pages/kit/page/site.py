"""The menu and the styles round every page."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import streamlit as st

from pages.kit.page.method import Method
from pages.kit.server.assets import PAGES, WEB
from pages.kit.server.scheduler import SCHEDULER

TOOLS = {"your_data": "Your data", "compare": "Compare", "claims": "Claims"}
# Streamlit would fetch a Material icon from Google.
_ICON = (WEB / "icon.svg").read_text("utf-8")
_SHEETS = "".join(path.read_text("utf-8") for path in sorted(WEB.glob("*.css")))
_STYLE = " ".join(_SHEETS.split())  # on one line, as Streamlit dedents it on every rerun


class Site:
    """The tools, and a page for each of these methods."""

    def __init__(self, methods: Sequence[Method]) -> None:
        self._methods = methods
        self.stems = [*TOOLS, *(method.stem for method in methods)]
        self.rehearsed = [method.stem for method in methods if method.rehearsed]

    @SCHEDULER.taken()
    def show(self) -> None:
        """Draw the menu and run the page that was asked for."""
        st.set_page_config(page_icon=_ICON, layout="wide")
        # Making a page asks the disk about its path. Streamlit marks the chosen one, hence copies.
        sections = {name: list(map(copy, pages)) for name, pages in self._sections.items()}
        chosen = st.navigation(sections, position="top")
        st.html(f"<style>{_STYLE}</style>")
        chosen.run()

    @cached_property
    def _sections(self) -> dict[str, list[st.Page]]:
        home = st.Page(PAGES / "home.py", title="Regression Lab", default=True)
        tools = [st.Page(PAGES / f"{stem}.py", title=title) for stem, title in TOOLS.items()]
        sections = {"": [home, *tools]}
        for method in self._methods:
            page = st.Page(method.script, title=method.title, url_path=method.stem)
            sections.setdefault(method.section, []).append(page)
        return sections
