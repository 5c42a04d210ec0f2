import pickle
import tracemalloc
import warnings
from itertools import product

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.callback import FitCallback
from sklearn.datasets import make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import pairwise_kernels, rbf_kernel
from sklearn.svm import SVR, LinearSVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from regcore import InputError
from regcore.svm.curves import NoisyCurve, forty_points
from regcore.svm.lagrangian_svr import LagrangianSVR
from regcore.svm.loss_comparison import Settings, lone_outlier
from regcore.svm.standard_svr import StandardSVR

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

X40, Y40 = forty_points()
WAVE = NoisyCurve().draw(200, 0)
SOLVERS = ["newton", "lagrangian"]


def as_printed(**options):
    return LagrangianSVR(**{"C": 10, "gamma": 1, "center_y": False, **options})


def several_inputs(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.sin(X.sum(axis=1)) + 0.5 + 0.2 * rng.normal(size=n)


@parametrize_with_checks(
    [LagrangianSVR(), LagrangianSVR(kernel="linear"), LagrangianSVR(solver="lagrangian")]
)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("solver", SOLVERS)
def test_reference_values(solver):
    fit = as_printed(solver=solver).fit(X40, Y40)
    found = [fit.history_.objective[-1], fit.intercept_, *fit.predict([[0]])]
    assert_allclose(found, [1.824406, 0.115488, 0.990616], atol=1e-6)
    assert len(fit.support_) == 23 and not hasattr(fit, "coef_")
    fit = as_printed(solver=solver, kernel="linear").fit(X40, Y40)
    found = [*fit.coef_, fit.intercept_, fit.history_.objective[-1]]
    assert_allclose(found, [0.302377, 0.221474, 18.556275], atol=1e-6)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("data", [(X40, Y40), several_inputs(40, 2), several_inputs(40, 4)])
def test_fitted_values_agree_with_cvxpy_on_the_primal(data, kernel, solver):
    X, y = data
    values, vectors = np.linalg.eigh(
        pairwise_kernels(X, metric=kernel, filter_params=True, gamma=1)
    )
    features = vectors * np.sqrt(values.clip(0))
    w, b = cp.Variable(len(y)), cp.Variable()
    slack = cp.pos(cp.abs(y - features @ w - b) - 0.1)
    objective = cp.sum_squares(w) / 2 + b**2 / 2 + 5 * cp.sum_squares(slack)
    cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-12)
    fit = as_printed(kernel=kernel, solver=solver, tol=1e-10).fit(X, y)
    assert_allclose(fit.predict(X), features @ w.value + b.value, atol=1e-6)


@pytest.mark.parametrize("data", [(X40, Y40), several_inputs(300, 6)])
def test_coefficients_agree_with_liblinear(data):
    theirs = LinearSVR(
        C=5, epsilon=0.1, loss="squared_epsilon_insensitive", tol=1e-10, dual=True, max_iter=10**6
    ).fit(*data)
    ours = as_printed(kernel="linear").fit(*data)
    assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, *theirs.intercept_], atol=1e-6)


def test_with_no_tube_it_is_kernel_ridge_regression():
    X, y = several_inputs(60, 4)
    H = rbf_kernel(X, gamma=1) + 1
    ridge = KernelRidge(alpha=0.1, kernel="precomputed").fit(H, y)
    assert_allclose(as_printed(epsilon=0).fit(X, y).predict(X), ridge.predict(H), atol=1e-10)


@pytest.mark.parametrize("d", [1, 4])
def test_multipliers_rebuild_the_fit_and_sum_to_the_intercept(d):
    X, y = several_inputs(80, d)
    fit = as_printed().fit(X, y)
    assert_array_equal(fit.support_, np.flatnonzero(np.abs(y - fit.predict(X)) > 0.1))
    rebuilt = (rbf_kernel(X, X[fit.support_], gamma=1) + 1) @ fit.dual_coef_
    assert_allclose(rebuilt, fit.predict(X), atol=1e-6)
    assert fit.intercept_ == pytest.approx(fit.dual_coef_.sum())


