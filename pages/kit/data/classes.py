"""Data with classes: generated, a sample or the visitor's file.

    data = editable(choose_data(source))

display/plane.py draws two of them.
"""

from dataclasses import replace

import numpy as np

from pages.kit.controls.grouping import folded
from pages.kit.controls.points import Points, context_of, editable_points
from pages.kit.controls.widgets import new_sample, slider
from pages.kit.data import samples
from pages.kit.data.dataset import Dataset, held_out
from pages.kit.data.pickers import class_design
from pages.kit.data.source import Data, Generated
from pages.kit.display.charts import thinned
from pages.kit.server.work import derived, remember
from regcore import InputError
from regcore.base.validation import Array
from regcore.compare.lineup import MOST_CLASS_INPUTS
from regcore.data.design import Design, Split, design_of
from regcore.data.scaling import Units
from regcore.svm.two_classes import Labelled, normal_clusters, plane_classes

BLOBS = Generated("blobs", "Two round clouds")
CLOUDS = Generated("clouds", "Two tilted clouds")
CROSSING = Generated("crossing", "Crossing lines")
MOONS = Generated("moons", "Two moons")
LOOPS = Generated("loops", "Two loops")
CLUSTERS = Generated(
    "clusters",
    "Normal clusters, 32 inputs",
    "Twenty overlapping normal clusters, split between the classes by a random plane, after the "
    "design of Musicant's NDC data.",
)
PENGUINS = replace(
    samples.PENGUINS,
    inputs=("bill length (mm)", "bill depth (mm)"),
    classes=("Adelie", "Chinstrap"),
)
CANCER = samples.CANCER
WANTED = "It needs a column of classes, and one or more columns to predict from."

_FRESH_POINTS, _MOST_PER_CLASS, _FARTHEST = 2000, 200, 1e6


def choose_data(
    source: Data, *, max_rows: int = 5000, only_two: bool = False, positive: bool = False
) -> Dataset:
    """Draw the data's controls: link keys n, seed, label, class_a, class_b, balanced and x."""
    if source.generated:
        return _generated(source)
    with folded("Classes and inputs", expanded=source.uploaded):
        design = class_design(source, only_two=only_two, positive=positive, limit=MOST_CLASS_INPUTS)
    seed = 0 if design.ordered else new_sample("New split")
    data = held_out(source, design, seed, max_rows, _sample_split)
    return replace(data, others=derived(_other_classes, data.train, max_rows))


def in_plane(data: Dataset) -> bool:
    """Whether there are two inputs, both numbers, so that the points can be drawn and edited."""
    return len(data.train.inputs) == 2 and not data.train.levels


def editable(data: Dataset, universum: Array | None = None) -> Dataset:
    """Apply the visitor's edits to the training points, if they are `in_plane`.

    Points of neither class, given as `universum`, are edited too, and come back as `others`.
    """
    if universum is not None:
        data = replace(data, others=universum)
    if not in_plane(data):
        return data
    xy, groups, names = data.train.X, (data.y < 0).astype(int), [*data.classes]
    if universum is not None:
        # Unused places keep the Universum's ids, and so its edits, while the classes grow.
        unused = 2 * _MOST_PER_CLASS - len(xy) if data.source.generated else 0
        xy = np.vstack([xy, np.zeros((unused, 2)), universum])
        groups = np.r_[groups, np.full(unused, -1), np.full(len(universum), 2)]
        names.append("Universum")
    context = context_of(data.design, data.seed) if data.design else ""
    points = editable_points(xy, groups=groups, group_names=names, context=context)
    points = points.take(points.groups >= 0)
    if not points.n_edits:
        return replace(data, points=points)
    kept = points.take(points.groups < 2)
    data = replace(data.with_points(kept, kept.xy, 1 - 2 * kept.groups), points=points)
    if data.scaled and len(kept.xy):
        data = replace(data, split=replace(data.split, units=Units.of(kept.xy)))
    return data if universum is None else replace(data, others=points.xy[points.groups == 2])


def pair_of(data: Dataset, first: int, second: int) -> Dataset:
    """The rows of the classes at these places, as +1 and −1, encoded and scaled as all are."""
    split = derived(_pair_split, data.split, first, second)
    return Dataset(data.source, split, data.seed, scaled=True, others=split.train.X[:0])


def drawable(pair: Dataset, universum: Array) -> Dataset:
    """As `editable`, for a `pair_of` classes. Its points are only drawn."""
    pair = replace(pair, others=universum)
    if not in_plane(pair):
        return pair
    xy = np.vstack([pair.train.X, universum])
    groups, names = np.r_[pair.y < 0, np.full(len(universum), 2)], [*pair.classes, "Universum"]
    return replace(pair, points=Points(xy, np.arange(len(xy)), groups, names, (0.0, 0.0), 0))


def require_both(data: Dataset) -> None:
    """Call before a fit, as edits can remove a whole class or spoil the scale."""
    for name, size in data.train.class_sizes.items():
        if not size:
            raise InputError(f"No point of {name} is left. Add one, or undo the last edit.")
    if np.abs(data.X).max() > _FARTHEST:
        raise InputError("A point is too far from the others to fit. Undo the last edit.")


def _generated(source: Data) -> Dataset:
    flat = source.key != CLUSTERS.key
    if flat:
        usual = 20 if source.key == LOOPS.key else 50
        n = slider("n", "Points in each class", 5, _MOST_PER_CLASS, usual, log=True, per_data=True)
        seed = new_sample()
        train = plane_classes(source.key, n, seed)
        test = plane_classes(source.key, _FRESH_POINTS // 2, seed + 10**6)
    else:
        n = slider("n", "Training rows", 100, 10_000, 500, log=True, per_data=True)
        seed = new_sample()
        both = remember(normal_clusters, _FRESH_POINTS + n, seed=seed)
        test, train = map(both.take, np.split(np.arange(len(both.y)), [_FRESH_POINTS]))
    inputs = [f"x{k + 1}" for k in range(train.X.shape[1])]
    parts = [design_of(p.X, p.y, inputs, "class", classes=("A", "B")) for p in (train, test)]
    units = Units.unchanged(2) if flat else Units.of(train.X)
    split = Split(parts[0], parts[1], units)
    return Dataset(source, split, seed, scaled=not flat, others=train.X[:0])


def _other_classes(train: Design, max_rows: int) -> Array:
    assert train.others is not None
    return train.encoder.transform(train.others[thinned(len(train.others), max_rows)])


def _pair_split(split: Split, first: int, second: int) -> Split:
    def part(rows: Design) -> Design:
        kept = rows.take(np.flatnonzero(np.isin(rows.y, (first, second))))
        X, y = split.train.encoder.transform(kept.cells), np.where(kept.y == first, 1, -1)
        names = rows.classes[first], rows.classes[second]
        return replace(kept, cells=X, y=y, inputs=split.train.features, levels={}, classes=names)

    return Split(part(split.train), part(split.test), split.units)


def _sample_split(design: Design, seed: int) -> tuple[Array, Array]:
    if len(design.classes) > 2:
        return design.folds(seed=seed)[-1]
    every = Labelled(design.cells, design.y, np.arange(len(design.y)))
    train, test = every.split([0.7, 0.3], seed)
    return train.rows, test.rows
