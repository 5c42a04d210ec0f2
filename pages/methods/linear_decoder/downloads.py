"""The Downloads tab. A picture is identified by its file name."""

import numpy as np
import pandas as pd
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import train_test_split

from pages import kit
from pages.kit.data.uploads import Upload
from pages.kit.export.downloads import heading
from pages.kit.export.new_rows import PREVIEWED_ROWS
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.controls import Problem, show_skipped
from pages.methods.linear_decoder.pipeline import Evidence, Pipeline
from regcore import TwoStageImageClassifier, read_pictures
from regcore.base.validation import Array
from regcore.images.experiments import TEST_SHARE
from regcore.images.files import read_batch
from regcore.tables.table import counted

NEW_PICTURES = kit.FileKind("new pictures", ("zip",), read_batch)


def show(problem: Problem, pipeline: Pipeline) -> None:
    """Every test picture's answers, the model's weights, and answers for new pictures."""
    filters, biases = pipeline.decoder.filters_, pipeline.decoder.biases_

    def answer(upload: Upload) -> kit.Answers:
        batch = upload.content
        evidence = pipeline.examine(NEW_PICTURES.slot, upload.arrived, batch.pictures)
        table = _answer_table(problem, batch.names, evidence)
        show_skipped(batch.skipped)
        return kit.Answers(
            table.head(PREVIEWED_ROWS), lambda: table, counted(len(table), "picture")
        )

    def below_the_tables() -> None:
        hint = "Bring a zip of JPEG or PNG pictures, in folders or not. They need no labels."
        kit.second_file(hint, answer, NEW_PICTURES, label="New pictures")
        heading("The filters in other forms")
        with kit.side_by_side():
            kit.download_file(
                "filters.npz", "NumPy arrays", lambda: kit.packed(filters=filters, biases=biases)
            )
            kit.download_file(
                "filters.png", "A picture", lambda: sprites.encoded(sprites.filter_sheet(filters))
            )

    kit.take_away(
        [
            kit.Download("answers", "Answers", lambda: _test_table(problem, pipeline)),
            kit.Download("filters", "Filters", lambda: _filter_table(filters, biases)),
            kit.Download("softmax", "Softmax's weights", lambda: _softmax_table(problem, pipeline)),
        ],
        _script(problem, pipeline.pictures),
        about="Answers are for the test pictures. A filter acts on pixels scaled to [0, 1]: its "
        "activation is the sigmoid of its bias plus the sum of weight × pixel. Softmax's weights "
        "act on the unscaled features, ordered by cell row, cell column and filter (or by pixel "
        "row, pixel column and colour). Positions count from 1.",
        new_rows=below_the_tables,
    )


def _script(problem: Problem, pictures: Array) -> kit.Script:
    """The built-in `pictures` travel in a file of their own, at the size in use."""
    model = TwoStageImageClassifier(
        n_candidates=problem.candidates,
        metric=problem.distance,
        descriptors=problem.blocks,
        mu=problem.mu,
        class_weight=problem.class_weight,
        raw_pixels=problem.raw_pixels,
    )
    reading, data = f"read_pictures(PATH, side={problem.size.side})", None
    if not problem.uploaded:
        album, reading = problem.album, "np.load(PATH).values()"
        arrays = {"images": pictures, "labels": album.labels, "class_names": album.classes}
        data = kit.DataFile("pictures.npz", lambda: kit.packed(**arrays))
    uses = [train_test_split, read_pictures] if problem.uploaded else [train_test_split]
    uses += [balanced_accuracy_score] if problem.class_weight else []
    return kit.Script(
        given={"decoder": problem.decoder().set_params(pool_size=problem.pool), "model": model},
        lines=[
            f"X, y, classes = {reading}",
            "X, X_test, y, y_test = train_test_split("
            f"X, y, test_size={TEST_SHARE}, stratify=y, random_state={problem.seed})",
            "# The page pools in two steps, so rounding can tip a near tie the other way.",
            "model.set_params(decoder=decoder).fit(X, y)",
            "likeliest = model.softmax_proba(X_test).argmax(axis=1)",
        ],
        results={
            "accuracy.two_stages": "100 * model.score(X_test, y_test)",
            "balanced.two_stages": "100 * balanced_accuracy_score(y_test, model.predict(X_test))",
            "accuracy.softmax": "100 * np.mean(likeliest == y_test)",
        },
        uses=uses,
        data=data,
    )


def _answer_table(problem: Problem, pictures: Array, evidence: Evidence) -> pd.DataFrame:
    classes, names = np.array(problem.album.classes), np.array(problem.album.names)
    each, answers = np.arange(len(pictures)), evidence.answers(problem.candidates)
    return pd.DataFrame(
        {
            "picture": pictures,
            "two stages": classes[answers],
            "softmax alone": classes[evidence.proba.argmax(axis=1)],
            "its probability": evidence.proba.max(axis=1),
            "one softmax on both": classes[evidence.joint_proba.argmax(axis=1)],
            "nearest among candidates": names[evidence.nearest[each, answers]],
            "its distance": evidence.distances[each, answers],
        }
    )


def _test_table(problem: Problem, pipeline: Pipeline) -> pd.DataFrame:
    table = _answer_table(problem, np.array(problem.album.names)[pipeline.test], pipeline.evidence)
    table.insert(1, "test picture", np.arange(1, len(table) + 1))
    table.insert(2, "true class", np.array(problem.album.classes)[pipeline.truth])
    table.insert(4, "right", pipeline.answers == pipeline.truth)
    return table


def _filter_table(filters: Array, biases: Array) -> pd.DataFrame:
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


def _softmax_table(problem: Problem, pipeline: Pipeline) -> pd.DataFrame:
    weights, intercepts = pipeline.softmax.unscaled()
    table = pd.DataFrame(np.vstack([intercepts, weights.T]), columns=problem.album.classes)
    table.insert(0, "feature", ["intercept", *range(1, len(table))], allow_duplicates=True)
    return table
