"""Every lesson as a static site."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from joblib import Parallel, delayed

from pages.kit import Lesson, Method
from pages.kit.server.assets import WEB
from pages.kit.server.process import prepare_process
from pages.tools.export.files import file_of

_STYLE = (
    (WEB / "palette.css").read_text("utf-8")
    + "html { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }"
    "body { max-width: 46rem; margin: auto; padding: 1rem; color: var(--rl-ink); "
    "background: var(--rl-paper) } a { color: var(--rl-method) } h2 + p { margin-top: -0.7rem }"
)


def write_site(folder: Path, methods: Sequence[Method], n_jobs: int | None) -> Iterator[str]:
    """Yields each file's name once it is written. The index comes last."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = [(method, lesson) for method in methods for lesson in method.lessons]
    yield from Parallel(n_jobs, return_as="generator_unordered")(
        delayed(_write)(f"{method.stem}?lesson={lesson.key}", folder / _name(method, lesson))
        for method, lesson in lessons
    )
    (folder / "index.html").write_text(_index(methods), "utf-8")
    yield "index.html"


def _write(link: str, path: Path) -> str:
    prepare_process()
    file = file_of(link)
    for _ in file.sweep():
        pass
    path.write_text(file.html(), "utf-8")
    return path.name


def _name(method: Method, lesson: Lesson) -> str:
    return f"{method.stem}-{lesson.key}.html"


def _index(methods: Sequence[Method]) -> str:
    def section(method: Method) -> str:
        links = "".join(
            f"<li><a href='{_name(method, lesson)}'>{escape(lesson.title)}</a></li>"
            for lesson in method.lessons
        )
        return f"<h2>{escape(method.title)}</h2><p>{escape(method.sentence)}</p><ol>{links}</ol>"

    return (
        "<!doctype html><html lang='en'><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width'>"
        f"<title>Regression Lab</title><style>{_STYLE}</style><body class='stApp'><main>"
        "<h1>Regression Lab</h1><p>Each lesson asks a question. Guess, then move the slider.</p>"
        f"{''.join(map(section, methods))}</main></html>"
    )
