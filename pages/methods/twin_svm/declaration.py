"""The projection twin SVM with a Universum and without, beside the older twins and an SVM."""

from typing import Any

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.data import classes
from pages.kit.data.pickers import BALANCED
from pages.methods.twin_svm.background import BACKGROUND
from regcore.compare.lineup import PLANE_TWIN, PROJECTION_TWIN, STANDARD_SVM
from regcore.svm.twin_experiments import Settings

C = kit.Slider(
    "c",
    "C, cost of an error",
    0.0039,  # 2⁻⁸ has too many digits for the slider's box
    256.0,
    1.0,
    argument="C",
    log=True,
    grid=(0.004, 0.06, 1, 16, 256),
    help="Each class's line should pass close to its own points, and at a set distance from the "
    "other class's. C is the cost of missing that distance.",
    per_data=True,
)
_SUMS = "The terms are sums, so its effect depends on the number of points."
RIDGE = C.but(
    key="ridge",
    label="Ridge penalty",
    argument="alpha",
    help=f"Keeps the coefficients small. {_SUMS}",
)
WEIGHT = C.but(
    key="cu",
    label="Universum weight",
    argument="C_universum",
    with_zero=True,
    help=f"At 0 the Universum is ignored. {_SUMS}",
)
TIED = kit.Switch(
    "tied", "Tie all weights to C", help="The paper's rule: one value for every weight."
)
TAU = kit.Slider(
    "tau",
    "τ, the Universum's target",
    0.0,
    1.0,
    0.5,
    help="Where Universum points should land: 0 is the class itself, 1 the other class.",
)
_RECURSION = "An axis is a direction across a class's line. A further one is at right angles to it."
AXES = kit.Slider("axes", "Axes for each class", 1, 10, 1, argument="n_axes", help=_RECURSION)
_LENGTH = "Off: an axis that separates the classes poorly is short, and counts for little."
UNIT = kit.Switch("unit", "Scale the axes to length 1", argument="unit_axes", help=_LENGTH)


class Twin(kit.Model):
    """A model whose other weights follow C while they are tied to it."""

    def settings(self, **shown: Any) -> dict[str, Any]:
        if TIED.value:
            shown |= dict.fromkeys((RIDGE.key, WEIGHT.key), shown.get(C.key, C.shown))
        return super().settings(**shown)


def _projection(**settings: Any) -> Any:
    """Unlike Compare's twins, these are given their Universum, as rows of its label."""
    return Settings(**settings).projection()


def _planes(**settings: Any) -> Any:
    return Settings(**settings).planes()


_SHARED = GAMMA, KERNEL, BALANCED
ULSPTSVM = Twin(
    "ulsptsvm",
    "Universum twin",
    "method",
    (C, RIDGE, WEIGHT, TAU, AXES, UNIT, *_SHARED),
    PROJECTION_TWIN,
    in_files="ULSPTSVM",
    build=_projection,
    opens=lambda design, settings: {"universum": "averaged", TIED.key: False},
)
LSPTSVM = Twin(
    "lsptsvm",
    "Plain twin",
    "baseline",
    (C, RIDGE, AXES, UNIT, *_SHARED),
    in_files="LSPTSVM",
    build=_projection,
)
UTSVM = Twin(
    "utsvm",
    "Older Universum twin",
    "rival3",
    (C, WEIGHT, TAU, *_SHARED),
    in_files="UTSVM",
    build=_planes,
)
TSVM = Twin(
    "tsvm",
    "Older twin",
    "rival3",
    (C, *_SHARED),
    PLANE_TWIN,
    in_files="TSVM",
    build=_planes,
    opens=ULSPTSVM.opens,
)
ORDINARY = kit.Model(
    "ordinary",
    "Ordinary SVM",
    "faint",
    _SHARED,
    in_files="Ordinary SVC",
    build=lambda **s: Settings(**s).ordinary(),
)
# Compare's baseline, which the page only cross-validates
STANDARD = kit.Model("standard", "Standard SVM", "faint", _SHARED, STANDARD_SVM)
BEST = kit.Who("best", "Best possible", "truth")
WITH_UNIVERSUM = ULSPTSVM, UTSVM

_GENERATED = classes.CROSSING, classes.CLOUDS, classes.MOONS, classes.CLUSTERS
METHOD = kit.Method(
    stem="twin_svm",
    title="Twin SVM with Universum",
    section="Support vectors",
    question="Can points of neither class help to tell two apart?",
    sentence="Gives each class a line of its own, and uses points of neither class to place "
    "the boundary.",
    step=4,
    idea="Prior knowledge as extra points",
    builds_on=("ridge_lasso", "logistic_svm"),
    sources=(*_GENERATED, classes.PENGUINS, classes.CANCER),
    wanted=classes.WANTED,
    template="Two inputs and three classes. Tell all apart, or make one the Universum.",
    suits=lambda table: bool(table.labels and table.measured) and len(table.frame) >= 10,
    models=(ULSPTSVM, LSPTSVM, UTSVM, TSVM, ORDINARY),
    background=BACKGROUND,
)
