"""The numbers beside the picture, and the sentences that read them out."""

import numpy as np
from sklearn.base import BaseEstimator

from pages import kit
from pages.methods.lagrangian_svr.declaration import EPSILON
from regcore.base.validation import Array
from regcore.svm.loss_comparison import lone_outlier

_MOST_ROWS_TO_REFIT = 2500


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    counts = {fit.model: len(fit.estimator.support_) for fit in fits}
    cards = kit.held_out_cards(data, fits)
    cards.append(kit.Card("support", "Support vectors", counts, f"of {len(data.y):,}", kit.whole))
    about_outlier = ""
    if pulls := _pulls(data, fits):
        cards.append(kit.Card("pull", "Shift by the outlier", pulls, "at its x"))
        ours, theirs = (kit.significant(pull, 2) for pull in pulls.values())
        about_outlier = (
            f"One outlier moves the squared loss's fit by {ours}, and the standard one by {theirs}."
        )
    kit.numbers(*cards)
    kit.verdict(kit.held_out_verdict(data, *fits), about_outlier)
    kit.notice(_caution(data, *fits), "caution")
    kit.cross_validate(data.design, {fit.model: fit.settings for fit in fits}, data.seed)
    if (model := fits[0].estimator).approximate_:
        kit.note(
            f"Lagrangian SVR is approximate here: it uses {model.rank_:,} landmark rows in place "
            "of the whole kernel matrix."
        )
    if data.scaled:
        half = kit.significant(EPSILON.value * data.units.y_scale)
        kit.note(f"The tube is ±{half} in the units of {data.target}.")


def _pulls(data: kit.Dataset, fits: list[kit.Fit]) -> dict[kit.Model, float]:
    """How far an outlier, if there is one, moves each fit at its own x."""
    if not data.points or len(data.y) > _MOST_ROWS_TO_REFIT:
        return {}
    if (row := lone_outlier(data.y - fits[1].estimator.predict(data.X))) is None:
        return {}
    pulls = {}
    for fit in fits:
        without = kit.remember(_without, fit.model.estimator(), data.X, data.y, row)
        pull = abs(fit.estimator.predict(data.X[[row]])[0] - without)
        pulls[fit.model] = data.units.y_scale * round(pull, 6)
    return pulls


def _without(estimator: BaseEstimator, X: Array, y: Array, row: int) -> float:
    return estimator.fit(np.delete(X, row, 0), np.delete(y, row)).predict(X[[row]])[0]


def _caution(data: kit.Dataset, ours: kit.Fit, theirs: kit.Fit) -> str:
    if not ours.estimator.converged_:
        return "Rounding kept Lagrangian SVR from its optimum. Lower its C."
    if not theirs.estimator.converged_:
        return "Standard SVR was stopped before its optimum, which takes long here. Lower its C."
    if not np.ptp(data.y):
        return "The target is the same in every training row, so there is nothing to learn."
    if not len(theirs.estimator.support_):
        return (
            "A level tube this wide holds every point, so standard SVR pays nothing and stays "
            "flat. Lower ε."
        )
    return ""
