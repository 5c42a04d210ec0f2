"""The two practical questions: which columns matter, and which rows look wrong."""

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.declaration import PACED, PLAIN
from pages.methods.self_paced.picture import OUTLIER
from pages.methods.self_paced.problem import WRONG_BEYOND, Fits, Problem, worst_rows
from regcore.base.validation import Array
from regcore.tables.table import counted

_MIN_BARS, _MAX_BARS, _LONGEST_LABEL = 8, 15, 32
_MAX_MAPPED, _MAX_LISTED, _LISTED_IF_NONE = 150, 500, 5


def show_columns(problem: Problem, fits: Fits) -> None:
    """The strongest columns by name, and the slopes of those kept."""
    names, n_used = problem.design.inputs, fits.strengths.any(axis=0).sum()
    shown = strongest_first(fits)[: np.clip(n_used, _MIN_BARS, _MAX_BARS)]
    traces = [
        fig.bars(strengths[shown], np.arange(len(shown)), who, orientation="h", hoverinfo="x")
        for who, strengths in zip((PACED, PLAIN), fits.strengths, strict=True)
    ]
    labels = [fig.plain(kit.shortened(names[j], _LONGEST_LABEL)) for j in shown]
    x = fig.axis("size of slope, in standard deviations", rangemode="tozero")
    figure = fig.figure(traces, x, fig.ticked_axis("", labels, downward=True))
    kit.chart("columns", figure, "The strongest columns")
    kit.verdict(f"Self-pacing keeps {len(fits.kept)} of {counted(len(names), 'column')}.")
    kit.table(lambda: slope_table(problem, fits), "The slopes of the columns kept")
    kit.caption(
        "Slopes are in the data's own units, and the penalty shrinks them towards zero. Of "
        "columns that carry the same information, one may stand in for the others."
    )


def show_rows(problem: Problem, fits: Fits) -> None:
    """When each row was admitted, and the rows that the fit misses by far."""
    alt, wrong = "Each row's weight at each stage", fits.wrong_rows
    kit.chart("entering", _entering(problem, fits), alt, title="Which rows enter when")
    kit.caption("Each strip is a row, filled while the fit keeps it. A row can drop out again.")
    found = f"{len(wrong):,} of {len(fits.weights):,}" if len(wrong) else "None of the"
    kit.verdict(
        f"{found} rows {'misses' if len(wrong) == 1 else 'miss'} the fit by more than "
        f"{WRONG_BEYOND:g} robust standard deviations.",
        f"The last stage left out {np.sum(fits.weights == 0):,}.",
    )
    listed = wrong[:_MAX_LISTED] if len(wrong) else worst_rows(fits.surprises, -1)[:_LISTED_IF_NONE]
    kit.table(lambda: _row_table(problem, fits, listed), "The rows that fit worst")
    kit.caption(
        f"These are the {len(listed):,} worst. A row can be left out and yet be clean, because "
        "the fit keeps a set share. A large miss is a reason to check a row, not proof: the "
        "relation may be curved, or the row a true extreme."
    )


def _entering(problem: Problem, fits: Fits) -> fig.Figure:
    weights = np.array([stage.weights for stage in fits.paced.model.history_])
    order = np.lexsort((fits.paced.model.losses_, -weights.sum(axis=0), weights[-1] == 0))
    rows, stages = order[kit.thinned(len(order), _MAX_MAPPED)], np.arange(1, len(weights) + 1)
    x = 100 * (np.arange(len(rows)) + 0.5) / len(rows)
    traces = [fig.heatmap(weights[:, rows].round(2), (0, 1), x=x, y=stages, ygap=2)]
    if (planted := problem.planted[problem.fitted_rows][rows]).any():
        above = np.full(planted.sum(), len(weights) + 0.75)
        traces.append(fig.dots(x[planted], above, OUTLIER, size=6, symbol="circle-open"))
    x_axis = fig.axis("rows, by how long they are kept (%)", (0, 100), showgrid=False)
    y_axis = fig.axis("stage", (0.5, len(weights) + 1), tickvals=stages, showgrid=False)
    return fig.figure(traces, x_axis, y_axis)


def strongest_first(fits: Fits) -> Array:
    """The inputs' places, by their strength in the self-paced fit and then in the plain one."""
    return np.lexsort(-fits.strengths[::-1])


def slope_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """The self-paced linear model, in the data's units."""
    design, fit = problem.design, fits.paced
    strengths = np.linalg.norm(fit.model.selector_coef_, axis=0)
    kept = np.argsort(-strengths)[: np.count_nonzero(strengths)]
    table = pd.DataFrame(np.vstack([fit.coef.T[kept], fit.intercept]), columns=design.target)
    term = "term" if "term" not in design.target else "term of the model"
    table.insert(0, term, [*(design.features[j] for j in kept), "(intercept)"])
    return table


def _row_table(problem: Problem, fits: Fits, rows: Array) -> pd.DataFrame:
    """For each of `rows`, the target that it misses most."""
    design, worst = problem.design, fits.surprises[rows].argmax(axis=1)
    names = problem.row_names(rows)
    table = {
        "row": design.rows[rows],
        **({} if names is None else {"name": names.to_numpy()}),
        "target": np.array(design.target)[worst],
        "value": design.y[rows, worst],
        "expected": fits.expected[rows, worst],
        "miss (sds)": fits.surprises[rows, worst].round(1),
        "weight": fits.weights[rows].round(3),
    }
    return pd.DataFrame(table)
