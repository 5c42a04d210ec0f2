"""Frames that visitors share."""

import asyncio
import json

import pytest

from pages.kit.server import frame_route
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.shared_cache import FRAMES, RESULTS
from pages.methods import METHODS

TLS = "total_least_squares"


def ask(page, ahead=False, **changes):
    visit = page.app.session_state["visit"]
    return frame_route.frame_for(visit, page.stem, changes, ahead=ahead)


def served(page, **changes):
    frame = asyncio.run(ask(page, **changes))
    return frame and json.loads(frame.without({}))


@pytest.fixture
def drawn(monkeypatch):
    calls, real = [], frame_route.draw_frame
    monkeypatch.setattr(frame_route, "draw_frame", lambda *given: calls.append(1) or real(*given))
    return calls


@pytest.mark.parametrize("lesson", [False, True], ids=["opening", "lesson"])
@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.stem)
def test_a_cached_frame_equals_a_fresh_one(visit, drawn, method, lesson):
    opened = method.lessons[0]
    link = {**opened.settings, "lesson": opened.key, "guess": 0} if lesson else {}
    first, second = visit(method.stem, **link), visit(method.stem, **link)
    key, slider = next(item for item in first.sliders.items() if not item[1]["disabled"])
    move = {key: slider["stops"][len(slider["stops"]) // 3]}
    mine, theirs = served(first, **move), served(second, **move)
    assert mine == theirs and (lesson or mine["lasting"])
    assert len(drawn) == (1 if mine["lasting"] else 2)
    RESULTS.clear()
    assert theirs["shown"] == second.frame(move)


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"tab": "residuals"}, {"points": "r3"}, {"pin": "slope=2"}], ids=str
)
def test_another_scene_gets_its_own_frame(visit, other):
    usual, page = served(visit(TLS), ratio=2), visit(TLS, **other)
    assert usual["shown"] != served(page, ratio=2)["shown"] == page.frame(ratio=2)


def test_where_the_slider_was_let_go_makes_no_difference(visit, drawn):
    page = visit("private_regression")
    assert served(page, epsilon=1) == served(page.set(epsilon=0.4), epsilon=1)
    assert len(drawn) == 1


def test_nothing_that_a_visitor_with_a_file_computes_reaches_another(visit):
    def brings(slope):
        rows = "".join(f"{k},{slope * k + k % 3}\n" for k in range(20))
        return visit(TLS, data="upload").upload(f"secret,y\n{rows}")

    first, second, bystander = brings(2), brings(5), visit(TLS, data="upload")
    RESULTS.clear()
    assert served(first, ratio=2)["shown"] != served(second, ratio=2)["shown"]
    assert served(first, ratio=3, ahead=True) is None
    served(first.set(data="line"), ratio=2)
    assert not len(FRAMES) and not len(RESULTS)
    assert "secret" not in str(served(bystander, ratio=2))


def test_a_frame_that_shows_a_visits_own_search_is_not_shared(visit):
    assert not served(visit("ridge_lasso", tab="tune").click("find"), mix=0.5)["lasting"]
    assert not len(FRAMES)


def test_a_slow_view_is_behind_while_the_hand_moves_and_catches_up_when_it_pauses(visit):
    page = visit(TLS, tab="repeats")
    before = page.charts["repeats"]
    assert served(page, slope=2)["behind"] and not len(FRAMES)
    assert page.set(slope=2, dragging=True).charts["repeats"]["data"] == before["data"]
    assert page.set(slope=2, dragging=True, paused=True).charts["repeats"]["data"] != before["data"]


def test_visitors_who_ask_at_once_share_one_drawing(visit, drawn):
    pages = [visit(TLS) for _ in range(4)]

    async def together():
        return await asyncio.gather(*(ask(page, ratio=2) for page in pages))

    assert len({id(frame) for frame in asyncio.run(together())}) == len(drawn) == 1


def test_nothing_is_drawn_ahead_while_somebody_is_being_served(visit, drawn, monkeypatch):
    monkeypatch.setattr(frame_route, "_LONGEST_WAIT_SECONDS", 0.3)
    page = visit(TLS)
    with SCHEDULER.taken():
        assert served(page, ratio=2, ahead=True) is None and not drawn
    assert served(page, ratio=2, ahead=True)["lasting"]
