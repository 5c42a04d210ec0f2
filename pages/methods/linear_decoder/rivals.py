"""The Rivals tab: other classifiers and other distances, on the same split."""

from collections import deque

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder.picture import accuracy_span
from pages.methods.linear_decoder.pipeline import Pipeline
from pages.methods.linear_decoder.settings import DISTANCES, JOINT, SOFTMAX, TWO_STAGES
from regcore.base.validation import Array
from regcore.images import experiments

_HEIGHT = 400
_DISTANCE_ROLES: tuple[fig.Role, ...] = ("rival", "rival2", "rival3", "data")


def show(pipeline: Pipeline) -> None:
    classifiers, distances = st.columns(2, gap="large")
    with distances:
        _distance_chart(pipeline)
    with classifiers:
        _classifier_chart(pipeline)
    kit.caption(
        f"Every figure is from the same {len(pipeline.test):,} test pictures; press New split to "
        "see how much they move. The paper's rivals are softmax alone, KNN and a back-propagation "
        f"network of {experiments.NETWORK_UNITS} hidden units. It does not say what they were fed, "
        "so the last two are each tried on two kinds of input. K is chosen by cross-validation "
        "on the training pictures."
    )


def _classifier_chart(pipeline: Pipeline) -> None:
    problem = pipeline.problem
    key = pipeline.decoder_key, problem.pool, problem.mu, problem.blocks
    slow = pipeline.memo.at_rest("rivals", key, lambda: _rivals(pipeline))
    scores = {
        TWO_STAGES: pipeline.accuracy(pipeline.answers),
        SOFTMAX: pipeline.outcome.accuracy[0],
        JOINT: pipeline.accuracy(pipeline.joint_proba.argmax(axis=1)),
        **slow,
    }
    roles: dict[str, fig.Role] = {TWO_STAGES: "method", SOFTMAX: "baseline", JOINT: "rival"}
    traces = [
        fig.bars([100 * score], [name], roles.get(name, "faint"), orientation="h")
        | {"text": f"{score:.1%}", "textposition": "outside", "cliponaxis": False}
        for name, score in scores.items()
    ]
    x = fig.axis("Accuracy on test pictures (%)", (0, 112), dtick=20)
    y = fig.axis("", autorange="reversed", ticklabelstandoff=6)
    kit.chart(
        "rivals",
        fig.figure(traces, x, y, barmode="overlay"),
        "Accuracy of each classifier",
        title="Other classifiers",
        height=_HEIGHT,
    )


def _rivals(pipeline: Pipeline) -> dict[str, float]:
    problem, train, test = pipeline.problem, pipeline.train, pipeline.test
    pixels = experiments.raw_pixels(pipeline.pictures)
    learnt = pipeline.learnt_features()
    untrained = problem.training.decoder(problem.seed).set_params(max_iter=0)
    random = pipeline.pooled(pipeline.cells(untrained.fit(pipeline.pictures[train])))

    def network(features: Array) -> Array:
        epochs = experiments.network_answers(
            features[train], pipeline.labels, features[test], problem.seed
        )
        return deque(kit.track(epochs, experiments.NETWORK_EPOCHS, "Training a network"), 1)[0]

    answers = {
        "Softmax, random filters": pipeline.fitted_softmax(random)[1].argmax(axis=1),
        "Softmax, raw pixels": pipeline.fitted_softmax(pixels)[1].argmax(axis=1),
        "Network, learnt filters": network(learnt),
        "Network, raw pixels": network(pixels),
    }
    for name, features in (("learnt filters", learnt), ("hand-made", pipeline.hand_made())):
        found, count = experiments.knn_answers(features[train], pipeline.labels, features[test])
        answers[f"KNN (K = {count}), {name}"] = found
    return {name: pipeline.accuracy(found) for name, found in answers.items()}


def _distance_chart(pipeline: Pipeline) -> None:
    k, others = pipeline.problem.n_classes, iter(_DISTANCE_ROLES)
    traces = []
    for key, name in DISTANCES.items():
        distances = pipeline.second_stage(key)[1]
        outcome = experiments.Outcome.of(pipeline.truth, pipeline.evidence.proba, distances)
        role: fig.Role = "method" if key == pipeline.problem.distance else next(others)
        traces.append(fig.line(np.arange(1, k + 1), 100 * outcome.accuracy, role, name))
    span = accuracy_span("distances", np.array([trace["y"] for trace in traces]))
    x = fig.axis("Candidate classes", (0.7, k + 0.3), dtick=1 if k <= 12 else 5)
    softmax = fig.rule("baseline", SOFTMAX, y=100 * pipeline.outcome.accuracy[0])
    kit.chart(
        "distances",
        fig.figure(traces, x, fig.axis("Accuracy on test pictures (%)", span), shapes=[softmax]),
        "Accuracy against the number of candidates, for each distance",
        title="Other distances in stage two",
        height=_HEIGHT,
    )
