"""Frames: a page's pictures and numbers during a drag, without a Streamlit rerun.

A rerun makes the browser render the whole page again, which costs several times as much as
redrawing a chart. So while a control moves, the browser posts its changes here. The page's script
runs on a copy of the scene, outside any session, where `st` calls draw nothing and the kit
collects what its charts and readouts would show. On release an ordinary rerun commits the change.
"""

import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from pages.kit.server.assets import PAGES
from pages.kit.server.bridge import as_json
from pages.kit.server.run import RUN, Frame, Run, TooSlowForFrame
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.visit import BY_TOKEN, Visit

_MAX_REQUEST_BYTES = 64_000


async def answer_frame(request: Request) -> Response:
    """Any answer but 200 makes the browser fall back on reruns for the rest of the drag."""
    if int(request.headers.get("content-length", _MAX_REQUEST_BYTES)) >= _MAX_REQUEST_BYTES:
        return Response(status_code=413)
    try:
        asked = json.loads(await request.body())
        visit = BY_TOKEN[asked["token"]]
        arguments = (visit, asked["page"], dict(asked["changes"]), Frame())
        have = dict(asked["have"])
    except (ValueError, KeyError, TypeError):
        return Response(status_code=404)
    frame = await run_in_threadpool(draw_frame, *arguments)
    if frame is None:
        return Response(status_code=204)
    # Compressing a frame would take longer than sending it.
    headers = {"Content-Encoding": "identity"}
    return Response(_written(frame, have), media_type="application/json", headers=headers)


def _written(frame: Frame, have: dict[str, int]) -> str:
    """The frame as JSON, less the charts that the browser has just as they are."""
    parts, checksums = [], {}
    for name, shown in frame.shown.items():
        text = as_json(shown)
        if not isinstance(shown, str):
            checksums[name] = zlib.crc32(text.encode())
        if name not in checksums or checksums[name] != have.get(name):
            parts.append(f"{json.dumps(name)}:{text}")
    rest = f'"checksums":{json.dumps(checksums)},"behind":{json.dumps(frame.behind)}'
    return f'{{"shown":{{{",".join(parts)}}},{rest}}}'


def draw_frame(visit: Visit, stem: str, changes: dict[str, Any], frame: Frame) -> Frame | None:
    """Run the visitor's page with `changes`; None if that is not possible or takes too long."""
    if stem != visit.page or stem not in visit.scenes or not visit.framing.acquire(blocking=False):
        return None
    try:
        with SCHEDULER.taken():
            _play(Run(visit, stem, visit.scenes[stem].trial(changes), dragging=True, frame=frame))
    except TooSlowForFrame:
        return None
    finally:
        visit.framing.release()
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
            outside_the_session.submit(_play, run).result()
        scene.pinned, scene.pin = then.pinned, query


def _play(run: Run) -> None:
    RUN.set(run)
    exec(_compiled(PAGES / f"{run.page}.py"), {"__name__": "__main__"})


@cache
def _compiled(script: Path) -> CodeType:
    return compile(script.read_bytes(), script, "exec")