@pytest.mark.parametrize("data", [WAVE, several_inputs(100, 3)], ids=["features", "kernel"])
def test_newton_descends_to_a_closed_gap_across_the_sliders(data):
    for C, epsilon, gamma in product([0.01, 1, 100, 1e4], [0, 0.1, 0.3, 0.6], [0.05, 1, 30]):
        history = LagrangianSVR(C=C, epsilon=epsilon, gamma=gamma).fit(*data).history_
        assert history.gap[-1] < 1e-12 and len(history) < 60
        assert (np.diff(history.objective) <= 1e-12 * history.objective[0]).all()


def test_the_iteration_follows_the_full_sized_formula():
    H = rbf_kernel(X40, gamma=1) + 1
    Q, p = np.eye(80) / 10 + np.block([[H, -H], [-H, H]]), np.r_[Y40, -Y40] - 0.1
    u = np.linalg.solve(Q, p)
    for staged in as_printed(solver="lagrangian").fit(X40, Y40).staged_predict(X40):
        assert_allclose(staged, H @ (u[:40] - u[40:]), atol=1e-6)
        u = np.linalg.solve(Q, p + np.maximum(Q @ u - p - 0.19 * u, 0))


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_gap_bounds_the_excess_objective(solver):
    history = as_printed(solver=solver).fit(X40, Y40).history_
    assert (history.objective - 1.8244064 <= history.gap * history.objective).all()


