"""A lesson in the making, which lives in its author's visit."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from pages.kit.controls.points import MAX_LINKED_EDITS, in_force
from pages.kit.data.course_data import COURSE_FILES, LessonData
from pages.kit.data.uploads import Upload
from pages.kit.server.run import RUN, Record, Run, page_memory
from pages.kit.server.scene import SHARED, UPLOAD, Scene
from pages.kit.server.visit import Visit
from pages.kit.teaching.lesson import NOT_OF_A_SCENE, Lesson, Link
from pages.kit.teaching.lesson_file import FORMAT, Fault, key_of, lesson_from
from pages.kit.teaching.lessons import go_to
from pages.kit.teaching.trial import Trial
from regcore import InputError

SCENES = ("before", "after")
PREVIEW = ".preview"  # its key in a link, which no file's name gives
_MOST_NAMED = 50  # columns: a longer list is written down only if its author chose it


@dataclass
class Draft:
    """What is typed in the form, and the scenes that have been set."""

    is_open: bool = False
    file_name: str = ""  # if it was opened from one
    title: str = ""
    question: str = ""
    guesses: str = ""  # one to a line, as are the checks
    answer: str | None = None
    explanation: str = ""
    checks: str = ""
    pin: bool = False
    loses: bool = False
    tab: str = ""  # for the next scene that is set
    scenes: dict[str, Link] = field(default_factory=dict)
    data: dict[str, LessonData | None] = field(default_factory=dict)  # each scene's file
    previewed: Lesson | None = None
    download: dict[str, str] = field(default_factory=dict)  # the newest, for the browser to save
    _tried: dict[str, tuple[Any, Trial]] = field(default_factory=dict)

    def take(self, lesson: Lesson, file_name: str) -> None:
        """Start from a lesson that exists."""
        self.file_name, self.title, self.question = file_name, lesson.title, lesson.question
        self.guesses, self.answer = "\n".join(lesson.guesses), lesson.guesses[lesson.answer]
        self.explanation, self.pin, self.loses = lesson.explanation, lesson.pin_before, lesson.loses
        self.checks = "\n".join(check.text for check in lesson.checks)
        self.scenes = {"before": lesson.before, "after": lesson.settings}
        self.data = dict.fromkeys(SCENES, lesson.data)

    def show(self, scene: Scene, link: Link) -> None:
        """Put one of its scenes beside the form, so that setting it again changes nothing."""
        self.tab = link.get("tab", "")
        go_to(scene, {**link, "tab": "lessons"})

    def set_scene(self, name: str) -> None:
        """Take the scene on screen. Call it once every control is drawn."""
        run = RUN.get()
        link = _chosen(run) | ({"tab": self.tab} if self.tab else {})
        trial = _trial(link, run.upload if run.data_set == UPLOAD else None)
        if trial.refusal:
            raise InputError(f"A lesson holds one data file and the controls. {trial.refusal}")
        # The visit also keeps the values of controls that this scene does not draw.
        idle = [*trial.scene.linked, *trial.refused, *(["data"] if run.upload else [])]
        link = _columns(trial) | link
        self.scenes[name] = {key: value for key, value in link.items() if key not in idle}
        if edits := run.points_link or _edits_to_a_file(run, trial):
            self.scenes[name] = {**self.scenes[name], "points": edits}
        if run.points_link is None or len(edits.split("~")) > MAX_LINKED_EDITS:
            del self.scenes[name]
            raise InputError(f"A lesson holds at most {MAX_LINKED_EDITS} edits to the points.")
        self.data[name] = LessonData.of(run.upload) if run.upload else None

    def link(self, name: str) -> Link:
        """A scene as it can be opened here. Raises a `Fault` if its file is not at hand."""
        if not (data := self.data[name]):
            return self.scenes[name]
        upload = file_named(data.file)
        if upload and LessonData.of(upload).key == data.key:
            return {**self.scenes[name], "data": UPLOAD}
        if data.key in COURSE_FILES:
            return {**self.scenes[name], "data": data.key}
        if upload:
            raise Fault("data", f"The lesson reads {data.file} in another way than you do now.")
        raise Fault("data", f"The lesson was made on {data.file}. Choose it under Your file.")

    def tried(self, name: str) -> Trial:
        link, data = self.link(name), self.data[name]
        upload = file_named(data.file) if data and link["data"] == UPLOAD else None
        asked = link, upload and upload.stamp
        if name not in self._tried or self._tried[name][0] != asked:
            self._tried[name] = asked, _trial(link, upload)
        return self._tried[name][1]

    def lesson(self) -> Lesson:
        """As its file holds it. Raises what `reglab --course` would report of that file."""
        done = {
            **{f"the scene {name}": name in self.scenes for name in SCENES},
            "a title": self.title.strip(),
            "a question": self.question.strip(),
            "two or more guesses": lines_of(self.guesses)[1:],
            "the right guess": self.answer,
            "an explanation": self.explanation.strip(),
        }
        if missing := [part for part, given in done.items() if not given]:
            raise InputError(f"Still to do: {', '.join(missing)}.")
        if (data := self.data["before"]) != self.data["after"]:
            raise Fault("data", "Both scenes must use the same file, read in the same way.")
        fields = {
            **{name: getattr(self, name) for name in ("title", "question", "explanation")},
            **{"format": FORMAT, "page": RUN.get().page, "pin": self.pin, "loses": self.loses},
            **{"guesses": lines_of(self.guesses), "checks": lines_of(self.checks)},
            **{"answer": self.answer or "", **self.scenes},
        }
        lesson = replace(lesson_from(key_of(self.file_name), fields), data=data)
        for name in SCENES:
            self.tried(name).check_scene(name, lesson)
        self.tried("after").check_explanation(lesson)
        return lesson


def draft() -> Draft:
    return page_memory("draft", Draft())


def previewed() -> list[Lesson]:
    """The draft, if the scene asks for it. Only such a scene's frames then become personal."""
    scene = RUN.get().scene
    if PREVIEW not in (scene.values.get((SHARED, "lesson")), scene.linked.get("lesson")):
        return []
    return [lesson] if (lesson := draft().previewed) else []


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def file_named(name: str) -> Upload | None:
    held = RUN.get().visit.uploads.values()
    return next((upload for upload in held if upload.name == name and upload.kind.saved), None)


