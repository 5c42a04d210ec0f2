import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks
from tensorly.cp_tensor import cp_to_tensor
from tensorly.regression import CPRegressor

from regcore import InputError
from regcore.tensors import TensorRidge, TensorRidgeClassifier
from regcore.tensors.datasets import pattern, random_low_rank, sample
from regcore.tensors.experiments import weight_error
from regcore.tensors.solver import Penalty, solve
from regcore.tensors.terms import Terms

CROSS = pattern("cross", 0).split(0, 150)
SMALL = random_low_rank((4, 5, 3), 0).split(0, 40)


def solved(split, penalty, start, tol=0.0):
    X, y = split.X - split.X.mean(axis=0), split.y - split.y.mean()
    history, settled = solve(X, y[None], penalty, start, tol=tol, max_iter=2000)
    assert settled
    return Terms(split.shape).total(history.terms[-1])[0], history


def objective(factors, X, y, intercept, alpha, beta):
    weights = cp_to_tensor((np.ones(factors[0].shape[1]), factors))
    misses = y - np.tensordot(X, weights, weights.ndim) - intercept
    columns = np.linalg.norm(np.vstack(factors), axis=0)
    return misses @ misses + alpha * np.sum(weights**2) + beta * columns.sum()


def balanced_factors(fit):
    strengths, units = fit.cp_tensor_
    return [unit * strengths ** (1 / len(units)) for unit in units]


