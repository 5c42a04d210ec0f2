"""The start and the end of a run: taking in the browser's changes, and answering with the link."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from pages.kit.server import bridge
from pages.kit.server.assets import KATEX_URL
from pages.kit.server.frames import restore_pin
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN, Run
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.server.visit import BY_TOKEN, Visit, session_visit


def begin(
    stem: str,
    follow: Callable[[Scene, dict[str, str]], None] = Scene.load,
    teach: Callable[[Scene], None] | None = None,
) -> Run:
    """This page's run. `follow` loads a link's parameters, and `teach` answers that button."""
    if (run := RUN.get(None)) and run.frame:
        return run
    visit = session_visit()
    message = st.session_state.get(bridge.element_key("link", stem), {}).get("message") or {}
    scene, arriving = visit.scenes.setdefault(stem, Scene()), visit.page != stem
    if not message or message["id"] == scene.last_message:
        message = {}
    if arriving:
        visit.page = stem
        visit.remembered.shrink()
        # An address that names the scene which the visitor left here must not reset it.
        if (parameters := st.query_params.to_dict()) and parameters != scene.link:
            follow(scene, parameters)
    if message:
        scene = _receive(visit, message, teach)
    if "pin" in scene.linked:
        restore_pin(visit, stem, scene)
    run = Run(visit, stem, scene, arriving=arriving)
    run.dragging, run.paused = bool(message.get("dragging")), bool(message.get("paused"))
    run.stopped, scene.stopping = scene.stopping, False
    RUN.set(run)
    return run


@at_rest
def finish(buttons: Iterable[str]) -> None:
    """Draw the heading's buttons. The browser holds back its next change until they come."""
    run = RUN.get()
    scene, query = run.scene, run.finish()
    snapshot = run.visit.snapshot = run.snapshot()
    props = {
        "echo": scene.last_message,
        "query": query,
        "fixed": snapshot.fixed,
        "values": snapshot.values,
        "ahead": run.visit.has_brought_nothing,
        "partial": run.points_link is None,
        "loads": scene.loads,
        "page": run.page,
        "katex": KATEX_URL,
        "token": run.visit.token,
        "uploaded": run.data_set == UPLOAD,
        "confidential": run.confidential,
        "holds_files": bool(run.visit.uploads),
        "buttons": list(buttons),
        "pinned": bool(scene.pinned),
        "pinnable": run.pinnable,
        "presenting": run.presenting,
    }
    state = bridge.mount("link", run.page, props, width="content", on_message_change=lambda: None)
    if scene.last_message is None:
        # After a server restart the browser repeats its last message; the link already has it.
        scene.last_message = (state.get("message") or {}).get("id", "")


def _receive(visit: Visit, message: dict[str, Any], teach: Callable[[Scene], Any] | None) -> Scene:
    """Take the browser's newest changes into the open page's scene, and give that."""
    changes = dict(message["changes"])
    if earlier := BY_TOKEN.get(str(changes.pop("resume", ""))):
        visit.resume(earlier)
    scene = visit.scenes[visit.page]
    scene.last_message = message["id"]
    if changes.pop("reset", False):
        scene.reset()
    if changes.pop("teach", False) and teach:
        teach(scene)
    if "pin" in changes:
        scene.pinned, scene.pinning = {}, bool(changes.pop("pin"))
    scene.requested.update(changes)
    return scene
