"""The script that reproduces the simulation's numbers."""

import pandas as pd

from pages import kit
from pages.methods.private_regression.problem import (
    DISTANCE,
    ERROR,
    LABELS,
    MEAN,
    ORDINARY,
    Problem,
    n_draws,
)

_SIMULATION = '''ordinary = make_pipeline(StandardScaler(), LinearRegression()).fit(X, y)


def rms(values):
    return np.sqrt(np.mean(values**2))


def simulate(mechanism, n_draws):
    """The median draw's held-out error, and its distance from least squares."""
    noise = np.random.default_rng({seed})  # each fit takes the next of its numbers
    model = PrivateLinearRegression(mechanism=mechanism, random_state=noise, **settings)
    exact, found = ordinary.predict(X), []
    for _ in range(n_draws):
        model.fit(X, y)
        found.append([rms(model.predict(new_X) - new_y), rms(model.predict(X) - exact)])
    return np.median(found, axis=0)

'''
_IMPORTS = [
    "import numpy as np",
    "from sklearn.linear_model import LinearRegression",
    "from sklearn.pipeline import make_pipeline",
    "from sklearn.preprocessing import StandardScaler",
]


def script(problem: Problem) -> kit.OldScript:
    """Generated rows travel in a file of their own."""
    rows, chosen, bounds = problem.rows, problem.chosen, problem.simulation.bounds
    low, high, n_held = bounds.low.tolist(), bounds.high.tolist(), len(rows.held_out)
    if problem.truth is None:
        data, start = None, len(rows.Z) // 5 or 1
        order = ["Z = Z[np.random.default_rng(0).permutation(len(Z))]"]
    else:
        data = kit.DataFile.table(lambda: pd.DataFrame(rows.Z, columns=problem.names))
        start, order = n_held, []
    lines = [
        "# A simulation, not private. To publish a fit, use regcore.private_release.",
        f"Z = frame[{problem.names!r}].to_numpy(float, na_value=np.nan)",
        "Z = Z[np.isfinite(Z).all(axis=1)]",
        *order,
        f"held_out, fitted = Z[:{n_held}], Z[{start}:{start + len(rows.fitted)}]",
        "X, y, new_X, new_y = fitted[:, :-1], fitted[:, -1], held_out[:, :-1], held_out[:, -1]",
        "settings = dict(",
        f"    epsilon={problem.epsilon!r},",
        f"    budget_share={chosen.budget_share!r},",
        f"    ridge={chosen.ridge!r},",
        f"    bounds_X={(low[:-1], high[:-1])!r},",
        f"    bounds_y={(low[-1], high[-1])!r},",
        ")",
        _SIMULATION.format(seed=problem.simulation.seed),
        f"error, distance = simulate({chosen.name!r}, {n_draws(chosen)})",
        kit.printed(ERROR, problem.label, "error"),
        kit.printed(ERROR, ORDINARY, "rms(ordinary.predict(new_X) - new_y)"),
        kit.printed(ERROR, MEAN, "rms(y.mean() - new_y)"),
    ]
    for name, label in LABELS.items():
        rival = f"simulate({name!r}, {n_draws(problem.mechanism(name))})[1]"
        lines.append(kit.printed(DISTANCE, label, "distance" if name == chosen.name else rival))
    return kit.OldScript(["PrivateLinearRegression"], lines, _IMPORTS, data)
