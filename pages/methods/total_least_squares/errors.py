"""The controls that say how large the errors of each column are, and how that is stated."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pages import kit
from pages.methods.total_least_squares.declaration import CORRELATION, PROPORTIONAL, RATIO
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.names import scale_of, unit_of
from regcore.data.pairing import ABSOLUTE, CONVENTIONS, RELATIVE, Pairing, is_covariance
from regcore.data.roles import Columns
from regcore.lines.datasets import NoisyRelation
from regcore.tables.table import listed, quoted

_NONE = " "  # no column can have this name, as the reader trims names


@dataclass(frozen=True)
class AssumedErrors:
    """For each variable an uncertainty, and for a line a correlation: a number or a column."""

    sds: list[float | str]
    stated_as: list[str]  # keys of `CONVENTIONS`
    correlation: float | str = 0.0
    stated: bool = True  # they are real uncertainties, not only a ratio
    proportional: bool = False
    described: tuple[str, ...] = ()  # what was assumed, in sentences
    factors: tuple[float, ...] = ()  # by which the uncertainties are multiplied; 1 if not given

    @property
    def columns(self) -> list[str]:
        return [entry for entry in (*self.sds, self.correlation) if isinstance(entry, str)]

    @property
    def by_point(self) -> bool:
        return bool(self.columns or RELATIVE.intersection(self.stated_as))

    @property
    def constant(self) -> bool:
        return not (self.by_point or self.proportional)

    @property
    def from_covariance(self) -> bool:
        return isinstance(self.correlation, str) and is_covariance(self.correlation)

    @property
    def arguments(self) -> tuple[list[float | str], list[str], float | str, list[float], bool]:
        """For `errors_at`."""
        factors = [*self.factors] or [1.0] * len(self.sds)
        return self.sds, self.stated_as, self.correlation, factors, self.from_covariance


def errors_at(
    frame: Any,
    design: Any,
    sds: list,
    stated_as: list,
    correlation: Any,
    factors: list,
    is_covariance: bool,
) -> dict:
    """Arguments for `fit`. Each uncertainty and the correlation is a number, or a column's name."""
    to_sd = {
        "sd": lambda u, value: u,
        "2sd": lambda u, value: u / 2,
        "95": lambda u, value: u / 1.96,
        "percent": lambda u, value: u / 100 * np.abs(value),
        "2percent": lambda u, value: u / 200 * np.abs(value),
        "fraction": lambda u, value: u * np.abs(value),
        "2fraction": lambda u, value: u / 2 * np.abs(value),
        "variance": lambda u, value: u**0.5,
        "weight": lambda u, value: u**-0.5,
    }
    *given, corr = (
        np.asarray(frame[e].loc[design.rows - 1] if isinstance(e, str) else [e], float)
        for e in (*sds, correlation)
    )
    each = zip(stated_as, given, factors, (*design.X.T, design.y), strict=True)
    found = [to_sd[how](u * factor, value) for how, u, factor, value in each]
    if is_covariance:
        with np.errstate(divide="ignore", invalid="ignore"):
            corr = np.where(corr == 0, 0.0, corr / (found[0] * found[1]))
    table = np.column_stack(np.broadcast_arrays(*found, corr))
    xy_corr = table[:, -1:].repeat(len(sds) - 1, axis=1)
    return {"x_sd": table[:, :-2], "y_sd": table[:, -2], "xy_corr": xy_corr}


def check_columns(errors: AssumedErrors, frame: Any, rows: Array) -> None:
    """Refuse what no uncertainty can be, naming its rows."""
    for entry, how in zip(errors.sds, errors.stated_as, strict=True):
        if not isinstance(entry, str):
            if how == "weight" and not entry:
                raise InputError("A weight of 0 would mean an infinite error. Type a larger one.")
            continue
        values = frame[entry].loc[rows - 1].to_numpy(float)
        if len(faulty := rows[values <= 0 if how == "weight" else values < 0]):
            fault = "a weight of 0 or less" if how == "weight" else "a negative uncertainty"
            raise InputError(
                f"{quoted(entry)} has {fault} in row {listed([*faulty])}. "
                "Leave those rows out, or choose another column."
            )


