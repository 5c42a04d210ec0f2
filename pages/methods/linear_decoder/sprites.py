"""Pictures for charts: sheets of filters, data URIs, and their places in a Plotly layout."""

import base64
import io
import math

import numpy as np
from PIL import Image

from pages import kit
from pages.kit import figures as fig
from regcore.base.validation import Array

_SHEET_PIXELS = 320


def encoded(pixels: Array, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, quality=88)
    return file.getvalue()


def uri(pixels: Array, kind: str = "PNG") -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(encoded(pixels, kind)).decode()}"


def enlarged(pixels: Array, side: int) -> Array:
    """Pixels repeated up to about `side`, since a browser would blur them."""
    times = max(1, side // len(pixels))
    return pixels.repeat(times, axis=0).repeat(times, axis=1)


def filter_pixels(weights: Array) -> Array:
    """One filter as a picture: grey is zero, and its largest weight is at full strength."""
    return np.round(127.5 + 127.5 * (weights / (np.abs(weights).max() or 1))).astype(np.uint8)


def filter_sheet(filters: Array) -> Array:
    """The filters in rows, with clear gaps between them."""
    columns = math.ceil(math.sqrt(len(filters)))
    rows = math.ceil(len(filters) / columns)
    side = max(_SHEET_PIXELS // rows, 2 * filters.shape[1])
    tiles = [enlarged(filter_pixels(weights), side) for weights in filters]
    side = len(tiles[0])
    pitch = side + max(1, side // 12)
    sheet = np.zeros((rows * pitch, columns * pitch, 4), np.uint8)
    for number, tile in enumerate(tiles):
        top, left = (pitch * place for place in divmod(number, columns))
        sheet[top : top + side, left : left + side] = np.dstack([tile, np.full((side, side), 255)])
    return sheet


def placed(source: str, x: float, y: float, width: float, height: float) -> fig.Figure:
    """A layout image, centred on (x, y) of the axes."""
    box = {"x": x, "y": y, "sizex": width, "sizey": height, "xref": "x", "yref": "y"}
    return {"source": source, "xanchor": "center", "yanchor": "middle", **box}


def hung(source: str, left: float, top: float, width: float, height: float) -> fig.Figure:
    """A layout image, with its corner and its size in shares of the whole plot."""
    corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
    return placed(source, left, top, width, height) | corner


def short(name: str, length: int = 12) -> str:
    """A class's name for a chart: shortened, and safe to show."""
    return fig.plain(kit.shortened(name, length))
