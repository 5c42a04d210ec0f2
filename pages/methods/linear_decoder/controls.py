"""The page's controls, and the problem that they describe.

The decoder's settings take effect only when Train is pressed. The trained value of each is in the
scene under its own key, with no control. Its control is `next_<key>`, whose default is that value.
So a link restores what is on show, and names a control only while it is moved and not yet trained.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.kit.controls.parameters import Parameter
from pages.kit.data.pickers import counts_alike
from pages.kit.server.run import RUN
from pages.methods.linear_decoder import declaration as declared
from regcore.images import LinearDecoder, datasets
from regcore.images.experiments import TEST_SHARE
from regcore.images.pictures import Album
from regcore.images.reading import read_album
from regcore.images.stages import paper_candidates

PICTURES = kit.FileKind("pictures", ("zip", "npz"), read_album)
Training = dict[str, Any]  # the settings behind the Train button, by their arguments' names


@dataclass(frozen=True)
class Problem:
    """The pictures and every setting. `origin` tells one album from another without hashing it."""

    album: Album
    origin: Hashable
    uploaded: bool
    training: Training
    size: declared.Size
    pending: bool
    seed: int
    pool: int
    raw_pixels: bool
    mu: float
    class_weight: str | None
    distance: str
    blocks: tuple[str, ...]
    candidates: int
    shown: int  # counts among the test pictures

    def decoder(self) -> LinearDecoder:
        """Not yet fitted."""
        return LinearDecoder(
            **{name: value for name, value in self.training.items() if name != "size"},
            patch_size=self.size.patch,
            n_patches=self.size.n_patches,
            learning_rate=min(0.02, 2 / self.training["n_hidden"]),  # wide ones need shorter steps
            random_state=self.seed,
        )


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(files=[PICTURES])
    album = source.content if source.uploaded else _built_in(source.key)
    k, n_pictures = len(album.classes), len(album.labels)
    if source.uploaded:
        kit.note(f"Read {n_pictures:,} pictures in {k} classes.", *album.notes)
        with RUN.get().below:
            show_skipped(album.skipped)
    # Drawn out of order, because Train needs every setting and pooling needs the trained size.
    instant, decoder = kit.place(), kit.place()
    buttons, options = kit.side_by_side(), kit.folded()
    now, wanted = _trained(), Training()

    def draw_next(each: Parameter, **changes: Any) -> None:
        wanted[each.name] = each.but(key=f"next_{each.key}", default=now[each.name]).draw(**changes)

    with decoder:
        for each in (declared.HIDDEN, declared.RHO, declared.BETA):
            draw_next(each)
    with options:
        offered, why = declared.BLOCKS, declared.ABOUT_BLOCKS
        blocks = kit.choices("blocks", "Hand-made features", offered, list(offered), help=why)
        mu, raw_pixels = declared.MU.draw(), declared.PIXELS.draw()
        balanced = source.uploaded and counts_alike(np.bincount(album.labels).tolist())
        kit.caption("These, like the three above the button, wait for Train.")
        draw_next(declared.DECAY)
        draw_next(declared.WHITEN)
        draw_next(declared.EPSILON, disabled="" if wanted["whiten"] else "Whitening is off.")
        draw_next(declared.STEPS)
        draw_next(declared.SIZE)
    with buttons:
        now = _train_button(now, wanted) or now
        seed = kit.new_sample("New split")

    size, n_tests = declared.SIZES[now["size"]], math.ceil(TEST_SHARE * n_pictures)
    with instant:
        candidates = declared.CANDIDATES.draw(
            high=k, default=paper_candidates(k), grid=range(1, k + 1)
        )
        shown = kit.slider("picture", "Test picture", 1, n_tests, 1, per_data=True) - 1
        distance = declared.DISTANCE.draw()
        pool = declared.POOL.draw(
            low=size.pools[0],
            high=size.pools[-1],
            default=size.usual_pool,
            stops=size.pools,
            disabled="Raw pixels are not pooled." if raw_pixels else "",
        )
    return Problem(
        album=album,
        origin=(source.key, RUN.get().file_stamp),
        uploaded=source.uploaded,
        training=now,
        size=size,
        pending=wanted != now,
        seed=seed,
        pool=pool,
        raw_pixels=raw_pixels,
        mu=mu,
        class_weight="balanced" if balanced else None,
        distance=distance,
        blocks=tuple(block for block in declared.BLOCKS if block in blocks),
        candidates=candidates,
        shown=shown,
    )


@kit.at_rest
def show_skipped(skipped: Sequence[tuple[str, str]]) -> None:
    """The files of a zip that were left out, and why."""
    if skipped:
        with kit.folded(f"Left out: {len(skipped):,}"):
            alt = "Files that were left out, and why"
            kit.table(lambda: pd.DataFrame(skipped, columns=["File", "Why"]), alt)


@cache
def _built_in(key: str) -> Album:
    return datasets.drawings() if key == "drawings" else datasets.shapes(tinted=key == "tinted")


def _trained() -> Training:
    """The settings of the filters on show."""
    resolve = RUN.get().resolve
    return {each.name: resolve(each.key, each.default, each.parse) for each in declared.TRAINED}


@kit.at_rest
def _train_button(now: Training, wanted: Training) -> Training:
    """Draw the button, and return the settings to use: `wanted` if it has just been pressed."""
    run = RUN.get()
    if run.scene.requested.pop("train", False):
        for each in declared.TRAINED:
            value, control = wanted[each.name], f"next_{each.key}"
            run.scene.requested.update({each.key: value, control: value})
            run.resolve(control, value, each.parse)  # now its default, so it leaves the link
        now = _trained()
    kit.button(
        "train",
        "Train",
        type="primary",
        icon=":material/play_arrow:",
        width="stretch",
        disabled=wanted == now,
        help="The filters on show have these settings." if wanted == now else None,
        on_click=lambda: run.scene.requested.update(train=True),
    )
    return now
