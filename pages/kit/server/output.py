"""Where a page's output goes: to Streamlit in a rerun, and into the frame during a drag.

The other rooms draw through these functions, and so need not know which of the two is running.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import wraps
from html import escape
from typing import Any, Literal, ParamSpec, TypeVar

import streamlit as st

from pages.kit.server import bridge
from pages.kit.server.run import RUN

P = ParamSpec("P")
T = TypeVar("T")


def at_rest(draw: Callable[P, T]) -> Callable[P, T | None]:
    """Mark a function whose output need not follow a drag. During one it is skipped.

    It suits Streamlit's own widgets and tables, and slow results. Its readouts fade meanwhile.
    """

    @wraps(draw)
    def resting(*args: P.args, **kwargs: P.kwargs) -> T | None:
        if RUN.get().frame:
            return None
        with _scope("rest"):
            return draw(*args, **kwargs)

    return resting


def unless_dragged(draw: Callable[P, T]) -> Callable[P, T | None]:
    """As `at_rest`, for slow readouts that an interactive file should have all the same."""

    @wraps(draw)
    def drawing(*args: P.args, **kwargs: P.kwargs) -> T | None:
        frame = RUN.get().frame
        return (draw if frame and frame.whole else at_rest(draw))(*args, **kwargs)

    return drawing


class Region:
    """A part of the page to draw in. A readout is known by its region and its place there."""

    def __init__(self, name: str, container: AbstractContextManager[Any] | None = None) -> None:
        self._name, self._container = name, container or nullcontext()
        self._entered: list[ExitStack] = []

    def __enter__(self) -> None:
        self._entered.append(stack := ExitStack())
        stack.enter_context(self._container)
        stack.enter_context(_scope(self._name))

    def __exit__(self, *failure: Any) -> None:
        self._entered.pop().__exit__(*failure)


def region(name: str, **options: Any) -> Region:
    """A new container, which style sheets know as `rl-<name>`."""
    return Region(name, None if RUN.get().frame else st.container(key=f"rl-{name}", **options))


def columns(*names: str) -> list[Region]:
    """Regions side by side."""
    if RUN.get().frame:
        return [Region(name) for name in names]
    made = st.columns(len(names), gap="medium")
    return [Region(name, column) for name, column in zip(names, made, strict=True)]


def send_chart(name: str, props: dict[str, Any], height: int | Literal["content"]) -> None:
    if frame := RUN.get().frame:
        frame.shown[name], frame.regions[name] = props, RUN.get().regions
    else:
        bridge.mount("chart", name, props, height=height)


def send_readout(kind: str, html: str) -> None:
    """An empty one shows nothing, but holds its place, so that a drag can fill it."""
    run = RUN.get()
    # What is drawn at rest must never take the name of a readout that a frame draws.
    scope = "rest" if "rest" in run.regions else run.regions[-1]
    run.readouts[place := f"{scope}-{kind}"] += 1
    name = f"{place}-{run.readouts[place]}"
    if run.frame:
        run.frame.shown[name], run.frame.regions[name] = html, run.regions
        return
    if not run.record.in_tabs:
        run.record.readouts.append(html)
    stamp = escape(str(run.scene.last_message))
    st.html(f"<div data-readout='{escape(name)}' data-stamp='{stamp}'>{html}</div>")


@at_rest
def mount(module: str, key: str, props: dict[str, Any]) -> None:
    """One of the kit's controls, which is drawn by `web/<module>.js`."""
    bridge.mount(module, key, props)


def send_formula(tex: str) -> None:
    """During a drag, the browser typesets the newer one in a readout that covers it."""
    if RUN.get().frame:
        send_readout("formula", f"<div data-tex='{escape(tex)}'></div>")
    else:
        send_readout("formula", "")
        st.latex(tex)


@contextmanager
def _scope(name: str) -> Iterator[None]:
    run = RUN.get()
    outer, run.regions = run.regions, (*run.regions, name)
    try:
        yield
    finally:
        run.regions = outer
