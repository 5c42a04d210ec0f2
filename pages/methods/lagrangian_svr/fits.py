"""Both models, fitted to the page's data."""

from dataclasses import dataclass, replace

import numpy as np

from pages import kit
from pages.kit.display.figures import Role
from pages.svm.regression_data import RegressionData
from regcore import InputError
from regcore.base.validation import Array
from regcore.svm.lagrangian_svr import LagrangianSVR
from regcore.svm.loss_comparison import Settings
from regcore.svm.standard_svr import StandardFit

LAGRANGIAN, STANDARD = "Lagrangian SVR", "Standard SVR"
MODELS: list[tuple[Role, str]] = [("method", LAGRANGIAN), ("baseline", STANDARD)]


@dataclass(frozen=True)
class Fit:
    """One model's results, in the units of the fit."""

    role: Role
    name: str
    model: LagrangianSVR | StandardFit
    fitted: Array  # at the training rows
    held_out: Array
    multipliers: Array  # one for each training row


@dataclass(frozen=True)
class Fits:
    """The method and its baseline. `both` lists their results in that order."""

    settings: Settings
    lagrangian: LagrangianSVR
    standard: StandardFit
    both: tuple[Fit, Fit]


def fit_both(data: RegressionData, settings: Settings) -> Fits:
    """Each model is remembered apart, so that moving one C does not refit the other."""
    if not len(data.y):
        raise InputError("There are no points left to fit. Add some, or undo.")
    arrays = data.X, data.y, data.X_test
    lagrangian, ours = kit.remember(_lagrangian, replace(settings, C_standard=1.0), *arrays)
    standard, theirs = kit.remember(_standard, replace(settings, C=1.0, center_y=True), *arrays)
    return Fits(settings, lagrangian, standard, (ours, theirs))


def _lagrangian(settings: Settings, X: Array, y: Array, X_test: Array) -> tuple[LagrangianSVR, Fit]:
    with kit.progress(f"Fitting {LAGRANGIAN}") as bar:
        model = settings.lagrangian().set_callbacks(bar).fit(X, y)
    multipliers = np.zeros(len(y))
    multipliers[model.support_] = model.dual_coef_
    return model, Fit(*MODELS[0], model, model.predict(X), model.predict(X_test), multipliers)


def _standard(settings: Settings, X: Array, y: Array, X_test: Array) -> tuple[StandardFit, Fit]:
    steps = 0

    def report() -> bool:
        nonlocal steps
        steps += 1
        bar.update(steps / (steps + 10))
        return False

    with kit.progress("Fitting standard SVR") as bar:
        report()
        model = settings.standard(X, y, report)
    return model, Fit(*MODELS[1], model, model.predict(X), model.predict(X_test), model.multipliers)
