"""The script that reproduces the page's numbers."""

from io import BytesIO

import numpy as np

from pages import kit
from pages.methods.linear_decoder.settings import SOFTMAX, TWO_STAGES, Problem
from regcore import TwoStageImageClassifier
from regcore.base.validation import Array
from regcore.images.experiments import TEST_SHARE


def script(problem: Problem, pictures: Array) -> kit.OldScript:
    """The built-in `pictures` travel in a file of their own, at the size in use."""
    decoder = problem.training.decoder(problem.seed).set_params(pool_size=problem.pool)
    model = TwoStageImageClassifier(
        n_candidates=problem.candidates,
        metric=problem.distance,
        descriptors=problem.blocks,
        mu=problem.mu,
        raw_pixels=problem.raw_pixels,
    )

    def snapshot() -> bytes:
        file, album = BytesIO(), problem.album
        np.savez_compressed(file, images=pictures, labels=album.labels, class_names=album.classes)
        return file.getvalue()

    names, data = ["LinearDecoder", "TwoStageImageClassifier"], None
    if problem.uploaded:
        names.append("read_pictures")
        reading = f"X, y, classes = read_pictures(PATH, side={problem.size.side})"
    else:
        data = kit.DataFile("pictures.npz", snapshot)
        reading = "X, y, classes = np.load(PATH).values()"
    settings = ", ".join(["decoder=decoder", *kit.changed_settings(model)])
    lines = [
        reading,
        "X, X_test, y, y_test = train_test_split(",
        f"    X, y, test_size={TEST_SHARE}, stratify=y, random_state={problem.seed}",
        ")",
        "",
        f"decoder = LinearDecoder({', '.join(kit.changed_settings(decoder))})",
        f"model = TwoStageImageClassifier({settings})",
        "model.fit(X, y)",
        "likeliest = model.softmax_proba(X_test).argmax(axis=1)",
        "",
        "# The page pools in two steps, so rounding can tip a near tie the other way.",
        kit.printed("Accuracy", TWO_STAGES, "100 * model.score(X_test, y_test), '%'"),
        kit.printed("Accuracy", SOFTMAX, "100 * np.mean(likeliest == y_test), '%'"),
    ]
    imports = ["import numpy as np", "from sklearn.model_selection import train_test_split"]
    return kit.OldScript(names, lines, imports, data)