@parametrize_with_checks([TensorRidge(), TensorRidgeClassifier()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("n_samples", [100, 200])
def test_full_rank_without_beta_is_ridge_even_from_a_random_start(n_samples):
    split = random_low_rank((12, 12), 0).split(0, n_samples)
    ridge = Ridge(alpha=0.1).fit(split.X.reshape(n_samples, -1), split.y)
    start = np.random.default_rng(0).normal(size=(1, 12, 24))
    assert_allclose(solved(split, Penalty(0.1, 0), start)[0], ridge.coef_, atol=1e-8)
    fit = TensorRidge(max_rank=12, alpha=0.1, beta=0).fit(split.X, split.y)
    assert_allclose(fit.coef_.ravel(), ridge.coef_, atol=1e-8)
    assert fit.intercept_ == pytest.approx(ridge.intercept_, abs=1e-8)


@given(
    shape=st.lists(st.integers(1, 4), min_size=1, max_size=4).map(tuple),
    n_samples=st.integers(1, 30),
    alpha=st.sampled_from([0, 0.01, 10]),
    beta=st.sampled_from([0, 0.1, 3]),
    seed=st.integers(0, 99),
)
@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:The objective was still")
def test_the_objective_never_rises_and_is_the_papers(shape, n_samples, alpha, beta, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(n_samples, *shape)), 3 * rng.normal(size=n_samples)
    fit = TensorRidge(alpha=alpha, beta=beta, max_iter=40).fit(X, y)
    values = fit.history_.objective[:, 0]
    assert (np.diff(values) <= 0).all()
    assert_allclose(cp_to_tensor(fit.cp_tensor_), fit.coef_, atol=1e-9)
    expected = objective(balanced_factors(fit), X, y, fit.intercept_, alpha, beta)
    assert values[-1] == pytest.approx(expected, rel=1e-8, abs=1e-6)


@pytest.mark.parametrize(("beta", "strengths"), [(1, [2.525, 1.56092]), (2, [2.30375, 1.24118])])
def test_unit_images_have_a_closed_form(beta, strengths):
    X, wanted = np.eye(16).reshape(16, 4, 4), np.array([3, 2, 1, 0.2])
    fit = TensorRidge(alpha=0.1, beta=beta, fit_intercept=False, tol=1e-14)
    fit.fit(X, np.diag(wanted).ravel())
    s = np.linspace(0, 3, 300_001)[:, None]
    best = s[((s - wanted) ** 2 + 0.1 * s**2 + beta * np.sqrt(2 * s)).argmin(axis=0), 0]
    assert_allclose(fit.coef_, np.diag(best), atol=1e-4)
    assert_allclose(fit.cp_tensor_.weights, strengths, atol=1e-4)


def test_a_general_optimiser_cannot_improve_an_order_3_fit():
    fit = TensorRidge(alpha=0.5, beta=8, tol=1e-13).fit(SMALL.X, SMALL.y)

    def cost(values):
        factors = np.split(values[1:].reshape(-1, fit.rank_), [4, 9])
        return objective(factors, SMALL.X, SMALL.y, values[0], 0.5, 8)

    start = np.append(fit.intercept_, np.vstack(balanced_factors(fit)))
    assert minimize(cost, start).fun == pytest.approx(cost(start), rel=1e-9)


@pytest.mark.parametrize("shape", [(12, 12), (6, 6, 6)])
def test_with_tensorlys_penalty_it_finds_tensorlys_weights(shape):
    split = random_low_rank(shape, 0).split(0, 200)
    theirs = CPRegressor(3, reg_W=5, tol=1e-11, n_iter_max=3000, random_state=0, verbose=0)
    theirs.fit(split.X - split.X.mean(axis=0), split.y - split.y.mean())
    ours, _ = solved(split, Penalty(0, 5, power=2), 3, tol=1e-14)
    assert_allclose(ours, theirs.vec_W_, atol=1e-3)


@pytest.mark.parametrize(("shape", "n"), [((12, 12), 200), ((6, 6, 6), 200), ((8, 8, 8), 300)])
def test_the_planted_rank_is_recovered_in_every_seed(shape, n):
    for seed in range(10):
        truth = random_low_rank(shape, seed)
        split = truth.split(seed, n)
        fit = TensorRidge(max_rank=8, alpha=0.1, beta=30).fit(split.X, split.y)
        assert fit.rank_ == fit.cp_tensor_.rank == 3
        assert weight_error(fit.coef_, truth.weights) < 0.15


def test_order_4():
    truth = random_low_rank((4, 4, 4, 4), 0)
    split = truth.split(0, 250)
    fit = TensorRidge(alpha=0.1, beta=30).fit(split.X, split.y)
    assert fit.rank_ == 3 and weight_error(fit.coef_, truth.weights) < 0.15


# Above order 2 there is no SVD to merge exactly equal copies, so those differ.
@pytest.mark.parametrize(("shape", "share"), [((12, 12), 0.5), ((6, 6, 6), 0.6)])
def test_a_term_split_into_two_copies_is_merged(shape, share):
    split = random_low_rank(shape, 0).split(0, 200)
    weights, history = solved(split, Penalty(0.1, 30), 3, tol=1e-10)
    start = history.terms[-1][:, [0, 0, 1, 2]]
    start[:, :2] *= np.array([[share], [1 - share]]) ** (1 / len(shape))
    merged, history = solved(split, Penalty(0.1, 30), start, tol=1e-10)
    assert history.rank[-1, 0] == 3
    assert_allclose(merged, weights, atol=1e-4)


def test_a_high_price_leaves_only_the_mean():
    fit = TensorRidge(beta=1e6).fit(CROSS.X, CROSS.y)
    assert fit.rank_ == 0 and not cp_to_tensor(fit.cp_tensor_).any()
    assert_allclose(fit.predict(CROSS.X_test), CROSS.y.mean())


@pytest.mark.parametrize(("x", "y"), [(1e60, 1e-60), (1e-60, 1e60), (1e3, 1e3)])
def test_units_and_origins_do_not_matter(x, y):
    plain = TensorRidge(alpha=1, beta=30).fit(CROSS.X, CROSS.y)
    scaled = TensorRidge(alpha=x**2, beta=30 * y**2 * np.sqrt(x / y))
    scaled.fit((CROSS.X + 1e4) * x, (CROSS.y - 1e4) * y)
    assert_allclose(scaled.coef_ * x / y, plain.coef_, atol=1e-7)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (np.full((9, 3, 3), 0.1), np.arange(9.0)),
        (SMALL.X, np.full(40, 0.1)),
        (SMALL.X[:1], SMALL.y[:1]),
        (np.repeat(SMALL.X[:3], 5, axis=0), SMALL.y[:15]),
        (np.repeat(SMALL.X[:, :1, :, 0], 4, axis=1), SMALL.y),
        (np.tile(SMALL.X[:, :1, :1, :1], (1, 3, 3, 3)) * 1e30, SMALL.y),
    ],
)
@pytest.mark.parametrize("penalty", [0, 1])
@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:The objective was still")
def test_awkward_arrays_do_no_worse_than_the_mean(X, y, penalty):
    fit = TensorRidge(alpha=penalty, beta=penalty).fit(X, y)
    assert np.sum((fit.predict(X) - y) ** 2) <= np.sum((y - y.mean()) ** 2) * (1 + 1e-9) + 1e-12


