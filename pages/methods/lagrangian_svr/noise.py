"""The Kinds of noise view, which compares the models fairly, each with its own best C."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.data.regression import NOISES as NOISE_NAMES
from regcore.svm.curves import NOISES
from regcore.svm.loss_comparison import Settings, noise_trials

_MAX_TRIAL_POINTS, _N_SEEDS = 200, 20


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """The paper's claim of better accuracy, tried on four kinds of noise."""
    if not data.truth:
        kit.notice("This test needs a known true curve. Choose generated data to run it.")
        return
    n_points = int(np.clip(len(data.y), 20, _MAX_TRIAL_POINTS))
    curve = replace(data.truth, noise=NOISES[0])
    settings = Settings(**fits[0].settings).with_cost(1.0)
    asked = settings, curve, n_points, range(data.seed * _N_SEEDS, (data.seed + 1) * _N_SEEDS)
    errors = kit.swept("Tuning on fresh samples", len(NOISES) * _N_SEEDS, noise_trials, *asked)
    errors = errors.reshape(len(NOISES), _N_SEEDS, len(fits))
    labels = [NOISE_NAMES[noise] for noise in NOISES]
    traces = []
    for k, fit in enumerate(fits):
        mean, spread = errors[..., k].mean(axis=1), errors[..., k].std(axis=1, ddof=1)
        whiskers = {"array": spread / np.sqrt(_N_SEEDS), "color": "@data"}
        traces.append(fig.bars(labels, mean, fit.model, error_y=whiskers))
    figure = fig.figure(
        traces, fig.axis("kind of noise", type="category"), fig.axis("RMS distance from the truth")
    )
    kit.chart("noise", figure, "Error by kind of noise", title="Is the squared loss more accurate?")
    wins = dict(zip(NOISES, (errors[..., 0] < errors[..., 1]).sum(axis=1), strict=True))
    kit.verdict(
        f"Of {_N_SEEDS} samples, Lagrangian SVR is closer to the truth in {wins['normal']} with "
        f"normal noise, {wins['uniform']} with light tails, {wins['heavy']} with heavy tails and "
        f"{wins['outliers']} with outliers."
    )
    kit.caption(
        f"Means ± 1 standard error over fresh samples of {n_points} points, with the current "
        "curve, σ, ε and kernel. Each model chooses its C on a second sample."
    )
