"""The one control that chooses between generated data, a sample and the visitor's file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from pages.kit.controls.widgets import synced_widget
from pages.kit.data.leaving_out import mention_waiting_edits
from pages.kit.data.preview import show_reading
from pages.kit.data.templates import TEMPLATES, template_button
from pages.kit.data.uploads import TABLE, FileKind, NoFileYet, file_slot
from pages.kit.display.readout import caption
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.scene import UPLOAD
from regcore import Table
from regcore.base.samples import sample_frame

_KINDS = {"generated": "Generated", "sample": "Sample", UPLOAD: "Your file"}


@dataclass(frozen=True)
class Generated:
    """Data that the page makes itself. `about` is shown under the picture."""

    key: str
    label: str
    about: str = ""


@dataclass(frozen=True)
class Sample:
    """Real data, credited in `about`. Unless `table` is False it is `sample_data/<key>.csv`."""

    key: str
    label: str
    about: str
    table: bool = True


@dataclass(frozen=True)
class Data:
    """The visitor's choice. `content` is a DataFrame, or whatever another `FileKind` read."""

    kind: str
    key: str
    content: Any = None

    @property
    def generated(self) -> bool:
        return self.kind == "generated"

    @property
    def uploaded(self) -> bool:
        return self.kind == UPLOAD

    @property
    def frame(self) -> pd.DataFrame:
        return self.content


def data_source(
    sources: Sequence[Generated | Sample],
    *,
    wanted: str,
    files: Sequence[FileKind] = (TABLE,),
) -> Data:
    """Draw the control, which must come first. `wanted` tells a visitor what file to bring."""
    run = RUN.get()
    by_key = {source.key: source for source in sources}
    kinds = {s.key: "sample" if isinstance(s, Sample) else "generated" for s in sources}
    kinds[UPLOAD] = UPLOAD
    keys = list(kinds)
    key = run.data_set = run.resolve("data", keys[0], lambda raw: keys[keys.index(raw)])

    # One container either way, so that the controls below keep their places.
    with run.below if run.frame else st.container(key="rl-source"):
        if not run.frame:
            _kind_buttons(kinds, key)
        if key == UPLOAD:
            return _uploaded(files, wanted)
        alike = {name: by_key[name].label for name in keys if kinds[name] == kinds[key]}
        if not run.frame:
            state = synced_widget("data", key)
            st.selectbox(
                "Data set",
                alike,
                format_func=alike.__getitem__,
                label_visibility="collapsed",
                **state,
            )
    source = by_key[key]
    if source.about:
        with run.below:
            caption(source.about)
    if isinstance(source, Sample) and source.table:
        run.table = sample_frame(key)
    run.data_label = source.label
    return Data(kinds[key], key, run.table)


def _kind_buttons(kinds: dict[str, str], key: str) -> None:
    """Each button returns to the data set of its kind that was last in use."""
    latest = page_memory("data sets", {kind: name for name, kind in reversed(kinds.items())})
    latest[kinds[key]] = key
    st.segmented_control(
        "Data",
        [kind for kind in _KINDS if kind in latest],
        format_func=_KINDS.__getitem__,
        required=True,
        width="stretch",
        label_visibility="collapsed",
        **synced_widget("data", kinds[key], latest.get, widget="data-kind"),
    )


def _uploaded(files: Sequence[FileKind], wanted: str) -> Data:
    run, upload = RUN.get(), file_slot("Your file", *files)
    with run.below:
        if upload:
            mention_waiting_edits(upload)
        show_reading(upload, files)
    if upload is None:
        if run.page in TEMPLATES:
            template_button(run.page)
            caption(f"{TEMPLATES[run.page].layout} Replace its made-up data with yours.")
        raise NoFileYet(
            f"Choose a file to begin. {wanted} "
            "It stays in the server's memory, for this visit only, and never enters a link."
        )
    run.upload, run.file_stamp = upload, upload.stamp
    if not isinstance(upload.content, Table):
        return Data(UPLOAD, UPLOAD, upload.content)
    run.table = upload.frame
    return Data(UPLOAD, UPLOAD, run.table)
