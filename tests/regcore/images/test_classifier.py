import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import optimize, special, stats
from scipy.spatial.distance import cdist
from sklearn.covariance import LedoitWolf
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from regcore import InputError
from regcore.base.logistic import logistic_regression
from regcore.base.validation import validated
from regcore.images import LinearDecoder, TwoStageImageClassifier, descriptors, experiments
from regcore.images.datasets import drawings, shapes
from regcore.images.pictures import resized
from regcore.images.stages import METRICS, Neighbours, Softmax, decisions

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
SMALL = LinearDecoder(n_hidden=8, patch_size=3, n_patches=500, max_iter=30, random_state=0)


@pytest.fixture(scope="module")
def data():
    album = drawings()
    X, y = resized(album.pictures[::2], 20), np.array(album.classes)[album.labels[::2]]
    return X[::2], y[::2], X[1::2]


def fitted(data, **settings):
    return TwoStageImageClassifier(decoder=SMALL, **settings).fit(*data[:2])


@pytest.mark.parametrize("k", [2, 4])
def test_softmax_minimises_the_stated_cost(k):
    random = np.random.default_rng(0)
    y = np.arange(60) % k
    X = (random.normal(size=(60, 5)) + y[:, None]) * [1, 10, 0.01, 1, 1]
    Z = np.column_stack([stats.zscore(X), np.ones(60)])

    def cost(flat):
        theta = flat.reshape(6, k)
        surprise = -special.log_softmax(Z @ theta, axis=1)[np.arange(60), y]
        return surprise.mean() + 0.1 / 2 * np.sum(theta[:5] ** 2)

    best = optimize.minimize(cost, np.zeros(6 * k)).x.reshape(6, k)
    found = Softmax.fit(X.astype(np.float32), y, 0.1).proba(X.astype(np.float32))
    assert np.abs(found - special.softmax(Z @ best, axis=1)).max() < 1e-3


def test_one_candidate_is_softmax_alone(data):
    X, y, new = data
    model = fitted(data, n_candidates=1)
    softmax = logistic_regression(C=1 / (len(y) * 0.1))
    plain = make_pipeline(SMALL, StandardScaler(), softmax).fit(X, y)
    assert np.abs(model.softmax_proba(new) - plain.predict_proba(new)).max() < 1e-3
    assert np.array_equal(model.predict(new), plain.predict(new))


@pytest.mark.parametrize("n_candidates", [10, 99])
def test_all_candidates_are_the_nearest_neighbour_alone(data, n_candidates):
    X, y, new = data
    plain = KNeighborsClassifier(1).fit(descriptors.describe(X), y)
    found = fitted(data, n_candidates=n_candidates).predict(new)
    assert np.array_equal(found, plain.predict(descriptors.describe(new)))


def test_the_default_keeps_half_of_the_classes_rounded_up(data):
    X = data[0]
    assert fitted(data).n_candidates_ == 5
    assert fitted((X[:9], np.arange(9) % 3)).n_candidates_ == 2


@given(arrays(int, (2, 3, 5), elements=st.integers(0, 3)))
def test_decisions_equal_a_plain_search_even_with_ties(tables):
    proba, distances = tables.astype(float)
    for row, count in np.ndindex(3, 5):
        candidates = sorted(range(5), key=lambda c: -proba[row, c])[: count + 1]
        expected = min(candidates, key=lambda c: distances[row, c])
        assert decisions(proba, distances)[row, count] == expected


@pytest.mark.parametrize("metric", METRICS)
def test_distances_equal_scipys(metric):
    random = np.random.default_rng(0)
    known, asked = (random.dirichlet(np.arange(1, 9) / 4, n) for n in (30, 600))
    labels = np.arange(30) % 3
    if metric == "sqrt":
        table = cdist(np.sqrt(asked), np.sqrt(known))
    elif metric == "mahalanobis":
        table = cdist(asked, known, metric, VI=LedoitWolf().fit(known).precision_)
    else:
        table = cdist(asked, known, metric)
    distances, rows = Neighbours.fit(known, labels, metric).nearest(asked)
    assert distances == pytest.approx(table.reshape(600, 10, 3).min(axis=1))
    assert np.array_equal(rows, 3 * table.reshape(600, 10, 3).argmin(axis=1) + np.arange(3))


