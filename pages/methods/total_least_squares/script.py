"""The script that gives the page's numbers and tables again."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error

from pages import kit
from pages.methods.total_least_squares import forecasts, instruments, reading_back
from pages.methods.total_least_squares.errors import AssumedErrors, errors_at
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore import method_agreement


def of(problem: Problem, fits: Fits, two_instruments: bool) -> kit.Script:
    file, columns, errors = None, problem.design.arguments, problem.errors
    if problem.truth or problem.rows is not problem.design:
        file, columns, errors = _snapshot(problem)
    given = {"total": fits.total, "ordinary": fits.ordinary, "exact_inputs": forecasts.EXACT_INPUTS}
    results, lines, uses = _parameters(problem.n_inputs), [], list[Any]([errors_at])
    if errors.columns and not file:
        lines.append(f"complete = frame.dropna(subset={errors.columns!r}).index + 1")
        lines.append("design = design.take(np.isin(design.rows, complete))")
    if problem.truth:
        lines.append(
            'split = design.split(frame.part == "fitted", frame.part == "new", scale=False)'
        )
        lines.append("design = split.train")
        results |= {f"forecast.{key}": f"split.error({key})" for key in ("total", "ordinary")}
    elif not forecasts.as_in_compare(problem) and np.isfinite(forecasts.own(problem, fits)).all():
        uses += [forecasts.fold_forecasts, root_mean_squared_error]
        folds = f"design, n_folds={kit.n_folds()}, max_rows={forecasts.MAX_ROWS}"
        for key, stated in (("total", "errors"), ("ordinary", "exact_inputs")):
            pairs = f"np.hstack(fold_forecasts({key}, {stated}, {folds}))"
            results[f"forecast.{key}"] = f"root_mean_squared_error(*{pairs})"
    lines += [
        f"errors = errors_at(frame, design, {', '.join(map(repr, errors.arguments))})",
        "total.fit(design.X, design.y, **errors)",
        "ordinary.fit(design.X, design.y, **exact_inputs)",
    ]
    if not problem.truth:
        names = ["point"] if file else problem.source.columns.identifiers
        lines += _influence(names, numbered=not file)
    if problem.n_inputs == 1 and (measured := reading_back.MEASURED.values):
        uses.append(reading_back.read_back)
        lines.append(f"print(read_back(total, {measured!r}, {reading_back.typed_sd()!r}))")
    if two_instruments:
        uses += [instruments.bias_at, method_agreement]
        lines.append(f"print(bias_at(total, {instruments.levels(problem)!r}))")
        lines.append("print(method_agreement(design.X, design.y))")
    return kit.Script(results, lines, given, columns, uses, file)


def _influence(names: list[str], numbered: bool) -> list[str]:
    rows = ".assign(row=design.rows)" if numbered else ""
    return [
        'print("Covariance, intercept first:", total.covariance_, sep="\\n")',
        f"names = frame.loc[design.rows - 1, {names!r}]{rows}.reset_index(drop=True)",
        "influence = pd.concat([names, total.influence_], axis=1)",
        """print(influence.nlargest(20, "Cook's distance").to_string(index=False))""",
    ]


def _parameters(n_inputs: int) -> dict[str, str]:
    """Every key that a parameter's line can have; the script keeps those that are on screen."""
    places = {f"slopes.x{k + 1}": f"total.coef_{{}}[{k}]" for k in range(n_inputs)}
    for key in ("total", "ordinary"):
        for card, k in (("slope", 0), ("slope1", 0), ("slope2", 1)):
            places[f"{card}.{key}"] = f"{key}.coef_{{}}[{k}]"
        places[f"intercept.{key}"] = f"{key}.intercept_{{}}"
    results = {key: place.format("") for key, place in places.items()}
    errors = {f"{key}.error": place.format("se_") for key, place in places.items()}
    return results | errors | {"chi2.total": "total.reduced_chi2_", "chi2.p": "total.chi2_pvalue_"}


def _snapshot(problem: Problem) -> tuple[kit.DataFile, dict[str, Any], AssumedErrors]:
    """Generated and edited points travel in a file of their own, under plain names."""
    data, rows, errors = problem.data, problem.rows, problem.errors
    names = [*(f"x{k + 1}" for k in range(problem.n_inputs)), "y"]
    table = pd.DataFrame(data.Z, columns=names)
    if errors.by_point:
        errors = AssumedErrors(
            [f"sd of {name}" for name in names], ["sd"] * len(names), "correlation"
        )
        table[errors.columns] = np.c_[data.sd, data.corr[:, 0]] * np.ones((len(table), 1))
    if rows.groups is not None:
        table["group"] = rows.groups
    if problem.truth:
        new = pd.DataFrame(problem.fresh_points(), columns=names)
        table = pd.concat([table.assign(part="fitted"), new.assign(part="new")])
    else:
        table["point"] = problem.labels(np.arange(len(table)))
    order = {"time": rows.ordered, "group": "group" in table and "group"}
    columns = {"target": "y", "inputs": names[:-1], "task": rows.task, **order}
    return kit.DataFile.table(lambda: table), columns, errors
