"""Two-class data for the support-vector pages: generated, a sample, or the visitor's file.

    data = editable(choose_classes(SOURCES))
    model.fit(data.X, data.y).score(data.X_test, data.y_test)

class_picture.py draws the result.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st
from sklearn.datasets import load_breast_cancer

from pages import kit
from pages.svm.units import Units
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.roles import Columns
from regcore.data.scaling import standardisation
from regcore.svm import labels
from regcore.svm.two_classes import Labelled, normal_clusters, plane_classes

T = TypeVar("T")

BLOBS = kit.Generated("blobs", "Two round clouds")
CLOUDS = kit.Generated("clouds", "Two tilted clouds")
CROSSING = kit.Generated("crossing", "Crossing lines")
MOONS = kit.Generated("moons", "Two moons")
LOOPS = kit.Generated("loops", "Two loops")
CLUSTERS = kit.Generated(
    "clusters",
    "Normal clusters, 32 inputs",
    "Twenty overlapping normal clusters, split between the classes by a random plane, after the "
    "design of Musicant's NDC data.",
)
PENGUINS = kit.Sample(
    "penguins",
    "Palmer penguins",
    "344 penguins of three species, measured by Kristen Gorman and the Palmer Station LTER (CC0).",
)
CANCER = kit.Sample(
    "breast_cancer",
    "Breast cancer, 30 inputs",
    "Cell nuclei of 569 breast masses: the Wisconsin diagnostic data of Wolberg, Street and "
    "Mangasarian, as scikit-learn ships them.",
    table=False,
)
SOURCES: list[kit.Generated | kit.Sample] = [BLOBS, CLOUDS, CROSSING, MOONS, PENGUINS, CANCER]

_FRESH_POINTS, _MOST_PER_CLASS = 2000, 200
_TRAINING_SHARE, _MAX_INPUTS, _FARTHEST = 0.7, 200, 1e6
_PENGUIN_CLASSES, _PENGUIN_INPUTS = ("Adelie", "Chinstrap"), ("bill length (mm)", "bill depth (mm)")


@dataclass(frozen=True)
class ClassData:
    """Training and held-out points in the user's units; `X` and `X_test` are what models see.

    Those are standardised on the training rows, unless the points were generated in the plane.
    """

    source: kit.Data
    train: Labelled
    test: Labelled
    inputs: list[str]
    classes: tuple[str, str]  # the names of +1, then −1
    seed: int
    others: Array  # rows of a table's other classes
    remark: str = ""  # on rows that were left out
    points: kit.Points | None = None  # after `editable`, if there are two inputs
    label: str = ""  # a table's class column

    @property
    def drawable(self) -> bool:
        return len(self.inputs) == 2

    @property
    def standardised(self) -> bool:
        return not (self.source.generated and self.drawable)

    @property
    def held_out(self) -> str:
        """What the test points are, in words."""
        return f"{len(self.test.y):,} {'new points' if self.source.generated else 'held-out rows'}"

    @cached_property
    def units(self) -> Units:
        if self.standardised and len(self.train.y):
            return Units(*standardisation(self.train.X))
        return Units(np.zeros(len(self.inputs)), np.ones(len(self.inputs)))

    @cached_property
    def X(self) -> Array:
        return self.units.scaled(self.train.X)

    @cached_property
    def X_test(self) -> Array:
        return self.units.scaled(self.test.X)

    @property
    def y(self) -> Array:
        return self.train.y

    @property
    def y_test(self) -> Array:
        return self.test.y

    def named(self, scores: Array) -> Array:
        """The class that each label or score stands for."""
        return np.where(scores > 0, *self.classes)

    def require_both_classes(self) -> None:
        """Call inside `stage.fitting`, as edits can remove a whole class or spoil the scale."""
        for label, name in zip((1, -1), self.classes, strict=True):
            if label not in self.y:
                raise InputError(f"No point of {name} is left. Add one, or undo the last edit.")
        if np.abs(self.X).max() > _FARTHEST:
            raise InputError("A point is too far from the others to fit. Undo the last edit.")


def choose_classes(
    sources: Sequence[kit.Generated | kit.Sample] = SOURCES,
    *,
    per_class: int = 50,
    max_rows: int = 5000,
    source: kit.Data | None = None,
) -> ClassData:
    """Draw the data controls: link keys data, n, seed, label, class_a, class_b and x.

    A table with more than `max_rows` rows of the two classes is sampled. A page that has drawn
    `kit.data_source` itself passes the result as `source`.
    """
    source = source or kit.data_source(
        sources, wanted="It needs a column of classes and one or more columns of numbers."
    )
    return _generated(source, per_class) if source.generated else _from_table(source, max_rows)


def editable(data: ClassData, universum: Array | None = None) -> ClassData:
    """Apply the visitor's edits to the training points, if there are two inputs.

    Points of neither class, given as `universum`, are edited too, and come back as `others`.
    """
    if universum is not None:
        data = replace(data, others=universum)
    if not data.drawable:
        return data
    xy, groups, names = data.train.X, (data.y < 0).astype(int), [*data.classes]
    if universum is not None:
        # Unused places keep the Universum's ids, and so its edits, while the classes grow.
        unused = (2 * _MOST_PER_CLASS - len(xy)) * data.source.generated
        xy = np.vstack([xy, np.zeros((unused, 2)), universum])
        groups = np.r_[groups, np.full(unused, -1), np.full(len(universum), 2)]
        names.append("Universum")
    context = "" if data.source.generated else repr((data.inputs, data.classes, data.seed))
    points = kit.editable_points(xy, groups=groups, group_names=names, context=context)
    points = points.take(points.groups >= 0)
    kept = points.take(points.groups < 2)
    rows = np.append(data.train.rows, 0)[np.maximum(kept.ids, -1)]
    edited = data.source.uploaded and points.n_edits > 0
    return replace(
        data,
        train=Labelled(kept.xy, 1 - 2 * kept.groups, rows),
        others=data.others if universum is None else points.xy[points.groups == 2],
        remark=data.remark + " The fit includes your edits to the points." * edited,
        points=points,
    )


def _generated(source: kit.Data, per_class: int) -> ClassData:
    if source.key == CLUSTERS.key:
        n = kit.slider("n", "Training rows", 100, 10_000, 500, log=True, per_data=True)
        seed = kit.new_sample()
        both = kit.remember(normal_clusters, _FRESH_POINTS + n, seed=seed)
        test, train = map(both.take, np.split(np.arange(len(both.y)), [_FRESH_POINTS]))
    else:
        usual = 20 if source.key == LOOPS.key else per_class
        n = kit.slider(
            "n", "Points in each class", 5, _MOST_PER_CLASS, usual, log=True, per_data=True
        )
        seed = kit.new_sample()
        train = plane_classes(source.key, n, seed)
        test = plane_classes(source.key, _FRESH_POINTS // 2, seed + 10**6)
    inputs = [f"x{k + 1}" for k in range(train.X.shape[1])]
    return ClassData(source, train, test, inputs, ("A", "B"), seed, train.X[:0])


def _from_table(source: kit.Data, max_rows: int) -> ClassData:
    if source.key == CANCER.key:
        source = replace(source, content=Columns(_breast_cancer()))
    frame, penguins = source.frame, source.key == PENGUINS.key
    with st.expander("Classes and inputs", expanded=source.uploaded):
        candidates = _once(labels.class_columns, frame)
        column = kit.choice("label", "Class column", candidates, per_data=True)
        names = list(_once(labels.classes_of, frame, column).categories)
        pair = tuple(sorted(names[:2]))
        if len(names) > 2:
            usual = _PENGUIN_CLASSES if penguins and column == "species" else pair
            first = kit.choice("class_a", "First class", names, usual[0], per_data=True)
            rest = [name for name in names if name != first]
            second = usual[1] if usual[1] != first else usual[0]
            pair = (first, kit.choice("class_b", "Second class", rest, second, per_data=True))
        # The usual guess would take the cancer data's "error" columns for uncertainties.
        by_sample = {PENGUINS.key: _PENGUIN_INPUTS, CANCER.key: tuple(frame.columns[:-1])}
        usual_inputs = by_sample.get(source.key, ())
        inputs = kit.pick_inputs(frame, column, usual_inputs, guessed=100, limit=_MAX_INPUTS)
    seed = kit.new_sample("New split")
    train, test, others, remark = _once(_split, frame, column, pair, inputs, seed, max_rows)
    return ClassData(
        source, train, test, inputs, (pair[0], pair[1]), seed, others, remark, label=column
    )


def _split(
    frame: pd.DataFrame, column: str, pair: Sequence[str], inputs: list[str], seed: int, limit: int
) -> tuple[Labelled, Labelled, Array, str]:
    found = labels.two_classes(frame, column, pair, inputs)
    n_rows = len(found.chosen.y)
    used = limit / max(n_rows, limit)
    train, test = found.chosen.split([used * _TRAINING_SHARE, used * (1 - _TRAINING_SHARE)], seed)
    sampled = f" Using about {limit:,} of the {n_rows:,} rows, chosen at random." * (used < 1)
    return train, test, found.others[kit.thinned(len(found.others), limit)], found.gaps + sampled


def _once(function: Callable[..., T], frame: pd.DataFrame, *arguments: Any) -> T:
    """The last result, if it is for this very frame. Hashing a large one would slow each redraw."""
    memory: dict[str, Any] = kit.page_memory("classes", {})
    last = memory.get(function.__name__)
    if not last or last[0] is not frame or last[1] != arguments:
        last = memory[function.__name__] = (frame, arguments, function(frame, *arguments))
    return last[2]


@cache
def _breast_cancer() -> pd.DataFrame:
    data = load_breast_cancer(as_frame=True)
    return data.data.assign(diagnosis=data.target_names[data.target])
