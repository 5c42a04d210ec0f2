"""A scene as a rerun left it, and the name by which a frame of it is known to every cache."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from pages.kit.server.scene import Scene


@dataclass(frozen=True)
class Snapshot:
    """A frame that moves only `sliders` depends on `fixed`, `values` and the move alone."""

    page: str
    scene: Scene  # a copy, which later reruns leave alone
    fixed: str  # a digest of all that is no control's value: axes, edits, the pin, the files
    values: Mapping[str, str]
    sliders: Collection[str]

    def key(self, changes: Mapping[str, Any]) -> Hashable | None:
        """None if the changes do more than move sliders."""
        if not all(k in self.sliders and isinstance(v, int | float) for k, v in changes.items()):
            return None
        return self.page, self.fixed, frozenset({**self.values, **changes}.items())
