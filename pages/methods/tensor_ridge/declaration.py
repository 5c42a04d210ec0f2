"""Tensor ridge, beside plain ridge."""

from typing import Any

from sklearn.linear_model import RidgeClassifierCV, RidgeCV

from pages import kit
from pages.kit.data.pickers import BALANCED
from pages.methods.tensor_ridge.background import BACKGROUND
from regcore.compare import lineup
from regcore.compare.contender import Contender, Settings
from regcore.data.design import Design

BETA = kit.Slider(
    "beta",
    "β, rank penalty",
    0.1,
    1000.0,
    30.0,
    log=True,
    with_zero=True,
    grid=[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0],
    help="The weights are a sum of simple patterns, called rank-1 terms. A larger β keeps fewer.",
    per_data=True,
)
LAMBDA = kit.Slider(
    "lambda",
    "λ, ridge penalty",
    0.001,
    10_000.0,
    0.1,
    argument="alpha",
    log=True,
    grid=[0.1, 1.0, 10.0, 100.0, 1000.0],
    help="Pulls every weight towards 0.",
    per_data=True,
)
RANK = kit.Slider(
    "rank",
    "R, starting rank",
    1,
    12,
    6,
    argument="max_rank",
    help="How many rank-1 terms the fit starts with. It can delete terms, but not add them.",
    per_data=True,
)


def _opens(design: Design, settings: Settings) -> dict[str, Any]:
    height, width = settings["shape"]
    cells = {"first": design.inputs[0], "last": design.inputs[-1], "by_column": False}
    target = {"y": design.target, "task": "class" if design.classes else "number"}
    return cells | target | {"height": height, "width": width, "layers": 1}


def _tuned_ridge(labelled: bool, **weights: Any) -> RidgeCV | RidgeClassifierCV:
    """It chooses its λ within each fold, as no slider here suits it."""
    return (RidgeClassifierCV if labelled else RidgeCV)(
        tuple(10.0**k for k in range(-3, 6)), **weights
    )


TENSOR = kit.Model(
    "tensor",
    "Tensor ridge",
    "method",
    (BETA, LAMBDA, RANK, BALANCED),
    lineup.TENSOR_RIDGE,
    in_files="RoTRR",
    opens=_opens,
)
RIDGE = kit.Model(
    "ridge",
    "Plain ridge",
    "baseline",
    (BALANCED,),
    Contender("tuned_ridge", "Ridge", _tuned_ridge, baseline=True),
    in_files="Ridge",
)
NEIGHBOURS = (
    kit.Who("nearest", "Nearest neighbour", "rival"),
    kit.Who("vote", "10 nearest neighbours", "rival3"),
)

_NOISE = "Each sample has random cells. Its y is their sum under the true weights, plus noise."
_SOURCES: list[kit.Generated | kit.Sample] = [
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

METHOD = kit.Method(
    stem="tensor_ridge",
    title="Tensor ridge",
    section="Sparse models",
    question="Can a model of images find its own rank?",
    sentence="Learns a weight for every pixel from few samples, as a sum of a few simple patterns.",
    step=6,
    idea="Low rank as a penalty",
    builds_on=("ridge_lasso",),
    sources=_SOURCES,
    wanted="Bring a table with one flattened image in each row and a column to predict, or a .npy, "
    ".npz or .mat file of samples and their targets.",
    template="A 5 × 5 grid on each line, row by row, then its target.",
    suits=lambda table: len(table.measured) >= 17,
    models=(TENSOR, RIDGE),
    rehearsed=True,
    background=BACKGROUND,
)
