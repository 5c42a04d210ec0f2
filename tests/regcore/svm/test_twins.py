import warnings

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import sqrtm
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from regcore import DegenerateFitWarning, InputError
from regcore.svm.plane_twin import TwinSVC
from regcore.svm.projection_twin import ProjectionTwinSVC
from regcore.svm.two_classes import normal_clusters, plane_classes

BOTH = pytest.mark.parametrize("twin", [ProjectionTwinSVC, TwinSVC])
i = np.arange(20)
A = np.column_stack([1 + 1.5 * np.cos(i), 0.5 + 0.5 * np.sin(3 * i)])
B = np.column_stack([-1 + 0.8 * np.cos(2 * i), -0.3 + 1.2 * np.sin(5 * i)])
U = (A + B) / 2


def stacked(a, b, u=()):
    X = np.vstack([a, b, np.reshape(u, (-1, a.shape[1]))])
    return X, np.repeat(["a", "b", "u"], [len(a), len(b), len(u)])


def fitted(twin, a, b, u=(), **parameters):
    return twin(universum_label="u", **parameters).fit(*stacked(a, b, u))


def three_groups(seed, d=4):
    rng = np.random.default_rng(seed)
    shapes = [(25, 1.0), (17, -1.0), (11, 0.3)]
    return [rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + shift for n, shift in shapes]


def solved(objective, variable):
    cp.Problem(cp.Minimize(objective)).solve(
        solver=cp.CLARABEL, tol_gap_rel=1e-12, tol_gap_abs=1e-12
    )
    return variable.value


def primal_axis(own, other, u, C, alpha, cu, tau):
    w, mean = cp.Variable(own.shape[1]), own.mean(axis=0)
    terms = [(1, own, 0), (C, other, 1), (cu, u, tau)]
    loss = sum(c * cp.sum_squares((rows - mean) @ w - target) for c, rows, target in terms)
    return solved(loss + alpha * cp.sum_squares(w), w)


def primal_plane(own, other, u, C, alpha, cu, tau):
    z = cp.Variable(own.shape[1] + 1)
    f_own, f_other, f_u = (rows @ z[:-1] + z[-1] for rows in (own, other, u))
    hinges = C * cp.sum(cp.pos(1 - f_other)) + cu * cp.sum(cp.pos(f_u - tau))
    return solved((cp.sum_squares(f_own) + alpha * cp.sum_squares(z)) / 2 + hinges, z)


def scatter(rows):
    return (len(rows) - 1) * np.cov(rows.T)


@parametrize_with_checks(
    [ProjectionTwinSVC(), ProjectionTwinSVC(kernel="rbf", n_axes=2), TwinSVC()]
)
def test_scikit_learns_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("u", "axis"), [((), [-0.300005, -0.194378]), (U, [-0.298209, -0.198823])])
def test_reference_axes(u, axis):
    assert_allclose(
        fitted(ProjectionTwinSVC, A, B, u).coef_[:, 0] * [[1], [-1]], [axis] * 2, atol=1e-6
    )


@pytest.mark.parametrize(
    ("u", "planes"),
    [
        ((), [[0.345459, 0.118922, -0.711079], [0.513979, 0.256041, 0.834763]]),
        (U, [[0.314990, 0.235585, -0.543578], [0.243713, 0.258215, 0.457932]]),
    ],
)
def test_reference_planes(u, planes):
    fit = fitted(TwinSVC, A, B, u)
    assert_allclose(np.c_[fit.coef_, fit.intercept_] * [[-1], [1]], planes, atol=1e-5)


@pytest.mark.parametrize("groups", [(A, B, U), three_groups(0), three_groups(1)])
@pytest.mark.parametrize(
    ("C", "alpha", "cu", "tau"), [((1, 1), (1, 1), 1, 0.5), ((0.2, 3), (5, 0.1), 0.7, 0.3)]
)
def test_both_twins_minimise_their_primals(groups, C, alpha, cu, tau):
    weights = {"C": C, "alpha": alpha, "C_universum": cu, "tau": tau}
    axes, planes = (fitted(twin, *groups, **weights) for twin in (ProjectionTwinSVC, TwinSVC))
    for k in (0, 1):
        problem = (groups[k], groups[1 - k], groups[2], C[k], alpha[k], cu, tau)
        assert_allclose(axes.coef_[k, 0], primal_axis(*problem), atol=1e-8)
        z = np.r_[planes.coef_[k], planes.intercept_[k]]
        assert_allclose(z, primal_plane(*problem), atol=1e-5)


