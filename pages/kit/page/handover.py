"""Opening a method's page at given settings, which travel in the visit and not in a link."""

from collections.abc import Mapping
from typing import Any, NoReturn

import streamlit as st

from pages.kit.page.menu import method_of
from pages.kit.server.run import RUN
from pages.kit.server.scene import Scene


def open_page(stem: str, data: str, settings: Mapping[str, Any]) -> NoReturn:
    """Go to that page, on data set `data`, with its controls set by key.

    Other controls return to their defaults, except those that belong to an upload.
    """
    scene = RUN.get().visit.scenes.setdefault(stem, Scene())
    scene.load({"data": data})
    scene.requested.update(settings)
    st.switch_page(method_of(stem).script)
