"""The two practical questions: which columns matter, and which rows look wrong."""

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.problem import METHOD, PLAIN, Fits, Problem
from regcore.base.validation import Array
from regcore.sparse.scaled_fit import WRONG_BEYOND
from regcore.tables.table import counted

_FITS: list[tuple[fig.Role, str]] = [("method", METHOD), ("baseline", PLAIN)]
_MIN_BARS, _MAX_BARS = 8, 15
_MAX_MAPPED, _MAX_LISTED, _LONGEST_LABEL = 150, 500, 32


def show_columns(problem: Problem, fits: Fits) -> None:
    """The strongest columns by name, and the slopes of those kept."""
    both = np.array(fits.final_strengths)
    shown = _strongest_first(fits)[: np.clip(both.any(axis=0).sum(), _MIN_BARS, _MAX_BARS)]
    places = np.arange(len(shown))
    traces = [
        fig.bars(strengths[shown], places, role, name, orientation="h", hoverinfo="x")
        for (role, name), strengths in zip(_FITS, both, strict=True)
    ]
    labels = [fig.plain(problem.design.inputs[j][:_LONGEST_LABEL]) for j in shown]
    y = fig.axis("", (len(shown) - 0.5, -0.5), tickvals=places, ticktext=labels, zeroline=False)
    x = fig.axis("strength |w|: sds of the targets per sd of the column", rangemode="tozero")
    bars, slopes = st.columns(2, gap="large")
    with bars:
        kit.chart("columns", fig.figure(traces, x, y), "The strongest columns", height=420)
    with slopes:
        n_columns = len(problem.design.inputs)
        kit.verdict(f"Self-pacing keeps {len(fits.kept)} of {counted(n_columns, 'column')}.")
        if not kit.in_frame():
            st.dataframe(slope_table(fits), hide_index=True, alt="The slopes of the columns kept")
        kit.caption(
            "Slopes are in the data's own units, and the penalty shrinks them towards zero. Of "
            "columns that carry the same information, one may stand in for the others."
        )


def show_rows(problem: Problem, fits: Fits) -> None:
    """The rows that the fit misses by far, and when each row was admitted."""
    listing, entering = st.columns(2, gap="large")
    with listing:
        wrong, n_out = fits.wrong_rows, int(np.sum(fits.weights == 0))
        found = f"{len(wrong):,} of {len(fits.weights):,}" if len(wrong) else "None of the"
        kit.verdict(
            f"{found} rows miss{'es' * (len(wrong) == 1)} the fit by more than {WRONG_BEYOND:g} "
            f"robust standard deviations. The last stage left out {n_out:,}."
        )
        listed = wrong[:_MAX_LISTED] if len(wrong) else np.argsort(-fits.surprises.max(axis=1))[:5]
        st.dataframe(row_table(fits, listed), hide_index=True, alt="The rows that fit worst")
        kit.caption(
            f"These are the {len(listed):,} worst. A row can be left out and yet be sound, because "
            "the age admits a set share. A large miss is a reason to check a row, not proof: the "
            "relation may be curved, or the row a true extreme."
        )
    with entering:
        kit.chart(
            "entering",
            _entering(problem, fits),
            "Each row's weight at each stage",
            title="Which rows enter when",
        )
        kit.caption("Each strip is a row, filled while it is admitted. A row can drop out again.")


def _entering(problem: Problem, fits: Fits) -> fig.Figure:
    weights = np.array([stage.weights for stage in fits.paced.model.history_])
    order = np.lexsort((fits.paced.model.losses_, -weights.sum(axis=0), weights[-1] == 0))
    ranks = kit.thinned(len(order), _MAX_MAPPED)
    rows, stages = order[ranks], np.arange(1, len(weights) + 1)
    x = 100 * (np.arange(len(rows)) + 0.5) / len(rows)
    traces = [fig.heatmap(weights[:, rows].round(2), (0, 1), x=x, y=stages, ygap=2)]
    if (planted := problem.planted[problem.fitted_rows][rows]).any():
        above = np.full(planted.sum(), len(weights) + 0.75)
        traces.append(
            fig.dots(x[planted], above, "alert", "True outlier", size=6, symbol="circle-open")
        )
    y = fig.axis("stage", (0.5, len(weights) + 1), tickvals=stages, showgrid=False)
    return fig.figure(
        traces, fig.axis("rows, by time spent admitted (%)", (0, 100), showgrid=False), y
    )


def column_table(fits: Fits) -> pd.DataFrame:
    """Every column's strength in both fits, strongest first."""
    ours, theirs = fits.final_strengths
    table = pd.DataFrame({"column": fits.problem.design.inputs, METHOD: ours, PLAIN: theirs})
    return table.iloc[_strongest_first(fits)]


def _strongest_first(fits: Fits) -> Array:
    ours, theirs = fits.final_strengths
    return np.lexsort((-theirs, -ours))


def slope_table(fits: Fits) -> pd.DataFrame:
    """The self-paced linear model, in the data's units."""
    design, fit = fits.problem.design, fits.paced
    strengths = np.linalg.norm(fit.model.selector_coef_, axis=0)
    kept = np.argsort(-strengths)[: np.count_nonzero(strengths)]
    table = pd.DataFrame(np.vstack([fit.coef.T[kept], fit.intercept]), columns=design.targets)
    term = "term" if "term" not in design.targets else "term of the model"
    table.insert(0, term, [*(design.features[j] for j in kept), "(intercept)"])
    return table


def row_table(fits: Fits, rows: Array) -> pd.DataFrame:
    """For each of `rows`, the target that it misses most."""
    design, worst = fits.problem.design, fits.surprises[rows].argmax(axis=1)
    named = {} if design.row_names is None else {"name": design.row_names.to_numpy()[rows]}
    return pd.DataFrame(
        {
            "row": design.row_numbers[rows],
            **named,
            "target": np.array(design.targets)[worst],
            "value": design.Y[rows, worst],
            "expected": fits.expected[rows, worst],
            "miss (sds)": fits.surprises[rows, worst].round(1),
            "weight": fits.weights[rows].round(3),
        }
    )
