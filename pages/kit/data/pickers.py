"""Column pickers that start on a sensible guess."""

from collections.abc import Sequence

import pandas as pd

from pages.kit.controls.widgets import choice, choices
from regcore import InputError
from regcore.tables import columns


def inputs_and_target(
    frame: pd.DataFrame,
    usual: tuple[Sequence[str], str] | None = None,
    *,
    guessed: int = 50,
    limit: int = 500,
) -> tuple[list[str], str]:
    """Pick a number column to predict and others to predict it from. `usual` replaces the guess."""
    numeric = columns.numeric_columns(frame)
    if len(numeric) < 2:
        raise InputError(
            f"A fit needs two columns of numbers, and this table has {len(numeric)}. "
            "Check the separator and the decimal mark below."
        )
    usual_inputs, usual_target = usual or ([], columns.guess_target(frame))
    target = choice("y", "Target (y)", numeric, usual_target, per_data=True)
    return pick_inputs(frame, target, usual_inputs, guessed=guessed, limit=limit), target


def pick_inputs(
    frame: pd.DataFrame,
    target: str,
    usual: Sequence[str] = (),
    *,
    guessed: int = 50,
    limit: int = 500,
) -> list[str]:
    """Pick at most `limit` number columns besides `target`, starting with `guessed` of them."""
    others = [name for name in columns.numeric_columns(frame) if name != target]
    guess = [name for name in usual if name != target] or columns.guess_inputs(frame, target)
    inputs = choices("x", "Inputs (x)", others, guess[:guessed], per_data=True)
    if not 1 <= len(inputs) <= limit:
        raise InputError(f"Choose between 1 and {limit} columns of numbers as inputs.")
    return inputs