def check_points(errors: AssumedErrors, stated: dict, rows: Array) -> None:
    """Refuse errors that would give a point an infinite weight, naming its row."""
    if not errors.by_point:
        return
    exact = ~stated["x_sd"].any(axis=1) & (stated["y_sd"] == 0)
    if len(faulty := rows[np.broadcast_to(exact, len(rows))]):
        raise InputError(
            f"Every uncertainty is 0 in row {listed([*faulty])}, so its weight would be infinite. "
            "Leave those rows out, or give them an uncertainty."
        )
    if isinstance(errors.correlation, str) and len(
        faulty := rows[np.abs(stated["xy_corr"][:, 0]) >= 1]
    ):
        raise InputError(
            f"{quoted(errors.correlation)} gives a correlation of ±1 or beyond in row "
            f"{listed([*faulty])}. If it was rounded to 1, write 0.999; or leave those rows out."
        )


def choose_errors(source: kit.Data, names: list[str], truth: NoisyRelation | None) -> AssumedErrors:
    """Draw the controls for the errors of the columns `names`, whose last is the target."""
    pairing = Pairing() if truth else source.columns.pairing
    spare = [] if truth else [name for name in source.columns.numeric if name not in names]
    guesses = {name: each.column for name, each in pairing.stated.items() if name in names}
    guesses = {name: column for name, column in guesses.items() if column in spare}
    modes = {"ratio": "A ratio", "typed": "Typed"}
    if spare and (source.uploaded or guesses):
        modes["columns"] = "Columns"
    why = (
        "A ratio of 1 is the paper's method. Another ratio, or one typed uncertainty per column, "
        "gives Deming regression. Uncertainties point by point give York's fit."
    )
    label, usual = "Errors that the fit assumes", "columns" if guesses else "ratio"
    mode = kit.choice("errors", label, modes, usual, buttons=True, help=why, per_data=True)
    plain = ["sd"] * len(names)
    if mode == "ratio":
        label = "Assumed σy / σx" if len(names) == 2 else "Assumed target / input error"
        ratio: list[float | str] = [*[1.0] * (len(names) - 1), RATIO.draw(label=label)]
        grows = not truth and len(names) == 2 and PROPORTIONAL.draw()
        told = (_proportional(names, RATIO.value),) if grows and source.uploaded else ()
        return AssumedErrors(ratio, plain, stated=False, proportional=grows, described=told)

    sds: list[float | str] = []
    stated_as: list[str] = []
    factors: list[float] = []
    for name in names:
        label, sd = f"Uncertainty of {kit.code(name)}", _NONE
        if mode == "columns":
            options = {_NONE: "One typed value"} | {other: other for other in spare}
            sd = kit.choice(f"sd_from:{name}", label, options, guesses.get(name), per_data=True)
        suggested = pairing.stated_as(sd, name)
        if sd == _NONE:
            known = (truth.y_sd if name == names[-1] else truth.x_sd) if truth else None
            sd = kit.number(f"sd:{name}", label, known, low=0, help="0 means exact.")
        # A column's convention is its own, and must not pass to a typed value.
        key = f"stated_as:{sd}" if isinstance(sd, str) else f"sd_as:{name}"
        if isinstance(sd, str) and sd in sds:
            stated_as.append(stated_as[sds.index(sd)])
            factors.append(factors[sds.index(sd)])
        else:
            whose = kit.code(sd) if isinstance(sd, str) else f"The value for {kit.code(name)}"
            label = f"{whose} is stated as"
            stated_as.append(kit.choice(key, label, CONVENTIONS, suggested, per_data=True))
            factors.append(_factor(sd, name, stated_as[-1], pairing) if isinstance(sd, str) else 1)
        sds.append(sd)
    if missing := [quoted(name) for name, sd in zip(names, sds, strict=True) if sd is None]:
        kit.notice("Type each uncertainty, or 0 if exact. Until then the fit assumes equal errors.")
        waiting = f"Equal errors are assumed, as there is no uncertainty for {listed(missing)}."
        return AssumedErrors([1.0] * len(names), plain, stated=False, described=(waiting,))

    correlation: float | str = 0.0
    if len(names) == 2:
        column = _correlation_column(source.columns, names, spare) if mode == "columns" else _NONE
        correlation = CORRELATION.draw() if column == _NONE else column
    errors = AssumedErrors(sds, stated_as, correlation, factors=tuple(factors))
    return replace(errors, described=_described(names, errors, pairing) if source.uploaded else ())


