"""The scores so far: who leads, and who is too close to tell apart."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regcore.base.validation import Array
from regcore.compare.contender import Contender
from regcore.compare.scoring import Best, Failure, FoldScore, Outcome, Step
from regcore.compare.study import Study
from regcore.data.scores import Gap

_LOST = Failure("Its process ended abruptly, perhaps for want of memory.")


@dataclass(frozen=True)
class Standing:
    """One contender's results. With every fold scored, it is `gap` behind the leader."""

    contender: Contender
    scores: dict[int, FoldScore]  # by fold
    best: Best | None = None
    failure: str = ""
    gap: Gap | None = None

    @property
    def errors(self) -> Array:
        return np.array([score.error for score in self.scores.values()])

    @property
    def complete(self) -> bool:
        return self.gap is not None

    @property
    def within_noise(self) -> bool:
        return self.gap is not None and self.gap.tie

    @property
    def fit_seconds(self) -> float:
        return float(np.mean([score.fit_seconds for score in self.scores.values()]))


def standings(study: Study, results: Mapping[Step, Outcome | None]) -> list[Standing]:
    """Every contender: the complete ones from best to worst, then the rest. None is a lost step."""
    found = []
    for contender in study.contenders.values():
        own = {fold: got or _LOST for (key, fold), got in results.items() if key == contender.key}
        scores = {fold: got for fold, got in sorted(own.items()) if isinstance(got, FoldScore)}
        best = next((got for got in own.values() if isinstance(got, Best)), None)
        causes = (got.cause for got in own.values() if isinstance(got, Failure))
        found.append(Standing(contender, scores, best, next(causes, "")))
    whole = [standing for standing in found if len(standing.scores) == study.n_folds]
    whole.sort(key=lambda standing: standing.errors.mean())
    ranked = [replace(s, gap=study.gap(s.errors, whole[0].errors)) for s in whole]
    return ranked + [standing for standing in found if len(standing.scores) < study.n_folds]


def score_table(study: Study, table: list[Standing]) -> pd.DataFrame:
    """One row for each method and fold that has a score, and one for each failure."""
    measure, unit = study.design.measure, 1
    if study.design.classes:
        measure, unit = f"{measure} (%)", 100
    rows: list[dict[str, object]] = []
    for standing in table:
        who = {"target": study.design.target, "method": standing.contender.name}
        rows += [
            {
                **who,
                "fold": fold + 1,
                measure: unit * score.error,
                "training rows": score.n_train,
                "test rows": score.n_test,
                "fit (s)": round(score.fit_seconds, 5),
                "tuning (s)": round(score.tuning_seconds, 5),
                "settings": ", ".join(f"{name}={value}" for name, value in score.settings.items()),
            }
            for fold, score in standing.scores.items()
        ]
        if standing.failure:
            rows.append({**who, "failure": standing.failure})
    return pd.DataFrame(rows).convert_dtypes()
