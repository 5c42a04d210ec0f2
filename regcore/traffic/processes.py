"""Generated series, and the best forecast that there can be of fractional Gaussian noise."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from scipy.signal import lfilter

from regcore.base.validation import Array, check_number

_PEAKS = (3, 12), (8, 20)  # of a day's traffic: each one's sharpness, and its hour


def fgn_autocorrelation(hurst: float, lags: ArrayLike) -> Array:
    """The autocorrelation of fractional Gaussian noise."""
    check_number("hurst", hurst, above=0, below=1)
    k, power = np.abs(np.asarray(lags, float)), 2 * hurst
    return ((k + 1) ** power - 2 * k**power + np.abs(k - 1) ** power) / 2


def fractional_noise(hurst: float, length: int, seed: int | tuple[int, ...]) -> Array:
    """Exact fractional Gaussian noise of mean 0 and variance 1, by circulant embedding.

    One seed gives a path that changes smoothly with `hurst`.
    """
    return coloured(hurst, np.random.default_rng(seed).standard_normal(2 * length))


def coloured(hurst: float, white: Array) -> Array:
    """Filter 2n independent standard normal values into n of fractional Gaussian noise."""
    length = white.shape[-1] // 2
    spectrum = np.fft.hfft(fgn_autocorrelation(hurst, np.arange(length + 1)))[: length + 1]
    return np.fft.irfft(np.sqrt(np.maximum(spectrum, 0)) * np.fft.rfft(white))[..., :length]


def best_predictor(hurst: float, window: int, horizon: int) -> tuple[Array, float]:
    """The weights (oldest lag first) and the ISNR of the best forecast from `window` values."""
    r = fgn_autocorrelation(hurst, np.arange(window + horizon))
    weights = linalg.solve_toeplitz(r[:window], r[horizon:])
    return weights[::-1], float(1 - weights @ r[horizon:])


def logistic_map(noise_sd: float, length: int, seed: int) -> Array:
    """The chaotic orbit x <- 3.9 x (1 - x), observed with Gaussian noise."""
    rng = np.random.default_rng(seed)
    orbit = [rng.uniform(0.2, 0.8)]
    for _ in range(length - 1):
        orbit.append(3.9 * orbit[-1] * (1 - orbit[-1]))
    return orbit + noise_sd * rng.standard_normal(length)


def cyclic_traffic(bursts: float, length: int, seed: int) -> Array:
    """Hourly traffic from a Monday's midnight: a daily cycle, quiet weekends, slow growth,
    self-similar noise, and about `bursts` bursts a week. More of them keep the earlier ones.
    """
    rng, hours = np.random.default_rng(seed), np.arange(length)
    noise = coloured(0.8, rng.standard_normal(2 * length))
    office, evening = (np.exp(k * (np.cos((hours - at) * np.pi / 12) - 1)) for k, at in _PEAKS)
    working = hours // 24 % 7 < 5
    usual = (100 + np.where(working, 400, 120) * office + 220 * evening) * (1 + hours / 6000)
    starts = (rng.random(length) < bursts / 168) * rng.exponential(250, length)
    return usual * np.exp(0.07 * noise) + lfilter([1], [1, -0.5], starts)
