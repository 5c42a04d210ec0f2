"""Screenshots of every page in each size and theme, with what axe-core and a ruler find.

    python -m scripts.review OUT_DIR AXE_JS [page?link ...]

AXE_JS is `axe.min.js` from the npm package axe-core.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from pages.methods import METHODS
from scripts.browser import arrive, chromium, serve, settle

SIZES = {"laptop": (1366, 768), "projector": (1920, 1080), "phone": (390, 844)}
EVERY_PAGE = ["", "your_data", "compare", "claims", *(method.stem for method in METHODS)]
_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 140)}`))"""
_OVERFLOWING = """() => [...document.querySelectorAll(
    ".stMain :is(h1, h2, p, dt, dd, label, button, li, .katex-display)")]
  .filter((part) => part.offsetWidth > 1 && !part.closest("[role=tablist]") && (
    part.scrollWidth > part.clientWidth + 2 || part.getBoundingClientRect().right > innerWidth + 1))
  .map((part) => `too wide: ${part.textContent.slice(0, 60)}`)"""


def review(page: Page, name: str, out: Path, axe: Path) -> Iterator[str]:
    """Save the open page's pictures, and give the findings."""
    page.add_script_tag(path=axe)
    for size, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.wait_for_timeout(600)
            settle(page)
            page.screenshot(path=out / f"{name}-{size}-{theme}.png")
            if size == "laptop":
                yield from (f"{theme}: {finding}" for finding in page.evaluate(_AXE))
        yield from (f"{size}: {finding}" for finding in page.evaluate(_OVERFLOWING))


def main(out: Path, axe: Path, links: list[str]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with serve() as address, chromium() as browser:
        for link in links or EVERY_PAGE:
            page, name = browser.new_page(), re.sub(r"\W", "_", link) or "home"
            page.set_default_timeout(120_000)
            arrive(page, f"{address}/{link}")
            for finding in dict.fromkeys(review(page, name, out, axe)):
                print(name, finding, flush=True)
            page.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
