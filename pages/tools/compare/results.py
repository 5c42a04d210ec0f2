"""The scores in words and in a table, and the small print."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.controls.parameters import Parameter
from pages.kit.data.judging import describe_folds
from pages.kit.display import confusion
from pages.tools.compare import picture
from pages.tools.compare.entries import OWNERS, absentees
from regcore.compare.contender import Contender, Settings
from regcore.compare.lineup import BLIND
from regcore.compare.scoring import INNER_FOLDS
from regcore.compare.seasonal_naive import naive_errors
from regcore.compare.standings import Standing, score_table
from regcore.compare.study import Study
from regcore.data.design import SERIES

# For the arguments that no slider stands for
_SYMBOLS = {"gamma": "γ", "alpha": "λ", "max_leaf_nodes": "leaves", "ratio": "error ratio"}
_MEANINGS = {
    "C": "the cost of an error",
    "γ": "the kernel's narrowness",
    "α": "a lasso penalty",
    "β": "a rank penalty",
    "λ": "a penalty on the coefficients",
    "SVM": "a support vector machine",
    "SVR": "support vector regression",
}
_WORDS = {"rbf": "Gaussian", "svr": "SVR"}
_USE_THE_CYCLE = "The Seasonal forecaster, on the page Traffic prediction, builds on that cycle."


def show_outcome(study: Study, table: list[Standing]) -> None:
    """Cautions, the sentence that reads the scores out, and their picture."""
    with st.container():
        if study.neighbours_are_alike:
            kit.notice(
                "Neighbouring rows miss alike, as in a time series. If they are one, shuffling "
                "flatters the flexible methods: set “The rows are” to their order.",
                "caution",
            )
        for standing in table:
            if standing.failure:
                name = standing.contender.name
                kit.notice(f"{name} could not be scored. {standing.failure}", "caution")
        if table[0].complete:
            kit.verdict(*_against_the_cycle(study, table))
    kit.caption(*study.design.notes)
    if any(standing.scores for standing in table):
        design = study.design
        measure = _measure(study) if design.classes else f"RMS error of {design.target}"
        picture.show(table, measure, _unit(study))


def show_details(study: Study, table: list[Standing], active: bool) -> None:
    """The line-up, or once there are scores the table of them; then who is absent."""
    started = active or any(standing.scores for standing in table)
    rows = [(_scores_row if started else _lineup_row)(study, standing) for standing in table]
    st.table(pd.DataFrame(rows).fillna(""), border="horizontal", hide_index=True)
    used = {word.strip("*,") for row in rows for cell in row.values() for word in cell.split()}
    kit.caption(*(f"{word} is {meaning}." for word, meaning in _MEANINGS.items() if word in used))
    if started:
        kit.caption(
            "“Behind the best” is the mean difference on the same folds, with a 95% interval that "
            "is widened because folds share training rows (Nadeau and Bengio's correction). If it "
            "includes 0, the difference is within noise. Each fold chooses its own settings. “At "
            "those” uses the best settings in every fold, as a method's own page does, which "
            "flatters it a little. Times are the processor's."
        )
    if any(standing.scores for standing in table):
        kit.download_table("comparison", "Scores as CSV", lambda: score_table(study, table))
    with st.expander("Why the other methods are not here", expanded=not started):
        reasons = absentees(study).items()
        items = (f"<li><b>{title}.</b> {escape(why)}</li>" for title, why in reasons)
        st.html(f"<ul>{''.join(items)}</ul>")


def show_protocol(study: Study) -> None:
    """How the rows are used."""
    kit.caption(
        describe_folds(study),
        "The balanced error is the share of each class that is missed, averaged over the classes."
        if study.design.balanced
        else "",
        f"Encoding, scaling and tuning ({INNER_FOLDS} inner folds) see only each fold's training "
        "rows.",
    )


def show_confusion(study: Study, table: list[Standing]) -> None:
    """For classes, which ones the leader takes for which, over all the folds."""
    if study.design.classes and (leader := table[0]).complete:
        counts = np.sum([score.confusion for score in leader.scores.values()], axis=0)
        who = kit.Who("best", leader.contender.name, "method")
        confusion.show(study.design.classes, {who: counts}, "the rows, each held out in turn")


def _measure(study: Study) -> str:
    return f"% {study.design.measure}" if study.design.classes else study.design.measure


def _unit(study: Study) -> float:
    return 100 if study.design.classes else 1


def _against_the_cycle(study: Study, table: list[Standing]) -> list[str]:
    """The verdict. No entry of a series sees a whole long cycle, so repeating one may beat them."""
    verdict, best = _verdict(study, table), table[0]
    if study.design.task != SERIES or not (naives := kit.derived(naive_errors, study)):
        return [verdict]
    period, errors = min(naives.items(), key=lambda each: each[1].mean())
    naive = f"Seasonal naive, the value {period:,} steps earlier,"
    theirs, ours = kit.significant(errors.mean()), kit.significant(best.errors.mean())
    if errors.mean() < best.errors.mean():
        beaten = f"{theirs} on the same folds, against {ours} for {best.contender.name}"
        return [f"{naive} beats every entry below: {beaten}.", _USE_THE_CYCLE]
    tie = ", which is within noise" if study.gap(errors, best.errors).tie else ""
    return [verdict, f"{naive} scores {theirs} on the same folds{tie}."]


def _verdict(study: Study, table: list[Standing]) -> str:
    best, *others = (standing for standing in table if standing.complete)
    so_far = "" if all(s.complete or s.failure for s in table) else " so far"
    error = kit.significant(_unit(study) * best.errors.mean()) + (
        "%" if study.design.classes else ""
    )
    measure = "balanced error" if study.design.balanced else "error"
    lead = f"{best.contender.name} has the lowest {measure}{so_far}, {error}."
    close = [standing.contender for standing in others if standing.within_noise]
    if not others:
        return lead
    if not so_far and any(entry.key in BLIND for entry in [best.contender, *close]):
        return f"{lead} Nothing does clearly better than ignoring the inputs."
    if not close:
        return f"{lead} Its lead over every other is beyond noise."
    if len(close) > 3:
        plain = [entry.name for entry in close if entry.baseline]
        among = f", among them the baseline {plain[0]}" if plain else ""
        return f"{lead} But {len(close)} others are within noise of it{among}."
    *first, last = (entry.name for entry in close)
    names = f"{', '.join(first)} and {last} are" if first else f"{last} is"
    return f"{lead} {names} within noise of it: these rows cannot tell them apart."


def _lineup_row(study: Study, standing: Standing) -> dict[str, str]:
    entry = standing.contender
    tuned = ", ".join(_symbol(entry, name) for name in _own_choices(entry))
    return {
        "Method": _name(entry),
        "Tuned": f"{tuned} ({len(entry.candidates)} settings)" if tuned else "nothing",
        "Trains on at most": f"{entry.max_rows:,} rows",
    }


def _scores_row(study: Study, standing: Standing) -> dict[str, str]:
    entry, gap, best, unit = standing.contender, standing.gap, standing.best, _unit(study)
    most, errors = max(len(train) for train, _ in study.folds), unit * standing.errors
    score, behind = f"{len(errors)} of {study.n_folds} folds", ""
    if gap:
        score = kit.estimate(errors.mean(), errors.std(ddof=1))
        behind = kit.estimate(unit * gap.mean, unit * gap.margin)
        behind = f"{behind}, within noise" if gap.tie else behind
    return {
        "Method": _name(entry),
        f"{_measure(study)} ± sd": ("failed" if standing.failure and not gap else score),
        "Behind the best": "**best**" if gap and not gap.mean else behind,
        "One fit": f"{kit.significant(1000 * standing.fit_seconds, 2)} ms" if gap else "",
        "Training rows": f"{entry.max_rows:,}, its cap" if entry.max_rows < most else f"{most:,}",
        "Best settings": _written(entry, best.settings) if best else "",
        "At those": kit.significant(unit * best.error) if best else "",
    }


def _name(entry: Contender) -> str:
    return f"{entry.name} (baseline)" if entry.baseline else f"**{entry.name}**"


def _own_choices(entry: Contender) -> list[str]:
    """The tuned arguments, less any that merely repeats an earlier one."""
    columns = {name: tuple(each.get(name) for each in entry.candidates) for name in entry.tuned}
    return sorted({values: name for name, values in reversed(columns.items())}.values())


def _control(entry: Contender, argument: str) -> Parameter | None:
    parameters = OWNERS[entry.key][1].parameters if entry.key in OWNERS else ()
    return next((each for each in parameters if each.name == argument), None)


def _symbol(entry: Contender, argument: str) -> str:
    """What the method's own page calls it. A word loses its capital, and a letter keeps it."""
    control = _control(entry, argument)
    symbol = control.symbol if control else _SYMBOLS.get(argument, argument)
    return symbol.lower() if len(symbol) > 1 else symbol


def _written(entry: Contender, settings: Settings) -> str:
    def one(name: str) -> str:
        value, control = settings[name], _control(entry, name)
        if isinstance(value, str):
            return _WORDS.get(value, value)
        percent = isinstance(control, kit.Slider) and control.percent
        return f"{_symbol(entry, name)} {value:{'.0%' if percent else 'g'}}"

    return ", ".join(one(name) for name in _own_choices(entry) if name in settings)
