"""The total least squares page with `st.slider` and `st.plotly_chart` in place of the kit's."""

import re
from typing import Any

import streamlit as st

from pages import kit
from pages.kit.page.site import show_site
from pages.kit.server.routes import routes, start_up


def _slider(key: str, label: str, low: float, high: float, default: float, **more: Any) -> float:
    return st.slider(label, low, high, default, more.get("step"), key=key)


def _chart(key: str, figure: Any, alt: str, *, height: int | None = 360, **_: Any) -> None:
    st.plotly_chart(_in_grey(figure), height=height or 560, key=key)


def _in_grey(value: Any) -> Any:
    """Plotly does not know the kit's colour roles."""
    if isinstance(value, dict):
        return {key: _in_grey(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_grey(item) for item in value]
    return re.sub("^@.*", "grey", value) if isinstance(value, str) else value


vars(kit).update(slider=_slider, chart=_chart)
app = st.App(show_site, routes=routes(), lifespan=start_up)
