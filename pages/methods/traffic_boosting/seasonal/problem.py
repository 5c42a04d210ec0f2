"""The Seasonal forecaster's controls, what they describe, and its test."""

import re
from dataclasses import dataclass, replace

import numpy as np

from pages import kit
from pages.kit.controls.grouping import Place
from pages.methods.traffic_boosting.choosing import Chosen
from pages.methods.traffic_boosting.problem import LAST, naives
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.clock import Clock
from regcore.tables.table import counted, quoted
from regcore.traffic.seasonal import blend
from regcore.traffic.seasonal.forecasting import MAX_HORIZON, USUAL_HORIZON, Period, cycles_of
from regcore.traffic.seasonal.rolling import BLEND, Rolling, roll

METHOD = kit.Who(BLEND, "Seasonal blend", "method")
_MOST = {"hour": 48, "day": 28, "week": 12, "month": 36, "year": 10, "step": 4032}


@dataclass(frozen=True)
class Outlook(Chosen):
    """A series, where it is split, and how far ahead it is forecast."""

    share: float
    horizon: int  # in steps
    reach: str  # the same, in the visitor's terms
    level: int  # per cent
    along: int  # per cent of the way through the origins
    period: Period  # as `forecast` takes it
    provenance: str  # of the cycles, in words

    @property
    def n_training(self) -> int:
        return round(self.share * len(self.values))

    def cycles(self, n_values: int) -> tuple[int, ...]:
        """As typed, or as found in the first `n_values`."""
        if self.period == "auto":
            return found_cycles(self, n_values)
        return cycles_of(self.values[:n_values], self.series.clock, self.period)

    def cycles_in_words(self, periods: tuple[int, ...]) -> str:
        names = self.series.clock.cycles
        each = [f"{p:,} steps (a {names[p]})" if p in names else f"{p:,} steps" for p in periods]
        return " and ".join(each) or "none"

    def members(self, fitted: blend.Blend) -> dict[str, kit.Who]:
        """Those of the blend, by key."""
        every = [
            kit.Who(blend.BOOSTER, "Boosted lines", "method"),
            kit.Who(blend.PROFILE, "Median profile" if fitted.periods else "Median", "rival"),
            *naives(fitted.periods, self.series.clock),
            LAST,
            kit.Who(blend.AR, f"Autoregression ({fitted.autoregression.order})", "rival2"),
        ]
        return {who.key: who for who in every}

    def baselines(self, trial: Rolling) -> list[kit.Who]:
        """The better seasonal naive forecast comes first, and is the one that is always drawn."""
        members = self.members(trial.blend)
        others = [members[key] for key in trial.baselines if key != trial.naive]
        return [replace(members[trial.naive], role="baseline"), *others]


def choose_outlook(chosen: Chosen, more: Place) -> Outlook:
    horizon, reach = _horizon(chosen)
    why = "The share of actual values that the band round the forecast should hold."
    level = kit.slider("level", "Interval (%)", 50, 99, 90, help=why)
    why = "Moves the origin, the time from which the drawn forecast is made. It changes no score."
    along = kit.slider("along", "Along the test part (%)", 0, 100, 0, help=why)
    share = kit.slider("train", "Share used for training", 0.2, 0.9, 0.75, step=0.05)
    with more:
        period = _typed_cycles()
    provenance = "found in the training part" if period == "auto" else "as typed"
    n_values, n_training = len(chosen.values), round(share * len(chosen.values))
    if period == "auto" and not found_cycles(chosen, n_training):
        # A cycle must be seen twice to be found, but once and a bit is enough to learn from.
        whole, known = found_cycles(chosen, n_values), np.isfinite(chosen.values[:n_training])
        if usable := [p for p in whole if known[p:].sum() >= max(p / 4, blend.FEWEST_VALUES // 2)]:
            period, provenance = usable, "found only with the test part's help"
    given = chosen.source, chosen.rows, chosen.series
    return Outlook(*given, share, horizon, reach, level, along, period, provenance)


def found_cycles(chosen: Chosen, n_values: int) -> tuple[int, ...]:
    """In the first `n_values`; none in a series too short to forecast."""
    values = chosen.values[:n_values]
    if np.isfinite(values).sum() < blend.FEWEST_VALUES:
        return ()
    return kit.remember(_found, values, chosen.series.clock)


def _found(values: Array, clock: Clock) -> tuple[int, ...]:
    return cycles_of(values, clock, "auto")


def tested(outlook: Outlook) -> Rolling:
    n_training, clock = outlook.n_training, outlook.series.clock
    periods = outlook.cycles(n_training)
    return kit.remember(_rolled, outlook.values, clock, n_training, periods, outlook.horizon)


def _rolled(
    values: Array, clock: Clock, n_training: int, periods: tuple[int, ...], horizon: int
) -> Rolling:
    with kit.progress("Forecasting") as bar:
        return roll(values, clock, n_training, periods, horizon, bar.update)


def _horizon(chosen: Chosen) -> tuple[int, str]:
    """In steps, and in words. It starts at a day, or at the next longer cycle of the calendar."""
    clock, longest = chosen.series.clock, min(len(chosen.values), MAX_HORIZON)
    spans = ("month", "year") if clock.unit == "M" else ("hour", "day", "week", "year")
    sizes = {span: size for span in spans if 0.99 < (size := clock.steps_in(span)) <= longest}
    if not any(size < 1.01 for size in sizes.values()):
        sizes = {"step": 1.0} | sizes
    cycles = (span for span in clock.cycles.values() if sizes.get(span, longest) <= longest / 4)
    unit = usual = next(cycles, next(iter(sizes)))
    if len(sizes) > 1:
        units = {span: f"{span.capitalize()}s" for span in sizes}
        unit = kit.choice("unit", "Look ahead by", units, usual, buttons=True, per_data=True)
    start = 1
    if sizes[unit] < 1.01:
        start = min(found_cycles(chosen, len(chosen.values)), default=USUAL_HORIZON)
    most = max(1, min(max(_MOST[unit], 2 * start), int(longest / sizes[unit])))
    # Each unit keeps its own count, as 24 hours should not turn into 24 weeks.
    count = kit.slider(
        f"{unit}s", f"Horizon ({unit}s)", 1, most, start, log=most > 200, per_data=True
    )
    return round(count * sizes[unit]), counted(count, unit)


def _typed_cycles() -> Period:
    why = "One or two lengths, such as 24 168, or “none”. Left empty, they are found for you."
    typed = kit.words("cycles", "Cycles, in steps", placeholder="As found", help=why)
    if typed.lower() in ("", "none"):
        return None if typed else "auto"
    # 2,016 is one length, and 24,168 is two, so a comma needs a space after it.
    if not re.fullmatch(r"[1-9][0-9]*([,;]? [1-9][0-9]*)*", typed):
        raise InputError(
            f"{quoted(typed)} cannot be read as cycles. Type whole numbers of steps with a space "
            "between them, such as 24 168, or empty the box."
        )
    return [int(length) for length in re.findall("[0-9]+", typed)]
