"""Good settings and the formulas, and the page's parts put together."""

from functools import cache

import numpy as np

from pages import kit
from pages.methods.self_paced import comparisons, downloads, findings, picture, results
from pages.methods.self_paced.controls import choose_problem
from pages.methods.self_paced.declaration import ALPHA, HEAD, METHOD, PACED, SHARE, STAGES, WEIGHTS
from pages.methods.self_paced.problem import Fits, Problem
from regcore import SelfPacedRegressor
from regcore.data.preparing import prepared
from regcore.sparse import experiments
from regcore.sparse.pacing import age_term

# An SVR takes far longer than the sparse fit, and more so with more rows.
_TUNING_ROWS, _TUNING_FOLDS = {"linear": 1000, "svr": 300}, 4
_STEPS = r"""
Least squares adds up every row's loss, $L_i=|y_i-x_iW-b|^2$. Here rows have weights, columns have a
penalty, and keeping a row earns a reward. On standardised columns, the last stage lowers
$$\begin{aligned}J&=\sum_i v_iL_i+\alpha\sum_j|w_j|-\lambda\sum_i @admitted\\
&=@misfit+@penalty-@reward=@total\end{aligned}$$
**Choosing rows.** Keeping a row costs its loss and earns $\lambda$, so $\lambda$ is a threshold:
$$v_i=@rule,\qquad\lambda=@age$$
**Choosing columns.** The penalty is on the length of $w_j$, so a column is dropped for all targets
at once. With $G$ and $Q$ the kept inputs and targets, centred and scaled by $\sqrt v$, the
paper repeats
$$W=(G^\top G+\alpha D)^{-1}G^\top Q,\quad D_{jj}=\frac1{2|w_j|},\quad\alpha=@alpha$$
**The score** is the correlation of predicted with actual values, averaged over the targets (the
paper's aCC). It is blind to a wrong scale or offset, so the error stands beside it.
"""


def _tune(problem: Problem, fits: Fits) -> None:
    """Validate on the rows as the fit gets them, so with no knowledge of which are wrong."""
    usable = np.delete(np.arange(len(problem.design.y)), problem.wild)
    rows = problem.design.take(problem.design.at_most(_TUNING_ROWS[HEAD.value], usable))
    splits, n_rows = cache(lambda: experiments.folds(rows, _TUNING_FOLDS)), len(problem.design.y)
    used = f"{len(rows.y):,} of the {n_rows:,}" if len(rows.y) < n_rows else "the"

    @cache
    def validated(**tried: float) -> experiments.Validation:
        return experiments.validation(splits(), PACED.settings(**tried))

    def simplicity(tried: dict[str, float]) -> tuple[int, float]:
        """The columns that the page would keep, and then the error with the penalty."""
        fit = problem.train.fit(SelfPacedRegressor(**PACED.settings(**tried, head="linear")))
        return fit.model.get_support().sum(), validated(**tried).errors.mean()

    kit.find_settings(
        [SHARE, ALPHA],
        lambda tried: validated(**tried).refitted,
        simplest=simplicity,
        measure="Median error (target sds)",
        how=f"Each is cross-validated in {_TUNING_FOLDS} folds of {used} "
        f"{'training rows' if problem.truth else 'rows'}.",
        depends_on=(rows.fingerprint, PACED.settings(share=0, alpha=0)),
    )
    flattered = "The page's scores come from these same rows, so tuning flatters them a little."
    kit.caption(
        "The folds hold wrong rows too, so the search judges by the median error, which they "
        "cannot sway. Each choice of columns is refitted with no penalty, or a weak penalty would "
        "win for shrinking less, however many needless columns it let in.",
        "" if problem.truth else flattered,
    )


def _errors(problem: Problem, fits: Fits) -> None:
    """Median errors along each slider, as wrong training rows would swamp a mean."""
    split = problem.splits[-1]
    train = split.train

    def errors(key: str, value: float) -> list[float]:
        fit = train.fit(SelfPacedRegressor(**PACED.settings(**{key: value})))
        held_out = (fit.predict(split.test_X) - split.test_Y) / train.units.y_scale
        return [
            np.median(np.abs(each)) for each in (fit.model.predict(train.X) - train.Y, held_out)
        ]

    kit.errors_along(
        [ALPHA, SHARE, STAGES],
        errors,
        measure="median error (target sds)",
        depends_on=lambda key: (split, PACED.settings(**{key: 0})),
    )


def _question(problem: Problem, fits: Fits) -> kit.Question:
    if problem.truth or not problem.planted.any():
        return kit.Question(problem.design, PACED)
    sound = kit.derived(prepared, problem.source.columns, **problem.design.arguments)
    return kit.Question(sound, PACED, caution="The added outliers play no part here.")


def _maths(problem: Problem, fits: Fits) -> None:
    """The last stage's objective, its three terms, and the two steps that lower it."""
    stage, soft = fits.paced.model.history_[-1], WEIGHTS.value == "soft"
    misfit = float(stage.weights @ fits.paced.model.losses_)
    penalty = stage.alpha * np.linalg.norm(stage.coef, axis=0).sum()
    reward = -age_term(stage.weights, stage.age, soft)
    terms = {"misfit": misfit, "penalty": penalty, "reward": reward, "total": stage.objective}
    admitted = r"(v_i-v_i^2/2)" if soft else "v_i"
    rule = r"\max(0,\,1-L_i/\lambda)" if soft else r"1\text{ if }L_i<\lambda\text{, else }0"
    kit.derivation(_STEPS, admitted=admitted, rule=rule, age=stage.age, alpha=stage.alpha, **terms)


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Fits,
    picture=picture.show,
    numbers=results.show,
    views={
        "columns": ("Which columns matter?", findings.show_columns),
        "rows": ("Which rows look wrong?", findings.show_rows),
        "rivals": ("Rivals", comparisons.show_rivals),
        "solvers": ("Solvers", comparisons.show_solvers),
    },
    answer=_question,
    errors=_errors,
    tune=_tune,
    maths=_maths,
    downloads=downloads.show,
)
