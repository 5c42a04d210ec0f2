"""The notice that names the claim which a visitor came to see. The link holds it as `claim`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from html import escape

from pages.kit.server.output import Region, region, send_readout
from pages.kit.server.run import RUN
from regcore.claims.model import Claim
from regcore.claims.record import shipped_records
from regcore.claims.rules import Verdict
from regcore.claims.scenes import SCENES, Scene

_NOT_OF_THE_SCENE = ("claim", "present", "beside")


def badge(verdict: Verdict, count: int | None = None) -> str:
    words = verdict.capitalize() + ("" if count is None else f": {count}")
    return f"<span class='rl-badge rl-{verdict.replace(' ', '-')}'>{words}</span>"


@contextmanager
def claim_notice(numbers: Region) -> Iterator[None]:
    """Put it first in `numbers`. It is written last, when every control has its value."""
    run = RUN.get()
    keys = ["", *SCENES.get(run.page, ())]
    if not (key := run.one_of("claim", keys)):
        yield
        return
    with numbers:
        place = region("claimed")
    yield
    claim = _claims()[run.page, key]
    with place:
        send_readout(
            "claim",
            f"<p class='rl-notice' role='note' data-claim='{key}'>The paper: "
            f"<b>{escape(claim.headline)}</b> {badge(claim.ruling.verdict)} "
            f"{escape(_remark(SCENES[run.page][key]))}</p>",
        )


@cache
def _claims() -> dict[tuple[str, str], Claim]:
    records = shipped_records().items()
    return {(stem, claim.key): claim for stem, record in records for claim in record.claims}


def _remark(scene: Scene) -> str:
    run = RUN.get()
    now = {key: value for key, value in run.kept().items() if key not in _NOT_OF_THE_SCENE}
    now |= {"pin": run.scene.pin} if run.scene.pinned else {}
    if now != scene.link or run.points_link != "" or run.scene.pinning:
        return "You have left its scene; the verdict rests on our recorded run."
    return f"This scene is an exception. {scene.shows}" if scene.exception else scene.shows
