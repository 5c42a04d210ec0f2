"""The downloads of any page that fits a `Dataset`, in the visitor's units."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import r2_score, root_mean_squared_error

from pages.kit.data.dataset import Dataset
from pages.kit.data.fitting import Fit
from pages.kit.export.downloads import Download, refitted_or, take_away
from pages.kit.export.new_rows import Results, new_rows
from pages.kit.export.script import DataFile, Script
from regcore.base.validation import Array
from regcore.tables.table import quoted

TRAINING, HELD_OUT = "training", "held out"


@dataclass(frozen=True)
class Function:
    """A fitted function, in the units of the fit. For classes it gives a score."""

    name: str
    predict: Callable[[Array], Array]
    intercept: float = 0.0
    slopes: Array | None = None  # if it is linear
    multipliers: Array | None = None  # one for each training row, if it has support vectors

    @classmethod
    def of(cls, data: Dataset, fit: Fit) -> Self:
        model, multipliers = fit.estimator, None
        if hasattr(model, "dual_coef_"):
            multipliers = np.zeros(len(data.y))
            multipliers[model.support_] = model.dual_coef_
        slopes = getattr(model, "coef_", None)
        return cls(fit.model.heading, model.predict, model.intercept_, slopes, multipliers)


def downloads(
    data: Dataset,
    fits: Sequence[Fit],
    results: Mapping[str, str] | None = None,
    *,
    slopes: bool = False,
) -> None:
    """The whole tab: predictions, new rows, a `script`, and if asked the linear fits' `slopes`."""
    functions = [_answering(data, fit) for fit in fits]
    linear = [each for each in functions if slopes and each.slopes is not None]
    about = about_coefficients(linear) if linear else ""
    if linear and data.classes:
        about = (
            "A linear fit's score is the intercept plus each input times its slope. It is "
            f"positive for {quoted(data.classes[0])}."
        )
    take_away(
        [*(coefficients(data, linear) if linear else ()), predictions(data, functions)],
        script(data, {fit.model.key: fit.estimator for fit in fits}, results),
        about=about,
        new_rows=predicting(data, functions),
    )


def _answering(data: Dataset, fit: Fit) -> Function:
    model, many = fit.estimator, len(data.classes) > 2
    answer = model.decision_function if len(data.classes) == 2 else model.predict
    if many or not hasattr(model, "coef_"):
        return Function(fit.model.heading, answer)
    return Function(fit.model.heading, answer, model.intercept_.item(), model.coef_.ravel())


def about_coefficients(functions: Sequence[Function], approximate: bool = False) -> str:
    """How to compute a function's value from its downloads."""
    if functions[0].slopes is not None:
        return "The fit is the intercept plus each input times its slope."
    return (
        f"The fit is {'roughly ' if approximate else ''}the intercept plus the sum, over training "
        "rows, of multiplier × exp(−d²), where d is the distance from the row, with each input "
        "counted in kernel widths."
    )


def coefficients(data: Dataset, functions: Sequence[Function], gamma: float = 1) -> list[Download]:
    """The intercepts with the slopes or the RBF kernel's widths, and any multipliers."""
    units = data.units

    def terms() -> pd.DataFrame:
        kind = "kernel width along" if functions[0].slopes is None else "slope of"
        table: dict[str, object] = {"term": ["intercept", *(f"{kind} {x}" for x in data.features)]}
        for f in functions:
            table[f.name] = (
                np.r_[units.y(np.asarray(f.intercept)), units.x_scale / gamma**0.5]
                if f.slopes is None
                else units.linear(f.slopes, f.intercept)
            )
        return pd.DataFrame(table)

    pulls = {
        f"{f.name}: multiplier": units.y_scale * f.multipliers
        for f in functions
        if f.multipliers is not None
    }
    encoded = pd.DataFrame(data.train.X, columns=data.features)
    rows = Download("multipliers", "Multipliers", lambda: numbered(data.train.rows, pulls, encoded))
    return [Download("coefficients", "Coefficients", terms, shown=True), *([rows] if pulls else [])]


def predictions(
    data: Dataset,
    functions: Sequence[Function],
    more: Callable[[Array, Array], Results] = lambda X, y: {},
) -> Download:
    """Each function's answer at every training and held-out row, and `more(X, y)` about them."""

    def build() -> pd.DataFrame:
        X, y = np.vstack([data.X, data.X_test]), np.r_[data.train.y, data.test.y]
        measured = pd.concat([data.train.table(), data.test.table()], ignore_index=True)
        results: dict[str, ArrayLike] = {"part": _parts(data)}
        if data.classes:
            results |= {"class": data.train.named(y), **_answers(data, functions, X)}
        else:
            measured[data.target] = y
            for f in functions:
                results[f"{f.name}: prediction"] = predicted = data.units.y(f.predict(X))
                results[f"{f.name}: residual"] = y - predicted
        return numbered(np.r_[data.train.rows, data.test.rows], {**results, **more(X, y)}, measured)

    return Download("predictions", "Predictions", build)


def predicting(data: Dataset, functions: Sequence[Function]) -> Callable[[], None]:
    """Answers for the rows of a second file: each function's, for generated or edited points."""
    own = new_rows(data.train, lambda X: _answers(data, functions, data.units.scaled(X)))
    return own if data.edited else lambda: refitted_or(own)


