"""How each of the library's methods enters a comparison, and the baselines that it meets there.

A page's declaration names its entries, and so fits exactly what a comparison does. The keys are
public: `compare_methods` takes them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.svm import SVC

from regcore.base.logistic import logistic_regression
from regcore.compare import models
from regcore.compare.contender import MAX_ROWS, Contender, Settings, grid
from regcore.data.design import CLASSES, NUMBER, SERIES, Design
from regcore.sparse import SelfPacedRegressor
from regcore.svm import LagrangianSVR, ShiftedSVR, twin_experiments
from regcore.svm.standard_svr import StandardSVR
from regcore.svm.universum import OF_ESTIMATORS
from regcore.tables.table import listed, quoted
from regcore.tensors.shapes import squarest
from regcore.tensors.terms import Terms
from regcore.traffic import BoostedRegressor

SHIFTED_RANK, MOST_TLS_INPUTS, MOST_CLASS_INPUTS = 200, 50, 200
_KERNEL_ROWS, _TREE_ROWS, _TWIN_ROWS, _TENSOR_ROWS, _NET_ROWS = 2000, 20_000, 5000, 1500, 1500
_SMALLEST_SIDE = 4
_COSTS, _WEIGHTS, _WINDOWS = [1.0, 10.0, 100.0], [1 / 16, 1.0, 16.0], [3, 7, 14]


def _kernels(design: Design, every_linear: bool = False, **values: list[float]) -> list[Settings]:
    """The linear kernel and three RBF widths, all within reach of the pages' sliders."""
    n_features = len(design.features)
    lowest = 0.1 if n_features <= 2 else 0.001
    gammas = [max(lowest, float(f"{factor / n_features:.2g}")) for factor in (0.1, 1, 10)]
    # libsvm crawls with a linear kernel and a large C, and its rivals get the same grid as it.
    linear = values if every_linear else values | {"C": values["C"][:2]}
    return grid(kernel=["linear"], **linear) + grid(kernel=["rbf"], gamma=gammas, **values)


def _twin_grid(design: Design, **values: list[float]) -> list[Settings]:
    settings = _kernels(design, every_linear=True, C=_WEIGHTS, **values)
    return [each | {"C_universum": each["C"]} for each in settings]


def _tensor_grid(design: Design) -> list[Settings]:
    shape = squarest(len(design.inputs))
    return grid(
        max_rank=[min(6, Terms(shape).rank_limit)],
        alpha=[1.0, float(len(design.inputs))],
        beta=[0.03, 1.0],
        shape=[shape],
        labelled=[bool(design.classes)],
    )


def _tls_refusal(design: Design) -> str:
    if len(design.inputs) > MOST_TLS_INPUTS:
        return f"It takes at most {MOST_TLS_INPUTS} inputs."
    if design.levels:
        names = listed([quoted(name) for name in design.levels])
        return f"It takes no categories. To include it, take {names} out of the inputs."
    if design.has_gaps:
        return (
            "It cannot fill gaps. To include it, leave out the rows or the inputs that have them."
        )
    return ""


def _tensor_refusal(design: Design) -> str:
    if not design.adjacent or min(squarest(len(design.inputs))) < _SMALLEST_SIDE:
        return (
            "It needs inputs that are neighbouring columns of numbers and form a grid of at "
            f"least {_SMALLEST_SIDE} × {_SMALLEST_SIDE}, as an image's pixels do."
        )
    if design.others is not None and len(design.others):
        return "It takes all of a column's classes, not a choice of them."
    return ""


def _theorem_refusal(design: Design) -> str:
    if len(design.classes) > 2:
        return "Its theorem is about the labels +1 and −1, so it tells only two classes apart."
    return _twin_refusal(design)


def _twin_refusal(design: Design) -> str:
    if len(design.inputs) > MOST_CLASS_INPUTS:
        return f"It takes at most {MOST_CLASS_INPUTS} inputs."
    return ""


def _typed_errors(design: Design, settings: Settings) -> Settings:
    sds = models.assumed_errors(design.X, design.y, settings["ratio"])
    return settings | {"sd": tuple(float(f"{sd:.4g}") for sd in sds)}


def _projection_twin(
    universum: str = "averaged", place: tuple[float, float] = (0.0, 0.0), **settings: Any
) -> Any:
    twin = twin_experiments.Settings(**settings).projection()
    if universum == "cluster":
        return models.WithCluster(twin, place)
    return twin.set_params(universum=OF_ESTIMATORS.get(universum), universum_label=None)


def _plane_twin(**settings: Any) -> Any:
    return twin_experiments.Settings(**settings).planes().set_params(universum_label=None)


def _label_regression(
    C: float, epsilon: float, class_weight: Any = None, **kernel: Any
) -> models.BySign:
    """Theorem 1 matches a classifier of cost C with a regression of cost (1 − ε) C."""
    cost = (1 - epsilon) * C
    regression = ShiftedSVR(C=cost, epsilon=epsilon, max_rank=SHIFTED_RANK, **kernel)
    return models.BySign(regression, class_weight)


def _autoregression(window: int) -> models.OnLatest:
    return models.OnLatest(LinearRegression(), window)


def _booster(window: int, random_state: int = 0, **settings: Any) -> models.OnLatest:
    return models.OnLatest(BoostedRegressor(random_state=random_state, **settings), window)


def _baseline(key: str, name: str, build: Callable[..., Any], task: str, **more: Any) -> Contender:
    more.setdefault("weighted", task == CLASSES)
    return Contender(key, name, build, tasks=(task,), baseline=True, **more)


