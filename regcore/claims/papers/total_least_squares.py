"""Total least squares with an exact constant column: the paper's two worked examples."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from regcore.claims import rules
from regcore.claims.estimates import exact, mean_of, median_of, share_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.lines.conventional import ConventionalTLS
from regcore.lines.datasets import NoisyRelation
from regcore.lines.total_least_squares import TotalLeastSquares

SHIFTS = (0, 1, 2, 5, 10, 20, 50, 100)
SIZES = (10, 20, 50, 200)
N_SAMPLES = 1000
PLANE = NoisyRelation(coef=(1.0, 2.0), intercept=1.5, x_sd=0.03, y_sd=0.005, uniform=True)
METHODS: dict[str, tuple[str, Role]] = {
    "paper": ("The paper's TLS", "method"),
    "conventional": ("Conventional TLS", "rival"),
    "ordinary": ("Least squares", "baseline"),
}


def three_points(shift: float) -> dict[str, list[float]]:
    """Each method's intercept and slope for example 1, moved `shift` to the right."""
    X, y = np.array([[1.0], [2.0], [6.0]]) + shift, [2.0, 6.0, 1.0]
    fits = {
        "printed": TotalLeastSquares(solver="iterative", move_origin=shift != 0),
        "paper": TotalLeastSquares(),
        "conventional": ConventionalTLS(),
    }
    return {name: [fit.fit(X, y).intercept_, fit.coef_[0]] for name, fit in fits.items()}


def planes(n_points: int, n_samples: int) -> dict[str, list[float]]:
    """Distances from the true parameters, and unit-weight errors, on samples of example 2."""
    truth = np.r_[PLANE.intercept, PLANE.coef]
    rows = []
    for Z in PLANE.draw(n_points, seed=n_points, n_samples=n_samples):
        X, y = Z[:, :-1], Z[:, -1]
        paper, conventional = TotalLeastSquares().fit(X, y), ConventionalTLS().fit(X, y)
        fits = paper, conventional, TotalLeastSquares().fit(X, y, x_sd=0.0, y_sd=1.0)
        distances = [np.linalg.norm(np.r_[fit.intercept_, fit.coef_] - truth) for fit in fits]
        sigmas = paper.sigma0_, conventional.sigma0_, conventional.corrected_sigma0_
        rows.append([*distances, *sigmas])
    names = (*METHODS, "sigma", "own_sigma", "corrected_sigma")
    return dict(zip(names, np.transpose(rows).tolist(), strict=True))


def units(data: Path) -> Iterator[Unit]:
    yield from (Unit("three_points", three_points, shift) for shift in SHIFTS)
    yield from (Unit("planes", planes, size, N_SAMPLES) for size in SIZES)


def judge(results: Results) -> list[Claim]:
    return [
        _first_example(results["three_points"]),
        _closest(results["planes"]),
        _unit_weight_error(results["planes"]),
    ]


def _first_example(shifted: list[dict[str, list[float]]]) -> Claim:
    ours, foil = shifted[0]["printed"], shifted[0]["conventional"]
    printed = [
        ("The paper's iteration: intercept", ours[0], 6.0),
        ("The paper's iteration: slope", ours[1], -1.0),
        ("Conventional TLS: intercept", foil[0], 6.74),
        ("Conventional TLS: slope", foil[1], -0.99),
    ]
    return Claim(
        "three_points",
        "Correcting the constant biases the line",
        "Through (1, 2), (2, 6) and (6, 1) the method finds y = 6 − x, as the SVD of the centred "
        "points does. Conventional TLS also corrects the column of ones, and finds another line.",
        rules.in_every_case(
            "ours is within one unit of the second decimal",
            [abs(value - theirs) < 0.0101 for _, value, theirs in printed],
            "printed figures",
        ),
        [Figure(label, exact(value), printed=f"{theirs:g}") for label, value, theirs in printed],
        Picture(
            "Only conventional TLS depends on where zero is",
            "Shift of the three points in x",
            "Fitted slope",
            SHIFTS,
            [
                Series(*METHODS[name], [exact(fits[name][1]) for fits in shifted])
                for name in ("paper", "conventional")
            ],
        ),
        "The method is orthogonal regression, reached by another route.",
    )


def _closest(samples: list[dict[str, list[float]]]) -> Claim:
    wins = [
        share_of(np.less(each["paper"], np.minimum(each["conventional"], each["ordinary"])))
        for each in samples
    ]
    return Claim(
        "closest",
        "Closest to the true plane",
        "On noisy points from z = 1.5 + x + 2y, its parameters are closer to the truth than those "
        "of conventional TLS and of least squares.",
        rules.ahead("the percentage of samples where it beats both", wins, "sample sizes", 50),
        [
            Figure(f"Closest of the three, {size} points", share, "% of samples")
            for size, share in zip(SIZES, wins, strict=True)
        ],
        Picture(
            "The advantage grows with the sample",
            "Points in a sample",
            "Median error of the parameters",
            SIZES,
            [
                Series(*METHODS[name], [median_of(each[name]) for each in samples])
                for name in METHODS
            ],
            log_x=True,
            log_y=True,
        ),
        "The paper shows one sample. On a single small one, either rival often comes closer.",
    )


def _unit_weight_error(samples: list[dict[str, list[float]]]) -> Claim:
    sigmas: dict[str, tuple[str, Role]] = {
        "own_sigma": ("Conventional TLS, its own σ₀", "rival"),
        "sigma": ("The paper's σ₀", "method"),
        "corrected_sigma": ("Conventional TLS, corrected σ₀", "rival2"),
    }
    own, paper, corrected = (np.concatenate([each[name] for each in samples]) for name in sigmas)
    return Claim(
        "unit_weight_error",
        "Conventional TLS understates its error",
        "The unit-weight error σ₀ of conventional TLS looks smaller than the method's only because "
        "it counts corrections to the constant. Put right, it is the larger.",
        rules.in_every_case(
            "own σ₀ ≤ the paper's ≤ corrected σ₀",
            ((own <= paper) & (paper <= corrected)).tolist(),
            "samples",
        ),
        [
            Figure(
                f"{label}, {SIZES[1]} points",
                mean_of(samples[1][name]),
                printed="0.0227" if name == "own_sigma" else "",
            )
            for name, (label, _) in sigmas.items()
        ],
        Picture(
            "Three unit-weight errors",
            "Points in a sample",
            "Mean σ₀",
            SIZES,
            [Series(*sigmas[name], [mean_of(each[name]) for each in samples]) for name in sigmas],
            log_x=True,
        ),
    )


PAPER = Paper(
    subject="Total least squares that leaves the constant column uncorrected",
    protocol="Example 1 fits a line to three points. Example 2 fits a plane to simulated points "
    f"with errors in x, y and z; we repeat it {N_SAMPLES:,} times at each of four sizes.",
    units=units,
    judge=judge,
    stand_ins=["Example 2's table of points is lost. We draw x and y uniformly from 0 to 1."],
    departures=[
        "We read the errors' “variances”, 0.03 and 0.005, as standard deviations: only that "
        "gives a σ₀ near the printed one.",
        "The paper prints its slopes without their sign.",
    ],
)