@pytest.mark.parametrize(("C", "alpha"), [(1, 1), (0.1, 4)])
def test_without_a_universum_the_axis_is_a_ridge_discriminant(C, alpha):
    a, b, _ = three_groups(2)
    axes = fitted(ProjectionTwinSVC, a, b, C=C, alpha=alpha).coef_[:, 0]
    for axis, own, other in zip(axes, (a, b), (b, a), strict=True):
        matrix = scatter(own) + C * scatter(other) + alpha * np.eye(4)
        ratio = axis / np.linalg.solve(matrix, other.mean(axis=0) - own.mean(axis=0))
        assert_allclose(ratio, abs(ratio[0]), rtol=1e-10)


def test_a_universum_of_all_training_midpoints_only_retunes_the_weights():
    a, b, _ = three_groups(3)
    u = ((a[:, None] + b) / 2).reshape(-1, 4)
    q = 0.3 * len(u) / (4 * np.array([len(a), len(b)]))
    with_u = fitted(ProjectionTwinSVC, a, b, u, C=2, alpha=5, C_universum=0.3)
    retuned = fitted(ProjectionTwinSVC, a, b, C=(2 + q[::-1]) / (1 + q), alpha=5 / (1 + q))
    assert_allclose(with_u.coef_, retuned.coef_, atol=1e-12)


def test_later_axes_are_those_of_the_projected_data():
    groups = three_groups(4)
    fit = fitted(ProjectionTwinSVC, *groups, C=0.5, alpha=2, n_axes=3)
    for k in (0, 1):
        own, other, u = groups[k], groups[1 - k], groups[2]
        for axis in fit.coef_[k]:
            w = primal_axis(own, other, u, 0.5, 2, 1, 0.5)
            assert_allclose(axis, w, atol=1e-8)
            own, other, u = (rows - np.outer(rows @ w, w) / (w @ w) for rows in (own, other, u))


def test_axes_stay_orthogonal_on_unscaled_data():
    groups = [rows * np.logspace(-2, 5, 8) for rows in three_groups(5, d=8)]
    fit = fitted(ProjectionTwinSVC, *groups, n_axes=5)
    units = fit.coef_ / np.linalg.norm(fit.coef_, axis=2, keepdims=True)
    assert_allclose(units @ units.mT, [np.eye(5)] * 2, atol=1e-12)


def test_a_full_set_of_unit_axes_is_the_nearest_mean_rule():
    a, b, u = three_groups(6)
    fit = fitted(ProjectionTwinSVC, a, b, u, n_axes=99, unit_axes=True)
    new = 3 * np.random.default_rng(0).normal(size=(500, 4))
    assert fit.n_axes_ == 4
    assert_array_equal(fit.predict(new), NearestCentroid().fit(*stacked(a, b)).predict(new))


def test_the_recursion_stops_when_nothing_is_left():
    cross = np.vstack([np.eye(3), -np.eye(3)])
    assert fitted(ProjectionTwinSVC, cross, cross + np.array([1, 2, 3]), n_axes=3).n_axes_ == 1


@BOTH
def test_the_rbf_form_is_the_linear_one_on_a_root_of_the_kernel(twin):
    X, y = stacked(*three_groups(7))
    root = sqrtm(rbf_kernel(X, gamma=0.2)).real
    linear = twin(alpha=0.1, universum_label="u").fit(root, y)
    rbf = twin(alpha=0.1, kernel="rbf", gamma=0.2, universum_label="u").fit(X, y)
    assert_allclose(rbf.decision_function(X), linear.decision_function(root), atol=1e-5)


@BOTH
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_weightless_universum_changes_nothing(twin, kernel):
    fits = (fitted(twin, A, B, u, C_universum=0, kernel=kernel) for u in ((), 5 * U))
    assert_array_equal(*(fit.decision_function(U) for fit in fits))


def test_many_rows_far_from_the_origin_lose_no_digits():
    data = normal_clusters(5000, 8)
    near, far = (ProjectionTwinSVC().fit(data.X + shift, data.y) for shift in (0, 1e8))
    a, b = data.X[data.y < 0], data.X[data.y > 0]
    centred = np.vstack([a, b]) - a.mean(axis=0)
    direct = np.linalg.solve(centred.T @ centred + np.eye(8), centred[len(a) :].sum(axis=0))
    assert_allclose(near.coef_[0, 0], direct, rtol=1e-10)
    assert_allclose(far.coef_, near.coef_, rtol=1e-6)


@BOTH
@pytest.mark.parametrize("labels", [(0, 1, -1), ("dog", "cat", "?"), (2.5, -1.5, 0.0)])
def test_any_labels_work_and_the_universum_is_never_predicted_or_scored(twin, labels):
    X, letters = stacked(A, B, U)
    y = np.repeat(labels, 20)
    fit = twin(universum_label=labels[2]).fit(X, y)
    right = fitted(twin, A, B, U).predict(X) == letters
    assert_array_equal(fit.predict(X) == y, right)
    assert fit.score(X, y) == right[:40].mean() > 0.8
    assert fit.score(X, y, sample_weight=right) == 1


