"""The Error against H tab: the paper's main figure, over the exact optimum."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import BEST, PERSISTENCE, Problem
from regcore.base.validation import Array
from regcore.traffic import experiments
from regcore.traffic.experiments import HURSTS, N_SERIES, N_TESTED, N_TRAINING
from regcore.traffic.forecasts import Recipe
from regcore.traffic.processes import best_predictor


def show(problem: Problem) -> None:
    """The current settings, tried on generated traffic of each self-similarity."""
    recipe = problem.recipe
    boosted, single, linear, last = kit.remember_at_rest(_sweep, recipe, problem.seed)
    grid = np.linspace(HURSTS[0], HURSTS[-1], 46)
    optimum = [best_predictor(hurst, recipe.span, recipe.horizon)[1] for hurst in grid]
    x_axis = fig.axis("H, self-similarity", (0.48, 0.97))
    here = [] if problem.hurst is None else [fig.rule("faint", "Current H", x=problem.hurst)]

    left, right = st.columns(2, gap="medium")
    with left:
        traces = [
            fig.line(HURSTS, last.mean(axis=1), "rival", PERSISTENCE, width=1.5),
            fig.line(HURSTS, boosted.mean(axis=1), "method", problem.method),
            fig.line(HURSTS, linear.mean(axis=1), "baseline", problem.baseline),
            fig.line(grid, optimum, "truth", BEST),
        ]
        y_axis = fig.axis("ISNR", (0, max(2.1, 1.05 * boosted.mean(axis=1).max())))
        figure = fig.figure(traces, x_axis, y_axis, shapes=here)
        kit.chart("isnr", figure, "ISNR against H", title="More memory, better forecasts")
    with right:
        traces = []
        rivals: list[tuple[fig.Role, str, Array]] = [
            ("rival2", problem.single, single),
            ("method", problem.method, boosted),
        ]
        for role, name, errors in rivals:
            middle, low, high = experiments.ratio_to(errors, linear)
            traces += [fig.band(HURSTS, low, high, role), fig.line(HURSTS, middle, role, name)]
        span = kit.steady_range(
            "ratio", np.concatenate([t["y"] for t in traces]), include=(0.97, 1.03)
        )
        shapes = [fig.rule("baseline", problem.baseline, y=1), *here]
        figure = fig.figure(traces, x_axis, fig.axis("squared error ÷ AR's", span), shapes=shapes)
        kit.chart("ratio", figure, "Error relative to AR", title="The same, relative to AR")

    ratio = experiments.ratio_to(boosted.ravel(), linear.ravel())[0]
    kit.verdict(
        f"{problem.method} beat the linear forecast on {np.sum(boosted < linear * (1 - 1e-9))} of "
        f"{boosted.size} series, and had {ratio:.2f} times its squared error overall. On Gaussian "
        "traffic there is nothing nonlinear to learn, so no method can pass the dotted curve "
        "except by luck."
    )
    kit.caption(
        f"Always generated traffic, whichever data are chosen above: {N_SERIES} series at each H, "
        f"with {N_TRAINING} values for training and {N_TESTED:,} for testing. ISNR here divides "
        "by the true variance. Bands are ± 1 standard error."
    )


def _sweep(recipe: Recipe, seed: int) -> Array:
    """ISNR by contestant, H and series."""
    each = kit.track(experiments.isnr_on_noise(recipe, seed), len(HURSTS) * N_SERIES, "Boosting")
    return np.array(list(each)).T.reshape(-1, len(HURSTS), N_SERIES)
