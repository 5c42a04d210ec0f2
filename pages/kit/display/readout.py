"""Numbers and sentences beside the picture. All text given here is plain, so users' is safe."""

import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

import streamlit as st

from pages.kit.display.figures import Role
from pages.kit.display.pin import PINNED, pinned
from pages.kit.server.run import RUN


@dataclass(frozen=True)
class Quantity:
    """One measure, with a (role, who, value) line for the method and for each rival."""

    name: str
    values: Sequence[tuple[Role, str, str]]
    remark: str = ""


def numbers(*quantities: Quantity) -> None:
    """The few numbers that compare the method with its baseline."""
    values = RUN.get().record.values
    for quantity in quantities:
        for _, who, value in quantity.values:
            values.setdefault((quantity.name, who), value)
    _show(f"<div class='rl-numbers'>{''.join(map(_card, quantities))}</div>")


def verdict(text: str) -> None:
    """The computed sentence that reads the numbers out."""
    _show(f"<p class='rl-verdict'>{escape(text)}</p>")


def notice(text: str, kind: Literal["info", "caution", "problem"] = "info") -> None:
    """A boxed message."""
    role = "alert" if kind == "problem" else "note"
    _show(f"<p class='rl-notice rl-{kind}' role='{role}'>{escape(text)}</p>")


def caption(text: str) -> None:
    """Small print."""
    _show(f"<p class='rl-caption'>{escape(text)}</p>")


def stressed(pieces: Sequence[str]) -> None:
    """A paragraph in which every second piece is bold."""
    parts = (
        f"<b>{escape(piece)}</b>" if k % 2 else escape(piece) for k, piece in enumerate(pieces)
    )
    _show(f"<p class='rl-verdict'>{''.join(parts)}</p>")


def _show(html: str) -> None:
    # Named by the calling line, so a frame finds its place even when other readouts come and go.
    run, caller = RUN.get(), sys._getframe(2)
    place = f"{zlib.crc32(caller.f_code.co_filename.encode()):x}-{caller.f_lineno}"
    run.readouts[place] += 1
    name = f"{place}-{run.readouts[place]}"
    if run.frame:
        run.frame.shown[name] = html
    else:
        if not run.record.in_tabs:
            run.record.readouts.append(html)
        stamp = escape(str(run.scene.last_message))
        st.html(f"<div data-readout='{name}' data-stamp='{stamp}'>{html}</div>")


def _card(quantity: Quantity) -> str:
    values: list[tuple[str, str, str]] = list(quantity.values)
    ours = [value for role, _, value in values if role == "method"]
    if len(ours) == 1 and (was := pinned(("card", quantity.name), ours[0])) not in (None, ours[0]):
        values.append(("pinned", PINNED, was))
    lines = "".join(
        f"<div class='rl-{role}'><dt>{escape(who)}</dt><dd>{escape(value)}</dd></div>"
        for role, who, value in values
    )
    remark = f" <small>{escape(quantity.remark)}</small>" if quantity.remark else ""
    return f"<section><p>{escape(quantity.name)}{remark}</p><dl>{lines}</dl></section>"
