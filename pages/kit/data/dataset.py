"""The training and held-out rows that a page fits, whether generated, a sample or an upload."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pages.kit.controls.points import Points
from pages.kit.data.source import Data
from pages.kit.display.readout import note
from pages.kit.server.work import derived
from regcore.base.validation import Array
from regcore.data.design import Design, Split
from regcore.data.scaling import Units
from regcore.tables.table import counted

# A sample's training and held-out places, from its design and a seed
SampleSplit = Callable[[Design, int], tuple[Array, Array]]


@dataclass(frozen=True)
class Dataset:
    """`X`, `y`, `X_test` and `y_test` are in the units of the fit; `train` and `test` are not."""

    source: Data
    split: Split
    seed: int
    design: Design | None = None  # all of a table's rows, before any edit
    scaled: bool = False  # standardised on the training rows
    max_rows: int | None = None  # in each part
    truth: Any = None  # of generated regression data; its `truth(X)` is the noiseless target
    points: Points | None = None  # the training rows, if they can be drawn and edited
    lifted: int | None = None  # the training row that an outlier slider has raised
    others: Array | None = None  # features of points of neither class, in the table's units

    @property
    def train(self) -> Design:
        return self.split.train

    @property
    def test(self) -> Design:
        return self.split.test

    @property
    def X(self) -> Array:
        return self.split.X

    @property
    def y(self) -> Array:
        return self.split.y

    @property
    def X_test(self) -> Array:
        return self.split.X_test

    @property
    def y_test(self) -> Array:
        return self.split.y_test

    @property
    def units(self) -> Units:
        return self.split.units

    @property
    def features(self) -> list[str]:
        return self.train.features

    @property
    def target(self) -> str:
        return self.train.target

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of +1 and then −1; empty for a number target."""
        return self.train.classes

    @property
    def edited(self) -> bool:
        return bool(self.points and self.points.n_edits)

    @property
    def held_out(self) -> str:
        """What the test points are, in words."""
        return counted(len(self.test.y), "new point" if self.source.generated else "held-out row")

    def with_points(self, points: Points, X: Array, y: Array) -> "Dataset":
        """With these as its training rows. The units stay, so that sliders keep their meaning."""
        if not self.source.generated and points.n_edits:
            note("The fit includes your edits to the points.")
        rows = points.row_numbers(self.train.rows)
        kept = self.train.take(np.maximum(points.ids, 0))
        train = replace(kept, cells=X, y=y, rows=rows)
        return replace(self, split=replace(self.split, train=train), points=points)


def held_out(
    source: Data, design: Design, seed: int, max_rows: int, of_sample: SampleSplit
) -> Dataset:
    """A table's rows, split and standardised. An upload holds out the last of Compare's folds."""
    split = derived(_split, design, seed, max_rows, of_sample if source.sample else None)
    n_train, n_test, n_rows = len(split.train.y), len(split.test.y), len(design.y)
    which = "the latest" if design.ordered else "a random sample"
    capped = n_train + n_test < n_rows and max(n_train, n_test) >= max_rows
    sampled = f", {which} of the {n_rows:,}" if capped else ""
    note(
        f"The picture's fit trains on {n_train:,} rows and holds out {n_test:,}{sampled}.",
        "Columns are standardised on the training rows.",
    )
    return Dataset(source, split, seed, design, scaled=True, max_rows=max_rows)


def _split(design: Design, seed: int, max_rows: int, of_sample: SampleSplit | None) -> Split:
    parts = of_sample(design, seed) if of_sample else ()
    return design.split(*parts, seed=seed, max_rows=max_rows)
