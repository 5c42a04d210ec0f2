"""Lagrangian SVR: the solver against libsvm and liblinear, and its page under a drag."""

import tracemalloc
from collections.abc import Iterator

import numpy as np
from scipy.stats import zscore
from sklearn.datasets import make_friedman1
from sklearn.svm import SVR, LinearSVR

from benchmarks.drag import drag_rates
from benchmarks.timing import Result, cpu_seconds
from regcore.base.validation import Array
from regcore.data.scores import rms
from regcore.svm.curves import NoisyCurve
from regcore.svm.lagrangian_svr import LagrangianSVR
from regcore.svm.loss_comparison import losses

_ROWS, _TEST_ROWS = 10_000, 2000
_WHY = "the gain comes from low rank, not from the paper's iteration"


def measure() -> Iterator[Result]:
    yield from solver_results()
    yield from drag_rates("lagrangian_svr", ["C, cost: Lagrangian", "γ"], target=8, point=True)


def solver_results() -> Iterator[Result]:
    wave = NoisyCurve().draw(_ROWS + _TEST_ROWS, 0)
    ours, theirs = LagrangianSVR(C=10, gamma=1), SVR(C=10, gamma=1)
    yield _against_libsvm("one input", ours, theirs, *wave, target=200, repeats=21)

    X, y = map(zscore, make_friedman1(_ROWS + _TEST_ROWS, noise=1, random_state=0))
    ours, theirs = LagrangianSVR(C=100, gamma=0.03), SVR(C=10, gamma=0.03)
    yield _against_libsvm("Friedman-1", ours, theirs, X, y, target=8, repeats=3)
    yield from _against_liblinear()


def _against_libsvm(
    name: str, ours: LagrangianSVR, theirs: SVR, X: Array, y: Array, target: float, repeats: int
) -> Result:
    train = X[:_ROWS], y[:_ROWS]
    times = (
        cpu_seconds(lambda: ours.fit(*train), repeats),
        cpu_seconds(lambda: theirs.fit(*train), 1),
    )
    errors = [rms(model.predict(X[_ROWS:]) - y[_ROWS:]) for model in (ours, theirs)]
    detail = (
        f"{1e3 * times[0]:,.0f} ms at rank {ours.rank_:,} against {1e3 * times[1]:,.0f} ms; "
        f"test RMSE {errors[0]:.4f} against {errors[1]:.4f}; {_WHY}"
    )
    what = f"LagrangianSVR against scikit-learn's SVR, {name}, {_ROWS:,} rows"
    return Result(what, times[1] / times[0], "×", target, detail)


def _against_liblinear() -> Iterator[Result]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((1_000_000, 20))
    y = X @ rng.standard_normal(20) / np.sqrt(20) + 0.3 * rng.standard_normal(len(X))
    ours = LagrangianSVR(C=1, kernel="linear", center_y=False)
    # liblinear's squared loss has no factor of one half.
    theirs = LinearSVR(C=0.5, epsilon=0.1, loss="squared_epsilon_insensitive", dual=False)
    times = cpu_seconds(lambda: ours.fit(X, y), 3), cpu_seconds(lambda: theirs.fit(X, y), 3)
    penalty = (theirs.coef_ @ theirs.coef_ + theirs.intercept_[0] ** 2) / 2
    objective = penalty + losses(y - theirs.predict(X), 0.1)[0].sum()
    detail = (
        f"{times[0]:.2f} s against {times[1]:.2f} s, both by Newton's method; "
        f"objectives {ours.history_.objective[-1]:,.3f} and {objective:,.3f}"
    )
    what = "Linear LagrangianSVR, 1,000,000 × 20"
    yield Result(
        f"{what}, against liblinear's primal solver", times[1] / times[0], "×", 2.5, detail
    )

    tracemalloc.start()
    ours.fit(X, y)
    extra = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = X.nbytes + y.nbytes
    detail = f"{size / 1e6:.0f} MB of data, and {extra / 1e6:.0f} MB more at the peak"
    yield Result(f"{what}: memory", 1 + extra / size, "× the data", 3, detail, lower_is_better=True)
