"""The Downloads tab, in the data's own units."""

from functools import cache

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.self_paced.findings import column_table, slope_table
from pages.methods.self_paced.problem import METHOD, PLAIN, Fits, Problem
from pages.methods.self_paced.script import script
from regcore.base.validation import Array
from regcore.sparse import SelfPacedRegressor
from regcore.sparse.scaled_fit import ScaledFit

_MAX_BY_SVR = 20_000  # rows; each costs as much as a pass over the training rows


def show(problem: Problem, fits: Fits) -> None:
    """The slopes, every row's verdict and residuals, the scores, and predictions for new rows."""
    design, by_svr = problem.design, problem.settings["head"] == "svr"

    @cache
    def model() -> ScaledFit:
        return problem.train.fit(SelfPacedRegressor(**problem.settings)) if by_svr else fits.paced

    def predict(rows: pd.DataFrame) -> dict[str, Array]:
        predicted = model().predict(design.encoded(rows))
        return {f"predicted {name}": predicted[:, k] for k, name in enumerate(design.targets)}

    n_predicted = min(len(design.X), _MAX_BY_SVR) if by_svr else len(design.X)
    about = (
        "The slopes are the sparse linear model's; columns that are not listed have none. "
        + "Predictions are the SVR's. " * by_svr
        + f"It predicts only the first {n_predicted:,} rows. " * (n_predicted < len(design.X))
        + "A residual is the measured value less the predicted one. The scores are "
        f"{'on ' * bool(problem.truth)}{problem.held_out}."
    )
    kit.take_away(
        [
            kit.Download("coefficients", "Slopes", lambda: slope_table(fits), shown=True),
            kit.Download(
                "residuals",
                "Predictions and residuals",
                lambda: _checked_rows(fits, model().predict(design.X[:n_predicted])),
            ),
            kit.Download("columns", "Column strengths", lambda: column_table(fits)),
            kit.Download("scores", "Scores", lambda: _score_table(problem, fits), shown=True),
        ],
        script(problem),
        about=about,
        new_rows=kit.NewRows(design.inputs, predict, text=list(design.levels)),
    )


def _checked_rows(fits: Fits, predicted: Array) -> pd.DataFrame:
    design = fits.problem.design
    table = pd.DataFrame(
        {
            "row": design.row_numbers,
            "looks wrong": np.isin(np.arange(len(design.X)), fits.wrong_rows),
            "worst miss (robust sds)": fits.surprises.max(axis=1).round(1),
            "weight in the fit": fits.weights,
        }
    )
    for k, target in enumerate(design.targets):
        expected = pd.Series(predicted[:, k]).reindex(table.index)
        table[f"measured {target}"], table[f"predicted {target}"] = design.Y[:, k], expected
        table[f"residual of {target}"] = design.Y[:, k] - expected
    return table


def _score_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    rows = [
        (target, name, score.correlation[k], score.rmse[k], score.median_error[k])
        for k, target in enumerate(problem.design.targets)
        for name, score in zip((METHOD, PLAIN), fits.scores, strict=True)
    ]
    return pd.DataFrame(rows, columns=["target", "fit", "correlation", "RMSE", "median error"])