def test_each_hand_made_block_has_the_papers_length_and_sums_to_one(data):
    blocks = np.split(descriptors.describe(data[0]), [256, 320], axis=1)
    assert [block.shape[1] for block in blocks] == [256, 64, 32]
    assert np.array([block.sum(axis=1) for block in blocks]) == pytest.approx(1)


def test_the_histogram_counts_known_colours():
    picture = np.uint8([[[[255, 0, 0], [0, 0, 255], [0, 0, 255], [100, 100, 100]]]])
    shares = descriptors.hsv_histogram(picture).reshape(16, 4, 4)
    assert (shares[0, 3, 3], shares[10, 3, 3], shares[0, 0, 1]) == (0.25, 0.5, 0.25)


def test_lab_colours_keep_their_signs():
    # White, black, red (L 54, a 81, b 70), green (88, -79, 81) and blue (30, 68, -112).
    flat = np.uint8([[255] * 3, [0] * 3, [255, 0, 0], [0, 255, 0], [0, 0, 255]])[:, None, None]
    assert descriptors.lab_colours(flat).ravel().tolist() == [21, 5, 31, 19, 12]


def test_coherence_tells_one_patch_from_scattered_specks():
    patch, specks = np.zeros((2, 60, 60, 3), np.uint8)
    patch[10:22, 10:22] = 255
    for top, left in np.ndindex(3, 3):
        specks[5 + 15 * top : 9 + 15 * top, 5 + 15 * left : 9 + 15 * left] = 255
    (whole, apart) = descriptors.coherence(np.stack([patch, specks])).reshape(2, 2, 32)[..., 21]
    assert whole == pytest.approx([140 / 3600, 0])  # the blur takes off the four corners
    assert apart == pytest.approx([0, 9 * 12 / 3600])


def test_directionality_finds_the_angle_of_a_ramp_and_nothing_in_a_flat_picture():
    y, x = np.mgrid[:12, :12]
    ramps = np.stack([10 * x, 10 * (x + y), 10 * y, 10 * (11 - x), 0 * x]).astype(np.uint8)
    found = descriptors.directionality(np.stack([ramps] * 3, axis=-1))
    assert np.array_equal(found, [*np.eye(32)[[0, 8, 16, 0]], np.zeros(32)])


def test_the_second_stage_uses_only_the_blocks_asked_for(data):
    X, y, new = data
    table = cdist(descriptors.coherence(new), descriptors.coherence(X))
    found = fitted(data, n_candidates=10, descriptors=["coherence"]).predict(new)
    # Such small pictures can tie, so compare distances and not classes.
    assert np.where(found[:, None] == y, table, np.inf).min(axis=1) == pytest.approx(table.min(1))


@pytest.mark.parametrize("settings", [{"joint": True}, *({"metric": name} for name in METRICS)])
def test_identical_flat_pictures_still_get_an_answer(settings):
    X = np.zeros((2, 4, 4, 3), np.uint8)
    model = fitted((X, ["a", "b"]), n_candidates=2, descriptors=["direction"], **settings)
    assert model.predict(X).tolist() == ["a", "a"]


