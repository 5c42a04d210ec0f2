"""A visitor without a browser, which speaks Streamlit's websocket protocol to a real server."""

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.BidiComponent_pb2 import BidiComponent
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Client:
    """After each rerun: what its browser modules were given, and what went wrong."""

    def __init__(self, socket: ClientConnection, stem: str, query: str) -> None:
        self.stem, self.query = stem, query
        self.sliders: dict[str, dict[str, Any]] = {}
        self.link: dict[str, Any] = {}
        self.faults: list[str] = []
        self.bytes_received = 0
        self._cached: deque[str] = deque(maxlen=20)  # large messages, which a browser keeps
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._have: dict[str, int] = {}
        self._socket, self._link_id, self._page, self._messages = socket, "", "", 0

    async def rerun(self, changes: Mapping[str, Any] | None = None) -> float:
        """Commit changes to controls, as on a slider's release. Returns the seconds it took."""
        began = time.monotonic()
        await self.ask(changes)
        while not self._take(await self._socket.recv(decode=False)):
            pass
        return time.monotonic() - began

    async def ask(self, changes: Mapping[str, Any] | None = None) -> None:
        """Request a rerun without waiting for it."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash = self.stem, self._page
        state.query_string = self.query
        state.cached_message_hashes.extend(self._cached)
        if changes:
            self._messages += 1
            message = {"id": str(self._messages), "changes": changes, "dragging": False}
            state.widget_states.widgets.add(
                id=self._link_id, json_value=json.dumps({"message": message})
            )
        self.bytes_received = 0
        await self._socket.send(request.SerializeToString())

    async def frame(self, changes: Mapping[str, Any]) -> bool:
        """Ask for a frame, as in a drag, and keep none but the last. Returns whether one came."""
        if not self._http:
            self._http = await asyncio.open_connection(*self._socket.remote_address[:2])
        reader, writer = self._http
        asked = {"token": self.link["token"], "page": self.stem, "changes": changes}
        body = orjson.dumps(asked | {"have": self._have})
        # By hand, as a library's client would take more of the two cores than the server does.
        start = f"POST /reglab/frame HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
        writer.write(f"{start}\r\n\r\n".encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        answer = await reader.readexactly(int(length[1]) if length else 0)
        if answer:
            self._have = orjson.loads(answer)["checksums"]
        return bool(answer)

    def let_go(self) -> None:
        """Close the connection of a drag, which the server would soon do."""
        if self._http:
            self._http[1].close()
        self._http = None

    def _take(self, data: bytes) -> bool:
        """Note one message. Returns whether it ends the rerun."""
        self.bytes_received += len(data)
        message = ForwardMsg.FromString(data)
        if message.metadata.cacheable:
            self._cached.append(message.hash)
        element = message.delta.new_element
        if message.HasField("navigation"):
            self._page = message.navigation.page_script_hash
        elif element.HasField("exception"):
            self.faults.append(f"{self.stem}: {element.exception.message}")
        elif "rl-slider-" in element.bidi_component.id:
            slider = props_of(element.bidi_component)
            self.sliders[slider["key"]] = slider
        elif "rl-link-" in element.bidi_component.id:
            self._link_id = element.bidi_component.id
            self.link = props_of(element.bidi_component)
        finished = message.HasField("script_finished")
        return finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


def props_of(component: BidiComponent) -> dict[str, Any]:
    """What a mounted browser module was given."""
    return json.loads(json.loads(component.json)[1])


@asynccontextmanager
async def visiting(address: str, stem: str, **link: Any) -> AsyncIterator[Client]:
    """Open a page, and leave it at the end."""
    url = f"ws{address.removeprefix('http')}/_stcore/stream"
    options: dict[str, Any] = {"max_size": None, "proxy": None, "ping_interval": None}
    async with connect(url, subprotocols=["streamlit"], **options) as socket:  # type: ignore[list-item]
        client = Client(socket, stem, urlencode(link))
        await client.rerun()
        yield client
