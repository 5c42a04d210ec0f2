"""Everything that the server holds for one visitor."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.kit.server.cache import Cache
from pages.kit.server.scene import Scene
from pages.kit.server.snapshot import Snapshot

MAX_REMEMBERED_BYTES = 32_000_000


@dataclass
class Visit:
    """Owned by the Streamlit session, and so released with it."""

    token: str = field(default_factory=secrets.token_urlsafe)
    session: str = ""
    page: str = ""
    scenes: dict[str, Scene] = field(default_factory=dict)
    uploads: dict[str, Any] = field(default_factory=dict)  # by slot
    refused: Any = None  # the last file, if it could not be read
    files_taken: int = 0
    remembered: Cache = field(default_factory=lambda: Cache(MAX_REMEMBERED_BYTES))
    memory: dict[str, Any] = field(default_factory=dict)  # whatever a page needs to keep
    snapshot: Snapshot | None = None  # of the last finished rerun
    computing: Any = field(default_factory=threading.RLock)  # held by a rerun's fit
    framing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_brought_nothing(self) -> bool:
        """Only such a visit may leave frames and results in the caches that all visitors share."""
        return not (self.uploads or self.files_taken)

    def resume(self, earlier: "Visit") -> None:
        """Carry on from the same tab's visit before a reload, unless the address has changed."""
        scenes = {stem: scene.trial({}) for stem, scene in earlier.scenes.items()}
        addressed = self.scenes[self.page]
        if (kept := scenes.setdefault(self.page, addressed)).link != addressed.link:
            kept.load(addressed.link)
        self.scenes, self.uploads = scenes, earlier.uploads | self.uploads
        self.memory, self.remembered = self.memory | earlier.memory, earlier.remembered

    def end(self) -> None:
        """Let go of the visitor's files and results, whoever still holds this object."""
        self.session, self.refused, self.uploads, self.scenes, self.memory = "", None, {}, {}, {}
        self.remembered, self.snapshot = Cache(MAX_REMEMBERED_BYTES), None
        BY_TOKEN.pop(self.token, None)


BY_TOKEN: WeakValueDictionary[str, Visit] = WeakValueDictionary()


def session_visit() -> Visit:
    """The visit of the Streamlit session that is running."""
    visit: Visit = st.session_state.setdefault("visit", Visit())
    if context := get_script_run_ctx():
        visit.session = context.session_id
    BY_TOKEN[visit.token] = visit
    return visit


def release_file(file_id: str) -> None:
    """Streamlit would otherwise keep every file ever picked until the session ends."""
    context: Any = get_script_run_ctx()
    with suppress(AttributeError):  # not Streamlit's public interface, and only a saving
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
