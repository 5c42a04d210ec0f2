"""The Downloads tab, in the data's own units."""

from functools import cache

import numpy as np
import pandas as pd

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.self_paced.declaration import HEAD, PACED, PLAIN
from pages.methods.self_paced.findings import slope_table, strongest_first
from pages.methods.self_paced.problem import Fits, Problem
from pages.methods.self_paced.script import script
from regcore.base.validation import Array
from regcore.sparse import SelfPacedRegressor

_MAX_BY_SVR = 20_000  # rows; each costs as much as a pass over the training rows


def show(problem: Problem, fits: Fits) -> None:
    """The slopes, every row's verdict and residuals, the scores, and predictions for new rows."""
    design, by_svr, scores = problem.design, HEAD.value == "svr", _score_table(problem, fits)
    estimator = SelfPacedRegressor(**problem.settings[PACED])
    model = cache(lambda: problem.train.fit(estimator) if by_svr else fits.paced)
    X = design.X[:_MAX_BY_SVR] if by_svr else design.X

    def predict(rows: Array) -> dict[str, Array]:
        predicted = model().predict(rows)
        return {f"predicted {name}": predicted[:, k] for k, name in enumerate(design.target)}

    def checked_rows() -> pd.DataFrame:
        table = pd.DataFrame({"row": design.rows})
        table["looks wrong"] = table.index.isin(fits.wrong_rows)
        table["worst miss (robust sds)"] = fits.surprises.max(axis=1).round(1)
        table["weight in the fit"] = fits.weights
        predicted = pd.DataFrame(model().predict(X)).reindex(table.index)
        for k, target in enumerate(design.target):
            table[f"measured {target}"], table[f"predicted {target}"] = design.y[:, k], predicted[k]
            table[f"residual of {target}"] = design.y[:, k] - predicted[k]
        return table.sort_values("row", ignore_index=True)

    ours, theirs = fits.strengths
    columns = pd.DataFrame({"column": design.inputs, PACED.heading: ours, PLAIN.heading: theirs})
    about = [
        "The slopes are the sparse linear model's; columns that are not listed have none.",
        "Predictions are the SVR's." if by_svr else "",
        f"It predicts only the first {len(X):,} rows." if len(X) < len(design.X) else "",
        "A residual is the measured value less the predicted one.",
        f"The scores are {problem.held_out}.",
        "The RMS error (RMSE) is on Compare's folds." if problem.as_in_compare else "",
    ]
    kit.take_away(
        [
            kit.Download("coefficients", "Slopes", lambda: slope_table(problem, fits), shown=True),
            kit.Download("residuals", "Predictions and residuals", checked_rows),
            kit.Download(
                "columns", "Column strengths", lambda: columns.iloc[strongest_first(fits)]
            ),
            kit.Download("scores", "Scores", lambda: scores, shown=True),
        ],
        script(problem),
        about=" ".join(filter(None, about)),
        new_rows=kit.new_rows(design, predict),
    )


def _score_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    rows = [
        (target, who.heading, score.correlation[k], score.rmse[k], score.median_error[k])
        for k, target in enumerate(problem.design.target)
        for who, score in fits.scores.items()
    ]
    table = pd.DataFrame(rows, columns=["target", "fit", "correlation", "RMSE", "median error"])
    if problem.as_in_compare:
        shown = RUN.get().record.results
        table["RMSE"] = [shown.get(f"validated.{who.key}", np.nan) for who in fits.scores]
    return table
