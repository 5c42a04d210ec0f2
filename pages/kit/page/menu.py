"""The pages. A page's file stem is its URL, and so may never change."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from regcore.tables.summary import Contents

PAGES = Path(__file__).resolve().parents[2]
TOOLS = {"your_data": "Your data", "compare": "Compare", "claims": "Claims"}


@dataclass(frozen=True)
class Method:
    """One line of the menu."""

    stem: str
    section: str
    title: str
    question: str
    step: int  # its place in a course: each needs only least squares and the steps before it
    idea: str  # what it teaches there
    suits: Callable[[Contents], bool] = lambda table: False
    rehearsed: bool = False  # its opening scene is computed as the server starts

    @property
    def script(self) -> Path:
        return PAGES / f"{self.stem}.py"


METHODS = [
    Method(
        "total_least_squares",
        "Lines",
        "Total least squares",
        "What is the true line when x is measured with error too?",
        1,
        "What a fit minimises decides what it finds",
        lambda table: len(table.numbers) >= 2,
    ),
    Method(
        "private_regression",
        "Lines",
        "Private regression",
        "How much accuracy does it cost to hide every single row?",
        7,
        "Noise on purpose, and what it buys",
        lambda table: len(table.numbers) >= 2 and table.n_rows >= 1000,
    ),
    Method(
        "lagrangian_svr",
        "Support vectors",
        "Lagrangian SVR",
        "What changes when errors outside the tube are squared?",
        2,
        "Losses, penalties and kernels",
        lambda table: len(table.numbers) >= 2 and table.n_rows >= 10,
    ),
    Method(
        "svm_duality",
        "Support vectors",
        "Classification as regression",
        "Are classifying and regressing the same problem?",
        3,
        "Margins, and classifying by regression",
        lambda table: len(table.numbers) >= 2 and table.n_rows >= 10,
    ),
    Method(
        "twin_svm",
        "Support vectors",
        "Twin SVM with Universum",
        "Can points of neither class help to tell two apart?",
        4,
        "Prior knowledge as extra points",
        lambda table: bool(table.labels and table.numbers) and table.n_rows >= 10,
    ),
    Method(
        "tensor_ridge",
        "Sparse models",
        "Tensor ridge",
        "Can a model of images find its own rank?",
        6,
        "Low rank as a penalty",
        lambda table: len(table.numbers) >= 17,
    ),
    Method(
        "self_paced",
        "Sparse models",
        "Self-paced regression",
        "Which columns matter, and which rows look wrong?",
        5,
        "Sparsity, and outliers",
        lambda table: len(table.numbers) >= 3 and table.n_rows >= 20,
    ),
    Method(
        "traffic_boosting",
        "Series and images",
        "Traffic prediction",
        "Does boosting forecast bursty traffic better than a linear model?",
        8,
        "Time order, and boosting",
        lambda table: (
            table.n_rows >= 100 and bool(table.numbers and (table.dates or len(table.numbers) <= 2))
        ),
    ),
    Method(
        "linear_decoder",
        "Series and images",
        "Linear decoder",
        "Can filters learnt without labels tell pictures apart?",
        9,
        "Learning the features themselves",
        rehearsed=True,
    ),
]


def method_of(stem: str) -> Method:
    return next(method for method in METHODS if method.stem == stem)
