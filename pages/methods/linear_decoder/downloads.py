"""The Downloads tab. A picture is identified by its file name."""

import io

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import show_skipped
from pages.methods.linear_decoder.memo import Memo
from pages.methods.linear_decoder.pipeline import Evidence, Pipeline
from pages.methods.linear_decoder.script import script
from regcore.base.validation import Array
from regcore.images.files import read_batch
from regcore.images.stages import decisions
from regcore.tables.table import counted

NEW_PICTURES = kit.FileKind("new pictures", ("zip",), read_batch)
_PREVIEWED_ROWS = 20


def show(pipeline: Pipeline) -> None:
    """Every test picture's answers, the model's weights, and answers for new pictures."""

    def below_the_tables() -> None:
        _new_pictures(pipeline)
        _filter_files(pipeline.decoder.filters_, pipeline.decoder.biases_)

    kit.take_away(
        [
            kit.Download("answers", "Answers", lambda: _test_table(pipeline)),
            kit.Download("filters", "Filters", lambda: _filter_table(pipeline)),
            kit.Download("softmax", "Softmax's weights", lambda: _softmax_table(pipeline)),
        ],
        script(pipeline.problem, pipeline.pictures),
        about="Answers are for the test pictures. A filter acts on pixels scaled to [0, 1]: its "
        "activation is the sigmoid of its bias plus the sum of weight × pixel. Softmax's weights "
        "act on the unscaled features, ordered by cell row, cell column and filter (or by pixel "
        "row, pixel column and colour). Positions count from 1.",
        new_rows=below_the_tables,
    )


def _filter_files(filters: Array, biases: Array) -> None:
    def arrays() -> bytes:
        file = io.BytesIO()
        np.savez(file, filters=filters, biases=biases)
        return file.getvalue()

    st.html("<h2 class='rl-subheading'>The filters in other forms</h2>")
    with st.container(horizontal=True):
        kit.download_file("filters.npz", "NumPy arrays", arrays)
        kit.download_file(
            "filters.png",
            "A picture",
            lambda: sprites.encoded(sprites.filter_sheet(filters)),
        )


def _new_pictures(pipeline: Pipeline) -> None:
    kit.caption("Bring a zip of JPEG or PNG pictures, in folders or not. They need no labels.")
    if not (upload := kit.file_slot("New pictures", NEW_PICTURES)):
        return
    batch, key = upload.content, (upload.arrived, pipeline.joint_key, pipeline.problem.distance)
    found = Memo(public=False)("new pictures", key, lambda: pipeline.examine(batch.pictures))
    table = _answer_table(pipeline, batch.names, *found)
    st.dataframe(table.head(_PREVIEWED_ROWS), hide_index=True, height=220, alt="The first answers")
    label = f"Answers for {counted(len(table), 'picture')}"
    kit.download_table("new_predictions", label, lambda: table)
    show_skipped(batch.skipped)


def _answer_table(
    pipeline: Pipeline, pictures: Array | tuple[str, ...], evidence: Evidence, joint: Array
) -> pd.DataFrame:
    album, each = pipeline.problem.album, np.arange(len(pictures))
    classes, names = np.array(album.classes), np.array(album.names)
    answers = decisions(evidence.proba, evidence.distances)[:, pipeline.problem.candidates - 1]
    return pd.DataFrame(
        {
            "picture": pictures,
            "two stages": classes[answers],
            "softmax alone": classes[evidence.proba.argmax(axis=1)],
            "its probability": evidence.proba.max(axis=1),
            "one softmax on both": classes[joint.argmax(axis=1)],
            "nearest among candidates": names[evidence.nearest[each, answers]],
            "its distance": evidence.distances[each, answers],
        }
    )


def _test_table(pipeline: Pipeline) -> pd.DataFrame:
    album = pipeline.problem.album
    names = np.array(album.names)[pipeline.test]
    table = _answer_table(pipeline, names, pipeline.evidence, pipeline.joint_proba)
    table.insert(1, "test picture", np.arange(1, len(table) + 1))
    table.insert(2, "true class", np.array(album.classes)[pipeline.truth])
    table.insert(4, "right", pipeline.answers == pipeline.truth)
    return table


def _filter_table(pipeline: Pipeline) -> pd.DataFrame:
    filters, biases = pipeline.decoder.filters_, pipeline.decoder.biases_
    unit, down, across, colour = np.indices(filters.shape).reshape(4, -1)
    return pd.DataFrame(
        {
            "filter": unit + 1,
            "pixel row": down + 1,
            "pixel column": across + 1,
            "colour": np.array(["red", "green", "blue"])[colour],
            "weight": filters.ravel(),
            "the filter's bias": biases[unit],
        }
    )


def _softmax_table(pipeline: Pipeline) -> pd.DataFrame:
    weights, intercepts = pipeline.softmax.unscaled()
    table = pd.DataFrame(np.vstack([intercepts, weights.T]), columns=pipeline.problem.album.classes)
    table.insert(0, "feature", ["intercept", *range(1, len(table))], allow_duplicates=True)
    return table
