"""The simulation's controls, top to bottom."""

from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages import kit
from pages.methods.private_regression.problem import EPSILONS, LABELS, RIDGED, SHARES, Problem, Rows
from pages.methods.private_regression.sources import (
    MAX_INPUTS,
    SOURCES,
    USUAL_ROWS,
    check_order,
    typed_bounds,
)
from regcore.base.validation import Array
from regcore.privacy import datasets, experiments
from regcore.privacy.bounds import Bounds
from regcore.privacy.experiments import Simulation, Spread
from regcore.privacy.mechanisms import Mechanism
from regcore.tables import columns

_MECHANISMS = LABELS | {
    "diff_lr": "Diff-LR (the paper's)",
    "tight": "Tight (used for releases)",
    "adassp": "AdaSSP (a weaker promise)",
}
_FEWEST_ROWS, _MAX_ROWS, _MAX_CELLS, _FRESH_ROWS = 50, 100_000, 1_000_000, 5000


@dataclass(frozen=True)
class _Table:
    names: list[str]
    rows: Rows
    bounds: Bounds
    truth: Array | None = None
    remark: str = ""


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(
        SOURCES,
        wanted="It needs two or more columns of numbers. A simulation shows the rows, so take a "
        "confidential file to Real release instead.",
    )
    name = kit.choice("mechanism", "Mechanism", _MECHANISMS)
    epsilon = kit.slider(
        "epsilon",
        "ε, privacy budget",
        *EPSILONS,
        0.3,
        log=True,
        help="Smaller is more private: one row can change the chance of any result by a factor "
        "of at most exp(ε).",
    )
    share = kit.slider(
        "share",
        "ε₁/ε, budget share",
        *SHARES,
        0.75,
        step=0.01,
        help="What Diff-LR spends on the sums XᵀX. The rest goes to Xᵀy.",
        disabled="" if name == "diff_lr" else "Only Diff-LR splits its budget.",
    )
    rows_place = st.container()
    seed = kit.new_sample("New sample" if source.generated else "New noise")
    table = _generated(source, rows_place, seed) if source.generated else _real(source, rows_place)

    with st.expander("More options"):
        inputs = table.names[:-1]
        drawn = (
            kit.choice("along", "Draw along", inputs, per_data=True) if inputs[1:] else inputs[0]
        )
        ridge = kit.slider(
            "ridge",
            "Ridge, in sds of the noise",
            0.0,
            8.0,
            4.0,
            step=0.1,
            help="Added to the diagonal of the noisy XᵀX. It steadies the fit, and flattens it.",
            disabled="" if name in RIDGED else "This one sets its own repair.",
        )
        width = kit.slider(
            "width",
            "Width of the bounds, times",
            1.0,
            4.0,
            1.0,
            step=0.05,
            help="Noise must hide the most extreme row that the bounds allow.",
        )
    rows = table.rows
    Z = rows.Z.take(rows.fitted, axis=0)
    return Problem(
        names=table.names,
        rows=rows,
        Z=Z,
        simulation=Simulation.of(Z, table.bounds.widened(width), seed),
        held_out=Spread.of(rows.Z.take(rows.held_out, axis=0)),
        truth=table.truth,
        chosen=Mechanism(name, share, ridge),
        epsilon=epsilon,
        drawn_input=inputs.index(drawn),
        remark=table.remark,
    )


def _rows(place: DeltaGenerator, most: int, usual: int) -> int:
    with place:
        return kit.slider(
            "n",
            "n, rows",
            min(_FEWEST_ROWS, most),
            most,
            usual,
            log=True,
            help="The noise stays the same size while the sums grow with the rows.",
            per_data=True,
        )


def _generated(source: kit.Data, rows_place: DeltaGenerator, seed: int) -> _Table:
    population = datasets.POPULATIONS[source.key]
    n_rows = _rows(rows_place, _MAX_ROWS, USUAL_ROWS[source.key])
    Z = population.draw(_FRESH_ROWS + n_rows, seed)
    every = np.arange(len(Z))
    rows = Rows(Z, every + 1, every[_FRESH_ROWS:], every[:_FRESH_ROWS])
    return _Table(list(population.names), rows, population.bounds, population.truth)


def _real(source: kit.Data, rows_place: DeltaGenerator) -> _Table:
    *usual_inputs, usual_target = datasets.RAND_UPPER_BOUNDS
    usual = None if source.uploaded else (usual_inputs, usual_target)
    with st.expander("Columns", expanded=source.uploaded):
        inputs, target = kit.inputs_and_target(source.frame, usual, guessed=9, limit=MAX_INPUTS)
    names = [*inputs, target]
    complete = columns.numeric_rows(source.frame, names)
    Z, limit = complete.values, min(_MAX_ROWS, _MAX_CELLS // len(names))
    fitted, held_out = experiments.held_out_split(len(Z), limit)
    n_rows = _rows(rows_place, len(fitted), len(fitted))

    remarks = [complete.describe_gaps()]
    if len(fitted) + len(held_out) < len(Z):
        remarks.append(
            f"The simulation fits at most {limit:,} of the {len(Z):,} rows. A release uses them "
            "all, and so is more accurate."
        )
    if source.uploaded:
        bounds, all_typed = _bounds_of_upload(names, Z)
        if not all_typed:
            remarks.append(
                "Bounds that you have not typed are the data's own extremes. That is too "
                "hopeful: a release may not look at them."
            )
    else:
        bounds = datasets.rand_bounds(names)
    rows = Rows(Z, complete.row_numbers, fitted[:n_rows], held_out)
    return _Table(names, rows, bounds, remark=" ".join(remarks).strip())


def _bounds_of_upload(names: list[str], Z: Array) -> tuple[Bounds, bool]:
    seen = experiments.observed_range(Z)
    ends = np.column_stack([seen.low, seen.high])
    with st.expander("Bounds"):
        hints = [[f"If empty, {end:.10g}." for end in pair] for pair in ends]
        boxes = [
            typed_bounds(st.columns(2), "try_", name, name, hint)
            for name, hint in zip(names, hints, strict=True)
        ]
    typed = np.array(boxes, float)
    low, high = np.where(np.isnan(typed), ends, typed).T
    check_order(names, low, high)
    return Bounds(low, high), not np.isnan(typed).any()
