"""The page's controls, top to bottom."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.linear_decoder.settings import DISTANCES, SIZES, Problem, Training
from pages.methods.linear_decoder.train_button import next_slider, train_button, trained
from regcore.images import datasets
from regcore.images.experiments import TEST_SHARE
from regcore.images.pictures import Album
from regcore.images.reading import MAX_PICTURES, MIN_PER_CLASS, read_album
from regcore.images.stages import paper_candidates

PICTURES = kit.FileKind("pictures", ("zip", "npz"), read_album)
SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Sample(
        "drawings",
        "Drawings of ten kinds",
        "Drawings from the Open Clip Art Library (public domain), classed by its folders.",
        table=False,
    ),
    kit.Generated("shapes", "Shapes in any colour", "Eight shapes. Colour says nothing of shape."),
    kit.Generated("tinted", "Shapes, a colour each", "Eight shapes, each near a hue of its own."),
]
_WANTED = (
    "It is a zip with one folder of JPEG or PNG pictures for each class, or an .npz of images and "
    f"labels. A class needs {MIN_PER_CLASS} pictures, and does better with 50. Up to "
    f"{MAX_PICTURES:,} pictures are used."
)
_BLOCKS = {"hsv": "HSV histogram", "coherence": "LAB coherence", "direction": "Tamura direction"}


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(SOURCES, wanted=_WANTED, files=[PICTURES])
    album = source.content if source.uploaded else _built_in(source.key)
    if source.uploaded:
        _show_reading(album)
    # Drawn out of order, because Train needs every setting and pooling needs the trained size.
    instant, decoder = st.container(), st.container()
    buttons, options = st.container(horizontal=True), st.expander("More options")

    with options:
        blocks = kit.choices("blocks", "Hand-made features", _BLOCKS, list(_BLOCKS))
        mu = kit.slider("mu", "μ, softmax decay", 0.001, 10.0, 0.1, log=True)
        raw_pixels = kit.toggle(
            "pixels", "Give softmax raw pixels", help="12 × 12 pixels in place of the filters."
        )
    now = trained()
    with decoder:
        main = _main_settings(now)
    with options:
        wanted = Training(**main, **_other_settings(now))
    with buttons:
        now = train_button(now, wanted)
        seed = kit.new_sample("New split")

    k, size = len(album.classes), SIZES[now.size]
    with instant:
        candidates = kit.slider(
            "candidates",
            "Candidate classes",
            1,
            k,
            paper_candidates(k),
            help="How many of softmax's likeliest classes go on to the nearest-picture stage. "
            "The paper keeps half.",
            per_data=True,
        )
        n_tests = math.ceil(TEST_SHARE * len(album.labels))
        shown = kit.slider("picture", "Test picture", 1, n_tests, 1, per_data=True) - 1
        distance = kit.choice(
            "distance",
            "Distance in stage two",
            DISTANCES,
            help="The paper's is Euclidean. Square-root is Euclidean on the features' roots.",
        )
        pool = kit.slider(
            "pool",
            "q, pooling cell (pixels)",
            size.pools[0],
            size.pools[-1],
            size.usual_pool,
            stops=size.pools,
            help="Each filter's map is averaged over squares of this side. Large ones forget "
            "where things are.",
            disabled="Raw pixels are not pooled." if raw_pixels else "",
        )
    return Problem(
        album=album,
        origin=(source.key, RUN.get().file_stamp),
        uploaded=source.uploaded,
        training=now,
        pending=wanted != now,
        seed=seed,
        pool=pool,
        raw_pixels=raw_pixels,
        mu=mu,
        distance=distance,
        blocks=tuple(block for block in _BLOCKS if block in blocks),
        candidates=candidates,
        shown=shown,
    )


def _main_settings(now: Training) -> dict[str, Any]:
    return {
        "hidden": next_slider(now, "hidden", "Hidden units (filters)", help="The paper has 400."),
        "rho": next_slider(
            now,
            "rho",
            "ρ, target activity",
            log=True,
            help="How active a unit should be on average.",
        ),
        "beta": next_slider(
            now, "beta", "β, sparsity weight", step=0.1, help="How firmly units are held to ρ."
        ),
    }


def _other_settings(now: Training) -> dict[str, Any]:
    kit.caption("These, like the three above the button, wait for Train.")
    decay = next_slider(now, "decay", "λ, weight decay", log=True)
    whiten = kit.toggle(
        "next_whiten",
        "Whiten the patches",
        now.whiten,
        help="Removes the likeness of neighbouring pixels, so that the decoder attends to edges.",
    )
    epsilon = next_slider(
        now,
        "epsilon",
        "ε, whitening floor",
        log=True,
        help="Small values amplify noise; large ones hardly whiten.",
        disabled="" if whiten else "Whitening is off.",
    )
    steps = next_slider(now, "steps", "Training steps", help="0 leaves the filters random.")
    sizes = {key: size.label for key, size in SIZES.items()}
    size = kit.choice("next_size", "Picture size", sizes, now.size)
    return {"decay": decay, "whiten": whiten, "epsilon": epsilon, "steps": steps, "size": size}


@cache
def _built_in(key: str) -> Album:
    return datasets.drawings() if key == "drawings" else datasets.shapes(tinted=key == "tinted")


def _show_reading(album: Album) -> None:
    with RUN.get().below:
        read = f"Read {len(album.labels):,} pictures in {len(album.classes)} classes."
        kit.caption(" ".join([read, *album.notes]))
        show_skipped(album.skipped)


def show_skipped(skipped: Sequence[tuple[str, str]]) -> None:
    """The files of a zip that were left out, and why."""
    if skipped and not kit.in_frame():
        with st.expander(f"Left out: {len(skipped):,}"):
            table = pd.DataFrame(skipped, columns=["File", "Why"])
            st.dataframe(table, hide_index=True, alt="Files that were left out, and why")
