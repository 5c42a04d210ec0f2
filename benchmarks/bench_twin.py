"""The twin SVMs: against liblinear and each other, the paper's accuracy claim, and the page."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from benchmarks.drag import drag_rates
from benchmarks.timing import Result, cpu_seconds
from regcore import prepare, read_table
from regcore.svm import universum
from regcore.svm.projection_twin import ProjectionTwinSVC
from regcore.svm.twin_experiments import Settings, paired_trials, with_universum
from regcore.svm.two_classes import Labelled, normal_clusters

UCI_FILES = [
    "australian.csv",
    "bupa.data",
    "diabetes.arff",
    "heart.statlog.arff",
    "ionosphere.arff",
    "sonar.arff",
]
_ROWS, _TEST_ROWS, _SPLITS = 100_000, 50_000, 10


def measure() -> Iterator[Result]:
    yield from _fitting_times()
    yield _universum_gain()
    yield from drag_rates("twin_svm", ["C, cost", "Universum weight"], target=8, point=True)


def uci_tables(folder: Path) -> Iterator[Labelled]:
    """Those of the reference sets whose inputs are all numbers."""
    for name in UCI_FILES:
        frame = read_table(folder / "uci_binary" / name).frame
        *inputs, column = frame.columns
        larger_first = frame[column].value_counts().index.tolist()
        design = prepare(frame, column, inputs, classes=larger_first, time=False, fill=False)
        yield Labelled.of(design.X, design.y)


def _fitting_times() -> Iterator[Result]:
    data = normal_clusters(_ROWS + _TEST_ROWS)
    X = StandardScaler().fit(data.X[:_ROWS]).transform(data.X)
    train = Labelled.of(X[:_ROWS], data.y[:_ROWS])
    alone = (train.X, train.y)
    both = with_universum(*alone, universum.midpoints(train, _ROWS // 2, 0))

    def timed(model: Any, arrays: tuple[Any, Any], repeats: int) -> tuple[float, str]:
        seconds = cpu_seconds(lambda: model.fit(*arrays), repeats)
        error = 1 - model.score(X[_ROWS:], data.y[_ROWS:])
        return seconds, f"{1e3 * seconds:,.0f} ms, test error {error:.2%}"

    for what, target, ours, theirs in (
        (
            "ProjectionTwinSVC against LinearSVC's primal solver, 100,000 × 32",
            20,
            timed(ProjectionTwinSVC(), alone, 21),
            timed(LinearSVC(dual=False), alone, 5),
        ),
        (
            "ProjectionTwinSVC against TwinSVC, the same rows and 50,000 Universum points",
            None,
            timed(Settings().projection(), both, 11),
            timed(Settings().planes(), both, 1),
        ),
    ):
        yield Result(what, theirs[0] / ours[0], "×", target, f"{ours[1]}, against {theirs[1]}")


def _universum_gain() -> Result:
    what = f"Accuracy that the Universum adds, {len(UCI_FILES)} UCI sets, the paper's protocol"
    if not (folder := os.environ.get("REGLAB_DATA")):
        return Result(what, np.nan, "", detail="not run: set REGLAB_DATA to the reference data")
    names = {"ulsptsvm": "ULSPTSVM", "lsptsvm": "LSPTSVM", "lsptsvm_spare": "with the spare rows"}
    trials = [
        list(paired_trials([table] * _SPLITS, Settings(), tune=True, keys=names))
        for table in uci_tables(Path(folder))
    ]
    means = 100 * np.reshape(trials, (-1, len(names), 2))[..., 0].mean(axis=0)
    detail = "; ".join(
        f"{name} {mean:.1f}%" for name, mean in zip(names.values(), means, strict=True)
    )
    return Result(what, means[0] - means[1], " points", detail=detail)
