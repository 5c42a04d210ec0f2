"""A line for each column: its picture, its role, its type, its missing codes and its doubts."""

from collections import defaultdict
from html import escape
from typing import Any

import streamlit as st

from pages import kit
from pages.kit.data import correcting
from pages.kit.data.preview import show_doubts
from pages.kit.data.uploads import Upload
from regcore.data.summary import describe_columns
from regcore.tables.table import counted, quoted

_AT_ONCE = 12
_HEADINGS = ("Column", "Role", "Type", "Missing-value codes")
_ROLES = (
    "Numbers and categories can be inputs. A time orders the rows, a group's rows stay in one "
    "fold, an identifier names rows in the results, and an uncertainty goes to total least squares."
)


def show_columns(upload: Upload) -> None:
    doubts = defaultdict(list)
    for doubt in upload.content.doubts:
        doubts[doubt.column].append(doubt)
    names = _shown(upload, set(doubts))
    described = kit.derived(describe_columns, upload.columns, names)
    with st.container(key="rl-columns", gap=None):
        headings = "".join(f"<span>{heading}</span>" for heading in _HEADINGS)
        st.html(f"<div class='rl-column-headings' aria-hidden='true'>{headings}</div>")
        for place, name in enumerate(names):
            with st.container(key=f"rl-column-{place}"):
                st.html(_description(name, **described.loc[name]))
                correcting.pick_role(upload, name)
                correcting.pick_type(upload, name)
                correcting.pick_missing(upload, name)
                if name in upload.columns.dates:
                    correcting.pick_clock(upload, name)
                show_doubts(upload, doubts[name], str(place))
    kit.caption(_ROLES)


def _shown(upload: Upload, doubted: set[str]) -> list[str]:
    """A wide table is searched and paged, as a browser cannot draw thousands of controls."""
    names, roles = upload.columns.names, upload.columns.roles
    if len(names) <= _AT_ONCE:
        return names
    key = f"your_data.{{}}-{upload.arrived}".format
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = st.text_input("Find a column by name or role", key=key("find"), width=300)
        sought = sought.strip().casefold()
        names = [name for name in names if sought in name.casefold() or sought == roles[name]]
        # The order is kept, so that a column stays in its place once its doubt is answered.
        first = kit.page_memory(f"doubted {upload.arrived}", doubted)
        names.sort(key=lambda name: name not in first)
        if not names:
            kit.caption(f"No column matches {quoted(sought)}.")
            return []
        start = st.selectbox(
            "Show" if first.isdisjoint(names) else "Show, doubtful ones first",
            range(0, len(names), _AT_ONCE),
            format_func=lambda at: (
                f"{at + 1:,} to {min(at + _AT_ONCE, len(names)):,} of {len(names):,}"
            ),
            key=key(f"page-{sought}"),
            width=230,
        )
    return names[start : start + _AT_ONCE]


def _description(name: str, gaps: int, values: str, distribution: Any) -> str:
    tallest = max(distribution, default=1)
    bars = "".join(
        f"<i style='height:{max(100 * count / tallest, 8) if count else 0:.0f}%'></i>"
        for count in distribution
    )
    facts = "; ".join(filter(None, [values, counted(int(gaps), "gap") if gaps else ""]))
    return (
        f"<div class='rl-column'><span class='rl-bars' aria-hidden='true'>{bars}</span>"
        f"<p><b>{escape(name)}</b><small>{escape(facts)}</small></p></div>"
    )
