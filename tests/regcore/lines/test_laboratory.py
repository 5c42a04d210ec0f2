"""Proportional errors, the jackknife, influence, reading x back, and two instruments' agreement."""

import itertools
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.base import clone

from regcore import InputError, TotalLeastSquares, method_agreement
from regcore.lines.experiments import Measurements, fans_out, outliers


def assay(random, n=50, cv=0.05, top=100, slope=1.05):
    true = np.exp(random.uniform(0, np.log(top), n))
    x, y = np.array([true, slope * true]) * random.normal(1, cv, (2, n))
    return x[:, None], y


def parameters(fit):
    return np.r_[fit.intercept_, fit.coef_]


@pytest.mark.parametrize("ratio", [0.5, 1, 3])
def test_weighted_deming_is_the_fixed_point_of_linnets_closed_form(ratio):
    X, y = assay(np.random.default_rng(0))
    fit = TotalLeastSquares(error_model="proportional").fit(X, y, x_sd=1, y_sd=ratio)
    x, (a, b), lam = X[:, 0], parameters(fit), ratio**-2
    d = (y - a - b * x) / (1 + lam * b**2)
    weights = ((x + lam * b * d + lam * (y - d)) / (1 + lam)) ** -2
    (u, p), (_, q) = np.cov(x, y, aweights=weights)
    slope = (lam * q - u + np.hypot(u - lam * q, 2 * np.sqrt(lam) * p)) / (2 * lam * p)
    assert_allclose([a, b], [np.average(y - slope * x, weights=weights), slope], rtol=1e-8)


def test_proportional_intervals_cover_where_constant_ones_do_not():
    random, hits = np.random.default_rng(0), {"constant": [], "proportional": []}
    for X, y in (assay(random) for _ in range(500)):
        for model, found in hits.items():
            low, high = TotalLeastSquares(error_model=model).fit(X, y).conf_int().T
            found.append((low < [0, 1.05]) & (high > [0, 1.05]))
    assert_allclose(np.mean(hits["proportional"], axis=0), 0.95, atol=0.02)
    assert np.mean(hits["constant"], axis=0)[1] < 0.8


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([[1], [2], [-3]], [1, 2, 3], "negative value"),
        ([[0], [2], [3]], [0, 2, 3], "point at 0"),
        ([[1, 2], [2, 1], [3, 5], [4, 4]], [1, 2, 3, 5], "one input"),
    ],
)
def test_proportional_errors_refuse_what_they_cannot_describe(X, y, words):
    with pytest.raises(InputError, match=words):
        TotalLeastSquares(error_model="proportional").fit(X, y)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("error_model", ["constant", "proportional"])
def test_the_jackknife_equals_refitting_without_each_point(error_model, fit_intercept):
    (X, y), sd = assay(np.random.default_rng(1), n=12), np.linspace(1, 2, 12)
    model = TotalLeastSquares(error_model=error_model, fit_intercept=fit_intercept)
    refits = [parameters(model.fit(X[k], y[k], 1, sd[k])) for k in ~np.eye(12, dtype=bool)]
    fit = clone(model).set_params(jackknife=True).fit(X, y, 1, sd)
    assert_allclose(fit.covariance_, 11 * np.cov(refits, rowvar=False, ddof=0), rtol=1e-5)


def test_a_jackknife_by_groups_agrees_with_the_formula():
    random = np.random.default_rng(0)
    x, y = random.normal(random.normal(size=1000), 0.3, (2, 1000))
    by_groups, usual = (TotalLeastSquares(jackknife=j).fit(x[:, None], y) for j in (True, False))
    assert_allclose(by_groups.coef_se_, usual.coef_se_, rtol=0.15)


def test_the_jackknife_gives_no_error_if_one_point_decides_the_slope():
    fit = TotalLeastSquares(jackknife=True).fit([[1], [1], [1], [5]], [1, 2, 3, 9], 0, 1)
    assert np.isnan(fit.coef_se_).all()


def test_with_exact_inputs_covariance_and_influence_are_those_of_least_squares():
    random = np.random.default_rng(2)
    X, y = random.normal(5, 1, (15, 2)), random.normal(size=15)
    fit, A = TotalLeastSquares().fit(X, y, 0, 1), np.c_[np.ones(15), X]
    residual, hat = y - A @ np.linalg.lstsq(A, y)[0], np.diag(A @ np.linalg.pinv(A))
    variance = residual @ residual / 12
    moves = [A @ np.linalg.lstsq(A[k], y[k])[0] - (y - residual) for k in ~np.eye(15, dtype=bool)]
    cook = np.square(moves).sum(axis=1) / (3 * variance)
    assert_allclose(fit.covariance_, variance * np.linalg.inv(A.T @ A))
    assert_allclose(fit.influence_, np.c_[residual / np.sqrt(variance * (1 - hat)), hat, cook])
    assert fit.chi2_pvalue_ == pytest.approx(stats.chi2.sf(residual @ residual, 12))
    assert np.isnan(TotalLeastSquares().fit(X, y).chi2_pvalue_)


