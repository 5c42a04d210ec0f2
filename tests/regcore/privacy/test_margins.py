"""The ± of a release, by simulation, against NumPy's least squares on the same clipped rows."""

import numpy as np
import pytest

from regcore import private_release
from regcore.privacy.bounds import Bounds
from regcore.privacy.margins import least_spread
from regcore.privacy.noise import tight_scales, with_laplace
from regcore.privacy.release import from_noisy_sums

SIZES = [500, 2000, 10_000, 50_000]
# Of age, body mass index, income and, last, blood pressure.
BOUNDS = {
    "tight": ([20, 19, 15e3, 90], [80, 35, 95e3, 160]),
    "loose": ([0, 10, 0, 60], [120, 70, 5e5, 250]),
    "one very loose": ([20, 19, 0, 90], [80, 35, 5e6, 200]),
}


def people(n_rows, correlation=0.5):
    rng = np.random.default_rng(n_rows)
    shared, own = rng.normal(size=(n_rows, 1)), rng.normal(size=(n_rows, 3))
    X = (np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own) * [15, 4, 2e4]
    return np.c_[
        X + np.array([50, 27, 55e3]), 125 + X @ [0.4, 0.8, 3e-4] + rng.normal(0, 8, n_rows)
    ]


def bounds_of(kind, columns=slice(None)):
    return Bounds(*np.array(BOUNDS[kind], float)[:, columns])


def errors_and_margins(releases, Z, bounds):
    clipped = np.clip(Z, bounds.low, bounds.high)
    exact = np.linalg.lstsq(np.c_[np.ones(len(Z)), clipped[:, :-1]], clipped[:, -1])[0]
    fits = np.array([[fit.intercept_, *fit.coef_] for fit in releases])
    margins = np.array([[fit.intercept_margin_, *fit.coef_margin_] for fit in releases])
    return np.abs(fits - exact), margins


def simulated(Z, bounds, epsilon, n_draws=400):
    """Releases whose noise has a seed."""
    rows = bounds.scaled(Z)
    scales = tight_scales(rows.shape[1], epsilon)
    draws = with_laplace(rows.T @ rows, scales, n_draws, np.random.default_rng(0))
    return [from_noisy_sums(noisy, len(Z), epsilon, bounds) for noisy in draws]


@pytest.mark.parametrize("n_rows", SIZES)
@pytest.mark.parametrize("kind", BOUNDS)
@pytest.mark.parametrize("epsilon", [1.0, 10.0])
def test_each_margin_covers(n_rows, kind, epsilon):
    Z, bounds = people(n_rows), bounds_of(kind)
    errors, margins = errors_and_margins(simulated(Z, bounds, epsilon), Z, bounds)
    assert (errors <= margins).mean(axis=0).min() >= 0.93


@pytest.mark.parametrize(
    ("n_rows", "kind", "epsilon", "columns"),
    [
        (500, "tight", 10, [0, 1, 2, 3]),
        (2000, "loose", 3, [0, 3]),
        (10_000, "tight", 1, [0, 1, 2, 3]),
        (50_000, "loose", 3, [0, 1, 2, 3]),
    ],
)
def test_where_the_budget_suffices_margins_are_finite_and_not_too_wide(
    n_rows, kind, epsilon, columns
):
    Z, bounds = people(n_rows)[:, columns], bounds_of(kind, columns)
    errors, margins = errors_and_margins(simulated(Z, bounds, epsilon, 1000), Z, bounds)
    assert np.isfinite(margins).all()
    assert (errors <= margins).mean(axis=0) == pytest.approx(0.96, abs=0.025)
    assert (np.median(margins, axis=0) < 1.25 * np.quantile(errors, 0.95, axis=0)).all()


def test_real_releases_are_covered_too():
    # The noise has no seed. The limits are five standard errors from the usual 96%.
    Z, bounds = people(2000)[:, [0, 3]], bounds_of("tight", [0, 3])
    stated = {"bounds_X": (20, 80), "bounds_y": (90, 160)}
    releases = [private_release(Z[:, :1], Z[:, 1], epsilon=1, **stated) for _ in range(600)]
    errors, margins = errors_and_margins(releases, Z, bounds)
    assert np.isfinite(margins).all() and (errors <= margins).mean(axis=0).min() > 0.91
    assert (errors <= margins / 3).mean() < 0.8


def test_an_input_lost_in_its_bounds_is_named_and_spoils_every_margin():
    releases = simulated(people(50_000), bounds_of("one very loose"), 1.0)
    named = [fit for fit in releases if fit.unidentified_.tolist() == [False, False, True]]
    assert len(named) > 0.98 * len(releases)
    assert all(np.isinf([fit.intercept_margin_, *fit.coef_margin_]).all() for fit in named)


def test_a_repeated_input_is_named_with_its_twin():
    columns = [0, 1, 1, 3]
    releases = simulated(people(50_000, 0)[:, columns], bounds_of("tight", columns), 1.0)
    assert np.mean([fit.unidentified_[1:].all() for fit in releases]) > 0.9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("epsilon", [1e-9, 1.0, 1e12])
@pytest.mark.parametrize("X", [[[1.0]], [[0, 0], [1, 1], [2, 2]], [["text"]] * 9])
def test_degenerate_tables_give_margins_that_are_not_nan(X, epsilon):
    fit = private_release(X, range(len(X)), epsilon=epsilon, bounds_X=(0, 2), bounds_y=(0, 9))
    assert (fit.coef_margin_ > 0).all() and fit.intercept_margin_ > 0


@pytest.mark.parametrize(("factor", "identified"), [(0.5, 0.02), (1, 0.5), (2, 1)])
def test_the_least_spread_is_where_half_of_all_releases_fail(factor, identified):
    x = factor * least_spread(4000, 1, 0.5) * np.resize([-1, 1], 4000)
    releases = simulated(np.c_[x, x], Bounds(np.full(2, -0.5), np.full(2, 0.5)), 0.5)
    assert np.mean([not fit.unidentified_[0] for fit in releases]) == pytest.approx(
        identified, abs=0.08
    )
