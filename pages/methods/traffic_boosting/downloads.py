"""The Downloads tab, in the series' own units. A row is identified by its time."""

from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from pages import kit
from pages.kit.data.uploads import Upload
from pages.methods.traffic_boosting import ahead
from pages.methods.traffic_boosting.choosing import Rows, timed
from pages.methods.traffic_boosting.problem import Problem
from regcore import prepare
from regcore.base.validation import Array
from regcore.data.series import Series, regular_series
from regcore.tables.table import counted, quoted
from regcore.traffic.forecasts import Backtest, applied, outlooks, scores
from regcore.traffic.members import coefficients

_PREVIEWED_ROWS = 5
_FORMULAS = {
    "isnr": "np.mean(({}) ** 2) / split.y_test.var()",
    "mse": "np.mean(({}) ** 2)",
    "largest": "np.abs({}).max()",
}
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

    def tested() -> pd.DataFrame:
        table = _with_residuals(problem.name, trial.test.y, problem.forecasts(trial))
        return problem.timed(table, trial.test.at)

    hint = (
        "Bring a second series, in the same units and steps. The model on screen forecasts each "
        f"of its values, and {counted(problem.horizon, 'step')} past its end."
    )
    kit.take_away(
        [
            kit.Download("residuals", "Test forecasts", tested),
            kit.Download("past_the_end", f"Next {ahead.USUAL_STEPS} steps", past_the_end),
            kit.Download("coefficients", "Coefficients", lambda: _coefficients(problem, trial)),
            kit.Download("rounds", "Rounds", lambda: _round_table(trial)),
            kit.Download("scores", "Scores", lambda: _score_table(problem, trial), shown=True),
        ],
        _script(problem, trial),
        about="A residual is the value less its forecast. The next steps come from a refit to the "
        f"whole series, with {ahead.USUAL_LEVEL}% intervals; the tab Past the end offers others. "
        f"{_MEMBERS[problem.recipe.booster.learner]}The committee's forecast is its members' "
        "median, counted by votes.",
        new_rows=lambda: kit.second_file(hint, lambda upload: _second(problem, trial, upload)),
    )


def _score_table(problem: Problem, trial: Backtest) -> pd.DataFrame:
    found = {who.heading: scores(trial.test.y, f) for who, f in problem.forecasts(trial).items()}
    rows = [(who, score.mse, score.isnr, score.largest) for who, score in found.items()]
    return pd.DataFrame(rows, columns=["forecast", "mean squared error", "ISNR", "largest error"])


def _with_residuals(name: str, actual: Array, forecasts: dict[Any, Array]) -> pd.DataFrame:
    """The values, each `Who`'s forecasts, and the residuals of the first two."""
    residuals = {f"{who.heading}: residual": actual - forecasts[who] for who in list(forecasts)[:2]}
    table = pd.DataFrame({who.heading: values for who, values in forecasts.items()} | residuals)
    table.insert(0, name, actual, allow_duplicates=True)
    return table


def _coefficients(problem: Problem, trial: Backtest) -> pd.DataFrame:
    lags = [f"lag {problem.horizon + back}" for back in reversed(range(problem.recipe.span))]
    return pd.DataFrame(
        coefficients(trial.fitted, lags), columns=["model", "part", "term", "value"]
    )


def _round_table(trial: Backtest) -> pd.DataFrame:
    history = trial.fitted.booster.history_
    table = pd.DataFrame({"loss": history.loss, "vote": history.vote, "Rate": history.rate})
    for name, part in (("training MSE", trial.train), ("test MSE", trial.test)):
        table.loc[history.vote > 0, name] = trial.mse_by_round(part)
    table.insert(0, "round", table.index + 1)
    return table


def _script(problem: Problem, trial: Backtest) -> kit.Script:
    """A generated series travels in a file of its own."""
    fitted, boosted = trial.fitted, problem.recipe.booster
    if fitted.pca:
        boosted = make_pipeline(clone(fitted.pca).set_params(n_components=fitted.n_inputs), boosted)
    given = {"boosted": boosted, "ar": fitted.autoregression, "n_training": problem.n_training}
    lines = [
        "# A row's number is its target's place. Training ends where the first forecast is made.",
        'train = design.rows <= n_training + 1 - columns["horizon"]',
        "split = design.split(train, design.rows > n_training, scale=False)",
        "boosted.fit(split.X, split.y)",
        "ar.fit(split.X, split.y)  # one round of lines is plain least squares",
    ]
    forecasts = {key: f"split.predict({key})" for key in ("boosted", "ar")}
    forecasts |= {"persistence": "split.X_test[:, -1]", "mean": "split.y.mean()"}
    results = {
        f"{card}.{key}": formula.format(f"split.y_test - {forecast}")
        for card, formula in _FORMULAS.items()
        for key, forecast in forecasts.items()
    }
    if problem.rows.are_plain and not problem.source.generated:
        return kit.Script(results, lines, given, problem.arguments)
    bare = problem.arguments | {"target": "value", "time": True}
    if problem.source.generated:
        file = kit.DataFile.table(lambda: pd.DataFrame({"value": problem.values}))
        return kit.Script(results, lines, given, bare, data=file)
    reading = [
        *problem.rows.script(),
        'frame = pd.DataFrame({"value": series.values})',
        f"columns = {bare!r}",
        "design = prepare(frame, **columns)",
    ]
    return kit.Script(results, [*reading, *lines], given, uses=[prepare, regular_series])


def _read(frame: pd.DataFrame, rows: Rows) -> Series:
    kept = {label: value for label, value in rows.kept.items() if label in frame}
    return replace(rows, kept=kept, backwards=rows.backwards and not rows.time).read(frame)


def _second(problem: Problem, trial: Backtest, upload: Upload) -> kit.Answers:
    """It takes the first file's columns where it has them too, or else the usual guesses."""
    columns = upload.columns
    time = problem.time if problem.time in (*columns.dates, *columns.numeric) else columns.time
    others = [name for name in columns.numeric if name != time]
    name = next(
        (n for n in (problem.rows.name, columns.target, *others) if n in others), columns.target
    )
    series = kit.derived(_read, columns.frame, replace(problem.rows, name=name, time=time))
    windows, found = applied(trial.fitted, problem.recipe, series.values)
    forecasts = {who: found[who.key] for who in (problem.method, problem.baseline)}
    table = timed(_with_residuals(name, windows.y, forecasts), series, windows.at, time or "row")

    order = quoted(time) if time else "the rows"
    kit.caption(f"It forecasts {quoted(name)}, in the order of {order}.", *series.notes)
    steps = series.clock.interval, problem.series.clock.interval
    if time and problem.time and steps[0] != steps[1]:
        kit.notice(f"Its steps are {steps[0]} apart, and the model's {steps[1]}.", "caution")
    preview = table.tail(_PREVIEWED_ROWS).loc[:, ~table.columns.duplicated()]
    return kit.Answers(preview, lambda: table, counted(len(table), "step"), "The last forecasts")
