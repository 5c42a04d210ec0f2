"""Numbers and sentences. All text given here is plain, so users' is safe.

A sentence that is empty shows nothing but holds its place. So pass it even when there is nothing
to say, and it can appear in the middle of a drag.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

import pandas as pd
import streamlit as st

from pages.kit.controls.widgets import parse_switch, toggle
from pages.kit.display.figures import Who
from pages.kit.display.pin import PINNED, pinned
from pages.kit.display.text import estimate, significant
from pages.kit.server.output import Region, at_rest, send_readout
from pages.kit.server.run import RUN
from pages.kit.server.scene import SHARED

_PINNED = Who("pinned", PINNED, "faint")


@dataclass(frozen=True)
class Shown:
    """A number with its own way of being written, such as 3 as "3 of 30"."""

    value: float
    text: str


@dataclass(frozen=True)
class Estimate:
    """A number ± its error, which is a second result, keyed `<card>.<who>.error`."""

    value: float
    error: float


@dataclass(frozen=True)
class Card:
    """One measure, with a line for the method and for each rival.

    Each line is a result, keyed `<card>.<who>`, for lessons, scripts and tests to read. Its value
    is in the unit that is shown: 12.5 for "12.5%". Keys never hold a user's text.
    """

    key: str
    label: str
    values: Mapping[Any, Any]  # a number, a `Shown` or an `Estimate`, by `Who`
    remark: str = ""
    written: Callable[[float], str] = significant
    folded: Collection[Who] = ()  # lines that wait for the switch "Show the other rivals"


def rivals_are_shown() -> bool:
    """The switch under the numbers, which a picture may need before they are drawn."""
    return RUN.get().resolve("rivals", _in_lesson(), parse_switch)


def _in_lesson() -> bool:
    """A lesson may speak of any line."""
    return (SHARED, "lesson") in RUN.get().scene.values


def numbers(*cards: Card | None) -> None:
    """The few numbers that compare the method with its baseline."""
    shown = [card for card in cards if card]
    folds = any(card.folded for card in shown)
    unfolded = folds and rivals_are_shown()
    html = "".join(_card(card, () if unfolded else card.folded) for card in shown)
    send_readout("numbers", html and f"<div class='rl-numbers'>{html}</div>")
    if folds:
        toggle("rivals", "Show the other rivals", _in_lesson())


def verdict(*sentences: str) -> None:
    """The computed sentences that read the numbers out."""
    _paragraph("verdict", _joined(sentences))


def notice(text: str, kind: Literal["info", "caution", "problem"] = "info") -> None:
    """A boxed message."""
    role = "alert" if kind == "problem" else "note"
    html = f"<p class='rl-notice rl-{kind}' role='{role}'>{escape(text)}</p>"
    send_readout(kind, html if text else "")


def caption(*sentences: str) -> None:
    """Small print."""
    _paragraph("caption", _joined(sentences))


def stressed(pieces: Sequence[str]) -> None:
    """A paragraph in which every second piece is bold."""
    parts = (f"<b>{escape(text)}</b>" if k % 2 else escape(text) for k, text in enumerate(pieces))
    _paragraph("verdict", "".join(parts))


def note(*sentences: str) -> None:
    """Tell what a fit leaves out or alters. It is shown under the numbers, even on a refusal."""
    RUN.get().record.notes += sentences


def show_notes() -> None:
    notes = RUN.get().record.notes
    with Region("notes"):
        caption(*dict.fromkeys(notes))
    notes.clear()


@at_rest
def table(build: Callable[[], pd.DataFrame], alt: str, **options: Any) -> None:
    """A table on the page. It is not built during a drag."""
    frame = build()
    formats = {name: _digits(column) for name, column in frame.select_dtypes("floating").items()}
    options = {"column_config": formats, **options}
    st.dataframe(frame, hide_index=True, placeholder="", alt=alt, **options)


def _digits(column: pd.Series) -> Any:
    """Streamlit's four decimals are too many for a price, and show a small covariance as 0."""
    sizes = column[column != 0].abs()
    large = "%.0f" if sizes.min() >= 1e4 else "%.10g"
    return st.column_config.NumberColumn(format=large if sizes.max() >= 1e5 else "%.6g")


def _joined(sentences: Sequence[str]) -> str:
    return escape(" ".join(filter(None, sentences)))


def _paragraph(kind: str, html: str) -> None:
    send_readout(kind, html and f"<p class='rl-{kind}'>{html}</p>")


def _card(card: Card, folded: Collection[Who]) -> str:
    lines = {who: _recorded(card, who, value) for who, value in card.values.items()}
    ours = [shown for who, shown in lines.items() if who.role == "method"]
    if len(ours) == 1 and (was := pinned(("card", card.key), ours[0])) and was.text != ours[0].text:
        lines[_PINNED] = _recorded(card, _PINNED, was)
    html = "".join(
        f"<div class='rl-{'pinned' if who is _PINNED else who.role}' "
        f"{'data-folded ' if who in folded else ''}"
        f"data-result='{card.key}.{who.key}'>"
        f"<dt>{escape(who.name)}</dt><dd>{escape(shown.text)}</dd></div>"
        for who, shown in lines.items()
    )
    remark = f" <small>{escape(card.remark)}</small>" if card.remark else ""
    return f"<section><p>{escape(card.label)}{remark}</p><dl>{html}</dl></section>"


def _recorded(card: Card, who: Who, value: float | Shown | Estimate) -> Shown:
    record, key = RUN.get().record, f"{card.key}.{who.key}"
    if isinstance(value, Estimate):
        record.results[f"{key}.error"] = float(value.error)
        value = Shown(value.value, estimate(value.value, value.error))
    shown = value if isinstance(value, Shown) else Shown(value, card.written(value))
    record.results[key], record.written[key] = float(shown.value), shown.text
    record.labels[key] = f"{card.label} | {who.name}"
    return shown
