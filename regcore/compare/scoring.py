"""One method on one fold: tuned and fitted on the training rows, scored on the others."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.compare.contender import Contender, Settings
from regcore.compare.study import Study
from regcore.data.design import Design, Split

INNER_FOLDS = 3
REFUSALS = (ValueError, ArithmeticError)

# A contender's key, and a fold. The step after the last fold tries its best settings on them all.
Step = tuple[str, int]


@dataclass(frozen=True)
class FoldScore:
    """`error` is as `Split.error` gives it. Times are the processor's."""

    error: float
    settings: Settings
    inner_errors: tuple[float, ...]  # of each of the grid's settings; infinite where a fit failed
    n_train: int
    n_test: int
    fit_seconds: float
    tuning_seconds: float
    confusion: tuple[tuple[int, ...], ...] = ()  # of classes, as `Design.confusion` gives it


@dataclass(frozen=True)
class Best:
    """The settings that did best in the tuning, and their mean error when every fold uses them."""

    settings: Settings
    error: float


@dataclass(frozen=True)
class Failure:
    """Why a step has no score."""

    cause: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        reason = str(error).partition("\n")[0]
        return cls(reason if isinstance(error, InputError) else f"Its solver gave up: {reason}")


Outcome = FoldScore | Best | Failure


def steps_of(study: Study) -> list[Step]:
    """All the work, method by method, so that stopping early leaves whole methods."""
    return [(key, fold) for key in study.contenders for fold in range(study.n_folds + 1)]


def score_step(study: Study, step: Step) -> Outcome:
    """Do one of `steps_of(study)`."""
    if step not in study.scored:
        contender, fold = study.contenders[step[0]], step[1]
        try:
            study.scored[step] = (
                _best(study, contender) if fold == study.n_folds else _score(study, contender, fold)
            )
        except REFUSALS as error:
            study.scored[step] = Failure.of(error)
    return study.scored[step]


def fold_errors(study: Study, contender: Contender, settings: Settings) -> Iterator[float]:
    """The error on each fold at fixed settings. A method's page shows the mean of these."""
    for fold in study.folds:
        yield _error(contender, settings, _split(study.design, contender, *fold))


def best_settings(contender: Contender, scores: Iterable[FoldScore]) -> Settings:
    """Those that did best in the tuning, over all folds."""
    inner = np.mean([score.inner_errors for score in scores], axis=0)
    return contender.candidates[int(np.argmin(inner))]


def _score(study: Study, contender: Contender, fold: int) -> FoldScore:
    began, split = time.process_time(), _split(study.design, contender, *study.folds[fold])
    inner = [0.0] if len(contender.candidates) == 1 else _validated(contender, split.train)
    # If every setting failed, the first is tried on all the rows and gives its own reason.
    settings = contender.candidates[int(np.argmin(inner))]
    tuned = time.process_time()
    model = contender.build(**settings).fit(split.X, split.y)
    times = time.process_time() - tuned, tuned - began
    sizes = len(split.y), len(split.y_test)
    predicted = model.predict(split.X_test)
    counts = tuple(map(tuple, split.test.confusion(predicted))) if study.design.classes else ()
    return FoldScore(split.error_of(predicted), settings, tuple(inner), *sizes, *times, counts)


def _best(study: Study, contender: Contender) -> Best | Failure:
    outcomes = [score_step(study, (contender.key, fold)) for fold in range(study.n_folds)]
    scores = [outcome for outcome in outcomes if isinstance(outcome, FoldScore)]
    if len(scores) < len(outcomes):
        return next(outcome for outcome in outcomes if isinstance(outcome, Failure))
    settings = best_settings(contender, scores)
    if contender.portable:
        settings = contender.portable(study.design, settings)
    errors = [
        score.error
        if score.settings == settings
        else _error(contender, settings, _split(study.design, contender, *fold))
        for score, fold in zip(scores, study.folds, strict=True)
    ]
    return Best(settings, float(np.mean(errors)))


def _validated(contender: Contender, rows: Design) -> list[float]:
    errors = []
    for fold in rows.folds(INNER_FOLDS):
        split = rows.split(*fold, scale=contender.scale)
        errors.append([_error_or_infinity(contender, each, split) for each in contender.candidates])
    return np.mean(errors, axis=0).tolist()


def _split(design: Design, contender: Contender, train: Array, test: Array) -> Split:
    """Its cap is on training rows alone, so that every method is tested on the same ones."""
    return design.split(design.at_most(contender.max_rows, train), test, scale=contender.scale)


def _error(contender: Contender, settings: Settings, split: Split) -> float:
    return split.error(contender.build(**settings).fit(split.X, split.y))


def _error_or_infinity(contender: Contender, settings: Settings, split: Split) -> float:
    try:
        return _error(contender, settings, split)
    except REFUSALS:
        return np.inf