def numbered(numbers: Array, results: Results, measured: pd.DataFrame) -> pd.DataFrame:
    """Results beside the measurements, in the table's order. Rows numbered 0 come last, blank."""
    rows = pd.Series(numbers, dtype="Int64").mask(numbers == 0)
    ours = pd.DataFrame({"row": rows, **results})
    theirs = measured.rename(columns=lambda name: f"{name} (data)" if name in ours else name)
    return pd.concat([ours, theirs], axis=1).loc[rows.sort_values(kind="stable").index]


def script(
    data: Dataset,
    estimators: Mapping[str, Any],
    results: Mapping[str, str] | None = None,
    *,
    lines: Sequence[str] = (),
    uses: Sequence[Any] = (),
    snapshot: bool = False,
) -> Script:
    """Fits each estimator, named by its model's key, and prints its `held_out_cards`.

    `lines` and `results` may use those names, `design`, `split` and `unit` (of the fit, in the
    target's own). `lines` run after the fits. Only an unedited upload is read from its own file,
    unless `snapshot`; a snapshot's points of neither class become `design.others`.
    """
    file, columns, opening = _rows(data, snapshot)
    scores, uses = {}, [*uses, *([] if data.classes else [_score_of(data)])]
    varies = np.ptp(data.y_test) > 0  # or there is no variance for R² to explain
    for key in estimators:
        predicted = f"{key}.predict(split.X_test)"
        right = f"({predicted} > 0) == (split.y_test > 0)"
        if len(data.classes) > 2:
            right = f"{predicted} == split.y_test"
        scores[f"accuracy.{key}"] = f"100 * np.mean({right})"
        recalls = f"pd.Series({right}).groupby(split.y_test).mean()"
        scores[f"balanced.{key}"] = f"100 * {recalls}.mean()"
        scores[f"error.{key}"] = f"{'unit * ' if _rescaled(data) else ''}split.error({key})"
        scores[f"distance.{key}"] = f"root_mean_squared_error(truth, {predicted})"
        scores[f"r2.{key}"] = f"r2_score(split.y_test, {predicted})" if varies else "np.nan"
    fits = [f"{key}.fit(split.X, split.y)" for key in estimators]
    every = scores | dict(results or {})
    return Script(every, [*opening, *fits, *lines], estimators, columns, uses, file)


def _score_of(data: Dataset) -> Any:
    return root_mean_squared_error if data.truth else r2_score


def _rescaled(data: Dataset) -> bool:
    """Edits leave a number target's units as they were, which no split of the edited rows gives."""
    return data.scaled and data.edited and not data.classes


def _rows(data: Dataset, snapshot: bool) -> tuple[DataFile | None, Mapping[str, Any], list[str]]:
    """The script's file, its arguments for `prepare`, and the lines that split the design."""
    unit = [] if data.classes else ["unit = split.units.y_scale"]
    by_part = 'design.split(part == "training", part == "held out"'
    parts = 'part = frame["part"].to_numpy()[design.rows - 1]'
    if (design := data.design) and not (snapshot or data.edited):
        if data.source.uploaded:
            split = f"split = design.split(seed={data.seed}, max_rows={data.max_rows})"
            return None, design.arguments, [split, *unit]
        file = DataFile.table(lambda: _with_parts(data), f"{data.source.key}.csv")
        return file, design.arguments, [parts, f"split = {by_part})", *unit]

    inputs = [f"x{k + 1}" for k in range(len(data.features))]
    columns = {"target": "y", "inputs": inputs, "task": data.train.task}
    lines = [parts, f"split = {by_part}, scale={data.scaled and not _rescaled(data)})", *unit]
    if _rescaled(data):
        lines[-1] = f"unit = {float(data.units.y_scale)!r}  # the file is standardised already"
    if data.truth:
        lines.append('truth = frame["truth"][part == "held out"]')
    labels = [1, -1] if len(data.classes) == 2 else list(range(len(data.classes)))
    chosen = {"classes": labels, "balanced": data.train.balanced} if data.classes else {}
    return DataFile.table(lambda: _snapshot(data, inputs)), columns | chosen, lines


def _answers(data: Dataset, functions: Sequence[Function], X: Array) -> dict[str, ArrayLike]:
    results: dict[str, ArrayLike] = {}
    for f in functions:
        values = f.predict(X)
        if data.classes:
            results[f"{f.name}: class"] = data.train.named(values)
            if values.ndim == 1:
                results[f"{f.name}: score"] = values
        else:
            results[f"{f.name}: {data.target}"] = data.units.y(values)
    return results


def _parts(data: Dataset) -> Array:
    return np.repeat([TRAINING, HELD_OUT], [len(data.y), len(data.y_test)])


def _with_parts(data: Dataset) -> pd.DataFrame:
    parts = pd.Series(_parts(data), np.r_[data.train.rows, data.test.rows] - 1)
    return data.source.frame.assign(part=parts)


def _snapshot(data: Dataset, inputs: list[str]) -> pd.DataFrame:
    X, y = np.vstack([data.X, data.X_test]), np.r_[data.y, data.y_test]
    if not _rescaled(data):
        X = np.vstack([data.train.X, data.train.encoder.transform(data.test.cells)])
        y = np.r_[data.train.y, data.test.y]
    table = pd.DataFrame(X, columns=inputs).assign(y=y, part=_parts(data))
    if data.truth:
        table["truth"] = data.truth.truth(X)
    if data.others is None or not len(data.others):
        return table
    neither = 0 if len(data.classes) == 2 else -1
    others = pd.DataFrame(data.others, columns=inputs).assign(y=neither, part="neither")
    return pd.concat([table, others])
