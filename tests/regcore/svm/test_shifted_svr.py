import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVR
from sklearn.utils.estimator_checks import check_estimator

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.svm.curves import forty_points
from regcore.svm.shifted_svr import ShiftedSVR
from regcore.svm.shifting import MODES

X, Y = forty_points()
BETWEEN = forty_points(between=True)[0]


@pytest.mark.parametrize(
    ("mode", "kernel"), [("pinned", "rbf"), ("free", "linear"), ("mapped", "linear")]
)
def test_scikit_learns_contract(mode, kernel):
    check_estimator(ShiftedSVR(mode=mode, kernel=kernel, max_rank=60), on_skip=None)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("shift", [None, 0.6])
@pytest.mark.parametrize("mode", MODES)
def test_it_is_libsvms_svr_at_its_effective_parameters(mode, shift, kernel):
    model = ShiftedSVR(C=3, kernel=kernel, gamma=1.0, mode=mode, shift=shift).fit(X, Y)
    C, epsilon = model.effective_C_, model.effective_epsilon_
    svr = SVR(kernel=kernel, gamma=1.0, C=C, epsilon=epsilon, tol=1e-7).fit(X, Y)
    assert_allclose(model.predict(BETWEEN), svr.predict(BETWEEN), atol=1e-4)
    as_asked = mode == "mapped" or (mode == "pinned" and shift is None)
    assert np.allclose([C, epsilon], [3, 0.1], atol=1e-6) == as_asked
    assert hasattr(model, "coef_") == (kernel == "linear")
    assert model.history_.gap[-1] <= 1e-10 < model.history_.gap[model.n_iter_ - 1]


def test_only_the_free_mode_depends_on_the_units_of_y():
    for mode in MODES:
        plain = ShiftedSVR(kernel="linear", mode=mode).fit(X, Y)
        tenths = ShiftedSVR(kernel="linear", mode=mode, C=10, epsilon=1).fit(X, 10 * Y)
        assert np.allclose(tenths.predict(X), 10 * plain.predict(X), atol=1e-5) == (mode != "free")


@pytest.mark.parametrize("mode", MODES)
def test_a_distant_origin_changes_only_the_intercept(mode):
    near = ShiftedSVR(kernel="linear", mode=mode).fit(X, Y)
    far = ShiftedSVR(kernel="linear", mode=mode).fit(X + 5e5, Y + 4e6)
    assert_allclose(far.predict(X + 5e5) - 4e6, near.predict(X), atol=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("rows", "targets"),
    [
        (X[:1], Y[:1]),
        (0 * X, Y),
        (X, 0 * Y),
        (np.c_[X, X, 0 * X], Y),
        (np.eye(3, 8), Y[:3]),
        (1e-12 * X, 1e-12 * Y),
        (1e9 * X, Y),
        (X, 1e9 * Y),
    ],
)
def test_awkward_arrays_give_predictions_within_reach_of_the_data(rows, targets, mode, kernel):
    model = ShiftedSVR(mode=mode, kernel=kernel).fit(rows, targets)
    assert model.converged_
    assert np.abs(model.predict(rows) - targets.mean()).max() <= np.ptp(targets) + 1e-6


def test_a_tube_that_holds_every_point_has_no_inverse_map():
    with pytest.warns(DegenerateFitWarning, match="holds every point"):
        model = ShiftedSVR(mode="mapped", epsilon=5).fit(X, Y)
    assert_allclose(model.predict(X), (Y.min() + Y.max()) / 2, atol=1e-6)


@pytest.mark.parametrize(
    "setting",
    [{"C": 0}, {"epsilon": -1}, {"shift": 0}, {"mode": "loose"}, {"kernel": "poly"}, {"gamma": 0}],
)
def test_unusable_parameters_are_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        ShiftedSVR(**setting).fit(X, Y)


def test_values_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="Rescale"):
        ShiftedSVR().fit(X, 1e200 * Y)


def test_the_cap_warns_and_a_callback_can_stop_the_fit():
    class Stop(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return True

    with pytest.warns(ConvergenceWarning):
        assert ShiftedSVR(max_iter=3).fit(X, Y).n_iter_ == 3
    with pytest.warns(ConvergenceWarning):
        assert ShiftedSVR(mode="mapped").set_callbacks(Stop()).fit(X, Y).n_iter_ == 1
