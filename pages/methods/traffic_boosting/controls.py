"""The page's controls, top to bottom."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit.controls.grouping import Place
from pages.kit.data import pickers
from pages.methods.traffic_boosting import choosing
from pages.methods.traffic_boosting import declaration as declared
from pages.methods.traffic_boosting.choosing import Chosen, Rows
from pages.methods.traffic_boosting.problem import STRETCH, Problem
from pages.methods.traffic_boosting.seasonal.problem import Outlook, choose_outlook, found_cycles
from regcore.compare.contender import Settings
from regcore.data.clock import Clock
from regcore.data.series import MAX_STEPS, Series
from regcore.traffic.processes import cyclic_traffic, fractional_noise, logistic_map

_LENGTH, _FOUR_WEEKS = 1000, 672
_SHORT = range(17, 24)  # half of so few values hold too few windows to train on, and 70% enough
_HOURS = Clock(float(np.datetime64("2024-01-01", "us").astype(np.int64)), 3600e6, "us")


def choose_problem() -> Problem | Outlook:
    """The data, and then the controls of whichever forecaster is chosen."""
    source, top, more = kit.data_source(), kit.place(), kit.folded()
    with top:
        if source.key == "noise":
            why = "The Hurst exponent. 0.5 has no memory; near 1, bursts last at every time scale."
            hurst = kit.slider("hurst", "H, self-similarity", 0.5, 0.95, 0.8, step=0.01, help=why)
            problem = _papers(source, more, lambda seed: _noise(source, hurst, seed))
            return replace(problem, hurst=hurst)
        if source.key == "chaos":
            noise = kit.slider("noise", "Measurement noise (sd)", 0.0, 0.3, 0.02, step=0.005)
            return _papers(source, more, lambda seed: _chaos(source, noise, seed))
        if source.generated:
            return _on_cycles(source, more)
        chosen = choosing.choose_series(source, more)
        practical = source.uploaded or source.key == declared.TAXIS.key
        n_values = len(chosen.values)
        cyclic = practical and n_values >= _SHORT.start and bool(found_cycles(chosen, n_values))
        if declared.FORECASTER.draw(default="seasonal" if cyclic else "paper") == "seasonal":
            choosing.tell_repairs(chosen)
            return choose_outlook(chosen, more)
        recent = choosing.read(source, chosen.rows, MAX_STEPS)
        choosing.tell_repairs(recent)
        problem = _papers(source, more, lambda seed: recent, 0.7 if n_values in _SHORT else 0.5)
        return _with_cycles(problem) if cyclic else problem


def _noise(source: kit.Data, hurst: float, seed: int) -> Chosen:
    return Chosen(source, Rows("traffic (sd)"), Series(fractional_noise(hurst, _LENGTH, seed)))


def _chaos(source: kit.Data, noise: float, seed: int) -> Chosen:
    return Chosen(source, Rows("x (no unit)"), Series(logistic_map(noise, _LENGTH, seed)))


def _on_cycles(source: kit.Data, more: Place) -> Problem | Outlook:
    bursts = kit.slider("bursts", "Bursts a week", 0, 20, 2)

    def traffic(seed: int) -> Chosen:
        series = Series(cyclic_traffic(bursts, _FOUR_WEEKS, seed), _HOURS)
        return Chosen(source, Rows("traffic (Mb/s)", "time"), series)

    if declared.FORECASTER.draw() == "paper":
        return _with_cycles(_papers(source, more, traffic))
    sliders = kit.place()
    seed = kit.new_sample()
    with sliders:
        return choose_outlook(traffic(seed), more)


def _with_cycles(problem: Problem) -> Problem:
    return replace(problem, periods=found_cycles(problem, problem.n_training))


def _papers(
    source: kit.Data, more: Place, series: Callable[[int], Chosen], usual_share: float = 0.5
) -> Problem:
    """The controls of the paper's method. `series` is given the seed."""
    method = declared.COMMITTEES[declared.LEARNER.draw()]
    declared.WINDOW.draw()
    horizon = kit.slider("horizon", "q, horizon", 1, 10, 1, help="How many steps ahead it looks.")
    adaptive, seed = _rounds_and_seed(source)
    with more:
        for parameter in method.parameters:
            if not parameter.is_drawn:
                parameter.draw()
        settings = method.settings() | {"random_state": seed}
        settings |= {"learning_rate": "adaptive"} if adaptive else {}
        pca = _pca(settings)
        share = kit.slider("train", "Share used for training", 0.2, 0.9, usual_share, step=0.05)
        if source.uploaded:
            pickers.FOLDS.draw(
                disabled="Nothing is cross-validated with components." if pca else ""
            )

    chosen = series(seed)
    n_training = round(share * len(chosen.values))
    first_shown = n_training + _way_along(len(chosen.values) - n_training)
    split = n_training, first_shown
    return Problem(source, chosen.rows, chosen.series, *split, method, settings, horizon, pca)


def _rounds_and_seed(source: kit.Data) -> tuple[bool, int]:
    """Draw the rounds and their Rate. Gives whether that adapts, and the seed."""
    idle = "With one round, nothing is reweighted." if declared.ROUNDS.draw() == 1 else ""
    above, seed = kit.place(), 0
    with kit.side_by_side():
        adaptive = kit.toggle("adaptive", "Adaptive rate", True, disabled=idle)
        if source.generated or declared.LEARNER.value == "net":
            seed = kit.new_sample("New sample" if source.generated else "New nets")
    with above:
        automatic = "Switch off Adaptive rate to set it yourself." if adaptive else ""
        declared.RATE.draw(disabled=idle or automatic)
    return adaptive, seed


def _pca(settings: Settings) -> bool:
    per_lag = settings.get("lag_weights", "shared") != "shared"
    why = "The learners get p principal components of twice the window. Autoregression gets it all."
    idle = "Components have no lags. Share the example weights first." if per_lag else ""
    return kit.toggle("pca", "Use principal components", help=why, disabled=idle) and not per_lag


def _way_along(n_tested: int) -> int:
    """How many test values the enlarged stretch skips."""
    spare = max(n_tested - STRETCH, 0)
    idle = "" if spare else "All of the test part is in view."
    why = "Moves the stretch that is enlarged. It changes no score."
    along = kit.slider("along", "Along the test part (%)", 0, 100, 0, help=why, disabled=idle)
    return round(spare * along / 100)
