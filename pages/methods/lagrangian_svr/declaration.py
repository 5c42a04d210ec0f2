"""Lagrangian SVR, beside the standard one."""

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.data import regression
from pages.methods.lagrangian_svr.background import BACKGROUND
from regcore.compare import lineup
from regcore.svm.loss_comparison import C_GRID

C = kit.Slider(
    "c",
    "C, cost: Lagrangian",
    0.01,
    10_000.0,
    10.0,
    argument="C",
    log=True,
    grid=C_GRID.tolist(),
    help="What errors outside the tube cost. A larger C smooths less.",
)
C_STANDARD = C.but(
    key="c_svr",
    label="C, cost: standard",
    help="The same C smooths the two models differently, so each has its own.",
)
EPSILON = kit.Slider(
    "eps",
    "ε, tube half-width",
    0.0,
    2.0,
    0.1,
    argument="epsilon",
    step=0.01,
    help="Errors smaller than this cost nothing. For a table, it is in the target's "
    "standard deviations.",
)
CENTRE = kit.Switch(
    "centre",
    "Centre y first",
    True,
    argument="center_y",
    help="The Lagrangian model penalises its intercept. Off, it is as the paper prints it.",
)

_SHARED = EPSILON, GAMMA, KERNEL
LAGRANGIAN = kit.Model(
    "lagrangian", "Lagrangian SVR", "method", (C, CENTRE, *_SHARED), lineup.LAGRANGIAN_SVR
)
STANDARD = kit.Model(
    "standard", "Standard SVR", "baseline", (C_STANDARD, *_SHARED), lineup.STANDARD_SVR
)

METHOD = kit.Method(
    stem="lagrangian_svr",
    title="Lagrangian SVR",
    section="Support vectors",
    question="What changes when errors outside the tube are squared?",
    sentence="Support vector regression that ignores errors inside a tube, and squares those "
    "outside it.",
    step=2,
    idea="Losses, penalties and kernels",
    builds_on=("ridge_lasso", "logistic_svm"),
    sources=(*regression.CURVES, regression.CONCRETE, regression.PENGUINS),
    wanted=regression.WANTED,
    template="An input, then the number to predict.",
    suits=lambda table: len(table.measured) >= 2 and len(table.frame) >= 10,
    models=(LAGRANGIAN, STANDARD),
    background=BACKGROUND,
)
