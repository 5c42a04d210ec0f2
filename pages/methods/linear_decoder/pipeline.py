"""The classifier, stage by stage, so that a control recomputes only what comes after it."""

import time
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import JOINT, NEAREST, SOFTMAX, TWO_STAGES
from regcore.base.progress import FitCallback
from regcore.base.validation import Array
from regcore.data.scores import confusion
from regcore.images import LinearDecoder, experiments
from regcore.images.convolution import merged_cells, pooled_maps
from regcore.images.descriptors import block_columns, descriptions
from regcore.images.pictures import resized
from regcore.images.stages import Neighbours, Softmax, decisions, joined

_PREVIEW_SECONDS = 0.4

# For what follows from the album and the settings alone. The kit shares nothing of an uploaded one.
remember_for_all = partial(kit.remember_as, shared=True)


@dataclass(frozen=True)
class Evidence:
    """What the classifiers know of some pictures. Each array has one column per class."""

    proba: Array
    joint_proba: Array
    distances: Array
    nearest: Array  # rows of the album

    def answers(self, candidates: int) -> Array:
        return decisions(self.proba, self.distances)[:, candidates - 1]


class Pipeline:
    """Every stage's result for one problem. Each key extends those of the stages before it."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._columns = problem, block_columns(problem.blocks)
        album, seed, side = problem.album, problem.seed, problem.size.side
        with RUN.get().stage.numbers:
            preview = _Preview(st.empty())

        sized, split = (problem.origin, side), (problem.origin, seed)
        self.pictures = remember_for_all("pictures", sized, lambda: resized(album.pictures, side))
        self._described = remember_for_all("described", sized, lambda: _described(self.pictures))
        self.train, self.test = remember_for_all(
            "split", split, partial(experiments.split, album.labels, seed)
        )
        self.labels, self.truth = album.labels[self.train], album.labels[self.test]

        self.decoder_key, self._hand_key = (split, problem.training), (split, side, problem.blocks)
        self.decoder = remember_for_all("decoder", self.decoder_key, lambda: self._train(preview))
        source = (split, side) if problem.raw_pixels else (self.decoder_key, problem.pool)
        penalty = problem.mu, problem.class_weight
        self._joint_key = source, penalty, problem.blocks
        self.softmax, proba = remember_for_all(
            "softmax", (source, penalty), lambda: self.fitted_softmax(self.features())
        )
        self.joint, joint_proba = remember_for_all(
            "joint",
            self._joint_key,
            lambda: self.fitted_softmax(joined(self.features(), self.hand_made())),
        )
        self.neighbours, distances, nearest = self.second_stage(problem.distance)
        self.evidence = Evidence(proba, joint_proba, distances, self.train[nearest])
        self.outcome = experiments.Outcome.of(self.truth, proba, distances)
        self.answers = self.outcome.answers[:, problem.candidates - 1]
        answers = {
            TWO_STAGES: self.answers,
            SOFTMAX: self.outcome.answers[:, 0],
            NEAREST: self.outcome.answers[:, -1],
            JOINT: joint_proba.argmax(axis=1),
        }
        self.accuracies = {who: self.accuracy(each) for who, each in answers.items()}
        n_classes = len(album.classes)
        self.counts = {who: confusion(self.truth, each, n_classes) for who, each in answers.items()}
        self.commonest = int(np.bincount(self.labels).argmax())

    def accuracy(self, answers: Array) -> float:
        """In per cent of the test pictures."""
        return 100 * float(np.mean(answers == self.truth))

    def features(self, pool: int | None = None) -> Array:
        """What the softmax is given, for every picture; `pool` overrides the slider."""
        if self._problem.raw_pixels:
            return experiments.raw_pixels(self.pictures)
        return self.learnt_features(pool)

    def learnt_features(self, pool: int | None = None) -> Array:
        cells = remember_for_all(
            "cells", self.decoder_key, lambda: self.cells(self.decoder, self.pictures)
        )
        return self.pooled(cells, pool)

    def hand_made(self) -> Array:
        return self._described[:, self._columns]

    def cells(self, decoder: LinearDecoder, pictures: Array) -> Array:
        """The pictures' maps, pooled in the smallest cells on offer."""
        maps = pooled_maps(pictures, decoder.filters_, decoder.biases_, self._problem.size.pools[0])
        with kit.heavy_work():
            return kit.gathered(maps, len(pictures), "Convolving and pooling")

    def pooled(self, cells: Array, pool: int | None = None) -> Array:
        factor = (pool or self._problem.pool) // self._problem.size.pools[0]
        return merged_cells(cells, factor).reshape(len(cells), -1)

    def fitted_softmax(self, features: Array) -> tuple[Softmax, Array]:
        """A softmax fitted to the training rows, and its probabilities for the test rows."""
        mu, class_weight = self._problem.mu, self._problem.class_weight
        with kit.progress("Fitting the softmax") as bar:
            softmax = Softmax.fit(features[self.train], self.labels, mu, [bar], class_weight)
        return softmax, softmax.proba(features[self.test])

    def second_stage(self, distance: str) -> tuple[Neighbours, Array, Array]:
        def measure() -> tuple[Neighbours, Array, Array]:
            described = self.hand_made()
            neighbours = Neighbours.fit(described[self.train], self.labels, distance)
            return neighbours, *neighbours.nearest(described[self.test])

        # Each has a name of its own, as Rivals needs them all at once.
        return remember_for_all(f"{distance} neighbours", self._hand_key, measure)

    def examine(self, slot: str, arrived: float, pictures: Array) -> Evidence:
        """The evidence on the pictures of a visitor's second file, which is never shared."""

        def measure() -> Evidence:
            sized = resized(pictures, self._problem.size.side)
            if self._problem.raw_pixels:
                features = experiments.raw_pixels(sized)
            else:
                features = self.pooled(self.cells(self.decoder, sized))
            described = _described(sized)[:, self._columns]
            distances, nearest = self.neighbours.nearest(described)
            joint_proba = self.joint.proba(joined(features, described))
            return Evidence(
                self.softmax.proba(features), joint_proba, distances, self.train[nearest]
            )

        return kit.remember_as(slot, (arrived, self._joint_key, self._problem.distance), measure)

    def thumbnails(self, rows: Array) -> list[str]:
        """Pictures of the album, as data URIs. Never shared: they may be nearest to an upload."""
        key, pictures = (self._problem.origin, rows.tolist()), self._problem.album.pictures
        return kit.remember_as(
            "thumbnails", key, lambda: [sprites.uri(one, "JPEG") for one in pictures[rows]]
        )

    def filter_sheet(self, checkpoint: int = -1) -> str:
        """The filters at a checkpoint of their training, as a data URI."""
        filters, key = self.decoder.history_[checkpoint].filters, (self.decoder_key, checkpoint)
        return remember_for_all("sheet", key, lambda: sprites.uri(sprites.filter_sheet(filters)))

    def _train(self, preview: FitCallback) -> LinearDecoder:
        decoder = self._problem.decoder()
        with kit.heavy_work(), kit.progress("Learning the filters") as bar:
            decoder.set_callbacks(bar, preview).fit(self.pictures[self.train])
        return decoder.set_callbacks()


def _described(pictures: Array) -> Array:
    with kit.heavy_work():
        return kit.gathered(descriptions(pictures), len(pictures), "Measuring colour and texture")


@dataclass
class _Preview(FitCallback):
    """A callback that shows the filters, in an empty place, while they are being learnt."""

    place: Any

    def setup(self, estimator: Any, context: Any) -> None:
        self._due = time.monotonic() + _PREVIEW_SECONDS

    @kit.at_rest
    def on_fit_task_end(self, estimator: LinearDecoder, context: Any) -> None:
        if time.monotonic() >= self._due:
            # As a data URI, it never enters Streamlit's store of media files.
            sheet = sprites.uri(sprites.filter_sheet(estimator.history_[-1].filters))
            self.place.image(sheet, width="stretch", alt="Filters taking shape")
            self._due = time.monotonic() + _PREVIEW_SECONDS

    def teardown(self, estimator: Any, context: Any) -> None:
        self.place.empty()
