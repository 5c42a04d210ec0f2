"""A lesson's check: one comparison of keyed results, which is read and never executed."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass

from regcore import InputError
from regcore.tables.table import quoted

KEY = r"[A-Za-z_]\w*(?:\.\w+)+"
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_SIZE = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(rf"-?{_SIZE}")
_SCALED = re.compile(rf"(?:(-?{_SIZE}) *\* *)?({KEY})(?: *([-+]) *({_SIZE}))?")


@dataclass(frozen=True)
class _Side:
    """`factor * result + offset`, or with no key just the offset."""

    offset: float
    key: str = ""
    factor: float = 1.0

    @classmethod
    def read(cls, text: str) -> "_Side | None":
        if _NUMBER.fullmatch(text):
            return cls(float(text))
        if not (found := _SCALED.fullmatch(text)):
            return None
        factor, key, sign, size = found.groups()
        return cls(float(sign + size) if sign else 0.0, key, float(factor or 1))

    def value(self, results: Mapping[str, float]) -> float:
        return self.factor * results[self.key] + self.offset if self.key else self.offset


@dataclass(frozen=True)
class Check:
    """Such as `error.penalised < 0.9 * error.ordinary + 0.1`."""

    text: str
    left: _Side
    relation: str
    right: _Side

    @classmethod
    def read(cls, text: str) -> "Check":
        parts = [part.strip() for part in re.split("(<=|>=|[<=>])", text)]
        if len(parts) == 3:
            left, right = _Side.read(parts[0]), _Side.read(parts[2])
            if left and right and (left.key or right.key):
                return cls(text.strip(), left, parts[1], right)
        raise InputError(
            f"{quoted(text)} is not one comparison of a result. Write it like "
            "error.mine < 0.9 * error.rival + 0.1, with <, <=, =, >= or >."
        )

    @property
    def keys(self) -> list[str]:
        return [side.key for side in (self.left, self.right) if side.key]

    def holds(self, results: Mapping[str, float]) -> bool:
        """False too if a result is not on screen, or has no value."""
        if not all(key in results for key in self.keys):
            return False
        return RELATIONS[self.relation](self.left.value(results), self.right.value(results))
