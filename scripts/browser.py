"""A loopback server and a real Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
APP = (*STREAMLIT, "app.py")
MAIN_CHART = "[class*='st-key-rl-chart-main-'] .rl-chart"
_FLAGS = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
_DEPRECATED = re.compile("deprecat|FutureWarning|will be removed", re.IGNORECASE)
_AT_REST = """() =>
    document.body.dataset.rlBusy !== "true" &&
    !document.querySelector(".rl-chart[aria-busy=true]") &&
    document.querySelector(".stApp")?.dataset.testScriptState === "notRunning" &&
    [...document.querySelectorAll("[class*='st-key-rl-chart-']")].every(
        (chart) => !chart.offsetHeight || chart.querySelector("[data-draws]"))"""


def installed_chromium() -> str | None:
    """The Chromium or Chrome on PATH."""
    # The shell first: a whole Chromium spends a second on each new window's address bar.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Headless Chromium: the one on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=_FLAGS)
        yield browser
        browser.close()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command: Sequence[str] = APP, folder: Path = ROOT, port: int = 0) -> Iterator[str]:
    """Run a Streamlit command on a free loopback port, and give its address."""
    with server_process(command, folder, port) as (address, _):
        yield address


@contextmanager
def server_process(
    command: Sequence[str] = APP, folder: Path = ROOT, port: int = 0
) -> Iterator[tuple[str, int]]:
    """The same, giving the process id too. A deprecation warning in its log is an error."""
    port = port or free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    address = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryFile("w+") as log:
        env = {**os.environ, "PYTHONWARNINGS": "default::DeprecationWarning"}
        server = subprocess.Popen([*command, *flags], cwd=folder, env=env, stdout=log, stderr=log)
        try:
            if not _comes_up(server, address):
                log.seek(0)
                raise RuntimeError(f"The server did not start:\n{log.read()}")
            yield address, server.pid
        finally:
            _stop(server)
        log.seek(0)
        if deprecated := [line for line in log if _DEPRECATED.search(line)]:
            raise RuntimeError(f"The server used something deprecated:\n{''.join(deprecated)}")


def _stop(server: subprocess.Popen[bytes]) -> None:
    """With its children, as under make the server is one."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(server.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    server.kill()
    server.wait()


def settle(page: Page) -> None:
    """Wait until the page has answered every change and drawn its charts."""
    for _ in range(2):
        page.wait_for_timeout(150)
        page.wait_for_function(_AT_REST)


def visit(page: Page, url: str) -> None:
    """Open a method page and wait for it."""
    page.goto(url)
    page.get_by_role("button", name="Copy link").wait_for()
    settle(page)


def arrive(page: Page, url: str) -> None:
    """Open any page and wait for it."""
    page.goto(url)
    page.get_by_role("heading", level=1).wait_for()
    settle(page)


@contextmanager
def swipe(page: Page, start: Sequence[float], end: Sequence[float]) -> Iterator[None]:
    """Move a finger between two places, and lift it once the block is over."""
    session = page.context.new_cdp_session(page)

    def touch(kind: str, *points: dict[str, float]) -> None:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    for k, (x, y) in enumerate(np.linspace(start, end, 8)):
        touch("touchMove" if k else "touchStart", {"x": x, "y": y})
    settle(page)
    yield
    touch("touchEnd")
    settle(page)


def slider(page: Page, label: str) -> Locator:
    """The slider whose label starts with, or contains, `label`."""
    return page.get_by_role("slider", name=label)


def _comes_up(server: subprocess.Popen[bytes], address: str) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(address, timeout=5).close()
        except urllib.error.HTTPError:
            return True  # the app is under a base path
        except OSError:
            time.sleep(0.2)
        else:
            return True
    return False


def trace(page: Page, name: str, chart: str = MAIN_CHART) -> dict[str, Any]:
    """The first trace with that key or that name, as Plotly last drew it."""
    find = "(plot, name) => plot.data.find((t) => t.meta === name || t.name === name)"
    return page.locator(f"{chart} .rl-plot").evaluate(find, name)


def draws(page: Page, chart: str = MAIN_CHART) -> int:
    """How often the chart has been drawn."""
    return int(page.locator(chart).get_attribute("data-draws") or 0)


def wait_for_redraw(page: Page, before: int, chart: str = MAIN_CHART) -> None:
    """Wait until the chart has been drawn more than `before` times."""
    redrawn = "([chart, before]) => document.querySelector(chart).dataset.draws > before"
    page.wait_for_function(redrawn, arg=[chart, before])


def spot(target: Locator, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
    """Window coordinates of a place in an element, given as shares of its size."""
    box = target.bounding_box()
    assert box, "the element is not on the page"
    return box["x"] + across * box["width"], box["y"] + down * box["height"]
