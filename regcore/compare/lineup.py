"""Who takes part in a study, with which settings to choose from, and who does not and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import ParameterGrid
from sklearn.svm import SVC, SVR

from regcore.base.logistic import logistic_regression
from regcore.compare import models
from regcore.compare.models import on_latest, scaled, scaled_inputs
from regcore.compare.study import CLASSES, MAX_ROWS, NUMBER, SERIES, WINDOWS, Study
from regcore.sparse import SelfPacedRegressor
from regcore.svm import LagrangianSVR, ShiftedSVR, twin_experiments
from regcore.tensors import experiments as tensor_experiments
from regcore.tensors.shapes import spelt, squarest
from regcore.tensors.terms import Terms
from regcore.traffic import BoostedRegressor

Settings = dict[str, Any]

BLIND = "blind"  # the key of the baseline that ignores the inputs
EPSILON, LABEL_EPSILON = 0.1, 0.3
_KERNEL_ROWS, _TREE_ROWS, _TWIN_ROWS, _TENSOR_ROWS, _NET_ROWS = 2000, 20_000, 5000, 1500, 1500
_SHIFTED_RANK = 200
_MOST_TLS_INPUTS, _MOST_CLASS_INPUTS, _SMALLEST_SIDE = 50, 200, 4


@dataclass(frozen=True)
class Contender:
    """`build(**settings)` gives an unfitted model, for each of the settings in `grid`."""

    key: str
    name: str
    build: Callable[..., Any]
    grid: Sequence[Settings] = ({},)
    max_rows: int = MAX_ROWS  # to train on
    method: str = ""  # which of the nine it is; empty for a baseline


def contenders(study: Study) -> list[Contender]:
    """The baselines and the methods that apply. The slow ones come last."""
    every = {NUMBER: _for_numbers, CLASSES: _for_classes, SERIES: _for_series}[study.question.task]
    absent = absentees(study)
    return [entry for entry in every(study.X.shape[1]) if entry.method not in absent]


def absentees(study: Study) -> dict[str, str]:
    """Why each of the other methods does not apply."""
    task, n_inputs = study.question.task, study.X.shape[1]
    reasons = {
        "private_regression": "It gives up accuracy on purpose, needs bounds chosen without "
        "looking at the rows, and tuning it would spend the privacy that it buys.",
        "linear_decoder": "It classifies colour pictures, not rows of a table.",
    }
    regressions = ["total_least_squares", "lagrangian_svr", "self_paced"]
    if task == SERIES:
        others = [*regressions, "svm_duality", "twin_svm", "tensor_ridge"]
        return dict.fromkeys(others, "It predicts from other columns, not from the past.") | reasons
    reasons["traffic_boosting"] = "It forecasts a series from its own past. Choose Series."
    if task == NUMBER:
        reasons["twin_svm"] = "It tells two classes apart. Choose Class."
        if n_inputs > _MOST_TLS_INPUTS:
            reasons["total_least_squares"] = f"It takes at most {_MOST_TLS_INPUTS} inputs."
    else:
        reasons |= dict.fromkeys(regressions, "It predicts a number. Choose Number.")
        if n_inputs > _MOST_CLASS_INPUTS:
            too_many = f"It takes at most {_MOST_CLASS_INPUTS} inputs."
            reasons |= dict.fromkeys(["twin_svm", "svm_duality"], too_many)
    if not study.whole_block or min(squarest(n_inputs)) < _SMALLEST_SIDE:
        reasons["tensor_ridge"] = (
            "It needs inputs that are neighbouring columns and fold into a grid of at least "
            f"{_SMALLEST_SIDE} × {_SMALLEST_SIDE}, as an image's pixels do"
            + (", and a target with only two classes." if task == CLASSES else ".")
        )
    return reasons


def _for_numbers(n_inputs: int) -> list[Contender]:
    kernels = _kernels(n_inputs, C=[1.0, 10.0, 100.0])
    return [
        Contender(BLIND, "The mean", DummyRegressor),
        Contender("ols", "Least squares", lambda: scaled(LinearRegression())),
        Contender(
            "ridge",
            "Ridge",
            lambda **chosen: scaled(Ridge(**chosen)),
            _grid(alpha=[10.0**power for power in range(-4, 5)]),
        ),
        Contender(
            "tls",
            "Total least squares",
            models.Deming,
            _grid(ratio=[1.0, 3.0, 10.0]),
            method="total_least_squares",
        ),
        Contender(
            "lsvr",
            "Lagrangian SVR",
            lambda **chosen: scaled(LagrangianSVR(epsilon=EPSILON, **chosen)),
            kernels,
            _KERNEL_ROWS,
            "lagrangian_svr",
        ),
        Contender(
            "svr",
            "Standard SVR",
            lambda **chosen: scaled(SVR(epsilon=EPSILON, **chosen)),
            kernels,
            _KERNEL_ROWS,
        ),
        _trees(HistGradientBoostingRegressor),
        Contender(
            "paced",
            "Self-paced regression",
            lambda **chosen: models.SelfPaced(SelfPacedRegressor(**chosen)),
            _grid(alpha_ratio=[0.003, 0.03, 0.2], final_share=[0.8, 0.95], head=["linear", "svr"]),
            _KERNEL_ROWS,
            "self_paced",
        ),
        Contender(
            "shifted",
            "SVR by classifying",
            lambda **chosen: scaled(ShiftedSVR(epsilon=EPSILON, max_rank=_SHIFTED_RANK, **chosen)),
            kernels,
            _KERNEL_ROWS,
            "svm_duality",
        ),
        _tensor(n_inputs, labelled=False),
    ]


def _for_classes(n_inputs: int) -> list[Contender]:
    kernels = _kernels(n_inputs, C=[1.0, 10.0, 100.0])
    weights = [1 / 16, 1.0, 16.0]
    return [
        Contender(BLIND, "The commoner class", DummyClassifier),
        Contender(
            "logistic",
            "Logistic regression",
            lambda **chosen: scaled_inputs(logistic_regression(**chosen)),
            _grid(C=[0.01, 0.1, 1.0, 10.0, 100.0]),
        ),
        Contender(
            "projection",
            "Twin SVM with Universum",
            lambda **chosen: scaled_inputs(
                models.WithMidpoints(
                    twin_experiments.Settings(C_universum=chosen["C"], **chosen).projection()
                )
            ),
            _kernels(n_inputs, every_linear=True, C=weights, alpha=[1 / 16, 4.0]),
            _TWIN_ROWS,
            "twin_svm",
        ),
        Contender(
            "svc",
            "Standard SVM",
            lambda **chosen: scaled_inputs(SVC(**chosen)),
            kernels,
            _TWIN_ROWS,
        ),
        _trees(HistGradientBoostingClassifier),
        Contender(
            "planes",
            "Twin SVM",
            lambda **chosen: scaled_inputs(twin_experiments.Settings(**chosen).planes()),
            _kernels(n_inputs, every_linear=True, C=weights),
            _KERNEL_ROWS,
            "twin_svm",
        ),
        Contender(
            "labels",
            "SVR on the labels",
            lambda **chosen: scaled_inputs(
                models.BySign(ShiftedSVR(epsilon=LABEL_EPSILON, max_rank=_SHIFTED_RANK, **chosen))
            ),
            kernels,
            _KERNEL_ROWS,
            "svm_duality",
        ),
        _tensor(n_inputs, labelled=True),
    ]


def _for_series(n_inputs: int) -> list[Contender]:
    windows = _grid(window=WINDOWS)

    def boosted(learner: str, name: str, max_rows: int = MAX_ROWS) -> Contender:
        def build(window: int) -> Any:
            return on_latest(window, BoostedRegressor(learner=learner, random_state=0))

        return Contender(learner, name, build, windows, max_rows, "traffic_boosting")

    return [
        Contender(BLIND, "The mean", DummyRegressor),
        Contender("last", "Last value", models.LastValue),
        Contender(
            "ar", "Autoregression", lambda window: on_latest(window, LinearRegression()), windows
        ),
        boosted("linear", "Boosted lines"),
        boosted("steps", "Boosted steps"),
        boosted("net", "Boosted nets", _NET_ROWS),
    ]


def _trees(kind: Callable[..., Any]) -> Contender:
    def build(max_leaf_nodes: int) -> Any:
        return kind(max_leaf_nodes=max_leaf_nodes, min_samples_leaf=5, random_state=0)

    return Contender("trees", "Boosted trees", build, _grid(max_leaf_nodes=[4, 16]), _TREE_ROWS)


def _tensor(n_inputs: int, *, labelled: bool) -> Contender:
    shape = squarest(n_inputs)
    return Contender(
        "tensor",
        f"Tensor ridge, {spelt(shape)}",
        lambda **chosen: models.Folded(
            tensor_experiments.Settings(standardised=True, **chosen), labelled
        ),
        _grid(
            max_rank=[min(6, Terms(shape).rank_limit)],
            alpha=[1.0, float(n_inputs)],
            beta=[0.03, 1.0],
        ),
        _TENSOR_ROWS,
        "tensor_ridge",
    )


def _kernels(n_inputs: int, every_linear: bool = False, **values: list[float]) -> list[Settings]:
    """The linear kernel and three RBF widths, all within reach of the pages' sliders."""
    lowest = 0.1 if n_inputs <= 2 else 0.001
    gammas = [max(lowest, float(f"{factor / n_inputs:.2g}")) for factor in (0.1, 1, 10)]
    # libsvm crawls with a linear kernel and a large C, and its rivals get the same grid as it.
    linear = values if every_linear else {"C": [1.0, 10.0]}
    return _grid(kernel=["linear"], **linear) + _grid(kernel=["rbf"], gamma=gammas, **values)


def _grid(**values: Sequence[Any]) -> list[Settings]:
    return list(ParameterGrid(values))
