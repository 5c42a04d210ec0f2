"""The total least squares page with `st.slider` and `st.plotly_chart` in place of the kit's."""

import re
from functools import partial
from typing import Any

import streamlit as st

from pages import kit
from pages.kit.controls import widgets
from pages.kit.server.routes import routes, start_up
from pages.methods import SITE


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


def main() -> None:
    SITE.show()


vars(kit).update(slider=_slider, chart=_chart)
vars(widgets).update(slider=_slider)
app = st.App(main, routes=routes(SITE.stems), lifespan=partial(start_up, ()))
