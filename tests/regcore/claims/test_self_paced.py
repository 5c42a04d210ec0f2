import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import KFold

from regcore import InputError
from regcore.claims.papers import self_paced as paper
from regcore.claims.papers.self_paced import trials
from regcore.sparse import experiments
from regcore.sparse.datasets import demo

DATA = demo(0.0)
X, Y = DATA.X[:80, :12], DATA.Y[:80]
GRID = trials.Grid((0.3, 0.1), (0.25, 4), (10,))
TEST_ROWS = next(KFold(trials.N_FOLDS, shuffle=True, random_state=0).split(X))[1]


@pytest.fixture(scope="module")
def scores():
    return trials.selectors_on_fold(X, Y, 0, GRID)


def test_the_honest_choice_never_sees_the_test_rows(scores):
    other_X, other_Y = X.copy(), Y.copy()
    other_X[TEST_ROWS] += 1
    other_Y[TEST_ROWS] *= -1
    for name, other in trials.selectors_on_fold(other_X, other_Y, 0, GRID).items():
        assert_array_equal(other["inner"], scores[name]["inner"])
        assert (other["test"] != scores[name]["test"]).all()


def test_the_shared_kernel_scores_as_the_estimator_does(scores):
    split = experiments.folds(experiments.unnamed(X, Y), trials.N_FOLDS)[:1]
    expected = [
        100 * experiments.held_out(split, {"alpha_ratio": ratio, "gamma_factor": gamma}).acc
        for ratio in GRID.ratios
        for gamma in GRID.gammas
    ]
    assert_allclose(scores["SPM_RS"]["test"], expected, atol=0.1)


def test_outliers_are_planted_in_training_rows_only():
    found = trials.outliers_on_fold(DATA.X, DATA.Y, 0)
    assert found["paced linear"] > 90 > found["plain linear"]


def test_a_table_of_another_width_is_refused(tmp_path):
    path = tmp_path / "edm.csv"
    path.write_text("a,b\n1,2\n3,4\n")
    with pytest.raises(InputError, match="16 inputs and then 2 targets"):
        trials.load(path, 16, 2)


@pytest.mark.parametrize(
    ("honest", "verdicts"),
    [
        (90, ["holds", "holds", "holds"]),
        (80, ["holds", "partly", "holds"]),
        (70, ["not reproduced"] * 3),
    ],
)
def test_verdicts_ignore_the_figure_tuned_on_test_rows(honest, verdicts):
    fold = {name: {"inner": [1, 0], "test": [75, 75]} for name in experiments.SELECTORS}
    fold["SPM_RS"] = {"inner": [1, 0], "test": np.array([honest, 99])}
    spoilt = {"paced svr": honest, "paced linear": honest, "plain svr": 75, "plain linear": 75}
    results = {name: [fold] * trials.N_FOLDS for name in paper.TABLES}
    results |= {f"{name} with outliers": [spoilt] * 3 for name in paper.TABLES}
    claims = paper.judge(results)
    assert [claim.ruling.verdict for claim in claims] == verdicts
    edm = claims[1].figures[0]
    assert (edm.ours.value, edm.tuned_on_test.value, edm.printed) == (honest, 99, "79.83")


def test_a_lucky_shuffle_is_averaged_with_the_others():
    level = {name: {"inner": [1], "test": [70]} for name in experiments.SELECTORS}
    lucky = level | {"SPM_RS": {"inner": [1], "test": [80]}}
    results = {name: [level] * trials.N_FOLDS for name in paper.TABLES}
    results["EDM"] = [lucky] * trials.N_FOLDS + 4 * results["EDM"]
    assert_allclose(paper._acc(results, "SPM_RS").mean(axis=1), [72, 70, 70, 70, 70, 70])
