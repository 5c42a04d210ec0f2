"""The page's controls, numbers, coefficients and formula, and its parts put together."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data import regression
from pages.kit.export import tabular
from pages.methods.least_squares import pictures
from pages.methods.least_squares.declaration import DEGREE, METHOD, ORDINARY
from pages.methods.least_squares.polynomials import coefficient_table
from regcore.data.design import Design

_OBJECTIVE = r"""
A residual is a point's actual value less the fit's prediction, $y_i-\hat y_i$. The prediction is
$$\hat y=b+w_1x+w_2x^2+\dots+w_dx^d$$
or, with several inputs, $b+w_1x_1+w_2x_2+\dots$. No other $b$ and $w$ give a smaller
$$\sum_i(y_i-\hat y_i)^2=@total$$
The root mean square (RMS) error is in the units of $y$. On the training points it is
$$\sqrt{@total/@n}=@rms$$
"""


def _controls() -> kit.Dataset:
    source = kit.data_source()
    design = regression.choose_columns(source)
    if design and (len(design.inputs) > 1 or design.levels):
        DEGREE.draw(high=1, disabled="A curve needs a single input of numbers.")
    else:
        DEGREE.draw()
    lift = 0.0 if design else kit.slider("outlier", "Lift one point by", 0.0, 5.0, 0.0, step=0.1)
    seed = regression.choose_seed(source, design)
    return regression.choose_data(source, design, seed, n_points=(15, 500, 20), outlier=lift)


def _squares(data: kit.Dataset, fit: kit.Fit) -> float:
    return np.sum((data.units.y_scale * (data.y - fit.estimator.predict(data.X))) ** 2)


def _numbers(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    squares = {fit.model: _squares(data, fit) for fit in fits}
    total = kit.Card("squares", "Sum of squares", squares, f"{len(data.y):,} training points")
    kit.numbers(total, *kit.held_out_cards(data, fits))
    kit.judge(data, fits)


def _table(rows: Design, degree: int, intercept: bool) -> pd.DataFrame:
    return coefficient_table(rows.X, rows.y, rows.features, degree, intercept)


def _show_coefficients(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    rows, why = data.design or data.train, "For this table alone: y is 0 where every input is."
    intercept = not kit.toggle("origin", "Leave out the intercept", help=why, per_data=True)
    table = kit.derived(_table, rows, DEGREE.value, intercept)
    pictures.show_intervals(table)
    digits = dict.fromkeys(table.columns[1:], st.column_config.NumberColumn(format="%.6g"))
    kit.table(lambda: table, "The coefficients", column_config=digits)
    kit.download_table("coefficient_table", "Download the table", lambda: table)
    linked = "These rows are in time order or in groups, so the intervals may be too narrow."
    kit.notice(linked if rows.ordered or rows.groups is not None else "", "caution")
    kit.caption(
        f"Fitted to all {len(rows.y):,} rows" + (", with no point moved." if data.design else "."),
        "Intervals made this way hold the true coefficient in 95% of samples, if the model's form "
        "is right and its errors are independent, normal and of equal variance. The p-value is the "
        "chance of a coefficient this far from 0 if the true one were 0.",
        "Filled gaps count as if measured." if rows.has_gaps else "",
        "A term with no numbers follows from those above it. For a category it is the reference, "
        "from which the other values are measured."
        if table["coefficient"].isna().any()
        else "",
    )


def _views(data: kit.Dataset) -> dict[str, Any]:
    repeats = {"repeats": ("Bias and variance", pictures.show_repeats)} if data.truth else {}
    return {
        "coefficients": ("Coefficients", _show_coefficients),
        **repeats,
        "folds": ("Folds", pictures.show_folds),
        "residuals": ("Residuals", pictures.show_residuals),
    }


def _maths(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    total, n = _squares(data, fits[0]), len(data.y)
    kit.derivation(_OBJECTIVE, total=total, n=str(n), rms=(total / n) ** 0.5)


def _downloads(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    ours = [tabular.Function(ORDINARY.name, fits[0].estimator.predict)]
    squares = "unit**2 * np.sum((split.y - ordinary.predict(split.X)) ** 2)"
    rows, lines = "design" if data.design else "split.train", list[str]()
    # A script of edited rows has neither the table's own rows nor its units.
    if not (data.design and data.edited) and len(data.y) > DEGREE.value + len(data.features):
        table = f"coefficient_table({rows}.X, {rows}.y, {rows}.features, degree={DEGREE.value})"
        lines = [f"coefficients = {table}", "print(coefficients.to_string(index=False))"]
    estimators = {fit.model.key: fit.estimator for fit in fits}
    uses = [coefficient_table] if lines else []
    kit.take_away(
        [tabular.predictions(data, ours)],
        tabular.script(data, estimators, {"squares.ordinary": squares}, lines=lines, uses=uses),
        about="The tab Coefficients has the coefficients and their intervals, to download.",
        new_rows=tabular.predicting(data, ours),
    )


PAGE = kit.Page(
    method=METHOD,
    controls=_controls,
    fit=lambda data: [kit.fit(data, model) for model in METHOD.models],
    picture=pictures.show_squares,
    paired=pictures.show_paired,
    numbers=_numbers,
    views=_views,
    errors=lambda data, fits: kit.model_errors(data, ORDINARY),
    answer=lambda data, fits: kit.Question(data.design, ORDINARY, seed=data.seed),
    tune=lambda data, fits: (
        kit.tune_models(data, [ORDINARY], max_rows=5000)
        if data.points
        else kit.notice("With these inputs, least squares has no setting to choose.")
    ),
    maths=_maths,
    downloads=_downloads,
)
