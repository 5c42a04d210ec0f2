"""The simulation's Downloads tab, in the data's own units. Nothing in it is private."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.private_regression.problem import ORDINARY, Problem
from pages.methods.private_regression.script import script
from regcore.base.validation import Array
from regcore.privacy.experiments import BAND


def show(problem: Problem, fits: Array) -> None:
    """The coefficients over the draws, and the predictions of the first draw."""
    terms = ["intercept", *problem.names[:-1]]
    models = {f"{problem.label}, first draw": fits[0], ORDINARY: problem.simulation.ordinary}

    def predict(rows: pd.DataFrame) -> dict[str, Array]:
        predicted = _predictions(models, rows.to_numpy(float))
        return {f"{who} (not private)": values for who, values in predicted.items()}

    def coefficients() -> pd.DataFrame:
        spread = zip(BAND, np.quantile(fits, BAND, axis=0), strict=True)
        points = {f"{level:.0%} point": values for level, values in spread}
        return pd.DataFrame({"term": terms, **models, **points})

    kit.notice(
        "These files are not private: they hold the rows, the exact fit and many seeded draws. "
        "For a result to publish, choose Real release at the top of the page.",
        "caution",
    )
    kit.take_away(
        [
            kit.Download("not_private_coefficients", "Coefficients", coefficients, shown=True),
            kit.Download(
                "not_private_residuals",
                "Predictions and residuals",
                lambda: _residual_table(problem, models),
            ),
            kit.Download(
                "not_private_draws",
                f"All {len(fits)} draws",
                lambda: pd.DataFrame(fits, columns=terms),
            ),
        ],
        script(problem),
        about="None of this is private. A release is one draw of the noise, so predictions use the "
        f"first; the 10%, 50% and 90% points are over all {len(fits)}. A residual is the target "
        "less its prediction.",
        new_rows=kit.NewRows(problem.names[:-1], predict),
    )


def _predictions(models: dict[str, Array], X: Array) -> dict[str, Array]:
    return {who: fit[0] + X @ fit[1:] for who, fit in models.items()}


def _residual_table(problem: Problem, models: dict[str, Array]) -> pd.DataFrame:
    rows = problem.rows
    part = np.full(len(rows.Z), "unused", object)
    part[rows.fitted], part[rows.held_out] = "fitted", "held out"
    table = pd.DataFrame(
        {"row": rows.numbers, "part": part, f"measured {problem.names[-1]}": rows.Z[:, -1]}
    )
    for who, predicted in _predictions(models, rows.Z[:, :-1]).items():
        table[who], table[f"{who}: residual"] = predicted, rows.Z[:, -1] - predicted
    return table
