"""Places that hold controls. A frame draws no controls, so it makes none of these."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import streamlit as st

from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from pages.kit.server.scene import SHARED

Place = AbstractContextManager[Any]


def folded(label: str = "More options", *, expanded: bool = False) -> Place:
    """Controls that are a click away. Those that start open leave the sliders in sight."""
    # A lesson has chosen its columns, and its text takes the room.
    expanded = expanded and not RUN.get().scene.values.get((SHARED, "lesson"))
    key = f"rl-unfolded-{label}" if expanded else None
    return at_rest(st.expander)(label, expanded=expanded, key=key) or nullcontext()


def place() -> Place:
    """Keeps room here for controls that can only be drawn later."""
    return at_rest(st.container)() or nullcontext()


def side_by_side() -> Place:
    return at_rest(st.container)(horizontal=True, vertical_alignment="bottom") or nullcontext()
