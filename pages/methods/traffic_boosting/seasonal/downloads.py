"""The Downloads tab, in the series' own units. A row is identified by its time."""

import pandas as pd

from pages import kit
from pages.methods.traffic_boosting.seasonal import ahead
from pages.methods.traffic_boosting.seasonal.picture import steps_ahead
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from pages.methods.traffic_boosting.seasonal.views import errors_by_horizon
from regcore import forecast, regular_series, rolling_forecasts
from regcore.data.series import MAX_SEASONAL_STEPS
from regcore.traffic.seasonal.forecasting import rolling_table
from regcore.traffic.seasonal.rolling import Rolling

_HEADINGS = {"mae": "MAE", "rmse": "RMSE", "ratio": "MAE ÷ seasonal naive"}


def show(outlook: Outlook, trial: Rolling) -> None:
    """The forecast past the end, those of the test part, and their scores."""
    kit.take_away(
        [
            kit.Download("past_the_end", f"Next {outlook.reach}", lambda: ahead.table(outlook)),
            kit.Download("residuals", "Test forecasts", lambda: _tested(outlook, trial)),
            kit.Download("horizons", "Scores by horizon", lambda: _by_horizon(outlook, trial)),
            kit.Download("scores", "Scores", lambda: _scores(outlook, trial), shown=True),
        ],
        _script(outlook, trial),
        about="The steps past the end come from a refit to the whole series. The test forecasts "
        "have a row for each origin and step, and say whether the value fell outside its interval.",
    )


def _tested(outlook: Outlook, trial: Rolling) -> pd.DataFrame:
    level = outlook.level / 100
    table = rolling_table(trial, outlook.series.clock, level)
    table["outside"] = trial.outside(level)[trial.scored]
    names = {who.key: who.name for who in outlook.baselines(trial)}
    names |= {end: f"{outlook.level}% {end}" for end in ("low", "high")}
    return outlook.timed(table.rename(columns=names), trial.pairs.target[trial.scored])


def _by_horizon(outlook: Outlook, trial: Rolling) -> pd.DataFrame:
    columns = {"steps ahead": steps_ahead(trial)}
    for who in (METHOD, *outlook.baselines(trial)):
        errors = errors_by_horizon(trial, who.key)
        columns |= {f"{who.name}: {name}": errors[key] for key, name in _HEADINGS.items()}
    return pd.DataFrame(columns)


def _scores(outlook: Outlook, trial: Rolling) -> pd.DataFrame:
    every = METHOD, *outlook.baselines(trial)
    rows = [(who.name, trial.mae(who.key), trial.rmse(who.key)) for who in every]
    return pd.DataFrame(rows, columns=["forecast", "MAE", "RMSE"])


def _script(outlook: Outlook, trial: Rolling) -> kit.Script:
    """A generated series travels in a file of its own."""
    settings = {"horizon": outlook.horizon, "period": outlook.period, "level": outlook.level / 100}
    rows, data = outlook.rows, None
    if outlook.source.generated:
        table = pd.DataFrame({rows.name: outlook.values})
        data = kit.DataFile.table(lambda: outlook.timed(table, table.index.to_numpy()))
    lines = [
        *rows.script(max_steps=MAX_SEASONAL_STEPS),
        "ahead = forecast(series, **settings)",
        "print(ahead.to_string(max_rows=30))",
        f"tested = rolling_forecasts(series, train={outlook.share!r}, **settings)",
        'actual = tested["actual"]',
    ]
    results = {}
    for key in (METHOD.key, *trial.baselines):
        misses = f"(actual - tested[{'forecast' if key == METHOD.key else key!r}])"
        results[f"mae.{key}"] = f"{misses}.abs().mean()"
        results[f"rmse.{key}"] = f"{misses}.pow(2).mean() ** 0.5"
    if trial.mae(trial.naive) > trial.rounding:
        results["blend.ratio"] = f"mae_{METHOD.key} / mae_{trial.naive}"
    results["blend.coverage"] = '100 * actual.between(tested["low"], tested["high"]).mean()'
    uses = forecast, regular_series, rolling_forecasts
    return kit.Script(results, lines, {"settings": settings}, uses=uses, data=data)
