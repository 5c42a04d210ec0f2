import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import MultiTaskLasso
from sklearn.svm import SVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from regcore import InputError, prepare, read_table
from regcore.sparse import SelfPacedRegressor, experiments
from regcore.sparse.datasets import TRUE_FEATURES, demo, with_outliers
from regcore.sparse.pacing import age_for, age_term, weights_at
from regcore.sparse.row_sparse import newton, weighted_problem
from regcore.sparse.scaled_fit import Standardised

DEMO = demo()


def linear(**settings):
    return SelfPacedRegressor(head="linear", **settings)


def over_seeds(outliers, **settings):
    """aCC and RMSE on ten draws of the demo."""
    draws = (demo(outliers, seed) for seed in range(10))
    splits = (experiments.Split(Standardised.of(d.X, d.Y), d.fresh_X, d.fresh_Y) for d in draws)
    scores = [experiments.held_out([split], {"head": "linear", **settings}) for split in splits]
    return np.array([s.acc for s in scores]), np.array([s.rmse.mean() for s in scores])


@parametrize_with_checks([SelfPacedRegressor(), linear(weighting="soft", start="fit")])
def test_scikit_learns_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("n_stages", [1, 6])
def test_ending_with_every_row_is_the_multi_task_lasso(n_stages):
    fit = linear(final_share=1, n_stages=n_stages, tol=1e-11).fit(DEMO.X, DEMO.Y)
    alpha = fit.history_[-1].alpha / (2 * len(DEMO.X))
    lasso = MultiTaskLasso(alpha=alpha, tol=1e-13).fit(DEMO.X, DEMO.Y)
    np.testing.assert_allclose(fit.selector_coef_, lasso.coef_, atol=1e-6)
    np.testing.assert_allclose(fit.predict(DEMO.fresh_X), lasso.predict(DEMO.fresh_X), atol=1e-5)


@pytest.mark.parametrize("soft", [False, True])
def test_the_objective_never_rises_at_a_fixed_age_and_penalty(soft):
    X, Y, age, alpha = DEMO.X, DEMO.Y, 8.0, 20.0
    W, losses, values = np.zeros((40, 3)), np.sum(DEMO.Y**2, axis=1), []

    def objective():
        reward = np.sum(v**2 / 2 - v) if soft else -v.sum()
        assert age_term(v, age, soft) == pytest.approx(age * reward)
        return v @ losses + alpha * np.linalg.norm(W, axis=1).sum() + age * reward

    for _ in range(8):
        v = weights_at(losses, age, soft)
        values.append(objective())
        G, Q, x_mean, y_mean = weighted_problem(X, Y, v)
        W = newton(G, Q, alpha, 1e-10, 100, W).W
        losses = np.sum((Y - y_mean - (X - x_mean) @ W) ** 2, axis=1)
        values.append(objective())
    assert np.diff(values).max() < 1e-7 and values[-1] < values[0] - 100


def test_stages_admit_rising_shares_ranked_by_the_stage_before():
    history = linear(final_share=0.8).fit(DEMO.X, DEMO.Y).history_
    assert [stage.weights.sum() for stage in history] == [75, 84, 93, 102, 111, 120]
    misses = DEMO.Y - DEMO.X @ history[2].coef.T - history[2].intercept
    easiest = np.argsort(np.linalg.norm(misses, axis=1))[:102]
    assert set(easiest) == set(np.flatnonzero(history[3].weights))


def test_tied_rows_enter_together():
    losses = np.array([0.0, 0, 0, 0, 1, 2])
    assert weights_at(losses, age_for(losses, 0.5), False).tolist() == [1, 1, 1, 1, 0, 0]


@pytest.mark.parametrize("solver", ["newton", "reweighted"])
def test_both_solvers_find_the_true_columns_and_rows(solver):
    fit = linear(final_share=0.8, solver=solver).fit(DEMO.X, DEMO.Y)
    assert fit.get_support(indices=True).tolist() == TRUE_FEATURES
    assert ((fit.weights_ == 0) == DEMO.outliers).all()


@pytest.mark.parametrize("rows", ["all", "admitted"])
def test_the_head_is_an_svr_on_the_selected_columns(rows):
    fit = SelfPacedRegressor(final_share=0.8, svr_rows=rows).fit(DEMO.X + 1e7, DEMO.Y[:, 0])
    used, kept = fit.weights_ > (0 if rows == "admitted" else -1), fit.get_support()
    X = DEMO.X[used][:, kept]
    svr = SVR(C=10, gamma=1 / X.var(axis=0).sum()).fit(X, DEMO.Y[used, 0])
    expected = svr.predict(DEMO.fresh_X[:, kept])
    np.testing.assert_allclose(fit.predict(DEMO.fresh_X + 1e7), expected, atol=0.02)


def test_it_beats_the_plain_fit_on_outliers_if_the_share_is_right():
    right, wrong, plain = (over_seeds(0.2, final_share=share)[0] for share in (0.8, 0.9, 1))
    assert right.min() >= 0.93 and plain.max() < 0.8
    assert plain.mean() < wrong.mean() < 0.9
    assert over_seeds(0.2, final_share=0.9, weighting="soft")[0].mean() > 0.94


def test_it_loses_on_clean_data():
    assert (over_seeds(0, final_share=0.8)[1] > over_seeds(0, final_share=1)[1]).all()


