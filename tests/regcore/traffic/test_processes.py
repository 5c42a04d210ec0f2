import numpy as np
import pytest
from scipy import linalg
from sklearn.linear_model import LinearRegression

from regcore import InputError, lag_windows
from regcore.traffic.diagnostics import surrogate_test, surrogates, variance_time
from regcore.traffic.processes import (
    best_predictor,
    coloured,
    fgn_autocorrelation,
    fractional_noise,
    logistic_map,
)


@pytest.mark.parametrize("hurst", [0.2, 0.5, 0.8, 0.95])
def test_the_noise_has_exactly_the_covariance_of_fractional_brownian_increments(hurst):
    t = np.arange(41.0)[:, None]
    brownian = (t ** (2 * hurst) + t.T ** (2 * hurst) - np.abs(t - t.T) ** (2 * hurst)) / 2
    responses = coloured(hurst, np.eye(80))
    assert responses.T @ responses == pytest.approx(np.diff(np.diff(brownian), axis=0), abs=1e-10)


def test_the_optimum_has_its_reference_values():
    found = [best_predictor(hurst, 7, 1)[1] for hurst in (0.5, 0.6, 0.7, 0.8, 0.9)]
    assert found == pytest.approx([1, 0.972821, 0.879931, 0.701804, 0.416244], abs=1e-6)
    r = fgn_autocorrelation(0.8, 1)
    newest = best_predictor(0.8, 7, 1)[0][-1]
    assert [r, newest, 2 - 2 * r] == pytest.approx([0.515717, 0.411033, 0.968567], abs=1e-6)


@pytest.mark.parametrize("horizon", [1, 4])
def test_ar_on_a_long_series_finds_the_optimum(horizon):
    X, y = lag_windows(fractional_noise(0.8, 200_000, 0), horizon=horizon)
    fit, (weights, isnr) = LinearRegression().fit(X, y), best_predictor(0.8, 7, horizon)
    assert fit.coef_ == pytest.approx(weights, abs=0.01)
    assert np.mean((fit.predict(X) - y) ** 2) == pytest.approx(isnr, abs=0.01)


@pytest.mark.parametrize(("hurst", "reading"), [(0.6, 0.59), (0.8, 0.76), (0.9, 0.83)])
def test_variance_time_reads_a_little_low(hurst, reading):
    found = [variance_time(fractional_noise(hurst, 1000, seed)).hurst for seed in range(60)]
    assert np.mean(found) == pytest.approx(reading, abs=0.02)


def test_surrogates_keep_the_values_and_the_autocorrelation():
    values = fractional_noise(0.8, 500, 0)
    for other in surrogates(values, 3, 0):
        assert np.array_equal(np.sort(other), np.sort(values))
        ours, theirs = (linalg.circulant(v)[:, :5].T @ v / 500 for v in (other, values))
        assert ours == pytest.approx(theirs, abs=0.02)
        assert abs(np.corrcoef(other, values)[0, 1]) < 0.5


def test_the_surrogate_test_rejects_chaos_and_seldom_gaussian_noise():
    assert {surrogate_test(logistic_map(0.02, 500, seed)).p_value for seed in range(5)} == {0.025}
    found = [surrogate_test(fractional_noise(0.8, 256, seed)).p_value for seed in range(40)]
    assert np.mean(np.array(found) <= 0.05) <= 0.15 and 0.35 < np.mean(found) < 0.65


@pytest.mark.parametrize(
    ("values", "message"),
    [(np.ones(100), "constant"), (np.arange(9.0), "need 60"), (np.arange(100) % 2.0, "cycle")],
)
def test_series_that_cannot_be_tested_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        variance_time(values)
