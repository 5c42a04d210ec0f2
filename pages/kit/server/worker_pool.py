"""A second process, to which a crowded server passes short fits so as to use a second core."""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import joblib

from pages.kit.server.assets import PAGES
from pages.kit.server.cache import bytes_of
from pages.kit.server.jobs import launch
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.visit import BY_TOKEN

T = TypeVar("T")

_CROWD = 5  # visits
_MOST_BYTES, _LONGEST_WAIT_SECONDS = 2_000_000, 0.3


class WorkerPool:
    """Started when first asked. It ends with the server, whose pipe then closes."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._free = threading.Lock()

    def attempt(self, call: Callable[[], T]) -> list[T]:
        """[The result], or [] if the process is starting or busy, or the call slow or refused."""
        request = pickle.dumps(call)
        if not self._free.acquire(timeout=_LONGEST_WAIT_SECONDS):
            return []
        if self.process:
            return self._exchange(self.process, request)
        self.process = launch("pages.kit.server.pool_worker", PAGES.parent)
        # Its first, empty answer says that it is ready.
        threading.Thread(target=self._exchange, args=[self.process, b""], daemon=True).start()
        return []

    def _exchange(self, process: subprocess.Popen[bytes], request: bytes) -> list[Any]:
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.process = None
            with suppress(OSError), process:
                process.kill()
            return []
        finally:
            self._free.release()


_POOL, _CORES = WorkerPool(), joblib.cpu_count()


def on_either_core(call: partial[T]) -> T:
    """The call's result, from the worker if that would help, and otherwise from this one."""
    if _CORES > 1 and len(BY_TOKEN) >= _CROWD and bytes_of(call.args) <= _MOST_BYTES:
        with SCHEDULER.lent():
            answer = _POOL.attempt(call)
        if answer:
            return answer[0]
    return call()
