"""One hand on frames that the browser has, sixty hands on one scene, and thirty on thirty."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field
from itertools import cycle, islice

import numpy as np

from benchmarks.classroom import MAIN_SLIDERS
from benchmarks.drag import hover_until_fetched, laptop, sweep_rate
from benchmarks.timing import Result
from pages.kit.server.process import prepare_process
from pages.tools.export.files import file_of
from scripts.browser import APP, chromium, serve, visit
from scripts.client import Client, visiting

_SECONDS = 30
_STOPS_A_SECOND, _DRAG_SECONDS, _REST_SECONDS = (20, 30), (2, 6), (1, 3)


@dataclass
class _Hand:
    frames: int = 0
    refused: int = 0
    seconds: float = 0
    commits: list[float] = field(default_factory=list)


def measure() -> Iterator[Result]:
    yield from one_visitor()
    for stem in ("private_regression", "tensor_ridge", "traffic_boosting"):
        yield from a_class(f"60 visitors on {stem}", [(stem, 0)] * 60, 15, 500)
    scenes = [(stem, seed) for seed, stem in enumerate(islice(cycle(MAIN_SLIDERS), 30), start=1)]
    yield from a_class("30 visitors on 30 scenes", scenes)
    yield from exports()


def one_visitor() -> Iterator[Result]:
    # Visits end soon after they leave, or they would count as a crowd and start the worker pool.
    with serve((*APP, "--server.disconnectedSessionTTL=1")) as address, chromium() as browser:
        for stem, (key, *_) in MAIN_SLIDERS.items():
            with closing(laptop(browser)) as page:
                visit(page, f"{address}/{stem}")
                track = page.locator(f".st-key-rl-slider-{stem}-{key} [type=range]")
                first = sweep_rate(track)
                hover_until_fetched(track)
                rate = sweep_rate(track, seconds=3)
            what = f"{stem}: dragging `{key}`, its frames at hand"
            yield Result(what, rate, " redraws/s", 30, f"first sweep {first:.1f}")


def a_class(
    what: str,
    scenes: Sequence[tuple[str, int]],
    rate: float | None = None,
    wait: float | None = None,
) -> Iterator[Result]:
    """On a new server, so that its caches are cold."""
    with serve() as address:
        hands = asyncio.run(_all_drag(address, scenes))
    rates = [hand.frames / hand.seconds for hand in hands]
    detail = f"slowest {min(rates):.1f}; {sum(hand.refused for hand in hands)} frames refused"
    yield Result(f"{what}: frames a second each", float(np.mean(rates)), "", rate, detail)
    waits = 1000 * np.concatenate([hand.commits for hand in hands])
    detail = f"{len(waits)} releases, median {np.median(waits):.0f} ms"
    most = float(np.percentile(waits, 95))
    yield Result(f"{what}: 95% of releases within", most, " ms", wait, detail, True)


async def _all_drag(address: str, scenes: Sequence[tuple[str, int]]) -> list[_Hand]:
    async with AsyncExitStack() as seats:
        clients = [
            await seats.enter_async_context(visiting(address, stem, seed=seed))
            for stem, seed in scenes
        ]
        hands = await asyncio.gather(*(_drag(c, random.Random(k)) for k, c in enumerate(clients)))
        assert not (faults := [fault for client in clients for fault in client.faults]), faults
        return hands


async def _drag(client: Client, chance: random.Random) -> _Hand:
    """Swing the main slider at a pace of one's own, let go, look, and take hold again."""
    key, hand = MAIN_SLIDERS[client.stem][0], _Hand()
    stops, speed = client.sliders[key]["stops"], chance.uniform(*_STOPS_A_SECOND)
    there = stops[len(stops) // 10 : len(stops) - len(stops) // 10]
    path, end = [*there, *there[-2:0:-1]], time.monotonic() + _SECONDS
    place = chance.uniform(0, len(path))
    await asyncio.sleep(chance.uniform(0, _REST_SECONDS[1]))
    while (began := time.monotonic()) < end:
        length, gone = chance.uniform(*_DRAG_SECONDS), 0.0
        while gone < length:
            move = {key: path[int(place + speed * gone) % len(path)]}
            came = await client.frame(move)
            hand.frames, hand.refused = hand.frames + came, hand.refused + (not came)
            await asyncio.sleep(began + gone + 1 / speed - time.monotonic())
            gone = time.monotonic() - began
        client.let_go()
        place, hand.seconds = place + speed * gone, hand.seconds + gone
        hand.commits.append(await client.rerun(move))
        await asyncio.sleep(chance.uniform(*_REST_SECONDS))
    return hand


def exports() -> Iterator[Result]:
    prepare_process()
    for stem in MAIN_SLIDERS:
        began = time.monotonic()
        file = file_of(stem)
        n_frames, size = len(list(file.sweep())), len(file.html()) / 1e6
        detail = f"{n_frames} frames, {size:.1f} MB"
        seconds = time.monotonic() - began
        yield Result(f"{stem}: building its interactive file", seconds, " s", 15, detail, True)
