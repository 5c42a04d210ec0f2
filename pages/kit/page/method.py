"""A method's declaration: its line in the menu, its data, and its models with their parameters."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pages.kit.controls.parameters import Parameter, Slider
from pages.kit.data.source import Generated, Sample
from pages.kit.display.figures import Who
from pages.kit.server.assets import PAGES
from pages.kit.teaching.lesson import Lesson
from pages.kit.teaching.lesson_file import lesson_files, read_lesson
from pages.kit.teaching.mathematics import Background
from regcore.compare.contender import Contender, Settings, grid
from regcore.data.design import Design
from regcore.data.roles import Columns


@dataclass(frozen=True, eq=False)
class Model(Who):
    """Something that a page fits, and the parameters that give its estimator's arguments.

    `entry` is its place in Compare, which also builds it. Give `build` only if the page fits
    something else. `opens` adds the controls that Compare must set besides the columns and the
    parameters.
    """

    parameters: Sequence[Parameter] = ()
    entry: Contender | None = None
    _: KW_ONLY
    build: Callable[..., Any] | None = None
    opens: Callable[[Design, Settings], dict[str, Any]] | None = None
    caution: str = ""  # shown in Compare, beside the button that opens it

    @classmethod
    def of(
        cls, who: Who, parameters: Sequence[Slider], build: Callable[..., Any], **entry: Any
    ) -> "Model":
        """A model that is not in the library's line-up. Compare tunes it on its sliders' grids."""
        values = {each.name: [each.to_argument(v) for v in each.grid] for each in parameters}
        contender = Contender(who.key, who.name, build, grid(**values), **entry)
        return cls(who.key, who.name, who.role, parameters, contender)

    def settings(self, **shown: Any) -> Settings:
        """The arguments that its controls give in this run. `shown` moves some, by their keys."""
        return {
            each.name: each.to_argument(shown[each.key]) if each.key in shown else each.value
            for each in self.parameters
            if each.key in shown or each.is_drawn
        }

    def estimator(self, settings: Settings | None = None) -> Any:
        """Not yet fitted."""
        build = self.build or (self.entry and self.entry.build)
        assert build, f"{self.key} needs an entry or a build"
        return build(**(self.settings() if settings is None else settings))

    def controls(self, design: Design, settings: Settings) -> dict[str, Any]:
        """What its page must show, by key, to fit it with these settings."""
        given = (each for each in self.parameters if each.name in settings)
        controls = {each.key: each.to_shown(settings[each.name]) for each in given}
        return controls | (self.opens(design, settings) if self.opens else {})


@dataclass(frozen=True, kw_only=True)
class Method:
    """Its `stem` names its folder and its script, and is its URL, so it may never change."""

    stem: str
    title: str
    section: str  # of the menu
    question: str  # that it answers
    sentence: str  # under its title
    step: int  # its place in the course, and so in the menu
    idea: str  # what it teaches there
    builds_on: Sequence[str] = ()  # the stems of the pages to learn first
    sources: Sequence[Generated | Sample] = ()
    wanted: str = ""  # tells a visitor what file to bring
    template: str  # says what its folder's template.csv, of made-up data, holds
    suits: Callable[[Columns], bool] = lambda table: False
    models: Sequence[Model] = ()
    not_compared: str = ""  # why, if none of its models has an entry
    background: Background
    from_paper: bool = True
    rehearsed: bool = False  # its opening scene is computed as the server starts

    @property
    def script(self) -> Path:
        return PAGES / f"{self.stem}.py"

    @cached_property
    def lessons(self) -> list[Lesson]:
        """Those in its folder's `lessons/`."""
        files = lesson_files(PAGES / "methods" / self.stem / "lessons")
        return [read_lesson(path.name, path.read_bytes()) for path in files]

    @property
    def template_file(self) -> Path:
        folder = PAGES / "methods" / self.stem
        return next(folder.glob("template.*"), folder / "template.csv")

    @property
    def compared(self) -> dict[str, Model]:
        """Its own models in Compare, baselines aside, by their entries' keys."""
        return {m.entry.key: m for m in self.models if m.entry and not m.entry.baseline}
