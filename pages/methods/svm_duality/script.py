"""The script that reproduces the page's numbers, with scikit-learn for the other side."""

from pages import kit
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.label_view import LabelView
from pages.methods.svm_duality.problem import MAX_RANK, Model
from pages.svm.calls import call, kernel_options
from pages.svm.class_script import class_script, needs_snapshot
from pages.svm.regression_script import regression_script

_TOLERANCE, _LIBSVM_COST = 1e-6, 100


def label_script(view: LabelView) -> kit.OldScript:
    """Theorem 1. scikit-learn's SVC is left out if the page's kernel is not the exact one."""
    data, model, exact = view.problem.data, view.problem.model, not view.feature_map.approximate
    regression = _shifted(model, C=round((1 - model.epsilon) * model.C, 12), epsilon=model.epsilon)
    right = "100 * np.mean(({}.predict(X_test) > 0) == (y_test > 0))"
    lines = [
        "# By default ShiftedSVR solves standard SVR. Its C is the classifier's times 1 - epsilon.",
        f"regression = {regression}.fit(X, y)",
        kit.printed("Accuracy", "Regression", right.format("regression")),
    ]
    if exact:
        svc = call("SVC", C=model.C, **kernel_options(model.kernel, model.gamma), tol=_TOLERANCE)
        lines += [
            f"svc = {svc}.fit(X, y)",
            "M = np.max(y * svc.decision_function(X))",
            kit.printed("Accuracy", "SVC", right.format("svc")),
            kit.printed("Threshold", "a, the least ε that works", "max(0, (M - 1) / (M + 1))"),
            kit.printed("Threshold", "M, the largest margin", "M"),
        ]
    imports = ["from sklearn.svm import SVC"] * exact
    return class_script(data, ["ShiftedSVR"], imports, lines, snapshot=needs_snapshot(data))


def curve_script(view: CurveView) -> kit.OldScript:
    """Theorems 2 and 3. scikit-learn solves the SVR, unless it would be slow or another kernel."""
    problem, model = view.problem, view.problem.model
    (_, ours, _), (_, theirs, _) = view.sides
    asked = {"C": model.C, "epsilon": model.epsilon}
    by_libsvm = not view.feature_map.approximate and model.C <= _LIBSVM_COST
    svr = _shifted(model, **asked, mode="pinned")
    if by_libsvm:
        svr = call("SVR", **asked, **kernel_options(model.kernel, model.gamma), tol=_TOLERANCE)
    shift = problem.shift if problem.mode == "free" else None
    lines = [
        "# In the pinned mode, ShiftedSVR solves the same problem as one slack, and as two."
        if not view.copies
        else "# In the pinned mode, ShiftedSVR solves standard SVR.",
        f"fit = {_shifted(model, **asked, mode=problem.mode, shift=shift)}.fit(X, y)",
        f"svr = {svr}.fit(X, y)",
        kit.printed("Error", ours, "rms(y_test - fit.predict(X_test))"),
        kit.printed("Error", theirs, "rms(y_test - svr.predict(X_test))"),
    ]
    if view.copies:
        lines += [
            kit.printed(
                "Tube ε", "Classifier, in effect", "round(unit * fit.effective_epsilon_, 9)"
            ),
            kit.printed("Cost C", "Classifier, in effect", "fit.effective_C_"),
        ]
    imports = ["from sklearn.svm import SVR"] * by_libsvm
    return regression_script(problem.data, ["ShiftedSVR"], imports, lines)


def _shifted(model: Model, **options: object) -> str:
    rank = MAX_RANK if model.kernel == "rbf" else None
    return call("ShiftedSVR", **options, **kernel_options(model.kernel, model.gamma), max_rank=rank)
