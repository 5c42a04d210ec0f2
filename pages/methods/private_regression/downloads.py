"""The simulation's Downloads tab, in the data's own units. Nothing in it is private."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from pages import kit
from pages.methods.private_regression.declaration import IN_FILES, LABELS, ORDINARY, PRIVATE
from pages.methods.private_regression.problem import Problem, Rows, n_draws
from regcore.base.validation import Array
from regcore.privacy.experiments import BAND


def show(problem: Problem, fits: Array) -> None:
    """The coefficients over the draws, and the predictions of the first draw."""
    rows, design = problem.rows, problem.rows.design
    terms, ordinary = ["intercept", *design.inputs], problem.simulation.ordinary
    models = {f"{IN_FILES[problem.chosen.name]}, first draw": fits[0], ORDINARY.name: ordinary}

    def predict(X: Array) -> dict[str, Array]:
        return {f"{who} (not private)": fit[0] + X @ fit[1:] for who, fit in models.items()}

    def coefficients() -> pd.DataFrame:
        points = {f"{level:.0%} point": np.quantile(fits, level, axis=0) for level in BAND}
        return pd.DataFrame({"term": terms, **models, **points})

    def residuals() -> pd.DataFrame:
        table = {"row": design.rows, "part": _parts(rows), f"measured {design.target}": design.y}
        for who, fit in models.items():
            table[who] = fit[0] + design.X @ fit[1:]
            table[f"{who}: residual"] = design.y - table[who]
        return pd.DataFrame(table).sort_values("row", ignore_index=True)

    kit.notice(
        "These files are not private: they hold the rows, the exact fit and many draws. "
        "For a result to publish, choose Real release at the top of the page.",
        "caution",
    )
    draws = pd.DataFrame(fits, columns=terms)
    kit.take_away(
        [
            kit.Download("not_private_coefficients", "Coefficients", coefficients, shown=True),
            kit.Download("not_private_residuals", "Predictions and residuals", residuals),
            kit.Download("not_private_draws", f"All {len(fits)} draws", lambda: draws),
        ],
        _script(problem),
        about="None of this is private. A release is one draw of the noise, so predictions use the "
        f"first; the 10%, 50% and 90% points are over all {len(fits)}. A residual is the target "
        "less its prediction.",
        new_rows=kit.new_rows(design, predict),
    )


def simulate(model: Any, mechanism: str, draws: int, split: Any, ordinary: Any) -> np.ndarray:
    """The median draw's held-out error, and its distance from least squares."""
    noise = np.random.default_rng(model.random_state)  # each fit takes the next of its numbers
    model = clone(model).set_params(mechanism=mechanism, random_state=noise)
    train, test = split.train, split.test  # in the data's units, as the bounds are
    exact, found = split.units.y(ordinary.predict(split.X)), []
    for _ in range(draws):
        model.fit(train.X, train.y)
        error = root_mean_squared_error(test.y, model.predict(test.X))
        found.append([error, root_mean_squared_error(exact, model.predict(train.X))])
    return np.median(found, axis=0)


def _script(problem: Problem) -> kit.Script:
    """An upload is split again. Other rows travel in a file that gives each one's part."""
    source, rows, design = problem.source, problem.rows, problem.rows.design
    low, high = problem.simulation.bounds.low, problem.simulation.bounds.high
    bounds = {"bounds_X": (low[:-1], high[:-1]), "bounds_y": (low[-1], high[-1])}
    private = PRIVATE.estimator().set_params(random_state=problem.simulation.seed, **bounds)
    lines = ["# A simulation, not private. To publish a fit, use regcore.private_release."]
    if source.uploaded:
        file, columns = None, design.arguments
        lines += [
            "train, test = design.folds()[-1]",
            f"split = design.split(design.at_most({len(rows.fitted)}, train), "
            f"design.at_most({len(rows.held_out)}, test))",
        ]
    else:
        table = design.table().assign(**{design.target: design.y}, part=_parts(rows))
        file = kit.DataFile.table(lambda: table, f"{source.key if source.sample else 'data'}.csv")
        columns = {"target": design.target, "inputs": design.inputs, "task": design.task}
        lines.append('split = design.split(frame["part"] == "fitted", frame["part"] == "held out")')
    lines += ["ordinary.fit(split.X, split.y)", "mean.fit(split.X, split.y)"]
    lines += [f"{n} = simulate(private, {n!r}, {n_draws(n)}, split, ordinary)" for n in LABELS]
    results = {f"error.{name}": f"{name}[0]" for name in LABELS}
    results |= {"error.ordinary": "split.error(ordinary)", "error.mean": "split.error(mean)"}
    results |= {f"distance.{name}": f"{name}[1]" for name in LABELS}
    given = {"private": private, "ordinary": LinearRegression(), "mean": DummyRegressor()}
    return kit.Script(results, lines, given, columns, [simulate], file)


def _parts(rows: Rows) -> Array:
    parts = np.full(len(rows.Z), "unused", object)
    parts[rows.fitted], parts[rows.held_out] = "fitted", "held out"
    return parts
