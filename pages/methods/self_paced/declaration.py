"""Self-paced regression, beside the same sparse fit to every row."""

from typing import Any

from pages import kit
from pages.methods.self_paced.background import BACKGROUND
from regcore.compare import lineup
from regcore.data.design import Design

ALPHA = kit.Slider(
    "alpha",
    "α, lasso penalty",
    0.001,
    1.0,
    0.1,
    argument="alpha_ratio",
    log=True,
    grid=[0.3, 0.15, 0.1, 0.03, 0.01, 0.003, 0.001],
    per_data=True,
    help="A larger one keeps fewer columns. At 1 it keeps none.",
)
SHARE = kit.Slider(
    "share",
    "Rows to keep, % (sets λ)",
    50,
    100,
    90,
    argument="final_share",
    short="Rows kept",
    percent=True,
    grid=[100, 95, 90, 80, 70, 60, 50],
    per_data=True,
    help="Your guess at how many rows are not outliers. Too low costs a little, too high a lot. It "
    "sets λ, the largest loss that is kept, which the paper calls the age.",
)
_STEPS = "The steps in which the share of rows kept rises from one half to its final value."
STAGES = kit.Slider("stages", "Stages", 1, 12, 6, argument="n_stages", help=_STEPS)
HEAD = kit.Choice(
    "head",
    "Predict with",
    {"linear": "Linear model", "svr": "SVR"},
    short="Predictor",
    help="The sparse linear model itself or, as in the paper, a support vector regression (SVR) on "
    "the columns that it keeps. This changes the scores, not the picture.",
)
WEIGHTS = kit.Choice(
    "weights",
    "Row weights",
    {"hard": "Hard", "soft": "Soft"},
    argument="weighting",
    help="Hard: a row is in or out. Soft: its weight fades as its loss nears the threshold λ.",
)
START = kit.Choice(
    "start",
    "At first, easy rows are near",
    {"median": "The median", "fit": "The lasso"},
    help="Before stage 1 there is no fit to judge the rows by. Their misses are then measured from "
    "the targets' median, or from the plain lasso.",
)
OF_SVR = (
    kit.Choice(
        "svr_rows",
        "The SVR learns from",
        {"all": "All rows", "admitted": "Kept rows"},
        help="The paper trains it on all rows, outliers included.",
    ),
    kit.Slider("c", "C, the SVR's cost of an error", 0.1, 100.0, 10.0, argument="C", log=True),
    kit.Slider(
        "gamma",
        "γ, the SVR's narrowness",
        0.05,
        20.0,
        1.0,
        argument="gamma_factor",
        log=True,
        help="Of its kernel: a larger γ bends more. It is a multiple of 1 / the number of columns "
        "kept.",
    ),
)


def _columns(design: Design, settings: dict[str, Any]) -> dict[str, Any]:
    """The page takes several targets, and as inputs all columns that are not ignored."""
    spare = [*design.unused, design.arguments["time"], design.arguments["group"]]
    ignored = [name for name in spare if isinstance(name, str) and name not in design.inputs]
    return {"y": [design.target], "ignore": ignored}


_PARAMETERS = ALPHA, SHARE, STAGES, HEAD, WEIGHTS, START, *OF_SVR
PACED = kit.Model("paced", "Self-paced", "method", _PARAMETERS, lineup.SELF_PACED, opens=_columns)
PLAIN = kit.Model("plain", "Plain lasso", "baseline", entry=lineup.SELF_PACED, in_files="Plain fit")

_DEMO = "150 rows of 40 columns, of which five drive three targets, with noise of sd 0.5. "
_SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated(
        "scattered", "Scattered outliers", _DEMO + "An outlier's targets get noise of sd 10 too."
    ),
    kit.Generated(
        "cluster",
        "A cluster of outliers",
        _DEMO + "The outliers lie together, far out, and follow the opposite slopes.",
    ),
    kit.Sample(
        "concrete_slump",
        "Concrete slump",
        "103 concrete mixes: seven ingredients, then slump, flow and strength. By I-Cheng Yeh "
        "(2007), from the UCI Machine Learning Repository.",
    ),
    kit.Sample(
        "tecator",
        "Tecator meat spectra",
        "Water, fat and protein in 215 meat samples, and their absorbance in 100 channels from 850 "
        "to 1050 nm, recorded on a Tecator Infratec Food and Feed Analyzer (public domain). "
        "The opening α was chosen on these rows, for both fits, so it flatters both a little.",
    ),
]

METHOD = kit.Method(
    stem="self_paced",
    title="Self-paced regression",
    section="Sparse models",
    question="Which columns matter, and which rows look wrong?",
    sentence="Finds the columns that matter by learning from easy rows first, and leaving the "
    "worst out.",
    step=5,
    idea="Sparsity, and outliers",
    builds_on=("ridge_lasso",),
    sources=_SOURCES,
    wanted="It needs one or more columns of numbers to predict, and 15 rows or more. The other "
    "columns may hold numbers or text.",
    template="A name, six inputs and a target, which is wrong five times.",
    suits=lambda table: len(table.measured) >= 3 and len(table.frame) >= 20,
    models=(PACED,),  # Compare has no separate entry for the plain lasso
    background=BACKGROUND,
)
