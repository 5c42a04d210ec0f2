"""Share, and interactive files opened from disk with the network off."""

from contextlib import contextmanager

from pages.methods import BY_STEM
from pages.tools.export import command
from scripts.browser import settle, slider, visit

DRAWN = "() => [...document.querySelectorAll('.rl-chart')].every((c) => c.ariaBusy === 'false')"
_SHOWN = """() => ({
  numbers: [...document.querySelectorAll("[data-result]")].map((n) => n.textContent).sort(),
  sentences: [...document.querySelectorAll(".rl-verdict")].map((n) => n.textContent).sort(),
  curves: [...document.querySelectorAll(".rl-plot")].flatMap((plot) =>
    plot.data.filter(({ meta }) => meta === %r).map(({ y }) => y.length + "/" + y.at(-1))),
})"""


@contextmanager
def from_disk(browser, path, **options):
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720}, **options)
    page, faults = context.new_page(), []
    page.set_default_timeout(90_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    page.goto(path.as_uri())
    page.locator("[data-draws]").first.wait_for()
    yield page
    context.close()
    assert not faults


def shown(page, trace=""):
    page.wait_for_function(DRAWN)
    return page.evaluate(_SHOWN % trace)


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    download.value.save_as(path)
    page.get_by_role("button", name="Close").click()
    return path


def test_a_shared_file_gives_the_live_numbers_offline(page, server, browser, tmp_path):
    visit(page, f"{server}/private_regression?seed=3")
    page.get_by_role("button", name="Share", exact=True).click()
    assert page.get_by_role("textbox", name="Link").input_value() == page.url
    assert "seed=3&amp;embed=true" in page.get_by_role("textbox", name="HTML").input_value()
    page.wait_for_function("document.querySelector('.rl-qr img')?.naturalWidth")
    path = downloaded(page, tmp_path / "scene.html")
    assert path.stat().st_size < 5e6
    with from_disk(browser, path, color_scheme="dark") as file:
        assert slider(file, "ε, p").get_attribute("max") == slider(page, "ε, p").get_attribute(
            "max"
        )
        seen = [shown(file, "diff_lr")]
        assert seen[0] == shown(page, "diff_lr") and all(seen[0].values())
        for key in ("End", "PageDown"):
            for each in (page, file):
                slider(each, "ε, p").press(key)
            settle(page)
            seen.append(shown(file, "diff_lr"))
            assert seen[-1] == shown(page, "diff_lr") != seen[-2]
        assert file.get_by_role("slider").count() == 1
        assert "Seed (new sample)3" in file.locator("[data-readout=fixed]").text_content()
        papers = []
        for _ in range(2):
            papers.append(file.evaluate("getComputedStyle(document.body).backgroundColor"))
            file.locator("header button").click()
        assert papers == ["rgb(17, 22, 29)", "rgb(255, 255, 255)"]


def test_an_upload_is_exported_with_a_warning_and_two_sliders(page, server, browser, tmp_path):
    visit(page, f"{server}/ridge_lasso?data=upload")
    rows = "".join(f"{k},{k * k % 7},{2 * k + k % 3}\n" for k in range(30))
    text = f"</script><b>a,b,y\n{rows}".encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": text}
    )
    page.get_by_text("Using mine.csv").wait_for()
    settle(page)
    page.get_by_role("button", name="Share", exact=True).click()
    assert page.get_by_text("Your data will be inside the file").is_visible()
    page.get_by_role("combobox", name="Second slider").select_option("mix")
    with from_disk(browser, downloaded(page, tmp_path / "scene.html")) as file:
        for each in (page, file):
            slider(each, "λ").press("End")
            slider(each, "Mix").press("Home")
        settle(page)
        assert shown(file) == shown(page) and shown(file)["sentences"]
        assert "</script><b>a" in file.locator("[data-readout=fixed]").inner_text()


def test_an_exported_lesson_asks_and_then_answers_as_the_page(page, server, browser, tmp_path):
    stem = "total_least_squares"
    lesson = next(each for each in BY_STEM[stem].lessons if each.pin_before)
    link, wrong = f"{server}/{stem}?lesson={lesson.key}", lesson.guesses[lesson.answer - 1]
    assert command.main([link, "-o", str(tmp_path / "lesson.html")]) == 0
    visit(page, link)
    with from_disk(browser, tmp_path / "lesson.html") as file:
        assert shown(file) == shown(page) and lesson.question in shown(file)["sentences"]
        for each in (page, file):
            each.get_by_role("button", name=wrong, exact=True).click()
        page.get_by_role("button", name="Set it up again").wait_for()
        settle(page)
        assert shown(file, "pinned") == shown(page, "pinned")
        assert shown(file, "pinned")["curves"] and file.get_by_text("You guessed").is_visible()


def test_frames_are_fetched_while_the_hand_hovers_and_a_drag_then_needs_no_server(page, server):
    visit(page, f"{server}/ridge_lasso")
    mix, answered = slider(page, "Mix"), []
    page.on("response", lambda got: got.url.endswith("/frame") and answered.append(got.status))
    n_stops, before = int(mix.get_attribute("max")) + 1, shown(page)
    for _ in range(300):
        if answered.count(200) >= n_stops:
            break
        page.mouse.move(0, 0)
        mix.hover()
        page.wait_for_timeout(300)
    page.route("**/reglab/frame", lambda route: route.abort())
    failed = []
    page.on("requestfailed", failed.append)
    page.mouse.down()
    page.mouse.move(mix.bounding_box()["x"], mix.bounding_box()["y"], steps=5)
    settle(page)
    during = shown(page)
    assert during != before and "mix" not in page.url and not failed
    page.mouse.up()
    settle(page)
    assert shown(page) == during
