"""The part of a script that splits and standardises two classes as the page did."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pages import kit
from pages.svm.class_data import CANCER, ClassData
from pages.svm.tables import parts


def needs_snapshot(data: ClassData) -> bool:
    """Whether the points are generated or edited, and so must travel in a file of their own."""
    return data.source.generated or bool(data.points and data.points.n_edits)


def class_script(
    data: ClassData,
    regcore: Sequence[str],
    imports: Sequence[str],
    lines: Sequence[str],
    *,
    snapshot: bool,
) -> kit.OldScript:
    """`lines` may use X, y, X_test, y_test and `scaled`, which takes rows to the units of X.

    Before the split, `rows` have `labels`: +1, −1, or 0 for those of neither class.
    """
    head = _from_snapshot() if snapshot else _from_table(data)
    if data.standardised:
        imports = [*imports, "from sklearn.preprocessing import StandardScaler"]
        head.append("scaled = StandardScaler().fit(rows[train]).transform")
    else:
        head.append("scaled = np.asarray  # points generated in the plane are fitted as they are")
    head += [
        "X, y = scaled(rows[train]), labels[train]",
        "X_test, y_test = scaled(rows[test]), labels[test]",
        "",
    ]
    file = None
    if snapshot:
        file = kit.DataFile.table(lambda: _snapshot(data))
    elif data.source.key == CANCER.key:
        file = kit.DataFile.table(lambda: data.source.frame, f"{CANCER.key}.csv")
    return kit.OldScript(regcore, [*head, *lines], ["import numpy as np", *sorted(imports)], file)


def _from_table(data: ClassData) -> list[str]:
    column = data.source.frame[data.label]
    cells = (column[data.train.rows[data.y == label][0] - 1] for label in (1, -1))
    first, second = (cell.item() if isinstance(cell, np.generic) else str(cell) for cell in cells)
    a, b = (int(np.sum(data.y == label)) for label in (1, -1))
    a_end, b_end = (int(np.sum(np.r_[data.y, data.y_test] == label)) for label in (1, -1))
    return [
        f"inputs, label = {data.inputs!r}, {data.label!r}",
        "frame = frame.dropna(subset=[*inputs, label])",
        "rows = frame[inputs].to_numpy(float)",
        f"labels = np.select([frame[label] == {first!r}, frame[label] == {second!r}], [1, -1])",
        f"rng = np.random.default_rng({data.seed})",
        "a, b = (rng.permutation(np.flatnonzero(labels == k)) for k in (1, -1))",
        f"train = np.sort(np.r_[a[:{a}], b[:{b}]])",
        f"test = np.sort(np.r_[a[{a}:{a_end}], b[{b}:{b_end}]])",
    ]


def _from_snapshot() -> list[str]:
    return [
        "rows, labels = frame.iloc[:, 2:].to_numpy(float), frame['label'].to_numpy(int)",
        "train, test = frame['part'] == 'training', frame['part'] == 'held out'",
    ]


def _snapshot(data: ClassData) -> pd.DataFrame:
    rows, n_others = np.vstack([data.train.X, data.test.X, data.others]), len(data.others)
    about = {
        "part": [*parts(data), *["neither class"] * n_others],
        "label": np.r_[data.y, data.y_test, np.zeros(n_others, int)],
    }
    return pd.DataFrame(about | {f"x{k}": column for k, column in enumerate(rows.T, start=1)})
