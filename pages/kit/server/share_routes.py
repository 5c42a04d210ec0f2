"""What the Share dialog asks of the server: a QR code, and the interactive file."""

from collections.abc import Iterator
from typing import Any

import orjson
import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from pages.kit.export.interactive import InteractiveFile
from pages.kit.server.frame_route import asked_of
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.snapshot import Snapshot
from pages.kit.server.visit import Visit
from regcore import InputError

_LONGEST_PAUSE_SECONDS = 0.3


async def send_qr_code(request: Request) -> Response:
    if not (found := await asked_of(request)):
        return Response(status_code=404)
    try:
        code = await run_in_threadpool(segno.make_qr, str(found[1].get("link")))
    except segno.DataOverflowError:
        return Response(status_code=413)
    picture = code.svg_inline(light="white", omitsize=True)
    picture = picture.replace("<svg", "<svg xmlns='http://www.w3.org/2000/svg'", 1)
    return Response(picture, media_type="image/svg+xml")


async def send_interactive_file(request: Request) -> Response:
    """Lines of JSON: the share that is done, then the file or why there is none."""
    visit, asked = await asked_of(request) or (None, {})
    page, sliders = asked.get("page"), asked.get("sliders")
    snapshot = visit.snapshot if visit else None
    if not (visit and snapshot and snapshot.page == page and isinstance(sliders, list)):
        return Response(status_code=404)
    steps = _building(visit, snapshot, [str(key) for key in sliders])
    lines = (orjson.dumps(step) + b"\n" for step in steps)
    # Compression would hold the progress back until the end.
    headers = {"Content-Encoding": "identity"}
    return StreamingResponse(lines, media_type="application/x-ndjson", headers=headers)


def _building(visit: Visit, snapshot: Snapshot, sliders: list[str]) -> Iterator[dict[str, Any]]:
    """It ends with the connection, as nothing then asks for its next step."""
    try:
        file = InteractiveFile(visit, snapshot.page, snapshot.scene, sliders)
        for done in file.sweep():
            yield {"done": done}
            SCHEDULER.give_way(_LONGEST_PAUSE_SECONDS)
        yield {"name": file.name, "html": file.html()}
    except InputError as error:
        yield {"problem": str(error)}
