import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.signal import correlate2d
from scipy.special import expit
from sklearn.callback import FitCallback
from sklearn.exceptions import ConvergenceWarning

from regcore import InputError
from regcore.images import LinearDecoder, classifier
from regcore.images.autoencoder import Autoencoder
from regcore.images.convolution import feature_maps, merged_cells, pooled_maps
from regcore.images.datasets import drawings
from regcore.images.patches import random_patches, zca
from regcore.images.pictures import as_pictures, resized

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
QUICK = {"n_hidden": 5, "patch_size": 3, "n_patches": 300, "max_iter": 20, "random_state": 0}


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def total(network, theta, patches):
    return sum(network.cost(theta, patches)[:3])


@pytest.fixture(scope="module")
def pictures():
    return resized(drawings().pictures[::4], 48)


@pytest.fixture(scope="module")
def trained(pictures):
    return LinearDecoder(random_state=0).fit(pictures)


def test_the_gradient_matches_central_differences():
    random = np.random.default_rng(0)
    network = Autoencoder(12, 5, 0.035, 5.0, 0.003)
    theta, patches = random.normal(0, 0.3, network.size), random.normal(size=(20, 12))
    numeric = [
        (total(network, theta + step, patches) - total(network, theta - step, patches)) / 2e-5
        for step in 1e-5 * np.eye(network.size)
    ]
    gradient = network.gradient(theta, patches)
    assert np.linalg.norm(gradient - numeric) < 1e-7 * np.linalg.norm(gradient)


def test_the_cost_at_zero_is_the_signal_plus_a_known_penalty():
    network, patches = Autoencoder(12, 5, 0.035, 5.0, 0.003), noise(20, 12) / 255
    signal = np.mean(np.sum(patches**2, axis=1)) / 2
    assert total(network, np.zeros(network.size), patches) - signal == pytest.approx(13.535818)


def test_adam_comes_near_the_minimum_that_lbfgs_finds(pictures):
    random = np.random.RandomState(0)
    patches = random_patches(pictures, 3, 1500, random)
    patches -= patches.mean(axis=0)
    patches = patches @ zca(patches, 0.1)
    network = Autoencoder(27, 9, 0.035, 5.0, 0.003)
    theta, exact = network.start(random), patches.astype(float)
    best = minimize(
        lambda t: total(network, t, exact),
        theta.astype(float),
        jac=lambda t: network.gradient(t, exact),
        method="L-BFGS-B",
    )
    list(network.descend(theta, patches, 1000, 0.02, random))
    assert total(network, theta, patches) == pytest.approx(best.fun, rel=0.05)


def test_whitening_shrinks_each_variance_as_stated():
    centred = np.random.default_rng(0).normal(size=(500, 6)) @ (noise(6, 6) / 255)
    before, after = (
        np.linalg.eigvalsh(x.T @ x / 500) for x in (centred, centred @ zca(centred, 0.1))
    )
    assert after == pytest.approx(before / (before + 0.1))


