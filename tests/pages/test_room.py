import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from starlette.applications import Starlette

from pages.kit.server.room_routes import room_routes
from pages.kit.teaching import room as limits
from pages.kit.teaching.room import Rooms
from pages.methods import BY_STEM
from regcore import InputError

LESSON = BY_STEM["ridge_lasso"].lessons[0]
FIELDS = {"format": 1, "page": "ridge_lasso", "title": "T", "question": "Q", "explanation": "E"}
FIELDS |= {"guesses": ["Up", "Down"], "answer": "Down", "after": {"lambda": "2"}}


@pytest.fixture
def post():
    app = Starlette(routes=room_routes(""))

    def post(path, asked, voter=""):
        body, sent = json.dumps(asked).encode(), []
        headers = {"content-length": str(len(body)), "cookie": f"reglab-voter={voter * 24}"}
        raw = [(name.encode(), value.encode()) for name, value in headers.items()]

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "POST", "path": path, "headers": raw}
        with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop in this thread
            apart.submit(asyncio.run, app(scope, receive, send)).result()
        return json.loads(sent[-1]["body"])

    return post


def test_a_browser_has_one_vote_and_only_the_lecturer_reveals_or_closes(post):
    opened = post("/reglab/room", {"do": "open", "key": "k", "lesson": FIELDS, "shares": "lesson"})
    phone = f"/r/{opened['code']}"
    for voter, guess in [("a", 0), ("a", 1), ("b", 1), ("c", 0)]:
        seen = post(phone, {"guess": guess}, voter)
    assert seen["count"] == 3 and not seen.keys() & {"tally", "answer", "explore", "secret"}
    assert "cookies" in post(phone, {"guess": 0})["refusal"]
    assert all("Choose" in post(phone, {"guess": bad}, "d")["refusal"] for bad in (2, -1, "0"))
    for action in ("reveal", "close"):
        asked = {"do": action, "code": opened["code"], "secret": "é"}
        assert "Only the lecturer" in post("/reglab/room", asked)["problem"]
    assert post("/reglab/room", {**opened, "do": "reveal"})["tally"] == [1, 2]
    late = post(phone, {"guess": 1}, "c")
    assert late["tally"] == [1, 2] and late["explore"] == "ridge_lasso?lambda=2&lesson=k&guess=0"
    post("/reglab/room", {**opened, "do": "close"})
    assert "No vote is open" in post(phone, {}, "a")["problem"]


def test_the_next_question_keeps_the_address_and_takes_no_guess_meant_for_the_last(post):
    opened = post("/reglab/room", {"do": "open", "lesson": FIELDS})
    phone = f"/r/{opened['code']}"
    post(phone, {"guess": 1, "round": 1}, "a")
    asked = {**opened, "do": "next", "lesson": FIELDS | {"question": "And now?"}}
    assert "Only the lecturer" in post("/reglab/room", asked | {"secret": ""})["problem"]
    post("/reglab/room", {**opened, "do": "reveal"})
    post("/reglab/room", asked)
    late = post(phone, {"guess": 0, "round": 1}, "a")
    assert (late["question"], late["count"], late["mine"]) == ("And now?", 0, None)
    assert "just changed" in late["refusal"] and "tally" not in late
    assert post(phone, {"guess": 0, "round": late["round"]}, "a")["count"] == 1


@pytest.mark.parametrize("change", [{"page": "elsewhere"}, {"question": "?" * 601}, {"after": 3}])
def test_only_a_lesson_can_be_put_to_the_room(post, change):
    assert list(post("/reglab/room", {"do": "open", "lesson": FIELDS | change})) == ["problem"]


def test_votes_are_bounded_and_expire():
    now = [0.0]
    rooms = Rooms(lambda: now[0])
    code, room = [rooms.open(LESSON, "lesson") for _ in range(limits.MAX_ROOMS)][-1]
    for voter in range(limits.MAX_VOTERS):
        room.vote(str(voter), 0)
    room.vote("0", 1)
    with pytest.raises(InputError, match="full"):
        room.vote("late", 0)
    with pytest.raises(InputError, match="votes open"):
        rooms.open(LESSON, "lesson")
    now[0] = limits.LIFETIME_SECONDS
    with pytest.raises(InputError, match="No vote"):
        rooms.find(code)
    assert rooms.open(LESSON, "lesson")


def test_a_preview_sends_students_to_its_scene_unless_that_is_on_an_upload():
    lesson = replace(LESSON, settings={"x": ["a", "b,c"]})
    rooms = [Rooms().open(lesson, shares)[1] for shares in ("scene", "nothing")]
    links = [replace(room, revealed=True).seen_by()["explore"] for room in rooms]
    assert links == ["ridge_lasso?x=a,%22b,c%22", None]


def test_a_phone_is_sent_the_ghost_that_the_projector_shows():
    lesson = replace(LESSON, before={"mix": "0"}, settings={}, pin_before=True)
    room = replace(Rooms().open(lesson, "scene")[1], revealed=True)
    assert room.seen_by()["explore"] == "ridge_lasso?pin=mix%3D0"
