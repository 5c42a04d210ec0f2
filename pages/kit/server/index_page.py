"""Streamlit's HTML page, with a head start on the scripts that a picture needs.

Left alone, a browser learns of them in five rounds, each after the one before. A host that serves
Streamlit's page itself loses only the head start.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from pages.kit.server.assets import FLAT_PLOTLY, WEB, WEB_URL

_FRONT_END = Path(st.__file__).parent / "static"
_ON_EVERY_PAGE = {"Html", "BidiComponent", "ButtonGroup", "Selectbox", "Button"}
# Streamlit would first look for its server under the page's own address, fail, and wait.
_SERVER_IS_HERE = 'window.__streamlit ??= { BACKEND_BASE_URL: new URL(".", location).href }'


def index_routes(paths: Iterable[str]) -> list[Route]:
    """The page at these paths. If it is not where it was, there are none, and Streamlit answers."""
    try:
        page = (_FRONT_END / "index.html").read_text("utf-8")
    except OSError:
        return []
    ours = [FLAT_PLOTLY, *sorted(module.name for module in WEB.glob("*.js"))]
    addresses = [*(f"{WEB_URL}/{name}" for name in ours), *_widget_scripts()]
    links = "".join(f'<link rel="modulepreload" href="./{address}">' for address in addresses)
    page = page.replace("</head>", f"<script>{_SERVER_IS_HERE}</script>{links}</head>")

    def send(request: Request) -> HTMLResponse:
        return HTMLResponse(page, headers={"Cache-Control": "no-cache"})

    return [Route(path, send) for path in paths]


def _widget_scripts() -> list[str]:
    """The parts of Streamlit's front end that it fetches only when it meets such a widget."""
    try:
        parts = json.loads((_FRONT_END / "manifest.json").read_bytes())
        wanted = [key for key, part in parts.items() if part.get("name") in _ON_EVERY_PAGE]
        for key in wanted:  # the list grows as it is read
            wanted += [other for other in parts[key].get("imports", ()) if other not in wanted]
        return [parts[key]["file"] for key in wanted]
    except (OSError, ValueError, LookupError, AttributeError, TypeError):
        return []  # the manifest has moved or changed its form
