"""The numbers beside the picture, and the sentence that reads them out."""

import numpy as np

from pages import kit
from pages.methods.total_least_squares.problem import ORDINARY, Fits, Problem
from regcore import ConventionalTLS, TotalLeastSquares
from regcore.lines import experiments
from regcore.lines.solution import EXPLANATIONS

MAX_VALIDATED, MAX_SLOPE_CARDS = 5000, 2
_UNLIKELY = 0.01
_FAR = 100  # from the origin, in widths of the data


def show(problem: Problem, fits: Fits) -> None:
    """Slopes, intercept and forecast error of each fit, and what they mean."""
    total = fits.total
    if total.status_ != "ok":
        kit.notice(EXPLANATIONS[total.status_] + _vertical_equation(problem, total), "caution")
    if total.status_ == "vertical":
        return
    errors, held_out = forecast_errors(problem, fits)
    forecast = kit.Quantity(
        "Forecast error",
        [
            ("method", problem.method, kit.significant(errors[0])),
            ("baseline", ORDINARY, kit.significant(errors[1])),
        ],
        f"RMS, {held_out}",
    )
    kit.numbers(*_parameter_cards(problem, fits), *_scatter_card(problem, total), forecast)
    if total.status_ == "ok":
        kit.verdict(f"{_about_slopes(problem, fits)} {_about_forecasts(problem, *errors)}")
        if caution := _caution(problem, total):
            kit.notice(caution, "caution")
    if problem.remark:
        kit.caption(problem.remark)


def _parameter_cards(problem: Problem, fits: Fits) -> list[kit.Quantity]:
    def written(fit: TotalLeastSquares | ConventionalTLS, k: int) -> str:
        value = np.append(fit.coef_, fit.intercept_)[k]
        if isinstance(fit, ConventionalTLS):
            return kit.significant(value, 4)
        return kit.estimate(value, np.append(fit.coef_se_, fit.intercept_se_)[k])

    def card(name: str, k: int, truth: float | None, remark: str = "") -> kit.Quantity:
        lines = [(role, who, written(fit, k)) for role, who, fit in fits.drawable(problem)]
        if truth is not None:
            lines.append(("truth", "Truth", f"{truth:z.6g}".replace("-", "−")))
        return kit.Quantity(name, lines, remark)

    inputs, truth = problem.names[:-1], problem.truth
    remark = "± 1 standard error"
    if problem.stated:
        remark += ", from the stated sds" if problem.absolute_sd else ", from the scatter"
    if len(inputs) > MAX_SLOPE_CARDS:
        slopes = [("method", name, written(fits.total, k)) for k, name in enumerate(inputs)]
        cards = [kit.Quantity(f"Slopes by {problem.method}", slopes, remark)]  # type: ignore[arg-type]
    else:
        cards = [
            card(
                "Slope" if len(inputs) == 1 else f"Slope of {name}",
                k,
                truth.coef[k] if truth else None,
                "" if k else remark,
            )
            for k, name in enumerate(inputs)
        ]
    if problem.data.fit_intercept:
        height = problem.true_values(np.zeros(len(inputs))) if truth else None
        cards.append(card("Intercept", -1, None if height is None else float(height)))
    return cards + _centre_card(problem, fits.total)


def _centre_card(problem: Problem, total: TotalLeastSquares) -> list[kit.Quantity]:
    """Far from the origin, as in survey coordinates, the intercept says little about the fit."""
    x = problem.data.X
    if problem.n_inputs > 1 or not problem.data.fit_intercept or abs(x.mean()) <= _FAR * np.ptp(x):
        return []
    centre = float(np.round(x.mean(), 1 - int(np.log10(np.ptp(x)))))
    low, high = total.confidence_band([[centre]])
    value = kit.estimate(float(total.predict([[centre]])[0]), float(high[0] - low[0]) / 2)
    name = f"Fitted value at {centre:,.12g}"
    return [kit.Quantity(name, [("method", problem.method, value)], "95% limits")]


