import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats
from sklearn.callback import FitCallback
from sklearn.ensemble import AdaBoostRegressor
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from regcore import InputError, lag_windows
from regcore.traffic import BoostedRegressor, coupling, nets
from regcore.traffic.learners import fit_line, fit_steps
from regcore.traffic.processes import fractional_noise, logistic_map
from regcore.traffic.rounds import boost, weighted_median

NOISE = fractional_noise(0.8, 500, 0)
X, Y = lag_windows(NOISE)
WEIGHTS = np.random.default_rng(0).dirichlet(np.ones(len(Y)))
KINDS = [
    {"learner": "linear"},
    {"learner": "net", "random_state": 0},
    {"learner": "steps"},
    {"learner": "steps", "lag_weights": "autocorrelation"},
    {"learner": "steps", "lag_weights": "kl"},
]


def staircase(X, y, weights):
    return fit_steps(X, y, weights, n_bins=8)


@parametrize_with_checks([BoostedRegressor(n_estimators=4, **kind) for kind in KINDS[:4]])
@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("rate", [0.3, 1.0, 2.0])
def test_with_the_same_bootstraps_it_is_scikit_learns_adaboost(rate):
    draws = np.random.RandomState(3)

    def resampling(X, y, weights):
        rows = draws.choice(len(y), len(y), p=weights)
        return LinearRegression().fit(X[rows], y[rows])

    theirs = AdaBoostRegressor(LinearRegression(), learning_rate=rate, random_state=3).fit(X, Y)
    learners, history, _ = boost(resampling, X, Y, 50, rate)
    kept = history.vote > 0
    assert kept.sum() == len(theirs.estimators_) > 1
    assert history.loss[kept] == pytest.approx(theirs.estimator_errors_[: kept.sum()], abs=1e-10)
    each = np.column_stack([learner.predict(X) for learner in learners])
    ours = weighted_median(each[:, kept], history.vote[kept])
    assert ours == pytest.approx(theirs.predict(X), abs=1e-10)


def test_the_weighted_median_is_numpys():
    rng = np.random.default_rng(1)
    each, votes = rng.normal(size=(50, 6)), np.array([1.0, 2, 1, 1, 2, 1])
    expected = np.quantile(each, 0.5, axis=1, weights=votes, method="inverted_cdf")
    assert np.array_equal(weighted_median(each, votes), expected)


def test_the_line_is_weighted_least_squares_and_one_round_is_ar():
    weighted = LinearRegression().fit(X, Y, sample_weight=WEIGHTS)
    assert fit_line(X, Y, WEIGHTS).predict(X) == pytest.approx(weighted.predict(X), abs=1e-10)
    one = BoostedRegressor(n_estimators=1).fit(X, Y)
    assert one.predict(X) == pytest.approx(LinearRegression().fit(X, Y).predict(X), abs=1e-10)


def test_steps_are_weighted_bin_means_of_the_best_lag():
    target = np.sin(2 * X[:, 2])
    steps = staircase(X, target, WEIGHTS)
    total, mass = (
        stats.binned_statistic(X[:, 2], values, "sum", 8).statistic
        for values in (WEIGHTS * target, WEIGHTS)
    )
    assert steps.column == 2 and steps.levels == pytest.approx(total / mass)


def test_empty_steps_are_interpolated_and_the_ends_are_level():
    steps = fit_steps(np.array([[0.0], [4]]), np.array([1.0, 7]), np.full(2, 0.5), n_bins=4)
    assert steps.predict(np.array([[-1e30], [1.5], [2.5], [1e30]])).tolist() == [1, 3, 5, 7]


def test_the_nets_jacobian_matches_differences():
    inputs, theta = nets.with_ones(X[:20]), np.random.default_rng(0).normal(size=91)
    nudges = 1e-5 * np.eye(91)
    differences = [
        nets.forward(theta + h, inputs)[1] - nets.forward(theta - h, inputs)[1] for h in nudges
    ]
    J = nets.jacobian(theta, inputs, nets.forward(theta, inputs)[0])
    assert np.abs(J - np.array(differences) / 2e-5).max() < 1e-6


def test_a_net_trained_to_the_end_is_at_a_minimum_of_the_stated_cost():
    inputs, target = lag_windows(stats.zscore(logistic_map(0.02, 200, 0)), window=2)
    weights = np.random.default_rng(0).dirichlet(np.full(len(target), 3))

    def residuals(theta):
        layer = theta[:30].reshape(10, 3)
        hidden = special.expit(inputs @ layer[:, :2].T + layer[:, 2]) - 0.5
        misses = hidden @ theta[30:40] + theta[40] - target
        return np.r_[np.sqrt(len(target) * weights) * misses, np.sqrt(0.5) * theta]

    rng = np.random.RandomState(0)
    theta = nets.fit_net(inputs, target, weights, decay=0.5, n_steps=300, rng=rng).theta
    polished = optimize.least_squares(residuals, theta)
    assert np.sum(residuals(theta) ** 2) == pytest.approx(2 * polished.cost, rel=1e-4)


