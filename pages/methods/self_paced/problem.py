"""What the controls describe, and the two fits to it. The script copies the plain functions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.self_paced.declaration import HEAD, PACED, PLAIN
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.data.scaling import standardisation
from regcore.sparse import SelfPacedRegressor, experiments
from regcore.sparse.datasets import Demo
from regcore.sparse.experiments import Score, Settings, Split
from regcore.sparse.scaled_fit import ScaledFit, Standardised

MAX_FITTED, MAX_VALIDATED = 5000, 1000
WRONG_BEYOND = 5.0  # robust sds


@dataclass(frozen=True)
class Problem:
    """`design.y` includes the `planted` outliers. A table's `sound_Y` does not."""

    source: kit.Data
    stage: int  # the one on show, counted from 1
    design: Design
    sound_Y: Array
    planted: Array
    truth: Demo | None = None

    @cached_property
    def settings(self) -> dict[kit.Model, dict]:
        return {PACED: PACED.settings(), PLAIN: experiments.plain(PACED.settings())}

    @cached_property
    def wild(self) -> Array:
        """The places of an upload's `wild_rows`."""
        if not self.source.uploaded:
            return np.zeros(0, int)
        return kit.derived(wild_rows, self.design, MAX_FITTED, WRONG_BEYOND)

    @cached_property
    def fitted_rows(self) -> Array:
        return np.setdiff1d(self.design.at_most(MAX_FITTED), self.wild)

    @cached_property
    def train(self) -> Standardised:
        rows = self.fitted_rows
        return kit.remember(Standardised.of, self.design.X[rows], self.design.y[rows])

    @cached_property
    def splits(self) -> list[Split]:
        if self.truth:
            return [Split(self.train, self.truth.fresh_X, self.truth.fresh_Y)]
        rows = self.design.at_most(MAX_VALIDATED)
        scored, sound = self.design.take(rows), self.sound_Y[rows]
        return kit.remember_at_rest(experiments.folds, scored, kit.n_folds(), sound)

    @property
    def as_in_compare(self) -> bool:
        """Whether Compare can ask the same question. Its RMSE is then the only one shown."""
        return self.source.uploaded and len(self.design.target) == 1

    @property
    def held_out(self) -> str:
        """Where the scores come from."""
        if self.truth:
            return f"on {len(self.truth.fresh_X)} new, clean rows"
        sampled = len(self.design.y) > MAX_VALIDATED
        return f"cross-validated on {MAX_VALIDATED:,} rows" if sampled else "cross-validated"

    @property
    def in_sds(self) -> bool:
        """Whether the targets' units may differ, so that their errors cannot just be averaged."""
        return not self.truth and len(self.design.target) > 1

    @property
    def error_unit(self) -> str:
        target = "y" if self.truth else self.design.target[0]
        return "in target sds" if self.in_sds else f"of {target}"

    @cached_property
    def error_scale(self) -> Array | float:
        return kit.remember(standardisation, self.sound_Y)[1] if self.in_sds else 1.0

    def overall(self, errors: Array) -> float:
        """One figure for errors that are given per target."""
        return float(np.mean(errors / self.error_scale))

    def score(self, predicted: list[Array]) -> Score:
        """An upload's RMSE is the folds' mean, as in Compare. A sample's links show it pooled."""
        return experiments.score(self.splits, predicted, pooled=not self.source.uploaded)

    def row_names(self, places: Array) -> pd.Series | None:
        """From the first column that identifies the rows and takes no part in the fit."""
        used = {*self.design.inputs, *self.design.target}
        for name in self.source.columns.identifiers if self.source.uploaded else ():
            if name not in used:
                return self.source.frame[name].loc[self.design.rows[places] - 1]
        return None


