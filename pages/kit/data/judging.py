"""How well fits predict, as cards and in words. Every tie is called by `regcore.data.scores`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import r2_score

from pages.kit.data.dataset import Dataset
from pages.kit.data.fitting import Fit
from pages.kit.data.pickers import n_folds
from pages.kit.display import confusion
from pages.kit.display.readout import Card, Shown, caption, numbers, verdict
from pages.kit.display.text import MISSING, significant
from pages.kit.page.method import Model
from pages.kit.server.identity import serial_number
from pages.kit.server.output import Region, unless_dragged
from pages.kit.server.run import RUN
from pages.kit.server.work import derived, gathered, remember_as
from regcore import InputError
from regcore.base.validation import Array
from regcore.compare import lineup
from regcore.compare.contender import Settings
from regcore.compare.scoring import REFUSALS, Failure, fold_errors
from regcore.compare.study import Study
from regcore.data.design import Design
from regcore.data.scores import Gap, balancing, losses, rms

_MEAN = Model("mean", "The mean", "faint", entry=lineup.MEAN)
_MAJORITY = Model(**vars(confusion.MAJORITY), entry=lineup.MAJORITY)


@dataclass(frozen=True)
class Validation:
    """What a page has cross-validated, so that its script can do the same."""

    design: Design
    settings: Mapping[Model, Settings]
    n_folds: int
    seed: int


def held_out_cards(data: Dataset, fits: Sequence[Fit]) -> list[Card]:
    """`class_cards`; or for a number `error`, and `distance` from the truth or else `r2`."""
    if data.classes:
        return class_cards(data, fits)
    errors = {fit.model: data.units.y_scale * rms(fit.held_out - data.y_test) for fit in fits}
    card = Card("error", "Held-out error", errors, f"RMS, {data.held_out}")
    if data.truth:
        true = data.truth.truth(data.X_test)
        distances = {fit.model: rms(fit.held_out - true) for fit in fits}
        return [card, Card("distance", "Distance from the truth", distances, "RMS")]
    varies = np.ptp(data.y_test) > 0
    r2 = {fit.model: r2_score(data.y_test, fit.held_out) if varies else np.nan for fit in fits}
    return [card, Card("r2", "R²", r2, "held out")]


def class_cards(data: Dataset, fits: Sequence[Fit], rivals: Sequence[Fit] = ()) -> list[Card]:
    """`confusion.cards`, with `rivals` folded away. Only a table's have the baseline and recall."""
    return confusion.cards(
        data.classes,
        {fit.model: data.test.confusion(fit.held_out) for fit in (*fits, *rivals)},
        f"on {data.held_out}",
        balanced=data.train.balanced,
        commonest=_commonest(data) if data.design else None,
        folded=[fit.model for fit in rivals],
    )


def show_confusion(data: Dataset, fits: Sequence[Fit]) -> None:
    """The view of the fits' confusion matrices on the held-out rows."""
    counts = {fit.model: data.test.confusion(fit.held_out) for fit in fits}
    confusion.show(data.classes, counts, f"the {data.held_out}", _commonest(data))


def _commonest(data: Dataset) -> int:
    return int(np.argmax([*data.train.class_sizes.values()]))


def judge(data: Dataset, fits: Sequence[Fit]) -> None:
    """The verdict on the first fit against the best of the others, cross-validated if it can be."""
    ours, *rivals = fits
    actual = data.truth.truth(data.X_test) if data.truth else data.y_test
    classes = bool(data.classes)
    best = min(rivals, key=lambda fit: losses(actual, fit.held_out, classes=classes).mean())
    verdict(held_out_verdict(data, ours, best))
    settings = {fit.model: fit.settings for fit in fits}
    cross_validate(data.design, settings, data.seed, against_best=True)


def held_out_verdict(data: Dataset, one: Fit, other: Fit) -> str:
    """Which fit is better on the held-out rows; nothing if `cross_validate` will say."""
    if data.design and not data.edited and can_validate(data.design, data.seed):
        return ""
    if data.truth:
        true = data.truth.truth(data.X_test)
        predicted = {fit.model: fit.held_out for fit in (one, other)}
        return contest(true, predicted, measure="distance from the truth")
    predicted = {fit.model: fit.held_out for fit in (one, other)}
    said = contest(data.y_test, predicted, classes=bool(data.classes), balanced=data.train.balanced)
    if data.design and not data.classes:
        best = min(rms(each - data.y_test) for each in predicted.values())
        return said if best < rms(data.y.mean() - data.y_test) else _NO_BETTER_THAN_MEAN
    return said


def contest(
    actual: Array,
    predicted: Mapping[Any, Array],
    *,
    measure: str = "held-out error",
    classes: bool = False,
    balanced: bool = False,
) -> str:
    """A sentence on which of two `Who`s predicts these rows better, if either clearly does.

    If `balanced`, each class counts alike.
    """
    weights = balancing(actual) if balanced else 1.0
    each = [losses(actual, values, classes=classes) for values in predicted.values()]
    one, other = (weights * rows.reshape(len(rows), -1).mean(axis=1) for rows in each)
    gap = Gap.between(one, other, rounding=0 if classes else 1e-18 * np.mean(np.square(actual)))
    errors = [rows.mean() if classes else rows.mean() ** 0.5 for rows in (one, other)]
    return outcome(dict(zip(predicted, errors, strict=True)), gap, measure, classes, balanced)