def test_the_adaptive_rate_is_the_ratio_of_successive_losses_and_sets_the_weights():
    history = BoostedRegressor(n_estimators=5).fit(X, Y).history_
    assert history.rate == pytest.approx(np.r_[1, history.loss[:-1] / history.loss[1:]])
    misses = np.abs(LinearRegression().fit(X, Y, history.weights[2]).predict(X) - Y)
    beta = history.loss[2] / (1 - history.loss[2])
    expected = history.weights[2] * beta ** (history.rate[2] * (1 - misses / misses.max()))
    assert history.weights[3] == pytest.approx(expected / expected.sum())


def test_at_rate_zero_the_weights_stay_equal():
    history = BoostedRegressor(learning_rate=0).fit(X, Y).history_
    assert history.weights == pytest.approx(1 / len(Y))


def test_fully_coupled_lags_are_shared_weights():
    _, shared, _ = boost(staircase, X, Y, 20, "adaptive")
    _, coupled, _ = boost(staircase, X, Y, 20, "adaptive", np.ones((7, 7)))
    assert len(shared) > 5 and np.array_equal(shared.weights, coupled.weights)


def test_each_other_lag_takes_over_its_share_of_the_new_weights():
    seen, alpha = [], coupling.by_autocorrelation(stats.zscore(X))
    learners, *_ = boost(
        lambda *given: seen.append(given[2]) or staircase(*given), X, Y, 2, 1, alpha
    )
    chosen = learners[0].column
    new = boost(staircase, X, Y, 2, 1)[1].weights[1]
    for lag, share in enumerate(alpha[chosen]):
        assert seen[1][lag] == pytest.approx(share * new + (1 - share) / len(Y))


def test_the_couplings_are_the_autocorrelation_and_the_divergence():
    centred = NOISE - NOISE.mean()
    acf = np.correlate(centred, centred, "full")[499:506] / (centred @ centred)
    assert coupling.by_autocorrelation(stats.zscore(X))[-1, ::-1] == pytest.approx(acf, abs=0.02)
    assert coupling.by_divergence(X, 8).min() > 0.999
    unlike = np.column_stack([Y, Y + 1])
    p, q = (np.histogram(c, 8, (unlike.min(), unlike.max()))[0] + 0.5 for c in unlike.T)
    expected = np.exp(-(stats.entropy(p, q) + stats.entropy(q, p)) / 2)
    assert coupling.by_divergence(unlike, 8)[0, 1] == pytest.approx(expected)


def test_the_stopping_rules():
    weak = BoostedRegressor(learner="net", n_estimators=100, random_state=0).fit(X, Y)
    assert weak.stop_reason_ == "weak" and weak.n_estimators_ == len(weak.history_) - 1
    assert weak.history_.loss[-1] >= 0.5 > weak.history_.loss[:-1].max()
    first = BoostedRegressor().fit([[0], [0], [1], [1]], [-1, 1, -1, 1])
    assert (first.stop_reason_, first.n_estimators_) == ("weak", 1)
    exact = BoostedRegressor().fit(X, X.sum(axis=1))
    assert (exact.stop_reason_, exact.n_estimators_) == ("perfect", 1)
    assert BoostedRegressor(n_estimators=3).fit(X, Y).stop_reason_ == "rounds"


def test_a_callback_can_cancel():
    class Cancel(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 2

    fit = BoostedRegressor().set_callbacks(Cancel()).fit(X, Y)
    assert (fit.stop_reason_, fit.n_estimators_) == ("callback", 3)


@pytest.mark.parametrize("kind", KINDS)
def test_each_stage_is_a_shorter_run_and_units_do_not_matter(kind):
    fit = BoostedRegressor(n_estimators=4, **kind).fit(X, Y)
    stages = list(fit.staged_predict(X))
    assert np.array_equal(stages[-1], fit.predict(X))
    assert np.array_equal(stages[2], BoostedRegressor(n_estimators=3, **kind).fit(X, Y).predict(X))
    moved = BoostedRegressor(n_estimators=4, **kind).fit(4e6 + 50 * X, 4e6 + 50 * Y)
    assert (moved.predict(4e6 + 50 * X) - 4e6) / 50 == pytest.approx(stages[-1], abs=1e-3)


@given(
    kind=st.sampled_from(KINDS),
    n_rows=st.sampled_from([1, 2, 5, 30]),
    scale=st.sampled_from([0, 1e-60, 1, 1e60]),
    rate=st.sampled_from([0, 50, "adaptive"]),
    decay=st.sampled_from([0, 1]),
)
@pytest.mark.filterwarnings("error")
def test_awkward_arrays_give_finite_predictions(kind, n_rows, scale, rate, decay):
    awkward = scale * np.column_stack([X[:, 0], X[:, 0], np.full(len(X), 0.1), X[:, 1] > 0])
    model = BoostedRegressor(learning_rate=rate, decay=decay, **kind)
    assert np.isfinite(model.fit(awkward[:n_rows], scale * Y[:n_rows]).predict(awkward)).all()


@pytest.mark.parametrize(
    ("parameters", "scale", "message"),
    [
        ({"learner": "tree"}, 1, "learner must be"),
        ({"learning_rate": "fast"}, 1, "adaptive"),
        ({"lag_weights": "kl"}, 1, "learner='steps'"),
        ({}, 1e200, "change their unit"),
    ],
)
def test_refusals_name_the_remedy(parameters, scale, message):
    with pytest.raises(InputError, match=message):
        BoostedRegressor(**parameters).fit(scale * X, Y)
