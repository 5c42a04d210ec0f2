import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial import ConvexHull
from sklearn.svm import SVC, SVR

from regcore.base.errors import InputError
from regcore.svm.curves import NoisyCurve, forty_points
from regcore.svm.features import kernel_features
from regcore.svm.hulls import ReducedHulls, reduced_hull
from regcore.svm.machines import classify, regress, regress_with_one_slack, svr_objective
from regcore.svm.shift_timing import timed_routes
from regcore.svm.shifted_svr import ShiftedSVR, workings
from regcore.svm.shifting import classify_free, classify_pinned, inverse_map, search_inverse_map
from regcore.svm.theorems import AGREEMENT, CopyClassification, LabelRegression, difference
from regcore.svm.two_classes import plane_classes

X, Y = forty_points()
LOOPS = plane_classes("loops", 20, 0)
KERNELS = st.sampled_from(["linear", "rbf"])
SEEDS = st.integers(0, 10_000)


def features_of(points, kernel):
    return kernel_features(points, kernel=kernel, gamma=1.0)[1]


def line_of(machine):
    return np.r_[machine.weights, machine.intercept]


def first_theorem(points, labels, C, epsilon):
    return LabelRegression.beside(classify(points, labels, C), points, labels, C, epsilon)


def minimised(objective, constraints=()):
    problem = cp.Problem(cp.Minimize(objective), constraints)
    return problem.solve(solver=cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11, tol_feas=1e-11)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_both_machines_match_libsvm(kernel):
    options = {"kernel": kernel, "gamma": 1.0, "tol": 1e-7, "max_iter": 10**6}
    features = features_of(LOOPS.X, kernel)
    expected = SVC(**options).fit(LOOPS.X, LOOPS.y).decision_function(LOOPS.X)
    assert_allclose(classify(features, LOOPS.y, 1.0).values(features), expected, atol=1e-4)
    features, expected = features_of(X, kernel), SVR(**options).fit(X, Y).predict(X)
    assert_allclose(regress(features, Y, 1.0, 0.1).values(features), expected, atol=1e-4)


def test_the_classifier_of_the_loops_and_its_threshold():
    result = first_theorem(LOOPS.X, LOOPS.y, 1.0, 0.3)
    w, b = cp.Variable(2), cp.Variable()
    minimised(cp.sum_squares(w) / 2 + cp.sum(cp.pos(1 - cp.multiply(LOOPS.y, LOOPS.X @ w + b))))
    assert_allclose(line_of(result.svc), np.r_[w.value, b.value], atol=1e-5)
    assert_allclose(line_of(result.svc), [1.491239, 0.517405, 0.253206], atol=1e-6)
    assert_allclose([result.margins.max(), result.threshold], [4.327576, 0.624595], atol=1e-6)


@pytest.mark.parametrize(("past", "gap", "within"), [(0.001, 0, 1e-8), (-0.001, 0.004, 5e-4)])
def test_the_threshold_is_sharp_on_the_loops(past, gap, within):
    result = first_theorem(LOOPS.X, LOOPS.y, 1.0, 0.624595 + past)
    found = np.abs(line_of(result.svr) - line_of(result.svc))[:2].max()
    assert found == pytest.approx(gap, abs=within)
    assert result.past_far_edge.sum() == (past < 0)


@given(SEEDS, KERNELS, st.floats(-1, 2))
def test_the_first_theorem_holds_above_the_threshold_and_not_below(seed, kernel, log_C):
    blobs, C = plane_classes("blobs", 30, seed), 10**log_C
    features = features_of(blobs.X, kernel)
    svc = classify(features, blobs.y, C)
    a = LabelRegression.beside(svc, features, blobs.y, C, 0.0).threshold
    assert LabelRegression.beside(svc, features, blobs.y, C, a + 0.001).difference < AGREEMENT
    if a > 0.01:
        assert LabelRegression.beside(svc, features, blobs.y, C, a - 0.01).difference > AGREEMENT


def test_the_first_theorem_needs_C_scaled_too():
    svc, unscaled = classify(LOOPS.X, LOOPS.y, 1.0), regress(LOOPS.X, LOOPS.y, 1.0, 0.8)
    assert difference(svc, unscaled.scaled(1 / 0.2), LOOPS.X) > 0.1
    assert_allclose(regress(LOOPS.X, LOOPS.y, 1.0, 1.01).weights, 0, atol=1e-8)