@pytest.mark.parametrize(("shape", "pool"), [((20, 20), 6), ((17, 29), 4), ((70, 90), 7)])
def test_pooled_features_equal_correlate2d(shape, pool):
    X = noise(2, *shape, 3)
    fit = LinearDecoder(**QUICK, pool_size=pool).fit(X)
    rows, columns = ((length - 2) // pool for length in shape)
    found = fit.transform(X).reshape(2, rows, columns, 5)
    for n, unit in np.ndindex(2, 5):
        z = sum(
            correlate2d(X[n, ..., c] / 255, fit.filters_[unit, ..., c], "valid") for c in range(3)
        )
        answer = expit(z + fit.biases_[unit])
        assert feature_maps(X[n], fit.filters_, fit.biases_)[..., unit] == pytest.approx(
            answer, abs=1e-5
        )
        cells = answer[: rows * pool, : columns * pool].reshape(rows, pool, columns, pool)
        assert found[n, ..., unit] == pytest.approx(cells.mean(axis=(1, 3)), abs=1e-5)


def test_the_folded_filters_act_on_pixels_as_the_encoder_did_on_whitened_patches():
    X = noise(4, 9, 9, 3)
    fit = LinearDecoder(**QUICK).fit(X)
    patches = random_patches(X, 3, 300, np.random.RandomState(0))
    active = expit(patches @ fit.filters_.reshape(5, -1).T + fit.biases_)
    assert active.mean(axis=0) == pytest.approx(fit.history_[-1].activation, abs=1e-5)


@pytest.mark.parametrize("factor", [2, 3, 6])
def test_small_cells_merge_into_large_ones(trained, pictures, factor):
    fine, coarse = (
        np.stack(list(pooled_maps(pictures[:3], trained.filters_, trained.biases_, pool)))
        for pool in (7, 7 * factor)
    )
    assert np.abs(merged_cells(fine, factor) - coarse).max() < 1e-6


def test_training_lowers_the_cost_and_holds_the_units_near_rho(trained, pictures):
    assert trained.converged_ and trained.pool_size_ == 14
    assert trained.history_[-1].objective < trained.history_[0].objective / 2
    assert trained.transform(pictures).mean() == pytest.approx(0.035, abs=0.01)


def test_training_turns_noise_into_smooth_filters(trained):
    def likeness_of_neighbours(filters):
        return np.corrcoef(filters[:, 1:].ravel(), filters[:, :-1].ravel())[0, 1]

    assert likeness_of_neighbours(trained.history_[0].filters) < 0.05
    assert likeness_of_neighbours(trained.filters_) > 0.1


def test_the_untrained_control_is_as_sparse_as_the_trained(pictures):
    control = LinearDecoder(max_iter=0, random_state=0).fit(pictures)
    assert control.n_iter_ == 0
    assert control.transform(pictures).mean() == pytest.approx(0.035, abs=0.01)


def test_too_few_steps_warn(pictures):
    with pytest.warns(ConvergenceWarning, match="Raise max_iter"):
        assert not LinearDecoder(max_iter=30, random_state=0).fit(pictures).converged_


@pytest.mark.parametrize("kind", ["decoder", "classifier"])
def test_a_callback_can_stop_the_training(kind):
    class StopAtSeven(FitCallback):
        def on_fit_task_end(self, estimator, context):
            return context.task_id == 6

    model = LinearDecoder(**QUICK)
    model = model if kind == "decoder" else classifier.TwoStageImageClassifier(decoder=model)
    assert model.set_callbacks(StopAtSeven()).fit(noise(4, 9, 9, 3), [0, 1, 0, 1]).n_iter_ == 7


@pytest.mark.parametrize(
    "X", [np.zeros((1, 3, 3, 3), np.uint8), np.ones((3, 8, 40)), noise(1, 5, 4)]
)
@pytest.mark.parametrize(
    "settings",
    [{}, {"beta": 0, "alpha": 0}, {"epsilon": 1e-8, "learning_rate": 1}, {"n_patches": 1}],
)
def test_awkward_pictures_give_finite_features(X, settings):
    assert np.isfinite(LinearDecoder(**QUICK | settings).fit_transform(X)).all()


def test_grey_float_and_transparent_pictures_are_converted():
    grey = noise(2, 5, 5)
    rgb = np.stack([grey] * 3, axis=-1)
    opaque = np.concatenate([rgb, np.full((2, 5, 5, 1), 255)], axis=-1)
    for same in (grey, grey[..., None], rgb / 255, rgb.tolist(), opaque):
        assert np.array_equal(as_pictures(same), rgb)
    assert (as_pictures(opaque * [1, 1, 1, 0]) == 255).all()


@pytest.mark.parametrize(
    ("X", "settings", "message"),
    [
        (noise(4, 27), {}, r"got shape \(4, 27\)"),
        (noise(0, 9, 9, 3), {}, "one or more"),
        ([noise(9, 9, 3), noise(8, 9, 3)], {}, "differ in size"),
        (noise(2, 9, 9, 3) * 1.0, {}, "floats from 0 to 1"),
        (np.full((2, 9, 9, 3), np.nan), {}, "NaN"),
        (noise(2, 2, 9, 3), {}, "too small"),
        (noise(2, 9, 9, 3), {"pool_size": 8}, "need 10"),
        (noise(2, 9, 9, 3), {"rho": 1}, "rho"),
        (noise(2, 9, 9, 3), {"n_hidden": 2.5}, "n_hidden"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(X, settings, message):
    with pytest.raises(InputError, match=message):
        LinearDecoder(**QUICK | settings).fit(X)


def test_pictures_of_another_size_are_refused(trained, pictures):
    for X in (noise(1, 32, 32, 3), pictures[0]):
        with pytest.raises(InputError, match="fitted on pictures of 48 × 48"):
            trained.transform(X)