def _trees(kind: Callable[..., Any], task: str) -> Contender:
    build, leaves = partial(kind, min_samples_leaf=5, random_state=0), grid(max_leaf_nodes=[4, 16])
    return _baseline(
        "boosted_trees", "Boosted trees", build, task, grid=leaves, max_rows=_TREE_ROWS, scale=False
    )


def _boosted(learner: str, what: str, max_rows: int = MAX_ROWS) -> Contender:
    settings = grid(window=_WINDOWS, learner=[learner])
    return Contender(
        f"boosted_{what}", f"Boosted {what}", _booster, settings, (SERIES,), max_rows, scale=False
    )


MEAN = Contender("mean", "The mean", DummyRegressor, tasks=(NUMBER, SERIES), baseline=True)
MAJORITY = _baseline("majority", "The commonest class", DummyClassifier, CLASSES, weighted=False)
LEAST_SQUARES = _baseline("least_squares", "Least squares", LinearRegression, NUMBER)
RIDGE = _baseline("ridge", "Ridge", Ridge, NUMBER, grid=grid(alpha=[10.0**k for k in range(-4, 5)]))
LOGISTIC = _baseline(
    "logistic",
    "Logistic regression",
    logistic_regression,
    CLASSES,
    grid=grid(C=[0.01, 0.1, 1.0, 10.0, 100.0]),
)
STANDARD_SVR = _baseline(
    "standard_svr",
    "Standard SVR",
    StandardSVR,
    NUMBER,
    grid=partial(_kernels, C=_COSTS, epsilon=[0.1]),
    max_rows=_KERNEL_ROWS,
)
STANDARD_SVM = _baseline(
    "standard_svm",
    "Standard SVM",
    SVC,
    CLASSES,
    grid=partial(_kernels, C=_COSTS),
    max_rows=_TWIN_ROWS,
)
LAST_VALUE = _baseline("last_value", "Last value", models.LastValue, SERIES, scale=False)
AUTOREGRESSION = _baseline(
    "autoregression",
    "Autoregression",
    _autoregression,
    SERIES,
    grid=grid(window=_WINDOWS),
    scale=False,
)

TOTAL_LEAST_SQUARES = Contender(
    "total_least_squares",
    "Total least squares",
    models.Deming,
    grid(ratio=[1.0, 3.0, 10.0]),
    scale=False,
    refusal=_tls_refusal,
    portable=_typed_errors,
)
LAGRANGIAN_SVR = Contender(
    "lagrangian_svr",
    "Lagrangian SVR",
    LagrangianSVR,
    STANDARD_SVR.grid,
    max_rows=_KERNEL_ROWS,
)
SHIFTED_SVR = Contender(
    "shifted_svr",
    "SVR by classifying",
    partial(ShiftedSVR, max_rank=SHIFTED_RANK),
    STANDARD_SVR.grid,
    max_rows=_KERNEL_ROWS,
)
LABEL_SVR = Contender(
    "label_svr",
    "SVR on the labels",
    _label_regression,
    partial(_kernels, C=[1.43, 14.3, 143.0], epsilon=[0.3]),  # the regression's are `_COSTS`
    (CLASSES,),
    _KERNEL_ROWS,
    weighted=True,
    refusal=_theorem_refusal,
)
PROJECTION_TWIN = Contender(
    "projection_twin_svm",
    "Twin SVM with Universum",
    _projection_twin,
    partial(_twin_grid, alpha=[1 / 16, 4.0]),
    (CLASSES,),
    _TWIN_ROWS,
    weighted=True,
    refusal=_twin_refusal,
)
PLANE_TWIN = Contender(
    "twin_svm",
    "Twin SVM",
    _plane_twin,
    partial(_kernels, every_linear=True, C=_WEIGHTS),
    (CLASSES,),
    _KERNEL_ROWS,
    weighted=True,
    refusal=_twin_refusal,
)
SELF_PACED = Contender(
    "self_paced",
    "Self-paced regression",
    partial(SelfPacedRegressor, standardize=True),
    grid(alpha_ratio=[0.003, 0.03, 0.2], final_share=[0.8, 0.95], head=["linear", "svr"]),
    max_rows=_KERNEL_ROWS,
    scale=False,
)
TENSOR_RIDGE = Contender(
    "tensor_ridge",
    "Tensor ridge",
    models.Folded,
    _tensor_grid,
    (NUMBER, CLASSES),
    _TENSOR_ROWS,
    scale=False,
    weighted=True,
    refusal=_tensor_refusal,
)
BOOSTED_LINES, BOOSTED_STEPS = _boosted("linear", "lines"), _boosted("steps", "steps")
BOOSTED_NETS = _boosted("net", "nets", _NET_ROWS)

BLIND = (MEAN.key, MAJORITY.key)  # they ignore the inputs
# The slow ones come last.
LINEUP = (
    *(MEAN, MAJORITY, LAST_VALUE, LEAST_SQUARES, RIDGE, LOGISTIC, AUTOREGRESSION),
    *(TOTAL_LEAST_SQUARES, LAGRANGIAN_SVR, STANDARD_SVR, PROJECTION_TWIN, STANDARD_SVM),
    _trees(HistGradientBoostingRegressor, NUMBER),
    _trees(HistGradientBoostingClassifier, CLASSES),
    *(SELF_PACED, SHIFTED_SVR, PLANE_TWIN, LABEL_SVR, TENSOR_RIDGE),
    *(BOOSTED_LINES, BOOSTED_STEPS, BOOSTED_NETS),
)
