"""The scores in words and in a table, and the small print."""

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.page.menu import method_of
from pages.tools.compare import picture
from regcore.compare.lineup import BLIND, Settings, absentees
from regcore.compare.scoring import INNER_FOLDS
from regcore.compare.standings import Standing, score_table
from regcore.compare.study import CLASSES, SERIES, Study

_SYMBOLS = {
    "C": "C",
    "gamma": "γ",
    "alpha": "ridge",
    "alpha_ratio": "α",
    "beta": "β",
    "max_rank": "rank",
    "ratio": "error ratio",
    "final_share": "share admitted",
    "max_leaf_nodes": "leaves",
}
_WORDS = {"rbf": "RBF", "svr": "SVR", "linear": "linear"}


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
            kit.verdict(_verdict(study, table))
    if any(standing.scores for standing in table):
        classes = study.question.task == CLASSES
        picture.show(
            table, "% misclassified" if classes else f"RMS error of {study.question.target}"
        )


def show_details(study: Study, table: list[Standing], active: bool) -> None:
    """The line-up, or once there are scores the table of them; then who is absent."""
    started = active or any(standing.scores for standing in table)
    rows = [(_scores_row if started else _lineup_row)(study, standing) for standing in table]
    st.table(pd.DataFrame(rows).fillna(""), border="horizontal", hide_index=True)
    if started:
        kit.caption(
            "“Behind the best” is the mean difference on the same folds, with a 95% interval that "
            "is widened because folds share training rows (Nadeau and Bengio's correction). If it "
            "includes 0, the difference is within noise. Times are the processor's."
        )
    if any(standing.scores for standing in table):
        kit.download_table("comparison", "Scores as CSV", lambda: score_table(study, table))
    with st.expander("Why the other methods are not here", expanded=not started):
        reasons = absentees(study).items()
        st.markdown("\n".join(f"- **{method_of(stem).title}.** {why}" for stem, why in reasons))


def show_protocol(study: Study) -> None:
    """How the rows are used."""
    n_rows, n_folds = len(study.y), study.question.n_folds
    split = f"{n_rows:,} rows are shuffled into {n_folds} folds."
    if study.ordered:
        what = "one-step forecasts" if study.question.task == SERIES else "rows"
        split = (
            f"{n_rows:,} {what} stay in order. The later half is tested in {n_folds} stretches, "
            "each by a fit to what came before it."
        )
    inside = f"Scaling and tuning ({INNER_FOLDS} inner folds) see only each fold's training rows."
    kit.caption(" ".join([split, inside, *study.remarks]))


def _verdict(study: Study, table: list[Standing]) -> str:
    best, *others = (standing for standing in table if standing.complete)
    so_far = " so far" * any(not (s.complete or s.failure) for s in table)
    error = kit.significant(best.errors.mean()) + "%" * (study.question.task == CLASSES)
    lead = f"{best.contender.name} has the lowest error{so_far}, {error}."
    close = [standing.contender for standing in others if standing.within_noise]
    if not others:
        return lead
    if not so_far and BLIND in [best.contender.key, *(entry.key for entry in close)]:
        return f"{lead} Nothing does clearly better than ignoring the inputs."
    if not close:
        return f"{lead} Its lead over every other is beyond noise."
    if len(close) > 3:
        plain = [entry.name for entry in close if not entry.method]
        among = f", among them the baseline {plain[0]}" if plain else ""
        return f"{lead} But {len(close)} others are within noise of it{among}."
    *first, last = (entry.name for entry in close)
    names = f"{', '.join(first)} and {last} are" if first else f"{last} is"
    return f"{lead} {names} within noise of it: these rows cannot tell them apart."


def _lineup_row(study: Study, standing: Standing) -> dict[str, str]:
    entry = standing.contender
    names = dict.fromkeys(name for settings in entry.grid for name in settings)
    varied = [n for n in names if len({settings.get(n) for settings in entry.grid}) > 1]
    tuned = ", ".join(_SYMBOLS.get(name, name) for name in varied)
    return {
        "Method": _name(standing),
        "Tuned": f"{tuned} ({len(entry.grid)} settings)" if varied else "nothing",
        "Trains on at most": f"{entry.max_rows:,} rows",
    }


def _scores_row(study: Study, standing: Standing) -> dict[str, str]:
    measure = "% misclassified" if study.question.task == CLASSES else "RMS error"
    cap, most = standing.contender.max_rows, max(len(train) for train, _ in study.folds)
    state = f"{len(standing.scores)} of {study.question.n_folds} folds"
    row = {
        "Method": _name(standing),
        f"{measure} ± sd": "failed" if standing.failure else state,
        "Behind the best": "",
        "One fit": "",
        "Training rows": f"{cap:,}, its cap" if cap < most else f"{most:,}",
        "Best settings": "",
    }
    if standing.gap is not None:
        errors = standing.errors
        behind = f"{kit.estimate(standing.gap, standing.margin)}"
        row |= {
            f"{measure} ± sd": kit.estimate(errors.mean(), errors.std(ddof=1)),
            "Behind the best": behind + ", within noise" * standing.within_noise,
            "One fit": f"{kit.significant(1000 * standing.fit_seconds, 2)} ms",
            "Best settings": _written(standing.settings),
        }
        if not standing.gap:
            row["Behind the best"] = "**best**"
    return row


def _name(standing: Standing) -> str:
    name = standing.contender.name
    return f"**{name}**" if standing.contender.method else f"{name} (baseline)"


def _written(settings: Settings) -> str:
    return ", ".join(
        _WORDS[value] if isinstance(value, str) else f"{_SYMBOLS.get(name, name)} {value:g}"
        for name, value in settings.items()
    )
