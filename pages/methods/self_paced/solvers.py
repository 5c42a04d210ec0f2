"""The Solvers tab: the paper's reweighting against Newton's method, on the last stage."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.problem import Fits, Problem
from regcore.sparse.experiments import both_solvers
from regcore.tables.table import counted

_FLOOR = 1e-10


def show(problem: Problem, fits: Fits) -> None:
    """How far each solver is from the minimum after each step."""
    stage = fits.paced.model.history_[-1]
    fast, paper, minimum = kit.remember_at_rest(both_solvers, problem.train, stage)
    if not fast.n_iter:
        kit.notice("No column is kept, so there is nothing to solve.")
        return
    curves: list[tuple[fig.Role, str, np.ndarray]] = [
        ("method", "Newton (used here)", fast.objectives),
        ("baseline", "The paper's reweighting", paper.objectives),
    ]
    traces = [
        fig.line(np.arange(len(values)), np.maximum(values / minimum - 1, _FLOOR), role, name)
        for role, name, values in curves
    ]
    y = fig.axis("objective above its minimum (share)", (_FLOOR / 2, 100), log=True, dtick=2)
    kit.chart("solvers", fig.figure(traces, fig.axis("step"), y), "Convergence of both solvers")
    kit.verdict(
        f"From scratch, Newton's method takes {counted(fast.n_iter, 'step')} and leaves "
        f"{fast.W.any(axis=1).sum()} of {len(fast.W)} inputs above zero. Reweighting takes "
        f"{paper.n_iter:,}{'' if paper.converged else ' without settling'} and leaves "
        f"{paper.W.any(axis=1).sum()}: it shrinks the others, but needs a cut-off to drop them."
    )
