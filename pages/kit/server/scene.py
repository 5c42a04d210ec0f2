"""One visitor's settings on one page, which its link can restore."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

UPLOAD = "upload"
SHARED = ""


@dataclass
class Scene:
    """What outlives a rerun and a page switch.

    A value belongs to the whole page or to one data set. Only values that differ from their
    default are kept, and those of an upload stay out of the link.
    """

    values: dict[tuple[str, str], Any] = field(default_factory=dict)  # by (data set, key)
    edits: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    # Raw values wait here until their control, which knows their limits, is drawn.
    linked: dict[str, str] = field(default_factory=dict)
    requested: dict[str, Any] = field(default_factory=dict)
    ranges: dict[Any, tuple[float, float]] = field(default_factory=dict)
    link: dict[str, str] = field(default_factory=dict)
    surviving: set[str] = field(default_factory=set)  # the keys that Reset leaves alone
    pinned: dict[Any, Any] = field(default_factory=dict)
    pin: str = ""  # the query of the scene that was pinned
    pinning: bool = False  # the next whole run fills `pinned`
    explained: tuple[str, ...] = ()  # the open lesson's explanation, as it first read
    file: float | None = None  # the arrival of the file that the upload's values describe
    results: dict[str, float] = field(default_factory=dict)  # of the last whole run, by key
    stopping: bool = False  # the next run gives up any slow work
    last_message: Any = None
    loads: int = 0

    def load(self, parameters: Mapping[str, str]) -> None:
        """Start again from a link's parameters, keeping what was chosen for an upload."""
        self.values = {at: value for at, value in self.values.items() if at[0] == UPLOAD}
        self.edits = {at: log for at, log in self.edits.items() if at[0] == UPLOAD}
        self.linked, self.requested, self.ranges = dict(parameters), {}, {}
        self.pinned, self.pinning, self.explained = {}, False, ()
        self.loads += 1

    def reset(self) -> None:
        """Return to the page's defaults, staying on the visitor's own file if it is in use."""
        uploaded = self.values.get((SHARED, "data")) == UPLOAD
        kept = self.viewing | ({"data": UPLOAD} if uploaded else {})
        kept |= {key: value for (_, key), value in self.values.items() if key in self.surviving}
        self.values, self.edits = {}, {}
        self.load(kept)

    @property
    def viewing(self) -> dict[str, str]:
        """The link parameters that say how the page is shown, which Reset and lessons keep."""
        return {"present": "1"} if self.values.get((SHARED, "present")) else {}

    def trial(self, changes: Mapping[str, Any]) -> "Scene":
        """A copy with `changes` requested, which can be used without altering this one."""
        return replace(
            self,
            values=dict(self.values),
            edits={at: dict(log) for at, log in list(self.edits.items())},
            linked=dict(self.linked),
            requested={**self.requested, **changes},
            ranges=dict(self.ranges),
            pinning=False,
        )
