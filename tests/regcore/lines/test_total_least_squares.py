import numpy as np
import odrpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from regcore import ConventionalTLS, DegenerateFitWarning, InputError, TotalLeastSquares
from regcore.base.samples import sample_frame
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import batch_slopes

X3, Y3 = np.array([[1.0], [2], [6]]), np.array([2.0, 6, 1])
PEARSON = sample_frame("pearson_york").to_numpy()
PX, PY, PSX, PSY = PEARSON[:, :1], *PEARSON[:, 1:].T


def parameters(fit):
    return np.r_[fit.intercept_, fit.coef_]


def errors(fit):
    return np.r_[fit.intercept_se_, fit.coef_se_]


def random_problem(seed, n, m=40):
    rng = np.random.default_rng(seed)
    Z = NoisyRelation(tuple(rng.normal(size=n)), rng.normal(), 0.3, 0.3).draw(m, seed)[0]
    return Z[:, :-1] + rng.normal(size=n), Z[:, -1]


def odr(X, y, x_sd=1.0, y_sd=1.0, intercept=True):
    start = parameters(LinearRegression(fit_intercept=intercept).fit(X, y))
    return odrpack.odr_fit(
        lambda x, beta: beta[0] * intercept + beta[1:] @ np.atleast_2d(x),
        X.T.squeeze(),
        y,
        start,
        weight_x=(np.ones_like(X) / np.square(x_sd)).T.squeeze(),
        weight_y=np.ones_like(y) / np.square(y_sd),
        fix_beta=None if intercept else np.arange(len(start)) == 0,
        sstol=1e-15,
        partol=1e-15,
        diff_scheme="central",
        maxit=500,
    )


@parametrize_with_checks(
    [TotalLeastSquares(), TotalLeastSquares(solver="iterative"), ConventionalTLS()]
)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "options", [{}, {"solver": "iterative"}, {"solver": "iterative", "move_origin": False}]
)
def test_the_papers_three_points(options):
    fit = TotalLeastSquares(**options).fit(X3, Y3)
    assert_allclose([*parameters(fit), fit.sigma0_], [6, -1, np.sqrt(7)], atol=1e-10, rtol=0)
    assert fit.converged_


def test_exact_inputs_give_ordinary_least_squares():
    assert_allclose(parameters(TotalLeastSquares().fit(X3, Y3, 0, 1)), [4.5, -0.5], atol=1e-10)


@pytest.mark.parametrize("solver", ["svd", "iterative"])
def test_conventional_tls_on_the_three_points(solver):
    fit = ConventionalTLS(solver=solver).fit(X3, Y3)
    found = [*parameters(fit), fit.sigma0_, fit.corrected_sigma0_]
    assert_allclose(found, [6.7411306, -1, 0.5743037, 3.8732516], atol=1e-6)


def test_only_conventional_tls_depends_on_the_origin():
    assert ConventionalTLS().fit(X3 + 100, Y3).coef_[0] == pytest.approx(-1.917, abs=1e-3)
    assert TotalLeastSquares().fit(X3 + 100, Y3).coef_[0] == pytest.approx(-1, abs=1e-12)


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_svd_iteration_york_and_odrpack_agree(seed, n):
    X, y = random_problem(seed, n)
    svd = parameters(TotalLeastSquares().fit(X, y))
    assert_allclose(parameters(TotalLeastSquares(solver="iterative").fit(X, y)), svd, atol=1e-9)
    york = TotalLeastSquares().fit(X, y, np.ones_like(X), np.ones_like(y))
    assert_allclose(parameters(york), svd, atol=1e-9)
    assert_allclose(odr(X, y).beta, svd, atol=1e-6)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("per_point", [True, False])
@pytest.mark.parametrize("n", [1, 3])
def test_weighted_fits_and_their_errors_match_odrpack(n, per_point, intercept):
    X, y = random_problem(7, n)
    rng = np.random.default_rng(1)
    x_sd = rng.uniform(0.1, 0.5, X.shape if per_point else n)
    y_sd = rng.uniform(0.1, 0.5, len(y) if per_point else None)
    fit = TotalLeastSquares(fit_intercept=intercept, se_order=1).fit(X, y, x_sd, y_sd)
    oracle = odr(X, y, x_sd, y_sd, intercept)
    assert_allclose(parameters(fit), oracle.beta, atol=1e-6)
    assert_allclose(errors(fit), oracle.sd_beta, atol=1e-5)
    assert_allclose(fit.corrections_[:, :-1].T.squeeze(), oracle.delta, atol=1e-5)


def test_pearsons_points_with_equal_weights():
    assert_allclose(parameters(TotalLeastSquares().fit(PX, PY)), [5.7840438, -0.5455612], atol=1e-6)


def test_pearsons_points_with_yorks_weights():
    fit = TotalLeastSquares(absolute_sd=True, se_order=1).fit(PX, PY, PSX, PSY)
    assert_allclose([*parameters(fit), fit.chi2_], [5.4799102, -0.4805334, 11.866353], atol=1e-6)
    assert_allclose(errors(fit), [0.2949707, 0.0579850], atol=1e-6)
    assert_allclose(odr(PX, PY, PSX[:, None], PSY).beta, parameters(fit), atol=1e-6)
    scaled = TotalLeastSquares(se_order=1).fit(PX, PY, PSX, PSY)
    assert_allclose(errors(scaled), [0.3592465, 0.0706203], atol=1e-6)