def cross_validate(
    design: Design | None,
    settings: Mapping[Model, Settings],
    seed: int = 0,
    *,
    against_best: bool = False,
) -> None:
    """For an upload, the card `validated` and its verdict, on Compare's folds and row caps.

    Each model is built by its entry, with these settings. The first is compared with the second,
    or if `against_best` with the best of the others.
    """
    if design and RUN.get().upload:
        with Region("validation"):
            _show_validation(design, settings, seed, against_best)


@unless_dragged
def _show_validation(
    design: Design, settings: Mapping[Model, Settings], seed: int, against_best: bool
) -> None:
    if RUN.get().dragging:
        numbers(Card("validated", "Cross-validated error", dict.fromkeys(settings, _WAITING)))
        return
    reasons = (model.entry.why_not(design) for model in settings if model.entry)
    if why_not := next(filter(None, reasons), ""):
        caption(f"There is no cross-validated error. {why_not}")
        return
    try:
        study = derived(Study.of, design, (), n_folds(), seed)
        errors = {model: _errors(study, model, chosen) for model, chosen in settings.items()}
        blind = _errors(study, _MAJORITY if design.classes else _MEAN, {})
    except REFUSALS as refusal:
        caption(f"There is no cross-validated error. {Failure.of(refusal).cause}")
        return
    RUN.get().record.validation = Validation(design, settings, study.n_folds, seed)
    classes, means = bool(design.classes), {model: each.mean() for model, each in errors.items()}
    shown = {m: Shown(100 * e, f"{significant(100 * e)}%") for m, e in means.items() if classes}
    folds = "other folds than Compare's" if seed else f"Compare's {study.n_folds} folds"
    remark = (
        f"{'balanced' if design.balanced else 'misclassified' if classes else 'RMS'}, on {folds}"
    )
    numbers(Card("validated", "Cross-validated error", shown or means, remark))
    ours, *rivals = errors
    pair = ours, min(rivals, key=means.__getitem__) if against_best else rivals[0]
    gap = study.gap(*(errors[model] for model in pair))
    both = {model: means[model] for model in pair}
    said = outcome(both, gap, "cross-validated error", classes, design.balanced)
    if min(both.values()) >= blind.mean():
        said = _NO_BETTER_THAN_MAJORITY if classes else _NO_BETTER_THAN_MEAN
    verdict(said)
    caption(describe_folds(study), _about_caps(study, list(settings)))


def describe_folds(study: Study) -> str:
    """How the rows are divided."""
    design, count = study.design, study.n_folds
    if design.ordered:
        time = design.arguments["time"]
        order = "their order" if time is True else f"order of {time}"
        return (
            f"{len(design.y):,} rows stay in {order}. The later half is tested in {count} "
            "stretches, each by a fit to what came before."
        )
    group = design.arguments["group"]
    together = f", keeping those of each {group} together" if group else ""
    return f"{len(design.y):,} rows are shuffled into {count} folds{together}."


_FAR_APART = 2  # a ratio of errors that no reader would call a tie
_WAITING = Shown(np.nan, MISSING)
_NO_BETTER_THAN_MEAN = "Neither fit beats ignoring the inputs and predicting the mean."
_NO_BETTER_THAN_MAJORITY = "Neither fit beats always answering with the commonest class."


def can_validate(design: Design, seed: int = 0) -> bool:
    """Whether it is an upload with enough rows for `cross_validate`."""
    try:
        return bool(RUN.get().upload and derived(Study.of, design, (), n_folds(), seed))
    except InputError:
        return False


def _errors(study: Study, model: Model, settings: Settings) -> Array:
    assert model.entry
    each, label = fold_errors(study, model.entry, settings), f"Cross-validating {model.name}"
    return remember_as(
        f"validation of {model.key}",
        (serial_number(study), settings),
        lambda: gathered(each, study.n_folds, label),
    )


def _about_caps(study: Study, models: Sequence[Model]) -> str:
    most = max(len(train) for train, _ in study.folds)
    caps = {model.name: model.entry.max_rows for model in models if model.entry}
    capped = "; ".join(f"{cap:,} rows for {name}" for name, cap in caps.items() if cap < most)
    return f"{study.remark} A fold trains on at most {capped}." if capped else study.remark


def outcome(
    errors: Mapping[Any, float],
    gap: Gap,
    measure: str,
    classes: bool = False,
    balanced: bool = False,
) -> str:
    """A sentence on two `Who`s' errors, and the `gap` between them."""
    one, other = errors
    if not np.isfinite(gap.mean):
        return ""
    better, worse = sorted(errors, key=errors.__getitem__)
    # Two errors that are both lost in rounding have any ratio, and lie far within their margin.
    far_apart = errors[worse] > _FAR_APART * errors[better] and 10 * abs(gap.mean) > gap.margin
    if gap.tie and far_apart and not classes:
        return (
            f"{worse.name} has far more {measure} than {better.name}, but the gap is too uneven "
            "to rule out chance."
        )
    if gap.tie:
        return f"{one.name} and {other.name} tie: the gap in {measure} could be chance."
    winner, loser = (one, other) if gap.mean < 0 else (other, one)
    if classes:
        # From the figures as the cards round them.
        points = round(100 - 100 * errors[winner], 1) - round(100 - 100 * errors[loser], 1)
        if balanced:
            return f"{winner.name} leads {loser.name} in balanced accuracy, by {points:.1f} points."
        return f"{winner.name} is more accurate than {loser.name}, by {points:.1f} points."
    gain = min(1 - errors[winner] / errors[loser], 0.99)
    return f"{winner.name} won at these settings, with {max(gain, 0.01):.0%} less {measure}."
