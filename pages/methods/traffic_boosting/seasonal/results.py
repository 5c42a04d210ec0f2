"""The numbers beside the picture, and the sentence that reads them out."""

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from regcore.tables.table import counted
from regcore.traffic.seasonal.blend import Blend
from regcore.traffic.seasonal.rolling import Rolling
from regcore.traffic.seasonal.wall_clock import wall_places

_SHORTFALL = 10  # points of coverage


def show(outlook: Outlook, trial: Rolling) -> None:
    """The errors from every origin and at every step, and how often the intervals held."""
    naive, *others = baselines = outlook.baselines(trial)
    best = next(who for who in baselines if who.key == trial.best_baseline)
    mae = {who: trial.mae(who.key) for who in (METHOD, *baselines)}
    rmse = {who: trial.rmse(who.key) for who in mae}
    ratio = mae[METHOD] / mae[naive] if mae[naive] > trial.rounding else np.nan
    held = _held(outlook, trial)
    folded, furthest = [who for who in others if who != best], int(trial.pairs.step.max())
    origins = counted(len(np.unique(trial.pairs.origin)), "origin")
    against = "seasonal naive" if trial.blend.periods else "last value"
    within = kit.Who("coverage", f"In its {outlook.level}% interval", "method")
    own = {
        kit.Who("ratio", f"MAE ÷ {against}", "method"): ratio,
        within: kit.Shown(held, kit.percent(held)),
    }
    kit.numbers(
        kit.Card("mae", "Mean absolute error", mae, f"from {origins}", folded=folded),
        kit.Card("rmse", "RMS error", rmse, folded=others),
        kit.Card("blend", METHOD.name, own),
    )
    outcome = kit.outcome({METHOD: mae[METHOD], best: mae[best]}, trial.gap(best.key), "error")
    if max(mae[METHOD], mae[best]) <= trial.rounding:
        outcome = "Both forecasts are exact."
    kit.verdict(f"Up to {outlook.reach} ahead, the best baseline is {best.name}.", outcome)
    short = f"The test part reaches only {counted(furthest, 'step')} ahead. Use less for training."
    kit.notice(short if furthest < outlook.horizon else "", "caution")
    kit.notice(shortfall(outlook, trial), "caution")
    places = wall_places(outlook.series.clock, len(outlook.values) + outlook.horizon)
    clocks_change = trial.blend.periods and (np.diff(places) != 1).any()
    kit.caption(
        f"Cycles {outlook.provenance}: {outlook.cycles_in_words(trial.blend.periods)}.",
        "They keep to local time when the clocks change." if clocks_change else "",
        shares_in_words(outlook, trial.blend),
    )


def shortfall(outlook: Outlook, trial: Rolling) -> str:
    """A warning, if the intervals held far fewer test values than they promise."""
    if (held := _held(outlook, trial)) >= outlook.level - _SHORTFALL:
        return ""
    return (
        f"The {outlook.level}% interval held only {held:.0f}% of the test values: leave a margin."
    )


def _held(outlook: Outlook, trial: Rolling) -> float:
    return float(100 - 100 * trial.outside(outlook.level / 100)[trial.scored].mean())


def shares_in_words(outlook: Outlook, fitted: Blend) -> str:
    members = outlook.members(fitted)
    shares = sorted(fitted.weights.items(), key=lambda share: -share[1])
    each = "; ".join(f"{members[key].name} {share:.0%}" for key, share in shares if share)
    return f"The training folds chose: {each}."
