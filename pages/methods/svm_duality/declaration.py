"""Classification as regression, declared."""

from dataclasses import replace

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.data import classes, regression
from pages.kit.data.pickers import BALANCED
from pages.methods.svm_duality.background import BACKGROUND
from regcore.compare import lineup

THEOREM = kit.Choice(
    "theorem",
    "Claim to test",
    {
        "1": "A classifier is a regression",
        "2": "One slack does for two",
        "3": "A regression is a classifier",
    },
    buttons=False,
    help="The paper's three theorems, in order. A slack is how far a point lies outside the band "
    "in which a regression's misses are free.",
)
MODE = kit.Choice(
    "mode",
    "The classifier's weight on height, w₂",
    # "Pinned" is the name of the Pin button's ghost, so that mode goes by another on the page.
    {"pinned": "Fixed", "free": "Free", "mapped": "Matched"},
    help="The classifier takes a point's height, y, as one more input. Fixed holds its coefficient "
    "at −1, as the proof does. Free is an ordinary classifier. Matched is an ordinary classifier "
    "too, with the shift and cost that give back the support vector regression (SVR).",
)
SHIFT = kit.Slider(
    "shift",
    "h, shift when free",
    0.05,
    3.0,
    1.1,
    step=0.01,
    help="How far each copy is moved. Until you set it, it is the theorem's ε + 1.",
)
_COSTS, _LABEL_COSTS = (0.01, 0.1, 1, 10, 100, 1000), (0.1, 0.3, 1, 3, 10, 30, 100)
C = kit.Slider(
    "c",
    "C, cost of an error",
    0.01,
    1000.0,
    10.0,
    argument="C",
    log=True,
    grid=_COSTS,
    help="A larger C follows the training points more closely. A smaller one keeps the fit simple.",
)
EPSILON = kit.Slider(
    "eps",
    "ε, tube half-width",
    0.0,
    0.4,
    0.1,
    argument="epsilon",
    step=0.01,
    help="Misses smaller than ε cost nothing.",
)
LABEL_C = C.but(key="c1", low=0.1, high=200.0, default=1.0, grid=_LABEL_COSTS)
LABEL_EPSILON = EPSILON.but(key="eps1", high=0.99, default=0.3)

SVC = kit.Model(
    "svc",
    "SVM classifier",
    "baseline",
    (LABEL_C, GAMMA, KERNEL, BALANCED),
    lineup.STANDARD_SVM,
    in_files="SVC",
)
SVR = kit.Model("svr", "SVR", "baseline", (C, EPSILON, GAMMA, KERNEL), lineup.STANDARD_SVR)
REGRESSION = kit.Model(
    "regression",
    "Regression",
    "method",
    (LABEL_EPSILON, *SVC.parameters),
    lineup.LABEL_SVR,
    opens=lambda design, settings: {THEOREM.key: "1"},
)
ONE_SLACK = kit.Model("one_slack", "One slack", "method", SVR.parameters)
TWO_SLACKS = replace(SVR, key="two_slacks", name="Two slacks")
CLASSIFIER = kit.Model(
    "classifier",
    "Classifier",
    "method",
    (*SVR.parameters, MODE),
    lineup.SHIFTED_SVR,
    opens=lambda design, settings: {THEOREM.key: "3", MODE.key: "pinned"},
)

_PLANES = classes.BLOBS, classes.MOONS, classes.CLOUDS, classes.LOOPS
# Theorems 2 and 3 offer these in place of the method's own sources.
CURVES = *regression.CURVES, regression.FORTY_POINTS
TABLES = regression.CONCRETE, regression.PENGUINS

METHOD = kit.Method(
    stem="svm_duality",
    title="Classification as regression",
    section="Support vectors",
    question="Are classifying and regressing the same problem?",
    sentence="An SVM classifier and a support vector regression can be one problem. Both are "
    "solved here.",
    step=3,
    idea="Margins, and classifying by regression",
    builds_on=("logistic_svm", "lagrangian_svr"),
    sources=(*_PLANES, classes.PENGUINS, classes.CANCER),
    wanted="The first claim needs a column of classes, and one or more columns to predict from.",
    template="Two numbers to regress, and a group to classify.",
    suits=lambda table: len(table.measured) >= 2 and len(table.frame) >= 10,
    models=(REGRESSION, SVC, ONE_SLACK, TWO_SLACKS, CLASSIFIER, SVR),
    background=BACKGROUND,
)