def test_the_first_ranking_decides_whether_a_cluster_is_rejected():
    def successes(start):
        draws = [demo(0.2, seed, clustered=True) for seed in range(10)]
        fits = (Standardised.of(d.X, d.Y).fit(linear(final_share=0.8, start=start)) for d in draws)
        return sum(not f.model.weights_[d.outliers].any() for f, d in zip(fits, draws, strict=True))

    assert successes("median") >= 5 and successes("fit") <= 1


def test_on_air_fares_it_wins_with_outliers_and_loses_without(reference_data):
    table = read_table(reference_data / "mulan/atp7d.arff").frame.to_numpy(float)
    X, Y, settings = table[:, :-6], table[:, -6:], {"head": "linear", "final_share": 0.8}

    def lead(share):
        splits = experiments.folds(experiments.unnamed(X, with_outliers(Y, share)[0]), sound_Y=Y)
        ours = experiments.held_out(splits, settings).acc
        return ours - experiments.held_out(splits, experiments.plain(settings)).acc

    assert lead(0.2) > 0.02 and lead(0) < -0.05


def test_a_constant_easy_half_empties_the_model_and_the_fit_goes_on(reference_data):
    frame = read_table(reference_data / "mulan/sf1.arff").frame
    design = prepare(frame, list(frame)[-3:], list(frame)[:-3])
    fit = SelfPacedRegressor().fit(design.X, design.y)
    assert fit.history_[0].alpha == 0 and not fit.history_[0].coef.any()
    assert fit.get_support().any()


AWKWARD = {
    "one row": (DEMO.X[:1], DEMO.Y[:1]),
    "two rows": (DEMO.X[:2], DEMO.Y[:2]),
    "constant X": (np.full((20, 3), 0.1), DEMO.Y[:20]),
    "constant y": (DEMO.X, np.full(150, 0.1)),
    "copies": (np.tile(DEMO.X[:10, :4], (3, 3)), np.tile(DEMO.Y[:10], (3, 1))),
    "tiny": (DEMO.X * 1e-70, DEMO.Y * 1e-70),
    "huge": (DEMO.X * 1e70, DEMO.Y * 1e70),
    "opposed": (DEMO.X * 1e-70, DEMO.Y * 1e70),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"solver": "reweighted", "weighting": "soft"}])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_arrays_give_finite_results(case, settings):
    X, y = AWKWARD[case]
    fit = SelfPacedRegressor(**settings).fit(X, y)
    assert np.isfinite(fit.predict(X)).all() and np.isfinite(fit.selector_coef_).all()
    assert fit.get_support().any() == (case not in ("one row", "constant X", "constant y"))


@pytest.mark.parametrize(
    "bad", [{"alpha_ratio": 0}, {"final_share": 80}, {"head": "tree"}, {"n_stages": 1.5}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        SelfPacedRegressor(**bad).fit(DEMO.X, DEMO.Y)


def test_values_too_large_to_square_are_refused():
    with pytest.raises(InputError, match="Rescale"):
        linear().fit(DEMO.X, DEMO.Y * 1e200)


def test_the_cap_warns():
    with pytest.warns(ConvergenceWarning):
        linear(max_iter=1).fit(DEMO.X, DEMO.Y)


def test_a_callback_can_stop_after_a_stage():
    class Stop(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 1

    assert len(linear().set_callbacks(Stop()).fit(DEMO.X, DEMO.Y).history_) == 2


def test_acc_is_pearsons_r_and_a_constant_scores_zero():
    guess = np.column_stack([DEMO.X[:, 3], DEMO.X[:, 11], np.full(150, 0.1)])
    expected = [*pearsonr(DEMO.Y[:, :2], guess[:, :2]).statistic, 0]
    np.testing.assert_allclose(experiments.correlations(DEMO.Y, guess), expected)


def test_rivals_keep_as_many_columns_as_the_plain_fit():
    clean = demo(0)
    masks = experiments.selections(Standardised.of(clean.X, clean.Y), {})
    kept = {
        n: np.flatnonzero(m).tolist() for n, m in zip(experiments.SELECTORS, masks, strict=True)
    }
    assert kept["CSFS"] == kept["LSG21"] == kept["SLRR"] == TRUE_FEATURES != kept["RSR"]
    assert (len(kept["RSR"]), len(kept["all"])) == (5, 40)


def test_one_huge_typo_neither_hides_its_target_nor_other_wrong_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 5)) * [1, 1000, 1, 0.001, 1] + 50
    Y = X[:, [1, 3]] * [0.002, 3000] + 0.1 * rng.normal(size=(100, 2))
    Y[7, 0], Y[20, 0] = 1e9, Y[20, 0] + 3
    fit = Standardised.of(X, Y).fit(linear(alpha_ratio=0.02))
    np.testing.assert_allclose(fit.coef[[0, 1], [1, 3]], [0.002, 3000], rtol=0.1)  # shrunk
    np.testing.assert_allclose(X @ fit.coef.T + fit.intercept, fit.predict(X))
    wrong = np.abs(Y - fit.linear(X)).max(axis=1) > 1
    assert np.flatnonzero(wrong).tolist() == [7, 20]


def test_each_fold_is_encoded_on_its_own_training_rows():
    frame = pd.DataFrame({"x": [np.nan, *range(19)], "site": ["rare", *"ab" * 9, "a"]})
    design = prepare(frame.assign(y=range(20)), ["y"])
    for split, (train, test) in zip(experiments.folds(design), design.folds(), strict=True):
        assert split.test_X.shape[1] == (3 if 0 in test else 4)
        if 0 in test:
            assert split.test_X[0].tolist() == [frame["x"][train].median(), 0, 0]
