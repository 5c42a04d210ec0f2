"""The one control that chooses between generated data, a sample and the visitor's file."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

import pandas as pd
import streamlit as st

from pages.kit.controls.widgets import synced_widget, widget
from pages.kit.data.course_data import COURSE_FILES
from pages.kit.data.leaving_out import mention_waiting_edits
from pages.kit.data.preview import show_reading
from pages.kit.data.uploads import TABLE, FileKind, NoFileYet, Upload, file_slot
from pages.kit.display.readout import caption, note
from pages.kit.export.buttons import download_file, template_button
from pages.kit.server.output import at_rest, region
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.scene import UPLOAD
from regcore import Table
from regcore.base.samples import sample_frame
from regcore.data.roles import Columns
from regcore.tables.table import counted

_KINDS = {"generated": "Generated", "sample": "Sample", UPLOAD: "Your file"}


@dataclass(frozen=True)
class Generated:
    """Data that the page makes itself. `about` is shown under the picture."""

    key: str
    label: str
    about: str = ""


@dataclass(frozen=True)
class Sample:
    """Real data, credited in `about`. A table is `sample_data/<key>.csv`, unless `load` gives it.

    It opens on these `inputs`, `target` and `classes`, or else on the usual guesses.
    """

    key: str
    label: str
    about: str
    _: KW_ONLY
    table: bool = True
    load: Callable[[], pd.DataFrame] | None = None
    inputs: tuple[str, ...] = ()
    target: str = ""
    classes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Data:
    """The visitor's choice. `content` is a table's `Columns`, or whatever a `FileKind` read."""

    kind: str
    key: str
    content: Any = None
    sample: Sample | None = None

    @property
    def generated(self) -> bool:
        return self.kind == "generated"

    @property
    def uploaded(self) -> bool:
        return self.kind == UPLOAD

    @property
    def columns(self) -> Columns:
        return self.content

    @property
    def frame(self) -> pd.DataFrame:
        return self.content.frame


def data_source(
    sources: Sequence[Generated | Sample] = (),
    *,
    wanted: str = "",
    files: Sequence[FileKind] = (TABLE,),
) -> Data:
    """Draw the control, which must come first. `sources` and `wanted` replace those declared."""
    run = RUN.get()
    by_key = {source.key: source for source in sources or run.method.sources}
    kinds = {key: "sample" if isinstance(s, Sample) else "generated" for key, s in by_key.items()}
    labels = {key: source.label for key, source in by_key.items()}
    for key, file in COURSE_FILES.items():
        if run.method and file.kind_among(files):
            kinds[key], labels[key] = "sample", f"The course's {key}"
    kinds[UPLOAD] = UPLOAD
    keys = list(kinds)
    key = run.data_set = run.one_of("data", keys)

    # One container either way, so that the controls below keep their places.
    with region("source"):
        _kind_buttons(kinds, key)
        if key == UPLOAD:
            return _uploaded(files, wanted or run.method.wanted)
        alike = {name: labels[name] for name in keys if kinds[name] == kinds[key]}
        options = {"format_func": alike.get, "label_visibility": "collapsed"}
        widget(st.selectbox, "data", key, "Data set", alike, **options)
    if key in COURSE_FILES:
        return _of_the_course(COURSE_FILES[key].upload(files))
    source = by_key[key]
    with run.below:
        caption(source.about)
    run.data_label = source.label
    if isinstance(source, Generated):
        return Data(kinds[key], key)
    run.table = _examined(source.key, source.load) if source.table else None
    return Data(kinds[key], key, run.table, source)


@cache
def _examined(key: str, load: Callable[[], pd.DataFrame] | None) -> Columns:
    return Columns(load() if load else sample_frame(key))


@at_rest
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


def _of_the_course(upload: Upload) -> Data:
    """To the page it is an upload, so that a lesson keeps the numbers that its author saw."""
    run = RUN.get()
    with run.below:
        download_file(upload.name, "Download the course's data", lambda: upload.data)
    if upload.left_out:
        note(f"The course leaves out {counted(len(upload.left_out), 'row')} of {upload.name}.")
    run.upload, run.file_stamp = upload, upload.stamp
    if not isinstance(upload.content, Table):
        return Data(UPLOAD, UPLOAD, upload.content)
    run.table = upload.columns
    return Data(UPLOAD, UPLOAD, run.table)


def _uploaded(files: Sequence[FileKind], wanted: str) -> Data:
    run, upload = RUN.get(), file_slot("Your file", *files)
    with run.below if run.method else nullcontext():
        if upload:
            mention_waiting_edits(upload)
        show_reading(upload, files)
    if upload is None:
        if run.method:
            template_button(run.method.template_file)
            caption(f"{run.method.template} Replace its made-up data with yours.")
        raise NoFileYet(
            f"Choose a file to begin. {wanted} "
            "It stays in the server's memory, for this visit only, and never enters a link."
        )
    run.upload, run.file_stamp = upload, upload.stamp
    if not isinstance(upload.content, Table):
        return Data(UPLOAD, UPLOAD, upload.content)
    _forget_the_last_file(upload.arrived)
    run.table = upload.columns
    return Data(UPLOAD, UPLOAD, run.table)


@at_rest
def _forget_the_last_file(arrived: float) -> None:
    """Settings that describe a table, such as its errors, would silently misdescribe the next."""
    scene = RUN.get().scene
    if scene.file not in (None, arrived):
        scene.values = {at: value for at, value in scene.values.items() if at[0] != UPLOAD}
    scene.file = arrived
