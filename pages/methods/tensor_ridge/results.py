"""The numbers beside the picture, and the sentences that read them out."""

from typing import Any

import numpy as np

from pages import kit
from pages.kit.display import confusion
from pages.methods.tensor_ridge.declaration import NEIGHBOURS, RIDGE, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem, Uploaded
from regcore.compare.lineup import TENSOR_RIDGE
from regcore.tables.table import counted
from regcore.tensors import experiments

_ALL_CLASSES = kit.Who("mean", "Mean of all classes", "faint")
_NOISE, _MEAN = (
    kit.Who("noise", "Noise alone", "truth"),
    kit.Who("mean", "Guessing the mean", "faint"),
)


def show(problem: Problem, fits: Fits) -> None:
    split, truth, model = problem.split, problem.truth, fits.model
    ranks, start = model.history_.rank[-1], model.history_.terms.shape[2]
    found: dict[kit.Who, float | kit.Shown] = {TENSOR: ranks[problem.shown]}
    misses = None
    if truth:
        found[kit.TRUTH] = truth.rank
        errors = {
            who: 100 * experiments.weight_error(fit.weights[0], truth.weights)
            for who, fit in fits.both.items()
        }
        remark = "relative to the truth"
        misses = kit.Card("weights", "Error in the weights", errors, remark, "{:.0f}%".format)
    if len(ranks) > 1:
        found[_ALL_CLASSES] = kit.Shown(ranks.mean(), f"{ranks.mean():.1f}")
    rank_card = kit.Card("rank", "Rank", found, f"starting from {start}", kit.whole)
    recall = None
    if problem.upload and problem.classes:
        recall = confusion.recall_card(problem.classes, TENSOR, fits.counts(problem)[TENSOR])
    kit.numbers(rank_card, misses, _score_card(problem, fits), recall)

    predicted = {who: fit.predictions for who, fit in fits.both.items()}
    # As on the card, every class counts alike.
    contest = kit.contest(split.y_test, predicted, classes=split.labelled, balanced=split.labelled)
    kit.verdict(_about_rank(problem, int(ranks[problem.shown]), start), f"On this split, {contest}")
    unsettled = f"The fit had not settled after {model.n_iter_} sweeps."
    kit.notice("" if model.converged_ else unsettled, "caution")
    baseline = "has the same λ" if problem.classes else "chooses its own λ, by leave-one-out"
    kit.caption(f"Trained on {counted(len(split.y), 'sample')}. {RIDGE.name} {baseline}.")
    if problem.upload and problem.upload.origin.cells:
        _cross_validate(problem.upload, problem.seed)


def _score_card(problem: Problem, fits: Fits) -> kit.Card:
    split, n_test = problem.split, len(problem.split.y_test)
    scores: dict[kit.Who, float] = {who: fit.score for who, fit in fits.both.items()}
    if problem.classes:
        for who, k in zip(NEIGHBOURS, (1, experiments.MANY_NEIGHBOURS), strict=True):
            scores[who] = kit.derived(experiments.neighbours, split, k)
        scores[confusion.MAJORITY] = experiments.score(split, int(np.bincount(split.y).argmax()))
        return kit.Card(
            "accuracy", "Balanced accuracy", scores, f"{n_test:,} held out", kit.percent
        )
    if problem.truth:
        scores[_NOISE] = problem.truth.noise
    else:
        scores[_MEAN] = experiments.score(split, split.y.mean())
    return kit.Card("error", "Held-out error", scores, f"RMS, {counted(n_test, 'sample')}")


def _about_rank(problem: Problem, rank: int, start: int) -> str:
    if not rank:
        return "The penalty deletes every term, so the weights drawn are all zero. Lower β."
    if not (truth := problem.truth):
        return f"β has deleted {start - rank or 'none'} of the {counted(start, 'term')}."
    if rank == truth.rank:
        return "The fit ends on the true rank."
    if rank > truth.rank:
        return f"It keeps {counted(rank - truth.rank, 'term')} too many, to fit noise. Raise β."
    return f"The truth needs {truth.rank} terms, and the fit has {rank}."


def show_confusion(problem: Problem, fits: Fits) -> None:
    confusion.show(problem.classes, fits.counts(problem), "held-out samples")


def question(problem: Problem, fits: Fits) -> kit.Question | None:
    """Only a table has columns to explain."""
    if not (table := problem.upload) or not table.origin.cells:
        return None
    return kit.Question(table.design, TENSOR, _as_entered(table), seed=problem.seed)


def _as_entered(table: Uploaded) -> dict[str, Any]:
    """The method's settings, as its entry in Compare takes them."""
    folding = {"shape": table.origin.folded, "by_column": table.origin.by_column}
    return TENSOR.settings() | folding | {"labelled": bool(table.classes)}


def _cross_validate(table: Uploaded, seed: int) -> None:
    if table.most_training_rows < min(len(table.y), TENSOR_RIDGE.max_rows):
        kit.note("There is no cross-validated error. At this size it would take too long.")
        return
    plain = RIDGE.settings() | {"labelled": bool(table.classes)}
    kit.cross_validate(table.design, {TENSOR: _as_entered(table), RIDGE: plain}, seed)
    kit.note("In cross-validation, ridge standardises each cell and chooses its own λ.")
    if table.classes:
        kit.note("Examples per class does not limit the folds.")
