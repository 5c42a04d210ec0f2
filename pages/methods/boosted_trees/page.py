"""The page's controls, numbers and formula, and its parts put together."""

from pages import kit
from pages.kit.data import regression
from pages.kit.export import tabular
from pages.methods.boosted_trees import pictures
from pages.methods.boosted_trees.declaration import BOOSTED, DEPTH, LEAVES, METHOD, RATE, ROUNDS
from regcore.data.scores import rms

_QUICK_ROWS = 2000
_RULE = r"""
The first prediction, $F_0$, is the mean of $y$. Round $m$ fits a tree $h_m$, by least squares, to
the residuals $y_i-F_{m-1}(x_i)$, and adds a share of it:
$$F_m(x)=F_{m-1}(x)+\nu\,h_m(x)$$
So the fit on this page is
$$F(x)=F_0+@rate\sum_{m=1}^{@rounds}h_m(x)$$
The residuals point in the direction that lowers the squared error fastest, which is why this is
also called gradient boosting.
"""


def _controls() -> kit.Dataset:
    source = kit.data_source()
    design = regression.choose_columns(source)
    for slider in (DEPTH, ROUNDS, RATE):
        slider.draw()
    seed = regression.choose_seed(source, design)
    data = regression.choose_data(source, design, seed, n_points=(20, 1000, 120))
    with kit.folded():
        LEAVES.draw()
    return data


def _numbers(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    misses = {f.model: data.units.y_scale * rms(f.estimator.predict(data.X) - data.y) for f in fits}
    training = kit.Card("training", "Training error", misses, "RMS")
    kit.numbers(training, *kit.held_out_cards(data, fits))
    kit.judge(data, fits)
    model = fits[0].estimator
    if model.do_early_stopping_:
        kit.note(
            "Above 10,000 rows, a tenth are kept for validation, and the rounds end once they no "
            f"longer help. {model.n_iter_} were made."
        )


PAGE = kit.Page(
    method=METHOD,
    controls=_controls,
    fit=lambda data: [kit.fit(data, m, slow=len(data.y) > _QUICK_ROWS) for m in METHOD.models],
    picture=pictures.show_fits,
    paired=pictures.show_errors,
    numbers=_numbers,
    views={
        "tree": ("One tree", pictures.show_tree),
        "rounds": ("Round by round", pictures.show_rounds),
    },
    errors=lambda data, fits: kit.model_errors(data, BOOSTED),
    answer=lambda data, fits: kit.Question(data.design, BOOSTED, seed=data.seed),
    tune=lambda data, fits: kit.tune_models(data, [BOOSTED], max_rows=_QUICK_ROWS),
    maths=lambda data, fits: kit.derivation(
        _RULE, rate=f"{RATE.value:g}", rounds=str(fits[0].estimator.n_iter_)
    ),
    downloads=tabular.downloads,
)
