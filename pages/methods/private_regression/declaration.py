"""Private regression, declared."""

from pages import kit
from pages.methods.private_regression.background import BACKGROUND
from regcore import PrivateLinearRegression
from regcore.privacy.datasets import RAND_UPPER_BOUNDS

LABELS = {
    "diff_lr": "Split budget",
    "functional": "Functional Mechanism",
    "tight": "Tight noise",
    "two_step": "Two-step",
    "adassp": "Adaptive ridge",
}
IN_FILES = LABELS | {"diff_lr": "Diff-LR", "tight": "Tight", "adassp": "AdaSSP"}
RIDGED = ("diff_lr", "functional")
DISTANCE = "Distance from least squares"
USUAL_ROWS = {"line": 2000, "five": 20_000}
MAX_INPUTS = 20

_REMARKS = {"diff_lr": "the paper's", "tight": "used for releases", "adassp": "a weaker promise"}
_OPTIONS = LABELS | {name: f"{LABELS[name]} ({remark})" for name, remark in _REMARKS.items()}
MECHANISM = kit.Choice(
    "mechanism",
    "Mechanism",
    _OPTIONS,
    buttons=False,
    help="The way in which noise is added. The paper calls its split budget Diff-LR, and adaptive "
    "ridge is Wang's AdaSSP. Mathematics describes each.",
)
EPSILON = kit.Slider(
    "epsilon",
    "ε, privacy budget",
    0.01,
    10.0,
    0.3,
    log=True,
    help="Smaller is more private: one row can change the chance of any result by a factor of at "
    "most exp(ε).",
)
SHARE = kit.Slider(
    "share",
    "ε₁/ε, budget share",
    0.05,
    0.95,
    0.75,
    argument="budget_share",
    step=0.01,
    grid=[0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
    help="Least squares needs two kinds of sum. This share is spent on the inputs' products, XᵀX, "
    "and the rest on their products with y.",
)
RIDGE = kit.Slider(
    "ridge",
    "Ridge, in sds of the noise",
    0.0,
    8.0,
    4.0,
    step=0.1,
    grid=[0.0, 0.5, 1.0, 2.0, 4.0, 8.0],
    help="Added to the diagonal of the noisy XᵀX. It steadies the fit, and flattens it.",
)
_PARAMETERS = MECHANISM, EPSILON, SHARE, RIDGE
PRIVATE = kit.Model("private", "Private fit", "method", _PARAMETERS, build=PrivateLinearRegression)
ORDINARY = kit.Who("ordinary", "Least squares", "baseline")
MEAN = kit.Who("mean", "Predicting the mean", "faint")

METHOD = kit.Method(
    stem="private_regression",
    title="Private regression",
    section="Lines",
    question="How much accuracy does it cost to hide every single row?",
    sentence="Fits a line with just enough noise to hide what any one person's row says.",
    step=7,
    idea="Noise on purpose, and what it buys",
    builds_on=("ridge_lasso",),
    sources=(
        kit.Generated(
            "line",
            "Blood pressure against age",
            "Made-up people, aged 20 to 80. Blood pressure is bounded by 80 and 180.",
        ),
        kit.Generated(
            "five",
            "Five inputs, small residuals",
            "Five made-up inputs and a target with noise of sd 0.1, all bounded by −1 and 1.",
        ),
        kit.Sample(
            "rand_health",
            "RAND health insurance",
            "20,190 records of the RAND Health Insurance Experiment (public domain). Every column "
            "starts at 0. The disease score is bounded by 60, the incentive by 8, the spending cap "
            "by 9, the other logarithms by 5 and the rest by 1.",
            inputs=tuple(RAND_UPPER_BOUNDS)[:-1],
        ),
    ),
    wanted="It needs two or more columns of numbers, and takes no categories or rows with gaps. A "
    "simulation shows the rows, so take a confidential file to Real release instead.",
    template="One line of plain numbers for each person.",
    suits=lambda table: len(table.measured) >= 2 and len(table.frame) >= 1000,
    models=(PRIVATE,),
    not_compared="It adds noise on purpose, needs bounds chosen without looking at the "
    "rows, and tuning it would spend the privacy that it buys.",
    background=BACKGROUND,
)
