"""Linear decoder: filters learnt without labels, and a two-stage classifier of pictures."""

import streamlit as st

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
    tuning,
)
from pages.methods.linear_decoder.controls import choose_problem
from pages.methods.linear_decoder.declaration import METHOD
from pages.methods.linear_decoder.pipeline import Pipeline

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    with stage.numbers:
        preview = st.empty()
    pipeline = Pipeline(problem, preview)
    with stage.numbers:
        results.show(pipeline)
    with stage.picture:
        picture.show(pipeline)

    stage.tabs(
        {
            "training": ("Training", lambda: learning.show(pipeline)),
            "pooling": ("Filter, map, pool", lambda: passage.show(pipeline)),
            "changes": ("Repaired and spoiled", lambda: mistakes.show_changes(pipeline)),
            "confusion": ("Confusion", lambda: mistakes.show_confusion(pipeline)),
            "rivals": ("Rivals", lambda: rivals.show(pipeline)),
            "classify": ("Your picture", lambda: own_picture.show(pipeline)),
        },
        tune=lambda: tuning.show(pipeline),
        maths=lambda: mathematics.show(pipeline),
        downloads=lambda: downloads.show(pipeline),
    )
