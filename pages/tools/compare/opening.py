"""From a contender's settings to the controls of its own page."""

from typing import Any

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data.uploads import TABLE, Upload, keep
from pages.kit.page.handover import open_page
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from pages.tools.compare.controls import tables_seen
from regcore.base.paths import SAMPLE_DATA
from regcore.compare.lineup import EPSILON, LABEL_EPSILON
from regcore.compare.models import assumed_errors
from regcore.compare.standings import Standing
from regcore.compare.study import CLASSES, SERIES, Study
from regcore.sparse.design import candidate_inputs
from regcore.tensors.shapes import squarest

Controls = dict[str, Any]

# The pages that offer a sample themselves, with any choice of its columns
_OFFERED = {
    "penguins": ("total_least_squares", "lagrangian_svr", "svm_duality", "twin_svm"),
    "concrete": ("lagrangian_svr", "svm_duality"),
    "sunspots": (),
}


def show_buttons(source: kit.Data, study: Study, table: list[Standing]) -> None:
    """A button for each method that has been scored, the best first."""
    ready = [standing for standing in table if standing.complete and standing.contender.method]
    if not ready:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="rl-open"):
        st.markdown("**Open at its best settings:**", width="content")
        for standing in ready:
            _button(source, study, standing, first=standing is ready[0])
    cautions = []
    if any(standing.contender.method == "total_least_squares" for standing in ready):
        cautions.append(
            "Total least squares opens with the errors that predict best. For the true slopes, "
            "type in your real ones."
        )
    if study.ordered and study.question.task != SERIES:
        cautions.append("These pages hold out rows at random, which can flatter timed rows.")
    if cautions:
        kit.caption(" ".join(cautions))


def _button(source: kit.Data, study: Study, standing: Standing, *, first: bool) -> None:
    """A page that lacks the sample gets it as a file, but never in place of the visitor's own."""
    entry, visit = standing.contender, RUN.get().visit
    has_data = source.uploaded or entry.method in _OFFERED[source.key]
    if source.key == "sunspots" and study.question.target == "sunspot number":
        has_data = entry.method == "traffic_boosting"
    own = visit.uploads.get(TABLE.slot)
    blocked = bool(not has_data and own and not _is_sample(own))
    why = "That page lacks this sample, and taking it there would replace your own file."
    if st.button(
        entry.name,
        key=f"compare.open-{entry.key}",
        type="primary" if first else "secondary",
        disabled=blocked,
        help=why if blocked else None,
    ):
        if not has_data:
            lent = Upload(TABLE, f"{source.key}.csv", _bytes_of(source.key)).read()
            keep(visit, lent)
            tables_seen().add(lent.arrived)
        controls = _page_controls(standing, study, source.frame)
        open_page(entry.method, source.key if has_data else UPLOAD, controls)


def _page_controls(standing: Standing, study: Study, frame: pd.DataFrame) -> Controls:
    """Every control that bears on the fit, as an upload's earlier ones would otherwise stay."""
    question, chosen, page = study.question, standing.settings, standing.contender.method
    if page == "traffic_boosting":
        series = {"y": question.target, "time": question.time}
        return series | {"learner": standing.contender.key, "window": chosen["window"]}
    if page == "tensor_ridge":
        return _tensor(study, chosen)
    if page == "self_paced":
        used = {*question.inputs, question.target}
        return {
            "y": [question.target],
            "ignore": [name for name in candidate_inputs(frame) if name not in used],
            "alpha": chosen["alpha_ratio"],
            "share": round(100 * chosen["final_share"]),
            "head": chosen["head"],
        }

    controls: Controls = {"x": list(question.inputs), "y": question.target}
    if question.task == CLASSES:
        pair = dict(zip(("class_a", "class_b"), question.classes, strict=True))
        controls = {"x": list(question.inputs), "label": question.target, **pair}
    if page == "total_least_squares":
        sds = assumed_errors(study.X, study.y, chosen["ratio"])
        names = [*question.inputs, question.target]
        typed = {f"sd:{name}": float(f"{sd:.4g}") for name, sd in zip(names, sds, strict=True)}
        return controls | typed | {"errors": "typed", "corr": 0, "origin": False, "absolute": False}

    controls |= {name: chosen[name] for name in ("kernel", "gamma") if name in chosen}
    C = chosen["C"]
    if page == "lagrangian_svr":
        return controls | {"c": C, "eps": EPSILON}
    if page == "twin_svm":
        return controls | {"c": C, "cu": C, "ridge": chosen.get("alpha", 1.0)}
    if question.task == CLASSES:
        return controls | {"theorem": "1", "c1": C, "eps1": LABEL_EPSILON}
    return controls | {"theorem": "3", "mode": "pinned", "c": C, "eps": EPSILON}


def _tensor(study: Study, chosen: Controls) -> Controls:
    question = study.question
    height, width = squarest(len(question.inputs))
    return {
        "y": question.target,
        "first": question.inputs[0],
        "last": question.inputs[-1],
        "height": height,
        "width": width,
        "layers": 1,
        "by_column": False,
        "task": "class" if question.task == CLASSES else "number",
        "beta": chosen["beta"],
        "lambda": chosen["alpha"],
        "rank": chosen["max_rank"],
    }


def _is_sample(upload: Upload) -> bool:
    return any(upload.data == _bytes_of(key) for key in _OFFERED)


def _bytes_of(sample: str) -> bytes:
    return (SAMPLE_DATA / f"{sample}.csv").read_bytes()
