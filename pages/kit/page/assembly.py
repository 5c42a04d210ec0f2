"""A method's page, put together from its parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from pages.kit.answer.question import Question
from pages.kit.answer.views import TITLE, show_answer
from pages.kit.display.readout import show_notes
from pages.kit.export.downloads import answering
from pages.kit.page.layout import Stage, Unfitted, method_page
from pages.kit.page.method import Method
from pages.kit.page.tabs import Tabs, show_tabs
from pages.kit.server.output import at_rest
from pages.kit.teaching.lesson_tab import show_lessons
from pages.kit.teaching.mathematics import mathematics
from regcore import InputError

Problem = TypeVar("Problem")
Fits = TypeVar("Fits")
Part = Callable[[Problem, Fits], object]
Views = Mapping[str, tuple[str, Part[Problem, Fits]]]  # label and contents, by the key in links


@dataclass(frozen=True, kw_only=True)
class Page(Generic[Problem, Fits]):
    """`controls` gives the problem and `fit` solves it. Every other part is given both results.

    `paired` is a chart or two of the fit's consequence, which the page opens with. `errors` draws
    the error along each slider. If the fit is refused, `points` still draws them, so that the last
    edit can be undone. `answer` names the model that a table's tab explains and predicts with.
    """

    method: Method
    controls: Callable[[], Problem]
    fit: Callable[[Problem], Fits]
    picture: Part[Problem, Fits]
    paired: Part[Problem, Fits] | None = None
    points: Callable[[Problem], None] | None = None
    numbers: Part[Problem, Fits]
    views: Views[Problem, Fits] | Callable[[Problem], Views[Problem, Fits]]
    errors: Part[Problem, Fits] | None = None
    answer: Callable[[Problem, Fits], Question | None] | None = None
    tune: Part[Problem, Fits]
    maths: Part[Problem, Fits]
    downloads: Part[Problem, Fits]

    def show(self) -> None:
        with method_page(self.method) as stage:
            self.fill(stage)

    def fill(self, stage: Stage) -> None:
        with stage.controls:
            problem = self.controls()
        fits = self._fitted(stage, problem)
        with stage.picture:
            self.picture(problem, fits)
        with stage.numbers:
            self.numbers(problem, fits)
            show_notes()

        def maths() -> None:
            with mathematics(self.method.background):
                self.maths(problem, fits)

        asked = self.answer(problem, fits) if self.answer else None
        question = asked if asked and asked.is_about_a_table else None

        def downloads() -> None:
            with answering(question):
                self.downloads(problem, fits)

        views = self.views(problem) if callable(self.views) else self.views
        own = {key: (label, partial(show, problem, fits)) for key, (label, show) in views.items()}
        if self.errors:
            own["errors"] = "Error curves", partial(self.errors, problem, fits)
        answer: Tabs = {"answer": (TITLE, partial(show_answer, question))} if question else {}
        tools: Tabs = {
            **answer,
            "tune": ("Good settings", partial(self.tune, problem, fits)),
            "lessons": ("Lessons", partial(show_lessons, self.method.lessons)),
            "maths": ("Mathematics", maths),
            "downloads": ("Downloads", at_rest(downloads)),
        }
        show_tabs(stage, own, tools, self.paired and partial(self.paired, problem, fits))

    def _fitted(self, stage: Stage, problem: Problem) -> Fits:
        try:
            return self.fit(problem)
        except InputError as error:
            if not self.points:
                raise
            with stage.picture:
                self.points(problem)
            raise Unfitted(str(error)) from error
