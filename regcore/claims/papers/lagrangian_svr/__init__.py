"""Lagrangian against standard SVR. The paper has claims but no experiment, so these are ours."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from regcore.base.validation import Array
from regcore.claims import rules
from regcore.claims.estimates import Estimate, exact, median_of, ratio_of, share_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.claims.papers.lagrangian_svr import trials
from regcore.svm.theorems import AGREEMENT

COSTS, N_DUALS = (0.1, 1, 10, 100), 25
PROBLEMS = {"curve": "Curve", "friedman": "Friedman-1"}
RACE_ROWS, N_RACES = (200, 1000, 3000), 5
RACES = {
    f"{name}, {n_rows:,} rows": (problem, n_rows)
    for (problem, name), n_rows in product(PROBLEMS.items(), RACE_ROWS)
}
SAMPLES = {200: 40, 2000: 20}  # how many of each size
NOISES = {
    "uniform": "Uniform noise",
    "normal": "Normal noise",
    "heavy": "Student's t noise",
    "outliers": "5% outliers",
}


def units(data: Path) -> Iterator[Unit]:
    for k, C in enumerate(COSTS):
        yield Unit("duals", trials.dual_differences, C, range(k * N_DUALS, (k + 1) * N_DUALS))
    for name, seed in product(RACES, range(N_RACES)):
        yield Unit(name, trials.race, *RACES[name], seed)
    for (n_points, count), noise in product(SAMPLES.items(), NOISES):
        yield Unit(f"{n_points} points", trials.tuned_errors, noise, n_points, range(count))


def judge(results: Results) -> list[Claim]:
    return [_simpler_dual(np.array(results["duals"])), _faster(results), _more_accurate(results)]


def _simpler_dual(differences: Array) -> Claim:
    agree = differences < AGREEMENT
    return Claim(
        "simpler_dual",
        "Its dual has no ceiling and no equality",
        "Squaring the slacks and penalising the intercept leaves a dual whose only constraint is "
        "that no multiplier is negative.",
        rules.in_every_case(
            f"that dual and the primal agree to {AGREEMENT:g} at every point",
            agree.ravel().tolist(),
            "trials",
        ),
        [
            Figure("Agree", share_of(agree), "% of trials"),
            Figure("Largest difference", exact(differences.max())),
        ],
        Picture(
            "The dual's fit against the primal's",
            "C",
            "Median of the largest difference",
            COSTS,
            [Series("Dual against primal", "method", list(map(median_of, differences)))],
            log_x=True,
            log_y=True,
            level=AGREEMENT,
            level_name="Tolerance",
        ),
        "The dual goes to SciPy's non-negative least squares, which knows no other constraint.",
    )


def _faster(results: Results) -> Claim:
    def ratio(race: str, what: str, above: str, below: str) -> Estimate:
        return ratio_of(*([run[name][what] for run in results[race]] for name in (above, below)))

    solvers: dict[str, tuple[str, Role]] = {
        "iteration": ("The Lagrangian iteration", "method"),
        "newton": ("Newton's method (ours)", "rival"),
    }
    speeds = {
        solver: [ratio(race, "seconds", "standard", solver) for race in RACES] for solver in solvers
    }
    wins = {solver: sum(each.interval[0] > 1 for each in speeds[solver]) for solver in solvers}
    curve, friedman = (f"{name}, {RACE_ROWS[-1]:,} rows" for name in PROBLEMS.values())
    return Claim(
        "faster",
        "It learns faster than standard SVR",
        "The simpler dual makes learning faster, above all on large samples.",
        rules.by_conditions(
            (
                "the Lagrangian iteration's speed over standard SVR's has a 95% interval above 1 "
                "in most problems",
                2 * wins["iteration"] > len(RACES),
            ),
            ("that of Newton's method on the same model has", 2 * wins["newton"] > len(RACES)),
            f"Of {len(RACES)} problems the iteration is faster in {wins['iteration']}, and "
            f"Newton's method in {wins['newton']}.",
        ),
        [
            *(
                Figure(f"{race}: {label}", ratio(race, "seconds", "standard", solver), "× as fast")
                for race in (curve, friedman)
                for solver, label in (("iteration", "the iteration"), ("newton", "Newton"))
            ),
            Figure(
                f"{curve}: standard SVR on low-rank features, against libsvm",
                ratio(curve, "seconds", "libsvm", "standard"),
                "× as fast",
            ),
            *(
                Figure(f"{race}: test error", ratio(race, "error", "newton", "standard"), "× SVR's")
                for race in (curve, friedman)
            ),
        ],
        Picture(
            "Speed against standard SVR with the same kernel",
            "Problem",
            "Times as fast, in CPU time",
            list(RACES),
            [Series(*solvers[solver], speeds[solver]) for solver in solvers],
            log_y=True,
            level=1,
        ),
        "On the curve every solver gets the same low-rank features, which speed up standard SVR "
        "too. On Friedman-1 all use the exact kernel, and standard SVR is libsvm. Times vary "
        "between machines and runs.",
    )


def _more_accurate(results: Results) -> Claim:
    ratios = {
        n_points: [ratio_of(*np.transpose(errors)) for errors in results[f"{n_points} points"]]
        for n_points in SAMPLES
    }
    intervals = [ratio.interval for row in ratios.values() for ratio in row]
    wins, losses = sum(high < 1 for _, high in intervals), sum(low > 1 for low, _ in intervals)
    roles: tuple[Role, ...] = ("method", "rival")
    return Claim(
        "more_accurate",
        "It is somewhat more accurate",
        "It improves the accuracy of the regression to some extent, above all on large samples.",
        rules.by_conditions(
            (
                "its error over standard SVR's has a 95% interval below 1 in most cases and above "
                "it in none",
                2 * wins > len(intervals) and not losses,
            ),
            ("it is below in any, as the paper claims only “to some extent”", wins > 0),
            f"Of {len(intervals)} cases: more accurate in {wins}, and less so in {losses}.",
        ),
        [
            Figure(f"{noise}, {n_points:,} points", ratio, "× SVR's error")
            for n_points, row in ratios.items()
            for noise, ratio in zip(NOISES.values(), row, strict=True)
        ],
        Picture(
            "Distance from the true curve: under 1 favours the paper",
            "Noise",
            "RMS error ÷ standard SVR's",
            list(NOISES.values()),
            [
                Series(f"{n_points:,} points", role, ratios[n_points])
                for n_points, role in zip(ratios, roles, strict=True)
            ],
            log_y=True,
            level=1,
        ),
        "A squared loss suits light tails, and lets an outlier pull without limit.",
    )


PAPER = Paper(
    subject="Lagrangian support vector regression",
    protocol="The paper has no experiment, so these are ours. For accuracy each model picks its "
    "own C, from 0.01 to 1,000, and ε, from 0 to 0.2, on a second sample, and is scored against "
    f"the true curve. For speed each solver fits {N_RACES} samples with ε = 0.1 on one thread, "
    "kernel included.",
    units=units,
    judge=judge,
    stand_ins=[
        "The data are generated: sin(πx)/(πx) with noise of standard deviation 0.15 and γ = 1, "
        "and Friedman's first function of ten inputs, standardised, with γ = 0.03."
    ],
    departures=[
        "The paper names no solver. We take the iteration of the Lagrangian SVM on which it "
        "builds, with step 1.9/C, to a relative duality gap of one in a million.",
        "Timed fits have C = 10, but 100 for the Lagrangian model on Friedman-1, where that gives "
        "a like error. The ranking of the solvers can change with C.",
        f"Timing stops at {RACE_ROWS[-1]:,} rows, as the exact kernel costs their cube.",
    ],
)
