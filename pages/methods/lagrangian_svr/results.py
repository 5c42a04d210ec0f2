"""The numbers beside the picture, and the sentence that reads them out."""

from collections.abc import Iterable

import numpy as np

from pages import kit
from pages.methods.lagrangian_svr.fits import LAGRANGIAN, MODELS, STANDARD, Fits
from pages.svm.regression_data import RegressionData
from regcore.base.validation import Array
from regcore.svm.loss_comparison import fits_without, lone_outlier, r_squared, rms

_TIE = 0.02
_MOST_ROWS_TO_REFIT = 2500


def show(data: RegressionData, fits: Fits) -> None:
    """Errors and support vectors of both models, and what they mean."""
    scale = data.units.y_scale
    held_out = np.array([fit.held_out for fit in fits.both])
    errors = scale * rms(held_out - data.y_test)
    kind = "fresh points" if data.curve else "rows"
    cards = [_card("Held-out error", errors, f"RMS, {len(data.y_test):,} {kind}")]
    if data.curve:
        errors = rms(held_out - data.curve.truth(data.X_test))
        cards.append(_card("Distance from the truth", errors, "RMS"))
    else:
        cards.append(_card("R²", (r_squared(data.y_test, row) for row in held_out), "held out"))
    counts = [np.count_nonzero(fit.multipliers) for fit in fits.both]
    lines = [(*model, f"{count:,}") for model, count in zip(MODELS, counts, strict=True)]
    cards.append(kit.Quantity("Support vectors", lines, f"of {len(data.y):,}"))
    sentence = _compare(errors, "distance from the truth" if data.curve else "held-out error")
    if (pulls := _pulls(data, fits)) is not None:
        cards.append(_card("Pull of the furthest point", pulls, "on the fit there"))
        sentence += (
            f" One outlier moves the squared loss's fit by {kit.significant(pulls[0], 2)}, "
            f"and the standard one by {kit.significant(pulls[1], 2)}."
        )
    kit.numbers(*cards)
    kit.verdict(sentence)
    if caution := _caution(data, fits):
        kit.notice(caution, "caution")
    if small_print := _small_print(data, fits):
        kit.caption(small_print)


def _compare(errors: Array, measure: str) -> str:
    """A sentence on which of the two models has the smaller `measure`."""
    ours, theirs = errors
    if abs(ours - theirs) <= _TIE * max(ours, theirs) or not min(ours, theirs) > 0:
        return f"The two models are level on {measure}."
    winner, ratio = (LAGRANGIAN, ours / theirs) if ours < theirs else (STANDARD, theirs / ours)
    return f"{winner} wins at these settings: its {measure} is {min(1 - ratio, 0.99):.0%} smaller."


def _card(name: str, values: Iterable[float], remark: str) -> kit.Quantity:
    lines = [(*model, kit.significant(value)) for model, value in zip(MODELS, values, strict=True)]
    return kit.Quantity(name, lines, remark)


def _pulls(data: RegressionData, fits: Fits) -> Array | None:
    """How far an outlier, if there is one, moves each fit at its own x."""
    if data.n_inputs > 1 or len(data.y) > _MOST_ROWS_TO_REFIT:
        return None
    row = lone_outlier(data.y - fits.both[1].fitted)
    if row is None:
        return None
    without = kit.remember(fits_without, fits.settings, data.X, data.y, row)
    pulls = np.abs([fit.fitted[row] for fit in fits.both] - without)
    return data.units.y_scale * pulls.round(6)


def _caution(data: RegressionData, fits: Fits) -> str:
    if not fits.lagrangian.converged_:
        return "Rounding kept Lagrangian SVR from its optimum. Lower its C."
    if not fits.standard.converged:
        return "Standard SVR was stopped before its optimum, which takes long here. Lower its C."
    if not np.ptp(data.y):
        return "The target is the same in every training row, so there is nothing to learn."
    if not len(fits.standard.support):
        return (
            "A level tube this wide holds every point, so standard SVR pays nothing and stays "
            "flat. Lower ε."
        )
    return ""


def _small_print(data: RegressionData, fits: Fits) -> str:
    notes = []
    if fits.lagrangian.approximate_:
        notes.append(
            f"Lagrangian SVR is approximate here: it uses {fits.lagrangian.rank_:,} landmark rows "
            "in place of the whole kernel matrix."
        )
    if not data.curve:
        half = kit.significant(fits.settings.epsilon * data.units.y_scale)
        notes.append(f"The tube is ±{half} in the units of {data.source.target}.")
    return " ".join([*notes, data.remark]).strip()
