"""The Error against H view: the paper's main figure, over the exact optimum."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import BEST, LAST, Problem
from regcore.traffic import experiments
from regcore.traffic.experiments import HURSTS, N_SERIES, N_TESTED, N_TRAINING
from regcore.traffic.forecasts import Backtest
from regcore.traffic.processes import best_predictor


def show(problem: Problem, trial: Backtest) -> None:
    """The current settings, tried on generated traffic of each self-similarity."""
    recipe, seed = problem.recipe, problem.settings["random_state"]
    isnrs = kit.swept("Boosting", len(HURSTS) * N_SERIES, experiments.isnr_on_noise, recipe, seed)
    boosted, single, linear, last = isnrs.T.reshape(-1, len(HURSTS), N_SERIES)
    grid = np.linspace(HURSTS[0], HURSTS[-1], 46)
    optimum = [best_predictor(hurst, recipe.span, recipe.horizon)[1] for hurst in grid]
    x_axis = fig.axis("H, self-similarity", (0.48, 0.97))
    here = [] if problem.hurst is None else [fig.handle("hurst", problem.hurst, "Current H")]

    traces = [
        fig.line(HURSTS, last.mean(axis=1), LAST, width=1.5),
        fig.line(HURSTS, boosted.mean(axis=1), problem.method),
        fig.line(HURSTS, linear.mean(axis=1), problem.baseline),
        fig.line(grid, optimum, BEST),
    ]
    y_axis = fig.axis("relative squared error", (0, max(2.1, 1.05 * boosted.mean(axis=1).max())))
    isnr = fig.figure(traces, x_axis, y_axis, shapes=here)

    traces = []
    for who, errors in ((problem.single, single), (problem.method, boosted)):
        middle, low, high = experiments.ratio_to(errors, linear)
        traces += [fig.band(HURSTS, low, high, who.role), fig.line(HURSTS, middle, who)]
    y_axis = kit.axis_for("squared error ÷ autoregression's", traces, include=(0.97, 1.03))
    relative = fig.figure(traces, x_axis, y_axis, shapes=[fig.rule(problem.baseline, y=1), *here])
    kit.charts(
        kit.Chart(
            "isnr", isnr, "Relative squared error against H", "More memory, better forecasts"
        ),
        kit.Chart("ratio", relative, "Error relative to autoregression", "Against autoregression"),
    )
    wins = np.sum(boosted < linear * (1 - 1e-9))
    ratio = experiments.ratio_to(boosted.ravel(), linear.ravel())[0]
    kit.verdict(
        f"{problem.method.name} beat autoregression on {wins} of {boosted.size} series, and "
        f"had {ratio:.2f} times its squared error overall. On Gaussian traffic there is nothing "
        "nonlinear to learn, so no method can pass the dotted curve except by luck."
    )
    kit.caption(
        f"Always generated traffic, whichever data are chosen: {N_SERIES} series at each H, "
        f"with {N_TRAINING} values for training and {N_TESTED:,} for testing. The error here is "
        "divided by the true variance. Bands are ± 1 standard error."
    )
