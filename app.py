"""Regression Lab's entry point: `streamlit run app.py`."""

import streamlit as st

from pages.kit.page.site import show_site
from pages.kit.server.routes import routes, start_up


def main() -> None:
    show_site()


app = st.App(main, routes=routes(), lifespan=start_up)
