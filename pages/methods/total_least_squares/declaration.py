"""Total least squares, beside the ordinary kind."""

from dataclasses import replace

from pages import kit
from pages.kit.data import samples
from pages.methods.total_least_squares.background import BACKGROUND
from regcore.compare import lineup
from regcore.compare.contender import Settings
from regcore.data.design import Design

# Compare's ratio is another one: it counts each column's errors in that column's own sds.
RATIO = kit.Slider(
    "ratio",
    "Assumed error ratio",
    0.01,
    100.0,
    1.0,
    log=True,
    grid=[0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100],
    help="How much larger the target's errors are than the inputs', in the data's own units. "
    "At 1 residuals are perpendicular; at 100 they are all but vertical.",
    per_data=True,
)
CORRELATION = kit.Slider(
    "corr",
    "Correlation of the errors",
    -0.99,
    0.99,
    0.0,
    step=0.01,
    help="Not 0 when x and y share a source of error, as ratios with one denominator do.",
    per_data=True,
)
ORIGIN = kit.Switch("origin", "Fit through the origin", per_data=True)
ABSOLUTE = kit.Switch(
    "absolute",
    "Trust the stated uncertainties",
    help="Off: standard errors are scaled by the scatter actually seen. "
    "On: they follow from the stated uncertainties alone.",
    per_data=True,
)
PROPORTIONAL = kit.Switch(
    "proportional",
    "Errors grow with the value",
    help="Linnet's weighted Deming regression, for errors that are a constant share of the value, "
    "as in most assays.",
    per_data=True,
)
STANDARD_ERRORS = kit.Choice(
    "se",
    "Standard errors",
    {"second": "Second order", "first": "First order (York)", "jackknife": "Jackknife"},
    buttons=False,
    help="First order matches IsoplotR and ODRPACK, and is too small when x is very noisy. "
    "The jackknife matches mcr, and does not rely on the errors' stated sizes.",
    per_data=True,
)
CORRECTIONS = kit.Switch("residuals", "Draw the residuals", True)


OFFERED = "offered"  # the key under which Compare's errors wait for the page to take them


def _offered(design: Design, settings: Settings) -> Settings:
    return {OFFERED: dict(zip((*design.inputs, design.target), settings["sd"], strict=True))}


TOTAL = kit.Model(
    "total",
    "Total least squares",
    "method",
    (),
    lineup.TOTAL_LEAST_SQUARES,
    opens=_offered,
    caution="Total least squares opens with the errors that predict best, unless you have typed "
    "your own. The true slopes need your real ones.",
)
ORDINARY = kit.Model("ordinary", "Least squares", "baseline", entry=lineup.LEAST_SQUARES)
CONVENTIONAL = kit.Who("conventional", "Conventional TLS", "rival")

_SOURCES = (
    kit.Generated("line", "A line with noise"),
    kit.Generated(
        "plane",
        "The paper's example 2: a plane",
        "z = 1.5 + x + 2y, with x and y uniform on [0, 1]. The paper's own table is lost, so this "
        "redraws it, reading its “variances” 0.03 and 0.005 as standard deviations.",
    ),
    kit.Sample(
        "pearson_york",
        "Pearson's points, York's errors",
        "The standard test of a line fit: points by Pearson (1901), weights by York (1966).",
    ),
    kit.Sample("three_points", "The paper's example 1: three points", "The paper finds y = 6 − x."),
    replace(samples.PENGUINS, inputs=("flipper length (mm)",), target="bill length (mm)"),
    kit.Sample(
        "stack_loss",
        "Stack loss: a plane",
        "21 days at a plant that oxidises ammonia, from Brownlee (1965).",
        inputs=("air flow (plant units)", "water temperature (°C)"),
        target="ammonia lost (‰)",
    ),
)

METHOD = kit.Method(
    stem="total_least_squares",
    title="Total least squares",
    section="Lines",
    question="What is the true line when x is measured with error too?",
    sentence="Finds the true line when x is measured with error too, which flattens an "
    "ordinary fit.",
    step=1,
    idea="What a fit minimises decides what it finds",
    builds_on=("least_squares",),
    sources=_SOURCES,
    wanted="It needs two or more columns of numbers, and may have columns of uncertainties.",
    template="x and y, each with its uncertainty (1 sd).",
    suits=lambda table: len(table.measured) >= 2,
    models=(TOTAL, ORDINARY),
    background=BACKGROUND,
)
