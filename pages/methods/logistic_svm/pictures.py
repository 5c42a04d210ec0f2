"""The boundaries and the margin, the two losses, and the threshold with its consequences."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import auc, roc_curve

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import confusion, plots
from pages.kit.display.plane import Plane, group
from pages.methods.logistic_svm.declaration import LOGISTIC, SVM
from regcore.base.validation import Array
from regcore.data.scores import recalls

LOSSES = {SVM: lambda m: np.maximum(0, 1 - m), LOGISTIC: lambda m: np.logaddexp(0, -m)}
_LOSS_NAMES = {SVM: "Hinge loss (SVM)", LOGISTIC: "Logistic loss"}
_TRUE, _FALSE = kit.Who("true", "True", "data"), kit.Who("false", "False", "data")
_MOST_SCORED = 500


def show_boundaries(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if not data.points:
        (_show_scores if len(data.classes) == 2 else _show_recalls)(data, fits)
        return
    plane, traces = Plane.of(data, steps=40), []
    if fits:
        svm, logistic = (fit.estimator.decision_function(plane.grid) for fit in fits)
        support = np.isin(plane.points.ids, data.points.ids[fits[0].estimator.support_])
        x, y = plane.points.xy[support].T
        traces = [
            plane.region(1 - np.abs(svm), "method") | {"name": "Margin"},
            plane.boundary(svm, SVM, "SVM"),
            plane.boundary(logistic, LOGISTIC),
            fig.dots(x, y, "method", "Support vectors", symbol="circle-open", size=15),
        ]
        # A straight margin is two lines, which a coarse grid would lose if they are close.
        traces.insert(1, plane.boundary(np.array([svm - 1, svm + 1]), "method", width=1))
    alt = "The two classes, both boundaries, and the margin with its support vectors"
    kit.chart("fit", plane.figure([*traces, *plane.dots()]), alt, height=None, points=plane.points)
    plane.mention_thinning()


def _show_scores(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    shown = kit.thinned(len(data.y), _MOST_SCORED)
    scores, first = fits[0].estimator.decision_function(data.X[shown]), data.y[shown] > 0
    each = {group(k, data.classes[k]): scores[first != k] for k in (0, 1)}
    rules = [fig.rule(SVM, "Boundary", x=0), fig.rule("faint", "Margin", x=1)]
    rules.append(fig.rule("faint", x=-1))
    x = kit.steady_axis("the SVM's score", scores, include=(-1, 1))
    figure = plots.histograms(each, x, "training rows", bins=24, shapes=rules)
    kit.chart("fit", figure, "The scores of each class, and the margin", height=None)
    kit.showing(len(shown), len(data.y), "training rows")


def _show_recalls(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    found = {fit.model: 100 * recalls(data.test.confusion(fit.held_out)) for fit in fits}
    traces = [fig.bars(np.arange(len(each)), each, who) for who, each in found.items()]
    x = fig.ticked_axis("class", [fig.plain(kit.shortened(name, 16)) for name in data.classes])
    figure = fig.figure(traces, x, fig.axis("recall on held-out rows (%)", (0, 100)))
    kit.chart("fit", figure, "How much of each class is found", height=None)
    kit.caption("To see the margin, the losses and the threshold, choose two of the classes.")


def show_paired(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if len(data.classes) > 2:
        confusion.draw(data.classes, {f.model: data.test.confusion(f.held_out) for f in fits})
        return
    shown, along, traces = kit.thinned(len(data.y), 200), np.linspace(-3, 5, 81), []
    for fit in fits:
        who, loss = fit.model, LOSSES[fit.model]
        margins = data.y[shown] * fit.estimator.decision_function(data.X[shown])
        traces.append(fig.line(along, loss(along), who, _LOSS_NAMES[who], width=2))
        traces.append(fig.dots(margins, loss(margins), who.role, symbol=plots.SYMBOLS[who.role]))
    x = fig.axis("← wrong side · score for the point's own class · right side →", (-3, 5))
    figure = fig.figure(traces, x, fig.axis("loss", (-0.2, 4)))
    kit.chart("paired", figure, "What each point costs")
    kit.caption("Dots are training points, at most 200. Beyond 1, only the hinge loss is zero.")


def _roc(actual: Array, scores: Array) -> tuple[Array, Array, float]:
    alarms, found, _ = roc_curve(actual, scores)
    shown = kit.thinned(len(found), 200)
    return 100 * alarms[shown], 100 * found[shown], auc(alarms, found)


def show_threshold(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    why = "Logistic regression answers with the positive class if its probability is above this."
    threshold = kit.slider("threshold", "Threshold", 0.01, 0.99, 0.5, step=0.01, help=why)
    if not np.ptp(data.y_test):
        kit.notice("The held-out rows are all of one class. Add rows, or let them be shuffled.")
        return
    scores = kit.remember_as(
        "scores",
        ([fit.settings for fit in fits], data.X, data.y, data.X_test),
        lambda: [fit.estimator.decision_function(data.X_test) for fit in fits],
    )
    counts = data.test.confusion(expit(scores[1]) - threshold)
    found, alarms = 100 * counts[:, 0] / counts.sum(axis=1)
    traces, areas = [fig.line([0, 100], [0, 100], "faint", width=1)], {}
    for fit, each in zip(fits, scores, strict=True):
        who = kit.Who(fit.model.key, "SVM" if fit.model is SVM else "Logistic", fit.model.role)
        across, up, areas[who] = kit.remember(_roc, data.y_test, each)
        traces.append(fig.line(across, up, who))
    traces.append(fig.dots([alarms], [found], "baseline", "Threshold", size=15))
    x, y = (fig.axis(f"{which} positive rate (%)", (-2, 102)) for which in ("false", "true"))
    roc = kit.Chart("roc", fig.figure(traces, x, y), "The rates at every threshold", "ROC curve")
    kit.charts(confusion.matrix(data.classes, LOGISTIC, counts, outcomes=True), roc)
    kit.numbers(
        kit.Card("positives", "Positive rate", {_TRUE: found, _FALSE: alarms}, "", kit.percent),
        kit.Card("area", "Area under the curve", areas, "guessing gives 0.5"),
    )
    kit.caption(f"“{data.classes[0]}” is positive. The ROC curve shows every threshold at once.")
