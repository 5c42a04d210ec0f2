"""A class of simulated visitors, spread over the method pages."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

import numpy as np

from scripts.client import Client, visiting

PAUSE_SECONDS = 2.0
# The sliders that each page is about. A visitor moves one at a time, and the others stay put.
MAIN_SLIDERS = {
    "total_least_squares": ["ratio", "x_sd"],
    "private_regression": ["epsilon"],
    "lagrangian_svr": ["c", "eps", "gamma"],
    "svm_duality": ["eps1", "c1"],
    "twin_svm": ["c", "cu"],
    "tensor_ridge": ["beta", "lambda"],
    "self_paced": ["alpha", "share"],
    "traffic_boosting": ["hurst", "window"],
    "linear_decoder": ["candidates"],
    "least_squares": ["degree"],
    "ridge_lasso": ["lambda", "mix"],
    "logistic_svm": ["c"],
    "boosted_trees": ["rounds", "depth"],
}


@dataclass
class Experience:
    """How long each rerun took, by page, and every error."""

    waits: list[tuple[str, float]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def percentile_ms(self, share: float) -> float:
        return 1000 * float(np.percentile([wait for _, wait in self.waits], share))

    def summary(self) -> str:
        return (
            f"{len(self.waits):,} reruns, median {self.percentile_ms(50):.0f} ms, "
            f"{len(self.faults)} errors"
        )


def next_move(client: Client, chance: random.Random) -> dict[str, Any]:
    """A main slider, somewhere in the middle 80% of its track."""
    key = chance.choice(MAIN_SLIDERS[client.stem])
    stops = client.sliders[key]["stops"]
    return {key: stops[int(chance.uniform(0.1, 0.9) * len(stops))]}


async def hold_class(address: str, size: int, seconds: float, seed: int = 0) -> Experience:
    """Seat the visitors, and then let each move a control every two seconds on average."""
    experience, loop = Experience(), asyncio.get_running_loop()

    async def work(client: Client, chance: random.Random) -> None:
        due, end = loop.time() + chance.uniform(0, PAUSE_SECONDS), loop.time() + seconds
        while due < end:
            await asyncio.sleep(due - loop.time())
            experience.waits.append((client.stem, await client.rerun(next_move(client, chance))))
            due = max(loop.time(), due + PAUSE_SECONDS * chance.uniform(0.5, 1.5))
        experience.faults += client.faults

    async with AsyncExitStack() as seats:
        clients = [
            await seats.enter_async_context(visiting(address, stem))
            for stem in islice(cycle(MAIN_SLIDERS), size)
        ]
        await asyncio.gather(
            *(work(client, random.Random(f"{seed} {k}")) for k, client in enumerate(clients))
        )
    return experience
