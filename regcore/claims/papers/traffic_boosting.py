"""Boosted traffic forecasts, on fractional noise, a video trace and an Ethernet trace."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.claims import datasets, rules
from regcore.claims.estimates import Estimate, ratio_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.traffic.boosting import BoostedRegressor
from regcore.traffic.diagnostics import surrogate_test, variance_time
from regcore.traffic.forecasts import Recipe, backtest, scores
from regcore.traffic.processes import fractional_noise

LENGTH, HURSTS, N_SERIES = 1000, (0.6, 0.7, 0.8, 0.9), 20
SOURCES = ("Fractional noise", "Video frames", "Video, sums of 12 frames", "Ethernet")
_NOISE, _FRAMES, _SUMS, _ETHERNET = SOURCES
_ROLES: tuple[Role, ...] = ("method", "rival", "rival2")
OVERFITTING = {"decay": 0.001, "net_steps": 15}


def forecast_errors(values: Array, seed: int) -> dict[str, dict[str, float]]:
    """Each forecaster's mean squared and largest error on the second half of a stretch."""

    def nets(rate: float | str = "adaptive") -> BoostedRegressor:
        return BoostedRegressor(learner="net", learning_rate=rate, random_state=seed)

    recipes = {
        "lines": Recipe(BoostedRegressor()),
        "nets": Recipe(nets()),
        "classical": Recipe(nets(1.0)),
        "pooled": Recipe(nets(0.0)),
        "loose": Recipe(nets().set_params(**OVERFITTING)),
        "pca": Recipe(nets(), pca=True),
        "long": Recipe(nets(), window=14),
        "steps": Recipe(BoostedRegressor(learner="steps")),
        "bmr": Recipe(BoostedRegressor(learner="steps", lag_weights="autocorrelation")),
    }
    trials = {name: backtest(values, len(values) // 2, recipe) for name, recipe in recipes.items()}
    found = {name: trial.scores("boosted") for name, trial in trials.items()}
    found["ar"] = trials["nets"].scores("ar")
    for name, trial in (("one_net", trials["nets"]), ("one_loose_net", trials["loose"])):
        found[name] = scores(trial.test.y, trial.fitted.first_round(trial.test.X))
    return {name: {"mse": each.mse, "largest": each.largest} for name, each in found.items()}


def if_suitable(values: Array, seed: int) -> dict[str, dict[str, float]] | None:
    """The paper keeps only the stretches of video that test as self-similar and nonlinear."""
    if variance_time(values).hurst > 0.5 and surrogate_test(values, seed).p_value <= 0.05:
        return forecast_errors(values, seed)
    return None


def units(data: Path) -> Iterator[Unit]:
    for seed, hurst in enumerate(np.repeat(HURSTS, N_SERIES)):
        yield Unit(_NOISE, forecast_errors, fractional_noise(hurst, LENGTH, seed), seed)
    frames = datasets.video_frames(data)
    traces = {
        _FRAMES: frames,
        _SUMS: _stretches(frames, 12).sum(axis=1),
        _ETHERNET: datasets.ethernet(data),
    }
    for name, trace in traces.items():
        for seed, values in enumerate(_stretches(trace, LENGTH)):
            yield Unit(name, if_suitable if name == _SUMS else forecast_errors, values, seed)


def _stretches(trace: Array, length: int) -> Array:
    if len(trace) < length:
        raise InputError("A traffic trace is too short. Use the whole files: see docs/claims.md.")
    return trace[: len(trace) // length * length].reshape(-1, length)


def judge(results: Results) -> list[Claim]:
    kept = {name: [each for each in results[name] if each] for name in SOURCES}
    if not kept[_SUMS]:
        raise InputError("No stretch of the video is self-similar and nonlinear. Check the file.")

    def gains(rival: str, method: str, measure: str = "mse") -> list[Estimate]:
        return [
            ratio_of(*([each[who][measure] for each in kept[name]] for who in (rival, method)))
            for name in SOURCES
        ]

    return [
        _claim(
            "beats_linear",
            "Boosting beats the linear predictor",
            "Boosting linear learners forecasts better than one linear predictor, AR(7).",
            "AR's error ÷ boosting's",
            {"Boosted lines": gains("ar", "lines"), "Boosted nets": gains("ar", "nets")},
            "The verdict is on boosted lines. Boosted nets are drawn too. Video frames repeat "
            "every 12, which a window of 7 cannot see, so that series flatters any nonlinear "
            f"learner. Of the summed video, {len(kept[_SUMS])} of {len(results[_SUMS])} stretches "
            "passed the paper's two tests.",
            {"Largest error": gains("ar", "lines", "largest")},
        ),
        _claim(
            "beats_one_net",
            "Boosting beats one neural net",
            "Boosting feed-forward nets forecasts better than a single net.",
            "one net's error ÷ the ensemble's",
            {
                "Boosted nets": gains("one_net", "nets"),
                "Pooled, not reweighted": gains("one_net", "pooled"),
                "Boosted nets that overfit": gains("one_loose_net", "loose"),
            },
            "The verdict is on nets with weight decay. Pooling is our control: the median of nets "
            "from different random starts. The decay is our choice, so we also boost nets with "
            "almost none, against one such net.",
        ),
        _claim(
            "adaptive_rate",
            "The adaptive rate improves boosting",
            "Setting the speed of reweighting from the last two rounds' errors curbs overfitting, "
            "and so forecasts better than classical boosting.",
            "classical error ÷ adaptive error",
            {"Adaptive rate": gains("classical", "nets")},
        ),
        _claim(
            "pca",
            "PCA lowers the error",
            "Compressing a longer history by PCA improves the boosted nets' forecasts, and in most "
            "cases lowers their largest error.",
            "error without PCA ÷ with it",
            {
                "PCA, 14 values to 7": gains("nets", "pca"),
                "All 14 values, no PCA": gains("nets", "long"),
            },
            "The second series is our control: the longer history alone.",
            {"Largest error": gains("nets", "pca", "largest")},
        ),
        _claim(
            "weights_per_lag",
            "Weights for each lag help the staircase",
            "With staircase learners, keeping sample weights for each lag (BMR) makes better use "
            "of the lags than sharing one set.",
            "shared weights' error ÷ BMR's",
            {"BMR by autocorrelation": gains("steps", "bmr")},
        ),
    ]


def _claim(
    key: str,
    headline: str,
    says: str,
    ratio: str,
    drawn: Mapping[str, list[Estimate]],
    note: str = "",
    listed: Mapping[str, list[Estimate]] | None = None,
) -> Claim:
    """The verdict is on the first of `drawn`. Those in `listed` are only in the table."""
    judged = next(iter(drawn.values()))
    figures = [
        Figure(f"{label}: {source}", gain, "× as good", "above 1")
        for label, gains in {"Squared error": judged, **(listed or {})}.items()
        for source, gain in zip(SOURCES, gains, strict=True)
    ]
    picture = Picture(
        "Mean squared test error: above 1 favours the paper",
        "Series",
        ratio[0].upper() + ratio[1:],
        SOURCES,
        [Series(name, role, drawn[name]) for name, role in zip(drawn, _ROLES, strict=False)],
        level=1,
    )
    ruling = rules.ahead(ratio, judged, "kinds of series", 1)
    return Claim(key, headline, says, ruling, figures, picture, note)


PAPER = Paper(
    subject="Forecasting self-similar network traffic by boosting",
    protocol="Take stretches of 1,000 values, train on the first half, and forecast one step "
    "ahead from the last 7 values, with up to 20 rounds. Video stretches count only if they test "
    f"as self-similar and nonlinear. We draw {N_SERIES} noise series at each H from 0.6 to 0.9.",
    units=units,
    judge=judge,
    files=(datasets.VIDEO, datasets.ETHERNET),
    stand_ins=[
        "The paper's “Star War” trace is not identified. We use Star Wars IV in MPEG-4, summed "
        "over its cycle of 12 frames, as single frames fail our test of nonlinearity.",
        "Single frames and Bellcore's Ethernet trace are our additions. All their stretches count.",
    ],
    departures=[
        "The paper's figures are lost, so only their order can be tested. We take geometric means "
        "of error ratios, which its scaling to 0…1 would not change.",
        "We read the adaptive rate as the previous round's error over this round's.",
    ],
)