def _factor(column: str, name: str, how: str, pairing: Pairing) -> float:
    """Its box appears only for a column that may be on another scale than its variable."""
    usual = pairing.factor(column, name)
    scaled = scale_of(column) and not scale_of(name)
    if not (scaled or _doubt_about_scale(column, name, how, pairing)):
        return usual
    label, why = f"Multiply {kit.code(column)} by", "Such as 1e-6, if 12 stands for 0.000012."
    typed = kit.number(f"factor:{column}", label, usual, low=0, help=why)
    return usual if typed is None else typed


def _doubt_about_scale(column: str, name: str, how: str, pairing: Pairing) -> str:
    if how not in ABSOLUTE:
        return ""
    if len({unit_of(name), pairing.unit_of(column)} - {""}) == 2:
        return f"{quoted(column)} names another unit than {quoted(name)}: set its multiplier."
    if column in pairing.oversized:
        return f"{quoted(column)} exceeds the whole range of {quoted(name)}: check its scale."
    return ""


def _correlation_column(columns: Columns, names: list[str], spare: list[str]) -> str:
    if not (usable := kit.derived(_possible_correlations, columns, spare)):
        return _NONE
    options = {_NONE: "One value"} | {name: name for name in usable}
    pairing = columns.pairing
    suits = pairing.correlation in usable and set(names) >= set([*pairing.stated][:2])
    guess = pairing.correlation if suits else None
    return kit.choice("corr_from", CORRELATION.label, options, guess, per_data=True)


def _possible_correlations(columns: Columns, names: list[str]) -> list[str]:
    known = columns.pairing.correlation
    return [n for n in names if n == known or is_covariance(n) or columns.frame[n].abs().max() <= 1]


def _proportional(names: list[str], ratio: float) -> str:
    name, target = map(quoted, names)
    size = "the same in both" if ratio == 1 else f"in {target} {ratio:.4g} times those in {name}"
    return f"Assumed: errors in proportion to the value, {size}."


def _described(names: list[str], errors: AssumedErrors, pairing: Pairing) -> tuple[str, ...]:
    pairs, doubts, correlation = [], [], errors.correlation
    each = zip(names, errors.sds, errors.stated_as, errors.factors, strict=True)
    for name, sd, how, factor in each:
        entry = quoted(sd) if isinstance(sd, str) else f"{sd:.10g}"
        times = "" if factor == 1 else f" × {factor:.10g}"
        pairs.append(f"{quoted(name)} ± {entry}{times} ({CONVENTIONS[how]})")
        if not isinstance(sd, str):
            continue
        if (guess := pairing.stated.get(name)) and guess.column == sd and not guess.by_name:
            doubts.append("Columns were paired by where they stand.")
        if factor == 1 and (doubt := _doubt_about_scale(sd, name, how, pairing)):
            doubts.append(doubt)
    if isinstance(correlation, str):
        held = "covariance" if errors.from_covariance else "correlation"
        pairs.append(f"their {held} in {quoted(correlation)}")
    elif len(names) == 2:
        pairs.append(f"their correlation {correlation:g}" if correlation else "uncorrelated")
    return f"Assumed: {'; '.join(pairs)}.", *dict.fromkeys(doubts)
