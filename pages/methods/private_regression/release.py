"""The Real release view: a form, and a button that spends what it says, once."""

import hashlib
import time
from dataclasses import dataclass

import numpy as np
import streamlit as st

from pages import kit
from pages.kit.page.layout import Stage
from pages.kit.server.output import region
from pages.kit.server.run import RUN
from pages.methods.private_regression.bounds import check_order, typed_bounds
from pages.methods.private_regression.declaration import MAX_INPUTS
from pages.methods.private_regression.ledger import Entry, Ledger, show_ledger, visit_ledger
from pages.methods.private_regression.release_source import Source, choose_source, file_stamp
from regcore import InputError, private_release
from regcore.privacy.bounds import Bounds
from regcore.privacy.declared_file import numbered
from regcore.privacy.margins import least_spread
from regcore.tables.table import counted, quoted

_LEAST_EPSILON, _MOST_EPSILON = 0.001, 10.0
_DOUBLE_CLICK = 0.7  # seconds
_TERMS = """
**What is promised.** Replacing one row changes the chance of any result by a factor of at most
exp(ε). The mechanism is tight noise: exact integers from the OpenDP library, with no seed.

**What it rests on.** The columns, the bounds and ε must come from public knowledge, not from this
table or a simulation of it. The number of rows counts as public. Budgets add up over releases, and
over rows if a person has several. Whoever runs this server is trusted with the file, so run the
app on your own computer if that matters.

**No row is dropped.** A value beyond a bound counts as that bound. Anything but a plain number,
such as a gap, a word or `$1,200`, counts as the middle of its bounds. You will not be told how
often either happened. Code categories as columns of 0 and 1 beforehand.

**What ± means.** At least 95 times in 100, least squares without the noise, on the table as just
described, lies within it. It is worked out from the noisy sums, so it costs no budget. It does not
include sampling error, or what clipping and gaps have done to the fit. If it is infinite, do not
repeat the same release until it is finite: that one would most likely be wrong.
"""


@dataclass(frozen=True)
class _Form:
    """What has been typed so far, for each input and, last, the target."""

    source: Source
    names: list[str]
    published: list[str]
    bounds: Bounds  # NaN where there is none yet
    epsilon: float | None

    @property
    def bounded(self) -> bool:
        return not np.isnan(np.r_[self.bounds.low, self.bounds.high]).any()

    @property
    def missing(self) -> list[str]:
        steps = {
            "confirm the format": self.source.confirmed,
            "type a number for every bound": self.bounded,
            "type ε": self.epsilon is not None,
        }
        return [step for step, done in steps.items() if not done]

    @property
    def digest(self) -> str:
        ends = self.bounds.low.tolist(), self.bounds.high.tolist()
        typed = self.source.stamp, self.names, self.published, ends, self.epsilon
        return hashlib.sha256(repr(typed).encode()).hexdigest()[:16]


def show(stage: Stage) -> None:
    """The form, the button and the budget."""
    RUN.get().confidential = "A real release is never exported as a file. Download its ledger."
    ledger = visit_ledger()
    with stage.numbers:
        budget = region("ledger")
    try:
        with stage.controls:
            source = choose_source()
            names = _choose_columns(source)
        with stage.picture:
            _show_form(source, names, ledger)
    finally:
        with stage.picture:
            kit.prose(_TERMS)
        with budget:
            show_ledger(ledger, file_stamp())
        RUN.get().pinnable = False  # there is no picture to keep


def _choose_columns(source: Source) -> list[str]:
    names = source.names
    target = kit.choice("release_y", "Target (y)", names, names[-1], per_data=True)
    others = [name for name in names if name != target]
    # Only a look at the rows could tell a measurement from an identifier.
    usual = others[:1] if source.practice else []
    inputs = kit.choices("release_x", "Inputs (x)", others, usual, per_data=True)
    if len(inputs) > MAX_INPUTS:
        raise InputError(f"Choose at most {MAX_INPUTS} columns as inputs.")
    return [*inputs, target]


def _show_form(source: Source, names: list[str], ledger: Ledger) -> None:
    if len(names) < 2:
        kit.notice("Choose the target and the inputs. Each must be a column of numbers.")
        return
    kit.notice(
        "This table is public, so this is practice. The steps and the noise are the real ones."
        if source.practice
        else "Each press draws one result that may be published, and spends its ε for good.",
        "info" if source.practice else "caution",
    )
    made = ledger.entries()
    turn = len(made)
    published, bounds = _describe_columns(source, names)
    epsilon = kit.number(
        # Each real release has a box of its own, so one typed ε can never be spent twice.
        "spend" if source.practice else f"spend {turn}",
        f"ε to spend, from {_LEAST_EPSILON:g} to {_MOST_EPSILON:g}",
        None,
        low=_LEAST_EPSILON,
        high=_MOST_EPSILON,
        live=True,
    )
    check_order(names, bounds.low.tolist(), bounds.high.tolist())
    if twice := [name for name in published if [*published, "intercept"].count(name) > 1]:
        raise InputError(f"Two terms would be published as {quoted(twice[0])}. Rename one.")
    form = _Form(source, names, published, bounds, epsilon)
    if _pressed(form, turn):
        # Streamlit can end a run only at an `st` call, so a release once begun is finished.
        with st.spinner(f"Reading {counted(source.n_rows, 'row')}…"):
            ledger.spend(turn, lambda: _released(form))
        st.rerun()
    _show_status(form, made)
    _show_advice(form)


