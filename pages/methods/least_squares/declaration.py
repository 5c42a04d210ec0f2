"""Least squares, with powers of a single input, beside the mean."""

from dataclasses import replace

from pages import kit
from pages.kit.data import regression
from pages.methods.least_squares.background import BACKGROUND
from pages.methods.least_squares.polynomials import DEGREES, polynomial
from regcore.compare import lineup

DEGREE = kit.Slider(
    "degree",
    "Degree of the curve",
    DEGREES[0],
    DEGREES[-1],
    1,
    short="Degree",
    grid=DEGREES,
    help="The highest power of x. 1 is a straight line, and each further one allows another bend.",
    per_data=True,
)
ORDINARY = kit.Model(
    "ordinary",
    "Least squares",
    "method",
    (DEGREE,),
    replace(lineup.LEAST_SQUARES, build=polynomial),
    opens=lambda design, settings: {DEGREE.key: 1},
)
MEAN = kit.Model("mean", "The mean", "baseline", entry=lineup.MEAN)

_WAVE, _LINE, _STEP = regression.CURVES
METHOD = kit.Method(
    stem="least_squares",
    title="Least squares",
    section="Foundations",
    question="Which line fits best, and how far can it be trusted?",
    sentence="Draws a square on each residual, and finds the line or curve whose squares add up to "
    "least.",
    step=0,
    idea="Fitting a line, and testing it on new points",
    sources=(_LINE, _WAVE, _STEP, regression.PENGUINS, regression.CONCRETE),
    wanted=regression.WANTED,
    template="One input, then the number to predict. You may add more inputs.",
    suits=lambda table: bool(table.measured and table.inputs(table.target)),
    models=(ORDINARY, MEAN),
    background=BACKGROUND,
    from_paper=False,
)
