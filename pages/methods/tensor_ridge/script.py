"""The script that reproduces the page's numbers."""

from io import BytesIO
from pathlib import PurePath

import numpy as np

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.tensor_ridge.origin import LAST_COLUMN, SECOND_FILE, Origin
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from regcore.tensors.splits import Pool


def script(problem: Problem, fits: Fits) -> kit.OldScript:
    """Generated data and the samples travel in a file of their own."""
    model, pool = fits.model, problem.source
    kind = type(model).__name__
    settings = f"max_rank={model.max_rank}, alpha={model.alpha!r}, beta={model.beta!r}"
    if not isinstance(pool, Pool):
        lines = ["X, y, X_test, y_test, truth = np.load(PATH).values()"]
    elif problem.origin:
        lines = [*_reading(problem.origin, pool), *_splitting(problem, pool)]
    else:
        lines = ["X, y = np.load(PATH).values()", *_splitting(problem, pool)]
    lines += [
        "flat, flat_test = X.reshape(len(X), -1), X_test.reshape(len(X_test), -1)",
        "",
        *["# The sliders' λ and β, in the data's own units"] * problem.settings.standardised,
        f"model = {kind}({settings}).fit(X, y)",
        *(_accuracies(problem) if problem.classes else _errors(problem)),
    ]
    text, metric = (
        "\n".join(lines),
        "recall_score" if problem.classes else "root_mean_squared_error",
    )
    imports = [
        "import numpy as np",
        *["import pandas as pd"] * ("pd." in text),
        *["from scipy.io import loadmat"] * ("loadmat(" in text),
        f"from sklearn.linear_model import {'RidgeClassifier' if problem.classes else 'RidgeCV'}",
        f"from sklearn.metrics import {metric}",
    ]
    data = None if problem.origin else kit.DataFile("data.npz", lambda: _snapshot(problem))
    return kit.OldScript([kind, *["read_table"] * ("read_table(" in text)], lines, imports, data)


def _reading(origin: Origin, pool: Pool) -> list[str]:
    if origin.cells:
        lines = [
            f"cells = frame.loc[:, {origin.cells[0]!r} : {origin.cells[-1]!r}]",
            "cells = cells.select_dtypes('number').dropna(axis=1, how='all')",
            f"X = cells.drop(columns={origin.target!r}, errors='ignore').to_numpy(float)",
            f"y = frame[{origin.target!r}].to_numpy()",
        ]
    else:
        own = RUN.get().upload.name
        lines = [f"X = {_array('PATH', own, origin.array)}.astype(float)"]
        lines += [f"X = np.moveaxis(X, {origin.axis}, 0)"] * bool(origin.axis)
        file, name, _ = origin.second
        if origin.target == LAST_COLUMN:
            lines.append("X, y = X[:, :-1], X[:, -1]")
        elif origin.target != SECOND_FILE:
            lines.append(f"y = {_array('PATH', own, origin.target)}.ravel()")
        else:
            lines.append(f"y = np.ravel({_array(repr(file), file, name)})")
    if origin.folded:
        order = ", order='F'" * origin.by_column
        lines.append(f"X = X.reshape({(-1, *origin.folded)}{order})")
    known = "pd.notna(y) & (y.astype(str) != '')" if pool.classes else "np.isfinite(y)"
    return [
        *lines,
        f"complete = np.isfinite(X).reshape(len(X), -1).all(axis=1) & {known}",
        "X, y = X[complete], y[complete]",
        *["classes, y = np.unique(y, return_inverse=True)"] * bool(pool.classes),
    ]


def _array(path: str, file: str, name: str) -> str:
    return {
        ".npy": f"np.load({path})",
        ".npz": f"np.load({path})[{name!r}]",
        ".mat": f"loadmat({path})[{name!r}]",
    }.get(PurePath(file).suffix.lower(), f"read_table({path}).frame[{name!r}]")


def _splitting(problem: Problem, pool: Pool) -> list[str]:
    n_train, n_test = len(problem.split.y), len(problem.split.y_test)
    lines = ["", f"order = np.random.default_rng({problem.seed}).permutation(len(y))"]
    if pool.classes:
        lines += [
            "by_class = pd.Series(order).groupby(y[order])",
            f"shots = (by_class.transform('size') * 3 // 4).clip(1, {problem.size})",
            "chosen = by_class.cumcount() < shots",
            f"train, test = order[chosen], order[~chosen][:{n_test}]",
        ]
    else:
        lines.append(f"train, test = order[:{n_train}], order[{n_train}:{n_train + n_test}]")
    return [*lines, "X, y, X_test, y_test = X[train], y[train], X[test], y[test]"]


def _errors(problem: Problem) -> list[str]:
    lines = [
        "size = X.std(axis=0).mean() or 1",
        "ridge = RidgeCV(np.logspace(-3, 5, 17) * size**2).fit(flat, y)",
        "",
        kit.printed("Rank", METHOD, "model.rank_"),
    ]
    for who, fit, samples in ((METHOD, "model", "X_test"), (RIDGE, "ridge", "flat_test")):
        error = f"root_mean_squared_error(y_test, {fit}.predict({samples}))"
        lines.append(kit.printed("Held-out error", who, error))
        if problem.truth:
            miss = f"np.linalg.norm({fit}.coef_.ravel() - truth.ravel()) / np.linalg.norm(truth)"
            lines.append(kit.printed("Error in the weights", who, f"100 * {miss}, '%'"))
    return lines


def _accuracies(problem: Problem) -> list[str]:
    return [
        "ridge = RidgeClassifier(model.alpha).fit(flat, y)",
        "\n\ndef accuracy(answers):",
        "    return 100 * recall_score(y_test, answers, labels=np.unique(y_test), average='macro')",
        "\n",
        kit.printed("Rank", METHOD, f"model.rank_[{problem.shown}]"),
        kit.printed("Accuracy", METHOD, "accuracy(model.predict(X_test)), '%'"),
        kit.printed("Accuracy", RIDGE, "accuracy(ridge.predict(flat_test)), '%'"),
    ]


def _snapshot(problem: Problem) -> bytes:
    file, split, source = BytesIO(), problem.split, problem.source
    if isinstance(source, Pool):
        np.savez_compressed(file, X=source.X, y=np.array(source.classes)[source.y])
    else:
        np.savez(
            file,
            X=split.X,
            y=split.y,
            X_test=split.X_test,
            y_test=split.y_test,
            truth=source.weights,
        )
    return file.getvalue()
