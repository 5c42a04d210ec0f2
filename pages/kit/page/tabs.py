"""The tabs that choose what takes the stage. Only what is shown computes."""

from collections.abc import Callable, Mapping

from pages.kit.page.layout import REFUSALS, Stage, show_refusal
from pages.kit.server.output import Region, mount, region
from pages.kit.server.run import RUN

FIT = "fit"
Tabs = Mapping[str, tuple[str, Callable[[], object]]]  # label and contents, by the key in links


def show_tabs(stage: Stage, views: Tabs, tools: Tabs, paired: Callable[[], object] | None) -> None:
    """The fit's own tab adds `paired`. Any of `views` may stand beside the open tab."""
    run = RUN.get()
    run.record.in_tabs = True
    tabs = {**views, **tools}
    chosen = run.one_of("tab", [FIT, *tabs])
    beside = run.one_of("beside", ["", *(key for key in views if key != chosen)])
    props = {
        "tabs": [(FIT, "Fit"), *((key, label) for key, (label, _) in tabs.items())],
        "views": list(views),
        "open": chosen,
        "beside": beside,
        "paired": bool(paired and chosen == FIT and not beside),
    }
    with stage.tabs:
        mount("tabs", run.page, props)
    with stage.views:
        _fill(FIT, "paired" if props["paired"] else "", paired)
        for key, (_, show) in tabs.items():
            _fill(key, {chosen: "view", beside: "beside"}.get(key, ""), show)


def _fill(key: str, place: str, show: Callable[[], object] | None) -> None:
    # Each tab keeps a container of its own, so that what the last one drew is hidden at once.
    panel = region(place or f"closed-{key}")
    if place and show:
        with panel, Region(key):
            try:
                show()
            except REFUSALS as refusal:
                show_refusal(refusal, f"{key}-refusal")
