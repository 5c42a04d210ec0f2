"""What a paper's module provides, and what is recorded from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from regcore.claims.estimates import Estimate
from regcore.claims.rules import Ruling

Role = Literal["method", "baseline", "truth", "rival", "rival2", "rival3", "alert"]
Results = Mapping[str, list[Any]]


@dataclass(frozen=True)
class Figure:
    """One row of a claim's table. `ours` never chooses a setting on test data."""

    label: str
    ours: Estimate
    unit: str = ""
    printed: str = ""  # the paper's own figure
    tuned_on_test: Estimate | None = None  # ours, with settings chosen as the paper chose them


@dataclass(frozen=True)
class Series:
    """One estimate for each x of a picture, or None where there is none."""

    name: str
    role: Role
    y: Sequence[Estimate | None]


@dataclass(frozen=True)
class Picture:
    """Curves with bands if x holds numbers; dots with whiskers, row by row, if it holds names."""

    title: str
    x_title: str
    y_title: str
    x: Sequence[float] | Sequence[str]
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False
    level: float | None = None  # a line to read the figures against, such as no gain
    level_name: str = ""  # for the legend, where the axis does not explain the line


@dataclass(frozen=True)
class Claim:
    """One statement of a paper, put to the test."""

    key: str
    headline: str  # a few words, for the overview
    says: str
    ruling: Ruling
    figures: Sequence[Figure]
    picture: Picture
    # Link parameters of the paper's page, which the runner copies from scenes.py.
    scene: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    note: str = ""


class Unit:
    """A few seconds of work: `function(*args)`, which returns numbers that JSON can hold.

    It may run on another machine, so it takes its data and its seed as arguments.
    """

    def __init__(self, group: str, function: Callable[..., Any], *args: Any) -> None:
        self.group, self.function, self.args = group, function, args


@dataclass(frozen=True)
class Paper:
    """A paper's experiments. `judge` gets each group's results in the order of `units`."""

    subject: str
    protocol: str
    units: Callable[[Path], Iterable[Unit]]
    judge: Callable[[Results], Sequence[Claim]]
    files: Sequence[str] = ()  # within the data folder
    stand_ins: Sequence[str] = ()  # data used in place of the paper's
    departures: Sequence[str] = ()  # our readings, cut repeats, what is untested
    # More units, which depend on the first ones' results, such as a test of the settings chosen.
    follow_up: Callable[[Path, Results], Iterable[Unit]] | None = None