def _describe_columns(source: Source, names: list[str]) -> tuple[list[str], Bounds]:
    """The name under which each column is published, which is never the file's, and its bounds."""
    kit.prose(
        "**Bounds.** For each input and, last, the target, type a range that nearly everyone "
        "falls in, without looking at the data. Wide ranges cost far more than a few clipped rows."
    )
    if not source.practice:
        kit.caption("The file's column names are never published. Type the names to publish.")
    published, ends = [], []
    for name in names:
        place = source.names.index(name)
        tag = source.tags[place]
        boxes = st.columns(2 if source.practice else 3)
        ends.append(typed_bounds(boxes[:2], "", name, tag))
        if source.practice:
            published.append(name)
        else:
            with boxes[2]:
                typed = kit.words(
                    f"name_{tag}", f"{kit.code(name)} published as", placeholder=numbered(place)
                )
            published.append(typed or numbered(place))
    return published, Bounds(*np.array(ends, float).T)


@dataclass
class _Presses:
    """What is known of the clicks on any of the form's buttons, present or past."""

    waiting: int | None = None  # the turn of one that no run has answered
    last: tuple[str, float] = ("", 0.0)  # the form that the last one met, and when

    def note(self, turn: int) -> None:
        self.waiting = turn


@kit.at_rest
def _pressed(form: _Form, turn: int) -> bool:
    """Whether the button was pressed, by a first click, while it stood for exactly this form."""
    presses = kit.page_memory("presses", _Presses())
    # A press on the button of another form, or of a release already made, does not reach this key.
    pressed = kit.button(
        f"release-{turn}-{form.digest}",
        "Release" if form.epsilon is None else f"Release, and spend ε = {form.epsilon:.15g}",
        type="primary",
        icon=":material/lock:",
        disabled=bool(form.missing),
        on_click=presses.note,
        args=(turn,),
    )
    clicked, presses.waiting = presses.waiting, None
    if clicked is None:
        return False
    (digest, then), now = presses.last, time.monotonic()
    presses.last = form.digest, now
    if pressed and not form.missing and (digest != form.digest or now - then > _DOUBLE_CLICK):
        return True
    if clicked == turn:
        why = "That was a double click" if pressed else "The form changed as you pressed"
        kit.notice(f"{why}, so it spent nothing. Check the form and press again.", "caution")
    return False


def _released(form: _Form) -> Entry:
    assert form.epsilon is not None
    source, low, high = form.source, form.bounds.low, form.bounds.high
    bounds = {"bounds_X": (low[:-1], high[:-1]), "bounds_y": (low[-1], high[-1])}
    Z = source.read(form.names)
    release = private_release(Z[:, :-1], Z[:, -1], epsilon=form.epsilon, **bounds)
    origin = source.label, source.stamp, source.n_rows, source.practice
    return Entry(release, form.published, form.bounds, *origin)


def _show_status(form: _Form, made: list[Entry]) -> None:
    """Beside the button, as the results may be out of sight."""
    numbers = [k for k, entry in enumerate(made, start=1) if entry.stamp == form.source.stamp]
    if numbers:
        kit.verdict(
            f"Release {numbers[-1]} is made, and spent ε = "
            f"{made[numbers[-1] - 1].release.epsilon:.15g}. It is shown under “Budget spent”."
        )
    if form.missing:
        start = "For another release" if numbers else "Still to do"
        kit.caption(f"{start}: {', '.join(form.missing)}.")
    else:
        kit.caption("Another press would spend more." if numbers else "Not released yet.")


def _show_advice(form: _Form) -> None:
    """What would be published, and what the budget can buy, judged by public facts alone."""
    if form.epsilon is None or not form.bounded:
        return
    unnamed = [
        f"{name} as {quoted(published)}"
        for name, published in zip(form.names, form.published, strict=True)
        if published == numbered(form.source.names.index(name))
    ]
    if unnamed and form.names != form.published:
        kit.caption(f"Without a typed name, it will publish {', '.join(unnamed)}.")
    inputs, n_rows = form.names[:-1], form.source.n_rows
    share = least_spread(n_rows, len(inputs), form.epsilon)
    if share >= 0.5:  # no column can spread further than half its width
        kit.notice(
            f"With {counted(n_rows, 'row')} and this ε, the noise will hide every coefficient. "
            "It takes more rows, fewer inputs or a larger ε.",
            "caution",
        )
        return
    least = 2 * form.bounds.reach[:-1] * share
    needs = (f"{kit.roughly(sd, 2)} for {name}" for name, sd in zip(inputs, least, strict=True))
    kit.notice(
        f"Before you spend: with {counted(n_rows, 'row')} and this ε, the noise will hide the fit "
        f"unless the inputs' standard deviations are well above {'; '.join(needs)}."
    )
