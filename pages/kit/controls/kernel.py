"""The kernel's controls, which the support-vector pages share."""

from typing import Any

from pages.kit.controls.parameters import Choice, Slider

KERNEL = Choice(
    "kernel",
    "Kernel",
    {"linear": "Linear", "rbf": "Gaussian"},
    help="Linear keeps the fit straight. Gaussian, also called the radial basis function (RBF) "
    "kernel, lets it bend.",
)
GAMMA = Slider(
    "gamma",
    "γ, kernel narrowness",
    0.001,
    10.0,
    1.0,
    log=True,
    help="The kernel is exp(−γ distance²), so its width is 1/√γ. A larger γ bends more.",
    per_data=True,
)


def draw_gamma(n_features: int, **changes: Any) -> float:
    """γ, which starts and is searched round 1 / features. Draw `KERNEL` first."""
    grid = {max(0.001, float(f"{factor / n_features:.1g}")) for factor in (0.2, 0.5, 1, 3, 10)}
    usual = {"default": float(f"{1 / n_features:.2g}"), "grid": sorted(grid)}
    idle = "" if KERNEL.value == "rbf" else "Only the Gaussian kernel has a width."
    return GAMMA.draw(**usual | changes, disabled=idle)
