"""The script that reproduces the page's numbers."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.total_least_squares import results
from pages.methods.total_least_squares.problem import ORDINARY, Fits, Problem


def script(problem: Problem, fits: Fits) -> kit.OldScript:
    """Generated and edited points travel in a file of their own."""
    errors, names, data = problem.errors, problem.names, None
    sds, correlation = errors.sds, errors.correlation
    if problem.truth or problem.shift.any() or (problem.points and problem.points.n_edits):
        names = [*(f"x{k + 1}" for k in range(problem.n_inputs)), "y"]
        if errors.columns:
            sds, correlation = [f"sd of {name}" for name in names], "correlation"
        data = kit.DataFile.table(lambda: _snapshot(problem, names))
    columns = [entry for entry in (*sds, correlation) if isinstance(entry, str)]
    through_origin = "" if problem.data.fit_intercept else "fit_intercept=False"
    options = ", ".join(filter(None, [through_origin, "absolute_sd=True" * problem.absolute_sd]))
    lines = [f"inputs, target = {names[:-1]!r}, {names[-1]!r}"]
    if problem.truth:
        lines.append("new, frame = frame[frame.part == 'new'], frame[frame.part == 'fitted']")
    lines += [
        f"frame = frame.dropna(subset=[*inputs, target{''.join(f', {c!r}' for c in columns)}])",
        "\n\ndef fit_both(rows):",
        f"    x_sd = np.column_stack([{', '.join(map(_column, sds[:-1]))}])",
        f"    y_sd, xy_corr = {_column(sds[-1])}, {_column(correlation)}",
        "    X, y = rows[inputs], rows[target]",
        f"    total = TotalLeastSquares({options}).fit(X, y, x_sd, y_sd, xy_corr)",
        f"    return total, TotalLeastSquares({through_origin}).fit(X, y, x_sd=0, y_sd=1)",
        "\n\ntotal, ordinary = fit_both(frame)",
        *_parameters(problem),
        *_forecasts(problem, fits),
    ]
    imports = ["import numpy as np"]
    if not problem.truth:
        imports.append("from sklearn.model_selection import KFold")
    return kit.OldScript(["TotalLeastSquares"], lines, imports, data)


def _column(entry: float | str) -> str:
    return f"rows[{entry!r}]" if isinstance(entry, str) else repr(float(entry))


def _parameters(problem: Problem) -> list[str]:
    fits, inputs = {problem.method: "total", ORDINARY: "ordinary"}, problem.names[:-1]
    lines = []
    for k, name in enumerate(inputs):
        cards = [
            ("Slope" if len(inputs) == 1 else f"Slope of {name}", *fit) for fit in fits.items()
        ]
        if len(inputs) > results.MAX_SLOPE_CARDS:
            cards = [(f"Slopes by {problem.method}", name, "total")]
        for card, who, fit in cards:
            lines.append(kit.printed(card, who, f"{fit}.coef_[{k}], '±', {fit}.coef_se_[{k}]"))
    for who, fit in fits.items() if problem.data.fit_intercept else ():
        lines.append(kit.printed("Intercept", who, f"{fit}.intercept_, '±', {fit}.intercept_se_"))
    if problem.stated:
        lines.append(kit.printed("Reduced χ²", problem.method, "total.reduced_chi2_"))
    return lines


def _forecasts(problem: Problem, fits: Fits) -> list[str]:
    n_rows, limit = len(problem.data.Z), results.MAX_VALIDATED
    if problem.truth:
        lines = [
            "",
            "misses = [new[target] - fit.predict(new[inputs]) for fit in (total, ordinary)]",
        ]
    elif np.isnan(results.forecast_errors(problem, fits)[0]).any():
        return []
    else:
        sample = f"np.random.default_rng(0).choice(len(frame), {limit}, replace=False)"
        lines = [
            "",
            *[f"frame = frame.iloc[np.sort({sample})]"] * (n_rows > limit),
            "misses = [[], []]",
            f"folds = KFold({min(5, n_rows)}, shuffle=True, random_state=0)",
            "for train, test in folds.split(frame):",
            "    new = frame.iloc[test]",
            "    for missed, fit in zip(misses, fit_both(frame.iloc[train])):",
            "        missed.extend(new[target] - fit.predict(new[inputs]))",
        ]
    return lines + [
        kit.printed("Forecast error", who, f"np.sqrt(np.mean(np.square(misses[{k}])))")
        for k, who in enumerate((problem.method, ORDINARY))
    ]


def _snapshot(problem: Problem, names: list[str]) -> pd.DataFrame:
    data = problem.data
    table = pd.DataFrame(data.Z, columns=names)
    if problem.errors.columns:
        table[[f"sd of {name}" for name in names]] = np.broadcast_to(data.sd, data.Z.shape)
        table["correlation"] = np.broadcast_to(data.corr[:, 0], len(table))
    if not problem.truth:
        return table
    new = pd.DataFrame(problem.fresh_points(), columns=names)
    return pd.concat([table.assign(part="fitted"), new.assign(part="new")])
