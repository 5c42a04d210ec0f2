"""The process behind worker_pool.py. It answers pickled calls until its input closes."""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pages.kit.server.run import RUN, Frame, Run, TooSlowForFrame
from pages.kit.server.scene import Scene
from pages.kit.server.visit import Visit
from regcore import InputError
from regcore.compare.worker import become_worker


def main() -> None:
    answers = become_worker()
    with suppress(EOFError, BrokenPipeError):
        pickle.dump([], answers)
        while True:
            answers.flush()
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), answers)


def _answer(call: Callable[[], Any]) -> list[Any]:
    # As in a frame, work that needs a progress bar gives up, and the server then does it.
    RUN.set(Run(Visit(), "", Scene(), frame=Frame()))
    try:
        return [call()]
    except (InputError, TooSlowForFrame):
        return []


if __name__ == "__main__":
    main()
