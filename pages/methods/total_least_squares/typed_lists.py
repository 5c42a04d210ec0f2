"""Boxes in a view that take a few numbers, which the Downloads tab reads too."""

import re
from dataclasses import dataclass

from pages import kit
from pages.kit.controls.boxes import Mistyped, read_number
from pages.kit.server.run import RUN
from regcore.base.validation import LARGEST

# A lone comma between two digits is a decimal mark, unless points or other commas say otherwise.
_DECIMAL_COMMA = re.compile(r"[^.,]*\d,\d[^.,]*")


@dataclass(frozen=True)
class TypedList:
    key: str
    help: str

    def draw(self, label: str) -> None:
        hint = "such as 1.5  4  10"
        kit.words(self.key, label, placeholder=hint, help=f"{self.help} Put spaces between them.")

    @property
    def values(self) -> list[float]:
        """Those that can be read, whether or not the box is on screen."""
        return [value for value in self._read() if isinstance(value, float)]

    @property
    def fault(self) -> str:
        wrong = (value for value in self._read() if isinstance(value, Mistyped))
        return " ".join(f"“{each.text}” is left out. {each.reason}" for each in wrong)

    def _read(self) -> list[float | Mistyped | None]:
        text = RUN.get().resolve(self.key, "", str, per_data=True)
        pieces: list[str] = []
        for word in re.split(r"[;\s]+", text):
            bare = word.strip(",")
            pieces += [bare] if _DECIMAL_COMMA.fullmatch(bare) else bare.split(",")
        return [read_number(piece, -LARGEST, LARGEST) for piece in pieces]


def interval(value: float, low: float, high: float) -> kit.Shown:
    """A number with its limits, to the place that their distance apart justifies."""
    half = (high - low) / 2
    if not 0 < half < float("inf"):
        return kit.Shown(value, kit.significant(value, 4) + ("" if half == 0 else " (no limits)"))
    middle, *ends = (kit.estimate(each, half / 2).split(" ± ")[0] for each in (value, low, high))
    return kit.Shown(value, f"{middle} ({' to '.join(ends)})")
