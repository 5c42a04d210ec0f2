"""The tabs under a page's picture. Only the open one computes, and only while it is in sight."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.kit.controls.widgets import synced_widget
from pages.kit.display.readout import notice
from pages.kit.server import bridge
from pages.kit.server.run import RUN, Run
from regcore import InputError

Draw = Callable[[], None]
Tabs = Mapping[str, tuple[str, Draw]]  # label and contents, by the tab's key in links


def show_tabs(tabs: Tabs) -> None:
    run, keys = RUN.get(), list(tabs)
    run.record.in_tabs = True
    if not run.needs_tabs and (run.presenting or (run.frame and not run.frame.with_tabs)):
        return
    wanted = _wanted(run)
    chosen = run.resolve("tab", keys[0], lambda raw: keys[keys.index(raw)])
    label, draw = tabs[chosen]
    panel = run.below
    if not run.frame:
        by_label = {name: key for key, (name, _) in tabs.items()}
        with st.container(key="rl-tabs"):
            panels = st.tabs(list(by_label), **synced_widget("tab", label, by_label.get))
        panel, run.scene.tabs_in_sight = panels[keys.index(chosen)], wanted
    with panel:
        if not wanted:
            bridge.mount("waiting_tab", run.page, {})
            return
        try:
            draw()
        except InputError as error:
            notice(str(error), "problem")


def _wanted(run: Run) -> bool:
    scene = run.scene
    # A change that no control above has taken is meant for the tabs, as is web/waiting_tab.js's.
    asked_for = scene.requested or "tab" in scene.linked
    return bool(run.frame or run.needs_tabs or scene.tabs_in_sight or asked_for)
