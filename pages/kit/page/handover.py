"""Opening a method's page at given settings, which travel in the visit and not in a link."""

from collections.abc import Mapping
from typing import Any, NoReturn

import streamlit as st

from pages.kit.page.method import Method
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD, Scene


def open_page(method: Method, data: str, controls: Mapping[str, Any]) -> NoReturn:
    """Go to that page, on data set `data`, with its controls set by key.

    Its other parameters return to their defaults. Other choices about an upload stay.
    """
    scene = RUN.get().visit.scenes.setdefault(method.stem, Scene())
    scene.load({"data": data})
    for model in method.models:
        for parameter in model.parameters:
            scene.values.pop((UPLOAD, parameter.key), None)
    scene.requested.update(controls)
    st.switch_page(method.script)
