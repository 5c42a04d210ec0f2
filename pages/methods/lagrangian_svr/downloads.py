"""The Downloads tab, in the data's own units."""

from pages import kit
from pages.methods.lagrangian_svr.fits import LAGRANGIAN, STANDARD, Fits
from pages.svm import tables
from pages.svm.calls import call, kernel_options
from pages.svm.regression_data import RegressionData
from pages.svm.regression_script import regression_script


def show(data: RegressionData, fits: Fits) -> None:
    """Both models' coefficients, predictions and residuals, and a script."""
    settings, ours, theirs = fits.settings, fits.lagrangian, fits.standard
    slopes = ours.coef_ if settings.kernel == "linear" else None
    both = [
        tables.Function(
            LAGRANGIAN, ours.predict, ours.intercept_, slopes, fits.both[0].multipliers
        ),
        tables.Function(
            STANDARD, theirs.predict, theirs.intercept, theirs.slopes, theirs.multipliers
        ),
    ]
    predictions = kit.Download(
        "predictions", "Predictions", lambda: tables.regression_predictions(data, both)
    )
    kit.take_away(
        [*tables.coefficient_downloads(data, both, settings.gamma), predictions],
        _script(data, fits),
        about=f"{tables.about_coefficients(settings.kernel, ours.approximate_)} A row whose "
        "multiplier is not zero is a support vector. A residual is the target less its prediction.",
        new_rows=tables.regression_new_rows(data, both),
    )


def _script(data: RegressionData, fits: Fits) -> kit.Script:
    settings, by_libsvm = fits.settings, fits.standard.by_libsvm
    shared = {"epsilon": settings.epsilon, **kernel_options(settings.kernel, settings.gamma)}
    centre = None if settings.center_y else False
    standard = call("SVR" if by_libsvm else "ShiftedSVR", C=settings.C_standard, **shared)
    lines = [
        f"lagrangian = {call('LagrangianSVR', C=settings.C, **shared, center_y=centre)}.fit(X, y)",
        *["# ShiftedSVR solves standard SVR exactly, and quickly at any C."] * (not by_libsvm),
        f"standard = {standard}.fit(X, y)",
        kit.printed("Support vectors", LAGRANGIAN, "len(lagrangian.support_)"),
    ]
    for who, model in ((LAGRANGIAN, "lagrangian"), (STANDARD, "standard")):
        predicted = f"{model}.predict(X_test)"
        lines += [
            kit.printed("Held-out error", who, f"rms(y_test - {predicted})"),
            kit.printed("Distance from the truth", who, f"rms(truth - {predicted})")
            if data.curve
            else kit.printed("R²", who, f"{model}.score(X_test, y_test)"),
        ]
    if by_libsvm:
        return regression_script(data, ["LagrangianSVR"], ["from sklearn.svm import SVR"], lines)
    return regression_script(data, ["LagrangianSVR", "ShiftedSVR"], [], lines)
