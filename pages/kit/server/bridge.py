"""Mounting the kit's browser modules, which are in `web/`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import orjson
import streamlit as st

from pages.kit.server.assets import WEB_URL

_FEW, _DIGITS = 32, 7

# Streamlit resends a component's code with every update, so that code only loads the real one.
_LOADER = """
const modules = {};
export default async (component) => {
  const [module, text] = component.data;
  const url = new URL(module, document.baseURI).href;
  return (await (modules[url] ??= import(url))).default({ ...component, data: JSON.parse(text) });
};
"""


def mount(module: str, key: str, props: dict[str, Any], **options: Any) -> Any:
    """Draw `web/<module>.js` with `props`."""
    # Text in a list: Streamlit would write a dict twice, and try each value as a data frame.
    data = [f"{WEB_URL}/{module}.js", as_json(props)]
    return _component()(key=element_key(module, key), data=data, **options)


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("reglab", js=_LOADER, isolate_styles=False)


def element_key(module: str, key: str) -> str:
    """The session key of a mounted module, which Streamlit also puts in a CSS class."""
    return f"rl-{module}-{key}"


def as_json(value: Any) -> str:
    """JSON with arrays as lists, and null for NaN and infinities."""
    return orjson.dumps(value, default=_plain).decode()


def _plain(value: Any) -> Any:
    array = np.asarray(value)
    if array.dtype.kind == "f" and array.size > _FEW:
        array = _shortened(array.astype(float))
    return (array.astype(str) if array.dtype.kind == "M" else array).tolist()


def _shortened(array: np.ndarray) -> np.ndarray:
    """Without digits that no screen could show, which halves what is written and sent."""
    with np.errstate(all="ignore"):
        spread = np.fmax.reduce(array, axis=None) - np.fmin.reduce(array, axis=None)
        # Small values keep their digits for log axes, and survey coordinates their millimetres.
        decimals = np.maximum(_DIGITS - np.ceil(np.log10(np.minimum(np.abs(array), spread))), 0)
        power = 10.0**decimals
        rounded = np.rint(array * power) / power
    return np.where(np.isfinite(rounded), rounded, array)
