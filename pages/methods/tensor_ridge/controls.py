"""The page's controls, top to bottom."""

from dataclasses import replace

import streamlit as st

from pages import kit
from pages.kit.data.uploads import TABLE
from pages.methods.tensor_ridge.latest import latest
from pages.methods.tensor_ridge.problem import MOST_TERMS, Problem
from pages.methods.tensor_ridge.upload import ARRAYS, choose_samples
from regcore.tensors import datasets
from regcore.tensors.experiments import Settings
from regcore.tensors.splits import Pool
from regcore.tensors.terms import Terms

_NOISE = "Each sample has random cells. Its y is their sum under the true weights, plus noise."
SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated("cross", "A cross: rank 2", _NOISE),
    kit.Generated("random", "Random weights: rank 3", _NOISE),
    kit.Generated("cube", "A 6 × 6 × 6 cube: rank 3", f"{_NOISE} A cube is drawn as six slices."),
    kit.Generated("disc", "A disc: rank 4", _NOISE),
    kit.Generated("diagonal", "A diagonal line: full rank", _NOISE),
    kit.Generated("shuffled", "The cross, its pixels shuffled", _NOISE),
    kit.Sample(
        "digits",
        "Handwritten digits, 8 × 8",
        "1,797 digits collected by Alpaydin and Kaynak, as shipped with scikit-learn.",
        table=False,
    ),
    kit.Sample(
        "fashion",
        "Clothes, 12 × 12",
        "1,000 pictures from Zalando's Fashion-MNIST (MIT licence), shrunk to the paper's size.",
        table=False,
    ),
    kit.Sample(
        "serology",
        "COVID-19 antibodies, 6 × 11",
        "438 blood samples: 6 antigens (rows) by 11 antibody types and receptors (columns), from "
        "Zohar and others (2020) and Tan and others (2021), as shipped with TensorLy. Mild and "
        "moderate cases are merged here. The data do not "
        "say which samples share a patient, so held-out accuracy may flatter every method.",
        table=False,
    ),
]
_WANTED = (
    "Bring a table with one flattened image in each row and a column to predict, or a .npy, .npz "
    "or .mat file of samples and their targets."
)
# (examples per class, β) with which a sample opens
_OPENING = {"digits": (1, 0.1), "fashion": (1, 0.1), "serology": (25, 3.0)}


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(SOURCES, wanted=_WANTED, files=(TABLE, ARRAYS))
    if source.generated:
        return _generated(source.key)
    if not source.uploaded:
        return _real(datasets.sample(source.key), _OPENING[source.key])
    pool, origin, remark = choose_samples(source)
    problem = _real(pool, None)
    used = len(problem.split.y) + len(problem.split.y_test)
    if used < len(pool.y):
        remark += f" To stay quick, this uses a random {used:,} of the {len(pool.y):,} samples."
    if pool.shots_are_capped:
        remark += f" At this size the page trains on at most {pool.most_shots} of a class."
    return replace(problem, origin=origin, remark=remark.strip())


def _generated(key: str) -> Problem:
    betas = (0.1, 1000.0)
    settings = _settings(betas, 30.0, 0.1, MOST_TERMS)
    n_samples = kit.slider("n", "Samples", 50, 500, 150, step=5, per_data=True)
    noise = kit.slider("noise", "Noise in y", 0.0, 3.0, 0.5, step=0.05)
    seed = kit.new_sample()
    truth = datasets.pattern(key, seed, noise)
    return Problem(truth, seed, n_samples, truth.split(seed, n_samples), settings, betas)


def _real(pool: Pool, opening: tuple[int, float] | None) -> Problem:
    most_terms = min(MOST_TERMS, Terms(pool.X.shape[1:]).rank_limit)
    if opening:
        betas = (0.001, 10.0)
        settings = _settings(betas, opening[1], 10.0, most_terms)
    else:
        # Targets of ±1 are far from linear in the cells, so classes need more shrinkage.
        beta, alpha = (0.3, float(pool.X[0].size)) if pool.classes else (1.0, 1.0)
        betas = (0.001, 1000.0)
        settings = _settings(betas, beta, alpha, most_terms, standardised=True)
    shots, shown = 1, 0
    if pool.classes:
        shots = kit.slider(
            "shots",
            "Examples per class",
            1,
            pool.most_shots,
            opening[0] if opening else pool.most_shots,
            log=True,
            help="The paper trains on one. At least a quarter of each class is held out.",
            per_data=True,
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(pool.classes) > 2:
            name = kit.choice("class", "Class to draw", pool.classes, per_data=True)
            shown = pool.classes.index(name)
        seed = kit.new_sample("New split")
    split = latest("split", pool, (seed, shots), lambda: pool.split(seed, shots))
    return Problem(pool, seed, shots, split, settings, betas, shown)


def _settings(
    betas: tuple[float, float],
    beta: float,
    alpha: float,
    most_terms: int,
    standardised: bool = False,
) -> Settings:
    units = " It acts as if the data had standard deviation 1." * standardised
    beta = kit.slider(
        "beta",
        "β, price of a term",
        *betas,
        beta,
        log=True,
        with_zero=True,
        help="A rank-1 term survives only if it explains enough to pay this." + units,
        per_data=True,
    )
    alpha = kit.slider(
        "lambda",
        "λ, shrinkage",
        0.001,
        10_000.0,
        alpha,
        log=True,
        help="The ridge penalty, which pulls every weight towards 0." + units,
        per_data=True,
    )
    rank = kit.slider(
        "rank",
        "R, starting rank",
        1,
        most_terms,
        6,
        help="How many rank-1 terms the fit starts with. It can delete terms, but not add them.",
        per_data=True,
    )
    return Settings(rank, alpha, beta, standardised)
