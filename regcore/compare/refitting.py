"""Any contender, at chosen settings, as a model of the whole table."""

from functools import partial

from regcore.answer.fitted import Fitted
from regcore.answer.table_model import TableModel
from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.compare.contender import Contender, Settings
from regcore.compare.scoring import REFUSALS, Failure
from regcore.compare.study import Study
from regcore.data.design import Design


def table_model(study: Study, contender: Contender, settings: Settings) -> TableModel:
    """It is judged on the study's folds, and keeps the contender's cap on training rows."""
    return TableModel(study.design, study.folds, partial(_fit, study.design, contender, settings))


def _fit(design: Design, contender: Contender, settings: Settings, places: Array) -> Fitted:
    rows = design.split(places, places[:0], scale=contender.scale, max_rows=contender.max_rows)
    try:
        return Fitted(contender.build(**settings).fit(rows.X, rows.y), rows)
    except REFUSALS as error:
        raise InputError(Failure.of(error).cause) from error
