"""The script that reproduces the page's accuracies."""

from dataclasses import asdict

from pages import kit
from pages.methods.twin_svm.problem import BASELINE, METHOD, ORDINARY, TSVM, UTSVM, Problem
from pages.svm.calls import call, kernel_options
from pages.svm.class_script import class_script, needs_snapshot


def script(problem: Problem) -> kit.OldScript:
    """A Universum that would take more than a few lines to make travels with the points."""
    data, settings = problem.data, problem.settings
    snapshot = needs_snapshot(data) or problem.kind == "cluster"
    linear, kernel = settings.kernel == "linear", kernel_options(settings.kernel, settings.gamma)
    given = asdict(settings) | kernel | {"max_rank": None if linear else settings.max_rank}
    own = {name: given.pop(name) for name in ("alpha", "n_axes", "unit_axes")}
    ordinary = "LinearSVC(dual=False)" if linear else call("SVC", gamma=settings.gamma)
    lines = [
        *_universum(problem, snapshot),
        "X_all, y_all = np.vstack([X, universum]), np.r_[y, [0] * len(universum)]",
        f"shared = {call('dict', **given, universum_label=0)}",
        f"axes = {call('ProjectionTwinSVC', **own)[:-1]}, **shared)",
        f"planes, ordinary = TwinSVC(**shared), {ordinary}",
        "\n\ndef accuracy(model, X, y):",
        "    return 100 * model.fit(X, y).score(X_test, y_test)\n\n",
        kit.printed("Accuracy", METHOD, "accuracy(axes, X_all, y_all)"),
        kit.printed("Accuracy", BASELINE, "accuracy(axes, X, y)"),
        kit.printed("Rivals", UTSVM, "accuracy(planes, X_all, y_all)"),
        kit.printed("Rivals", TSVM, "accuracy(planes, X, y)"),
        kit.printed("Rivals", ORDINARY, "accuracy(ordinary, X, y)"),
    ]
    imports = [f"from sklearn.svm import {'LinearSVC' if linear else 'SVC'}"]
    return class_script(data, ["ProjectionTwinSVC", "TwinSVC"], imports, lines, snapshot=snapshot)


def _universum(problem: Problem, snapshot: bool) -> list[str]:
    count, seed = len(problem.universum), problem.data.seed
    if not count:
        return ["universum = X[:0]"]
    if snapshot:
        return ["universum = scaled(rows[labels == 0])"]
    if problem.kind == "averaged":
        return [
            f"rng = np.random.default_rng([{seed}, 1])",
            "a, b = (rng.permutation(np.flatnonzero(y == k)) for k in (1, -1))",
            f"universum = (X[np.resize(a, {count})] + X[np.resize(b, {count})]) / 2",
        ]
    if problem.kind == "noise":
        draws = f"np.random.default_rng([{seed}, 2]).normal(size=({count}, X.shape[1]))"
        return [f"universum = X.std(axis=0) * {draws}"]
    return [
        "others = scaled(rows[labels == 0])",
        f"universum = others[np.linspace(0, len(others) - 1, {count}).round().astype(int)]",
    ]
