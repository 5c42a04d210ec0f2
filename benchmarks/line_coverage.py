"""How often a line's 95% intervals hold the truth when errors are proportional to the value.

Run it as `python -m benchmarks.line_coverage`. It prints the table in the method's manual.
"""

import numpy as np

from regcore import TotalLeastSquares

RUNS, SLOPE, TOP = 2000, 1.05, 100
SETTINGS = [(20, 0.05), (50, 0.05), (20, 0.15)]  # points, and both coefficients of variation
MODELS = {
    "Constant": TotalLeastSquares(),
    "Proportional": TotalLeastSquares(error_model="proportional"),
    "Proportional, jackknife": TotalLeastSquares(error_model="proportional", jackknife=True),
}


def coverage(model: TotalLeastSquares, n_points: int, cv: float) -> np.ndarray:
    """Of the slope and of the intercept. Every model meets the same samples."""
    random, truth, hits = np.random.default_rng(1), np.array([0, SLOPE]), np.zeros(2)
    for _ in range(RUNS):
        true = TOP ** random.random(n_points)
        x, y = np.array([true, SLOPE * true]) * random.normal(1, cv, (2, n_points))
        low, high = model.fit(x[:, None], y).conf_int().T
        hits += (low < truth) & (truth < high)
    return hits[::-1] / RUNS


if __name__ == "__main__":
    for n_points, cv in SETTINGS:
        cells = (
            ", ".join(f"{share:.1%}" for share in coverage(model, n_points, cv))
            for model in MODELS.values()
        )
        print(f"| {n_points} | {cv:.0%} | {' | '.join(cells)} |", flush=True)
