"""Traffic prediction: boosted nets against scikit-learn's, and the page under a drag."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import AdaBoostRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks.drag import drag_rates
from benchmarks.timing import Result, cpu_seconds
from regcore.base.samples import sample_frame
from regcore.base.validation import Array
from regcore.data.windows import Windows, split_by_time
from regcore.traffic import BoostedRegressor
from regcore.traffic.forecasts import scores
from regcore.traffic.processes import fractional_noise, logistic_map

_ROUNDS, _SEEDS = 20, 3
_EQUAL_QUALITY = 1.1  # the most that our ISNR may be, as a multiple of theirs
_PENALTIES = (1e-4, 1e-2, 1.0, 10.0, 100.0)


class _Entry(NamedTuple):
    seconds: float
    isnr: float
    nets: float


def measure() -> Iterator[Result]:
    yield from against_scikit_learn()
    yield from drag_rates("traffic_boosting", ["H, self-similarity", "p, window"], target=5)


def against_scikit_learn() -> Iterator[Result]:
    """Both sides get 10 sigmoid units, standardised data, classical Rate and up to 20 rounds.

    Both also get the penalty that suits scikit-learn best on the last third of the training part.
    Only the final fit is timed.
    """
    series = {
        "fractional noise": fractional_noise(0.8, 1000, 0),
        "the logistic map": logistic_map(0.02, 1000, 0),
        "video frames": sample_frame("video_frames").iloc[:, 1].to_numpy(float),
        "sunspots": sample_frame("sunspots").iloc[:, 1].to_numpy(float),
    }
    for name, values in series.items():
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            result = _race(name, values)
        yield result


def _race(name: str, values: Array) -> Result:
    half = len(values) // 2
    values = (values - values[:half].mean()) / values[:half].std()
    inner = split_by_time(values[:half], 2 * half // 3, 7, 1)
    penalty = min(_PENALTIES, key=lambda k: _entry(_theirs, k, *inner, n_seeds=1).isnr)
    parts = split_by_time(values, half, 7, 1)
    ours, theirs = _entry(_ours, penalty, *parts), _entry(_theirs, penalty, *parts)
    default = _entry(_ours, BoostedRegressor().decay, *parts)
    detail = (
        f"{1e3 * ours.seconds:.0f} ms against {1e3 * theirs.seconds:.0f} ms; test ISNR "
        f"{ours.isnr:.3f} against {theirs.isnr:.3f} at penalty {penalty:g}, and {default.isnr:.3f} "
        f"at our default; {ours.nets:.0f} nets kept against {theirs.nets:.0f}; "
        f"means of {_SEEDS} seeds"
    )
    if min(ours.isnr, theirs.isnr) >= 1:
        detail += "; neither beats the test part's mean"
    if ours.isnr > _EQUAL_QUALITY * theirs.isnr:
        detail += "; **not at equal quality**"
    what = f"Boosted nets against AdaBoostRegressor(MLPRegressor, lbfgs), {name}"
    return Result(what, theirs.seconds / ours.seconds, "×", 10, detail)


def _entry(
    make: Callable[[float, int], Any],
    penalty: float,
    train: Windows,
    test: Windows,
    n_seeds: int = _SEEDS,
) -> _Entry:
    runs = []
    for seed in range(n_seeds):
        model = make(penalty, seed)
        seconds = cpu_seconds(partial(model.fit, train.X, train.y), 1)
        nets = model.n_estimators_ if make is _ours else len(model.estimators_)
        runs.append((seconds, scores(test.y, model.predict(test.X)).isnr, nets))
    return _Entry(*np.mean(runs, axis=0))


def _ours(penalty: float, seed: int) -> BoostedRegressor:
    return BoostedRegressor(
        learner="net", decay=penalty, n_estimators=_ROUNDS, learning_rate=1.0, random_state=seed
    )


def _theirs(penalty: float, seed: int) -> AdaBoostRegressor:
    net = MLPRegressor(
        hidden_layer_sizes=(10,), activation="logistic", solver="lbfgs", alpha=penalty
    )
    return AdaBoostRegressor(net, n_estimators=_ROUNDS, learning_rate=1.0, random_state=seed)
