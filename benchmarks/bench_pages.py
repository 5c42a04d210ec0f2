"""For each page: how soon its picture appears, and what a rerun costs the server."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import psutil
from playwright.sync_api import Browser, Page

from benchmarks.classroom import MAIN_SLIDERS, next_move
from benchmarks.drag import PAINTED, laptop
from benchmarks.timing import Result
from pages.kit import Method
from pages.methods import BY_STEM
from scripts.browser import APP, STREAMLIT, arrive, chromium, serve, server_process, settle
from scripts.client import visiting

_MOVES, _PAINTS = 40, 3
_BARE_PAINTED = "() => document.querySelector('.js-plotly-plot .point') && performance.now()"


def measure() -> Iterator[Result]:
    # Visits end soon after they leave, or they would count as a crowd and start the worker pool.
    with server_process((*APP, "--server.disconnectedSessionTTL=1")) as (address, pid):
        for stem in MAIN_SLIDERS:
            seconds, size = asyncio.run(_rerun_cost(address, stem, psutil.Process(pid)))
            what = f"{stem}: server time per rerun"
            yield Result(what, 1000 * seconds, " ms", detail=f"{size / 1000:.0f} kB sent")
        with serve((*STREAMLIT, "benchmarks/bare_page.py")) as bare, chromium() as browser:
            _two_visits(browser, bare, _BARE_PAINTED)  # warms its server
            for stem in MAIN_SLIDERS:
                yield from _first_paints(browser, address, bare, BY_STEM[stem])


def _first_paints(browser: Browser, address: str, bare: str, method: Method) -> Iterator[Result]:
    sites = (f"{address}/{method.stem}", PAINTED), (bare, _BARE_PAINTED)
    rounds = [[_two_visits(browser, *site) for site in sites] for _ in range(_PAINTS)]
    target = 5 if method.stem == "linear_decoder" else 1.5
    caches = "an empty browser cache", "scripts cached"
    for cache, ours, peer in zip(caches, *np.median(rounds, axis=0), strict=True):
        what = f"{method.stem}: first paint from a link, with {cache}"
        detail = f"{ours / peer:.2f}× the time of a bare Streamlit chart, which takes {peer:.2f} s"
        yield Result(what, ours, " s", target, detail, lower_is_better=True)
    if not method.from_paper:
        return  # Home has no card for it
    with closing(laptop(browser)) as page:
        inside = _paint_from_home(page, address, method.title)
    yield Result(
        f"{method.stem}: first paint from Home", inside, " s", target, lower_is_better=True
    )


async def _rerun_cost(address: str, stem: str, server: psutil.Process) -> tuple[float, int]:
    chance = random.Random(0)
    async with visiting(address, stem) as client:
        await client.rerun(next_move(client, chance))
        before = sum(server.cpu_times()[:2])
        for _ in range(_MOVES):
            await client.rerun(next_move(client, chance))
        assert not client.faults, client.faults
        return (sum(server.cpu_times()[:2]) - before) / _MOVES, client.bytes_received


def _two_visits(browser: Browser, url: str, painted: str) -> list[float]:
    """From the start of navigation until the main chart is drawn, in a new browser and again."""
    seconds = []
    with closing(laptop(browser)) as page:
        for _ in range(2):
            page.goto("about:blank")
            page.goto(url, wait_until="commit")
            seconds.append(page.wait_for_function(painted).json_value() / 1000)
            settle(page)
    return seconds


def _paint_from_home(page: Page, address: str, title: str) -> float:
    arrive(page, address)
    link = page.get_by_role("link", name=title, exact=True)
    clicked = link.evaluate("(link) => (link.click(), performance.now())")
    other_chart = PAINTED.replace("[data-draws]", ":not(.st-key-rl-front *)[data-draws]")
    return (page.wait_for_function(other_chart).json_value() - clicked) / 1000
