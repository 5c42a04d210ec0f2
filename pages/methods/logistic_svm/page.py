"""The page's controls, numbers and formulas, and its parts put together."""

from typing import Any

from sklearn.utils.class_weight import compute_sample_weight

from pages import kit
from pages.kit.controls.kernel import KERNEL, draw_gamma
from pages.kit.data import classes, judging
from pages.kit.export import tabular
from pages.methods.logistic_svm import pictures
from pages.methods.logistic_svm.declaration import EXPLAINED, LOGISTIC, LOGISTIC_C, METHOD, SVM, C

_QUICK_ROWS, _QUICK_COST = 500, 10.0
_OBJECTIVES = r"""
Both give a point the score $f(x)=w\cdot x+b$, and answer by its sign. Each minimises
$$\tfrac12\|w\|^2+C\sum_i\text{loss}\big(y_if(x_i)\big)$$
The support vector machine uses the hinge loss. Its margin, between the scores −1 and 1, is
$2/\|w\|$ wide, so a small $w$ means a wide margin.
$$\sum_i\max\big(0,\,1-y_if(x_i)\big)=@svm$$
Logistic regression reads $1/(1+e^{-f(x)})$ as the probability of the positive class, and uses
$$\sum_i\log\big(1+e^{-y_if(x_i)}\big)=@logistic$$
The Gaussian kernel replaces $w\cdot x$ by a bump on each support vector, $\sum_ja_je^{-\gamma
\|x-x_j\|^2}$.
"""


def _controls() -> kit.Dataset:
    source = kit.data_source()
    above = kit.place()  # a table's columns come before the settings, but a sample's size after
    data = classes.choose_data(source, positive=True)
    with above if source.generated else kit.place():
        linear = KERNEL.draw() == "linear"
        draw_gamma(len(data.features))
        # With many rows, a linear kernel and a high cost, the solver would take minutes.
        C.draw(high=_QUICK_COST if linear and len(data.y) > _QUICK_ROWS else C.high)
        LOGISTIC_C.draw()
    if data.design:
        EXPLAINED.draw()
    return classes.editable(data) if len(data.classes) == 2 else data


def _fit(data: kit.Dataset) -> list[kit.Fit]:
    classes.require_both(data)
    return [kit.fit(data, model, slow=len(data.y) > _QUICK_ROWS) for model in METHOD.models]


def _numbers(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    count, of = {SVM: len(fits[0].estimator.support_)}, f"of {len(data.y):,} training points"
    support = kit.Card("support", "Support vectors", count, of, kit.whole)
    kit.numbers(*kit.held_out_cards(data, fits), support)
    settled = fits[1].estimator.n_iter_.max() < fits[1].estimator.max_iter
    kit.notice("" if settled else "Logistic regression did not converge. Lower its C.", "caution")
    kit.judge(data, fits)


def _views(data: kit.Dataset) -> dict[str, Any]:
    if len(data.classes) > 2:
        return {"confusion": ("Confusion matrix", judging.show_confusion)}
    return {"threshold": ("Threshold", pictures.show_threshold)}


def _maths(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    totals: dict[str, Any] = dict.fromkeys((SVM.key, LOGISTIC.key), r"\dots")
    for fit in fits if len(data.classes) == 2 else ():
        weights = compute_sample_weight(fit.estimator.class_weight, data.y)
        margins = data.y * fit.estimator.decision_function(data.X)
        totals[fit.model.key] = weights @ pictures.LOSSES[fit.model](margins)
    kit.derivation(_OBJECTIVES, **totals)
    kit.caption(
        "The sums are weighted, so that each class counts alike." if data.train.balanced else "",
        "These are the formulas for two classes." if len(data.classes) > 2 else "",
    )


def _downloads(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    tabular.downloads(data, fits, {"support.svm": "len(svm.support_)"}, slopes=True)


def _question(data: kit.Dataset, fits: list[kit.Fit]) -> kit.Question:
    model = LOGISTIC if data.design and EXPLAINED.value == LOGISTIC.key else SVM
    return kit.Question(data.design, model, seed=data.seed)


PAGE = kit.Page(
    method=METHOD,
    controls=_controls,
    fit=_fit,
    picture=pictures.show_boundaries,
    paired=pictures.show_paired,
    points=lambda data: pictures.show_boundaries(data, []) if data.points else None,
    numbers=_numbers,
    views=_views,
    errors=lambda data, fits: kit.model_errors(data, SVM),
    answer=_question,
    tune=lambda data, fits: kit.tune_models(data, METHOD.models, max_rows=_QUICK_ROWS),
    maths=_maths,
    downloads=_downloads,
)
