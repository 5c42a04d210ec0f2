"""The page's parts, put together."""

from functools import cache

import numpy as np

from pages import kit
from pages.methods.linear_decoder import (
    downloads,
    learning,
    mathematics,
    mistakes,
    own_picture,
    passage,
    picture,
    results,
    rivals,
)
from pages.methods.linear_decoder.controls import Problem, choose_problem
from pages.methods.linear_decoder.declaration import CANDIDATES, METHOD, MU, POOL
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.base.validation import Array
from regcore.images import experiments

_MOST_FEATURES = 2500


def _tune(problem: Problem, pipeline: Pipeline) -> None:
    """Cross-validate, within the training pictures, the settings that need no new filters."""
    train, size, folds = pipeline.train, problem.size, experiments.folds(pipeline.labels)

    @cache
    def accuracies(pool: int, mu: float) -> Array:
        features, described = pipeline.features(pool)[train], pipeline.hand_made()[train]
        found = experiments.fold_accuracies(
            features, described, pipeline.labels, folds, mu, problem.distance, problem.class_weight
        )
        return 100 * np.array(list(found))

    def scores(at: dict[str, float]) -> Array:
        return accuracies(at.get("pool", problem.pool), at["mu"])[:, int(at["candidates"]) - 1]

    pools = [q for q in size.pools if size.n_features(pipeline.decoder, q) <= _MOST_FEATURES]
    tunes_pool = len(pools) > 1 and not problem.raw_pixels
    fixed = None if tunes_pool else (problem.raw_pixels, problem.pool)
    kit.find_settings(
        [POOL.but(grid=pools), MU, CANDIDATES] if tunes_pool else [MU, CANDIDATES],
        scores,
        measure="Balanced accuracy (%)" if problem.class_weight else "Accuracy (%)",
        how=f"Each is cross-validated in {len(folds)} folds of {len(train):,} training pictures. "
        "The filters, which saw those pictures but no labels, stay as they are.",
        depends_on=(
            pipeline.decoder_key,
            problem.blocks,
            problem.distance,
            problem.class_weight,
            fixed,
        ),
        higher_is_better=True,
    )


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Pipeline,
    picture=picture.show,
    numbers=results.show,
    views={
        "training": ("Training", learning.show),
        "pooling": ("Filter, map, pool", passage.show),
        "changes": ("What stage two changes", mistakes.show_changes),
        "confusion": ("Confusion", mistakes.show_confusion),
        "rivals": ("Rivals", rivals.show),
        "classify": ("Your picture", own_picture.show),
    },
    tune=_tune,
    maths=mathematics.show,
    downloads=downloads.show,
)
