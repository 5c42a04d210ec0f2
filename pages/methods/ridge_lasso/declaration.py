"""Ridge, the lasso and the elastic net between them, beside least squares."""

from functools import partial

from sklearn.linear_model import ElasticNet

from pages import kit
from pages.kit.data import regression, samples
from pages.methods.ridge_lasso.background import BACKGROUND
from regcore.compare import lineup

LAMBDA = kit.Slider(
    "lambda",
    "λ, penalty",
    0.001,
    100.0,
    0.1,
    argument="alpha",
    log=True,
    grid=[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0],
    help="The price of large coefficients. For a table, cross-validation chooses where it starts.",
)
MIX = kit.Slider(
    "mix",
    "Mix: ridge 0, lasso 1",
    0.0,
    1.0,
    1.0,
    argument="l1_ratio",
    short="mix",
    step=0.02,
    grid=[0.0, 0.5, 1.0],
    help="Ridge charges for squared coefficients, and the lasso for their absolute values.",
)
_BUILD = partial(ElasticNet, precompute=True, max_iter=10_000)
PENALISED = kit.Model.of(kit.Who("penalised", "Ridge or lasso", "method"), (LAMBDA, MIX), _BUILD)
ORDINARY = kit.Model("ordinary", "Least squares", "baseline", entry=lineup.LEAST_SQUARES)

METHOD = kit.Method(
    stem="ridge_lasso",
    title="Ridge and lasso",
    section="Foundations",
    question="Can a worse fit to the training rows predict better?",
    sentence="Charges for large coefficients. Ridge shrinks them all; the lasso sets some to zero.",
    step=1,
    idea="Overfitting, and a penalty against it",
    builds_on=("least_squares",),
    sources=(
        kit.Generated("sparse", "20 inputs, 3 matter", "The true coefficients are 2, −1.5 and 1."),
        kit.Generated("dense", "20 inputs, all matter", "Every true coefficient is 0.5 or −0.5."),
        kit.Generated("two", "Two inputs", "The true coefficients are 2 and 0.3."),
        samples.CONCRETE,
        samples.PENGUINS,
    ),
    wanted=regression.WANTED,
    template="Numbers and a category, then the number to predict.",
    suits=lambda table: bool(table.measured and table.inputs(table.target)),
    models=(PENALISED, ORDINARY),
    background=BACKGROUND,
    from_paper=False,
)
