"""The Rivals tab: other classifiers and other distances, on the same split."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import DISTANCES, JOINT, SOFTMAX, TWO_STAGES
from pages.methods.linear_decoder.picture import accuracy_span, candidates_axis
from pages.methods.linear_decoder.pipeline import Pipeline, remember_for_all
from regcore.base.validation import Array
from regcore.images import experiments

_ACCURACY = "Test accuracy (%)"
_DISTANCE_ROLES: tuple[fig.Role, ...] = ("rival", "rival2", "rival3", "data")


def show(problem: Problem, pipeline: Pipeline) -> None:
    key = pipeline.decoder_key, problem.pool, problem.mu, problem.blocks
    scores = {who: pipeline.accuracies[who] for who in (TWO_STAGES, SOFTMAX, JOINT)}
    scores |= remember_for_all("rivals", key, lambda: _rivals(problem, pipeline), at_rest=True)
    bars = plots.ranking(scores, _ACCURACY, kit.percent)
    bars["layout"]["xaxis"] = fig.axis(_ACCURACY, (0, 112), dtick=20)
    classifiers = kit.Chart("rivals", bars, "Accuracy of each classifier", "Other classifiers")
    kit.charts(classifiers, _distances(problem, pipeline))
    kit.caption(
        f"Every figure is from the same {len(pipeline.test):,} test pictures; press New split to "
        "see how much they move. The paper's rivals are softmax alone, k nearest neighbours and a "
        f"neural network of {experiments.NETWORK_UNITS} hidden units. It does not say what they "
        "were fed, so the last two are each tried on two kinds of input. k is chosen by "
        f"cross-validation on the training pictures. {JOINT.name} is given the filters' features "
        "and stage two's together."
    )


def _rivals(problem: Problem, pipeline: Pipeline) -> dict[kit.Who, float]:
    train, test = pipeline.train, pipeline.test
    labels, pictures = pipeline.labels, pipeline.pictures
    untrained = problem.decoder().set_params(max_iter=0).fit(pictures[train])
    inputs = {
        "learnt": ("learnt filters", pipeline.learnt_features()),
        "random": ("random filters", pipeline.pooled(pipeline.cells(untrained, pictures))),
        "pixels": ("raw pixels", experiments.raw_pixels(pictures)),
        "hand_made": ("hand-made", pipeline.hand_made()),
    }

    def softmax(features: Array) -> tuple[str, Array]:
        return "Softmax", pipeline.fitted_softmax(features)[1].argmax(axis=1)

    def network(features: Array) -> tuple[str, Array]:
        epochs = experiments.network_answers(features[train], labels, features[test], problem.seed)
        return "Network", kit.gathered(epochs, experiments.NETWORK_EPOCHS, "Training a network")[-1]

    def knn(features: Array) -> tuple[str, Array]:
        answers, count = experiments.knn_answers(features[train], labels, features[test])
        return f"Neighbours (k = {count})", answers

    fed = {
        softmax: ["random", "pixels"],
        network: ["learnt", "pixels"],
        knn: ["learnt", "hand_made"],
    }
    scores = {}
    for classify, keys in fed.items():
        for key in keys:
            what, features = inputs[key]
            name, answers = classify(features)
            who = kit.Who(f"{classify.__name__}_{key}", f"{name}, {what}", "faint")
            scores[who] = pipeline.accuracy(answers)
    return scores


def _distances(problem: Problem, pipeline: Pipeline) -> kit.Chart:
    k, others, traces = len(problem.album.classes), iter(_DISTANCE_ROLES), []
    for key, name in DISTANCES.items():
        distances = pipeline.second_stage(key)[1]
        outcome = experiments.Outcome.of(pipeline.truth, pipeline.evidence.proba, distances)
        who = kit.Who(key, name, "method" if key == problem.distance else next(others))
        traces.append(fig.line(np.arange(1, k + 1), 100 * outcome.accuracy, who))
    y = fig.axis(_ACCURACY, accuracy_span("distances", np.array([each["y"] for each in traces])))
    softmax = fig.rule(SOFTMAX, y=pipeline.accuracies[SOFTMAX])
    figure = fig.figure(traces, candidates_axis(k), y, shapes=[softmax])
    alt = "Accuracy against the number of candidates, for each distance"
    return kit.Chart("distances", figure, alt, "Other distances in stage two")
