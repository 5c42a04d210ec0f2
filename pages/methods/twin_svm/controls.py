"""The page's controls, top to bottom."""

from pages import kit
from pages.kit.controls.kernel import KERNEL, draw_gamma
from pages.kit.data import classes
from pages.methods.twin_svm.declaration import AXES, RIDGE, TAU, TIED, UNIT, WEIGHT, C
from pages.methods.twin_svm.fitting import Problem
from regcore.svm import universum
from regcore.svm.twin_experiments import PAPER_WEIGHTS
from regcore.svm.two_classes import Labelled

_KINDS = {
    "averaged": "Midpoints of pairs",
    "noise": "Noise",
    "cluster": "A cluster that I place",
    "others": "The other classes",
    "own": "Only points that I add",
}
_UNIVERSUM = "Universum: points of neither class"
_ABOUT_UNIVERSUM = (
    "A Universum is points that belong to neither class, and so should lie near the boundary."
)
_MAX_ROWS = 14_000


def choose_problem() -> Problem:
    source = kit.data_source()
    data = classes.choose_data(source, max_rows=_MAX_ROWS)
    problem = _with_pair(data) if len(data.classes) > 2 else _with_universum(data)
    n_features = len(problem.data.features)
    idle = "" if len(problem.universum) else "There are no Universum points yet."
    # The folded options decide what the sliders above them allow.
    weights, more = kit.place(), kit.folded()
    with more:
        TIED.draw()
        kernel = KERNEL.draw(default="rbf" if source.key == "moons" else "linear", per_data=True)
        draw_gamma(n_features)
    with weights:
        _draw_weights(2.0**-4 if source.key == "crossing" else 1.0, idle)
        AXES.draw(high=n_features if kernel == "linear" else AXES.high)
    with more:
        weighs = TIED.value or WEIGHT.value
        TAU.draw(disabled=idle or ("" if weighs else "The Universum has no weight."))
        UNIT.draw()
    return problem


def _with_pair(whole: kit.Dataset) -> Problem:
    """Of more than two classes, the pictures show one pair's twins."""
    kinds = {key: _KINDS[key] for key in universum.OF_ESTIMATORS} | {"own": "None"}
    why = f"{_ABOUT_UNIVERSUM} Each pair of classes makes its own, half as large as they are."
    kind = kit.choice("universum", _UNIVERSUM, kinds, help=why)
    with kit.side_by_side():
        first = kit.choice("pair_a", "Class to draw", whole.classes, per_data=True)
        rest = [name for name in whole.classes if name != first]
        second = kit.choice("pair_b", "Against", rest, per_data=True)
    pair = classes.pair_of(whole, *sorted(map(whole.classes.index, (first, second))))
    points, place = pair.train.X[:0], (0.0, 0.0)
    if kind in universum.MADE:
        points = universum.made(kind, Labelled.of(pair.train.X, pair.y), 0, place)
    return Problem(classes.drawable(pair, points), pair.units.scaled(points), kind, place, whole)


def _with_universum(data: kit.Dataset) -> Problem:
    assert data.others is not None
    offered = {"others": len(data.others) > 0, "own": classes.in_plane(data)}
    kind = kit.choice(
        "universum",
        _UNIVERSUM,
        {key: label for key, label in _KINDS.items() if offered.get(key, True)},
        help=f"{_ABOUT_UNIVERSUM} Midpoints, noise and the cluster are half as many as the "
        "training points.",
    )
    points, place = data.others if kind == "others" else data.others[:0], (0.0, 0.0)
    if kind == "others":
        kit.note("The rows of the other classes serve as the Universum.")
    if kind == "cluster":
        why = "0 is at the first class's mean, and 1 at the second's."
        along = kit.slider("along", "Cluster, class to class", -1.0, 2.0, 0.5, help=why)
        why = "In standard deviations, at right angles to the line between the means."
        place = along, kit.slider("aside", "Cluster, sideways", -3.0, 3.0, 0.0, help=why)
    if kind in universum.MADE:
        points = universum.made(kind, Labelled.of(data.train.X, data.y), data.seed, place)
    data = classes.editable(data, points)
    assert data.others is not None
    return Problem(data, data.units.scaled(data.others), kind, place, data)


def _draw_weights(usual: float, idle: str) -> None:
    cost = C.draw(default=usual, grid=PAPER_WEIGHTS.round(4).tolist() if TIED.value else C.grid)
    start, follows = (cost, "Tied to C, under More options.") if TIED.value else (usual, "")
    linear = KERNEL.value == "linear"  # kernel fits are slower, so their search is coarser
    RIDGE.draw(default=start, disabled=follows, grid=C.grid if linear else C.grid[:3])
    WEIGHT.draw(default=start, disabled=follows or idle, grid=C.grid if linear else ())
