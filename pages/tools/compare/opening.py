"""From a contender's best settings to its own page."""

import streamlit as st

from pages import kit
from pages.kit.data.pickers import FOLDS, controls_for
from pages.kit.data.uploads import TABLE, Upload, keep
from pages.kit.page.handover import open_page
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from pages.tools.compare.controls import SOURCES, tables_seen
from pages.tools.compare.entries import OWNERS, has_page
from regcore.base.paths import SAMPLE_DATA
from regcore.compare.contender import Contender, Settings
from regcore.compare.standings import Standing
from regcore.compare.study import Study
from regcore.data.design import SERIES, Design


def show_buttons(source: kit.Data, study: Study, table: list[Standing]) -> None:
    """A button for each method that has been scored, the best first."""
    task = study.design.task
    ready = [(s.contender, s.best) for s in table if s.best and has_page(s.contender.key, task)]
    if not ready:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="rl-open"):
        st.markdown("**Open at its best settings:**", width="content")
        for place, (entry, best) in enumerate(ready):
            _button(source, study.design, entry, best.settings, first=not place)
    own_split = "" if source.uploaded else "A page that has this sample scores it on its own split."
    kit.caption(*(OWNERS[entry.key][1].caution for entry, _ in ready), own_split)


def _button(
    source: kit.Data, design: Design, entry: Contender, settings: Settings, *, first: bool
) -> None:
    """A page that lacks the sample gets it as a file, but never in place of the visitor's own."""
    (method, model), visit = OWNERS[entry.key], RUN.get().visit
    has_data = source.uploaded or _offers(method, source, design)
    own = visit.uploads.get(TABLE.slot)
    blocked = bool(not has_data and own and not _is_sample(own))
    why = "That page lacks this sample, and taking it there would replace your own file."
    look = {"type": "primary" if first else "secondary", "help": why if blocked else None}
    if kit.button(f"open-{entry.key}", entry.name, disabled=blocked, **look):
        if not has_data:
            lent = Upload(TABLE, f"{source.key}.csv", _bytes_of(source.key)).read()
            keep(visit, lent)
            tables_seen().add(lent.arrived)
        controls = controls_for(design) | {FOLDS.key: FOLDS.shown}
        data = source.key if has_data else UPLOAD
        open_page(method, data, controls | model.controls(design, settings))


def _offers(method: kit.Method, source: kit.Data, design: Design) -> bool:
    """A page lets any of a sample's columns be chosen, but forecasts only its usual one."""
    usual = design.task != SERIES or design.target == source.columns.target
    return usual and any(offered.key == source.key for offered in method.sources)


def _is_sample(upload: Upload) -> bool:
    return any(upload.data == _bytes_of(sample.key) for sample in SOURCES)


def _bytes_of(sample: str) -> bytes:
    return (SAMPLE_DATA / f"{sample}.csv").read_bytes()
