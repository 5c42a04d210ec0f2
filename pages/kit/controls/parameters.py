"""A model's parameters, each declared once. Its control, search and hand-over follow from that."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

from pages.kit.controls import widgets
from pages.kit.server.run import RUN


@dataclass(frozen=True)
class Parameter:
    """Ties a link key to an estimator's `argument`, which by default has the same name."""

    key: str
    label: str
    _: KW_ONLY
    argument: str = ""
    short: str = ""  # its name in Compare's table; by default, its label up to any comma
    help: str = ""
    disabled: str = ""  # the reason why
    per_data: bool = False  # see widgets.py

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def draw(self, **changes: Any) -> Any:
        """Draw the control, with any fields changed to suit the data, and give its argument."""
        drawn = self.but(**changes) if changes else self
        RUN.get().parameters[self.key] = drawn, drawn._control()
        return self.value

    @property
    def name(self) -> str:
        return self.argument or self.key

    @property
    def symbol(self) -> str:
        return self.short or self.label.partition(",")[0]

    @property
    def is_drawn(self) -> bool:
        return self.key in RUN.get().parameters

    @property
    def drawn(self) -> Self:
        """As this run drew it."""
        return RUN.get().parameters[self.key][0] if self.is_drawn else self

    @property
    def shown(self) -> Any:
        """What its control shows."""
        return RUN.get().parameters[self.key][1]

    @property
    def value(self) -> Any:
        """What the estimator is given."""
        return self.to_argument(self.shown)

    def to_argument(self, shown: Any) -> Any:
        return shown

    def to_shown(self, argument: Any) -> Any:
        return argument

    def parse(self, raw: Any) -> Any:
        """A link's value as its control would show it; ValueError if that does not allow it."""
        raise NotImplementedError

    def _control(self) -> Any:
        raise NotImplementedError

    @property
    def _common(self) -> dict[str, Any]:
        return {"help": self.help, "disabled": self.disabled, "per_data": self.per_data}


@dataclass(frozen=True)
class Slider(Parameter):
    """As `widgets.slider`. Good settings tries those values of `grid` that are within its range."""

    low: float
    high: float
    default: float
    _: KW_ONLY
    step: float | None = None
    log: bool = False
    with_zero: bool = False
    stops: Sequence[float] | None = None
    grid: Sequence[float] = ()
    percent: bool = False  # the estimator takes a share

    def to_argument(self, shown: float) -> float:
        return shown / 100 if self.percent else shown

    def to_shown(self, argument: float) -> float:
        return round(100 * argument) if self.percent else argument

    def parse(self, raw: Any) -> float:
        return widgets.parse_number(raw, self.low, self.high, self.stops, self.with_zero)

    def _control(self) -> float:
        scale: dict[str, Any] = {"step": self.step, "log": self.log, "stops": self.stops}
        ends: tuple[float, float, float] = self.low, self.high, self.default
        scale |= {"with_zero": self.with_zero, **self._common}
        return widgets.slider(self.key, self.label, *ends, **scale)


@dataclass(frozen=True)
class Choice(Parameter):
    """As `widgets.choice`."""

    options: Mapping[str, str] | Sequence[str]
    default: str | None = None
    buttons: bool = True

    def parse(self, raw: Any) -> str:
        if raw not in self.options:
            raise ValueError(raw)
        return raw

    def _control(self) -> str:
        return widgets.choice(
            self.key, self.label, self.options, self.default, buttons=self.buttons, **self._common
        )


@dataclass(frozen=True)
class Switch(Parameter):
    """As `widgets.toggle`."""

    default: bool = False

    def parse(self, raw: Any) -> bool:
        return widgets.parse_switch(raw)

    def _control(self) -> bool:
        return widgets.toggle(self.key, self.label, self.default, **self._common)
