"""Run a paper's units through joblib, keeping each result so that a run can resume."""

import inspect
import json
import pkgutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from regcore import __version__
from regcore.base.errors import InputError
from regcore.claims import papers
from regcore.claims.model import Paper, Unit
from regcore.claims.record import Record
from regcore.claims.scenes import SCENES

Progress = Callable[[int, int], None]
_LIBRARIES = ("numpy", "scipy", "scikit-learn")


def paper_names() -> list[str]:
    modules = pkgutil.iter_modules(papers.__path__)
    return [module.name for module in modules if not module.name.startswith("_")]


def paper_named(name: str) -> Paper:
    return import_module(f"{papers.__name__}.{name}").PAPER


def check_data(names: Sequence[str], data: Path | None) -> None:
    """Name every missing file at once, before any work starts."""
    missing = [
        f"  {file} (for {name})"
        for name in names
        for file in paper_named(name).files
        if data is None or not (data / file).exists()
    ]
    if missing:
        cause = f"{data} lacks these files:" if data else "Pass --data DIR, a folder that holds:"
        remedy = "docs/claims.md says where to get them. --paper runs only the papers you name."
        raise InputError("\n".join([cause, *missing, remedy]))


def run_paper(
    name: str,
    data: Path,
    steps: Path,
    *,
    fresh: bool = False,
    progress: Progress = lambda done, total: None,
) -> Record:
    """Compute the units that the folder `steps` lacks, on joblib's current backend, and judge."""
    paper = paper_named(name)
    versions = {"regression-lab": __version__} | {each: version(each) for each in _LIBRARIES}
    results: dict[str, list[Any]] = {}

    def run(units: list[Unit]) -> float:
        paths = [steps / f"{name}-{_fingerprint(unit, versions)}.json" for unit in units]
        _complete(units, paths, fresh, progress)
        done = [json.loads(path.read_bytes()) for path in paths]
        for unit, step in zip(units, done, strict=True):
            results.setdefault(unit.group, []).append(step["result"])
        return sum(step["seconds"] for step in done)

    seconds = run(list(paper.units(data)))
    if paper.follow_up:
        seconds += run(list(paper.follow_up(data, results)))
    about = paper.subject, paper.protocol, paper.stand_ins, paper.departures
    links = {key: scene.link for key, scene in SCENES.get(name, {}).items()}
    claims = [replace(each, scene=links.get(each.key, {})) for each in paper.judge(results)]
    return Record(name, versions, round(seconds, 1), *about, claims)


def _complete(units: list[Unit], paths: list[Path], fresh: bool, progress: Progress) -> None:
    if fresh:
        for path in paths:
            path.unlink(missing_ok=True)
    waiting = [index for index, path in enumerate(paths) if not path.exists()]
    kept = len(units) - len(waiting)
    progress(kept, len(units))
    # One unit to a batch, so that an interruption loses only those under way.
    parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
    jobs = (joblib.delayed(_compute)(i, units[i].function, *units[i].args) for i in waiting)
    for done, (index, text) in enumerate(parallel(jobs), kept + 1):
        write_whole(paths[index], text)
        progress(done, len(units))


def write_whole(path: Path, text: str) -> None:
    """Write so that an interruption never leaves half a file."""
    draft = path.with_suffix(".part")
    draft.write_text(text, "utf-8", newline="\n")
    draft.replace(path)


def _fingerprint(unit: Unit, versions: dict[str, str]) -> str:
    return joblib.hash((inspect.getsource(unit.function), unit.args, versions))


def _compute(index: int, function: Callable[..., Any], *args: Any) -> tuple[int, str]:
    # On one thread, sums are taken in the same order wherever the unit runs.
    with threadpool_limits(1), joblib.parallel_config(backend="sequential"):
        start = time.thread_time()
        step = {"result": function(*args), "seconds": time.thread_time() - start}
    return index, json.dumps(step, default=lambda array: array.tolist())
