"""The three theorems that link classification and regression, each solved from both sides."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from regcore.base.validation import Array
from regcore.claims import rules
from regcore.claims.estimates import exact, mean_of, median_of, share_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.data.scores import rms
from regcore.svm.curves import NoisyCurve
from regcore.svm.features import KERNELS, kernel_features
from regcore.svm.machines import classify, regress_with_one_slack
from regcore.svm.shifted_svr import ShiftedSVR
from regcore.svm.theorems import (
    AGREEMENT,
    CopyClassification,
    LabelRegression,
    difference,
    threshold,
)
from regcore.svm.two_classes import plane_classes

COSTS = (0.1, 1, 10, 100)
N_TRIALS, N_POINTS = 50, 60  # at each cost
# Where ε lies: −1 is zero, 0 is the threshold a, and 1 is one.
PLACES = (-0.8, -0.5, -0.2, -0.05, 0.001, 0.2, 0.5, 0.9)
_ROUNDING = 1e-16  # a log axis cannot show zero
_AGREE = f"agree to {AGREEMENT:g} at every point"


def _kernel(trial: int) -> dict[str, Any]:
    return {"kernel": KERNELS[trial % 2], "gamma": 1.0}


def label_regressions(C: float, seeds: range, places: tuple[float, ...]) -> list[dict[str, Any]]:
    """Theorem 1: each trial's threshold, and the two sides' difference at each place."""
    trials = []
    for seed in seeds:
        blobs = plane_classes("blobs", N_POINTS // 2, seed)
        features = kernel_features(blobs.X, **_kernel(seed))[1]
        svc = classify(features, blobs.y, C)
        a = threshold(float((blobs.y * svc.values(features)).max()))
        epsilons = np.interp(places, [-1, 0, 1], [0, a, 1])
        sides = [LabelRegression.beside(svc, features, blobs.y, C, each) for each in epsilons]
        trials.append({"threshold": a, "differences": [both.difference for both in sides]})
    return trials


def curve_regressions(C: float, seeds: range) -> list[dict[str, Any]]:
    """Theorems 2 and 3: how far each reformulation is from standard SVR, in each trial."""
    curve, trials = NoisyCurve(), []
    for seed in seeds:
        X, y = curve.draw(N_POINTS, seed)
        epsilon = np.random.default_rng(seed).uniform(0.02, 0.3)
        features = kernel_features(X, **_kernel(seed))[1]
        model = partial(ShiftedSVR, C=C, epsilon=epsilon, **_kernel(seed))
        modes = {
            mode: CopyClassification.of(model(mode=mode).fit(X, y), features, y)
            for mode in ("pinned", "mapped", "free")
        }
        svr, free = modes["free"].svr, modes["free"].classifier
        machines = {mode: both.classifier.boundary for mode, both in modes.items()}
        machines["one_slack"] = regress_with_one_slack(features, y, C, epsilon)
        errors = [rms(fit.values(features) - curve.truth(X)) for fit in (free.boundary, svr)]
        trials.append(
            {name: difference(machine, svr, features) for name, machine in machines.items()}
            | {"widening": free.effective_epsilon - epsilon, "extra_error": np.subtract(*errors)}
        )
    return trials


def units(data: Path) -> Iterator[Unit]:
    for k, C in enumerate(COSTS):
        seeds = range(k * N_TRIALS, (k + 1) * N_TRIALS)
        yield Unit("labels", label_regressions, C, seeds, PLACES)
        yield Unit("curves", curve_regressions, C, seeds)


def judge(results: Results) -> list[Claim]:
    labels, curves = _by_name(results["labels"]), _by_name(results["curves"])
    return [_first(labels), _second(curves), _third(curves)]


def _by_name(by_cost: list[list[dict[str, Any]]]) -> dict[str, Array]:
    """Each measurement, with a row for each cost and a column for each trial."""
    return {
        name: np.array([[trial[name] for trial in trials] for trials in by_cost])
        for name in by_cost[0][0]
    }


def _medians(name: str, role: Role, rows: Array) -> Series:
    return Series(name, role, [median_of(np.maximum(row, _ROUNDING)) for row in rows])


def _first(found: dict[str, Array]) -> Claim:
    differences = found["differences"].reshape(-1, len(PLACES))
    above = np.greater(PLACES, 0)
    worst = differences[:, above].max(axis=1)
    just_below = differences[:, ~above][:, -1]
    return Claim(
        "theorem_1",
        "A classifier is a regression",
        "If f solves SVC(C), then (1 − ε)f solves SVR((1 − ε)C, ε) on the labels, for every ε from "
        "some threshold a up to 1.",
        rules.in_every_case(
            f"the two, at {above.sum()} values of ε above a, {_AGREE}",
            (worst < AGREEMENT).tolist(),
            "trials",
        ),
        [
            Figure("Agree above a", share_of(worst < AGREEMENT), "% of trials"),
            Figure("Largest difference above a", exact(worst.max())),
            Figure("Agree at 0.95 a", share_of(just_below < AGREEMENT), "% of trials"),
            Figure("The threshold a, median", median_of(found["threshold"])),
        ],
        Picture(
            "The two sides, either side of the threshold",
            "ε, rescaled so that a is at 0",
            "Median of the largest difference",
            PLACES,
            [_medians("SVM against rescaled SVR", "method", differences.T)],
            log_y=True,
            level=AGREEMENT,
            level_name="Tolerance",
        ),
        "The paper says only that a exists. We use (M − 1)/(M + 1), where M is the classifier's "
        "largest margin. On the picture's scale ε = 0 is at −1, and ε = 1 at 1.",
    )


def _second(found: dict[str, Array]) -> Claim:
    agree = found["one_slack"] < AGREEMENT
    return Claim(
        "theorem_2",
        "One slack does for two",
        "SVR with one slack for each point has the same solution as SVR with two.",
        rules.in_every_case(f"the two {_AGREE}", agree.ravel().tolist(), "trials"),
        [
            Figure("Agree", share_of(agree), "% of trials"),
            Figure("Largest difference", exact(found["one_slack"].max())),
        ],
        Picture(
            "One slack against two",
            "C",
            "Median of the largest difference",
            COSTS,
            [_medians("One slack", "method", found["one_slack"])],
            log_x=True,
            log_y=True,
            level=AGREEMENT,
            level_name="Tolerance",
        ),
        "No point can be both above and below the tube.",
    )


def _third(found: dict[str, Array]) -> Claim:
    modes: dict[str, tuple[str, Role]] = {
        "free": ("An ordinary classifier", "method"),
        "pinned": ("With w₂ held at −1", "rival"),
        "mapped": ("Ordinary, with our shift and cost", "rival2"),
    }
    agree = {mode: found[mode] < AGREEMENT for mode in modes}
    always = {mode: bool(agree[mode].all()) for mode in modes}
    return Claim(
        "theorem_3",
        "A regression is a classifier",
        "Copy the data up and down by ε + 1. The support-vector classifier of the two copies has "
        "the SVR curve as its boundary.",
        rules.by_conditions(
            (f"an ordinary classifier and SVR {_AGREE} in all trials", always["free"]),
            ("they do once the weight on the height, w₂, is held at −1", always["pinned"]),
            f"Of {agree['free'].size} trials they agree in {agree['free'].sum()}, and with w₂ "
            f"held in {agree['pinned'].sum()}.",
        ),
        [
            *(Figure(modes[mode][0], share_of(agree[mode]), "% agree") for mode in modes),
            Figure("Ordinary: largest difference from SVR, median", median_of(found["free"])),
            Figure("Ordinary: its ε less the one asked for", mean_of(found["widening"])),
            Figure("Ordinary: extra RMS error to the true curve", mean_of(found["extra_error"])),
        ],
        Picture(
            "Three classifiers of the copies against SVR",
            "C",
            "Median of the largest difference",
            COSTS,
            [_medians(*modes[mode], found[mode]) for mode in modes],
            log_x=True,
            log_y=True,
            level=AGREEMENT,
            level_name="Tolerance",
        ),
        "The proof sets w₂ = −1 as a convention, but the margin of ±1 has already fixed the scale. "
        "Left free, the classifier solves an SVR with another C and ε.",
    )


PAPER = Paper(
    subject="Three theorems that link support-vector classification and regression",
    protocol=f"The paper has no experiment. We solve both sides of each theorem on "
    f"{N_TRIALS * len(COSTS)} random problems of {N_POINTS} points, with C from 0.1 to 100 and "
    "linear and Gaussian kernels in turn, and compare them at every point.",
    units=units,
    judge=judge,
    stand_ins=[
        "The data are generated: two normal classes for Theorem 1, and sin(πx)/(πx) with noise of "
        "standard deviation 0.15 and ε from 0.02 to 0.3 for the others."
    ],
    departures=[
        "Where several intercepts are optimal, the nearest pair is compared.",
        "Each copy of a point has its own slack, as in an ordinary classifier. The paper's share "
        "one, which changes nothing when w₂ = −1.",
        "Trials can refute a theorem, but cannot prove it.",
    ],
)
