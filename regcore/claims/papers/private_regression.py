"""Diff-LR against the Functional Mechanism, on held-out rows of survey tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.model_selection import train_test_split

from regcore.base.samples import sample_frame
from regcore.base.validation import Array
from regcore.claims import datasets, rules
from regcore.claims.estimates import Estimate, exact, mean_of, ratio_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.privacy.audit import audit
from regcore.privacy.bounds import Bounds
from regcore.privacy.datasets import RAND_UPPER_BOUNDS, rand_bounds
from regcore.privacy.experiments import Simulation, Spread
from regcore.privacy.mechanisms import Mechanism

EPSILONS = (0.1, 0.3, 1.0, 3.0, 10.0)
SHARES = (0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95)
SHARE = Mechanism("diff_lr").budget_share
N_SPLITS, N_DRAWS = 30, 500
DIMENSIONS = (2, 3, 4, 5)
TABLES: dict[str, Role] = {
    "Census, 7 inputs": "method",
    "Census, 3 inputs": "rival",
    "RAND health, 9 inputs": "rival2",
}
MECHANISMS: dict[str, tuple[str, Role]] = {
    "diff_lr": ("Split budget", "method"),
    "functional": ("Functional Mechanism", "baseline"),
    "tight": ("Tight noise (ours)", "rival"),
}


def one_split(
    Z: Array, bounds: Bounds, seed: int, epsilons: Array, shares: Array, n_draws: int
) -> dict[str, dict[str, Array]]:
    """Each mechanism's medians over draws, by ε, in per cent of least squares' test error.

    "excess" is the test error above least squares'. "gap" is the squared distance from its
    predictions, which is much the same but never negative.
    """
    train, test = train_test_split(Z, test_size=0.2, random_state=seed)
    simulation, held_out = Simulation.of(train, bounds, seed), Spread.of(test)
    floor = held_out.error(simulation.ordinary) ** 2
    mechanisms = {name: Mechanism(name) for name in MECHANISMS}
    mechanisms |= {str(share): Mechanism("diff_lr", share) for share in shares}
    scores = {}
    for name, mechanism in mechanisms.items():
        fits = simulation.fits(mechanism, epsilons, n_draws)
        scores[name] = {
            "excess": 100 * (np.median(held_out.error(fits) ** 2, axis=-1) / floor - 1),
            "gap": 100 * np.median(held_out.size(fits - simulation.ordinary) ** 2, axis=-1) / floor,
        }
    return scores


def worst_losses(d: int) -> dict[str, float]:
    """The largest privacy loss at ε = 1, over all pairs of rows whose cells are -1, 0 or 1."""
    return {name: audit(Mechanism(name), d + 1, 1.0, 100).worst_loss for name in MECHANISMS}


def units(data: Path) -> Iterator[Unit]:
    census, bounds, few = datasets.census_adults(data), datasets.CENSUS_BOUNDS, [0, 1, 2, -1]
    columns = list(RAND_UPPER_BOUNDS)
    tables = [
        (census, bounds),
        (census[:, few], Bounds(bounds.low[few], bounds.high[few])),
        (sample_frame("rand_health")[columns].to_numpy(float), rand_bounds(columns)),
    ]
    for name, table in zip(TABLES, tables, strict=True):
        for seed in range(N_SPLITS):
            yield Unit(name, one_split, *table, seed, EPSILONS, SHARES, N_DRAWS)
    yield from (Unit("losses", worst_losses, d) for d in DIMENSIONS)


def judge(results: Results) -> list[Claim]:
    return [_private(results["losses"]), _beats_functional(results), _converges(results)]


def _scores(results: Results, table: str, mechanism: str, measure: str = "excess") -> Array:
    """Shaped (budgets, splits)."""
    return np.transpose([split[mechanism][measure] for split in results[table]])


def _private(losses: list[dict[str, float]]) -> Claim:
    return Claim(
        "private",
        "The split budget keeps its promise",
        "Noise scaled to sensitivities of 2d² and 4d makes the fit ε-differentially private, "
        "where d counts the coefficients.",
        rules.in_every_case(
            "the worst pair of neighbouring tables loses at most ε",
            [each["diff_lr"] <= 1 + 1e-9 for each in losses],
            "dimensions tried",
        ),
        [
            Figure(f"Worst privacy loss, d = {d}", exact(each["diff_lr"]), "× ε", "at most 1")
            for d, each in zip(DIMENSIONS, losses, strict=True)
        ],
        Picture(
            "How much of the budget is really spent",
            "Coefficients",
            "Worst privacy loss ÷ ε",
            [f"d = {d}" for d in DIMENSIONS],
            [Series(*MECHANISMS[m], [exact(each[m]) for each in losses]) for m in MECHANISMS],
            level=1,
        ),
        "We search all rows whose cells are −1, 0 or 1, which is a check and not a proof. "
        "A loss below ε means more noise than the promise needs.",
    )


def _beats_functional(results: Results) -> Claim:
    gains: list[Estimate] = []
    figures, curves = [], []
    for table, role in TABLES.items():
        theirs, ours = (_scores(results, table, name) for name in ("functional", "diff_lr"))
        by_share = np.array([_scores(results, table, str(share)) for share in SHARES])
        for k, epsilon in enumerate(EPSILONS):
            gains.append(mean_of(theirs[k] - ours[k]))
            best = by_share[by_share[:, k].mean(axis=1).argmin(), k]
            if epsilon in (0.1, 1):
                label = f"Error saved, {table}, ε = {epsilon:g}"
                figures.append(Figure(label, gains[-1], "%", "above 0", mean_of(theirs[k] - best)))
        gaps = (_scores(results, table, name, "gap") for name in ("functional", "diff_lr"))
        curves.append(Series(table, role, list(map(ratio_of, *gaps))))
    return Claim(
        "beats_functional",
        "It beats the Functional Mechanism",
        "With the budget split sensibly between the two sums, the fit has a lower test error than "
        "the Functional Mechanism at every ε, on both of the paper's tables.",
        rules.ahead("the test error saved", gains, "pairs of table and ε"),
        figures,
        Picture(
            "Squared distance from least squares: above 1, the split budget is closer",
            "ε, privacy budget",
            "Functional Mechanism ÷ split budget",
            EPSILONS,
            curves,
            log_x=True,
            level=1,
        ),
        "Errors are in per cent of least squares' test error. The paper does not say how it split "
        f"the budget. We fix the share at {SHARE}; the tuned figure takes the share with the "
        "lowest test error, which a private release could not do.",
    )


def _converges(results: Results) -> Claim:
    excess = {table: _scores(results, table, "diff_lr") for table in TABLES}
    last = {table: mean_of(rows[-1]) for table, rows in excess.items()}
    first = next(iter(TABLES))
    return Claim(
        "converges",
        "Its error nears least squares' as ε grows",
        "As the budget grows, the private test error approaches that of the fit without noise.",
        rules.in_every_case(
            "the error falls with each larger ε, and ends within 1% of least squares',",
            [
                bool(np.all(np.diff(rows.mean(axis=1)) < 0)) and last[table].interval[1] < 1
                for table, rows in excess.items()
            ],
            "tables",
        ),
        [
            Figure(
                f"Error above least squares', {table}, ε = {EPSILONS[k]:g}", mean_of(rows[k]), "%"
            )
            for table, rows in excess.items()
            for k in (0, -1)
        ],
        Picture(
            f"Squared distance from least squares. {first}",
            "ε, privacy budget",
            "% of least squares' test error",
            EPSILONS,
            [
                Series(*MECHANISMS[name], list(map(mean_of, _scores(results, first, name, "gap"))))
                for name in MECHANISMS
            ],
            log_x=True,
            log_y=True,
        ),
    )


PAPER = Paper(
    subject="Diff-LR: linear regression with a privacy budget split between two sums",
    protocol="Scale each column to −1…1, fit on 80% of the rows, and take the mean squared error "
    f"on the rest, for a range of ε. We use {N_SPLITS} splits, with {N_DRAWS} draws of noise each.",
    units=units,
    judge=judge,
    files=datasets.CENSUS,
    stand_ins=[
        "The paper's IPUMS extracts for the US and Brazil (370,000 and 190,000 rows) are replaced "
        "by the incomes of about 44,000 adults in the American Community Survey, and by about "
        "20,000 rows of the RAND health insurance experiment."
    ],
    departures=[
        "The paper's curves are lost, so only their order can be tested.",
        "We take the median over the draws. A rare draw is nearly singular, for either mechanism, "
        "and its huge error would decide a mean.",
        "Both mechanisms get an intercept, and the same ridge and trimming of eigenvalues.",
    ],
)
