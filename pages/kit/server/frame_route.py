"""Answering a browser's request for a frame, from the cache that all share where that is safe."""

import asyncio
import time
import zlib
from collections.abc import Hashable
from typing import Any, NamedTuple

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from pages.kit.server.bridge import as_json
from pages.kit.server.frames import draw_frame
from pages.kit.server.run import Frame
from pages.kit.server.scene import Scene
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.shared_cache import FRAMES
from pages.kit.server.visit import BY_TOKEN, Visit

_MAX_REQUEST_BYTES = 64_000
# Longer than the gap between two frames of a drag, so that none is fetched ahead during one.
_IDLE_SECONDS, _LONGEST_WAIT_SECONDS = 0.12, 2.0

_making: dict[Hashable, asyncio.Event] = {}
_drawing_ahead: set[Hashable] = set()


class Written(NamedTuple):
    """A frame as JSON, in pieces, so that a chart which the browser has can be left out."""

    pieces: dict[str, bytes]
    checksums: dict[str, int]  # of the charts
    behind: bool  # it wants a rerun as soon as the hand pauses
    lasting: bool  # it depends on its scene and its move alone

    def without(self, have: dict[str, int]) -> bytes:
        shown = {
            name: orjson.Fragment(piece)
            for name, piece in self.pieces.items()
            if self.checksums.get(name, -1) != have.get(name)
        }
        about = {"checksums": self.checksums, "behind": self.behind, "lasting": self.lasting}
        return orjson.dumps({"shown": shown, **about})


async def asked_of(request: Request) -> tuple[Visit, dict[str, Any]] | None:
    """The visit whose token a small JSON request holds, and that JSON."""
    if int(request.headers.get("content-length", _MAX_REQUEST_BYTES)) >= _MAX_REQUEST_BYTES:
        return None
    try:
        asked = orjson.loads(await request.body())
        return BY_TOKEN[asked["token"]], asked
    except (ValueError, KeyError, TypeError, ClientDisconnect):
        return None


async def answer_frame(request: Request) -> Response:
    """Any answer but 200 makes the browser fall back on reruns for the rest of the drag."""
    if not (found := await asked_of(request)):
        return Response(status_code=404)
    visit, asked = found
    page, changes, have = asked.get("page"), asked.get("changes"), asked.get("have")
    if not (isinstance(page, str) and isinstance(changes, dict) and isinstance(have, dict)):
        return Response(status_code=404)
    frame = await frame_for(visit, page, changes, ahead=bool(asked.get("ahead")))
    if frame is None:
        return Response(status_code=204)
    return Response(frame.without(have), media_type="application/json")


async def frame_for(
    visit: Visit, page: str, changes: dict[str, Any], *, ahead: bool = False
) -> Written | None:
    """One that is fetched `ahead` of the hand is drawn only while the server is idle."""
    snapshot = visit.snapshot
    key = snapshot.key(changes) if snapshot and snapshot.page == page else None
    scene = snapshot.scene if snapshot and key else None
    if not key or not visit.has_brought_nothing:
        return None if ahead else await run_in_threadpool(_draw, visit, page, changes, scene, False)
    if frame := FRAMES.get(key):
        return frame
    if ahead and not await _comes_free(key):
        return None
    if made := _making.get(key):
        await made.wait()
    if frame := FRAMES.get(key):
        return frame
    made = _making.setdefault(key, asyncio.Event())
    if ahead:
        _drawing_ahead.add(key)
    try:
        frame = await run_in_threadpool(_draw, visit, page, changes, scene, ahead)
        # A file may have arrived meanwhile.
        if frame and frame.lasting and visit.has_brought_nothing:
            FRAMES.put(key, frame)
        return frame
    finally:
        _drawing_ahead.discard(key)
        _making.pop(key, None)
        made.set()


async def _comes_free(key: Hashable) -> bool:
    """Wait until the server has nothing else to do, or another visitor has asked for this frame."""
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while _drawing_ahead or not SCHEDULER.has_been_idle(_IDLE_SECONDS):
        if FRAMES.get(key):
            break
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(_IDLE_SECONDS / 2)
    return True


def _draw(
    visit: Visit, page: str, changes: dict[str, Any], snapshot: Scene | None, ahead: bool
) -> Written | None:
    if not (frame := draw_frame(visit, page, changes, Frame(ahead=ahead), snapshot)):
        return None
    pieces = {name: as_json(shown).encode() for name, shown in frame.shown.items()}
    charts = [name for name, shown in frame.shown.items() if not isinstance(shown, str)]
    checksums = {name: zlib.crc32(pieces[name]) for name in charts}
    lasting = snapshot is not None and not (frame.behind or frame.personal)
    return Written(pieces, checksums, frame.behind or frame.outgrown, lasting)
