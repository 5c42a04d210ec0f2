"""The Good settings tab. It tunes the standard machine, which the other side must then match."""

from dataclasses import replace

from pages import kit
from pages.methods.svm_duality.problem import CurveProblem, LabelProblem
from pages.svm.tuning import Validation, gamma_knobs
from regcore.svm.machines import classify, regress

_MAX_ROWS = 600
_CLASSIFIER_COSTS, _REGRESSION_COSTS = (0.1, 0.3, 1, 3, 10, 30, 100), (0.01, 0.1, 1, 10, 100, 1000)


def show(problem: LabelProblem | CurveProblem) -> None:
    """Cross-validate C, and the RBF kernel's γ."""
    model, labels = problem.model, isinstance(problem, LabelProblem)
    validation = Validation.of(problem.data, _MAX_ROWS)
    key, costs = ("c1", _CLASSIFIER_COSTS) if labels else ("c", _REGRESSION_COSTS)

    def scores(chosen: dict[str, float]) -> list[float]:
        C, trial = chosen[key], replace(model, gamma=chosen.get("gamma", model.gamma))
        found = []
        for fold in validation.folds:
            feature_map, features = trial.features(fold.X)
            fit = (
                classify(features, fold.y, C)
                if labels
                else regress(features, fold.y, C, model.epsilon)
            )
            predicted = fit.values(feature_map.transform(fold.X_check))
            found.append(fold.accuracy(predicted) if labels else fold.error(predicted))
        return found

    machine = "SVC" if labels else "SVR"
    kit.find_settings(
        [
            kit.Knob(key, "C", costs, model.C),
            *gamma_knobs(model.kernel, model.gamma, problem.data.X.shape[1]),
        ],
        scores,
        measure="Accuracy of the SVC (%)" if labels else "RMS error of the SVR",
        how=f"{validation.how} It tunes the standard {machine}, which the other side should match.",
        depends_on=(validation, None if labels else model.epsilon),
        higher_is_better=labels,
    )
