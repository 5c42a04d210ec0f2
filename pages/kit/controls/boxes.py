"""Boxes to type in. What they hold belongs to the current data set (see widgets.py)."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import synced_widget, widget
from pages.kit.display.readout import notice
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN

_LONGEST = 80
_SPACED_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
# 1,234 may be either. So may 2.500, as a decimal would hardly be typed with that last zero.
_DECIMAL_OR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3}|\.\d\d0)")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Mistyped:
    """Text that is not an allowed number. It stays in its box, with the reason below."""

    text: str
    reason: str

    def __str__(self) -> str:
        return ""  # in a link


def read_number(text: str, low: float, high: float) -> float | Mistyped | None:
    """A number with a decimal point or comma; None for an empty box."""
    bare = _SPACED_THOUSANDS.sub("", text.strip().replace("−", "-"))
    if not bare:
        return None
    if _DECIMAL_OR_THOUSANDS.fullmatch(bare):
        whole = int(re.sub("[.,]", "", bare))
        return Mistyped(text, f"Is that {whole} or {whole / 1000:g}? Type it that way.")
    if not _NUMBER.fullmatch(bare):
        return Mistyped(text, "Type a plain number, such as 2500 or 0.5.")
    value = float(bare.replace(",", "."))
    if value < low:
        return Mistyped(text, f"Type {low:.15g} or more.")
    if value > high:
        return Mistyped(text, f"Type {high:.15g} or less.")
    return value


def number(
    key: str,
    label: str,
    default: float | None,
    *,
    low: float = -1e75,
    high: float = 1e75,
    help: str = "",
    live: bool = False,
) -> Any:
    """A number in the data's own units. It is None while mistyped, or empty with no default.

    A `live` box reports at each pause in typing.
    """

    def parse(raw: Any) -> Any:
        if raw is None or isinstance(raw, Mistyped):
            return raw or default
        if not low <= float(raw) <= high:
            raise ValueError(raw)
        return float(raw)

    def read(text: str) -> float | Mistyped | None:
        return read_number(text, low, high)

    value = RUN.get().resolve(key, default, parse, per_data=True)
    _draw_box(key, label, value, read, help, live)
    if isinstance(value, Mistyped):
        notice(value.reason, "problem")
        return None
    return value


@at_rest
def _draw_box(
    key: str, label: str, value: Any, read: Callable[[str], Any], help: str, live: bool
) -> None:
    run, shown = RUN.get(), _written(value)
    run.record.setting(label, shown or "none")
    typed = st.session_state.get(f"{run.page}.{key}", "")
    if live and read(typed) == value:
        shown = typed  # tidying it would move the text under the typist's hands
    # Not st.number_input: browsers drop its comma, so that 0,5 becomes 5, and it keeps its
    # last value behind one that is out of range.
    state = synced_widget(key, shown, read)
    st.text_input(label, help=help or None, autocomplete="off", live=live, **state)


def _written(value: float | Mistyped | None) -> str:
    if isinstance(value, Mistyped):
        return value.text
    return "" if value is None else f"{value:.15g}"


def words(key: str, label: str, *, placeholder: str = "", help: str = "") -> str:
    """A short line of text, empty at first."""
    run = RUN.get()
    value = run.resolve(key, "", lambda raw: " ".join(str(raw).split())[:_LONGEST], per_data=True)
    options = {"placeholder": placeholder, "help": help or None, "autocomplete": "off"}
    widget(st.text_input, key, value, label, **options)
    return value
