"""What the controls describe, and the two fits to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from pages import kit
from regcore.base.validation import Array
from regcore.sparse import SelfPacedRegressor, experiments
from regcore.sparse.datasets import Demo
from regcore.sparse.design import Design, at_most
from regcore.sparse.experiments import Score, Settings, Split
from regcore.sparse.scaled_fit import WRONG_BEYOND, ScaledFit, Standardised, surprises

METHOD, PLAIN = "Self-paced", "Plain fit"
MAX_FITTED, MAX_VALIDATED = 5000, 1000


@dataclass(frozen=True)
class Problem:
    """`design.Y` includes the `planted` outliers, and `sound_Y` does not."""

    design: Design
    sound_Y: Array
    planted: Array
    truth: Demo | None
    settings: dict[str, Any]
    stage: int  # the one on show, counted from 1

    @cached_property
    def fitted_rows(self) -> Array:
        return at_most(len(self.design.X), MAX_FITTED)

    @cached_property
    def train(self) -> Standardised:
        return Standardised.of(self.design.X[self.fitted_rows], self.design.Y[self.fitted_rows])

    @cached_property
    def splits(self) -> list[Split]:
        if self.truth:
            return [Split(self.train, self.truth.fresh_X, self.truth.fresh_Y)]
        rows = at_most(len(self.design.X), MAX_VALIDATED)
        return experiments.folds(self.design.X[rows], self.design.Y[rows], self.sound_Y[rows])

    @property
    def held_out(self) -> str:
        """Where the scores come from."""
        if self.truth:
            return f"{len(self.truth.fresh_X)} new, sound rows"
        sampled = len(self.design.X) > MAX_VALIDATED
        return "cross-validated" + f" on {MAX_VALIDATED:,} rows" * sampled

    @property
    def in_sds(self) -> bool:
        """Whether the targets' units may differ, so that their errors cannot just be averaged."""
        return not self.truth and len(self.design.targets) > 1

    @property
    def error_unit(self) -> str:
        return (
            "in target sds"
            if self.in_sds
            else f"of {'y' if self.truth else self.design.targets[0]}"
        )

    def overall(self, errors: Array) -> float:
        """One figure for errors that are given per target."""
        return float(np.mean(errors / self._sound_sd if self.in_sds else errors))

    @cached_property
    def _sound_sd(self) -> Array:
        return np.where(np.ptp(self.sound_Y, axis=0) > 0, self.sound_Y.std(axis=0), 1.0)


@dataclass(frozen=True)
class Fits:
    """The sparse linear models, with and without self-pacing."""

    problem: Problem
    paced: ScaledFit
    plain: ScaledFit

    @classmethod
    def of(cls, problem: Problem) -> Self:
        # The SVR changes only predictions, so the pictures need not wait for it.
        linear = {**problem.settings, "head": "linear"}
        paced = kit.remember(fitted, problem.train, linear)
        return cls(problem, paced, kit.remember(fitted, problem.train, experiments.plain(linear)))

    @property
    def converged(self) -> bool:
        stages = [*self.paced.model.history_, *self.plain.model.history_]
        return all(stage.converged for stage in stages)

    @cached_property
    def expected(self) -> Array:
        return self.paced.linear(self.problem.design.X)

    @cached_property
    def surprises(self) -> Array:
        return surprises(self.problem.design.Y, self.expected)

    @cached_property
    def wrong_rows(self) -> Array:
        """The rows that look wrong, worst first."""
        worst = self.surprises.max(axis=1)
        return np.argsort(-worst, kind="stable")[: np.sum(worst > WRONG_BEYOND)]

    @cached_property
    def weights(self) -> Array:
        """Each row's final weight; NaN for a row outside the fitted sample."""
        weights = np.full(len(self.problem.design.X), np.nan)
        weights[self.problem.fitted_rows] = self.paced.model.weights_
        return weights

    @cached_property
    def scores(self) -> tuple[Score, Score]:
        """Held-out scores of the self-paced and the plain fit."""
        problem = self.problem
        if problem.truth and problem.settings["head"] == "linear":
            ours, theirs = (
                experiments.score(problem.splits, [fit.linear(problem.truth.fresh_X)])
                for fit in (self.paced, self.plain)
            )
            return ours, theirs
        recall = kit.remember if problem.truth else kit.remember_at_rest
        return recall(_both_scores, problem.splits, problem.settings)

    def strengths(self, coef: Array) -> Array:
        """|w_j| for each of the design's inputs, of standardised slopes."""
        return self.problem.design.by_column(np.linalg.norm(coef, axis=0))

    @cached_property
    def final_strengths(self) -> tuple[Array, Array]:
        """Of the self-paced and the plain fit."""
        ours, theirs = (
            self.strengths(fit.model.selector_coef_) for fit in (self.paced, self.plain)
        )
        return ours, theirs

    @cached_property
    def kept(self) -> list[str]:
        """The columns that self-pacing keeps, strongest first."""
        ours, inputs = self.final_strengths[0], self.problem.design.inputs
        return [inputs[j] for j in np.argsort(-ours)[: np.count_nonzero(ours)]]


def fitted(train: Standardised, settings: Settings) -> ScaledFit:
    """One fit, with a progress bar if it is slow."""
    with kit.progress("Fitting") as bar:
        return train.fit(SelfPacedRegressor(**settings).set_callbacks(bar))


def _both_scores(splits: list[Split], settings: Settings) -> tuple[Score, Score]:
    both, n = (settings, experiments.plain(settings)), len(splits)
    work = (split.predicted(each) for each in both for split in splits)
    predicted = list(kit.track(work, 2 * n, "Scoring"))
    return experiments.score(splits, predicted[:n]), experiments.score(splits, predicted[n:])
