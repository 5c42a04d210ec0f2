"""The Good settings tab: the budget share and the ridge, which only a simulation may tune."""

from functools import cache

from pages import kit
from pages.methods.private_regression.problem import LABELS, RIDGED, Problem, n_draws
from regcore.base.validation import Array
from regcore.privacy.experiments import Folds
from regcore.privacy.mechanisms import Mechanism

_SHARES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
_RIDGES = [0.0, 0.5, 1.0, 2.0, 4.0, 8.0]
_N_FOLDS = 5


def show(problem: Problem) -> None:
    """Cross-validate within the fitted rows."""
    chosen, simulation, epsilon = problem.chosen, problem.simulation, problem.epsilon
    name = chosen.name if chosen.name in RIDGED else "diff_lr"
    knobs = [kit.Knob("ridge", "Ridge, in sds of the noise", _RIDGES, chosen.ridge, log=False)]
    if name == "diff_lr":
        knobs.insert(0, kit.Knob("share", "Budget share", _SHARES, chosen.budget_share, log=False))

    @cache
    def folds() -> Folds:
        return Folds.of(problem.Z, simulation.bounds, _N_FOLDS, simulation.seed)

    def errors(tried: dict[str, float]) -> Array:
        mechanism = Mechanism(name, tried.get("share", chosen.budget_share), tried["ridge"])
        return folds().added_errors(mechanism, epsilon, n_draws(mechanism))

    kit.notice(
        "Tuning on real data would spend privacy: the settings that it picks reveal something "
        "about the rows, and ε does not count that. Tune on public or made-up data. A real "
        "release has nothing to tune.",
        "caution",
    )
    switch = f" {problem.label} has no settings, so this switches to {LABELS[name]}."
    kit.find_settings(
        knobs,
        errors,
        measure="Error that privacy adds (RMS)",
        how=f"Each is cross-validated in {min(_N_FOLDS, len(problem.Z))} folds of the fitted rows, "
        "by its median draw. That overlooks the few wild draws which a ridge prevents."
        + switch
        * (name != chosen.name),
        depends_on=(problem.Z, simulation.bounds, simulation.seed, name, epsilon),
        also={"mechanism": name},
    )
