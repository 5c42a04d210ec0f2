"""Frames: a page's pictures and numbers during a drag, without a Streamlit rerun.

A rerun makes the browser render the whole page again, which costs several times as much as
redrawing a chart. So while a control moves, the browser posts its changes here. The page's script
runs on a copy of the scene, outside any session, where `st` calls draw nothing and the kit
collects what its charts and readouts would show. On release an ordinary rerun commits the change.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any
from urllib.parse import parse_qsl

from pages.kit.server.assets import PAGES
from pages.kit.server.run import RUN, Frame, Run, TooSlowForFrame
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.visit import Visit


def draw_frame(
    visit: Visit, stem: str, changes: dict[str, Any], frame: Frame, scene: Scene | None = None
) -> Frame | None:
    """Run the visitor's page with `changes`; None if that is not possible or takes too long."""
    if stem != visit.page or not (scene := scene or visit.scenes.get(stem)):
        return None
    run = Run(visit, stem, scene.trial(changes), dragging=True, frame=frame)
    if frame.ahead:
        return _in_time(run, frame)
    if not visit.framing.acquire(blocking=False):
        return None
    try:
        with SCHEDULER.taken(yielding=True):
            frame.began = time.monotonic()
            return _in_time(run, frame)
    finally:
        visit.framing.release()


def _in_time(run: Run, frame: Frame) -> Frame | None:
    try:
        play(run)
    except TooSlowForFrame:
        return None
    frame.outgrown = run.outgrown
    return frame


def rehearse(stem: str) -> None:
    """Run a page's opening scene for nobody, so that its shared results are ready."""
    draw_frame(Visit(page=stem, scenes={stem: Scene()}), stem, {}, Frame(patient=True))


def restore_pin(visit: Visit, stem: str, scene: Scene) -> None:
    """Run the scene that a link's `pin` describes, unseen, and keep its fit as the ghost."""
    query = scene.linked.pop("pin")
    then = Scene(linked=dict(parse_qsl(query, keep_blank_values=True)), pinning=True)
    if then.linked.get("data") != UPLOAD:
        with ThreadPoolExecutor(1) as outside_the_session:
            run = Run(visit, stem, then, frame=Frame(patient=True))
            outside_the_session.submit(play, run).result()
        scene.pinned, scene.pin = then.pinned, query


def play(run: Run) -> Run:
    """Run its page, in a thread that has no Streamlit session."""
    RUN.set(run)
    exec(_compiled(PAGES / f"{run.page}.py"), {"__name__": "__main__"})
    return run


@cache
def _compiled(script: Path) -> CodeType:
    return compile(script.read_bytes(), script, "exec")
