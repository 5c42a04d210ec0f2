"""The rows and folds that every method is given, and who takes part."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.linear_model import LinearRegression

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.compare.contender import MAX_ROWS, Contender
from regcore.data.design import N_FOLDS, NUMBER, SERIES, Design
from regcore.data.scores import Gap
from regcore.tables.table import quoted

MAX_CELLS, MAX_INPUTS = 5_000_000, 500
FEWEST_STEPS, _ROWS_PER_FOLD = 60, 3
_ALIKE, _ROUNDING = 0.5, 1e-9


@dataclass(frozen=True, eq=False)
class Study:
    """`absent` says, by key, why a contender that suits the task cannot take these columns."""

    design: Design
    contenders: Mapping[str, Contender]
    absent: Mapping[str, str]
    n_folds: int = N_FOLDS
    seed: int = 0
    remark: str = ""  # on sampling
    scored: dict[Any, Any] = field(default_factory=dict)  # the steps done in this process

    @classmethod
    def of(
        cls, design: Design, lineup: Iterable[Contender] = (), n_folds: int = N_FOLDS, seed: int = 0
    ) -> Self:
        """Raises an `InputError` if the rows cannot answer the question."""
        _check(design, n_folds)
        kept, remark = design.at_most(min(MAX_ROWS, MAX_CELLS // len(design.features))), ""
        if len(kept) < len(design.y):
            which = "the latest" if design.ordered else "a random"
            remark = f"The folds hold {which} {len(kept):,} of the {len(design.y):,} usable rows."
            design = replace(design.take(kept), notes=(*design.notes, remark))
            _check(design, n_folds)
        reasons = [(each, each.why_not(design)) for each in lineup if design.task in each.tasks]
        entered = {each.key: each.entered(design) for each, why in reasons if not why}
        absent = {each.key: why for each, why in reasons if why}
        return cls(design, entered, absent, n_folds, seed, remark)

    @cached_property
    def folds(self) -> list[tuple[Array, Array]]:
        return self.design.folds(self.n_folds, self.seed)

    def gap(self, errors: Array, others: Array) -> Gap:
        """Between two methods' errors on the folds."""
        n_train, n_test = (sum(map(len, part)) for part in zip(*self.folds, strict=True))
        rounding = _ROUNDING * float(self.design.y.std())
        return Gap.between(errors, others, test_to_train=n_test / n_train, rounding=rounding)

    @cached_property
    def neighbours_are_alike(self) -> bool:
        """Whether a row's miss foretells the next row's, as it does in a time series."""
        if self.design.ordered or self.design.groups is not None or self.design.task != NUMBER:
            return False
        first = self.design.split(np.arange(min(len(self.design.y), 5000)))
        misses = first.y - LinearRegression().fit(first.X, first.y).predict(first.X)
        return bool(
            misses.std() > _ROUNDING and misses[1:] @ misses[:-1] > _ALIKE * misses @ misses
        )


def _check(design: Design, n_folds: int) -> None:
    n_rows = len(design.y)
    if design.y.ndim > 1:
        raise InputError("Methods are compared on one target at a time.")
    if design.task == SERIES and n_rows + len(design.inputs) < FEWEST_STEPS:
        raise InputError(
            f"Comparing forecasts needs at least {FEWEST_STEPS} steps with few gaps between them. "
            "Use a longer series, or order it by another column."
        )
    if n_rows < (needed := _ROWS_PER_FOLD * n_folds):
        raise InputError(
            f"{n_folds} folds need at least {needed} usable rows, and these columns have {n_rows}."
        )
    for name, size in design.class_sizes.items():
        if size < n_folds:
            raise InputError(
                f"{n_folds} folds need at least {n_folds} rows of each class, and {quoted(name)} "
                f"has {size}. Add rows, or choose other classes."
            )
    if design.most_folds < n_folds:
        raise InputError(
            f"{n_folds} folds need at least {n_folds} groups, and there are {design.most_folds}."
        )
    if not np.ptp(design.y):
        raise InputError(
            f"{quoted(design.target)} has one value in every usable row, so there is nothing to "
            "predict. Choose another target."
        )
