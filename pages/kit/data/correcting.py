"""The visitor's corrections to one column of their table, and the controls that make them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.kit.data.uploads import Upload, submit
from pages.kit.display.text import code
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from pages.kit.server.visit import Visit
from regcore.data.roles import ROLES
from regcore.tables.choices import TYPES, merged, type_of

_NO_CLOCK = " none"  # no column starts with a space, as the reader trims names
_USUAL_CODES = {
    "number": ("-999", "-9999", "-99", "-1", "0", "999", "9999"),
    "text": ("NA", "?", "-"),
    "date": ("1900-01-01", "1970-01-01", "9999-12-31"),
}
_LABELS = ("category", "identifier", "group")


def pick_role(upload: Upload, name: str) -> None:
    role = upload.columns.roles[name]
    _control(st.selectbox, upload, "role", name, role, ROLES, _set_role)


def pick_type(upload: Upload, name: str) -> None:
    kind = type_of(upload.content.frame[name])
    _control(st.selectbox, upload, "type", name, kind, TYPES, partial(_set, "types"))


def pick_missing(upload: Upload, name: str) -> None:
    """Any code can be typed. In a column of text, the words that were taken for gaps are listed."""
    codes = [str(each) for each in upload.content.settings.get("missing", {}).get(name, ())]
    usual = _USUAL_CODES[type_of(upload.content.frame[name])]
    options = list(dict.fromkeys([*codes, *usual]))
    box = partial(st.multiselect, accept_new_options=True, placeholder="No missing-value code")
    _control(box, upload, "missing-value codes", name, codes, options, partial(_set, "missing"))


def pick_clock(upload: Upload, name: str) -> None:
    """The column of times of day that is joined to this column of dates."""
    joined = upload.content.settings.get("join", {})
    others = [other for other in upload.content.frame.columns if other != name]
    options = [_NO_CLOCK, *([joined[name]] if name in joined else []), *others]

    def join(visit: Visit, held: Upload, day: str, clock: str) -> None:
        pairs = joined | {day: "" if clock == _NO_CLOCK else clock}
        submit(visit, held, **merged(held.overrides, {"join": pairs}))

    box = partial(st.selectbox, format_func=_clock_label)
    _control(box, upload, "time of day", name, joined.get(name, _NO_CLOCK), options, join)


def undo_button(upload: Upload) -> None:
    if upload.roles or upload.overrides:
        undo = partial(submit, RUN.get().visit, replace(upload, roles={}))
        key = f"{RUN.get().page}.undo-corrections"
        st.button("Undo my corrections", key=key, icon=":material/undo:", on_click=undo)


def _clock_label(name: str) -> str:
    return "Join a time of day…" if name == _NO_CLOCK else f"Time of day: {name}"


def _control(
    widget: Callable[..., Any],
    upload: Upload,
    what: str,
    name: str,
    value: Any,
    options: Sequence[str],
    change: Callable[[Visit, Upload, str, Any], None],
) -> None:
    """It always shows what is in force, so it springs back from a choice that was refused."""
    visit, key = RUN.get().visit, f"{RUN.get().page}.{what}-{name}"

    def changed() -> None:
        held = visit.uploads[upload.kind.slot]
        if held.arrived == upload.arrived and name in held.content.frame:
            change(visit, held, name, st.session_state[key])

    st.session_state[key] = value
    label = f"{what.capitalize()} of {code(name)}"
    widget(label, options, key=key, on_change=changed, label_visibility="collapsed")


def _set(keyword: str, visit: Visit, upload: Upload, name: str, value: Any) -> None:
    submit(visit, upload, **merged(upload.overrides, {keyword: {name: value}}))


def _set_role(visit: Visit, upload: Upload, name: str, role: str) -> None:
    """The type follows the role, so that labels are read as typed and quantities as numbers."""
    roles, columns = upload.roles | {name: role}, upload.columns
    for other in columns.with_role(role) if role in ("time", "group") else ():
        if other != name:  # rows have one order, and one grouping
            roles[other] = "number" if role == "time" and other in columns.numeric else "unused"
    _forget_choices(visit, name, role, columns.roles[name])
    kind = wanted = type_of(upload.content.frame[name])
    if role in _LABELS:
        wanted = "text"
    elif role in ("number", "uncertainty"):
        wanted = "number"
    elif role == "time" and kind == "text":
        wanted = "date"
    upload = replace(upload, roles=roles, problem="", tried=upload.overrides)
    if wanted == kind:
        visit.uploads[upload.kind.slot] = upload
    else:
        _set("types", visit, upload, name, wanted)


def _forget_choices(visit: Visit, name: str, role: str, earlier: str) -> None:
    """What was picked on a page would otherwise outlast a role that contradicts it."""
    is_input = role in ("number", "category")
    for values in (scene.values for scene in visit.scenes.values()):
        for key in ("order", "time") if {role, earlier} & {"time", "group"} else ():
            values.pop((UPLOAD, key), None)
        if isinstance(ignored := values.get((UPLOAD, "ignore")), list):
            others = [other for other in ignored if other != name]
            values[UPLOAD, "ignore"] = others if is_input else [*others, name]
        if isinstance(inputs := values.get((UPLOAD, "x")), list) and not is_input:
            values[UPLOAD, "x"] = [other for other in inputs if other != name]
            if not values[UPLOAD, "x"]:
                del values[UPLOAD, "x"]
