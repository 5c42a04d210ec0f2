"""The numbers beside the picture, and the sentences that read them out."""

import numpy as np

from pages import kit
from pages.methods.self_paced.declaration import ALPHA, PACED
from pages.methods.self_paced.problem import MAX_FITTED, WRONG_BEYOND, Fits, Problem, surprises
from regcore.base.validation import Array
from regcore.data.preparing import prepared
from regcore.sparse.experiments import Score, correlations
from regcore.sparse.pacing import unheard_inputs
from regcore.sparse.scaled_fit import remote_inputs
from regcore.tables.table import counted, listed

_NAMED, _LONGEST_NAME = 3, 40
_OUTLIERS, _SOUND = kit.Who("outliers", "Outliers", "alert"), kit.Who("sound", "Clean rows", "data")


def show(problem: Problem, fits: Fits) -> None:
    """Held-out scores and columns kept, with and without self-pacing."""
    design, known = problem.design, bool(problem.truth or problem.planted.any())
    accs = {who: score.acc for who, score in fits.scores.items()}
    errors = {who: problem.overall(score.rmse) for who, score in fits.scores.items()}
    kept = dict(zip(fits.scores, np.count_nonzero(fits.strengths, axis=1), strict=True))
    true = f", {problem.truth.coef.any(axis=0).sum()} truly matter" if problem.truth else ""
    kit.numbers(
        kit.Card("acc", "Correlation", accs, problem.held_out, _thousandths),
        None
        if problem.as_in_compare
        else kit.Card("error", "RMS error", errors, problem.error_unit),
        kit.Card("kept", "Columns kept", kept, f"of {len(design.inputs)}{true}", kit.whole),
        _left_out(problem.planted, fits.weights == 0) if known else None,
    )
    if len(problem.wild):
        kit.notice(_about_wild(problem), "caution")
    if known:
        kit.verdict(_contest(problem, fits))
    else:
        kit.verdict(_answers(problem, fits), _contest(problem, fits), _typical(problem, fits))
    kit.notice(_caution(problem, fits), "caution")
    if problem.as_in_compare:
        question = dict(design.arguments) | {"target": design.target[0]}
        kit.cross_validate(
            kit.derived(prepared, problem.source.columns, **question), problem.settings
        )
    if len(design.y) > MAX_FITTED:
        which = f"{'the latest' if design.ordered else 'a random'} {MAX_FITTED:,}"
        kit.note(f"The fit uses {which} of the {len(design.y):,} rows; all are checked against it.")


def _thousandths(value: float) -> str:
    return f"{value:z.3f}".replace("-", "−")


def _left_out(planted: Array, out: Array) -> kit.Card:
    counts = {
        who: kit.Shown(int((out & rows).sum()), f"{(out & rows).sum()} of {rows.sum()}")
        for who, rows in ((_OUTLIERS, planted), (_SOUND, ~planted))
        if rows.any()
    }
    return kit.Card("left_out", "Rows left out", counts, "by the last stage")


def _contest(problem: Problem, fits: Fits) -> str:
    scale = problem.error_scale
    predicted = {who: score.predicted / scale for who, score in fits.scores.items()}
    return (
        "" if problem.as_in_compare else kit.contest(fits.scores[PACED].actual / scale, predicted)
    )


def _answers(problem: Problem, fits: Fits) -> str:
    """The two practical questions, answered by name."""
    wrong = fits.wrong_rows
    columns = f"Columns that matter: {_some(fits.kept, len(fits.kept))}."
    if fits.kept and not len(problem.wild) and not _beats_chance(fits.scores[PACED]):
        columns = "No column clearly matters: held-out predictions are no better than chance."
    return f"{columns} Rows that look wrong: {_some(_labels(problem, wrong[:_NAMED]), len(wrong))}."


def _beats_chance(score: Score) -> bool:
    """On all held-out rows, or on those that do not look wrong, which would swamp a correlation."""
    sound = surprises(score.actual, score.predicted).max(axis=1) <= WRONG_BEYOND
    acc = score.acc
    if sound.any() and not sound.all():
        acc = max(acc, correlations(score.actual[sound], score.predicted[sound]).mean())
    # Two standard errors of a correlation between unrelated values.
    return bool(acc >= 2 / len(score.actual) ** 0.5)


def _some(names: list[str], total: int) -> str:
    first = ", ".join(kit.shortened(name, _LONGEST_NAME) for name in names[:_NAMED]) or "none"
    return f"{first} and {total - _NAMED:,} more" if total > _NAMED else first


def _labels(problem: Problem, places: Array) -> list[str]:
    numbers, names = problem.design.rows[places], problem.row_names(places)
    return [*map(str, numbers)] if names is None else [*map("{} ({})".format, numbers, names)]


def _typical(problem: Problem, fits: Fits) -> str:
    """Wrong rows are held out too, and then the RMSE says little about the others."""
    errors = (problem.overall(score.median_error) for score in fits.scores.values())
    ours, theirs = (kit.significant(error, 2) for error in errors)
    return (
        f"Self-pacing's median error is {ours}, against {theirs}." if len(fits.wrong_rows) else ""
    )


def _about_wild(problem: Problem) -> str:
    design, wild = problem.design, problem.wild
    outermost = np.abs(problem.train.units.scaled(design.X[wild])).argmax(axis=1)
    features = [design.features[j] for j in dict.fromkeys(outermost)]
    return (
        f"Both fits leave out {counted(len(wild), 'row')} with an extreme "
        f"{_some(features, len(features))} that the targets do not bear out: "
        f"{listed(design.rows[wild].tolist())}. The cross-validated scores still include them, "
        "so correct them or leave them out."
    )


def _caution(problem: Problem, fits: Fits) -> str:
    if not (fits.paced.model.converged_ and fits.plain.model.converged_):
        return "The sparse fit did not converge. Raise α."
    if not fits.kept and ALPHA.value >= 1:
        return "At this α the penalty drops every column, so the model is a constant."
    if len(unheard := unheard_inputs(problem.train.X, fits.paced.model.weights_)):
        return (
            f"{problem.design.features[unheard[0]]} varies only in rows that are left out, so the "
            "fit cannot use it. If they are clean, keep more rows, or start near the plain lasso."
        )
    if not fits.kept:
        return (
            "No column is kept, because the targets or the inputs do not vary among the kept "
            "rows. Keep more rows, or choose other columns."
        )
    if problem.truth:
        return ""
    remote = kit.remember(remote_inputs, problem.design.X)
    if len(remote := remote[~np.isin(remote[:, 0], problem.wild)]):
        row, feature = _labels(problem, remote[:1, 0])[0], problem.design.features[remote[0, 1]]
        return (
            f"Row {row} has an extreme {feature}. Check it: a wrong input can bend the fit until "
            "its row looks easy."
        )
    if len(filled := fits.wrong_rows[np.isnan(problem.design.cells[fits.wrong_rows]).any(axis=1)]):
        rows = _some(_labels(problem, filled[:_NAMED]), len(filled))
        return f"These rows may look wrong only because a gap in them took the median: {rows}."
    if admitted := np.sum(fits.weights[fits.wrong_rows] > 0.5):
        return f"The fit kept {counted(int(admitted), 'wrong-looking row')}. Keep fewer rows."
    return ""
