"""`python -m scripts.pictures` retakes the front page's cards and the README's screenshot."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import Page

from pages.kit.server.assets import WEB
from pages.methods import METHODS
from scripts.browser import MAIN_CHART, ROOT, chromium, serve, settle, visit

_WIDTH, _HEIGHT, _SHARPNESS = 460, 230, 1.5
# Of several panels a card shows one: (how much taller to draw, pixels down, share of the width).
_VIEWS = {
    "tensor_ridge": (2.2, 0, 1),
    "linear_decoder": (1.92, 0, 0.368),
    "self_paced": (1.65, 0, 1),
}
# The page's own main picture, at a card's size and without its words.
_BARE = """async (plot, size) => {
    const layout = structuredClone(plot.layout);
    for (const name of Object.keys(layout).filter((name) => /^[xy]axis/.test(name))) {
        layout[name].visible = false;
    }
    layout.margin = { l: 0, r: 0, t: 0, b: 0 };
    layout.paper_bgcolor = getComputedStyle(plot.closest(".stApp")).backgroundColor;
    layout.annotations = [];
    const data = plot.data
        .filter((trace) => trace.mode !== "text")
        .map((trace) => ({ ...trace, showscale: false }));
    const address = await plot.library.toImage({ data, layout }, size);
    return [...Uint8Array.from(atob(address.split(",")[1]), (c) => c.charCodeAt(0))];
}"""


def _card(page: Page, stem: str) -> Image.Image:
    plot = page.locator(f"{MAIN_CHART} .rl-plot").first
    taller, down, share = _VIEWS.get(stem, (1, 0, 1))
    size = {"width": _WIDTH, "height": round(_HEIGHT * taller), "scale": _SHARPNESS / share}
    whole = Image.open(BytesIO(bytes(plot.evaluate(_BARE, size)))).convert("RGB")
    return whole.crop((0, _SHARPNESS * down, _SHARPNESS * _WIDTH, _SHARPNESS * (down + _HEIGHT)))


with serve() as address, chromium() as browser:
    for theme in ("dark", "light"):
        page = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme=theme)
        page.set_default_timeout(90_000)
        for method in (method for method in METHODS if method.from_paper):
            visit(page, f"{address}/{method.stem}")
            card = _card(page, method.stem)
            card.save(WEB / "cards" / f"{method.stem}-{theme}.webp", quality=82)
    page.goto(address)
    page.locator(f"{MAIN_CHART}[data-draws]").wait_for()
    settle(page)
    page.screenshot(path=ROOT / "docs" / "screenshot.png")
