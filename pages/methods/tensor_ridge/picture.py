"""The main picture: three sets of weights on one scale, over the tensor fit's terms."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.canvas import WIDTH, Canvas
from pages.methods.tensor_ridge.declaration import RIDGE, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.tables.table import quoted
from regcore.tensors.shapes import as_picture

_GAP, _TOP, _KEY_WIDTH = 3.5, 4.5, 31.0
_GUTTER, _LEAST_SLOTS, _TERMS_HEIGHT = 17.0, 6, 41.0


def show(problem: Problem, fits: Fits) -> None:
    """Draw the weights of the shown target."""
    limit, shown = fits.colour_limit(problem), problem.shown
    title, first, first_limit = _first_panel(problem, limit)
    ghost = _ghost(problem, fits)
    whose = "" if ghost else "'s weights"  # four panels leave room for short titles only
    panels: list[tuple[fig.Role, str, Array, float]] = [
        ("truth" if problem.truth else "data", title, first, first_limit),
        ("baseline", RIDGE.name + whose, fits.ridge.weights[shown], limit),
        ("method", TENSOR.name + whose, fits.ours.weights[shown], limit),
    ]
    if ghost:
        panels.append(("data", *ghost, limit))
    side = (WIDTH + _GAP) / len(panels) - _GAP
    canvas = Canvas(_TOP + side + 8.5 + _TERMS_HEIGHT)
    for slot, (role, name, tensor, scale) in enumerate(panels):
        left, picture = slot * (side + _GAP), as_picture(tensor)
        canvas.label(f"<b>{name}</b>", left + side / 2, _TOP / 2, role)
        canvas.image(picture, scale, left, _TOP, side, side)
        canvas.dividers(picture, left, _TOP, side)
        canvas.box(role, left, _TOP, side, side)
    _colour_key(canvas, limit, _TOP + side + 2)
    bars = _terms(canvas, problem, fits.model.history_.terms[-1, shown], limit, _TOP + side + 8)
    alt = "The weights found by plain and by tensor ridge, with the latter's rank-1 terms"
    kit.chart("weights", canvas.figure(bars), alt, height=None)


def terms_figure(problem: Problem, rows: Array, limit: float) -> fig.Figure:
    """The lower half of the main picture alone, for one row of a stack."""
    canvas = Canvas(_TERMS_HEIGHT + 2.5)
    return canvas.figure(_terms(canvas, problem, rows, limit, 2))


def _ghost(problem: Problem, fits: Fits) -> tuple[str, Array] | None:
    """The title and weights of the pinned fit to the target that is drawn now."""
    now = fits.model.history_.rank[-1], fits.ours.weights
    if not (kept := kit.pinned(("weights", problem.target, problem.classes), now)):
        return None
    return f"Pinned: rank {kept[0][problem.shown]}", kept[1][problem.shown]


def _first_panel(problem: Problem, limit: float) -> tuple[str, Array, float]:
    if problem.truth:
        return "True weights", problem.truth.weights, limit
    title, members = "Mean sample", problem.split.X
    if problem.classes:
        name = problem.modelled[problem.shown]
        members = members[problem.split.y == problem.classes.index(name)]
        short = fig.plain(quoted(name, 17))
        title = f"{'The one' if len(members) == 1 else 'Mean of'} {short}"
    mean = members.mean(axis=0)
    return title, mean, float(np.abs(mean).max()) or 1.0


def _colour_key(canvas: Canvas, limit: float, top: float) -> None:
    left = (WIDTH - _KEY_WIDTH) / 2
    canvas.image(np.linspace(-limit, limit, 31)[None], limit, left, top, _KEY_WIDTH, 1.4)
    low, high = kit.significant(-limit, 2), kit.significant(limit, 2)
    canvas.label(f"weight {low}", left - 1, top + 0.7, towards="left")
    canvas.label(f"+{high}", left + _KEY_WIDTH + 1, top + 0.7, towards="right")


def _terms(canvas: Canvas, problem: Problem, rows: Array, limit: float, top: float) -> fig.Trace:
    """Each term over its strength and its column of the factor matrix. Returns the bars."""
    terms, n_terms = problem.terms, len(rows)
    strengths, pitch = terms.strengths(rows), (WIDTH - _GUTTER) / max(n_terms, _LEAST_SLOTS)
    lefts, rank = _GUTTER + pitch * np.arange(n_terms), np.count_nonzero(strengths)
    heading = f"<b>{TENSOR.name}'s weights are the sum of these: {rank} of {n_terms} survive</b>"
    canvas.label(heading, WIDTH / 2, top, "method")
    side = canvas.strip(terms.separate(rows), limit, _GUTTER, top + 2.5, pitch)
    canvas.label("rank-1<br>term", 0, top + 1.5 + side / 2, towards="right")

    level = top + side + 4
    canvas.label("strength", 0, level + 3, towards="right")
    for left, strength in zip(lefts.tolist(), strengths.tolist(), strict=True):
        text = kit.significant(strength, 2) if strength else "deleted" if n_terms <= 8 else "0"
        canvas.label(text, left + side / 2, level + 3)
    ends = lefts + side * strengths / (strengths.max() or 1)

    start = level + 5.5
    row_height = (top + _TERMS_HEIGHT - start) / rows.shape[1]
    entries = limit ** (1 / terms.order)
    edge, depth = _GUTTER - (pitch - side) / 2, row_height * rows.shape[1]
    canvas.image(rows.T, entries, edge, start, pitch * n_terms, depth)
    for slot in range(1, n_terms):
        canvas.box("faint", edge + slot * pitch, start, 0, depth)
    for number, mode in enumerate(terms.modes, start=1):
        upper, height = start + row_height * mode.start, row_height * (mode.stop - mode.start)
        canvas.box("faint", edge, upper, pitch * n_terms, height)
        canvas.label(f"factor U<sub>{number}</sub>", 0, upper + height / 2, towards="right")
    return fig.paths(np.column_stack([lefts, ends]), [level], "method", width=5)
