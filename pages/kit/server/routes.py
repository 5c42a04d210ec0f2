"""What the app adds to Streamlit's server: process set-up, its scripts, and the frame route."""

import asyncio
import gc
import mimetypes
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.kit.server.assets import (
    PLOTLY_SCRIPTS,
    WEB,
    WEB_URL,
    LastingFiles,
    compressed,
    send_plotly,
)
from pages.kit.server.disconnects import end_abandoned_visits
from pages.kit.server.frame_route import answer_frame
from pages.kit.server.frames import rehearse
from pages.kit.server.index_page import index_routes
from pages.kit.server.process import prepare_process
from pages.kit.server.room_routes import room_routes
from pages.kit.server.share_routes import send_interactive_file, send_qr_code
from pages.kit.teaching.course import COURSE


class FramesFirst:
    """Answers frames before Streamlit's middleware, which costs as much as a cached one."""

    def __init__(self, app: ASGIApp) -> None:
        self._rest, self._path = app, f"{_base_path()}/reglab/frame"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"] == self._path:
            await (await answer_frame(Request(scope, receive)))(scope, receive, send)
        else:
            await self._rest(scope, receive, send)


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def routes(stems: Sequence[str]) -> list[BaseRoute]:
    """The pages' HTML, Share, votes, the installed plotly.js and the kit's scripts."""
    base = _base_path()
    web = f"{base}/{WEB_URL}"
    return [
        *index_routes(f"{base}/{stem}" for stem in ["", *stems]),
        Route(f"{base}/reglab/qr", send_qr_code, methods=["POST"]),
        Route(f"{base}/reglab/export", send_interactive_file, methods=["POST"]),
        *room_routes(base),
        *(Route(f"{web}/{name}", partial(send_plotly, name)) for name in PLOTLY_SCRIPTS),
        Mount(web, LastingFiles(directory=WEB)),
    ]


@asynccontextmanager
async def start_up(rehearsed: Sequence[str], app: object) -> AsyncIterator[None]:
    """Prepare the process, once, before the first visitor."""
    prepare_process()
    # Or every cached frame would wait 5 ms, several times over, for whichever page is running.
    sys.setswitchinterval(0.0005)
    # Starlette would pass any upload above 1 MB through a temporary file on disk.
    MultiPartParser.spool_max_size = 2**20 * (st.get_option("server.maxUploadSize") + 1)
    # The Windows registry can call .js plain text, which browsers refuse to import.
    mimetypes.add_type("text/javascript", ".js")
    for name in PLOTLY_SCRIPTS:
        compressed(name)
    for stem in rehearsed:
        await run_in_threadpool(rehearse, stem)
    if folder := os.environ.get("REGLAB_COURSE"):
        await run_in_threadpool(COURSE.open, Path(folder))
        loaded = f"Lessons in the course: {len(COURSE.lessons)}."
        print(loaded, *COURSE.faults, sep="\n", flush=True)
    # Keeps the libraries out of later sweeps for garbage, which stall every visitor.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # about once a rerun, not dozens of times
    sweeping = asyncio.create_task(end_abandoned_visits())
    yield
    sweeping.cancel()
