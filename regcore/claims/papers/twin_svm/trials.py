"""The twin SVMs on UCI tables and on normal clusters, by the paper's two protocols."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.claims import datasets
from regcore.data.scaling import standardisation
from regcore.svm import universum
from regcore.svm.twin_experiments import (
    PAPER_SHARES,
    Settings,
    accuracy,
    paired_trials,
    with_universum,
)
from regcore.svm.two_classes import Labelled, normal_clusters

NDC_TEST_ROWS = 5000


def load(path: Path, n_inputs: int) -> Labelled:
    """The class is the last column. Two-valued inputs become 0 and 1, and gaps stay as NaN."""
    frame = datasets.table(path)
    last = frame.iloc[:, -1]
    text = frame.select_dtypes(exclude="number")
    two_valued = last.nunique() == 2 and last.notna().all() and (text.nunique() <= 2).all()
    if frame.shape[1] != n_inputs + 1 or not two_valued:
        raise InputError(
            f"{path.name} should have {n_inputs} inputs, each numeric or two-valued, and then a "
            "column of two classes. See docs/claims.md for its source."
        )
    for name in text:
        codes = text[name].factorize(sort=True)[0]
        frame[name] = np.where(codes < 0, np.nan, codes)
    values = frame.to_numpy(float, na_value=np.nan)
    return Labelled.of(values[:, :-1], np.where(values[:, -1] == values[:, -1].max(), 1, -1))


def filled(table: Labelled, seed: int) -> Labelled:
    """Gaps take the median of the rows that `paired_trials` will train on in this split."""
    train = table.split(PAPER_SHARES, seed, balanced=True)[0]
    imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(train.X)
    return replace(table, X=imputer.transform(table.X))


def uci_splits(table: Labelled, key: str, n_axes: int, n_splits: int) -> dict[str, list[float]]:
    """One contender's test accuracy in % and CPU seconds. All contenders get the same splits."""
    samples = (filled(table, seed) for seed in range(n_splits))
    # The grid reaches weights at which a plane collapses. Cross-validation judges those fits too.
    with warnings.catch_warnings(action="ignore", category=DegenerateFitWarning):
        found = list(paired_trials(samples, Settings(n_axes=n_axes), tune=True, keys=[key]))
    shares, seconds = np.transpose(found)
    return {"accuracy": (100 * shares).tolist(), "seconds": seconds.tolist()}


def svc_splits(table: Labelled, n_splits: int) -> dict[str, list[float]]:
    """The same for an ordinary linear SVC, which the paper does not try."""
    # liblinear stops at its cap under the largest weights. The record says so.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return uci_splits(table, "ordinary", 1, n_splits)


def ndc_samples(n_rows: int, n_samples: int) -> dict[str, list[float]]:
    """Test accuracies in % with every weight 1, with and without a normal Universum."""
    found: dict[str, list[float]] = {"ULSPTSVM": [], "LSPTSVM": []}
    for seed in range(n_samples):
        data = normal_clusters(n_rows + NDC_TEST_ROWS, seed=seed)
        mean, scale = standardisation(data.X[:n_rows])
        X = (data.X - mean) / scale
        train = Labelled.of(X[:n_rows], data.y[:n_rows])
        noise = universum.noise(train, n_rows // 2, seed)
        for name, points in (("ULSPTSVM", noise), ("LSPTSVM", noise[:0])):
            model = Settings().projection().fit(*with_universum(train.X, train.y, points))
            found[name].append(100 * accuracy(model, X[n_rows:], data.y[n_rows:]))
    return found
