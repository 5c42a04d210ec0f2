"""Two views: the paper's ways to choose columns for one SVR, and its solver against Newton's."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit.display import plots
from pages.methods.self_paced.declaration import PACED
from pages.methods.self_paced.problem import Fits, Problem
from regcore.sparse.experiments import Settings, Split, both_solvers, rival_predictions
from regcore.tables.table import counted

_SELECTORS = [  # in the order of `experiments.SELECTORS`
    kit.Who(PACED.key, PACED.name, "method"),
    kit.Who("csfs", "Plain lasso", "baseline"),
    kit.Who("lsg21", "Linked targets", "rival"),
    kit.Who("slrr", "Low-rank lasso", "rival2"),
    kit.Who("rsr", "Self-representation", "rival3"),
    kit.Who("all", "All columns", "data"),
]
_NEWTON = kit.Who("newton", "Newton (used here)", "method")
_REWEIGHTED = kit.Who("reweighted", "The paper's reweighting", "baseline")


def show_rivals(problem: Problem, fits: Fits) -> None:
    """Held-out aCC and RMSE of each selector."""
    found = kit.remember_at_rest(_compared, problem.splits, PACED.settings(head="svr"))
    accs, errors = {}, {}
    for selector, (predicted, kept) in zip(_SELECTORS, found, strict=True):
        who = replace(selector, name=f"{selector.name}: {round(np.mean(kept), 1):g} kept")
        score = problem.score(predicted)
        accs[who], errors[who] = score.acc, problem.overall(score.rmse)
    better = "Held-out correlation: more is better", "Held-out error: less is better"
    acc = kit.Chart("rivals-acc", plots.ranking(accs, "correlation"), better[0], better[0])
    ranked = plots.ranking(errors, f"RMS error {kit.shortened(problem.error_unit, 14)}")
    rmse = kit.Chart("rivals-rmse", ranked, better[1], better[1])
    kit.charts(acc, None if problem.as_in_compare else rmse)
    ours, *others = accs.values()
    lead, best = 100 * (ours - max(others)), _SELECTORS[1 + np.argmax(others)]
    standing = f"{abs(lead):.1f} percentage points {'ahead of' if lead > 0 else 'behind'}"
    kit.verdict(
        f"Self-pacing is {standing if abs(lead) >= 0.05 else 'level with'} the best alternative, "
        f"{best.name}. The paper reports a lead of several points over every rival."
    )
    kit.caption(
        "As in the paper, each method only chooses columns, and the same SVR then learns from all "
        "the training rows. The rivals keep as many columns as the plain lasso (the paper's CSFS). "
        "Self-representation (RSR) ignores the targets. The low-rank lasso (SLRR) and linked "
        "targets (LSG21) make similar targets share their slopes, so with one target they are the "
        "plain lasso. We could not check LSG21's formula against its source. A point is 0.01 of "
        "correlation, and one or two could be chance. To set the SVR's C and γ, predict with "
        "the SVR."
    )


def _compared(splits: list[Split], settings: Settings) -> list[tuple]:
    """For each selector, its predictions and its number of columns in each split."""
    work, n = (each for s in splits for each in rival_predictions(s, settings)), len(_SELECTORS)
    results = list(kit.track(work, n * len(splits), "Fitting the rivals"))
    return [tuple(zip(*results[k::n], strict=True)) for k in range(n)]


def show_solvers(problem: Problem, fits: Fits) -> None:
    """How far each solver is from the last stage's minimum after each step."""
    stage = fits.paced.model.history_[-1]
    fast, paper, minimum = kit.remember_at_rest(both_solvers, problem.train, stage)
    if not fast.n_iter:
        kit.notice("No column is kept, so there is nothing to solve.")
        return
    excess = {_NEWTON: fast.objectives / minimum - 1, _REWEIGHTED: paper.objectives / minimum - 1}
    figure = plots.by_step(excess, "objective above its minimum (share)", span=(1e-10, 100))
    kit.chart("solvers", figure, "Convergence of both solvers")
    kit.verdict(
        f"From scratch, Newton's method takes {counted(fast.n_iter, 'step')} and leaves "
        f"{fast.W.any(axis=1).sum()} of {len(fast.W)} inputs above zero. Reweighting takes "
        f"{paper.n_iter:,}{'' if paper.converged else ' without settling'} and leaves "
        f"{paper.W.any(axis=1).sum()}: it shrinks the others, but needs a cut-off to drop them."
    )
