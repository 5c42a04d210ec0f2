"""How well two instruments agree: Bland and Altman's limits, and Passing and Bablok's line."""

import re
from itertools import combinations, product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from regcore.base.errors import InputError
from regcore.base.validation import Array, as_floats, check_magnitude, check_number

MAX_PAIRED_POINTS = 2000
_DIFFERENCE = re.compile(r"(?i)(?<![a-z])(diff|differences?|différence|differenz|bias)(?![a-z])")
_MOST_COLUMNS = 20


def method_agreement(x: ArrayLike, y: ArrayLike, *, level: float = 0.95) -> pd.DataFrame:
    """Compare two instruments that have measured the same samples.

    Parameters
    ----------
    x, y : array-like of shape (n_samples,)
        The readings of the reference, and of the instrument on trial.
    level : float, default=0.95
        Of the confidence intervals, and the share of differences between the limits of agreement.

    Returns
    -------
    agreement : DataFrame
        Columns ``estimate``, ``low`` and ``high``. The rows "mean difference", "lower limit" and
        "upper limit" describe y - x. The same with " (%)" are in per cent of each pair's mean, and
        NaN unless all of those are positive. "Passing-Bablok intercept" and "Passing-Bablok slope"
        are NaN unless y rises with x, and use a fixed random 2,000 samples if there are more.

    References
    ----------
    Bland and Altman (1999), Statistical Methods in Medical Research 8, 135.
    Passing and Bablok (1983), J. Clin. Chem. Clin. Biochem. 21, 709.

    Examples
    --------
    >>> found = method_agreement([1, 2, 3, 4, 5], [2, 3, 4, 5, 16])["estimate"]
    >>> found[["mean difference", "Passing-Bablok slope"]].round(6).tolist()
    [3.0, 1.0]
    """
    check_number("level", level, above=0, below=1)
    first, second = (as_floats(v, "x and y must hold real numbers.").squeeze() for v in (x, y))
    if first.ndim != 1 or first.shape != second.shape or len(first) < 3:
        raise InputError("Give x and y one reading each for the same three or more samples.")
    if not np.isfinite(Z := np.column_stack([first, second])).all():
        raise InputError("A reading is missing or infinite. Leave that sample out.")
    check_magnitude(Z)
    rows: dict[str, Array] = {}
    for unit, per_cent in (("", False), (" (%)", True)):
        names = (f"{name}{unit}" for name in ("mean difference", "lower limit", "upper limit"))
        rows |= dict(zip(names, _limits(differences(Z, per_cent), level), strict=True))
    if len(Z) > MAX_PAIRED_POINTS:
        Z = np.random.default_rng(0).choice(Z, MAX_PAIRED_POINTS, replace=False)
    rows["Passing-Bablok intercept"], rows["Passing-Bablok slope"] = _passing_bablok(Z, level)
    return pd.DataFrame.from_dict(rows, "index", columns=["estimate", "low", "high"])


def differences(Z: Array, per_cent: bool) -> Array:
    """y - x for each row [x y], perhaps in per cent of its mean."""
    means, gaps = Z.mean(axis=1), Z[:, 1] - Z[:, 0]
    if not per_cent:
        return gaps
    return 100 * gaps / (means if means.min() > 0 else np.nan)


def compared_columns(frame: pd.DataFrame, measured: list[str]) -> tuple[str, ...]:
    """Two columns that read alike and whose difference a third holds, perhaps in per cent."""
    gaps = [name for name in measured if _DIFFERENCE.search(name)]
    if not gaps or len(measured) > _MOST_COLUMNS:
        return ()
    table = frame[measured].head(MAX_PAIRED_POINTS).astype(float)
    for pair, gap in product(combinations(table.columns.drop(gaps), 2), gaps):
        x, y, held = table[[*pair, gap]].dropna().to_numpy().T
        if len(x) < 3 or not np.median(np.abs(y - x)) < np.median(np.abs(x)) / 4:
            continue
        with np.errstate(divide="ignore", invalid="ignore"):
            for unit in (1, x / 100, y / 100, (x + y) / 200):
                # Either way round, and rounded.
                misses = np.abs(np.abs((y - x) / unit) - np.abs(held))
                if np.median(misses) < np.abs(held).mean() / 10:
                    return pair
    return ()


def _limits(gaps: Array, level: float) -> Array:
    """The mean and the two limits of agreement, each with its confidence interval."""
    n, sd, tail = len(gaps), gaps.std(ddof=1), (1 + level) / 2
    away = special.ndtri(tail) * np.array([0, -1, 1])
    error = sd * np.sqrt(1 / n + away**2 / (2 * (n - 1)))
    return (gaps.mean() + away * sd)[:, None] + np.outer(
        special.stdtrit(n - 1, tail) * error, [0, -1, 1]
    )


def _passing_bablok(Z: Array, level: float) -> tuple[Array, Array]:
    """The intercept and the slope, each with its limits, from the slopes of all pairs of points."""
    (x, y), n, (i, j) = Z.T, len(Z), np.triu_indices(len(Z), 1)
    run, rise = x[j] - x[i], y[j] - y[i]
    # Repeated points have no slope, and one of -1 favours neither instrument. As in mcr, whose
    # figures laboratories check against, a slope that rounding has moved off -1 still counts.
    counts = rise != -run
    with np.errstate(divide="ignore"):
        pairwise = rise[counts] / run[counts]
    # Angles from -45° to 135° put slopes below -1 last, which is the paper's shifted median.
    angles = np.sort(np.arctan(pairwise) + np.pi * (pairwise < -1))
    if np.sum(np.sign(run) * np.sign(rise)) <= 0 or np.median(angles) >= np.pi / 2:
        return np.full(3, np.nan), np.full(3, np.nan)
    reach = special.ndtri((1 + level) / 2) * np.sqrt(n * (n - 1) * (2 * n + 5) / 18)
    rank = round((len(angles) - reach) / 2)
    ends = angles[[rank - 1, -rank]] if rank > 0 else np.full(2, np.nan)
    chosen = np.r_[np.median(angles), ends]
    slopes = np.tan(np.where(chosen < np.pi / 2, chosen, np.nan))
    intercepts = np.median(y - slopes[:, None] * x, axis=1)
    # The steeper line has the lower intercept, unless the readings are negative.
    return intercepts[[0, 1, 2] if intercepts[1] < intercepts[2] else [0, 2, 1]], slopes
