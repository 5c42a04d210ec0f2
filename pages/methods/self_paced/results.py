"""The numbers beside the picture, and the sentences that read them out."""

from collections.abc import Sequence

import numpy as np

from pages import kit
from pages.methods.self_paced.problem import MAX_FITTED, MAX_VALIDATED, METHOD, PLAIN, Fits, Problem
from regcore.base.validation import Array
from regcore.sparse.scaled_fit import remote_inputs
from regcore.tables.table import counted

_NAMED = 3
_TIE = 0.02


def show(problem: Problem, fits: Fits) -> None:
    """Held-out scores and columns kept, with and without self-pacing."""
    ours, theirs = fits.scores
    errors = problem.overall(ours.rmse), problem.overall(theirs.rmse)
    n_plain = np.count_nonzero(fits.final_strengths[1])
    kept = _pair(str(len(fits.kept)), str(n_plain))
    n_true = f", {problem.truth.coef.any(axis=0).sum()} truly matter" if problem.truth else ""
    kit.numbers(
        kit.Quantity(
            "Correlation, aCC",
            _pair(*(f"{s.acc:z.3f}".replace("-", "−") for s in fits.scores)),
            problem.held_out,
        ),
        kit.Quantity("Error, RMSE", _pair(*map(kit.significant, errors)), problem.error_unit),
        kit.Quantity("Columns kept", kept, f"of {len(problem.design.inputs)}{n_true}"),
        *_left_out(problem, fits),
    )
    reading = "" if problem.planted.any() or problem.truth else f"{answers(fits)} "
    kit.verdict(f"{reading}{_about_errors(*errors)}{_about_typical_rows(problem, fits)}")
    if caution := _caution(problem, fits):
        kit.notice(caution, "caution")


def remarks(problem: Problem) -> None:
    """What was done to the table on its way to the fit."""
    n_rows = len(problem.design.X)
    sampled = (
        f" The fit uses a random {MAX_FITTED:,} of the {n_rows:,} rows; all are checked against it."
    )
    if text := problem.design.gaps + sampled * (n_rows > MAX_FITTED):
        kit.caption(text)


def answers(fits: Fits) -> str:
    """The two practical questions, answered by name."""
    design, wrong = fits.problem.design, fits.wrong_rows
    columns = f"Columns that matter: {_some(fits.kept, len(fits.kept))}."
    # Two standard errors of a correlation between unrelated values.
    if len(fits.kept) and fits.scores[0].acc < 2 / len(design.X[:MAX_VALIDATED]) ** 0.5:
        columns = "No column clearly matters: held-out predictions are no better than chance."
    rows = _some([design.row_label(row) for row in wrong[:_NAMED]], len(wrong))
    return f"{columns} Rows that look wrong: {rows}."


def _some(names: Sequence[str], total: int) -> str:
    more = f" and {total - _NAMED:,} more" * (total > _NAMED)
    return (
        ", ".join(name if len(name) < 40 else f"{name[:38]}…" for name in names[:_NAMED]) + more
        or "none"
    )


def _pair(ours: str, theirs: str) -> list[tuple[kit.figures.Role, str, str]]:
    return [("method", METHOD, ours), ("baseline", PLAIN, theirs)]


def _left_out(problem: Problem, fits: Fits) -> list[kit.Quantity]:
    """A card, if it is known which rows are outliers."""
    out, planted = fits.weights == 0, problem.planted
    if not (problem.truth or planted.any()):
        return []
    kinds: list[tuple[kit.figures.Role, str, Array]] = [
        ("alert", "Outliers", planted),
        ("data", "Sound rows", ~planted),
    ]
    lines = [
        (role, who, f"{np.sum(out & rows)} of {rows.sum()}")
        for role, who, rows in kinds
        if rows.any()
    ]
    return [kit.Quantity("Rows left out", lines, "by the last stage")]


def _about_errors(ours: float, theirs: float) -> str:
    if abs(ours - theirs) <= _TIE * max(ours, theirs):
        return "The two fits predict about equally well."
    gain = 1 - min(ours, theirs) / max(ours, theirs)
    if ours < theirs:
        return f"Self-pacing predicts better, with {gain:.0%} less error."
    return f"The plain fit predicts better, with {gain:.0%} less error."


def _about_typical_rows(problem: Problem, fits: Fits) -> str:
    """Wrong rows are held out too, and then the RMSE says little about the others."""
    if problem.truth or problem.planted.any() or not len(fits.wrong_rows):
        return ""
    ours, theirs = (kit.significant(problem.overall(s.median_error), 2) for s in fits.scores)
    return f" Self-pacing's median error is {ours}, against {theirs}."


def _caution(problem: Problem, fits: Fits) -> str:
    design = problem.design
    if not fits.converged:
        return "The sparse fit did not converge. Raise α."
    if not len(fits.kept):
        if problem.settings["alpha_ratio"] >= 1:
            return "At this α no column is worth its price, so the model is a constant."
        return (
            "No column is kept, because the targets or the inputs do not vary among the admitted "
            "rows. Admit more rows, or choose other columns."
        )
    if problem.truth:
        return ""
    if len(remote := kit.remember(remote_inputs, design.X)):
        row, feature = remote[0]
        return (
            f"Row {design.row_label(row)} has an extreme {design.features[feature]}. Check it: "
            "a wrong input can bend the fit until its row looks easy."
        )
    if admitted := np.sum(fits.weights[fits.wrong_rows] > 0.5):
        return f"The fit admitted {counted(int(admitted), 'wrong-looking row')}. Try a lower age."
    return ""
