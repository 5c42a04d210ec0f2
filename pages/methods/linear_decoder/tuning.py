"""The Good settings tab: the settings that need no new filters."""

from functools import cache

import numpy as np

from pages import kit
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images import experiments

_MUS = [0.001, 0.01, 0.1, 1.0, 10.0]
_MOST_FEATURES = 2500


def show(pipeline: Pipeline) -> None:
    """Cross-validate the softmax and stage two within the training pictures."""
    problem, train, size = pipeline.problem, pipeline.train, pipeline.problem.size
    folds = experiments.folds(pipeline.labels)

    @cache
    def accuracies(pool: int, mu: float) -> Array:
        features, described = pipeline.features(pool)[train], pipeline.hand_made()[train]
        found = experiments.fold_accuracies(
            features, described, pipeline.labels, folds, mu, problem.distance
        )
        return 100 * np.array(list(found))

    def scores(at: dict[str, float]) -> Array:
        return accuracies(at.get("pool", problem.pool), at["mu"])[:, int(at["candidates"]) - 1]

    knobs = [
        kit.Knob("mu", "μ, softmax decay", _MUS, problem.mu),
        kit.Knob(
            "candidates",
            "Candidate classes",
            range(1, problem.n_classes + 1),
            problem.candidates,
            log=False,
        ),
    ]
    pools = [
        q for q in size.pools if problem.training.hidden * size.cells(q) ** 2 <= _MOST_FEATURES
    ]
    if len(pools) > 1 and not problem.raw_pixels:
        knobs.insert(0, kit.Knob("pool", "q, pooling cell", pools, problem.pool, log=False))
    fixed = None if len(knobs) == 3 else (problem.raw_pixels, problem.pool)
    kit.find_settings(
        knobs,
        scores,
        measure="Accuracy (%)",
        how=f"Each is cross-validated in {len(folds)} folds of {len(train):,} training pictures. "
        "The filters, which saw those pictures but no labels, stay as they are.",
        depends_on=(pipeline.decoder_key, problem.blocks, problem.distance, fixed),
        higher_is_better=True,
    )
