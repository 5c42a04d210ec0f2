"""The script that reproduces the page's numbers."""

import pandas as pd

from pages import kit
from pages.methods.traffic_boosting.problem import MEAN, PERSISTENCE, Problem
from regcore.traffic.forecasts import Backtest

_WINDOWS = """
# As an input, a gap repeats the value before it. It is never a target.
X, y = lag_windows(pd.Series(values).ffill(), window=window, horizon=horizon)
seen, target_seen = lag_windows(np.isfinite(values), window=window, horizon=horizon)
usable = (seen.mean(axis=1) >= 0.5) & (target_seen == 1)
place = np.arange(len(values) - len(y), len(values))
train, test = usable & (place <= n_training - horizon), usable & (place >= n_training)
"""
_MISSES = """linear = BoostedRegressor(learner="linear", n_estimators=1)  # plain least squares
boosted, ar = (y[test] - m.fit(X[train], y[train]).predict(X[test]) for m in (model, linear))
last, mean, variance = y[test] - X[test, -1], y[test] - y[train].mean(), y[test].var()
"""


def script(problem: Problem, trial: Backtest) -> kit.OldScript:
    """A generated series travels in a file of its own."""
    recipe = problem.recipe
    settings = ", ".join(kit.changed_settings(recipe.booster, "learner"))
    imports, model = ["import numpy as np", "import pandas as pd"], f"BoostedRegressor({settings})"
    if trial.fitted.pca:
        imports += ["from sklearn.decomposition import PCA"]
        imports += ["from sklearn.pipeline import make_pipeline"]
        model = f'make_pipeline(PCA({trial.fitted.n_inputs}, svd_solver="full"), {model})'
    misses = {problem.method: "boosted", problem.baseline: "ar"}
    lines = [
        f"values = regular_series(frame, {problem.name!r}, time={problem.time_column!r}).values",
        f"window, horizon, n_training = {recipe.span}, {recipe.horizon}, {problem.n_training}",
        _WINDOWS,
        f"model = {model}",
        _MISSES,
    ]
    for card, formula, contestants in (
        ("ISNR", "np.mean({}**2) / variance", misses | {PERSISTENCE: "last", MEAN: "mean"}),
        ("Mean squared error", "np.mean({}**2)", misses),
        ("Largest error", "np.abs({}).max()", misses),
    ):
        lines += [kit.printed(card, who, formula.format(name)) for who, name in contestants.items()]
    data = kit.DataFile.table(lambda: pd.DataFrame({problem.name: problem.values}))
    names = ["BoostedRegressor", "lag_windows", "regular_series"]
    return kit.OldScript(names, lines, imports, data if problem.generated else None)