class Fits:
    """The sparse linear models, with and without self-pacing, and what they find."""

    def __init__(self, problem: Problem) -> None:
        design, sources = problem.design, problem.design.encoder.sources
        # The SVR changes only predictions, so the pictures need not wait for it.
        linear = (settings | {"head": "linear"} for settings in problem.settings.values())
        both = self.paced, self.plain = [kit.remember(_fit, problem.train, s) for s in linear]
        self.strengths = np.array([strengths(fit.model.selector_coef_, sources) for fit in both])
        self.kept = kept_columns(self.strengths[0], design.inputs)
        self.expected = self.paced.linear(design.X)
        self.surprises = surprises(design.y, self.expected)
        self.wrong_rows = worst_rows(self.surprises, WRONG_BEYOND)
        self.weights = np.full(len(design.y), np.nan)  # NaN for a row outside the fitted sample
        self.weights[problem.wild] = 0
        self.weights[problem.fitted_rows] = self.paced.model.weights_
        if problem.truth and HEAD.value == "linear":
            predicted = [[fit.linear(problem.truth.fresh_X)] for fit in both]
        else:
            recall = kit.remember if problem.truth else kit.remember_at_rest
            predicted = [*recall(_held_out, problem.splits, *problem.settings.values())]
        self.scores = dict(zip(problem.settings, map(problem.score, predicted), strict=True))


def _fit(train: Standardised, settings: Settings) -> ScaledFit:
    return ScaledFit(kit.fitted(SelfPacedRegressor(**settings), train.X, train.Y), train.units)


def _held_out(splits: list[Split], *both: Settings) -> tuple[list[Array], list[Array]]:
    work = (split.predicted(settings) for settings in both for split in splits)
    predicted = list(kit.track(work, 2 * len(splits), "Scoring"))
    return predicted[: len(splits)], predicted[len(splits) :]


def strengths(coef: np.ndarray, sources: list[str]) -> np.ndarray:
    """|w_j| for each input, from the standardised slopes of the features that come from it."""
    starts = np.sort(np.unique(sources, return_index=True)[1])
    return np.hypot.reduceat(np.linalg.norm(coef, axis=0), starts)


def kept_columns(strength: np.ndarray, inputs: list[str]) -> list[str]:
    """The inputs that have any strength, the strongest first."""
    return [inputs[j] for j in np.argsort(-strength)[: np.count_nonzero(strength)]]


def surprises(Y: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Each cell's miss, in robust standard deviations of its target's misses."""
    misses = np.abs(Y - expected)
    rounding = 1e-12 * np.median(np.abs(Y), axis=0)
    typical = np.median(misses, axis=0) / 0.67449  # the median size of a normal miss, in sds
    # A target that is mostly one value is met exactly in most rows.
    typical = np.where(typical > rounding, typical, misses.mean(axis=0) * np.sqrt(np.pi / 2))
    return misses / np.maximum(typical, rounding + np.finfo(float).tiny)


def wild_rows(design: Any, max_rows: int, beyond: float) -> np.ndarray:
    """The places of rows with a far-out input that their targets do not bear out.

    Such rows bend a fit until they look easy, so they are judged by a fit to the others: it must
    miss them by `beyond` robust sds, and by under half as much if the input had been a usual one.
    """
    X, Y, centre = design.X, design.y, np.median(design.X, axis=0)
    spread = np.median(np.abs(X - centre), axis=0) / 0.67449
    remote = (np.abs(X - centre) > 8 * spread) & (spread > 0)
    suspect = remote.any(axis=1)
    if not 0 < suspect.mean() <= 0.25:
        return np.zeros(0, int)
    rest = design.at_most(max_rows, np.flatnonzero(~suspect))
    fit = SelfPacedRegressor(head="linear", standardize=True).fit(X[rest], Y[rest])
    miss, mended = (surprises(Y, fit.predict(at)) for at in (X, np.where(remote, centre, X)))
    return np.flatnonzero(suspect & ((miss > beyond) & (miss > 2 * mended)).any(axis=1))


def worst_rows(misses: np.ndarray, beyond: float) -> np.ndarray:
    """The places of the rows that miss a target by more than `beyond`, the worst first."""
    worst = misses.max(axis=1)
    return np.argsort(-worst, kind="stable")[: np.sum(worst > beyond)]
