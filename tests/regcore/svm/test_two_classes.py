import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from regcore import InputError, prepare, read_table
from regcore.data.roles import Columns
from regcore.data.scaling import standardisation
from regcore.svm import universum
from regcore.svm.polygons import chord, clipped
from regcore.svm.twin_experiments import Settings, paired_trials, with_universum
from regcore.svm.two_classes import Labelled, best_decision, normal_clusters, plane_classes

SHAPES = ["blobs", "clouds", "crossing", "moons"]


@pytest.mark.parametrize("shape", [*SHAPES, "loops"])
def test_more_points_keep_the_earlier_ones(shape):
    assert_allclose(plane_classes(shape, 9, 3).X[:10], plane_classes(shape, 5, 3).X)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_best_decision_is_what_many_neighbours_approach(shape):
    train, test = plane_classes(shape, 5000, 0), plane_classes(shape, 2000, 1)
    neighbours = KNeighborsClassifier(51).fit(train.X, train.y).predict(test.X)
    assert np.mean(np.sign(best_decision(shape, test.X)) == neighbours) > 0.98


def test_clusters_have_both_classes_and_overlap():
    data = normal_clusters(4000)
    train, test = data.split([0.5, 0.5], 0)
    assert data.X.shape == (4000, 32) and 0.3 < np.mean(data.y > 0) < 0.7
    assert 0.7 < Settings().ordinary().fit(train.X, train.y).score(test.X, test.y) < 0.99


def test_a_split_shares_out_each_class_without_overlap():
    data = Labelled(np.zeros((130, 1)), np.repeat([1, -1], [100, 30]), np.arange(130))
    train, test = data.split([0.7, 0.3], 0)
    assert sorted([*train.rows, *test.rows]) == list(range(130))
    assert (np.sum(train.y > 0), np.sum(train.y < 0)) == (70, 21)
    parts = data.split([0.3, 0.35, 0.35], 0, balanced=True)
    assert [part.y.sum() for part in parts] == [0, 0, 0] and len(parts[0].y) == 18
    with pytest.raises(InputError, match="at least 2 rows"):
        data.take(np.arange(101)).split([0.7, 0.3], 0)


def test_standardisation_is_scikit_learns_even_for_a_constant_column():
    X = np.c_[normal_clusters(50, 2).X, np.full(50, 0.1)]
    scaler = StandardScaler().fit(X)
    assert_allclose(standardisation(X), [scaler.mean_, scaler.scale_])


def test_a_polygon_is_cut_where_a_linear_function_is_zero():
    square = [[x, y, x + y - 0.5, 0.0] for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]]
    assert_allclose(np.array(chord(square, 2))[:, :2], [[0.5, 0], [0, 0.5]])
    assert_allclose(np.array(clipped(square, 2, -1))[:, :2], [[0, 0], [0.5, 0], [0, 0.5]])
    assert len(clipped(square, 2, 1)) == 5
    assert chord(square, 3) == clipped(square, 3, 1) == clipped([], 2, 1) == []
    assert clipped(square, 3, 1, strict=False) == square


def test_the_class_column_is_found_and_gaps_are_listed():
    frame = pd.DataFrame(
        {
            "pet": ["cat", "dog", "dog", None, "eel", "cat", "dog", "cat"],
            "weight": [1, 2, np.nan, 4, 5, 6, 7, 8],
            "age": np.arange(8.0),
        }
    )
    assert Columns(frame).class_columns == ["pet"]
    found = prepare(frame, "pet", ["weight"], classes=["dog", "cat"], time=False)
    assert_array_equal(found.rows, [1, 2, 6, 7, 8])
    assert_array_equal(found.y, [-1, 1, -1, 1, -1])
    assert found.others.tolist() == [[5]]
    assert {"a gap in the target: row 4.", "no inputs: row 3."} <= {
        note.partition(" with ")[2] for note in found.notes
    }


def test_universum_points_are_where_their_names_say():
    data = plane_classes("clouds", 30, 0)
    a, b = data.X[::2], data.X[1::2]
    pairs = ((a[:, None] + b) / 2).reshape(-1, 2)
    assert all(np.isclose(pairs, u).all(axis=1).any() for u in universum.midpoints(data, 45, 0))
    assert_allclose(universum.noise(data, 20_000, 0).std(axis=0), data.X.std(axis=0), rtol=0.03)
    assert_allclose(universum.cluster(data, 2000, 0, 1, 0).mean(axis=0), b.mean(axis=0), atol=0.02)


def test_tuning_finds_the_light_weights_that_crossing_lines_need():
    samples = [plane_classes("crossing", 150, seed) for seed in range(2)]
    fixed, tuned = (
        np.mean(
            [score for score, _ in paired_trials(samples, Settings(), tune=t, keys=["ulsptsvm"])]
        )
        for t in (False, True)
    )
    assert fixed < 0.85 and tuned > 0.94


def test_a_noise_universum_does_not_help_on_clusters():
    gains = []
    for seed in range(10):
        train, test = normal_clusters(10_000, seed=seed).split([0.5, 0.5], seed)
        scaler = StandardScaler().fit(train.X)
        X, noise = scaler.transform(train.X), scaler.transform(universum.noise(train, 2500, seed))
        fits = (Settings().projection().fit(*with_universum(X, train.y, u)) for u in (X[:0], noise))
        gains.append(np.diff([fit.score(scaler.transform(test.X), test.y) for fit in fits]))
    assert np.mean(gains) < -0.003


def test_on_sonar_spare_labels_are_worth_more_than_their_midpoints(reference_data):
    frame = read_table(reference_data / "uci_binary" / "sonar.arff").frame
    *inputs, column = frame.columns
    design = prepare(frame, column, inputs, classes=["Mine", "Rock"])
    data, keys = Labelled.of(design.X, design.y), ["ulsptsvm", "lsptsvm_spare"]
    trials = list(paired_trials([data] * 30, Settings().tied(1), tune=False, keys=keys))
    midpoints, labelled = np.reshape(trials, (30, 2, 2))[..., 0].mean(axis=0)
    assert 0.6 < midpoints < labelled


@pytest.mark.parametrize("mixed", [False, True])
def test_a_split_keeps_groups_whole_and_classes_even(mixed):
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), rng.integers(2, 7, 60))
    y = np.where(rng.random(len(groups)) < 0.3 if mixed else groups % 3 == 0, 1, -1)
    data, shares = Labelled.of(np.zeros((len(y), 1)), y, groups), (0.3, 0.35, 0.35)
    parts = data.split(shares, 0, balanced=True)
    assert sum(len(set(part.groups)) for part in parts) == len(
        {*np.hstack([p.groups for p in parts])}
    )
    for part, share in zip(parts, shares, strict=True):
        assert part.y.sum() == 0
        assert len(part.y) == pytest.approx(2 * share * np.sum(y > 0), rel=0.25)
    assert set(parts[0].groups) != set(data.split(shares, 1)[0].groups)
    with pytest.raises(InputError, match="at least 3 groups"):
        data.take(groups < 2).split(shares, 0)
