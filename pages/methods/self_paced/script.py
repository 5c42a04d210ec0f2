"""The script that reproduces the page's numbers and findings, and the functions that it copies."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler

from pages import kit
from pages.methods.self_paced.problem import (
    MAX_FITTED,
    MAX_VALIDATED,
    WRONG_BEYOND,
    Problem,
    kept_columns,
    strengths,
    surprises,
    wild_rows,
    worst_rows,
)
from regcore import SelfPacedRegressor


def script(problem: Problem) -> kit.Script:
    """Generated rows travel in a file of their own."""
    design, file = problem.design, None
    uses: list[Any] = [held_out, findings]
    columns = design.arguments or {"target": design.target, "inputs": design.inputs}
    if demo := problem.truth:
        rows = np.block([[demo.X, demo.Y], [demo.fresh_X, demo.fresh_Y]])
        table = pd.DataFrame(rows, columns=[*design.inputs, *design.target])
        table["part"] = np.repeat(["fitted", "new"], [len(demo.X), len(demo.fresh_X)])
        file = kit.DataFile.table(lambda: table)
        lines = [
            'is_new = (frame["part"] == "new").to_numpy()',
            "design, new = design.take(~is_new), design.take(is_new)",
            "parts = [(design, new)]",
        ]
    else:
        lines = [f"sound = scored = design.take(design.at_most({MAX_VALIDATED}))"]
        if n_planted := problem.planted.sum():
            lines.append(f"design = scored = spoilt(sound, {n_planted})")
            uses.append(spoilt)
        folds = f"scored.folds({kit.n_folds()})"
        lines.append(f"parts = [(scored.take(train), sound.take(test)) for train, test in {folds}]")
    given, results = {}, {}
    if problem.in_sds:
        lines.insert(0, "target_sds = StandardScaler().fit(design.y).scale_")
        uses.append(StandardScaler)
    lines.append(f"used = design.at_most({MAX_FITTED})")
    if len(problem.wild):
        lines.append(f"used = np.setdiff1d(used, wild_rows(design, {MAX_FITTED}, {WRONG_BEYOND}))")
        uses.append(wild_rows)
    for who, settings in problem.settings.items():
        given[key := who.key] = SelfPacedRegressor(**settings, standardize=True)
        lines += [
            f"{key}_acc, {key}_rmse = held_out({key}, parts, pooled={not problem.source.uploaded})",
            f"{key}_columns, {key}_rows = findings({key}, design, used, {WRONG_BEYOND})",
        ]
        results[f"acc.{key}"], results[f"kept.{key}"] = f"{key}_acc", f"len({key}_columns)"
        results[f"error.{key}"] = f"np.mean({key}_rmse{' / target_sds' if problem.in_sds else ''})"
    lines += ['print("Columns kept:", paced_columns)', 'print("Rows that look wrong:", paced_rows)']
    return kit.Script(dict(sorted(results.items())), lines, given, columns, uses, file)


def held_out(model: SelfPacedRegressor, parts: list, pooled: bool) -> tuple[float, np.ndarray]:
    """The aCC, and each target's RMSE: over all test rows if `pooled`, or else the parts' mean."""
    correlations, misses = [], []
    for train, test in parts:
        predicted = model.fit(train.X, train.y).predict(train.encoder.transform(test.cells))
        correlations.append(pd.DataFrame(predicted).corrwith(pd.DataFrame(test.y)).fillna(0))
        misses.append(test.y - predicted)
    errors = [np.mean(m**2, axis=0) ** 0.5 for m in ([np.vstack(misses)] if pooled else misses)]
    return float(np.mean(correlations)), np.mean(errors, axis=0)


def findings(model: SelfPacedRegressor, design: Any, rows: np.ndarray, beyond: float) -> tuple:
    """The columns that a linear fit to `rows` keeps, and the rows it misses by `beyond` sds."""
    fit = clone(model).set_params(head="linear").fit(design.X[rows], design.y[rows])
    strength = strengths(fit.selector_coef_, design.encoder.sources)
    wrong = worst_rows(surprises(design.y, fit.predict(design.X)), beyond)
    return kept_columns(strength, design.inputs), design.rows[wrong].tolist()


def spoilt(design: Any, n_outliers: int) -> Any:
    """With the page's added outliers, which only training rows get."""
    rng, Y = np.random.default_rng(0), design.y
    wrong = rng.permutation(len(Y)) < n_outliers
    return replace(design, y=Y + wrong[:, None] * 5 * Y.std(axis=0) * rng.normal(size=Y.shape))
