"""The numbers beside the picture, and the sentences that read them out."""

import numpy as np

from pages import kit
from pages.methods.total_least_squares import forecasts
from pages.methods.total_least_squares.declaration import ORDINARY
from pages.methods.total_least_squares.problem import Fit, Fits, Problem
from regcore import TotalLeastSquares
from regcore.lines.experiments import fans_out, outliers
from regcore.lines.solution import EXPLANATIONS
from regcore.tables.table import listed

_MAX_SLOPE_CARDS, _UNLIKELY = 2, 0.01
_P_VALUE = kit.Who("p", "p-value", "faint")
_FAR = 100  # from the origin, in widths of the data


def show(problem: Problem, fits: Fits) -> None:
    total, status = fits.total, fits.total.status_
    trouble = "" if status == "ok" else EXPLANATIONS[status]
    if status == "vertical" and problem.n_inputs == 1:
        trouble += f" It is the line {problem.names[0]} = {total.offset_ / total.normal_[0]:z.10g}."
    kit.notice(trouble, "caution")
    if status == "vertical":
        return
    cards = _parameter_cards(problem, fits)
    if problem.errors.stated:
        scatter = {problem.method: total.reduced_chi2_, _P_VALUE: total.chi2_pvalue_}
        cards.append(kit.Card("chi2", "Reduced χ²", scatter, "MSWD; 1 if the sds are right"))
    compared = forecasts.as_in_compare(problem)
    forecast, about_forecasts = (None, "") if compared else forecasts.judged(problem, fits)
    kit.numbers(*cards, forecast)
    kit.notice("" if trouble or not problem.source.uploaded else _advice(problem, total), "caution")
    kit.verdict(*(() if trouble else (_about_slopes(problem, fits), about_forecasts)))
    kit.notice("" if trouble else _caution(problem, total), "caution")
    if compared:
        kit.cross_validate(problem.design, {problem.method: problem.settings, ORDINARY: {}})


def _parameter_cards(problem: Problem, fits: Fits) -> list[kit.Card]:
    def shown(fit: Fit, k: int) -> kit.Shown | kit.Estimate:
        value = np.append(fit.coef_, fit.intercept_)[k]
        if isinstance(fit, TotalLeastSquares):
            return kit.Estimate(value, np.append(fit.coef_se_, fit.intercept_se_)[k])
        return kit.Shown(value, kit.significant(value, 4))

    def card(key: str, label: str, k: int) -> kit.Card:
        lines = {who: shown(fit, k) for who, fit in fits.sloped.items()}
        if problem.truth:
            true = np.append(problem.truth.coef, problem.true_values(np.zeros(problem.n_inputs)))[k]
            lines[kit.TRUTH] = kit.Shown(true, f"{true:z.6g}".replace("-", "−"))
        return kit.Card(key, label, lines, "" if k else remark)

    inputs, remark = list(enumerate(problem.design.inputs)), "± 1 standard error"
    if fits.total.jackknife:
        remark += ", by jackknife"
    elif problem.errors.stated:
        remark += ", from the stated sds" if fits.total.absolute_sd else ", from the scatter"
    if len(inputs) == 1:
        cards = [card("slope", "Slope", 0)]
    elif len(inputs) <= _MAX_SLOPE_CARDS:
        cards = [card(f"slope{k + 1}", f"Slope of {name}", k) for k, name in inputs]
    else:
        slopes = {kit.Who(f"x{k + 1}", name, "method"): shown(fits.total, k) for k, name in inputs}
        cards = [kit.Card("slopes", f"Slopes by {problem.method.name}", slopes, remark)]
    if not problem.data.fit_intercept:
        return cards
    return [*cards, card("intercept", "Intercept", -1), *_centre_card(problem, fits.total)]


def _centre_card(problem: Problem, total: TotalLeastSquares) -> list[kit.Card]:
    """Far from the origin, as in survey coordinates, the intercept says little about the fit."""
    x = problem.data.X
    if problem.n_inputs > 1 or abs(x.mean()) <= _FAR * np.ptp(x):
        return []
    centre = float(np.round(x.mean(), 1 - int(np.log10(np.ptp(x)))))
    low, high = total.confidence_band([[centre]])
    value = {problem.method: kit.Estimate(total.predict([[centre]])[0], (high[0] - low[0]) / 2)}
    return [kit.Card("centre", f"Fitted value at {centre:,.12g}", value, "95% limits")]


def _about_slopes(problem: Problem, fits: Fits) -> str:
    total, ordinary = fits.total.coef_, fits.ordinary.coef_
    if problem.truth:
        ours, theirs = np.linalg.norm(np.array([total, ordinary]) - problem.truth.coef, axis=1)
        if not abs(ours - theirs) > 0.005:
            return "Both fits are about equally near the truth."
        winner = problem.method if ours < theirs else ORDINARY
        low, high = (kit.significant(miss, 2) for miss in sorted((ours, theirs)))
        slopes = "slopes" if len(total) > 1 else "slope"
        return f"{winner.name} is nearer the true {slopes}: off by {low} against {high}."
    errors = np.maximum(fits.total.coef_se_, 1e-12 * np.abs(total) + 1e-300)
    if not np.isfinite(gap := np.max(np.abs(total - ordinary) / errors)):
        return ""
    if gap < 0.5:
        return "The two fits agree to within half a standard error."
    subject = "the slope by" if len(total) == 1 else "a slope by up to"
    return f"Against least squares, these errors change {subject} {gap:.1f} standard errors."


def _advice(problem: Problem, total: TotalLeastSquares) -> str:
    """On residuals that fan out, which would pass for outliers, or else on those."""
    if problem.errors.constant and fans_out(problem.data, total):
        remedy = "switch on “Errors grow with the value”"
        if problem.errors.stated:
            remedy = "state the uncertainties in per cent"
        return f"The residuals fan out, so do not trust these standard errors: {remedy}."
    if len(found := outliers(total)):
        names = listed(problem.labels(found), 3)
        return f"Further from the fit than chance explains: {names}. See Residuals."
    return ""


def _caution(problem: Problem, total: TotalLeastSquares) -> str:
    if not total.converged_:
        return f"The fit had not settled after {total.n_iter_:,} steps. Do not rely on it."
    if not total.dof_:
        return "There are only as many points as parameters: the fit is exact and has no scatter."
    if np.isnan(total.coef_se_).any():
        if total.jackknife:
            return "Without one of the points there is no fit, so the jackknife gives no error."
        return "The errors are as large as the inputs' spread, so there is no standard error."
    tail = total.chi2_pvalue_
    if problem.errors.stated and tail < _UNLIKELY:
        times = kit.significant(total.sigma0_, 2)
        why = "The uncertainties are too small, or the relation is not straight."
        if 0 < len(outliers(total)) <= len(problem.data.Z) / 5:
            why = "Look at the outliers before you doubt the uncertainties."
        return f"The points scatter {times} times as much as stated. {why}"
    if problem.errors.stated and tail > 1 - _UNLIKELY:
        small = "The points scatter much less than stated, so the uncertainties look too large."
        plain = problem.source.uploaded and "sd" in problem.errors.stated_as
        return f"{small} Are they 2σ, or in per cent?" if plain else small
    if problem.as_in_paper and not problem.truth and len(problem.data.Z) > 3:
        return "This assumes equal errors in every column's own units. If you know them, type them."
    return ""
