"""Three views of the test: its cycles, its errors by horizon, and how the blend was chosen."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import outline
from pages.methods.traffic_boosting.seasonal.picture import curve, steps_ahead, steps_axis
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from pages.methods.traffic_boosting.seasonal.results import shares_in_words
from regcore.base.validation import Array
from regcore.traffic.seasonal.blend import BOOSTER, N_FOLDS
from regcore.traffic.seasonal.cycles import autocorrelation, without_trend
from regcore.traffic.seasonal.inputs import cycle_filled
from regcore.traffic.seasonal.rolling import Rolling

_MEASURES = {"mae": "Mean absolute error", "rmse": "RMS error", "ratio": "MAE ÷ seasonal naive"}
_TURNS, _POINTS = 6, 340


def show_cycles(outlook: Outlook, trial: Rolling) -> None:
    """The training part's likeness to itself, and its last turns laid over one another."""
    training, periods = outlook.values[: outlook.n_training], trial.blend.periods
    last = min(len(training) - 1, max(round(2.2 * max(periods, default=0)), 100))
    likeness = autocorrelation(without_trend(training))[: last + 1]
    lags = outline(likeness)
    figure = fig.figure(
        [fig.line(lags, likeness[lags], "data", width=2)],
        fig.axis("lag (steps)", (0, last)),
        fig.axis("autocorrelation", (-1, 1)),
        shapes=[fig.rule("method", "" if k else "A cycle", x=p) for k, p in enumerate(periods)],
    )
    title = "How like its past is it?"
    kit.charts(
        kit.Chart("autocorrelation", figure, "The autocorrelation at each lag", title),
        _turns(outlook, training, periods[-1]) if periods else None,
    )
    kit.verdict(f"Cycles in use: {outlook.cycles_in_words(periods)}.")
    kit.caption(
        "A cycle is looked for at the calendar's lengths and where this curve peaks, in the "
        "training part less its trend. It is kept only if the values bear it out. To set your "
        "own, type them under More options."
    )


def _turns(outlook: Outlook, training: Array, period: int) -> kit.Chart:
    count = min(_TURNS, len(training) // period)
    turns = cycle_filled(training, period)[-count * period :].reshape(count, period)
    shown = kit.thinned(period, _POINTS)
    traces = [
        fig.paths(shown + 1, turns[:, shown], "data", f"The last {count}", opacity=0.4),
        fig.line(shown + 1, np.median(turns[:, shown], axis=0), "method", "Median", width=2.5),
    ]
    y_axis = kit.axis_for(outlook.name, traces, key=f"turns{outlook.name}", zeroline=False)
    figure = fig.figure(traces, fig.axis("step of the cycle", (1, period)), y_axis)
    return kit.Chart("turns", figure, "The last cycles and their median", "One cycle upon another")


def show_horizons(outlook: Outlook, trial: Rolling) -> None:
    """Every baseline's error, and the intervals' coverage, at each horizon."""
    why = "MAE is the mean absolute error, and RMS the root of the mean squared error."
    measure = kit.choice("measure", "Error", _MEASURES, buttons=True, help=why)
    steps, x_axis = steps_ahead(trial), steps_axis(outlook, trial)
    errors = [
        curve(steps, errors_by_horizon(trial, who.key)[measure], who)
        for who in (*outlook.baselines(trial), METHOD)
    ]
    y_axis = kit.axis_for(
        _MEASURES[measure], errors, key=f"{measure}{outlook.name}", include=(0.0,)
    )
    held = 100 - 100 * trial.by_horizon(trial.outside(outlook.level / 100)[trial.scored])
    coverage = fig.figure(
        [curve(steps, held, METHOD)],
        x_axis,
        fig.axis("within the interval (%)", (0, 102)),
        shapes=[fig.rule("truth", "Promised", y=outlook.level)],
    )
    kit.charts(
        kit.Chart("horizons", fig.figure(errors, x_axis, y_axis), "Errors by horizon", wide=True),
        kit.Chart("coverage", coverage, "The intervals' coverage by horizon"),
    )
    kit.caption(
        "Everything is fitted to the training part. A forecast is then made from each of many "
        "origins in the test part, knowing the values up to that origin."
    )


def errors_by_horizon(trial: Rolling, who: str) -> dict[str, Array]:
    misses, naive = trial.misses(who), trial.by_horizon(trial.misses(trial.naive))
    mae = trial.by_horizon(misses)
    ratio = mae / np.where(naive > 0, naive, np.nan)
    return {"mae": mae, "rmse": np.sqrt(trial.by_horizon(misses**2)), "ratio": ratio}


def show_blend(outlook: Outlook, trial: Rolling) -> None:
    """The Good settings tab: the choice is made at every fit, so this only shows it."""
    fitted, members = trial.blend, outlook.members(trial.blend)
    ranked = sorted(fitted.fold_errors, key=fitted.fold_errors.__getitem__)
    names = [METHOD.name, *(f"{members[k].name}, {fitted.weights[k]:.0%}" for k in ranked)]
    errors = [fitted.fold_errors[key] for key in ranked]
    traces = [
        fig.bars([fitted.fold_error], [0], "method", orientation="h"),
        fig.bars(errors, np.arange(1, len(names)), "rival", orientation="h"),
    ]
    x_axis = fig.axis("mean absolute error on the training folds", (0, 1.05 * max(errors) or 1.0))
    y_axis = fig.ticked_axis("forecast, and its share", names, downward=True)
    figure = fig.figure(traces, x_axis, y_axis, barmode="overlay")
    kit.chart("blend", figure, "Each member's error on the training folds, and its share")
    lost = "" if ranked[0] == BOOSTER else ", ahead of the boosted lines"
    kit.verdict(
        f"Alone, the best is: {members[ranked[0]].name}{lost}.", shares_in_words(outlook, fitted)
    )
    kit.caption(
        f"There is nothing to set. Each of {N_FOLDS} stretches of the training part is forecast "
        "after a fit to the others, and the shares go to whichever members lower that error. The "
        "test part plays no role."
    )
