"""Rank-optimised tensor ridge: one image a class on Alphadigits and USPS, and planted ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from regcore.base.validation import Array
from regcore.claims import datasets, rules
from regcore.claims.estimates import mean_of, share_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.tensors.datasets import random_low_rank
from regcore.tensors.experiments import Settings, fitted, judged, neighbours, ridge, score
from regcore.tensors.splits import Pool, Split

GRID = tuple(10.0**power for power in range(-6, 7))
N_PAPER_SPLITS, N_FRESH_SPLITS, N_PLANTED = 5, 30, 30
MAX_RANK = 12
SETS = {"Alphadigits": datasets.alphadigits, "USPS": datasets.usps}
SHAPES = {"12 × 12": (12, 12), "6 × 6 × 6": (6, 6, 6)}
PLANTED_BETAS = (1.0, 3.0, 10.0, 30.0, 100.0, 300.0)
_SET_ROLES: tuple[Role, ...] = ("method", "rival")
_ON_PAGE = {"RoTRR": "Tensor ridge", "1-NN": "Nearest neighbour", "10-NN": "10 nearest neighbours"}


def _part(split: Split, kept: Array) -> Split:
    return replace(split, X_test=split.X_test[kept], y_test=split.y_test[kept])


def grid_row(pool: Pool, seed: int, alpha: float, betas: Sequence[float]) -> list[list[float]]:
    """Accuracy of ridge and then of each β: on the even test images, the odd ones, and all."""
    split = pool.split(seed)
    models = (fitted(Settings(MAX_RANK, alpha, beta).model(split), split) for beta in betas)
    outcomes = [ridge(split, alpha), *(judged(model, split) for model in models)]
    parts = [split.test_rows % 2 == 0, split.test_rows % 2 == 1, split.test_rows >= 0]
    return [[score(_part(split, p), each.predictions[p]) for p in parts] for each in outcomes]


def fresh_split(
    pool: Pool, seed: int, chosen: list[tuple[float, float, float]]
) -> dict[str, float]:
    """Accuracy with each half's (λ, β, ridge's λ) scored on the other half of the images."""
    whole, scores = pool.split(seed), []
    for half, (alpha, beta, ridge_alpha) in enumerate(chosen):
        split = _part(whole, whole.test_rows % 2 != half)
        model = fitted(Settings(MAX_RANK, alpha, beta).model(split), split)
        linear = judged(model, split).score, ridge(split, ridge_alpha).score
        scores.append([*linear, neighbours(split, 1), neighbours(split, 10)])
    return dict(zip(("RoTRR", "Ridge", "1-NN", "10-NN"), np.mean(scores, axis=0), strict=True))


def planted_rank(shape: tuple[int, ...], seed: int, betas: Sequence[float]) -> dict[str, object]:
    """The rank at each β, and at the one that cross-validation on the training samples picks."""
    split = random_low_rank(shape, seed).split(seed, 200)
    ranks, errors = [], []
    for beta in betas:
        settings = Settings(8, 0.1, beta)
        ranks.append(int(fitted(settings.model(split), split).rank_))
        errors.append(sum(judged(fitted(settings.model(f), f), f).score for f in split.folds()))
    return {"ranks": ranks, "chosen": ranks[np.argmin(errors)]}


def units(data: Path) -> Iterator[Unit]:
    for name, load in SETS.items():
        pool = load(data)
        for seed in range(N_PAPER_SPLITS):
            yield from (Unit(f"{name} grid", grid_row, pool, seed, alpha, GRID) for alpha in GRID)
    for name, shape in SHAPES.items():
        yield from (Unit(name, planted_rank, shape, s, PLANTED_BETAS) for s in range(N_PLANTED))


def follow_up(data: Path, results: Results) -> Iterator[Unit]:
    for name, load in SETS.items():
        pool, means, chosen = load(data), _grid(results, name).mean(axis=0), []
        for half in (0, 1):
            alpha, beta = divmod(int(means[:, 1:, half].argmax()), len(GRID))
            chosen.append((GRID[alpha], GRID[beta], GRID[means[:, 0, half].argmax()]))
        for seed in range(N_PAPER_SPLITS, N_PAPER_SPLITS + N_FRESH_SPLITS):
            yield Unit(name, fresh_split, pool, seed, chosen)


def judge(results: Results) -> list[Claim]:
    return [_beats_ridge(results), _beats_neighbours(results), _finds_rank(results)]


def _grid(results: Results, name: str) -> Array:
    """Shaped (splits, λ, ridge and each β, part of the test images)."""
    return np.reshape(results[f"{name} grid"], (-1, len(GRID), 1 + len(GRID), 3))


def _best(scores: Array) -> Array:
    """Each split's score at the grid point with the best mean."""
    flat = scores.reshape(len(scores), -1)
    return flat[:, flat.mean(axis=0).argmax()]


def _fresh(results: Results, name: str, method: str) -> Array:
    return np.array([split[method] for split in results[name]])