def test_correlated_errors_match_direct_minimisation():
    def chi2(line):
        variance = PSY**2 + line[1] ** 2 * PSX**2 - line[1] * PSX * PSY
        return np.sum((PY - line[0] - line[1] * PX[:, 0]) ** 2 / variance)

    fit = TotalLeastSquares().fit(PX, PY, PSX, PSY, xy_corr=0.5)
    assert_allclose([*parameters(fit), fit.chi2_], [5.5343746, -0.4928806, 9.570265], atol=1e-6)
    direct = minimize(chi2, [5, -0.5], method="Nelder-Mead", options={"xatol": 1e-10})
    assert_allclose(parameters(fit), direct.x, atol=1e-6)


def test_nist_norris(reference_data):
    y, x = np.loadtxt(reference_data / "nist_strd" / "Norris.dat", skiprows=60).T
    fit = TotalLeastSquares().fit(x[:, None], y, x_sd=0, y_sd=1)
    assert_allclose(parameters(fit), [-0.262323073774, 1.00211681802], atol=1e-9, rtol=0)
    assert_allclose(errors(fit), [0.232818234301, 0.000429796848], atol=1e-9, rtol=0)


@given(st.integers(0, 10**6))
def test_swapping_x_and_y_inverts_the_slope(seed):
    X, y = random_problem(seed, 1)
    forward, back = TotalLeastSquares().fit(X, y), TotalLeastSquares().fit(y[:, None], X[:, 0])
    assert forward.coef_[0] * back.coef_[0] == pytest.approx(1, abs=1e-9)


def test_the_papers_sigma0_lies_between_the_conventional_ones():
    for seed in range(500):
        X, y = random_problem(seed, 1 + seed % 3, m=12)
        foil, paper = ConventionalTLS().fit(X, y), TotalLeastSquares().fit(X, y)
        assert foil.sigma0_ - 1e-9 <= paper.sigma0_ <= foil.corrected_sigma0_ + 1e-9


@pytest.mark.parametrize("unit", [1e-12, 1e-3, 1e9])
@pytest.mark.parametrize("sds", [(0.2, 0.4), (PSX, PSY)], ids=["deming", "york"])
def test_stated_uncertainties_make_units_irrelevant(unit, sds):
    fit = TotalLeastSquares().fit(PX, PY, *sds)
    other = TotalLeastSquares().fit(PX * unit, PY, sds[0] * unit, sds[1])
    assert_allclose(
        [other.coef_ * unit, other.coef_se_ * unit], [fit.coef_, fit.coef_se_], rtol=1e-8
    )


def test_relative_uncertainties_have_no_scale():
    fits = [TotalLeastSquares().fit(PX, PY, k * PSX, k * PSY) for k in (1, 100)]
    assert_allclose(errors(fits[0]), errors(fits[1]), rtol=1e-9)


def test_survey_coordinates_fit_as_the_centred_data_do():
    Z = NoisyRelation((0.7,), 0, 0.001, 0.001).draw(30, 0)[0]
    near = TotalLeastSquares().fit(Z[:, :1], Z[:, 1])
    far = TotalLeastSquares().fit(Z[:, :1] + 5e5, Z[:, 1] + 4e6)
    assert_allclose(far.coef_, near.coef_, atol=1e-9)
    assert_allclose([far.coef_se_[0], far.sigma0_], [near.coef_se_[0], near.sigma0_], rtol=1e-5)
    widths = [np.ptp(fit.confidence_band([[x]])) for fit, x in ((near, 1), (far, 5e5 + 1))]
    assert widths[1] == pytest.approx(widths[0], rel=1e-4)


def test_second_order_intervals_cover_where_first_order_ones_do_not():
    covered = {1: 0, 2: 0}
    for Z in NoisyRelation((1.0,), 0, 1, 1).draw(200, 0, n_samples=500):
        for order in covered:
            fit = TotalLeastSquares(se_order=order).fit(Z[:, :1], Z[:, 1])
            low, high = fit.confidence_band([[3.0]])
            covered[order] += bool(low[0] < 3 < high[0]) / 500
    assert covered[1] < 0.88 and 0.92 < covered[2] < 0.98


def test_york_finds_the_best_of_its_local_minima():
    slopes = np.tan(np.linspace(-1.57, 1.57, 20_001))[:, None]
    for seed in range(60):
        rng = np.random.default_rng(seed)
        sx, sy = 10 ** rng.uniform(-1.5, 0.7, (2, 10))
        true = rng.normal(size=10)
        x, y = true + sx * rng.normal(size=10), true + sy * rng.normal(size=10)
        weight, r = 1 / (sy**2 + slopes**2 * sx**2), y - slopes * x
        r -= np.average(r, axis=1, weights=weight, keepdims=True)
        fit = TotalLeastSquares().fit(x[:, None], y, sx, sy)
        assert fit.converged_ and fit.chi2_ <= (weight * r**2).sum(axis=1).min() + 1e-9


