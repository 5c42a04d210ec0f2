"""One HTML file that holds frames, and the kit's own browser modules to show them."""

import gzip
import re
from base64 import b64encode
from functools import cache
from html import escape
from typing import Any

import orjson

import regcore
from pages.kit.page.method import Method
from pages.kit.server.assets import FLAT_PLOTLY, WEB, WHOLE_PLOTLY, compressed, draws_flat
from pages.kit.server.bridge import as_json

_WORTH_SHARING = 120  # characters
_IMPORTED = re.compile(r'"\.\.?/([\w-]+\.js)"')
_SHEETS = ("palette.css", "readouts.css", "widgets.css", "glossary.css", "offline/offline.css")
# Nothing is fetched. plotly.js evaluates the code that it writes for 3-D charts.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)


class Pieces:
    """Frames repeat most of each other, so each distinct part is kept once and named by place."""

    def __init__(self) -> None:
        self.places: dict[bytes, int] = {}
        self.trace_types: set[str] = set()

    def kept(self, frame: dict[str, Any]) -> Any:
        for shown in frame["shown"].values():
            if not isinstance(shown, str):
                self.trace_types.update(trace["type"] for trace in shown["figure"]["data"])
        return self._shared(orjson.loads(as_json(frame)))

    def _shared(self, value: Any) -> Any:
        if isinstance(value, dict):
            value = {key: self._shared(part) for key, part in value.items()}
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            value = [self._shared(part) for part in value]
        if len(text := orjson.dumps(value)) < _WORTH_SHARING:
            return value
        return {"$": self.places.setdefault(text, len(self.places))}


def offline_page(method: Method, about: dict[str, Any], pieces: Pieces) -> str:
    """`about` goes to web/offline/page.js, with the title and the pieces."""
    title = method.title
    plotly = FLAT_PLOTLY if draws_flat(pieces.trace_types) else WHOLE_PLOTLY
    contents = orjson.loads(as_json(about)) | {"page": method.stem, "title": title}
    contents["modules"] = _modules()
    contents["pieces"] = [orjson.Fragment(text) for text in pieces.places]
    packed = {"contents": gzip.compress(orjson.dumps(contents), 6), plotly: compressed(plotly)}
    blocks = "".join(
        f"<script type='text/plain' data-name='{name}'>{b64encode(data).decode()}</script>\n"
        for name, data in packed.items()
    )
    style = "".join((WEB / name).read_text("utf-8") for name in _SHEETS)
    return (
        "<!doctype html><html lang='en'><meta charset='utf-8'>\n"
        f"<!-- Made by Regression Lab {regcore.__version__}. It includes plotly.js, "
        "Copyright Plotly, Inc., under the MIT licence. -->\n"
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        "<meta name='viewport' content='width=device-width'>"
        f"<title>{escape(title)}</title><style>{style}</style><body class='stApp'>"
        "<noscript>This picture needs JavaScript. Open the file in a browser.</noscript>\n"
        f"{blocks}<script>{(WEB / 'offline' / 'unpack.js').read_text('utf-8')}</script></html>"
    )


@cache
def _modules() -> dict[str, str]:
    """page.js and all that it imports. One in web/offline/ stands in for its namesake."""
    found: dict[str, str] = {}
    wanted = ["page.js"]
    for name in wanted:  # the list grows as it is read
        path = next(filter(lambda p: p.exists(), (WEB / "offline" / name, WEB / name)), None)
        if path and name not in found:
            source = path.read_text("utf-8")
            wanted += _IMPORTED.findall(source)
            found[name] = _IMPORTED.sub(r'"reglab/\1"', source)
    return found
