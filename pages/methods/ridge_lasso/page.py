"""The page's controls, numbers and formula, and its parts put together."""

import numpy as np

from pages import kit
from pages.kit.data import regression
from pages.kit.export import tabular
from pages.methods.ridge_lasso import linear, pictures
from pages.methods.ridge_lasso.declaration import LAMBDA, METHOD, MIX, PENALISED

_OBJECTIVE = r"""
The fit minimises half the mean squared error, plus a penalty:
$$\frac1{2n}\sum_i(y_i-w\cdot x_i-b)^2+\lambda\sum_j\left(m|w_j|+\frac{1-m}2w_j^2\right)$$
$$=@misfit+@cost=@total$$
"""


def _controls() -> kit.Dataset:
    source = kit.data_source()
    design = regression.choose_columns(source)
    above = kit.place()  # for λ, whose start depends on the rows
    MIX.draw()
    n_rows = 0 if design else kit.slider("n", "Training rows", 10, 1000, 30, log=True)
    seed, start = regression.choose_seed(source, design), LAMBDA.default
    if design:
        data = regression.table_data(source, design, seed, 20_000, editable=False)
        start = pictures.cross_validated(data, MIX.default)[1]
    else:
        plane = linear.Plane(np.array(linear.TRUE_SLOPES[source.key]))
        train, test = plane.draw(n_rows, seed), plane.draw(regression.FRESH_POINTS, seed, 1)
        data = regression.generated(source, seed, train, test, plane)
    with above:
        LAMBDA.draw(default=start)
    return data


def _numbers(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    used = {fit.model: np.count_nonzero(fit.estimator.coef_) for fit in fits}
    in_use = kit.Card("used", "Non-zero coefficients", used, f"of {len(data.features)}", kit.whole)
    kit.numbers(*kit.held_out_cards(data, fits), in_use)
    settled = fits[0].estimator.n_iter_ < fits[0].estimator.max_iter
    kit.notice("" if settled else "The fit did not converge. Raise λ.", "caution")
    kit.judge(data, fits)


def _maths(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    model = fits[0].estimator
    misfit = np.mean((data.y - model.predict(data.X)) ** 2) / 2
    cost = LAMBDA.value * linear.penalty(model.coef_, MIX.value)
    kit.derivation(_OBJECTIVE, misfit=misfit, cost=cost, total=misfit + cost)
    kit.caption("These numbers are in standardised units." if data.scaled else "")


def _downloads(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    used = {"used.penalised": "np.count_nonzero(penalised.coef_)"}
    tabular.downloads(data, fits, used, slopes=True)


PAGE = kit.Page(
    method=METHOD,
    controls=_controls,
    fit=lambda data: [kit.fit(data, model) for model in METHOD.models],
    picture=pictures.show_paths,
    paired=pictures.show_validation,
    errors=lambda data, fits: kit.model_errors(data, PENALISED),
    numbers=_numbers,
    views={"contours": ("Circle or diamond", pictures.show_contours)},
    answer=lambda data, fits: kit.Question(data.design, PENALISED, seed=data.seed),
    tune=lambda data, fits: kit.tune_models(data, [PENALISED], max_rows=5000),
    maths=_maths,
    downloads=_downloads,
)
