"""Regression Lab's entry point: `streamlit run app.py`."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages.kit.server.routes import FramesFirst, routes, start_up
from pages.methods import SITE


def main() -> None:
    SITE.show()


app = st.App(
    main,
    routes=routes(SITE.stems),
    middleware=[Middleware(FramesFirst)],
    lifespan=partial(start_up, SITE.rehearsed),
)
