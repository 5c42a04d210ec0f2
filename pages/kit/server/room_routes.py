"""The routes of Ask the room. A phone gets a small page, and costs the server no visit."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from pages.kit.server.assets import WEB_URL
from pages.kit.teaching.course import METHOD_PAGES
from pages.kit.teaching.lesson import Lesson
from pages.kit.teaching.lesson_file import MAX_BYTES, lesson_from
from pages.kit.teaching.room import LIFETIME_SECONDS, Rooms
from regcore import InputError

_COOKIE = "reglab-voter"
_VOTER = re.compile("[0-9a-f]{24}")
_SHEETS = "".join(
    f"<link rel='stylesheet' href='../{WEB_URL}/{name}.css'>"
    for name in ("palette", "room", "phone/phone")
)
_PHONE = (
    "<!doctype html><html lang='en'><meta charset='utf-8'><title>Your guess</title>"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>"
    f"<link rel='icon' href='../{WEB_URL}/icon.svg'>{_SHEETS}<body class='stApp'><main></main>"
    "<noscript>Voting needs JavaScript.</noscript>"
    f"<script type='module' src='../{WEB_URL}/phone/phone.js'></script></html>"
)


def room_routes(base: str) -> list[Route]:
    """None needs a visit, so behind several processes any one of them can hold all the votes."""
    rooms = Rooms()
    return [
        Route(f"{base}/r/{{code}}", _send_phone_page),
        Route(f"{base}/r/{{code}}", partial(_answer, _student, rooms), methods=["POST"]),
        Route(f"{base}/reglab/room", partial(_answer, _lecturer, rooms), methods=["POST"]),
    ]


async def _send_phone_page(request: Request) -> Response:
    response = HTMLResponse(_PHONE, headers={"Cache-Control": "no-store"})
    return _remembering(_voter(request) or secrets.token_hex(12), request, response)


def _remembering(voter: str, request: Request, response: Response) -> Response:
    """Each answer renews the cookie, as further questions prolong a vote."""
    if voter:
        response.set_cookie(_COOKIE, voter, LIFETIME_SECONDS, path=request.url.path, httponly=True)
    return response


async def _answer(
    handle: Callable[[Rooms, Request, dict[str, Any]], dict[str, Any]],
    rooms: Rooms,
    request: Request,
) -> Response:
    if int(request.headers.get("content-length", MAX_BYTES)) >= MAX_BYTES:
        return JSONResponse({"problem": "That is too long for a lesson."}, 413)
    try:
        asked = orjson.loads(await request.body())
        if not isinstance(asked, dict):
            raise InputError("Send a JSON object.")
        return _remembering(_voter(request), request, JSONResponse(handle(rooms, request, asked)))
    except (InputError, orjson.JSONDecodeError) as error:
        return JSONResponse({"problem": str(error)}, 400)


def _student(rooms: Rooms, request: Request, asked: dict[str, Any]) -> dict[str, Any]:
    room, voter, refusal = rooms.find(request.path_params["code"]), _voter(request), {}
    if "guess" in asked:
        try:
            if not voter:
                raise InputError("Allow cookies and reload: one keeps each browser to one vote.")
            room.vote(voter, asked["guess"], asked.get("round", 1))
        except InputError as error:
            refusal = {"refusal": str(error)}
    return room.seen_by(voter) | refusal


def _lecturer(rooms: Rooms, request: Request, asked: dict[str, Any]) -> dict[str, Any]:
    if asked.get("do") == "open":
        code, room = rooms.open(_lesson(asked), str(asked.get("shares")))
        return room.seen_by() | {"code": code, "secret": room.secret}
    code, secret = str(asked.get("code")), str(asked.get("secret"))
    if asked.get("do") == "next":
        return rooms.ask_next(code, secret, _lesson(asked), str(asked.get("shares"))).seen_by()
    room = rooms.owned(code, secret)
    if asked.get("do") == "close":
        rooms.close(code, secret)
    room.revealed |= asked.get("do") == "reveal"
    return room.seen_by()


def _lesson(asked: dict[str, Any]) -> Lesson:
    """It comes from the lecturer's browser, and so is held to the limits of a lesson's file."""
    fields = asked.get("lesson")
    if not isinstance(fields, dict) or fields.get("page") not in METHOD_PAGES:
        raise InputError("That is no lesson of a method's page.")
    return lesson_from(str(asked.get("key")), fields)


def _voter(request: Request) -> str:
    name = request.cookies.get(_COOKIE, "")
    return name if _VOTER.fullmatch(name) else ""