@pytest.mark.parametrize("jackknife", [False, True])
def test_an_exact_reading_is_read_back_to_where_it_meets_the_band(jackknife):
    fit = TotalLeastSquares(jackknife=jackknife).fit(*assay(np.random.default_rng(3), n=15))
    x, low, high = fit.inverse_predict([20], y_sd=0)
    met = fit.predict([x]), fit.confidence_band([low])[1], fit.confidence_band([high])[0]
    assert_allclose(met, 20)


def test_limits_read_back_from_a_new_reading_cover_the_true_x():
    random, true, hits = np.random.default_rng(0), np.array([2.0, 80.0]), []
    for _ in range(300):
        fit = TotalLeastSquares(error_model="proportional").fit(*assay(random, n=20))
        _, low, high = fit.inverse_predict(1.05 * true * random.normal(1, 0.05, 2))
        hits.append((low < true) & (true < high))
    assert_allclose(np.mean(hits, axis=0), 0.95, atol=0.03)


def test_without_its_two_tables_a_fit_is_small_and_still_answers():
    X, y = assay(np.random.default_rng(0), n=5000)
    fit = TotalLeastSquares().fit(X, y, X / 20, y / 20)
    del fit.corrections_, fit.influence_
    stored = pickle.dumps(fit)
    assert len(stored) < 10_000
    _, low, high = pickle.loads(stored).inverse_predict([21])
    assert high - low == pytest.approx(2 * 1.96, rel=0.05)


def test_nothing_is_read_back_from_a_slope_that_could_be_zero():
    fit = TotalLeastSquares().fit([[1], [2], [3], [4]], [1, 3, 0, 2.1], 0, 1)
    assert np.isinf(fit.inverse_predict([1])[1:]).all()


def test_a_fan_and_an_outlier_are_noticed_only_where_they_are():
    random = np.random.default_rng(0)
    X, fanned = assay(random)
    even = X[:, 0] + 5 + random.normal(size=50)
    data = [Measurements(np.c_[X, y], np.ones((1, 2)), np.zeros((1, 1))) for y in (fanned, even)]
    assert [fans_out(each, each.total()) for each in data] == [True, False]
    assert not len(outliers(data[1].total()))
    assert outliers(TotalLeastSquares().fit(X, even + 7 * (np.arange(50) == 9))).tolist() == [9]


def test_passing_bablok_is_the_shifted_median_of_the_pairs_slopes():
    X, y = assay(np.random.default_rng(4), n=23, cv=0.2, top=5)
    points = np.c_[X, y]
    slopes = np.sort([(b[1] - a[1]) / (b[0] - a[0]) for a, b in itertools.combinations(points, 2)])
    shift, first = np.sum(slopes < -1), round((253 - 1.96 * np.sqrt(23 * 22 * 51 / 18)) / 2)
    expected = slopes[shift + np.array([126, first - 1, 253 - first])]
    found = method_agreement(X, y)
    assert shift > 0
    assert_allclose(found.loc["Passing-Bablok slope"], expected)
    assert_allclose(
        found.loc["Passing-Bablok intercept"],
        np.median(y[:, None] - X * expected[[0, 2, 1]], axis=0),
    )
    assert method_agreement(X, -y).loc["Passing-Bablok slope"].isna().all()


def test_limits_of_agreement_follow_from_the_differences():
    X, y = assay(np.random.default_rng(5))
    found, gaps = method_agreement(X, y), y - X[:, 0]
    interval = stats.ttest_1samp(gaps, 0).confidence_interval()
    assert_allclose(found.loc["mean difference"], [gaps.mean(), *interval])
    shares = 200 * gaps / (X[:, 0] + y)
    limits = stats.norm.interval(0.95, shares.mean(), shares.std(ddof=1))
    assert_allclose(found["estimate"][["lower limit (%)", "upper limit (%)"]], limits)
    with pytest.raises(InputError, match="missing"):
        method_agreement([1, 2, np.nan], [1, 2, 3])