def test_the_printed_iteration_crawls_near_the_origin_and_fails_on_it():
    printed = TotalLeastSquares(solver="iterative", move_origin=False)
    steps = [printed.fit(X3, Y3 - drop).n_iter_ for drop in (3, 5, 5.5)]
    assert_allclose(steps, [46, 428, 1782], rtol=0.1)
    with pytest.warns(ConvergenceWarning, match="not the best"):
        assert printed.fit(X3, Y3 - 6).coef_[0] == pytest.approx(1)
    with pytest.raises(InputError, match="origin"):
        printed.fit(X3 - 3, Y3 - 3)
    assert TotalLeastSquares(solver="iterative").fit(X3, Y3 - 6).coef_[0] == pytest.approx(-1)


def test_the_cap_warns():
    with pytest.warns(ConvergenceWarning, match="had not settled"):
        fit = TotalLeastSquares(solver="iterative", max_iter=2).fit(X3, Y3)
    assert len(fit.history_) == 3 and not fit.converged_


def test_a_callback_can_stop_the_iteration():
    class StopAtThree(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 2

    with pytest.warns(ConvergenceWarning):
        fit = TotalLeastSquares(solver="iterative").set_callbacks(StopAtThree()).fit(X3, Y3)
    assert fit.n_iter_ == 3


@pytest.mark.parametrize("sds", [(), (np.ones(4), np.ones(4))], ids=["svd", "york"])
@pytest.mark.parametrize("x", [[0.1] * 4, [0.0, 0.2, 0.2, 0.0]], ids=["constant", "unrelated"])
def test_a_vertical_fit_gives_its_normal_form(x, sds):
    with pytest.warns(DegenerateFitWarning, match="vertical"):
        fit = TotalLeastSquares().fit(np.array(x)[:, None], [1, 2, 3, 4], *sds)
    assert_allclose(np.abs([*fit.normal_, fit.offset_]), [1, 0, 0.1], atol=1e-12)
    assert np.isnan(fit.coef_).all()
    with pytest.raises(InputError, match="vertical"):
        fit.predict([[1]])


@pytest.mark.parametrize("sds", [(), (np.ones(4), np.ones(4))], ids=["svd", "york"])
def test_a_square_has_no_single_best_line(sds):
    with pytest.warns(DegenerateFitWarning, match="exactly as good"):
        fit = TotalLeastSquares().fit([[0], [0], [1], [1]], [0, 1, 0, 1], *sds)
    assert fit.status_ == "non_unique" and np.isnan(fit.coef_se_).all()
    assert fit.chi2_ == pytest.approx(1)


def test_as_many_points_as_parameters_leave_no_error_estimate():
    fit = TotalLeastSquares().fit([[0], [1]], [1, 3])
    assert_allclose(parameters(fit), [1, 2])
    assert np.isnan([fit.sigma0_, *errors(fit)]).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [3, 5]], [1, 2]), "cannot determine 3"),
        (([[1], [1]], [2, 2]), "coincide"),
        (([[1], [np.nan]], [2, 3]), "NaN"),
        ((X3 * 1e200, Y3), "unit"),
        ((X3, Y3, 1), "both"),
        ((X3, Y3, -1, 1), "negative"),
        ((X3, Y3, [1, 0, 1], [1, 0, 1]), "no uncertainty"),
        ((X3, Y3, [1, 1], 1), "shape"),
        ((X3, Y3, 1, 1, 1.0), "correlations"),
    ],
)
def test_unusable_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        TotalLeastSquares().fit(*arguments)


@given(
    st.lists(
        st.lists(st.sampled_from([0, 1, 2, -3, 1e-9, 1e9]), min_size=3, max_size=3),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([(), (0, 1), (1, 0), (2, 1, 0.5)]),
    st.sampled_from(["svd", "iterative"]),
    st.integers(1, 2),
    st.booleans(),
)
@pytest.mark.filterwarnings("ignore")
def test_awkward_points_give_a_finite_fit_or_a_sentence(rows, sds, solver, n, intercept):
    Z = np.array(rows, dtype=float)
    try:
        fit = TotalLeastSquares(solver=solver, fit_intercept=intercept).fit(Z[:, :n], Z[:, n], *sds)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert np.isfinite([*fit.normal_, fit.offset_, fit.chi2_]).all()


def test_batched_slopes_equal_single_fits():
    samples = NoisyRelation((1.0, 2.0), 1.5, 0.3, 0.2).draw(15, 3, n_samples=4)
    slopes = batch_slopes(samples, np.array([0.3, 0.3, 0.2]), True)
    for k, Z in enumerate(samples):
        X, y = Z[:, :2], Z[:, 2]
        assert_allclose(slopes["total"][k], TotalLeastSquares().fit(X, y, 0.3, 0.2).coef_)
        assert_allclose(slopes["ordinary"][k], LinearRegression().fit(X, y).coef_)
        assert_allclose(slopes["conventional"][k], ConventionalTLS().fit(X, y).coef_)