def test_every_intercept_in_the_range_is_optimal_and_libsvm_takes_the_middle():
    points, labels = np.array([[-1.0], [-0.5], [0.2], [2.0]]), np.array([-1, -1, 1, 1])
    machine = classify(points, labels, 0.01)
    low, high = machine.intercept_range

    def loss(b):
        return np.maximum(0, 1 - labels * (points @ machine.weights + b)).sum()

    assert high - low > 1
    assert loss(low) == pytest.approx(loss(high)) and loss(low - 0.01) > loss(low) + 1e-3
    assert machine.intercept == pytest.approx(
        SVC(kernel="linear", C=0.01).fit(points, labels).intercept_[0]
    )


def test_two_slacks_one_slack_and_the_pinned_classifier_give_one_line():
    w, b, slack = cp.Variable(1), cp.Variable(), cp.Variable(40, nonneg=True)
    least = minimised(cp.sum_squares(w) / 2 + cp.sum(slack), [cp.abs(X @ w + b - Y) <= 0.1 + slack])
    pinned = classify_pinned(X, Y, 1.0, 1.1).boundary
    for machine in regress(X, Y, 1.0, 0.1), regress_with_one_slack(X, Y, 1.0, 0.1), pinned:
        assert_allclose(line_of(machine), [0.294301, 0.082903], atol=1e-6)
        assert_allclose(line_of(machine), np.r_[w.value, b.value], atol=1e-5)
        assert svr_objective(machine, X, Y, 1.0, 0.1) == pytest.approx(least)


@given(SEEDS, KERNELS, st.floats(-2, 3), st.sampled_from([0, 0.1, 0.4]), st.floats(0.05, 3))
def test_the_second_theorem_and_both_maps_hold(seed, kernel, log_C, epsilon, shift):
    points, y = NoisyCurve().draw(40, seed)
    problem = (features := features_of(points, kernel), y, 10**log_C, epsilon)
    for mode in "pinned", "free", "mapped":
        model = ShiftedSVR(C=10**log_C, epsilon=epsilon, kernel=kernel, gamma=1.0, mode=mode)
        model.set_params(shift=shift if mode == "free" else None).fit(points, y)
        both = CopyClassification.of(model, features, y)
        assert difference(both.classifier.boundary, both.equivalent, features) < AGREEMENT
        assert (both.equivalent is both.svr) == (mode != "free")
    assert difference(regress_with_one_slack(*problem), both.svr, features) < AGREEMENT


def test_a_free_classifier_is_an_ordinary_svc_and_solves_another_svr():
    fit = classify_free(X, Y, 1.0, 1.1)
    found = [fit.steepness, *line_of(fit.boundary), fit.effective_C, fit.effective_epsilon]
    assert_allclose(found, [2.058241, 0.315901, 0.418665, 0.485852, 0.614148], atol=1e-6)

    copies = np.column_stack([np.r_[X, X], np.r_[Y - 1.1, Y + 1.1]])
    labels = np.repeat([1, -1], 40)
    ours = fit.steepness * (fit.boundary.values(copies[:, :1]) - copies[:, 1])
    svc = SVC(kernel="linear", tol=1e-7).fit(copies, labels)
    assert_allclose(ours, svc.decision_function(copies), atol=1e-4)
    w, b = cp.Variable(2), cp.Variable()
    minimised(cp.sum_squares(w) / 2 + cp.sum(cp.pos(1 - cp.multiply(labels, copies @ w + b))))
    assert_allclose(ours, copies @ w.value + b.value, atol=1e-5)


def test_with_overlapping_copies_the_tube_is_the_absolute_value():
    fit = classify_free(X, Y, 0.1, 0.1)
    assert fit.shift - 1 / fit.steepness < -0.1
    svr = SVR(kernel="linear", C=fit.effective_C, epsilon=fit.effective_epsilon, tol=1e-7)
    assert_allclose(fit.boundary.values(X), svr.fit(X, Y).predict(X), atol=1e-4)