def true_checks(before: Record, after: Record) -> dict[str, str]:
    """Comparisons that hold after, in words: between a card's lines, and with the scene before."""
    results, labels, found = after.results, after.labels, {}
    for pair in combinations(labels, 2):
        low, high = sorted(pair, key=results.__getitem__)
        if low.split(".")[0] == high.split(".")[0] and results[low] < results[high]:
            found[f"{low} < {high}"] = f"{labels[low]} is below {labels[high].split(' | ')[-1]}"
    for key, label in labels.items():
        was, now = before.results.get(key, results[key]), results[key]
        halfway = float(f"{(was + now) / 2:.3g}")
        if now < halfway < was:
            found[f"{key} < {halfway:g}"] = f"{label} has fallen below {halfway:g}"
        elif was < halfway < now:
            found[f"{key} > {halfway:g}"] = f"{label} has risen above {halfway:g}"
    return found


def _chosen(run: Run) -> dict[str, Any]:
    """As a link would hold them, but with what is chosen about the visitor's file."""
    kept = {
        key: value
        for (at, key), value in run.scene.values.items()
        if at in (SHARED, run.data_set) and run.owners.get(key, at) == at
    }
    return {
        key: f"{value:.15g}" if isinstance(value, int | float) else value
        for key, value in (kept | run.scene.linked).items()  # a closed tab's controls wait there
        if key not in (*NOT_OF_A_SCENE, "tab", "beside")
        and isinstance(value, int | float | str | list)
    }


def _columns(trial: Trial) -> dict[str, Any]:
    """Even those that the page chose itself, as it may choose others once the file has grown."""
    return {
        key: value
        for key, value in trial.about_data.items()
        if 0 < len(names := {value} if isinstance(value, str) else set(value)) <= _MOST_NAMED
        and names <= set(trial.columns)
    }


def _trial(link: Link, upload: Upload | None) -> Trial:
    """For a visitor who has this file and no other, but need not repeat the author's slow work."""
    author = RUN.get().visit
    uploads = {upload.kind.slot: upload} if upload else {}
    return Trial.of(Visit(page=author.page, uploads=uploads, remembered=author.remembered), link)


def _edits_to_a_file(run: Run, trial: Trial) -> str:
    logs = (run.scene.edits.get(at, {}) for at in trial.scene.edits)
    return "~".join(edit for log in logs for edit in in_force(log.values()))
