"""Whether new rows are like those that a model was trained on, and if not, why."""

from collections.abc import Iterator

import numpy as np

from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.scaling import standardisation

_MOST_REASONS, _RIDGE = 4, 1e-9
_COMBINATION = "each number is in its range, but no training row combines them like this"


def doubts(train: Design, cells: Array) -> tuple[Array, Array]:
    """For each row: whether it is outside the training rows, and a note on that and on gaps."""
    outside, counts = np.zeros(len(cells), bool), np.zeros(len(cells), int)
    notes = np.full(len(cells), "", object)
    for rows, reason, is_outside in _reasons(train, cells):
        notes[rows & (counts > 0) & (counts < _MOST_REASONS)] += f"; {reason}"
        notes[rows & (counts == 0)] = reason
        counts += rows
        outside |= rows & is_outside
    many = counts > _MOST_REASONS
    notes[many] += [f"; and {count - _MOST_REASONS} more" for count in counts[many]]
    return outside, notes


def _reasons(train: Design, cells: Array) -> Iterator[tuple[Array, str, bool]]:
    unseen, n_numbers = train.encoder.unseen(cells), train.encoder.n_numbers
    known, numbers = train.cells[:, :n_numbers], cells[:, :n_numbers]
    low, high = np.fmin.reduce(known), np.fmax.reduce(known)
    for k, name in enumerate(train.inputs[:n_numbers]):
        span = f"its training range, {low[k]:.6g} to {high[k]:.6g}"
        yield numbers[:, k] < low[k], f"{name} is below {span}", True
        yield numbers[:, k] > high[k], f"{name} is above {span}", True
    for k, name in enumerate(train.inputs[n_numbers:], start=n_numbers):
        yield unseen[:, k], f"{name} is new", True
    complete = known[~np.isnan(known).any(axis=1)]
    if 1 < n_numbers < len(complete) - 1:
        within = ((low <= numbers) & (numbers <= high)).all(axis=1)
        yield within & _has_high_leverage(complete, numbers), _COMBINATION, True
    for k, name in enumerate(train.inputs[:n_numbers]):
        yield unseen[:, k], f"{name} filled in", False


def _has_high_leverage(known: Array, numbers: Array) -> Array:
    """Hidden extrapolation: more leverage than any training row has on a fit to the others."""
    mean, scale = standardisation(known)
    old, new = (np.c_[np.ones(len(rows)), (rows - mean) / scale] for rows in (known, numbers))
    # The ridge lets a row stand out that breaks an exact relation between the columns.
    inverse = np.linalg.inv(old.T @ old + _RIDGE * len(old) * np.eye(old.shape[1]))
    most = np.sum(old @ inverse * old, axis=1).max()
    return (1 - most) * np.sum(new @ inverse * new, axis=1) > most