@pytest.mark.parametrize(
    ("kernel", "C", "expected"),
    [("linear", 1, [3.334373, 0.399906]), ("rbf", 10, [53.299, 0.287621])],
)
def test_the_inverse_map_by_formula_by_search_and_from_libsvm(kernel, C, expected):
    features = features_of(X, kernel)
    assert_allclose(inverse_map(regress(features, Y, C, 0.1), C, 0.1), expected, rtol=1e-5)
    assert_allclose(search_inverse_map(features, Y, C, 0.1)[:2], expected, rtol=1e-4)
    svr = SVR(kernel=kernel, gamma=1.0, C=C, tol=1e-7).fit(X, Y)
    beta = svr.dual_coef_[0]
    assert (1 + Y[svr.support_] @ beta) / np.abs(beta).sum() == pytest.approx(expected[1], abs=1e-4)


def test_no_shift_matches_a_tube_that_holds_every_point():
    with pytest.raises(InputError, match="Narrow"):
        search_inverse_map(X, Y, 1.0, 5.0)
    model = ShiftedSVR(epsilon=5.0, kernel="linear", mode="mapped").fit(X, Y)
    assert CopyClassification.of(model, X, Y).mode == "pinned"


def test_the_third_theorem_is_checked_on_the_estimators_own_machines():
    model = ShiftedSVR(C=10, gamma=1.0, mode="mapped").fit(X, Y)
    features = workings(model).feature_map.transform(X)
    both = CopyClassification.of(model, features, Y)
    assert_allclose(both.classifier.boundary.values(features), model.predict(X), atol=1e-8)
    assert both.svr is workings(model).svr


def test_unpinning_widens_the_tube_on_the_forty_points():
    fit = classify_free(features_of(X, "rbf"), Y, 10.0, 1.1)
    assert_allclose([fit.steepness, fit.effective_epsilon], [1.22, 0.28], atol=0.005)


def test_the_papers_recipe_doubles_the_error_on_the_wave():
    grid, found = np.linspace(-3, 3, 200)[:, None], []
    for seed in range(20):
        points, y = NoisyCurve().draw(100, seed)
        feature_map, features = kernel_features(points, gamma=1.0)
        free, on_grid = classify_free(features, y, 10.0, 1.1), feature_map.transform(grid)
        curves = regress(features, y, 10.0, 0.1).values(on_grid), free.boundary.values(on_grid)
        errors = np.sqrt(np.mean((np.array(curves) - np.sinc(grid[:, 0])) ** 2, axis=1))
        found.append([*errors, free.effective_epsilon])
    assert_allclose(np.mean(found, axis=0), [0.055, 0.106, 0.368], rtol=0.01)


@pytest.mark.parametrize("n_inputs", [1, 3])
def test_the_classifier_joins_the_closest_points_of_the_reduced_hulls(n_inputs):
    points = np.column_stack([X, np.cos(3 * X), X**2])[:, :n_inputs]
    fit = classify_free(points, Y, 0.3, 1.1)
    hulls = ReducedHulls.of(points, Y, fit)
    shares = cp.Variable((2, 40), nonneg=True)
    lower, upper = (np.column_stack([points, Y + shift]) for shift in (-1.1, 1.1))
    least = minimised(
        cp.sum_squares(shares[0] @ lower - shares[1] @ upper),
        [cp.sum(shares, axis=1) == 1, shares <= hulls.cap],
    )
    assert 1 / 40 < hulls.cap < 1
    assert hulls.distance == pytest.approx(np.sqrt(least), abs=1e-5)
    assert np.diff(hulls.closest, axis=0)[0] @ [1, hulls.slope] == pytest.approx(0, abs=1e-6)
    for outline, end in zip(hulls.outlines, hulls.closest, strict=True):
        assert (ConvexHull(outline).equations @ [*end, 1]).max() == pytest.approx(0, abs=1e-6)


def test_a_reduced_hull_runs_from_the_convex_hull_to_the_mean():
    points = np.column_stack([X, Y])
    whole = ConvexHull(reduced_hull(points, 1.0)).volume
    assert whole == pytest.approx(ConvexHull(points).volume, rel=0.01)
    assert_allclose(reduced_hull(points, 1 / 40) - points.mean(axis=0), 0, atol=1e-12)


@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_the_timed_routes_reach_the_same_curve():
    routes = list(timed_routes(features_of(X, "rbf"), Y, 10.0, 0.1))
    assert all(0 < route.miss < 0.005 for route in routes[:2])
    assert routes[-1].fits > 5
    exact_line = next(r for r in timed_routes(X, X[:, 0], 1000.0, 0.0) if r.key == "libsvm_svc")
    assert exact_line.miss < 0.005
