"""The page's controls, top to bottom."""

from pages import kit
from pages.kit.controls.kernel import KERNEL, draw_gamma
from pages.kit.data import classes, regression
from pages.methods.svm_duality import declaration
from pages.methods.svm_duality.declaration import EPSILON, MODE, SHIFT, THEOREM, C

_MAX_ROWS = 2000
_WHY_NO_SHIFT = {
    "pinned": "The theorem fixes the shift at ε + 1. Choose Free to move it.",
    "mapped": "The shift is the one that matches the SVR: see the numbers. Choose Free to move it.",
}


def choose_data() -> kit.Dataset:
    return _choose_classes() if THEOREM.draw() == "1" else _choose_curve()


def _choose_classes() -> kit.Dataset:
    source = kit.data_source()
    declaration.LABEL_EPSILON.draw()
    declaration.LABEL_C.draw()
    KERNEL.draw()
    # γ stands by the kernel, but depends on the inputs that are chosen below.
    gamma_place = kit.place()
    data = classes.editable(classes.choose_data(source, max_rows=_MAX_ROWS, only_two=True))
    if data.others is not None and len(data.others):
        kit.note("This claim is about two classes only. Twin SVM and Compare take any number.")
    with gamma_place:
        _draw_gamma(len(data.features))
    return data


def _choose_curve() -> kit.Dataset:
    source = kit.data_source([*declaration.CURVES, *declaration.TABLES], wanted=regression.WANTED)
    design = regression.choose_columns(source)
    unit = ", in sds" if design else ""
    mode = MODE.draw() if THEOREM.value == "3" else None
    usual_shift = round(EPSILON.draw(label=EPSILON.label + unit) + 1, 9)
    C.draw()
    if mode:
        idle = _WHY_NO_SHIFT.get(mode, "")
        SHIFT.draw(label=SHIFT.label + unit, default=usual_shift, disabled=idle)
    seed = regression.choose_seed(source, design)
    with kit.folded("Kernel" if design else "Kernel and sample"):
        KERNEL.draw(default="rbf")
        _draw_gamma(len(design.features) if design else 1)
        sizes = 20, 300, 100
        return regression.choose_data(source, design, seed, n_points=sizes, max_rows=_MAX_ROWS)


def _draw_gamma(n_features: int) -> None:
    if n_features > 2:
        draw_gamma(n_features, default=float(f"{1 / n_features:.1g}"))
    else:
        draw_gamma(n_features, low=0.1, default=1.0)
