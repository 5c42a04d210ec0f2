"""Linear-decoder features with two-stage classification: the paper's two tables, at its size."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from regcore.base.validation import Array
from regcore.claims import datasets, rules
from regcore.claims.estimates import exact, mean_of
from regcore.claims.model import Claim, Figure, Paper, Picture, Results, Role, Series, Unit
from regcore.images import experiments
from regcore.images.decoder import LinearDecoder
from regcore.images.descriptors import describe
from regcore.images.stages import Neighbours, Softmax, joined, paper_candidates

N_SPLITS = 4
PAPER_SIZE = {
    "n_hidden": 400,
    "patch_size": 8,
    "pool_size": 19,
    "n_patches": 100_000,
    "max_iter": 3000,
    "learning_rate": 0.005,
}
MU = 0.1
DISTANCES = {"euclidean": "Euclidean", "mahalanobis": "Mahalanobis", "cosine": "Cosine"}
PRINTED_LEADS = {"mahalanobis": 28, "cosine": 17}
NETWORK_INPUTS = ("pixels", "hand-made features", "learnt features")

Scores = dict[str, Array]  # per cent of test pictures, with a row for each split


def one_split(pictures: Array, labels: Array, size: dict[str, Any], seed: int) -> dict[str, Any]:
    """Test accuracies. A distance has one for each number of candidate classes."""
    train, test = experiments.split(labels, seed)
    known, truth = labels[train], labels[test]
    decoder = LinearDecoder(**size, random_state=seed).fit(pictures[train])
    learnt, described = np.asarray(decoder.transform(pictures)), describe(pictures)

    def softmax(features: Array) -> Array:
        return Softmax.fit(features[train], known, MU).proba(features[test])

    proba = softmax(learnt)
    answers = {
        "softmax": proba.argmax(axis=1),
        "joint": softmax(joined(learnt, described)).argmax(axis=1),
        "knn": experiments.knn_answers(learnt[train], known, learnt[test])[0],
    }
    inputs = experiments.raw_pixels(pictures), described, learnt
    for name, features in zip(NETWORK_INPUTS, inputs, strict=True):
        epochs = experiments.network_answers(features[train], known, features[test], seed)
        answers[name] = deque(epochs, 1)[0]
    scores = {name: 100 * np.mean(found == truth) for name, found in answers.items()}
    for metric in (*DISTANCES, "sqrt"):
        distances, _ = Neighbours.fit(described[train], known, metric).nearest(described[test])
        scores[metric] = 100 * experiments.Outcome.of(truth, proba, distances).accuracy
    return scores


def units(data: Path) -> Iterator[Unit]:
    pictures, codes = datasets.corel(data)
    for seed in range(N_SPLITS):
        yield Unit("splits", one_split, pictures, codes, PAPER_SIZE, seed)


def judge(results: Results) -> list[Claim]:
    splits = results["splits"]
    scores = {name: np.array([each[name] for each in splits]) for name in splits[0]}
    return [_second_stage(scores), _shortlist(scores), _euclidean(scores), _network(scores)]


def _two_stages(scores: Scores, metric: str) -> Array:
    return scores[metric][:, paper_candidates(scores[metric].shape[1]) - 1]


def _second_stage(scores: Scores) -> Claim:
    softmax, both = scores["softmax"], _two_stages(scores, "euclidean")
    gain = mean_of(both - softmax)
    low, high = gain.interval
    curves: dict[str, tuple[str, Role]] = {
        "euclidean": ("Euclidean, as in the paper", "method"),
        "sqrt": ("Euclidean on square roots (ours)", "rival"),
    }
    return Claim(
        "second_stage",
        "A second stage improves on softmax",
        "Softmax alone overfits, so it should only shortlist half of the classes, and the nearest "
        "picture among them should decide.",
        rules.by_conditions(
            ("the 95% interval of the gain over softmax alone is above 0", low > 0),
            ("the mean gain is", gain.value > 0),
            f"The gain is {gain.value:.1f} points, from {low:.1f} to {high:.1f}.".replace("-", "−"),
        ),
        [
            Figure("Two stages", mean_of(both), "%"),
            Figure("Softmax alone", mean_of(softmax), "%"),
            Figure("Gain from the second stage", gain, "points"),
            Figure("Our variant, on square roots", mean_of(_two_stages(scores, "sqrt")), "%"),
            Figure("Our variant, one softmax on all features", mean_of(scores["joint"]), "%"),
        ],
        Picture(
            "From softmax alone (1) to the nearest picture alone",
            "Candidate classes",
            "Test accuracy (%)",
            list(range(1, scores["euclidean"].shape[1] + 1)),
            [Series(*curves[name], list(map(mean_of, scores[name].T))) for name in curves],
            level=float(softmax.mean()),
            level_name="Softmax alone",
        ),
        "This is the paper's reason for its method; the figure that it found is lost.",
    )


def _shortlist(scores: Scores) -> Claim:
    both = [_two_stages(scores, metric) for metric in DISTANCES]
    alone = [scores[metric][:, -1] for metric in DISTANCES]
    gains = [mean_of(a - b) for a, b in zip(both, alone, strict=True)]
    return Claim(
        "shortlist",
        "Two stages beat the distance alone",
        "With each of three distances, a shortlist from softmax is clearly more accurate than the "
        "nearest picture of any class.",
        rules.ahead("the shortlist's gain", gains, "distances"),
        [
            Figure(f"Gain from the shortlist, {name}", gain, "points")
            for name, gain in zip(DISTANCES.values(), gains, strict=True)
        ],
        Picture(
            "With and without the shortlist",
            "Distance",
            "Test accuracy (%)",
            list(DISTANCES.values()),
            [
                Series("Two stages", "method", list(map(mean_of, both))),
                Series("Nearest picture alone", "baseline", list(map(mean_of, alone))),
            ],
        ),
    )


def _euclidean(scores: Scores) -> Claim:
    euclidean = _two_stages(scores, "euclidean")
    leads = {name: mean_of(euclidean - _two_stages(scores, name)) for name in PRINTED_LEADS}
    return Claim(
        "euclidean",
        "Euclidean distance is by far the best",
        "In the second stage, Euclidean distance is 28 points more accurate than Mahalanobis and "
        "17 more than cosine.",
        rules.as_far_ahead([(leads[name], size) for name, size in PRINTED_LEADS.items()]),
        [
            Figure(f"Lead over {DISTANCES[name]}", lead, "points", str(PRINTED_LEADS[name]))
            for name, lead in leads.items()
        ],
        Picture(
            "The lead of Euclidean distance",
            "Over",
            "Lead in test accuracy (points)",
            [DISTANCES[name] for name in leads],
            [
                Series("Measured", "method", list(leads.values())),
                Series("Printed", "truth", list(map(exact, PRINTED_LEADS.values()))),
            ],
            level=0,
        ),
        "The features' covariance has no inverse, and the paper does not say what it used. We "
        "use Ledoit and Wolf's estimate; a cruder one would widen the lead over Mahalanobis.",
    )


def _network(scores: Scores) -> Claim:
    leads = {name: mean_of(scores["softmax"] - scores[name]) for name in NETWORK_INPUTS}
    rivals = {f"Network on {name}": name for name in leads} | {"KNN on learnt features": "knn"}
    return Claim(
        "network",
        "Softmax beats a back-propagation network",
        "Softmax on the learnt features is 10.7 points more accurate than a back-propagation "
        "network with 400 hidden units.",
        rules.ahead("softmax's lead", list(leads.values()), "inputs for the network"),
        [
            Figure(f"Lead over a network on {name}", lead, "points", "10.7")
            for name, lead in leads.items()
        ],
        Picture(
            "The rivals of the paper's first table",
            "Classifier",
            "Test accuracy (%)",
            list(rivals),
            [Series("Rival", "baseline", [mean_of(scores[name]) for name in rivals.values()])],
            level=float(scores["softmax"].mean()),
            level_name="Softmax",
        ),
        "The paper does not say what its network was fed, so we try three inputs. Only the last "
        "compares the classifiers; the others compare the features.",
    )


PAPER = Paper(
    subject="Linear-decoder features with two-stage image classification",
    protocol="Ten classes of 100 pictures at 96 × 96 pixels: 700 to train on and 300 to test. 400 "
    "filters of 8 × 8 are learnt from 100,000 patches, and pooled in cells of 19 × 19. The paper "
    f"has one split; we draw {N_SPLITS}. Nothing is tuned on test pictures.",
    units=units,
    judge=judge,
    files=[datasets.COREL],
    stand_ins=["Corel-1000 stands in for the paper's own 1,000 web pictures and for MSRA-MM."],
    departures=[
        "Both tables are lost, so only the gaps quoted in the text can be compared.",
        "The paper takes patches from test pictures too. We take them from training pictures only.",
        "The weights, the whitening and the bins of the hand-made features are our choices.",
        "The network that is fed pixels gets thumbnails of 12 × 12.",
        "Splits share pictures, so the intervals describe this collection, not pictures at large.",
    ],
)
