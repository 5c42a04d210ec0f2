"""The page's parts, put together."""

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.export import tabular
from pages.methods.lagrangian_svr import mathematics, multipliers, noise, picture, results, solvers
from pages.methods.lagrangian_svr.controls import choose_data
from pages.methods.lagrangian_svr.declaration import METHOD
from regcore import ShiftedSVR


def _tune(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    low_rank = len(data.features) == 1 or KERNEL.value == "linear"
    how = "Both models are tuned, so that the comparison stays fair."
    kit.tune_models(data, METHOD.models, max_rows=2000 if low_rank else 800, how=how)


def _downloads(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    (ours, theirs), both = fits, [tabular.Function.of(data, fit) for fit in fits]
    # Where libsvm would crawl, ShiftedSVR is the public solver of the same problem.
    standard = theirs.estimator.libsvm_ or ShiftedSVR(**theirs.settings)
    estimators = {"lagrangian": ours.estimator, "standard": standard}
    kit.take_away(
        [*tabular.coefficients(data, both, GAMMA.value), tabular.predictions(data, both)],
        tabular.script(data, estimators, {"support.lagrangian": "len(lagrangian.support_)"}),
        about=f"{tabular.about_coefficients(both, ours.estimator.approximate_)} A row whose "
        "multiplier is not zero is a support vector. A residual is the target less its prediction.",
        new_rows=tabular.predicting(data, both),
    )


PAGE = kit.Page(
    method=METHOD,
    controls=choose_data,
    fit=lambda data: [kit.fit(data, model) for model in METHOD.models],
    picture=picture.show,
    paired=multipliers.show_costs,
    points=lambda data: picture.show(data, []),
    numbers=results.show,
    views={
        "multipliers": ("Multipliers", multipliers.show),
        "solvers": ("The two solvers", solvers.show),
        "noise": ("Kinds of noise", noise.show),
    },
    errors=lambda data, fits: kit.model_errors(data, fits[0].model),
    answer=lambda data, fits: kit.Question(data.design, fits[0].model, seed=data.seed),
    tune=_tune,
    maths=mathematics.show,
    downloads=_downloads,
)
