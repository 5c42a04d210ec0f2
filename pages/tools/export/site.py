"""Every lesson as a static site: ours, or else those of the open course."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import quote, urlencode

from joblib import Parallel, delayed

from pages.kit import Lesson
from pages.kit.server.assets import WEB
from pages.kit.server.process import prepare_process
from pages.kit.teaching.course import COURSE
from pages.methods import BY_STEM
from pages.tools.export.files import file_of
from regcore import InputError

_STYLE = (
    (WEB / "palette.css").read_text("utf-8")
    + "html { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }"
    "body { max-width: 46rem; margin: auto; padding: 1rem; color: var(--rl-ink); "
    "background: var(--rl-paper) } a { color: var(--rl-method) } h2 + p { margin-top: -0.7rem }"
)


def write_site(folder: Path, lessons: Sequence[Lesson], n_jobs: int | None) -> Iterator[str]:
    """Yields each file's name once it is written. The index comes last."""
    folder.mkdir(parents=True, exist_ok=True)
    yield from Parallel(n_jobs, return_as="generator_unordered")(
        delayed(_write)(lesson, COURSE.folder, folder / _name(lesson)) for lesson in lessons
    )
    (folder / "index.html").write_text(_index(lessons), "utf-8")
    yield "index.html"


def _write(lesson: Lesson, course: Path | None, path: Path) -> str:
    prepare_process()
    if course and COURSE.folder != course:  # in a worker process
        COURSE.open(course)
    try:
        file = file_of(f"{lesson.page}?{urlencode({'lesson': lesson.key})}")
    except InputError as error:
        raise InputError(f"{path.name} was not written. {error}") from error
    for _ in file.sweep():
        pass
    path.write_text(file.html(), "utf-8")
    return path.name


def _name(lesson: Lesson) -> str:
    return f"{lesson.page}-{lesson.key}.html"


def _index(lessons: Sequence[Lesson]) -> str:
    sections = []
    for stem, on_page in groupby(enumerate(lessons, start=1), lambda each: each[1].page):
        method, numbered = BY_STEM[stem], list(on_page)
        links = "".join(
            f"<li><a href='{quote(_name(lesson))}'>{escape(lesson.title)}</a></li>"
            for _, lesson in numbered
        )
        # A course is numbered right through, as the app numbers it.
        first = numbered[0][0] if COURSE.lessons else 1
        sections.append(
            f"<h2>{escape(method.title)}</h2><p>{escape(method.sentence)}</p>"
            f"<ol start='{first}'>{links}</ol>"
        )
    title = escape(COURSE.title or "Regression Lab")
    return (
        "<!doctype html><html lang='en'><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width'>"
        f"<title>{title}</title><style>{_STYLE}</style><body class='stApp'><main>"
        f"<h1>{title}</h1><p>Each lesson asks a question. Guess, then move the slider.</p>"
        f"{''.join(sections)}</main></html>"
    )