@pytest.mark.parametrize(
    ("options", "X", "message"),
    [
        ({"sample_shape": (2, 3)}, np.ones((40, 7)), "2 × 3 needs 6 values, and each row has 7"),
        ({"sample_shape": (-2, -3)}, np.ones((40, 6)), "whole number"),
        ({"sample_shape": 6}, np.ones((40, 6)), "tuple of sizes"),
        ({}, np.ones((40, 2, 0)), "hold no values"),
        ({}, SMALL.X * 1e200, "change their unit"),
        ({}, SMALL.X * np.nan, "NaN"),
        ({"max_rank": 0}, SMALL.X, "max_rank"),
        ({"beta": -1}, SMALL.X, "beta"),
        ({"alpha": np.nan}, SMALL.X, "alpha"),
    ],
)
def test_unusable_input_is_explained(options, X, message):
    with pytest.raises(InputError, match=message):
        TensorRidge(**options).fit(X, SMALL.y)


def test_samples_of_another_shape_are_refused_even_at_the_same_size():
    with pytest.raises(InputError, match="4 × 5 × 3, and these are 4 × 3 × 5"):
        TensorRidge().fit(SMALL.X, SMALL.y).predict(SMALL.X.mT)


def test_flat_rows_work_in_a_pipeline_and_cross_validation_finds_the_rank():
    model = make_pipeline(StandardScaler(with_std=False), TensorRidge(sample_shape=(16, 16)))
    search = GridSearchCV(model, {"tensorridge__beta": [3, 30, 300]})
    assert search.fit(CROSS.X.reshape(150, -1), CROSS.y).best_estimator_[-1].rank_ == 2


def test_the_cap_warns():
    with pytest.warns(ConvergenceWarning, match="2 sweeps"):
        fit = TensorRidge(max_iter=2).fit(CROSS.X, CROSS.y)
    assert not fit.converged_ and len(fit.history_) == 3


def test_a_callback_can_stop_the_fit():
    class StopAtThree(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 2

    assert TensorRidge().set_callbacks(StopAtThree()).fit(CROSS.X, CROSS.y).n_iter_ == 3


@pytest.mark.parametrize("shape", [(8, 8), (4, 4, 4)])
def test_classes_fitted_together_equal_classes_fitted_alone(shape):
    split = sample("digits").split(0, 3)
    X, options = split.X.reshape(-1, *shape), {"alpha": 10, "beta": 0.4, "max_rank": 4}
    together = TensorRidgeClassifier(**options).fit(X, split.y)
    for label in range(10):
        alone = TensorRidge(**options).fit(X, np.where(split.y == label, 1, -1))
        assert together.rank_[label] == alone.rank_
        assert_allclose(cp_to_tensor(together.cp_tensor_[label]), alone.coef_, atol=1e-7)
        assert_allclose(together.decision_function(X)[:, label], alone.predict(X), atol=1e-7)


def test_any_two_labels_share_one_model_and_one_label_is_refused():
    labels = np.where(CROSS.y > 0, "dog", "cat")
    fit = TensorRidgeClassifier().fit(CROSS.X, labels)
    assert fit.coef_.shape == (1, 16, 16)
    assert_array_equal(fit.predict(CROSS.X), labels)
    with pytest.raises(InputError, match="only one class"):
        TensorRidgeClassifier().fit(CROSS.X, ["cat"] * 150)
