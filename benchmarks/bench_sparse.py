"""Self-paced regression: its sparse solver against MultiTaskLasso, and its page under a drag.

Run as a module, this prints the accuracy of the paper's selectors on two of its data sets instead.
"""

import os
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import MultiTaskLasso
from sklearn.preprocessing import scale

from benchmarks.drag import drag_rates
from benchmarks.timing import Result, cpu_seconds
from regcore import read_table
from regcore.base.samples import sample_frame
from regcore.base.validation import Array
from regcore.sparse import experiments
from regcore.sparse.row_sparse import alpha_max, newton, row_norms

_RATIOS = (0.3, 0.1, 0.03, 0.01)
_TOLERANCES = (1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6)
_EXCESS = 1e-4


def measure() -> Iterator[Result]:
    yield from _solver_ratios()
    yield from drag_rates("self_paced", ["Rows to keep", "α, lasso"], target=8)


def _solver_ratios() -> Iterator[Result]:
    if os.environ.get("REGLAB_DATA"):
        yield _against_lasso("OES97", _mulan("oes97"), 16, target=10)
        yield _against_lasso("EDM (small)", _mulan("edm"), 2)
    else:
        yield Result("Sparse solver on OES97 and EDM", np.nan, "", detail="REGLAB_DATA is not set")
    yield _against_lasso("concrete slump (small)", sample_frame("concrete_slump").to_numpy(), 3)


def _mulan(name: str) -> Array:
    return read_table(Path(os.environ["REGLAB_DATA"], "mulan", f"{name}.arff")).frame.to_numpy(
        float
    )


def _against_lasso(name: str, table: Array, n_targets: int, target: float | None = None) -> Result:
    X, Y = (np.asfortranarray(part) for part in np.hsplit(scale(table), [-n_targets]))
    races = [_race(X, Y, ratio * alpha_max(X, Y)) for ratio in _RATIOS]
    ours, theirs, excess, their_excess = np.transpose(races)
    each = ", ".join(f"{slow / fast:.1f}×" for fast, slow in zip(ours, theirs, strict=True))
    detail = (
        f"median of {each} at α ratios {', '.join(map(str, _RATIOS))}; {1e3 * ours.sum():.0f} ms "
        f"against {1e3 * theirs.sum():.0f} ms in all. Ours ends within {excess.max():.0e} of the "
        f"minimum, and MultiTaskLasso within {their_excess.max():.0e}: it has the loosest "
        f"tolerance that reaches {_EXCESS:.0e}"
    )
    ratio = statistics.median(theirs / ours)
    return Result(f"Sparse solver against MultiTaskLasso, {name}", ratio, "×", target, detail)


def _race(X: Array, Y: Array, alpha: float) -> tuple[float, float, float, float]:
    """Our time, MultiTaskLasso's, and each objective's relative excess over the minimum."""
    minimum = newton(X, Y, alpha, 1e-10, 100).objectives[-1]

    def excess(W: Array) -> float:
        return (np.sum((Y - X @ W) ** 2) + alpha * row_norms(W).sum()) / minimum - 1

    def ours() -> Array:
        return newton(X, Y, alpha, 1e-4, 1000).W

    def theirs(tol: float) -> Array:
        lasso = MultiTaskLasso(alpha / (2 * len(X)), fit_intercept=False, tol=tol, max_iter=10**5)
        return lasso.fit(X, Y).coef_.T

    tol = next(tol for tol in _TOLERANCES if excess(theirs(tol)) <= _EXCESS)
    times = cpu_seconds(ours, 7), cpu_seconds(lambda: theirs(tol), 3)
    return *times, excess(ours()), excess(theirs(tol))


def _print_accuracy() -> None:
    for name, n_targets in (("edm", 2), ("atp7d", 6)):
        X, Y = np.hsplit(_mulan(name), [-n_targets])
        splits = experiments.folds(experiments.unnamed(X, Y), 10)
        found = [[guess for guess, _ in experiments.rival_predictions(s, {})] for s in splits]
        for selector, guesses in zip(experiments.SELECTORS, zip(*found, strict=True), strict=True):
            print(f"{name} {selector}: aCC {100 * experiments.score(splits, guesses).acc:.1f}%")


if __name__ == "__main__":
    _print_accuracy()
