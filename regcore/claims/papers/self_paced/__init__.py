"""Self-paced sparse regression against four rivals, on the paper's six multi-target tables."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from regcore.base.validation import Array
from regcore.claims import rules
from regcore.claims.estimates import exact, mean_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.claims.papers.self_paced import trials
from regcore.claims.papers.self_paced.trials import Grid, honest, tuned_on_test


class Table(NamedTuple):
    n_inputs: int
    n_targets: int
    grid: Grid
    n_shuffles: int = 1


_FULL = Grid((0.1, 0.03), (0.25, 1, 4, 16), (1, 10))
_WIDE = Grid((0.1, 0.03), (0.25, 1, 4), (10,))
_MANY_TARGETS = Grid((0.1,), (0.25, 1, 4), (10,))
TABLES = {
    "EDM": Table(16, 2, _FULL, n_shuffles=5),
    "ATP1d": Table(411, 6, _WIDE),
    "ATP7d": Table(411, 6, _WIDE),
    "OES10": Table(298, 16, _MANY_TARGETS),
    "OES97": Table(263, 16, _MANY_TARGETS),
    "sf1": Table(10, 3, _FULL),
}
FILES = {name: f"mulan/{name.lower()}.arff" for name in TABLES}
PRINTED_ACC = {"EDM": 79.83, "ATP7d": 87.13}
# The paper lists its mean leads without names. This is the order of its other lists.
PRINTED_LEADS = {"LSG21": 7.21, "CSFS": 7.11, "SLRR": 5.79, "RSR": 5.88}
_RIVAL_ROLES: tuple[Role, ...] = ("rival", "baseline", "rival2", "rival3")
NEAR = 2.0  # points of aCC


def units(data: Path) -> Iterator[Unit]:
    for name, table in TABLES.items():
        X, Y = trials.load(data / FILES[name], table.n_inputs, table.n_targets)
        for fold in range(trials.N_FOLDS):
            yield Unit(name, trials.selectors_on_fold, X, Y, fold, table.grid)
            yield Unit(f"{name} with outliers", trials.outliers_on_fold, X, Y, fold)
        for seed, fold in product(range(1, table.n_shuffles), range(trials.N_FOLDS)):
            order = np.random.default_rng(seed).permutation(len(X))
            yield Unit(name, trials.selectors_on_fold, X[order], Y[order], fold, table.grid)


def judge(results: Results) -> list[Claim]:
    return [_beats_rivals(results), _printed_level(results), _resists_outliers(results)]


def _acc(results: Results, selector: str, pick: Callable[[Any], float] = honest) -> Array:
    """A row for each table and a column for each fold, averaged over the table's shuffles."""
    scores = ([pick(fold[selector]) for fold in results[name]] for name in TABLES)
    return np.array([np.reshape(each, (-1, trials.N_FOLDS)).mean(axis=0) for each in scores])


def _beats_rivals(results: Results) -> Claim:
    def lead(rival: str, pick: Callable[[Any], float] = honest) -> Array:
        return _acc(results, "SPM_RS", pick) - _acc(results, rival, pick)

    leads = {rival: list(map(mean_of, lead(rival))) for rival in PRINTED_LEADS}
    names = {rival: rival for rival in PRINTED_LEADS} | {"all": "keeping every input"}
    return Claim(
        "beats_rivals",
        "Far ahead of four rivals on six tables",
        "Its average correlation (aCC) is the highest on every table, and on average 6 to 7 "
        "points above each of four other ways to select inputs.",
        rules.as_far_ahead(
            [(mean_of(lead(rival).mean(axis=0)), size) for rival, size in PRINTED_LEADS.items()]
        ),
        [
            Figure(
                f"Mean lead over {name}",
                mean_of(lead(rival).mean(axis=0)),
                "points",
                str(PRINTED_LEADS.get(rival, "")),
                mean_of(lead(rival, tuned_on_test).mean(axis=0)),
            )
            for rival, name in names.items()
        ],
        Picture(
            "The lead over each rival",
            "Table",
            "Lead in aCC (points)",
            list(TABLES),
            [
                Series(f"Over {rival}", role, leads[rival])
                for rival, role in zip(leads, _RIVAL_ROLES, strict=True)
            ],
            level=0,
        ),
        "CSFS is the same fit without self-pacing. Where settings are tuned on the test fold, the "
        "rivals' are too.",
    )