def _scatter_card(problem: Problem, total: TotalLeastSquares) -> list[kit.Quantity]:
    if not problem.stated:
        return []
    value = kit.significant(total.reduced_chi2_)
    return [
        kit.Quantity("Reduced χ²", [("method", problem.method, value)], "1 if the sds are right")
    ]


def forecast_errors(problem: Problem, fits: Fits) -> tuple[tuple[float, float], str]:
    """Of the method and of least squares, and what they were measured on."""
    if problem.truth:
        fresh = problem.fresh_points()
        total, ordinary = (
            experiments.forecast_error(f, fresh) for f in (fits.total, fits.ordinary)
        )
        return (total, ordinary), f"{len(fresh):,} new points"
    data = problem.data.at_most(MAX_VALIDATED)
    sampled = f" on {len(data.Z):,} rows" if data is not problem.data else ""
    return kit.remember_at_rest(
        experiments.cross_validated_errors, data
    ), f"cross-validated{sampled}"


def _about_slopes(problem: Problem, fits: Fits) -> str:
    total, ordinary = fits.total.coef_, fits.ordinary.coef_
    if problem.truth:
        ours, theirs = (
            float(np.linalg.norm(coef - problem.truth.coef)) for coef in (total, ordinary)
        )
        if not abs(ours - theirs) > 0.005:
            return "Both fits are about equally near the truth."
        winner = problem.method if ours < theirs else ORDINARY
        low, high = (kit.significant(miss, 2) for miss in sorted((ours, theirs)))
        slopes = "slopes" if len(total) > 1 else "slope"
        return f"{winner} is nearer the true {slopes}: off by {low} against {high}."
    gap = np.max(
        np.abs(total - ordinary) / np.maximum(fits.total.coef_se_, 1e-12 * np.abs(total) + 1e-300)
    )
    if not np.isfinite(gap):
        return ""
    if gap < 0.5:
        return "The two fits agree to within half a standard error."
    subject = "the slope by" if len(total) == 1 else "a slope by up to"
    return f"Against least squares, these errors change {subject} {gap:.1f} standard errors."


def _about_forecasts(problem: Problem, total: float, ordinary: float) -> str:
    if not np.isfinite(total + ordinary):
        return ""
    if abs(total - ordinary) <= 0.01 * max(total, ordinary) + 1e-12 * np.abs(problem.data.y).max():
        return "They forecast equally well."
    winner = problem.method if total < ordinary else ORDINARY
    gain = 1 - min(total, ordinary) / max(total, ordinary)
    return f"{winner} forecasts from measured inputs better, with {gain:.0%} less error."


def _caution(problem: Problem, total: TotalLeastSquares) -> str:
    if not total.converged_:
        return f"The fit had not settled after {total.n_iter_:,} steps. Do not rely on it."
    if not total.dof_:
        return "There are only as many points as parameters: the fit is exact and has no scatter."
    if np.isnan(total.coef_se_).any():
        return "The errors are as large as the inputs' spread, so there is no standard error."
    tail = experiments.scatter_tail(total)
    if problem.stated and tail < _UNLIKELY:
        return (
            f"The points scatter {kit.significant(total.sigma0_, 2)} times as much as stated. "
            "The uncertainties are too small, or the relation is not straight."
        )
    if problem.stated and tail > 1 - _UNLIKELY:
        return "The points scatter much less than stated, so the uncertainties look too large."
    if (
        not problem.stated
        and not problem.truth
        and problem.equal_errors
        and len(problem.data.Z) > 3
    ):
        return "This assumes equal errors in every column's own units. If you know them, type them."
    return ""


def _vertical_equation(problem: Problem, total: TotalLeastSquares) -> str:
    if total.status_ != "vertical" or problem.n_inputs > 1:
        return ""
    return f" It is the line {problem.names[0]} = {total.offset_ / total.normal_[0]:z.10g}."
