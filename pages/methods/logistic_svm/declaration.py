"""The support vector machine and logistic regression, as Compare fits them."""

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.data import classes
from pages.kit.data.pickers import BALANCED
from pages.methods.logistic_svm.background import BACKGROUND
from regcore.compare import lineup

C = kit.Slider(
    "c",
    "C, the SVM's cost",
    0.01,
    100.0,
    1.0,
    argument="C",
    log=True,
    grid=[0.01, 0.1, 1.0, 10.0, 100.0],
    help="The cost of a point in the margin or on the wrong side. A high C narrows the margin.",
)
LOGISTIC_C = C.but(
    key="c_logistic",
    label="C, for logistic regression",
    help="A high C follows the training points more closely. A low one keeps the slopes small.",
)
EXPLAINED = kit.Choice(
    "model",
    "Explain and predict with",
    {"svm": "Support vector machine", "logistic": "Logistic regression"},
    buttons=False,
)
SVM = kit.Model(
    "svm",
    "Support vector machine",
    "method",
    (C, KERNEL, GAMMA, BALANCED),
    lineup.STANDARD_SVM,
    opens=lambda design, settings: {EXPLAINED.key: "svm"},
)
LOGISTIC = kit.Model(
    "logistic",
    "Logistic regression",
    "baseline",
    (LOGISTIC_C, BALANCED),
    lineup.LOGISTIC,
    opens=lambda design, settings: {EXPLAINED.key: "logistic"},
)

METHOD = kit.Method(
    stem="logistic_svm",
    title="Logistic regression and SVM",
    section="Foundations",
    question="Where should the boundary between two classes go?",
    sentence="Logistic regression gives each class a probability. A support vector machine (SVM) "
    "seeks a wide margin.",
    step=2,
    idea="Telling two classes apart",
    builds_on=("ridge_lasso",),
    sources=(classes.BLOBS, classes.MOONS, classes.CROSSING, classes.PENGUINS, classes.CANCER),
    wanted=classes.WANTED,
    template="Two inputs, then the class to predict.",
    suits=lambda table: bool(table.labels and table.measured) and len(table.frame) >= 10,
    models=(SVM, LOGISTIC),
    background=BACKGROUND,
    from_paper=False,
)
