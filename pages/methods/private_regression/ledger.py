"""The releases of this visit: what they have spent, and how they are shown and taken away."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pages import kit
from regcore.base.validation import Array
from regcore.privacy.bounds import Bounds
from regcore.privacy.margins import LEVEL
from regcore.privacy.release import Release
from regcore.tables.table import counted

_OWN = kit.Who("own", "On your files", "method")
_PRACTICE = kit.Who("practice", "In practice", "faint")


@dataclass(frozen=True)
class Entry:
    """A release and the public choices behind it. It holds no cell of the table."""

    release: Release
    names: list[str]  # as they are published
    bounds: Bounds
    label: str  # of the table; on screen only
    stamp: str
    n_rows: int
    practice: bool  # on one of the app's own public tables

    @property
    def coefficients(self) -> Array:
        return np.r_[self.release.intercept_, self.release.coef_]

    @property
    def margins(self) -> Array:
        return np.r_[self.release.intercept_margin_, self.release.coef_margin_]

    @property
    def spans_zero(self) -> Array:
        return self.margins >= np.abs(self.coefficients)

    def table(self, number: int) -> pd.DataFrame:
        warnings = np.where(self.spans_zero, "the noise hides its sign", "")
        warnings = np.where(np.isinf(self.margins), "do not use: the noise hides it", warnings)
        return pd.DataFrame(
            {
                "release": number,
                "epsilon": self.release.epsilon,
                "role": ["intercept", *["input"] * len(self.release.coef_), "target"],
                "column": ["", *self.names],
                "coefficient": np.r_[self.coefficients, np.nan],
                "lower bound": np.r_[np.nan, self.bounds.low],
                "upper bound": np.r_[np.nan, self.bounds.high],
                f"{LEVEL:.0%} margin for the noise": np.r_[self.margins, np.nan],
                "warning": [*warnings, ""],
                "rows": self.n_rows,
                "data": f"practice: {self.label}" if self.practice else "private",
            }
        )


class Ledger:
    """A second click starts a run beside the first, so both go through one lock."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._lock = threading.Lock()

    def entries(self) -> list[Entry]:
        """The releases so far, once any that is under way has ended."""
        with self._lock:
            return list(self._entries)

    def spend(self, turn: int, release: Callable[[], Entry]) -> None:
        """Make the release that follows the first `turn`, unless it has been made."""
        with self._lock:
            if len(self._entries) == turn:
                self._entries.append(release())


def visit_ledger() -> Ledger:
    """Kept outside the scene, so that no link, reset or new file clears it."""
    return kit.page_memory("ledger", Ledger())


def show_ledger(ledger: Ledger, file_stamp: str | None) -> None:
    """The budget spent, and each release, newest first."""
    made = ledger.entries()
    spent = {_OWN: sum(entry.release.epsilon for entry in made if not entry.practice)}
    if practised := [entry.release.epsilon for entry in made if entry.practice]:
        spent[_PRACTICE] = sum(practised)
    written = "ε = {:.12g}".format
    kit.numbers(kit.Card("spent", "Budget spent", spent, "counting this visit only", written))
    if not made:
        kit.caption("Nothing has been released. Reloading the page forgets what was spent.")
        return
    kit.caption("Keep your own total: reloading the page forgets the releases and their budget.")
    for number, entry in reversed(list(enumerate(made, start=1))):
        _show_entry(number, entry, file_stamp)


def _show_entry(number: int, entry: Entry, file_stamp: str | None) -> None:
    origin = entry.label
    if entry.practice:
        origin = f"practice on {origin}"
    elif not (file_stamp and entry.stamp.startswith(file_stamp)):
        origin = f"your earlier file {origin}"
    terms = ["intercept", *entry.names[:-1]]
    lines = {
        kit.Who(f"term{k}", term, "method"): kit.Estimate(entry.coefficients[k], entry.margins[k])
        for k, term in enumerate(terms)
    }
    remark = (
        f"ε = {entry.release.epsilon:.15g}; {origin}, {counted(entry.n_rows, 'row')}; "
        f"± is the noise, at {LEVEL:.0%}"
    )
    kit.numbers(kit.Card(f"release{number}", f"Release {number}: {entry.names[-1]}", lines, remark))
    if hidden := _those(terms[1:], entry.release.unidentified_):
        kit.notice(
            f"Do not use these coefficients. The noise hides how {hidden} varied, so any of them "
            "could be far off. Either the bounds are too wide for this ε and this many rows, or "
            "such a column is constant, repeats another input, or was not read as numbers.",
            "caution",
        )
    elif unsure := _those(terms, entry.spans_zero):
        warning = f"The ± spans zero for {unsure}: even the sign may be wrong."
        if entry.spans_zero[1:].all() and not entry.practice:
            warning += " A target that was not read as numbers looks like this too."
        kit.notice(warning, "caution")
    kit.download_table(
        f"private_release_{number}", f"Download release {number}", lambda: entry.table(number)
    )


def _those(names: list[str], chosen: Array) -> str:
    picked = [name for name, is_one in zip(names, chosen, strict=True) if is_one]
    return " and ".join(filter(None, [", ".join(picked[:-1]), *picked[-1:]]))