def _beats_ridge(results: Results) -> Claim:
    figures, gains, tuned_gains = [], [], []
    for name in SETS:
        grid = _grid(results, name)[..., -1]
        tuned = {"RoTRR": _best(grid[..., 1:]), "Ridge": _best(grid[..., 0])}
        for method, scores in tuned.items():
            ours = mean_of(_fresh(results, name, method))
            figures.append(
                Figure(
                    f"{name}: {_ON_PAGE.get(method, method)}",
                    ours,
                    "%",
                    tuned_on_test=mean_of(scores),
                )
            )
        gains.append(mean_of(_fresh(results, name, "RoTRR") - _fresh(results, name, "Ridge")))
        tuned_gains.append(mean_of(tuned["RoTRR"] - tuned["Ridge"]))
        figures.append(Figure(f"{name}: lead", gains[-1], "points", "above 0", tuned_gains[-1]))
    return Claim(
        "beats_ridge",
        "With one image a class, it beats ridge",
        "Because it uses the rows and columns of an image, it classifies better than ridge "
        "regression on the flattened pixels.",
        rules.ahead("its lead over ridge", gains, "data sets"),
        figures,
        Picture(
            "Tensor ridge's lead over ridge",
            "Data set",
            "Points of accuracy",
            list(SETS),
            [
                Series("Tuned on other images", "method", gains),
                Series("Tuned on the test images", "rival", tuned_gains),
            ],
            level=0,
        ),
        "The paper reports each method's best grid point on the test images of "
        f"{N_PAPER_SPLITS} splits. Ours chooses the point on half of the images and scores the "
        f"other half, both ways round, on {N_FRESH_SPLITS} new splits. Accuracy varies widely "
        "between splits, so compare the two columns' leads, not their levels.",
    )


def _beats_neighbours(results: Results) -> Claim:
    leads = {
        (name, rival): mean_of(_fresh(results, name, "RoTRR") - _fresh(results, name, rival))
        for rival in ("10-NN", "1-NN")
        for name in SETS
    }
    ahead = {pair: lead.interval[0] > 0 for pair, lead in leads.items()}
    roles: dict[str, Role] = {"RoTRR": "method", "1-NN": "rival", "10-NN": "baseline"}
    return Claim(
        "beats_neighbours",
        "It beats nearest neighbours",
        "Tensor ridge classifies better than k nearest neighbours, with k = 10.",
        rules.by_conditions(
            (
                "the 95% interval of its lead is above 0 on both sets, against 10 neighbours and 1",
                all(ahead.values()),
            ),
            ("that is so against 10", all(ahead[name, "10-NN"] for name in SETS)),
            f"Clearly ahead in {sum(ahead.values())} of {len(ahead)} comparisons.",
        ),
        [
            Figure(f"{name}: lead over {_ON_PAGE[k].lower()}", lead, "points")
            for (name, k), lead in leads.items()
        ],
        Picture(
            "Accuracy with one training image a class",
            "Data set",
            "Mean accuracy per class (%)",
            list(SETS),
            [
                Series(
                    _ON_PAGE[method],
                    role,
                    [mean_of(_fresh(results, name, method)) for name in SETS],
                )
                for method, role in roles.items()
            ],
        ),
        "With one image a class, ten neighbours cast one vote each for ten classes. The paper's "
        "rival therefore always ties, so we add the single nearest neighbour.",
    )


def _finds_rank(results: Results) -> Claim:
    found = [share_of([trial["chosen"] == 3 for trial in results[name]]) for name in SHAPES]
    ranks = (np.transpose([trial["ranks"] for trial in results[name]]) for name in SHAPES)
    return Claim(
        "finds_rank",
        "It finds the rank by itself",
        "The penalty deletes the terms that are not needed, so training chooses the rank.",
        rules.ahead("the percentage of trials that find the true rank", found, "shapes", 50),
        [
            Figure(f"Rank 3 found, {name}", share, "% of trials")
            for name, share in zip(SHAPES, found, strict=True)
        ],
        Picture(
            "The rank depends on β. The true rank is 3",
            "β, rank penalty",
            "Mean rank found",
            PLANTED_BETAS,
            [
                Series(name, role, list(map(mean_of, rows)))
                for name, role, rows in zip(SHAPES, _SET_ROLES, ranks, strict=True)
            ],
            log_x=True,
            level=3,
        ),
        "The paper does not test this. We plant weights of rank 3 in 200 samples, start from "
        "rank 8, and choose β by three-fold cross-validation.",
    )


PAPER = Paper(
    subject="Rank-optimised tensor ridge regression (RoTRR)",
    protocol="Shrink the images to 12 × 12, train on one of each class and test on the rest. "
    "Score the mean accuracy per class over 5 splits, with λ and β from 10⁻⁶ to 10⁶ in decades.",
    units=units,
    judge=judge,
    follow_up=follow_up,
    files=(datasets.ALPHADIGITS, datasets.USPS),
    stand_ins=["The paper does not say which USPS images it used. We take the 2,007 test images."],
    departures=[
        "The paper's table of accuracies is lost, so only their order can be tested.",
        f"It gives no starting rank. We use {MAX_RANK}, the most that these images allow.",
    ],
)
