"""A lecturer's folder of lessons, which `reglab --course` serves."""

from dataclasses import dataclass, field
from pathlib import Path

from pages.kit.data.course_data import COURSE_FILES, CourseFile, LessonData
from pages.kit.server.assets import PAGES
from pages.kit.server.visit import Visit
from pages.kit.teaching.lesson import Lesson
from pages.kit.teaching.lesson_file import Fault, lesson_files, read_lesson
from pages.kit.teaching.trial import Trial
from regcore import InputError
from regcore.tables.table import listed, quoted

METHOD_PAGES = sorted(path.parent.name for path in PAGES.glob("methods/*/declaration.py"))


@dataclass
class Course:
    """It is filled before the first visitor comes, so frames that visitors share may show it."""

    folder: Path | None = None
    title: str = ""
    lessons: list[Lesson] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # each names a file and a field

    def open(self, folder: Path) -> None:
        """Take each lesson whose scenes run, and show what it says that they do."""
        self.close()
        self.folder, self.title = folder, folder.resolve().name.replace("_", " ")
        for path in lesson_files(folder):
            try:
                self.lessons.append(self._tried(read_lesson(path.name, _bytes_of(path)), folder))
            except InputError as fault:
                self.faults.append(f"{path.name}: {fault}")
        if not (self.lessons or self.faults):
            self.faults.append("The folder holds no lesson. A lesson's name ends in .toml.")
        in_use = {lesson.data.key for lesson in self.lessons if lesson.data}
        for key in COURSE_FILES.keys() - in_use:
            del COURSE_FILES[key]

    def close(self) -> None:
        self.folder, self.title, self.lessons, self.faults = None, "", [], []
        COURSE_FILES.clear()

    def on_page(self, stem: str) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.page == stem]

    def _tried(self, lesson: Lesson, folder: Path) -> Lesson:
        if lesson.page not in METHOD_PAGES:
            pages = listed(METHOD_PAGES, len(METHOD_PAGES))
            raise Fault("page", f"{quoted(lesson.page)} is no method's page. These are: {pages}.")
        if any(other.key == lesson.key for other in self.on_page(lesson.page)):
            raise Fault("file", f"Another lesson of that page is {quoted(lesson.key)}. Rename one.")
        if lesson.data:
            _offer(lesson.data, folder)
            lesson = lesson.on(lesson.data.key)
        visit = Visit(page=lesson.page)
        Trial.of(visit, lesson.before).check_scene("before", lesson)
        after = Trial.of(visit, lesson.settings)
        after.check_scene("after", lesson)
        after.check_explanation(lesson)
        return lesson


def _offer(data: LessonData, folder: Path) -> None:
    if data.key not in COURSE_FILES:
        COURSE_FILES[data.key] = CourseFile(data, _bytes_of(folder / data.file, "data.file"))


def _bytes_of(path: Path, name: str = "file") -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        remedy = "Put it in the course's folder, under exactly that name."
        raise Fault(
            name, f"{quoted(path.name)} was not read: {error.strerror}. {remedy}"
        ) from error


COURSE = Course()
