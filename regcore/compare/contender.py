"""A method as a comparison sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sklearn.model_selection import ParameterGrid

from regcore.data.design import NUMBER, Design

Settings = dict[str, Any]
MAX_ROWS = 100_000


@dataclass(frozen=True)
class Contender:
    """`build(**settings)` gives an unfitted estimator, for each of the settings in `grid`.

    It goes to another process, so `build` and `portable` must be importable from a library.
    """

    key: str
    name: str
    build: Callable[..., Any]
    grid: Sequence[Settings] | Callable[[Design], Sequence[Settings]] = ({},)
    tasks: Sequence[str] = (NUMBER,)
    max_rows: int = MAX_ROWS  # to train on
    scale: bool = True  # it is given standardised rows
    baseline: bool = False
    weighted: bool = False  # it takes a `class_weight`
    refusal: Callable[[Design], str] | None = None  # why it cannot take a design, if so
    # Restates settings that are relative to each fold's rows as ones that can be typed in
    portable: Callable[[Design, Settings], Settings] | None = None

    def why_not(self, design: Design) -> str:
        return self.refusal(design) if self.refusal else ""

    def entered(self, design: Design) -> Self:
        """With its grid for this design written out, and weighted if its classes count alike."""
        grid = self.grid(design) if callable(self.grid) else self.grid
        weights = {"class_weight": "balanced"} if self.weighted and design.balanced else {}
        return replace(self, grid=[weights | each for each in grid], refusal=None)

    @property
    def candidates(self) -> Sequence[Settings]:
        """The grid, once it has been `entered`."""
        assert not callable(self.grid)
        return self.grid

    @property
    def tuned(self) -> list[str]:
        """The arguments that vary in its grid."""
        names = dict.fromkeys(name for settings in self.candidates for name in settings)
        return [n for n in names if len({settings.get(n) for settings in self.candidates}) > 1]


def grid(**values: Sequence[Any]) -> list[Settings]:
    """Every combination of these values."""
    return list(ParameterGrid(values))
