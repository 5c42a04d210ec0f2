"""Visitors' runs take turns in the order of their arrival, reruns before frames.

Left to share the interpreter, they all finish late, and spend a good part of the time switching.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Scheduler:
    """A line of threads. One that overstays its turn goes on beside the others, out of line."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._changed = threading.Condition()
        self._line: list[int] = []
        self._yielding: set[int] = set()
        self._turn_ends = 0.0
        self._last_left = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self._line)

    def has_been_idle(self, seconds: float) -> bool:
        return not self._line and time.monotonic() - self._last_left >= seconds

    @contextmanager
    def taken(self, *, yielding: bool = False) -> Iterator[None]:
        """A `yielding` thread lets those that are not go before it."""
        me = threading.get_ident()
        if yielding:
            self._yielding.add(me)
        self._wait(urgent=False)
        try:
            yield
        finally:
            self._yielding.discard(me)
            self._leave(me)

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Let others go while this thread waits for something, and then come next."""
        had_turn = self._leave(threading.get_ident())
        yield
        if had_turn:
            self._wait(urgent=True)

    def give_way(self, seconds: float) -> None:
        """For slow work: leave the line, and pause until it is empty, but no longer than this."""
        self._leave(threading.get_ident())
        with self._changed:
            self._changed.wait_for(lambda: not self._line, seconds)

    def _wait(self, urgent: bool) -> None:
        me = threading.get_ident()
        with self._changed:
            if not self._line:
                self._turn_ends = time.monotonic() + self._seconds
            passed = (k for k, other in enumerate(self._line) if k and other in self._yielding)
            last = len(self._line)
            place = 1 if urgent else last if me in self._yielding else next(passed, last)
            self._line.insert(place, me)
            while me in self._line[1:]:
                if (left := self._turn_ends - time.monotonic()) > 0:
                    self._changed.wait(left)
                else:
                    self._leave(self._line[0])

    def _leave(self, thread: int) -> bool:
        with self._changed:
            if thread not in self._line:
                return False
            if thread == self._line[0]:
                self._turn_ends = time.monotonic() + self._seconds
            self._line.remove(thread)
            self._last_left = time.monotonic()
            self._changed.notify_all()
            return True


SCHEDULER = Scheduler(seconds=0.15)  # long enough for nearly every rerun at the opening settings
