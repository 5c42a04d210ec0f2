"""The command line of `reglab export`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pages.kit.server.process import prepare_process
from pages.kit.teaching.course import COURSE
from pages.methods import METHODS
from pages.tools.export.files import file_of
from pages.tools.export.site import write_site
from regcore import InputError


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("reglab export", description="Write scenes that work offline.")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("link", nargs="?", metavar="LINK", help="a page's address, or 'stem?query'")
    what.add_argument("--site", type=Path, metavar="DIR", help="write every lesson, with an index")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: STEM.html")
    parser.add_argument(
        "--slider",
        action="append",
        default=[],
        metavar="KEY",
        help="the link key of a slider that is to move; give it once or twice",
    )
    parser.add_argument("--course", type=Path, metavar="DIR", help="a folder of your own lessons")
    parser.add_argument("--jobs", type=int, default=-1, help="processes for --site; default: all")
    asked = parser.parse_args(arguments)
    if asked.site and (asked.output or asked.slider):
        parser.error("-o and --slider go with a LINK, not with --site")
    if not asked.jobs:
        parser.error("--jobs cannot be 0")
    if asked.course and not asked.course.is_dir():
        parser.error(f"there is no folder {asked.course}")
    prepare_process()
    try:
        if asked.course:
            _open_course(asked.course)
        if asked.site:
            _write_site(asked.site, asked.jobs)
        else:
            _write_file(asked.link, asked.slider, asked.output)
    except (InputError, OSError) as error:
        print(f"reglab export: {error}", file=sys.stderr)
        return 2
    return 1 if asked.site and COURSE.faults else 0


def _open_course(folder: Path) -> None:
    COURSE.open(folder.resolve())
    for fault in COURSE.faults:
        print(fault, file=sys.stderr)
    if not COURSE.lessons:
        raise InputError(f"No lesson in {folder} can be used.")


def _write_file(link: str, sliders: Sequence[str], path: Path | None) -> None:
    if path and not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    file = file_of(link, sliders)
    for key, text in file.ignored.items():
        print(f"This scene has no use for {key}={text}, so it is left out.", file=sys.stderr)
    for done in file.sweep():
        print(f"\rDrawing {file.n_frames} frames: {done:.0%}", end="", file=sys.stderr, flush=True)
    path = path or Path(file.name)
    path.write_text(file.html(), "utf-8")
    print(file=sys.stderr)
    print(f"Wrote {path}, {path.stat().st_size / 1e6:.1f} MB.")
    if file.data_file:
        _warn_of([file.data_file])


def _write_site(folder: Path, n_jobs: int) -> None:
    lessons = COURSE.lessons or [lesson for method in METHODS for lesson in method.lessons]
    for done, name in enumerate(write_site(folder, lessons, n_jobs), start=1):
        print(f"{done} of {len(lessons) + 1}: {name}", flush=True)
    _warn_of([lesson.data.file for lesson in lessons if lesson.data])


def _warn_of(data_files: Sequence[str]) -> None:
    for name in dict.fromkeys(data_files):
        print(f"Readers can get every point and name that is drawn from {name}.")