@pytest.mark.parametrize(
    ("y", "settings", "message"),
    [
        ([1, 1, 1, 1], {}, "one class"),
        ([0, 1, 0], {}, "4 pictures but 3 labels"),
        ([0.5, 1.5, 2.1, 3], {}, "class label"),
        ([0, 1, 0, 1], {"n_candidates": 0}, "n_candidates"),
        ([0, 1, 0, 1], {"metric": "chebyshev"}, "metric"),
        ([0, 1, 0, 1], {"descriptors": "hsv"}, "a list"),
        ([0, 1, 0, 1], {"descriptors": ["sift"]}, "descriptors"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(data, y, settings, message):
    with pytest.raises(InputError, match=message):
        fitted((data[0][:4], y), **settings)


def test_a_grid_search_reaches_the_decoder():
    album = shapes(per_class=4, side=16, tinted=True)
    search = GridSearchCV(TwoStageImageClassifier(decoder=SMALL), {"decoder__n_hidden": [3]}, cv=2)
    assert search.fit(album.pictures, album.labels).best_estimator_.filters_.shape[0] == 3


class OnTables:
    """scikit-learn's checks feed only tables, so this paints each row as a picture."""

    def painted(self, X, reset=False):
        rows = validated(self, X, reset=reset)
        colours = special.expit(rows[:, np.arange(6) % rows.shape[1]])
        return np.tile(colours.reshape(-1, 1, 2, 3), (1, 3, 1, 1)).repeat(2, axis=2)

    def fit(self, X, y=None):
        return super().fit(self.painted(X, reset=True), y)

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = True, False
        return tags


class DecoderOnTables(OnTables, LinearDecoder):
    def transform(self, X):
        return super().transform(self.painted(X))


class ClassifierOnTables(OnTables, TwoStageImageClassifier):
    def predict(self, X):
        return super().predict(self.painted(X))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator",
    [
        DecoderOnTables(**SMALL.get_params() | {"max_iter": 3}),
        ClassifierOnTables(decoder=LinearDecoder(**SMALL.get_params() | {"max_iter": 3})),
    ],
)
def test_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize(("repaired", "spoiled"), [(5, 5), (12, 7), (28, 46), (20, 3)])
def test_the_stages_tie_where_a_paired_t_test_finds_no_gap(repaired, spoiled):
    answers = np.repeat([[1, 0], [0, 1], [0, 0]], [repaired, spoiled, 100], axis=0)
    gap = experiments.Outcome(np.zeros(len(answers), int), np.empty(0), answers).gap(2)
    assert gap.mean == pytest.approx((spoiled - repaired) / len(answers))
    assert gap.tie == (stats.ttest_rel(*answers.T).pvalue >= 0.05)


def test_repairs_less_spoils_are_the_change_in_accuracy():
    random = np.random.default_rng(0)
    outcome = experiments.Outcome.of(random.integers(4, size=50), *random.random((2, 50, 4)))
    repaired, spoiled = outcome.changes(3)
    gain = outcome.accuracy[2] - outcome.accuracy[0]
    assert len(repaired) - len(spoiled) == round(50 * gain)
    assert (outcome.accuracy <= outcome.coverage + 1e-12).all()
    assert outcome.coverage[-1] == pytest.approx(1)


def test_the_rivals_learn_an_easy_problem():
    labels = np.arange(90) % 3
    X = np.random.default_rng(0).normal(0, 0.1, (90, 3)) + np.eye(3)[labels]
    *_, network = experiments.network_answers(X[:60], labels[:60], X[60:], 0)
    knn, _ = experiments.knn_answers(X[:60], labels[:60], X[60:])
    assert network.tolist() == knn.tolist() == labels[60:].tolist()


@pytest.mark.parametrize(
    ("settings", "floor"), [({"n_candidates": 1}, 0.78), ({"joint": True}, 0.86)]
)
def test_accuracy_on_corel(reference_data, settings, floor):
    corel = np.load(reference_data / "corel1000" / "corel1000_96.npz")
    X, y = resized(corel["images"], 48), corel["labels"]
    train, test = experiments.split(y, 0)
    model = TwoStageImageClassifier(random_state=0, **settings).fit(X[train], y[train])
    assert (len(train), len(test)) == (700, 300)
    assert model.score(X[test], y[test]) >= floor
