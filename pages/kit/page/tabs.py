"""The tabs under a page's picture. Only the open one computes, and only while it is in sight."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import synced_widget
from pages.kit.display.readout import notice
from pages.kit.server import bridge
from pages.kit.server.output import Region, at_rest, open_tab_is_wanted, tabs_are_shown
from pages.kit.server.run import RUN
from regcore import InputError

Tabs = Mapping[str, tuple[str, Callable[[], object]]]  # label and contents, by the key in links


def show_tabs(tabs: Tabs) -> None:
    run, keys = RUN.get(), list(tabs)
    run.record.in_tabs = True
    if not tabs_are_shown():
        return
    wanted = open_tab_is_wanted()
    chosen = run.resolve("tab", keys[0], lambda raw: keys[keys.index(raw)])
    with Region(chosen, _open_panel(tabs, chosen, wanted)):
        if not wanted:
            bridge.mount("waiting_tab", run.page, {})
            return
        try:
            tabs[chosen][1]()
        except InputError as error:
            with Region(f"{chosen}-refusal"):
                notice(str(error), "problem")


@at_rest
def _open_panel(tabs: Tabs, chosen: str, in_sight: bool) -> Any:
    RUN.get().scene.tabs_in_sight = in_sight
    keys = {label: key for key, (label, _) in tabs.items()}
    with st.container(key="rl-tabs"):
        panels = st.tabs(list(keys), **synced_widget("tab", tabs[chosen][0], keys.get))
    return panels[list(tabs).index(chosen)]
