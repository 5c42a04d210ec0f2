"""Save work, and opening such a file again."""

import weakref
from pathlib import PurePath

import streamlit as st

from pages.kit.data.uploads import TABLE, WORK, WORK_MARK
from pages.kit.data.work_file import Scenes, pack, unpack
from pages.kit.display.readout import notice
from pages.kit.server.budget import check_room, room_for
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN, Run
from pages.kit.server.scene import SHARED, UPLOAD, Scene
from regcore import InputError
from regcore.tables.table import listed

_HELP = (
    "One file with your data inside, how it was read, and every page's settings. "
    "To carry on, on any server, choose it where you would choose your data."
)


@at_rest
def save_button() -> None:
    """Drawn once the visitor has brought a file. Until then, a link holds everything."""
    run = RUN.get()
    names = [each.name for each in run.visit.uploads.values() if each.kind.saved]
    # A place of its own either way, so that the buttons beside it are not mounted again.
    place = st.container(key="rl-save", width="content")
    if names and not run.presenting:
        visit = weakref.proxy(run.visit)  # the button must not keep the files alive
        with place:
            st.download_button(
                "Save work",
                lambda: pack(visit.uploads, visit.scenes),
                f"{PurePath(names[0]).stem}{WORK_MARK}.zip",
                key="rl-save-work",
                help=_HELP,
                on_click="ignore",
            )


@at_rest
def open_chosen_work() -> None:
    """Take over the files and settings of saved work that has just been picked, or none of them."""
    run, message, failed = RUN.get(), "", False
    with st.container(key="rl-opened"):
        if chosen := run.visit.memory.get(WORK):
            name, data = chosen
            try:
                with st.spinner("Opening saved work…"), room_for(run.visit, TABLE.slot, len(data)):
                    uploads, scenes = unpack(data)
                check_room(run.visit, TABLE.slot, sum(each.n_bytes for each in uploads.values()))
            except InputError as error:
                message, failed = f"{name} was not opened, and nothing has changed. {error}", True
            else:
                unsaved = {slot: u for slot, u in run.visit.uploads.items() if not u.kind.saved}
                run.visit.uploads, run.visit.refused = unsaved | uploads, None
                _take_over(run, scenes)
                held = listed([*(each.name for each in uploads.values()), "every page's settings"])
                message = f"Opened {name}, with {held}."
            run.visit.memory.pop(WORK, None)
        notice(message, "problem" if failed else "info")


def _take_over(run: Run, scenes: Scenes) -> None:
    # The open page's scene is in use by this run, so it is filled in place.
    saved = scenes.get(run.page) or Scene(values={(SHARED, "data"): UPLOAD} if run.method else {})
    run.scene.load(saved.linked)
    run.scene.values, run.scene.edits, run.scene.file = saved.values, saved.edits, saved.file
    run.visit.scenes = {**scenes, run.page: run.scene}
