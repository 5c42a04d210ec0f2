"""The comparison as one call."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import RegressorMixin, clone
from sklearn.exceptions import ConvergenceWarning

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.base.validation import check_number
from regcore.compare.contender import Contender
from regcore.compare.lineup import LINEUP
from regcore.compare.refitting import table_model
from regcore.compare.scoring import Outcome, Step, score_step, steps_of
from regcore.compare.standings import Standing, standings
from regcore.compare.study import Study
from regcore.data.design import N_FOLDS, Design
from regcore.data.preparing import prepare


def compare_methods(
    frame: pd.DataFrame,
    target: str,
    inputs: Sequence[str] | None = None,
    *,
    methods: Sequence[str] | Mapping[str, Any] | None = None,
    n_folds: int = N_FOLDS,
    seed: int = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Cross-validate every method that suits a table, and plain baselines, on the same folds.

    Encoding, scaling and tuning see only each fold's training rows.

    Parameters
    ----------
    frame, target, inputs
        As in `prepare`.
    methods : list of str, or dict, default=None
        The keys of those to try; by default, all that suit the table. A dict gives each key its
        fixed settings, in place of tuning. It may also give a scikit-learn estimator under a name
        of your own, which gets standardised rows, unless it has ``bounds_X`` in the table's units.
    n_folds : int, default=5
    seed : int, default=0
        Shuffles the rows into folds.
    n_jobs : int, default=None
        As in joblib, which runs the folds.
    options
        Passed on to `prepare`.

    Returns
    -------
    results : DataFrame
        A row for each method, best first. ``error`` is the mean over the folds of the RMS error,
        or of the share misclassified (where a class is rare, of the mean of each class's share:
        see ``balanced`` in `prepare`), and ``sd`` is their spread. A method is ``gap`` ± ``margin``
        behind the first, and ``within_noise`` if that spans zero. ``settings`` did best in the
        tuning, and give ``error_at_settings`` if every fold uses them. ``model`` is refitted with
        them. The other columns are ``method``, ``key``, ``baseline`` and ``failure``.
        ``attrs["notes"]`` tell which rows, columns and methods were left out.

        A model's ``predict(frame)`` gives bare predictions. ``predict_table(frame, level=0.9)``
        adds conformal intervals or calibrated probabilities, and flags rows outside the training
        rows; ``save_predictions(frame, path)`` writes that as CSV. ``importances()``,
        ``effect(input)`` and ``held_out_rows()`` explain it.

    Examples
    --------
    >>> frame = pd.DataFrame({"x": range(40), "side": ["N", "S"] * 20})
    >>> frame["y"] = 2 * frame["x"] + 30 * (frame["side"] == "N")
    >>> results = compare_methods(frame, "y", methods=["mean", "least_squares"])
    >>> results["method"].tolist()
    ['Least squares', 'The mean']
    >>> results["model"][0].predict(pd.DataFrame({"x": [100], "side": ["N"]})).round(6)
    array([230.])
    """
    check_number("n_folds", n_folds, at_least=2, integer=True)
    check_number("seed", seed, at_least=0, integer=True)
    design = prepare(frame, target, inputs, **options)
    lineup = LINEUP if methods is None else list(_chosen(design, methods))
    study = Study.of(design, lineup, n_folds, seed)
    absent = [
        f"{each.name} takes no part. {study.absent[each.key]}"
        for each in lineup
        if each.key in study.absent
    ]
    if not study.contenders or (absent and methods is not None):
        raise InputError(" ".join(absent) or "Name at least one method.")

    # Without `max_nbytes`, joblib would pass a large table through a file.
    with Parallel(n_jobs, max_nbytes=None) as run:
        for last in (False, True):
            steps = [step for step in steps_of(study) if (step[1] == n_folds) == last]
            outcomes = run(delayed(_quietly)(score_step, study, step) for step in steps)
            study.scored.update(zip(steps, outcomes, strict=True))
        table = standings(study, study.scored)
        results = pd.DataFrame(run(delayed(_quietly)(_row, study, each) for each in table))
    results.attrs["notes"] = [*study.design.notes, *absent]
    return results


def _chosen(design: Design, methods: Sequence[str] | Mapping[str, Any]) -> Iterator[Contender]:
    known = {each.key: each for each in LINEUP if design.task in each.tasks}
    keys = [methods] if isinstance(methods, str) else methods
    for key, given in (keys if isinstance(keys, Mapping) else dict.fromkeys(keys)).items():
        if design.classes and isinstance(given, RegressorMixin):
            raise InputError(f"The target holds classes, and {key!r} is not a classifier.")
        if hasattr(given, "fit"):
            scale = getattr(given, "bounds_X", None) is None
            yield Contender(key, key, partial(clone, given), tasks=(design.task,), scale=scale)
        elif key not in known:
            raise InputError(f"For this task the methods are {', '.join(known)}; got {key!r}.")
        else:
            yield known[key] if given is None else replace(known[key], grid=[given], portable=None)


def _quietly(function: Any, study: Study, argument: Step | Standing) -> Outcome | dict[str, Any]:
    """Some of any grid's settings are poor, and their scores already say so."""
    with warnings.catch_warnings():
        for category in (ConvergenceWarning, DegenerateFitWarning):
            warnings.simplefilter("ignore", category)
        return function(study, argument)


def _row(study: Study, standing: Standing) -> dict[str, Any]:
    contender, best, gap, model = standing.contender, standing.best, standing.gap, None
    if best:
        model = table_model(study, contender, best.settings)
        model.fit()
    return {
        "method": contender.name,
        "error": standing.errors.mean() if gap else np.nan,
        "sd": standing.errors.std(ddof=1) if gap else np.nan,
        "gap": gap.mean if gap else np.nan,
        "margin": gap.margin if gap else np.nan,
        "within_noise": standing.within_noise,
        "baseline": contender.baseline,
        "key": contender.key,
        "settings": best and best.settings,
        "error_at_settings": best.error if best else np.nan,
        "model": model,
        "failure": standing.failure,
    }
