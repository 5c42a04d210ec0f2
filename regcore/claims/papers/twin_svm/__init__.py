"""The projection twin SVM with Universum: the paper's UCI and NDC tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer

from regcore.base.validation import Array
from regcore.claims import rules
from regcore.claims.estimates import Estimate, mean_of, ratio_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Series, Unit
from regcore.claims.papers.twin_svm import trials
from regcore.svm.two_classes import Labelled

FILES = {  # and the number of inputs
    "Australian": ("uci_binary/australian.csv", 14),
    "Bupa": ("uci_binary/bupa.data", 6),
    "Pima": ("uci_binary/diabetes.arff", 8),
    "Heart": ("uci_binary/heart.statlog.arff", 13),
    "Hepatitis": ("uci_binary/hepatitis.arff", 19),
    "Ionosphere": ("uci_binary/ionosphere.arff", 34),
    "Sonar": ("uci_binary/sonar.arff", 60),
}
TABLES = (*FILES, "WDBC")
PAPER_SPLITS, MORE_SPLITS = 10, 30
_RECURSIVE, _SPARE = "ULSPTSVM, three axes", "LSPTSVM, spare rows as labels"
CONTENDERS = {  # the key in `paired_trials`, the axes and the splits
    "ULSPTSVM": ("ulsptsvm", 1, MORE_SPLITS),
    "LSPTSVM": ("lsptsvm", 1, MORE_SPLITS),
    _RECURSIVE: ("ulsptsvm", 3, MORE_SPLITS),
    _SPARE: ("lsptsvm_spare", 1, MORE_SPLITS),
    "UTSVM": ("utsvm", 1, PAPER_SPLITS),
    "TSVM": ("tsvm", 1, PAPER_SPLITS),
}
_ON_PAGE = {
    "ULSPTSVM": "Universum twin",
    "LSPTSVM": "Plain twin",
    "UTSVM": "Older Universum twin",
    "TSVM": "Older twin",
}
NDC_ROWS, NDC_SAMPLES = (500, 2000, 10_000, 50_000), 20


def units(data: Path) -> Iterator[Unit]:
    tables = [trials.load(data / file, n_inputs) for file, n_inputs in FILES.values()]
    X, y = load_breast_cancer(return_X_y=True)
    for table in (*tables, Labelled.of(X, 2 * y - 1)):
        for name, how in CONTENDERS.items():
            yield Unit(name, trials.uci_splits, table, *how)
        yield Unit("SVC", trials.svc_splits, table, PAPER_SPLITS)
    yield from (Unit("ndc", trials.ndc_samples, n_rows, NDC_SAMPLES) for n_rows in NDC_ROWS)


def judge(results: Results) -> list[Claim]:
    return [_uci(results), _planes(results), _ndc(results), _faster(results), _recursion(results)]


def _measured(results: Results, name: str, what: str = "accuracy") -> Array:
    """A row for each table and a column for each split."""
    return np.array([table[what] for table in results[name]])


def _gains(results: Results, name: str, over: str) -> Array:
    """Paired over the splits that both have."""
    first, second = _measured(results, name), _measured(results, over)
    shared = min(first.shape[1], second.shape[1])
    return first[:, :shared] - second[:, :shared]


def _by_table(gains: Array) -> list[Estimate]:
    return list(map(mean_of, gains))


def _overall(label: str, values: Array, unit: str = "points") -> Figure:
    return Figure(f"{label}, mean of the tables", mean_of(values.mean(axis=0)), unit)


def _accuracy(results: Results, name: str) -> Figure:
    return _overall(_ON_PAGE[name], _measured(results, name), "%")


def _gain_picture(title: str, *series: Series) -> Picture:
    return Picture(title, "Table", "Gain in test accuracy (points)", TABLES, series, level=0)


def _uci(results: Results) -> Claim:
    gains, spare = (_gains(results, name, "LSPTSVM") for name in ("ULSPTSVM", _SPARE))
    return Claim(
        "uci",
        "A Universum usually helps on UCI tables",
        "With averaged pairs as Universum, the Universum twin (ULSPTSVM) is more accurate than the "
        "plain twin (LSPTSVM) on most tables.",
        rules.ahead("the Universum's gain", _by_table(gains), "tables"),
        [
            *(_accuracy(results, name) for name in ("ULSPTSVM", "LSPTSVM")),
            _overall("The Universum's gain", gains),
            _overall("Gain from training on its rows instead", spare),
            _overall("An ordinary SVM's lead", _gains(results, "SVC", "ULSPTSVM")),
        ],
        _gain_picture(
            "Two uses for the spare 35% of the rows",
            Series("Averaged into a Universum", "method", _by_table(gains)),
            Series("Trained on, with their labels", "rival", _by_table(spare)),
        ),
        f"The mean gain is above 0 on {np.sum(gains.mean(axis=1) > 0)} of {len(gains)} tables. "
        "The Universum is made with labels the plain twin never sees, so we also train on those.",
    )


def _planes(results: Results) -> Claim:
    gains = _gains(results, "UTSVM", "TSVM")
    return Claim(
        "planes",
        "A Universum helps the older twin too",
        "The older twin (TSVM) is more accurate on most tables with that Universum (UTSVM).",
        rules.ahead("the Universum's gain", _by_table(gains), "tables"),
        [
            *(_accuracy(results, name) for name in ("UTSVM", "TSVM")),
            _overall("The Universum's gain", gains),
        ],
        _gain_picture(
            "The older twin's gain", Series("With a Universum", "method", _by_table(gains))
        ),
        "The paper lists no width for the Universum's band. We fix it halfway to the other class; "
        "tuning it might do better.",
    )


def _ndc(results: Results) -> Claim:
    gains = [mean_of(np.subtract(each["ULSPTSVM"], each["LSPTSVM"])) for each in results["ndc"]]
    return Claim(
        "ndc",
        "A Universum of noise helps on NDC data",
        "On normal clusters, a Universum of normal noise makes the plain twin more accurate "
        "in most cases.",
        rules.ahead("the Universum's gain", gains, "sample sizes"),
        [
            *(
                Figure(f"{_ON_PAGE[name]}, {NDC_ROWS[-1]:,} rows", mean_of(accuracies), "%")
                for name, accuracies in results["ndc"][-1].items()
            ),
            *(
                Figure(f"The Universum's gain, {n_rows:,} rows", gain, "points")
                for n_rows, gain in zip(NDC_ROWS, gains, strict=True)
            ),
        ],
        Picture(
            "The Universum twin against the plain twin",
            "Training rows",
            "Gain in test accuracy (points)",
            NDC_ROWS,
            [Series("With a Universum of noise", "method", gains)],
            log_x=True,
            level=0,
        ),
        "The paper does not give the noise's mean or spread. Ours are those of the training rows.",
    )


def _faster(results: Results) -> Claim:
    slow = _measured(results, "UTSVM", "seconds")
    fast = _measured(results, "ULSPTSVM", "seconds")[:, : slow.shape[1]]
    speeds = [ratio_of(*pair) for pair in zip(slow, fast, strict=True)]
    return Claim(
        "faster",
        "It trains faster than the older twins",
        "The Universum twin solves linear equations where the older one solves quadratic programs, "
        "so it trains in less time.",
        rules.ahead("its speed over the older one's", speeds, "tables", 1),
        [Figure(name, speed, "× as fast") for name, speed in zip(TABLES, speeds, strict=True)],
        Picture(
            "Speed against the older Universum twin",
            "Table",
            "Times as fast, in CPU time",
            TABLES,
            [Series("Universum twin", "method", speeds)],
            level=1,
        ),
        "These fits take milliseconds, checks of the input included. Times vary between machines "
        "and runs.",
    )


def _recursion(results: Results) -> Claim:
    gains = _gains(results, _RECURSIVE, "ULSPTSVM")
    return Claim(
        "recursion",
        "More axes improve it further",
        "Finding further axes, each at right angles to the earlier ones, improves the accuracy.",
        rules.ahead("the gain from three axes over one", _by_table(gains), "tables"),
        [_overall("Three axes", _measured(results, _RECURSIVE), "%"), _overall("Gain", gains)],
        _gain_picture("Three axes against one", Series("Three axes", "method", _by_table(gains))),
        f"The tables' mean moves by {gains.mean():+.1f} points, but the rule counts tables. "
        "The paper's rule for when to stop is lost, so three axes is our choice.",
    )


PAPER = Paper(
    subject="The least-squares projection twin SVM with Universum",
    protocol="UCI: classes are cut to one size; 30% is trained on, 35% is averaged in pairs into "
    "the Universum, and 35% is tested on. Each method ties its weights and picks them by five-fold "
    "cross-validation on the training rows. NDC: every weight is 1, and the Universum is normal "
    "noise, half as many rows as are trained on.",
    units=units,
    judge=judge,
    files=[file for file, _ in FILES.values()],
    stand_ins=[
        "The names of the paper's nine UCI tables are lost. We use eight that are usual for twin "
        "SVMs; WDBC is scikit-learn's copy.",
        "The NDC data come from our own generator of Musicant's design, with 32 inputs. The "
        f"paper's sizes are lost. We draw {NDC_SAMPLES} samples of each of ours.",
    ],
    departures=[
        "To save time the weights go from 2⁻⁸ to 2⁸ in steps of four times, not two.",
        f"The paper has {PAPER_SPLITS} splits. The projection twins get {MORE_SPLITS}, as their "
        "differences are small.",
        "Inputs are standardised, and Hepatitis's gaps filled with medians, from training rows.",
        "The Universum's term is rebuilt from the prose, with its target halfway between classes.",
        "The ordinary SVM is an addition. At the largest weights it may stop short of the optimum.",
        "Splits share rows, so the intervals describe these tables, not new data.",
    ],
)
