"""The menu and the styles round every page."""

from copy import copy
from functools import cache

import streamlit as st

from pages.kit.page.menu import METHODS, PAGES, TOOLS
from pages.kit.server.assets import WEB
from pages.kit.server.scheduler import SCHEDULER

# Streamlit would fetch a Material icon from Google.
_ICON = (WEB / "icon.svg").read_text("utf-8")
_SHEETS = "".join(path.read_text("utf-8") for path in sorted(WEB.glob("*.css")))
_STYLE = " ".join(_SHEETS.split())  # on one line, as Streamlit dedents it on every rerun


@SCHEDULER.taken()
def show_site() -> None:
    """Draw the menu and run the page that was asked for."""
    st.set_page_config(page_icon=_ICON, layout="wide")
    # Making a page asks the disk about its path. Streamlit marks the chosen one, hence the copies.
    sections = {name: [copy(page) for page in pages] for name, pages in _sections().items()}
    chosen = st.navigation(sections, position="top")
    st.html(f"<style>{_STYLE}</style>")
    chosen.run()


@cache
def _sections() -> dict[str, list[st.Page]]:
    home = st.Page(PAGES / "home.py", title="Regression Lab", default=True)
    tools = [st.Page(PAGES / f"{stem}.py", title=title) for stem, title in TOOLS.items()]
    sections = {"": [home, *tools]}
    for method in METHODS:
        page = st.Page(method.script, title=method.title, url_path=method.stem)
        sections.setdefault(method.section, []).append(page)
    return sections
