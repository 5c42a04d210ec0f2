"""The Downloads tab, in the series' own units. A row is identified by its time."""

import pandas as pd

from pages import kit
from pages.methods.traffic_boosting import ahead, second_series
from pages.methods.traffic_boosting.problem import Problem
from pages.methods.traffic_boosting.script import script
from regcore.traffic.forecasts import Backtest, outlooks, scores
from regcore.traffic.members import coefficients

_MEMBERS = {
    "linear": "",
    "net": "A net's unit gives 1 / (1 + exp(−its weighted sum)) − ½. ",
    "steps": "A staircase's steps divide its range evenly. ",
}


def show(problem: Problem, trial: Backtest) -> None:
    """Forecasts of the test part, past the end and of a second series, and the fitted numbers."""

    def past_the_end() -> pd.DataFrame:
        found = outlooks(problem.values, problem.n_training, problem.recipe, ahead.USUAL_STEPS)
        return ahead.table(problem, list(found), ahead.USUAL_LEVEL)

    kit.take_away(
        [
            kit.Download("residuals", "Test forecasts", lambda: _forecast_table(problem, trial)),
            kit.Download("past_the_end", f"Next {ahead.USUAL_STEPS} steps", past_the_end),
            kit.Download("coefficients", "Coefficients", lambda: _coefficients(problem, trial)),
            kit.Download("rounds", "Rounds", lambda: _round_table(trial)),
            kit.Download("scores", "Scores", lambda: _score_table(problem, trial), shown=True),
        ],
        script(problem, trial),
        about="A residual is the value less its forecast. The next steps come from a refit to the "
        f"whole series, with {ahead.USUAL_LEVEL}% intervals; the tab Past the end offers others. "
        f"{_MEMBERS[problem.recipe.booster.learner]}The committee's forecast is its members' "
        "median, counted by votes.",
        new_rows=lambda: second_series.show(problem, trial),
    )


def _score_table(problem: Problem, trial: Backtest) -> pd.DataFrame:
    found = {who: scores(trial.test.y, f) for _, who, f in problem.forecasts(trial)}
    rows = [(who, score.mse, score.isnr, score.largest) for who, score in found.items()]
    return pd.DataFrame(rows, columns=["forecast", "mean squared error", "ISNR", "largest error"])


def _forecast_table(problem: Problem, trial: Backtest) -> pd.DataFrame:
    forecasts = {who: values for _, who, values in problem.forecasts(trial)}
    return problem.timed(problem.with_residuals(trial.test.y, forecasts), trial.test.at)


def _coefficients(problem: Problem, trial: Backtest) -> pd.DataFrame:
    recipe = problem.recipe
    lags = [f"lag {recipe.horizon + back}" for back in reversed(range(recipe.span))]
    rows = coefficients(trial.fitted, lags)
    return pd.DataFrame(rows, columns=["model", "part", "term", "value"])


def _round_table(trial: Backtest) -> pd.DataFrame:
    history = trial.fitted.booster.history_
    table = pd.DataFrame({"loss": history.loss, "vote": history.vote, "Rate": history.rate})
    for name, part in (("training MSE", trial.train), ("test MSE", trial.test)):
        table.loc[history.vote > 0, name] = trial.mse_by_round(part)
    table.insert(0, "round", table.index + 1)
    return table