@BOTH
def test_a_pipeline_scales_the_universum_too(twin):
    X, y = stacked(A, B, U)
    pipeline = make_pipeline(StandardScaler(), twin(universum_label="u"))
    grid = {f"{twin.__name__.lower()}__C": [0.1, 1]}
    scores = [
        GridSearchCV(pipeline, grid, cv=3).fit(X * s, y).best_score_ for s in (1, [1e6, 1e-3])
    ]
    assert scores[0] == scores[1] > 0.8


@BOTH
@pytest.mark.parametrize(
    ("parameters", "labels", "message"),
    [
        ({}, "aaa", "only one class, a"),
        ({"C": (1, 2)}, "abc", "one number for C"),
        ({"universum": "other"}, "abb", "universum must be"),
        ({"class_weight": {"a": 0}}, "abb", "class_weight"),
        ({"universum_label": "u"}, "uuu", "only Universum rows"),
        ({"C": 0}, "abb", "C must be"),
        ({"alpha": (1, -1)}, "abb", "alpha must be"),
        ({"tau": 2}, "abb", "tau must be"),
        ({"kernel": "poly"}, "abb", "kernel must be"),
    ],
)
def test_unusable_input_is_explained(twin, parameters, labels, message):
    with pytest.raises(InputError, match=message):
        twin(**parameters).fit(np.eye(3), list(labels))


def test_equal_means_leave_no_axis():
    ring = np.column_stack([np.cos(i * np.pi / 10), np.sin(i * np.pi / 10)])
    with pytest.warns(DegenerateFitWarning, match="same mean"):
        fit = fitted(ProjectionTwinSVC, ring + 3, 2 * ring + 3, unit_axes=True)
    assert fit.collapsed_.all() and not fit.decision_function(ring).any()
    curved = fitted(ProjectionTwinSVC, ring + 3, 2 * ring + 3, kernel="rbf")
    assert curved.score(*stacked(ring + 3, 2 * ring + 3)) == 1


def test_a_plane_collapses_when_its_class_lies_within_the_other():
    inner = 0.1 * A + B.mean(axis=0) + [0.3, 0]
    with pytest.warns(DegenerateFitWarning, match="collapsed"):
        fit = fitted(TwinSVC, inner, B, C=256)
    assert fit.collapsed_.tolist() == [True, False]
    assert_allclose(primal_plane(inner, B, U, 256, 1e-4, 0, 0.5), [0, 0, 1], atol=1e-6)
    assert np.isfinite(fit.decision_function(U)).all()


def test_the_plane_twin_keeps_its_history_and_warns_at_the_cap():
    fit = fitted(TwinSVC, A, B, U)
    assert fit.converged_ and all(history.gap[-1] <= 1e-10 for history in fit.history_)
    assert_array_equal(fit.history_[1].z[-1], np.r_[fit.coef_[1], fit.intercept_[1]])
    with pytest.warns(ConvergenceWarning):
        assert fitted(TwinSVC, A, B, max_iter=2).n_iter_ == 2


def test_a_callback_can_stop_the_plane_twin():
    class Stop(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return True

    with pytest.warns(ConvergenceWarning):
        assert TwinSVC().set_callbacks(Stop()).fit(*stacked(A, B)).n_iter_ == 1


@BOTH
def test_twins_separate_crossing_lines(twin):
    train, test = plane_classes("crossing", 50, 0), plane_classes("crossing", 500, 1)
    assert twin(C=2**-8, alpha=2**-8).fit(train.X, train.y).score(test.X, test.y) > 0.96


@BOTH
@given(
    rows=st.integers(1, 6),
    scale=st.sampled_from([0, 1e-200, 1e-20, 1, 1e20, 1e200]),
    columns=st.sampled_from([[0], [0, 0], [0, 1, 2], [0, 1, 1, 3]]),
    kernel=st.sampled_from(["linear", "rbf"]),
)
def test_awkward_arrays_give_a_finite_result_or_a_message(twin, rows, scale, columns, kernel):
    groups = [np.c_[g[:rows, :2], np.ones(rows), i[:rows]][:, columns] * scale for g in (A, B, U)]
    more = {"n_axes": 3, "unit_axes": True} if twin is ProjectionTwinSVC else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        try:
            fit = fitted(twin, *groups, kernel=kernel, **more)
        except InputError:
            assert scale > 1e100
            return
    assert np.isfinite(fit.decision_function(groups[0])).all()
