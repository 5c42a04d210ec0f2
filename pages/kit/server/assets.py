"""The files that a browser loads. Their addresses change with them, so it may keep them."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from pages.kit.server.flat_plotly import FLAT_TYPES, NO_FLAT_PART, flat_part

PAGES = Path(__file__).resolve().parents[2]
WEB = Path(__file__).parents[1] / "web"
FLAT_PLOTLY, WHOLE_PLOTLY = "plotly-flat.js", "plotly-whole.js"

_BUNDLE = (Path(plotly.__file__).parent / "package_data" / "plotly.min.js").read_bytes()
PLOTLY_SCRIPTS = {FLAT_PLOTLY: flat_part(_BUNDLE.decode()).encode(), WHOLE_PLOTLY: _BUNDLE}
# Streamlit's own KaTeX typesets formulas during a drag. Without it they wait for the release.
_KATEX = next(Path(streamlit.__file__).parent.glob("static/static/js/katex.*.js"), None)
KATEX_URL = _KATEX and f"static/js/{_KATEX.name}"

_CONTENTS = [*(path.read_bytes() for path in sorted(WEB.rglob("*.*"))), *PLOTLY_SCRIPTS.values()]
WEB_URL = f"reglab/web-{hashlib.sha256(b''.join(_CONTENTS)).hexdigest()[:10]}"
_KEEP = {"Cache-Control": "public, max-age=31536000, immutable"}


class LastingFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_KEEP)
        return response


def send_plotly(name: str, request: Request) -> Response:
    """One of `PLOTLY_SCRIPTS`, compressed once rather than for each arrival of a class."""
    script, headers = PLOTLY_SCRIPTS[name], _KEEP | {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        script, headers["Content-Encoding"] = compressed(name), "gzip"
    return Response(script, media_type="text/javascript", headers=headers)


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(PLOTLY_SCRIPTS[name], 5)


def draws_flat(trace_types: set[str]) -> bool:
    """Whether the flat part of plotly.js is enough for these."""
    return trace_types <= FLAT_TYPES and PLOTLY_SCRIPTS[FLAT_PLOTLY] != NO_FLAT_PART.encode()
