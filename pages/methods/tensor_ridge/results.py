"""The numbers beside the picture, and the sentence that reads them out."""

from pages import kit
from pages.kit.display.figures import Role
from pages.methods.tensor_ridge.latest import latest
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from regcore.tables.table import counted
from regcore.tensors import experiments
from regcore.tensors.splits import Split

_LEVEL_POINTS, _LEVEL_SHARE = 1.0, 0.02


def show(problem: Problem, fits: Fits) -> None:
    """The rank found and each fit's held-out score, and what they mean."""
    cards = [_rank_card(problem, fits), _score_card(problem, fits)]
    if truth := problem.truth:
        ours, ridge = (
            f"{experiments.weight_error(fit.weights[0], truth.weights):.0%}"
            for fit in (fits.ours, fits.ridge)
        )
        lines: list[tuple[Role, str, str]] = [("method", METHOD, ours), ("baseline", RIDGE, ridge)]
        cards.insert(1, kit.Quantity("Error in the weights", lines, "relative to the truth"))
    kit.numbers(*cards)
    kit.verdict(f"{_about_rank(problem, fits)} {_about_scores(problem, fits)}")
    if not fits.model.converged_:
        kit.notice(f"The fit had not settled after {fits.model.n_iter_} sweeps.", "caution")
    baseline = "has the same λ" if problem.classes else "chooses its own λ, by leave-one-out"
    kit.caption(f"Trained on {counted(len(problem.split.y), 'sample')}. Ridge {baseline}.")
    if problem.remark:
        kit.caption(problem.remark)


def _rank_card(problem: Problem, fits: Fits) -> kit.Quantity:
    history = fits.model.history_
    lines: list[tuple[Role, str, str]] = [("method", METHOD, str(history.rank[-1, problem.shown]))]
    if problem.truth:
        lines.append(("truth", "Truth", str(problem.truth.rank)))
    if len(problem.modelled) > 1:
        lines.append(("faint", "Mean of all classes", f"{history.rank[-1].mean():.1f}"))
    return kit.Quantity("Rank", lines, f"starting from {history.terms.shape[2]}")


def _score_card(problem: Problem, fits: Fits) -> kit.Quantity:
    split = problem.split
    scores: list[tuple[Role, str, float]] = [
        ("method", METHOD, fits.ours.score),
        ("baseline", RIDGE, fits.ridge.score),
    ]
    if problem.classes:
        nearest, many = latest("neighbours", split, None, lambda: _neighbours(split))
        scores += [("rival", "1-NN", nearest), ("rival3", "10-NN", many)]
        name, remark = "Accuracy", f"per class, {len(split.y_test):,} held out"
    else:
        if problem.truth:
            scores.append(("truth", "Noise alone", problem.truth.noise))
        else:
            scores.append(("faint", "Guessing the mean", experiments.score(split, split.y.mean())))
        name, remark = "Held-out error", f"RMS, {counted(len(split.y_test), 'sample')}"
    return kit.Quantity(name, [(role, who, problem.written(s)) for role, who, s in scores], remark)


def _neighbours(split: Split) -> list[float]:
    return [experiments.neighbours(split, k) for k in (1, experiments.MANY_NEIGHBOURS)]


def _about_rank(problem: Problem, fits: Fits) -> str:
    rank = int(fits.model.history_.rank[-1, problem.shown])
    start, truth = fits.model.history_.terms.shape[2], problem.truth
    if not rank:
        return "No term is worth its price, so the weights drawn are all zero. Lower β."
    if truth and rank == truth.rank:
        return "The fit ends on the true rank."
    if truth and rank > truth.rank:
        return f"It keeps {counted(rank - truth.rank, 'term')} too many, to fit noise. Raise β."
    if truth:
        return f"The truth needs {truth.rank} terms, and the fit has {rank}."
    return f"β has deleted {start - rank or 'none'} of the {counted(start, 'term')}."


def _about_scores(problem: Problem, fits: Fits) -> str:
    ours, ridge = fits.ours.score, fits.ridge.score
    if problem.classes:
        if abs(ours - ridge) < _LEVEL_POINTS:
            return f"On this split {METHOD} and ridge are within a point of each other."
        winner = METHOD if ours > ridge else "ridge"
        return f"On this split {winner} is more accurate, by {abs(ours - ridge):.1f} points."
    if abs(ours - ridge) <= _LEVEL_SHARE * max(ours, ridge):
        return f"{METHOD} and ridge predict about equally well."
    gain = 1 - min(ours, ridge) / max(ours, ridge)
    return f"{METHOD if ours < ridge else RIDGE} predicts better, with {gain:.0%} less error."
