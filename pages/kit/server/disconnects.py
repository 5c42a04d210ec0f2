"""Releasing what a visitor brought, once they have gone.

Streamlit keeps a disconnected session for a while, in case its browser returns, but then drops it
only when another session comes or goes. On a quiet server an upload would stay for ever.
"""

import asyncio
import gc
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime

from pages.kit.server.visit import BY_TOKEN, Visit


@dataclass(frozen=True)
class _Absence:
    visit: Visit
    ends: float
    session: Any  # Streamlit's own object, or None if it could not be reached


class Disconnects:
    """The visitors whose connections have dropped."""

    def __init__(self, patience: float) -> None:
        self.pause = min(max(patience / 12, 0.1), 1.0)  # seconds between sweeps
        self._patience = patience
        self._absences: dict[str, _Absence] = {}

    def sweep(self, server: Runtime, now: float) -> bool:
        """End the visits that have been absent too long. Returns whether there were any."""
        visits = filter(None, (reference() for reference in BY_TOKEN.valuerefs()))
        self._absences = {
            visit.session: self._absences.get(visit.session) or self._begin(server, visit, now)
            for visit in visits
            if visit.session and not server.is_active_session(visit.session)
        }
        over = [key for key, absence in self._absences.items() if now >= absence.ends]
        for key in over:
            _end(server, self._absences.pop(key))
        return bool(over)

    def _begin(self, server: Runtime, visit: Visit, now: float) -> _Absence:
        # Streamlit cannot find an expired session to close it, so take hold of it now.
        with suppress(AttributeError):
            if found := server._session_mgr.get_session_info(visit.session):
                return _Absence(visit, now + self._patience, found.session)
        return _Absence(visit, now + self._patience - 3 * self.pause, None)  # just before it does


def _end(server: Runtime, absence: _Absence) -> None:
    server.close_session(absence.visit.session)
    absence.visit.end()
    # Streamlit's message loop keeps the last session that it served, and so its widgets' data.
    with suppress(AttributeError):
        absence.session.shutdown()
        absence.session._session_state = type(absence.session.session_state)()


async def end_abandoned_visits() -> None:
    """Runs for as long as the server does."""
    departures = Disconnects(st.get_option("server.disconnectedSessionTTL"))
    while True:
        await asyncio.sleep(departures.pause)
        if departures.sweep(Runtime.instance(), time.monotonic()):
            gc.collect()
