"""The classifier, stage by stage, so that a control recomputes only what comes after it."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from pages import kit
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.memo import Memo, turn
from pages.methods.linear_decoder.settings import Problem
from regcore.base.progress import FitCallback
from regcore.base.validation import Array
from regcore.images import LinearDecoder, experiments
from regcore.images.convolution import merged_cells, pooled_maps
from regcore.images.descriptors import block_columns, descriptions
from regcore.images.experiments import Outcome
from regcore.images.pictures import resized
from regcore.images.stages import Neighbours, Softmax, joined

_PREVIEW_SECONDS = 0.4


@dataclass(frozen=True)
class Evidence:
    """What the two stages know of some pictures. Each array has one column per class."""

    proba: Array
    distances: Array
    nearest: Array  # rows of the album


class Pipeline:
    """Every stage's result for one problem. Each key extends those of the stages before it."""

    def __init__(self, problem: Problem, preview: DeltaGenerator) -> None:
        """`preview` is an empty place, for the filters while they are being learnt."""
        self.problem, self.memo = problem, Memo(public=not problem.uploaded)
        memo, album, side = self.memo, problem.album, problem.size.side
        self._columns = block_columns(problem.blocks)

        sized = problem.origin, side
        self.pictures = memo("pictures", sized, lambda: resized(album.pictures, side), keep=3)
        self._described = memo("described", sized, lambda: _described(self.pictures), keep=3)
        self.train, self.test = memo(
            "split",
            (problem.origin, problem.seed),
            lambda: experiments.split(album.labels, problem.seed),
        )
        self.labels, self.truth = album.labels[self.train], album.labels[self.test]

        self.decoder_key = problem.origin, problem.seed, problem.training
        self.decoder = memo("decoder", self.decoder_key, lambda: self._train(preview))
        self._hand_key = sized, problem.seed, problem.blocks
        source = (sized, problem.seed) if problem.raw_pixels else (self.decoder_key, problem.pool)
        softmax_key = source, problem.mu
        self.joint_key = softmax_key, problem.blocks

        self.softmax, proba = memo(
            "softmax", softmax_key, lambda: self.fitted_softmax(self.features())
        )
        self.joint, self.joint_proba = memo(
            "joint",
            self.joint_key,
            lambda: self.fitted_softmax(joined(self.features(), self.hand_made())),
        )
        self.neighbours, distances, nearest = self.second_stage(problem.distance)
        self.evidence = Evidence(proba, distances, self.train[nearest])
        self.outcome = Outcome.of(self.truth, proba, distances)

    @property
    def answers(self) -> Array:
        return self.outcome.answers[:, self.problem.candidates - 1]

    def accuracy(self, answers: Array) -> float:
        return float(np.mean(answers == self.truth))

    def features(self, pool: int | None = None) -> Array:
        """What the softmax is given, for every picture; `pool` overrides the slider."""
        if self.problem.raw_pixels:
            return experiments.raw_pixels(self.pictures)
        return self.learnt_features(pool)

    def learnt_features(self, pool: int | None = None) -> Array:
        cells = self.memo("cells", self.decoder_key, lambda: self.cells(self.decoder), keep=2)
        return self.pooled(cells, pool)

    def hand_made(self) -> Array:
        return self._described[:, self._columns]

    def cells(self, decoder: LinearDecoder, pictures: Array | None = None) -> Array:
        """The maps of the album, or of `pictures`, pooled in the smallest cells on offer."""
        pictures = self.pictures if pictures is None else pictures
        maps = pooled_maps(pictures, decoder.filters_, decoder.biases_, self.problem.size.pools[0])
        with turn():
            return np.stack(list(kit.track(maps, len(pictures), "Convolving and pooling")))

    def pooled(self, cells: Array, pool: int | None = None) -> Array:
        factor = (pool or self.problem.pool) // self.problem.size.pools[0]
        return merged_cells(cells, factor).reshape(len(cells), -1)

    def fitted_softmax(self, features: Array) -> tuple[Softmax, Array]:
        """A softmax fitted to the training rows, and its probabilities for the test rows."""
        with kit.progress("Fitting the softmax") as bar:
            softmax = Softmax.fit(features[self.train], self.labels, self.problem.mu, [bar])
        return softmax, softmax.proba(features[self.test])

    def second_stage(self, distance: str) -> tuple[Neighbours, Array, Array]:
        def measure() -> tuple[Neighbours, Array, Array]:
            described = self.hand_made()
            neighbours = Neighbours.fit(described[self.train], self.labels, distance)
            return neighbours, *neighbours.nearest(described[self.test])

        return self.memo("neighbours", (self._hand_key, distance), measure, keep=10)

    def examine(self, pictures: Array) -> tuple[Evidence, Array]:
        """The evidence on new pictures, and the joint softmax's probabilities."""
        pictures = resized(pictures, self.problem.size.side)
        if self.problem.raw_pixels:
            features = experiments.raw_pixels(pictures)
        else:
            features = self.pooled(self.cells(self.decoder, pictures))
        described = _described(pictures)[:, self._columns]
        distances, nearest = self.neighbours.nearest(described)
        evidence = Evidence(self.softmax.proba(features), distances, self.train[nearest])
        return evidence, self.joint.proba(joined(features, described))

    def thumbnails(self, rows: Array) -> list[str]:
        """Pictures of the album, as data URIs."""
        key, pictures = (self.problem.origin, tuple(rows.tolist())), self.problem.album.pictures
        # Never shared: the rows may be those nearest to a visitor's own picture.
        memo = Memo(public=False)
        return memo("thumbnails", key, lambda: [sprites.uri(one, "JPEG") for one in pictures[rows]])

    def filter_sheet(self, checkpoint: int = -1) -> str:
        """The filters at a checkpoint of their training, as a data URI."""
        filters = self.decoder.history_[checkpoint].filters
        key = self.decoder_key, checkpoint
        return self.memo("sheet", key, lambda: sprites.uri(sprites.filter_sheet(filters)), keep=4)

    def _train(self, preview: DeltaGenerator) -> LinearDecoder:
        decoder = self.problem.training.decoder(self.problem.seed)
        with turn(), kit.progress("Learning the filters") as bar:
            decoder.set_callbacks(bar, _Preview(preview)).fit(self.pictures[self.train])
        return decoder.set_callbacks()


def _described(pictures: Array) -> Array:
    with turn():
        rows = kit.track(descriptions(pictures), len(pictures), "Measuring colour and texture")
        return np.array(list(rows))


@dataclass
class _Preview(FitCallback):
    """A callback that shows the filters while they are being learnt."""

    place: DeltaGenerator

    def setup(self, estimator: Any, context: Any) -> None:
        self._due = time.monotonic() + _PREVIEW_SECONDS

    def on_fit_task_end(self, estimator: LinearDecoder, context: Any) -> None:
        if time.monotonic() >= self._due and not kit.in_frame():
            # As a data URI, it never enters Streamlit's store of media files.
            sheet = sprites.uri(sprites.filter_sheet(estimator.history_[-1].filters))
            self.place.image(sheet, width="stretch", alt="Filters taking shape")
            self._due = time.monotonic() + _PREVIEW_SECONDS

    def teardown(self, estimator: Any, context: Any) -> None:
        self.place.empty()
