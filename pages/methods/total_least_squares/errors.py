"""The controls that say how large the errors of each column are, and how that is stated."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pages import kit
from pages.methods.total_least_squares.declaration import CORRELATION, PROPORTIONAL, RATIO
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.names import unit_of
from regcore.data.pairing import CONVENTIONS, RELATIVE, Pairing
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
    def arguments(self) -> tuple[list[float | str], list[str], float | str]:
        """For `errors_at`."""
        return self.sds, self.stated_as, self.correlation


def errors_at(frame: Any, design: Any, sds: list, stated_as: list, correlation: Any) -> dict:
    """Arguments for `fit`. Each uncertainty and the correlation is a number, or a column's name."""
    to_sd = {
        "sd": lambda u, value: u,
        "2sd": lambda u, value: u / 2,
        "95": lambda u, value: u / 1.96,
        "percent": lambda u, value: u / 100 * np.abs(value),
        "2percent": lambda u, value: u / 200 * np.abs(value),
        "fraction": lambda u, value: u * np.abs(value),
        "variance": lambda u, value: u**0.5,
        "weight": lambda u, value: u**-0.5,
    }
    *given, corr = (
        np.asarray(frame[e].loc[design.rows - 1] if isinstance(e, str) else [e], float)
        for e in (*sds, correlation)
    )
    each = zip(stated_as, given, (*design.X.T, design.y), strict=True)
    table = np.column_stack(np.broadcast_arrays(*(to_sd[how](u, v) for how, u, v in each), corr))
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
        return AssumedErrors(ratio, plain, stated=False, proportional=grows)

    sds: list[float | str] = []
    stated_as: list[str] = []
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
        else:
            whose = kit.code(sd) if isinstance(sd, str) else f"The value for {kit.code(name)}"
            label = f"{whose} is stated as"
            stated_as.append(kit.choice(key, label, CONVENTIONS, suggested, per_data=True))
        sds.append(sd)
    if missing := [quoted(name) for name, sd in zip(names, sds, strict=True) if sd is None]:
        kit.notice("Type each uncertainty. Until then the fit assumes equal errors.")
        waiting = f"Equal errors are assumed, as there is no uncertainty for {listed(missing)}."
        return AssumedErrors([1.0] * len(names), plain, stated=False, described=(waiting,))

    correlation: float | str = 0.0
    if len(names) == 2:
        column = _correlation_column(source.columns, names, spare) if mode == "columns" else _NONE
        correlation = CORRELATION.draw() if column == _NONE else column
    told = _described(names, sds, stated_as, correlation, pairing) if source.uploaded else ()
    return AssumedErrors(sds, stated_as, correlation, described=told)


def _correlation_column(columns: Columns, names: list[str], spare: list[str]) -> str:
    if not (usable := kit.derived(_within_one, columns, spare)):
        return _NONE
    options = {_NONE: "One value"} | {name: name for name in usable}
    pairing = columns.pairing
    suits = pairing.correlation in usable and set(names) >= set([*pairing.stated][:2])
    guess = pairing.correlation if suits else None
    return kit.choice("corr_from", CORRELATION.label, options, guess, per_data=True)


def _within_one(columns: Columns, names: list[str]) -> list[str]:
    return [name for name in names if columns.frame[name].abs().max() <= 1]


def _described(
    names: list[str], sds: list, stated_as: list[str], correlation: float | str, pairing: Pairing
) -> tuple[str, ...]:
    pairs, doubts = [], []
    for name, sd, how in zip(names, sds, stated_as, strict=True):
        entry = quoted(sd) if isinstance(sd, str) else f"{sd:.10g}"
        pairs.append(f"{quoted(name)} ± {entry} ({CONVENTIONS[how]})")
        if not isinstance(sd, str):
            continue
        if (guess := pairing.stated.get(name)) and guess.column == sd and not guess.by_name:
            doubts.append("Columns were paired by where they stand.")
        units = {unit_of(name), pairing.unit_of(sd)}
        if len(units - {""}) == 2 and how not in {*RELATIVE, "variance", "weight"}:
            doubts.append(
                f"{quoted(sd)} names another unit than {quoted(name)}; none is converted."
            )
    if isinstance(correlation, str):
        pairs.append(f"their correlation in {quoted(correlation)}")
    elif len(names) == 2:
        pairs.append(f"their correlation {correlation:g}" if correlation else "uncorrelated")
    return f"Assumed: {'; '.join(pairs)}.", *dict.fromkeys(doubts)
