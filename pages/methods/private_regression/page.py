"""The page's two purposes, and the simulation's parts put together."""

from dataclasses import replace
from functools import cache

from pages import kit
from pages.methods.private_regression import (
    curves,
    downloads,
    eigenvalues,
    mathematics,
    picture,
    promise,
    release,
    results,
)
from pages.methods.private_regression.controls import choose_problem
from pages.methods.private_regression.declaration import (
    LABELS,
    METHOD,
    PRIVATE,
    RIDGE,
    RIDGED,
    SHARE,
)
from pages.methods.private_regression.problem import Problem, n_draws
from regcore import PrivateLinearRegression
from regcore.base.validation import Array
from regcore.compare.contender import Contender
from regcore.privacy.experiments import Folds
from regcore.privacy.mechanisms import Mechanism

_PURPOSES = {"simulate": "Simulation", "release": "Real release"}


def show() -> None:
    with kit.method_page(METHOD) as stage:
        with stage.controls:
            # Reset must not swap the private file's box for one that shows the rows.
            view = kit.choice("view", "Purpose", _PURPOSES, buttons=True, survives_reset=True)
        if view == "release":
            release.show(stage)
        else:
            PAGE.fill(stage)


def _tune(problem: Problem, fits: Array) -> None:
    """Cross-validate the budget share and the ridge within the fitted rows."""
    chosen, simulation, epsilon = problem.chosen, problem.simulation, problem.epsilon
    name = chosen.name if chosen.name in RIDGED else "diff_lr"
    train = problem.rows.design.take(problem.rows.fitted)
    n_folds = min(kit.n_folds(), train.most_folds)

    @cache
    def folds() -> Folds:
        return Folds.of(problem.Z, train.folds(n_folds), simulation.bounds, simulation.seed)

    def errors(tried: dict[str, float]) -> Array:
        mechanism = Mechanism(name, tried.get("share", chosen.budget_share), tried["ridge"])
        return folds().added_errors(mechanism, epsilon, n_draws(name))

    kit.notice(
        "Tuning on real data would spend privacy: the settings that it picks reveal something "
        "about the rows, and ε does not count that. Tune on public or made-up data. A real "
        "release has nothing to tune.",
        "caution",
    )
    switch = f" {problem.label} has no settings, so this switches to {LABELS[name]}."
    kit.find_settings(
        [SHARE, RIDGE] if name == "diff_lr" else [RIDGE],
        errors,
        measure="Error that privacy adds (RMS)",
        how=f"Each is cross-validated in {n_folds} folds of the fitted rows, by its median draw. "
        "That overlooks the few wild draws which a ridge prevents."
        + ("" if name == chosen.name else switch),
        depends_on=(train.fingerprint, n_folds, simulation.bounds, simulation.seed, name, epsilon),
        also={"mechanism": name},
    )


def _question(problem: Problem, fits: Array) -> kit.Question:
    """One seeded draw. Only the simulation asks it: a real release never reaches `PAGE`."""
    bounds, name = problem.simulation.bounds, f"One draw of {problem.label}"
    settings = PRIVATE.settings() | {
        "bounds_X": (bounds.low[:-1], bounds.high[:-1]),
        "bounds_y": (bounds.low[-1], bounds.high[-1]),
        "random_state": problem.simulation.seed,
    }
    entry = Contender(PRIVATE.key, name, PrivateLinearRegression, scale=False)
    return kit.Question(
        problem.rows.design,
        replace(PRIVATE, name=name, entry=entry),
        settings,
        caution="Practice, and not private: it refits many times, and its intervals, ranges and "
        "rows come from the exact data. They do not hold for a real release's own draw.",
        prefix="not_private_",
    )


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Problem.fits,
    picture=picture.show,
    paired=curves.show_price,
    numbers=results.show,
    views={
        "epsilon": ("Error against ε", curves.show_epsilon),
        "share": ("Budget share", curves.show_share),
        "eigenvalues": ("Eigenvalues", eigenvalues.show),
        "promise": ("What ε promises", promise.show),
        "again": ("Asking again", curves.show_averages),
    },
    answer=_question,
    tune=_tune,
    maths=mathematics.show,
    downloads=downloads.show,
)
