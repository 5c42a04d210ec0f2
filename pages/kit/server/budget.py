"""One limit on the memory that all visitors' files take together."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pages.kit.server.visit import BY_TOKEN, Visit
from regcore import InputError

VARIABLE = "REGLAB_UPLOAD_BUDGET_MB"
MAX_BYTES = int(float(os.environ.get(VARIABLE, 2000)) * 1e6)
COPIES = 4  # of what was read: itself, its examined columns, a design and a split

_reserved: dict[object, int] = {}  # by files that are being read
_lock = threading.RLock()


def check_room(visit: Visit, slot: str, n_bytes: int) -> None:
    """Raise `InputError` if the server has no room for a file in that slot.

    The file that it would replace does not count. Nor is a lone visitor ever refused, as the
    readers' own limits bound what one can bring.
    """
    with _lock:
        own = {id(upload): upload.n_bytes for upload in list(visit.uploads.values())}
        visits = filter(None, (reference() for reference in BY_TOKEN.valuerefs()))
        # After a reload two visits hold the same file.
        held = {id(u): u.n_bytes for each in visits for u in list(each.uploads.values())}
        others = sum(size for at, size in held.items() if at not in own) + sum(_reserved.values())
        own.pop(id(visit.uploads.get(slot)), None)
        if others and others + sum(own.values()) + n_bytes > MAX_BYTES:
            raise InputError(
                f"It needs about {n_bytes / 1e6:,.0f} MB of memory, and other visitors' files "
                f"take {others / 1e6:,.0f} of this server's {MAX_BYTES / 1e6:,.0f} MB. Nothing "
                "that you brought before is lost. Try again in a few minutes, bring a smaller "
                "file, or run Regression Lab on your own computer."
            )


@contextmanager
def room_for(visit: Visit, slot: str, n_bytes: int) -> Iterator[None]:
    """Check, and hold that much while a file is read, so that several at once cannot all pass."""
    with _lock:
        check_room(visit, slot, n_bytes)
        _reserved[reservation := object()] = n_bytes
    try:
        yield
    finally:
        with _lock:
            del _reserved[reservation]
