"""Where each claim can be seen on its paper's page.

A scene is typical of the recorded evidence, and keeps the page's own seed. Where the page cannot
show what was recorded, the scene is marked as an exception.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Scene:
    """`query` leaves out defaults, as the page's own links do. `shows` says what to look at."""

    query: str
    shows: str
    exception: bool = False

    @property
    def link(self) -> dict[str, str]:
        return dict(parse_qsl(self.query))


SCENES: Mapping[str, Mapping[str, Scene]] = {
    "total_least_squares": {
        "three_points": Scene(
            "data=three_points", "Conventional TLS puts the intercept at 6.74, not 6."
        ),
        "closest": Scene(
            "data=plane&n=200&tab=repeats", "TLS is nearer the true slope in most samples."
        ),
        "unit_weight_error": Scene(
            "data=three_points&tab=residuals", "Conventional TLS reports the smallest σ₀."
        ),
    },
    "lagrangian_svr": {
        "simpler_dual": Scene(
            "outlier=5&tab=multipliers", "Its multipliers pass C, where standard SVR's stop."
        ),
        "faster": Scene(
            "tab=solvers",
            "Newton needs far fewer steps than the iteration. Standard SVR is not timed here.",
        ),
        "more_accurate": Scene(
            "noise=outliers&tab=noise", "It wins with light tails, and loses with outliers."
        ),
    },
    "svm_duality": {
        "theorem_1": Scene("data=loops&eps1=0.65&tab=threshold", "Past a, the two sides agree."),
        "theorem_2": Scene("theorem=2&tab=slacks", "Both give the same curve."),
        "theorem_3": Scene(
            "theorem=3&mode=free", "The ordinary classifier matches an SVR with another C and ε."
        ),
    },
    "twin_svm": {
        "uci": Scene(
            "data=breast_cancer&tab=repeats", "Over 20 splits, it gains under half a point."
        ),
        "planes": Scene(
            "data=clouds&tab=maps&rivals=1", "The two older twins tie, as on most of our tables."
        ),
        "ndc": Scene("data=clusters&universum=noise&n=5000", "The noise costs about a point."),
        "faster": Scene("data=breast_cancer&tab=repeats", "Compare the training times."),
        "recursion": Scene(
            "data=breast_cancer&axes=3&pin=data%3Dbreast_cancer",
            "Three axes do no better than one, which is pinned.",
        ),
    },
    "self_paced": {
        "beats_rivals": Scene(
            "data=concrete_slump&head=svr&tab=rivals", "It leads no rival by even a point."
        ),
        "printed_level": Scene(
            "data=concrete_slump&head=svr",
            "EDM and ATP7d cannot ship with the app, so this correlation is another table's.",
            exception=True,
        ),
        "resists_outliers": Scene(
            "data=tecator&outliers=20&share=80",
            "It gains more here than on any of the paper's tables.",
            exception=True,
        ),
    },
    "tensor_ridge": {
        "beats_ridge": Scene(
            "data=digits&tab=rivals", "It ties with ridge, as on one of our two data sets."
        ),
        "beats_neighbours": Scene(
            "data=digits&tab=rivals", "It is far ahead of 10 neighbours, but not of the nearest."
        ),
        "finds_rank": Scene(
            "data=random&n=200&rank=8&tab=path", "From rank 8, it ends on the true rank, 3."
        ),
    },
    "private_regression": {
        "private": Scene("epsilon=1&tab=promise", "The observer does no better than ε allows."),
        "beats_functional": Scene(
            "data=rand_health&epsilon=1&tab=share&rivals=1",
            "It is ahead at some shares of the budget, and behind at others.",
        ),
        "converges": Scene(
            "data=rand_health&tab=epsilon", "Its distance from least squares falls as ε grows."
        ),
    },
    "traffic_boosting": {
        "beats_linear": Scene("learner=linear&tab=hurst", "At every H, boosting ties with AR."),
        "beats_one_net": Scene("tab=rounds", "The test error ends no lower than in round 1."),
        "adaptive_rate": Scene(
            "pin=adaptive%3D0", "The error is within 1% of classical boosting's, which is pinned."
        ),
        "pca": Scene("pca=1&pin=data%3Dnoise", "The error is higher than without PCA, pinned."),
        "weights_per_lag": Scene(
            "learner=steps&weights=autocorrelation&pin=learner%3Dsteps",
            "The error is higher than with shared weights, pinned.",
        ),
    },
    "linear_decoder": {
        "second_stage": Scene(
            "data=shapes&tab=changes",
            "Stage two does harm, but far more here than on photographs.",
            exception=True,
        ),
        "shortlist": Scene("", "Two stages are a few points ahead of the nearest picture alone."),
        "euclidean": Scene("tab=rivals", "It is well ahead of Mahalanobis, but others match it."),
        "network": Scene(
            "tab=rivals", "Softmax beats a network on pixels, but not one on the same features."
        ),
    },
}