def test_the_iteration_slows_near_a_step_of_two_and_fails_beyond():
    steps = [as_printed(solver="lagrangian", step=a).fit(*WAVE).n_iter_ for a in (1.5, 1.9, 1.99)]
    assert steps[0] < 50 < steps[1] < 200 and steps[2] > 1000
    for step in (2.05, 100):
        with pytest.warns(ConvergenceWarning, match="below 2"):
            fit = as_printed(solver="lagrangian", step=step, max_iter=1500).fit(*WAVE)
        assert not fit.converged_ and np.isfinite(fit.predict(X40)).all()


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_cap_and_a_callback_both_stop_it(solver):
    class StopAtTwo(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 1

    capped = as_printed(solver=solver, max_iter=2)
    for model in (capped, as_printed(solver=solver).set_callbacks(StopAtTwo())):
        with pytest.warns(ConvergenceWarning, match="After 2 steps"):
            assert len(model.fit(*WAVE).history_) == 3


def test_only_centring_makes_it_indifferent_to_the_level_of_y():
    X, y = WAVE
    centred = LagrangianSVR(gamma=1)
    assert_allclose(centred.fit(X, y + 100).predict(X) - 100, centred.fit(X, y).predict(X))
    assert np.abs(as_printed(C=1).fit(X, y + 100).predict(X) - 100 - centred.predict(X)).max() > 1


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_tube_that_holds_every_point_gives_the_mean(solver):
    fit = LagrangianSVR(epsilon=5, solver=solver).fit(X40, Y40)
    assert not len(fit.support_) and fit.converged_
    assert_allclose(fit.predict(X40), Y40.mean())


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize(
    "X",
    [X40[:1], np.ones((40, 3)), np.tile(X40, 4), X40 * 1e-200, np.tile(X40, 2) * 1e30, X40 + 1e9],
    ids=["one row", "constant", "duplicated", "tiny", "huge", "far"],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_awkward_inputs_fit_no_worse_than_the_mean(X, kernel):
    y = Y40[: len(X)]
    # At such sizes rounding can keep the gap from proving the fit, which is warned of.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        predicted = LagrangianSVR(kernel=kernel, epsilon=0).fit(X, y).predict(X)
    assert np.mean((y - predicted) ** 2) <= y.var() + 1e-9


@pytest.mark.parametrize(
    "options",
    [{"C": 0}, {"epsilon": -1}, {"gamma": "wide"}, {"kernel": "poly"}, {"solver": "sor"}],
)
def test_bad_parameters_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        LagrangianSVR(**options).fit(X40, Y40)


def test_values_whose_squares_would_overflow_are_refused():
    with pytest.raises(InputError, match="Rescale"):
        LagrangianSVR().fit(X40, Y40 * 1e200)


def test_landmarks_are_labelled_and_lose_little():
    X, y = make_friedman1(1400, noise=1, random_state=0)
    X, y = stats.zscore(X), stats.zscore(y)
    exact, rough = (
        LagrangianSVR(C=100, gamma=0.03, max_rank=rank).fit(X[:900], y[:900]) for rank in (900, 400)
    )
    assert (exact.approximate_, rough.approximate_, rough.rank_) == (False, True, 400)
    assert rough.score(X[900:], y[900:]) > exact.score(X[900:], y[900:]) - 0.02 > 0.85


@pytest.mark.parametrize(
    ("n", "d", "options", "columns"),
    [
        (20_000, 1, {}, 200),
        (20_000, 5, {"max_rank": 50}, 200),
        (100_000, 20, {"kernel": "linear"}, 40),
    ],
)
def test_memory_grows_with_the_rows_and_not_their_square(n, d, options, columns):
    X, y = several_inputs(n, d)
    tracemalloc.start()
    fit = LagrangianSVR(**options).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * n * columns and len(pickle.dumps(fit)) < 20 * n


@pytest.mark.parametrize(("kernel", "d"), [("rbf", 1), ("linear", 1), ("linear", 3), ("rbf", 3)])
def test_the_baseline_agrees_with_libsvm(kernel, d):
    X, y = (X40, Y40) if d == 1 else several_inputs(40, d)
    options = {"C": 10, "epsilon": 0.1, "kernel": kernel, "gamma": 1}
    ours, theirs = StandardSVR(**options).fit(X, y), SVR(tol=1e-7, **options).fit(X, y)
    assert_allclose(ours.predict(X), theirs.predict(X), atol=2e-3 if d > 1 else 1e-4)
    assert_array_equal(ours.support_, theirs.support_)
    if (kernel, d) == ("rbf", 1):
        assert ours.predict(np.zeros((1, 1))) == pytest.approx(1.09522, abs=1e-5)


def test_the_baseline_changes_solver_at_large_cost_but_not_its_fit():
    X, y = several_inputs(60, 3)
    libsvm, interior = (StandardSVR(C=C, gamma=0.3).fit(X, y) for C in (1000, 1000.001))
    assert_allclose(libsvm.predict(X), interior.predict(X), atol=5e-3)


def test_an_outlier_pulls_the_squared_loss_in_proportion_and_the_standard_one_no_further():
    X, y = WAVE
    settings, pulls = Settings(), []
    assert lone_outlier(y - np.sinc(X[:, 0])) is None
    for height in (2, 5, 10):
        lifted = y + height * (np.arange(200) == 7)
        assert lone_outlier(lifted - np.sinc(X[:, 0])) == 7
        at_the_point = settings.predictions(X, lifted, X[[7]])[:, 0]
        without = settings.predictions(np.delete(X, 7, 0), np.delete(y, 7), X[[7]])[:, 0]
        pulls.append(at_the_point - without)
    ours, theirs = np.transpose(pulls)
    assert ours[2] > 1.5 * ours[1] > 3 * ours[0] and np.ptp(theirs) < 1e-6


@pytest.mark.parametrize(
    ("noise", "law"),
    [
        ("normal", stats.norm()),
        ("uniform", stats.uniform(-(3**0.5), 12**0.5)),
        ("heavy", stats.t(3, scale=3**-0.5)),
    ],
)
def test_generated_noise_has_its_stated_law_and_samples_nest(noise, law):
    curve = NoisyCurve(noise=noise, sd=0.2, level=3)
    X, y = curve.draw(5000, 0)
    assert stats.kstest((y - np.sinc(X[:, 0]) - 3) / 0.2, law.cdf).statistic < 0.025
    assert_array_equal(curve.draw(20, 0)[1], y[:20])
