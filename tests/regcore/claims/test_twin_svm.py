from dataclasses import replace

import numpy as np
import pytest

from regcore import InputError, ProjectionTwinSVC
from regcore.claims.papers import twin_svm as paper
from regcore.claims.papers.twin_svm import trials
from regcore.svm.twin_experiments import PAPER_SHARES
from regcore.svm.two_classes import plane_classes


def test_test_rows_touch_neither_filling_nor_scaling_nor_tuning(monkeypatch):
    table = plane_classes("blobs", 30, seed=0)
    table = replace(table, rows=np.arange(60))
    table.X[::4, 0] = np.nan
    moved = replace(table, X=table.X.copy())
    moved.X[table.split(PAPER_SHARES, 0, balanced=True)[2].rows] += 100
    seen, fit = [], ProjectionTwinSVC.fit
    monkeypatch.setattr(
        ProjectionTwinSVC, "fit", lambda m, X, y: seen.append((m.C, X.tobytes())) or fit(m, X, y)
    )
    first, second = (trials.uci_splits(each, "ulsptsvm", 1, 1) for each in (table, moved))
    assert seen[: len(seen) // 2] == seen[len(seen) // 2 :]
    assert first["accuracy"] > second["accuracy"]


def test_two_valued_text_is_coded_and_gaps_are_kept(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("age,smokes,class\n30,no,live\n,yes,die\n50,,live\n60,yes,die\n")
    table = trials.load(path, 2)
    np.testing.assert_equal(table.X, [[30, 0], [np.nan, 1], [50, np.nan], [60, 1]])
    assert table.y.tolist() == [1, -1, 1, -1]
    with pytest.raises(InputError, match="should have 3 inputs"):
        trials.load(path, 3)


def test_the_reference_tables_have_their_published_class_sizes(reference_data):
    tables = [trials.load(reference_data / file, width) for file, width in paper.FILES.values()]
    smaller = [np.unique(table.y, return_counts=True)[1].min() for table in tables]
    assert smaller == [307, 145, 268, 120, 32, 126, 97]


def test_the_noise_universum_changes_the_fit():
    found = trials.ndc_samples(200, 2)
    assert found["ULSPTSVM"] != found["LSPTSVM"] and min(found["LSPTSVM"]) > 70


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [([1] * 8, "holds"), ([1, 1] + [0] * 6, "partly"), ([-1] * 8, "not reproduced")],
)
def test_verdicts_follow_gains_paired_by_split(gains, verdict):
    def tables(n_splits, steps):
        luck = 60 + np.arange(n_splits) % 7
        return [
            {"accuracy": luck + steps * gain, "seconds": [2.0 ** (-steps * gain)] * n_splits}
            for gain in gains
        ]

    results = {name: tables(how[-1], 0) for name, how in paper.CONTENDERS.items()}
    results |= {"ULSPTSVM": tables(30, 2), "ULSPTSVM, three axes": tables(30, 3)}
    results |= {"UTSVM": tables(10, 1), "SVC": tables(10, 0)}
    results["ndc"] = [{"ULSPTSVM": [70 + gain] * 3, "LSPTSVM": [70] * 3} for gain in gains[:4]]
    assert {claim.ruling.verdict for claim in paper.judge(results)} == {verdict}
