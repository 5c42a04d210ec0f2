"""How fast a page's main picture follows the hand, in real Chromium."""

import math
import time
from contextlib import closing

from playwright.sync_api import Browser, Locator, Page

from benchmarks.timing import Result
from scripts.browser import MAIN_CHART, chromium, draws, serve, settle, slider, spot, visit

_SECONDS, _POINTER_HZ = 5, 60
_SLOWEST_STOPS_A_SECOND = 15  # or a slider with few stops would measure the hand, not the page
PAINTED = f"""() => document.querySelector("{MAIN_CHART}[data-draws]") && performance.now()"""
# From inside the page, as Playwright's own mouse is slower than the drawing that is measured.
_SWEEP = """async (track, [chart, sweeps, stopsASecond]) => {
  const draws = () => Number(document.querySelector(chart).dataset.draws);
  const [first, last] = [Math.floor(0.1 * track.max), Math.ceil(0.9 * track.max)];
  const [before, began, reach] = [draws(), performance.now(), last - first];
  track.dispatchEvent(new PointerEvent("pointerdown"));
  const passed = () => (stopsASecond * (performance.now() - began)) / 1000;
  for (let gone = 0; gone < sweeps * reach; gone = passed()) {
    const stop = last - Math.abs((Math.floor(gone) % (2 * reach)) - reach);
    if (stop !== track.valueAsNumber) {
      track.value = stop;
      track.dispatchEvent(new Event("input"));
    }
    await new Promise(requestAnimationFrame);
  }
  const rate = (1000 * (draws() - before)) / (performance.now() - began);
  dispatchEvent(new PointerEvent("pointerup"));
  return rate;
}"""
_FETCHED = "() => performance.getEntriesByName(new URL('reglab/frame', document.baseURI)).length"


def laptop(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1366, "height": 768})


def sweep_rate(track: Locator, *, seconds: float = 0) -> float:
    """Redraws a second, over the middle 80% of a slider: once in two seconds, or to and fro."""
    reach = 0.8 * int(track.get_attribute("max") or 0)
    speed = _POINTER_HZ if seconds else max(reach / 2, _SLOWEST_STOPS_A_SECOND)
    rate = track.evaluate(_SWEEP, [MAIN_CHART, seconds * speed / reach or 1, speed])
    settle(track.page)
    return rate


def hover_until_fetched(track: Locator) -> None:
    page, fetched = track.page, -1
    page.evaluate("performance.setResourceTimingBufferSize(10000)")
    track.hover()
    while fetched != (fetched := page.evaluate(_FETCHED)):
        page.wait_for_timeout(1500)


def point_rate(page: Page) -> float:
    """Hold a point and swing it."""
    x, y = spot(page.locator(f"{MAIN_CHART} .point").first)
    page.mouse.move(x, y)
    page.mouse.down()
    before, began = draws(page), time.monotonic()
    while (elapsed := time.monotonic() - began) < _SECONDS:
        swing = 2 / math.pi * math.asin(math.sin(2.5 * elapsed))
        page.mouse.move(x + 40 * swing, y + 80 * swing)
        time.sleep(max(0, 1 / _POINTER_HZ - (time.monotonic() - began - elapsed)))
    rate = (draws(page) - before) / (time.monotonic() - began)
    page.mouse.up()
    settle(page)
    return rate


def drag_rates(stem: str, labels: list[str], target: float, point: bool = False) -> list[Result]:
    """Redraws a second at the page's defaults, to and fro after a first sweep, with no hovering."""
    results = []
    with serve() as address, chromium() as browser:
        for label in [*labels, *["a point"] * point]:
            with closing(laptop(browser)) as page:
                visit(page, f"{address}/{stem}")
                if label in labels:
                    first = sweep_rate(slider(page, label))
                    rate, detail = sweep_rate(slider(page, label), seconds=3), f"first {first:.1f}"
                else:
                    rate, detail = point_rate(page), ""
            results.append(Result(f"{stem}: dragging {label}", rate, " redraws/s", target, detail))
    return results