def _printed_level(results: Results) -> Claim:
    ours, flattered = (
        dict(zip(TABLES, map(mean_of, _acc(results, "SPM_RS", pick)), strict=True))
        for pick in (honest, tuned_on_test)
    )
    printed = [exact(PRINTED_ACC[name]) if name in PRINTED_ACC else None for name in TABLES]
    return Claim(
        "printed_level",
        "It scores 80% on EDM and 87% on ATP7d",
        "Its aCC over ten folds is 79.83% on EDM and 87.13% on ATP7d. The other four are lost.",
        rules.in_every_case(
            f"our aCC is no more than {NEAR:g} points short",
            [ours[name].value >= theirs - NEAR for name, theirs in PRINTED_ACC.items()],
            "printed figures",
        ),
        [
            Figure(
                f"aCC on {name}", ours[name], "%", str(PRINTED_ACC.get(name, "")), flattered[name]
            )
            for name in TABLES
        ],
        Picture(
            "What tuning on the test fold adds",
            "Table",
            "aCC (%)",
            list(TABLES),
            [
                Series("Tuned on training rows", "method", list(ours.values())),
                Series("Tuned on the test fold", "alert", list(flattered.values())),
                Series("Printed", "truth", printed),
            ],
        ),
        "The paper describes an inner cross-validation and does not say that it tuned on test "
        "folds; that figure shows how much doing so would add. The intervals are wide because "
        "folds hold different rows. The paper had the same rows, so the rule compares means.",
    )


def _resists_outliers(results: Results) -> Claim:
    heads: dict[str, tuple[str, Role]] = {
        "svr": ("SVR on all rows, as in the paper", "method"),
        "linear": ("The linear model itself", "rival"),
    }
    gains = {
        head: [
            mean_of([fold[f"paced {head}"] - fold[f"plain {head}"] for fold in folds])
            for folds in (results[f"{name} with outliers"] for name in TABLES)
        ]
        for head in heads
    }
    return Claim(
        "resists_outliers",
        "Self-pacing resists outliers",
        "Learning from the easy rows first keeps noisy rows from spoiling the model.",
        rules.ahead(
            "the gain from self-pacing",
            [*gains["svr"], *gains["linear"]],
            "pairs of a table and a predictor",
        ),
        [
            Figure(f"Gain on {name}, {label}", gain, "points")
            for head, label in (("svr", "SVR"), ("linear", "linear model"))
            for name, gain in zip(TABLES, gains[head], strict=True)
        ],
        Picture(
            "With a fifth of the training targets spoilt",
            "Table",
            "Gain in aCC over the plain fit (points)",
            list(TABLES),
            [Series(*heads[head], gains[head]) for head in heads],
            level=0,
        ),
        "The paper has no such experiment. We add noise of five standard deviations to a fifth of "
        "the training rows' targets, and tell the method that share. Each fit picks its penalty "
        "ratio, 0.3 or 0.1, on training rows; the SVR has C = 1.",
    )


PAPER = Paper(
    subject="Self-paced sparse regression of several targets",
    protocol="Ten-fold cross-validation on Mulan's copies of the paper's six tables. In each fold "
    "a method selects inputs from the training rows, five inner folds choose its settings, and "
    "an SVR per target predicts. aCC is Pearson's r, averaged over targets and folds.",
    units=units,
    judge=judge,
    files=list(FILES.values()),
    departures=[
        "The paper gives no grid. Ours has penalty ratios 0.1 and 0.03, γ of ¼, 1, 4 and 16 over "
        "the inputs' summed variance, and C of 1 and 10. To save time the ATP and OES tables "
        "have only C = 10 and γ up to 4, and OES only the ratio 0.1.",
        "EDM has only 154 rows, and the way they fall into folds can move a lead by five points. "
        f"Its figures are means over {TABLES['EDM'].n_shuffles} shuffles, except with outliers.",
        "Inputs are selected once per fold and ratio, not again within the inner folds.",
        "The pace is our choice: six stages that admit from 50% to 90% of the rows.",
        "The rivals are known only by their acronyms, and LSG21 is not checked against its "
        "source. Each keeps as many inputs as CSFS.",
        "Folds share training rows, so the intervals are approximate.",
    ],
)
