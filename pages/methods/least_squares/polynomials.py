"""Polynomial fits, and the table of coefficients that scikit-learn does not give."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.polynomial.legendre import legvander
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from regcore import InputError
from regcore.base.validation import Array

DEGREES = range(1, 13)


def polynomial(degree: int = 1) -> Any:
    """At degree 1 it is Compare's baseline. Powers of numbers within ±1 lose fewest digits."""
    if degree == 1:
        return LinearRegression()
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(MinMaxScaler((-1, 1)), powers, LinearRegression(tol=1e-13))


def at_degrees(x: Array, y: Array, at: Array) -> Array:
    """Predictions shaped (degree, sample, place), from one x and y shaped (sample, point).

    The same fits as `polynomial` makes, but quick enough to make hundreds during a drag.
    """
    middle, reach = (x.max() + x.min()) / 2, np.ptp(x) / 2 or 1.0
    terms, wanted = (legvander((each - middle) / reach, DEGREES[-1]) for each in (x, at))
    weights = (y @ np.linalg.pinv(terms[:, : d + 1]).T for d in DEGREES)
    return np.array([each @ wanted[:, : each.shape[1]].T for each in weights])


def coefficient_table(
    X: np.ndarray, y: np.ndarray, names: list[str], degree: int = 1, intercept: bool = True
) -> pd.DataFrame:
    """Each term's coefficient and 95% interval. A term that earlier ones determine is blank."""
    from scipy import special, stats

    # Raw columns and powers can be so nearly alike that no digit would survive, so the fit is to
    # centred and scaled ones. The matrix `back` turns its coefficients into the raw ones.
    centre = X.mean(axis=0) if intercept else np.zeros(X.shape[1])
    scale = np.abs(X - centre).max(axis=0)
    scale[scale == 0] = 1
    terms = np.column_stack([np.ones(len(y)), (X - centre) / scale])
    back = np.diag(np.r_[1, 1 / scale])
    back[0, 1:] = -centre / scale
    if degree > 1:
        k = np.arange(degree + 1)
        terms, names = terms[:, 1:] ** k, [names[0], *(f"{names[0]}^{p}" for p in k[2:])]
        back = special.comb(k, k[:, None]) * (-centre) ** (k - k[:, None]).clip(0) / scale**k

    kept = list(range(0 if intercept else 1, len(back)))
    reduced = np.array(np.linalg.qr(np.column_stack([terms, y]), mode="r"))
    while True:
        R = np.array(np.linalg.qr(reduced[:, [*kept, -1]], mode="r"))
        sizes = np.linalg.norm(R[:, :-1], axis=0)
        repeats = [j for j in range(min(len(R), len(kept))) if abs(R[j, j]) <= 1e-11 * sizes[j]]
        if not repeats:
            break
        del kept[repeats[0]]
    if (spare := len(y) - len(kept)) < 1:
        raise InputError(
            f"Intervals need more rows than coefficients, and there are {len(y)} rows for "
            f"{len(kept)}. Add rows, lower the degree, or choose fewer inputs."
        )
    spread = back[np.ix_(kept, kept)] @ np.linalg.inv(R[:-1, :-1])
    value = spread @ R[:-1, -1]
    error = abs(R[-1, -1]) / spare**0.5 * np.linalg.norm(spread, axis=1)
    reach = stats.t.ppf(0.975, spare) * error
    table = pd.DataFrame({"coefficient": value, "standard error": error}, index=kept)
    table["95% from"], table["95% to"] = value - reach, value + reach
    table["p-value"] = 2 * stats.t.sf(table["coefficient"].abs() / table["standard error"], spare)
    table = table.reindex(range(len(back)))
    table.insert(0, "term", ["intercept", *names])
    return table if intercept else table[1:]
