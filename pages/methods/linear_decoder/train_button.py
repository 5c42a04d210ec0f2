"""Decoder settings, which take effect only when Train is pressed.

The trained value of a setting is in the scene under its own name, with no control, and its
control is `next_<name>`, whose default is the trained value. So a link restores what is on show,
and mentions a control only while it has been moved and not yet trained.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.linear_decoder.settings import SIZES, Training

_RANGES: dict[str, tuple[float, float]] = {
    "rho": (0.01, 0.3),
    "beta": (0.0, 10.0),
    "decay": (0.0001, 0.1),
    "epsilon": (0.001, 1.0),
}
_STOPS = {
    "hidden": (16, 25, 36, 49, 64, 81, 100, 144, 256, 400),
    "steps": (0, 30, 100, 300, 1000, 3000),
}


def trained() -> Training:
    """The settings of the filters on show."""
    resolve, defaults = RUN.get().resolve, asdict(Training())
    return Training(**{key: resolve(key, value, _parser(key)) for key, value in defaults.items()})


def next_slider(now: Training, key: str, label: str, **options: Any) -> Any:
    """The slider for the next value of a setting."""
    stops = _STOPS.get(key)
    low, high = (stops[0], stops[-1]) if stops else _RANGES[key]
    return kit.slider(f"next_{key}", label, low, high, getattr(now, key), stops=stops, **options)


def train_button(now: Training, wanted: Training) -> Training:
    """Draw the button, and return the settings to use: `wanted` if it has just been pressed."""
    run = RUN.get()
    if run.frame:
        return now
    requested = run.scene.requested
    if requested.pop("train", False):
        for key, value in asdict(wanted).items():
            requested[key] = requested[f"next_{key}"] = value
            run.resolve(f"next_{key}", value, _parser(key))
        now = trained()
    st.button(
        "Train",
        key=f"{run.page}.train",
        type="primary",
        icon=":material/play_arrow:",
        width="stretch",
        disabled=wanted == now,
        help="The filters on show have these settings." if wanted == now else None,
        on_click=lambda: run.scene.requested.update(train=True),
    )
    return now


def _parser(key: str) -> Callable[[Any], Any]:
    def parse(raw: Any) -> Any:
        if key == "whiten":
            return raw if isinstance(raw, bool) else bool(["0", "1"].index(raw))
        if key in _STOPS and int(raw) in _STOPS[key]:
            return int(raw)
        if key in _RANGES and _RANGES[key][0] <= float(raw) <= _RANGES[key][1]:
            return float(raw)
        if key == "size" and raw in SIZES:
            return raw
        raise ValueError(raw)

    return parse
