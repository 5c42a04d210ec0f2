from types import SimpleNamespace
from unittest import mock

import pytest

from pages.kit.server.disconnects import Disconnects
from pages.kit.server.visit import BY_TOKEN, Visit

PATIENCE = 120


@pytest.fixture
def absent():
    visit = Visit(session="gone", uploads={"table": b"rows"})
    BY_TOKEN[visit.token] = visit
    yield visit
    BY_TOKEN.pop(visit.token, None)


def server_with(**internals):
    public = {"is_active_session": lambda key: key != "gone", "close_session": mock.Mock()}
    return SimpleNamespace(**public, **internals)


def second_of_release(server, visit):
    departures = Disconnects(PATIENCE)
    for second in range(2 * PATIENCE):
        departures.sweep(server, second)
        if not visit.uploads:
            return second


def test_a_visit_is_kept_for_the_whole_of_the_stated_time_and_no_longer(absent):
    server = server_with(_session_mgr=mock.Mock())
    assert second_of_release(server, absent) == PATIENCE
    server._session_mgr.get_session_info().session.shutdown.assert_called_once()


def test_without_streamlits_internals_it_is_closed_just_before_it_expires(absent):
    server = server_with()
    assert PATIENCE - 5 < second_of_release(server, absent) < PATIENCE - 1
    server.close_session.assert_called_once_with("gone")


def test_coming_back_starts_the_time_again(absent):
    departures, away = Disconnects(PATIENCE), server_with(_session_mgr=mock.Mock())
    departures.sweep(away, 0)
    departures.sweep(SimpleNamespace(is_active_session=lambda key: True), 100)
    assert not departures.sweep(away, 101) and not departures.sweep(away, 220) and absent.uploads
    assert departures.sweep(away, 221)
