"""The part of a script that splits and standardises regression data as the page did."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pages import kit
from pages.svm.regression_data import HELD_OUT_SHARE, RegressionData
from pages.svm.tables import parts


def regression_script(
    data: RegressionData, regcore: Sequence[str], imports: Sequence[str], lines: Sequence[str]
) -> kit.OldScript:
    """`lines` may use X, y, X_test, y_test, `unit` (of the fit, in the target's own) and `rms`.

    Generated and edited points travel in a file of their own. Generated ones bring `truth`.
    """
    snapshot = bool(data.curve or (data.points and data.points.n_edits))
    head = [
        *(_from_snapshot(data) if snapshot else _from_table(data)),
        "X, y, X_test, y_test = train[:, :-1], train[:, -1], test[:, :-1], test[:, -1]",
        "\n\ndef rms(errors):",
        "    return unit * np.sqrt(np.mean(errors**2))\n\n",
    ]
    if not snapshot:
        imports = [
            *imports,
            "from sklearn.model_selection import train_test_split",
            "from sklearn.preprocessing import StandardScaler",
        ]
    file = kit.DataFile.table(lambda: _snapshot(data)) if snapshot else None
    return kit.OldScript(regcore, [*head, *lines], ["import numpy as np", *sorted(imports)], file)


def _from_table(data: RegressionData) -> list[str]:
    part = f"part[:{len(data.y)}]" if data.sampled else "part"
    options = f"test_size={HELD_OUT_SHARE}, random_state={data.seed}"
    return [
        f"inputs, target = {data.source.inputs!r}, {data.source.target!r}",
        "rows = frame[[*inputs, target]].dropna().to_numpy(float)",
        f"split = train_test_split(range(len(rows)), {options})",
        f"train, test = (rows[np.sort({part})] for part in split)",
        "scaler = StandardScaler().fit(train)",
        "train, test, unit = scaler.transform(train), scaler.transform(test), scaler.scale_[-1]",
    ]


def _from_snapshot(data: RegressionData) -> list[str]:
    lines = [
        "rows, held_out = frame[['x', 'y']].to_numpy(float), frame['part'] == 'held out'",
    ]
    if data.curve:
        lines.append("truth, unit = frame['truth'][held_out], 1")
    else:
        units = data.units
        mean, scale = np.r_[units.x_mean, units.y_mean], np.r_[units.x_scale, units.y_scale]
        lines += [
            f"mean, scale = {mean.tolist()}, {scale.tolist()}  # from before your edits",
            "rows, unit = (rows - mean) / scale, scale[-1]",
        ]
    return [*lines, "train, test = rows[~held_out], rows[held_out]"]


def _snapshot(data: RegressionData) -> pd.DataFrame:
    X = np.vstack([data.X, data.X_test])
    table = pd.DataFrame(
        {
            "x": data.units.x(X)[:, 0],
            "y": data.units.y(np.r_[data.y, data.y_test]),
            "part": parts(data),
        }
    )
    return table.assign(truth=data.curve.truth(X)) if data.curve else table
