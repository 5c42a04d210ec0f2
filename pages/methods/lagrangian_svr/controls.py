"""The page's controls, top to bottom."""

from pages import kit
from pages.kit.controls.kernel import KERNEL, draw_gamma
from pages.kit.data import regression
from pages.methods.lagrangian_svr.declaration import C_STANDARD, CENTRE, EPSILON, C

# Standard SVR sets these limits: with many inputs its cost grows with the square of the rows.
_MOST_ROWS, _MOST_ROWS_AT_FULL_RANK, _MOST_LINEAR_INPUTS = 50_000, 5000, 50


def choose_data() -> kit.Dataset:
    source = kit.data_source()
    design = regression.choose_columns(source)
    n_features, outlier, level = len(design.features) if design else 1, 0.0, 0.0
    C.draw()
    C_STANDARD.draw()
    EPSILON.draw(high=2.0 if design else 0.6)
    # The kernel is chosen further down, but γ must stand with the other three sliders.
    gamma_place = kit.place()
    if not design:
        why = "Lifts one point, to show which loss follows it. You can also drag any point."
        outlier = kit.slider("outlier", "Lift one point by", 0.0, 10.0, 0.0, step=0.1, help=why)
    kernel = KERNEL.draw(default="rbf")
    with gamma_place:
        low, high = (0.001, 100.0) if design else (0.05, 30.0)
        draw_gamma(n_features, low=low, high=high, per_data=bool(design))

    seed = regression.choose_seed(source, design)
    with kit.folded():
        CENTRE.draw(disabled="A table's target is already centred." if design else "")
        if not design:
            why = "Moves every point. Standard SVR simply moves with them."
            level = kit.slider("level", "Add to every y", 0.0, 100.0, 0.0, help=why)
        low_rank = n_features <= (_MOST_LINEAR_INPUTS if kernel == "linear" else 1)
        max_rows = _MOST_ROWS if low_rank else _MOST_ROWS_AT_FULL_RANK
        return regression.choose_data(
            source, design, seed, max_rows=max_rows, outlier=outlier, level=level
        )
