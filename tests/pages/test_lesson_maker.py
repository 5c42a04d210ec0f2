import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages.kit.export.interactive import InteractiveFile
from pages.kit.teaching.course import COURSE

RELEASED = Path(__file__).parents[1] / "released" / "lessons"
TLS = "total_least_squares"


def fill(page, **fields):
    for name, text in fields.items():
        boxes = [*page.app.text_input, *page.app.text_area, *page.app.selectbox]
        next(box for box in boxes if box.key == f"{page.stem}.maker-{name}").set_value(text)
        page.run()
    return page


def downloaded(page):
    """What the browser is told to save."""
    return page.click("maker-download").mounted("maker")[""]["download"]


def test_a_lesson_on_a_file_with_a_dragged_point_is_served_as_it_was_previewed(visit, tmp_path):
    table = "dose,effect,other\n" + "".join(f"{k},{2 * k + k % 3},{k % 4}\n" for k in range(12))
    page = visit(TLS, tab="lessons").upload(table).set(x=["dose"], y="effect").click("lesson-make")
    assert "Still to do: the scene before, the scene after, a title" in page.text
    page.click("maker-before").set({"edit:1": "m11_11_60"}).click("maker-after")
    dragged = page.results["slope.ordinary"]
    fill(page, title="Wild", question="Up?", guesses="Yes\nNo", answer="Yes")
    fill(page, explanation="{slope.ordinary}", checks="slope.ordinary < 2.5")
    assert "Checks: slope.ordinary < 2.5 is false" in page.text and not downloaded(page)
    text = downloaded(fill(page, checks="slope.ordinary > 2.5"))["text"].encode()
    assert tomllib.loads(text.decode())["data"] == {"file": "data.csv"}

    assert page.click("maker-preview").results["slope.ordinary"] < 2.5 < dragged
    held = page.app.session_state["visit"]
    with ThreadPoolExecutor(1) as outside_the_session:
        file = outside_the_session.submit(InteractiveFile, held, TLS, held.snapshot.scene).result()
    assert file.name == f"{TLS}-wild.html" and "data-name='contents'" in file.html()
    assert page.click("lesson-guess-0").results["slope.ordinary"] == dragged

    (tmp_path / "wild.toml").write_bytes(text)
    (tmp_path / "data.csv").write_text(table)
    try:
        COURSE.open(tmp_path)
        student = visit(TLS, lesson="wild").click("lesson-guess-0")
        assert student.results == page.results and "Right: “Yes”" in student.text
    finally:
        COURSE.close()


def test_a_lesson_opened_again_asks_for_its_file_and_keeps_all_that_is_not_edited(visit):
    name = "2-harvest.toml"
    page = visit("ridge_lasso", tab="lessons").click("lesson-make")
    page.app.file_uploader[0].upload(name, (RELEASED / name).read_bytes())
    assert "made on harvest.csv" in page.run().text
    page.set(data="upload").upload((RELEASED / "harvest.csv").read_bytes(), "harvest.csv")
    assert "reads harvest.csv in another way" in page.text
    saved = downloaded(fill(page.click("maker-reread"), title="New"))
    assert saved["name"] == name
    was = tomllib.loads((RELEASED / name).read_text("utf-8"))
    now = tomllib.loads(saved["text"])
    assert {k: v.strip() if isinstance(v, str) else v for k, v in now.items()} == was | {
        "title": "New"
    }


def test_the_form_offers_every_card_and_previews_the_words_that_came_with_the_press(visit):
    page = visit("ridge_lasso", tab="lessons").upload((RELEASED / "harvest.csv").read_bytes())
    page.click("lesson-make").click("maker-before").click("maker-after")
    offered = dict(page.mounted("maker")[""]["explanation"])
    assert offered.keys() == {f"{{{key}}}" for key in page.written} >= {"{validated.penalised}"}
    fill(page, title="T", question="Q", guesses="Yes\nNo", answer="Yes", explanation="Old")
    assert "Both scenes are the same" in page.text
    page.app.text_area("ridge_lasso.maker-explanation").set_value("New: {validated.penalised}")
    page.click("maker-preview").click("lesson-guess-0")
    assert f"New: {page.written['validated.penalised']}" in page.text


def scenes(page):
    fill(page, title="T", question="Q", guesses="Yes\nNo", answer="Yes", explanation="E")
    written = tomllib.loads(downloaded(page)["text"])
    return written.get("before", {}), written["after"]


def test_a_scene_set_again_after_a_preview_keeps_its_tab_and_that_tabs_controls(visit):
    page = visit("logistic_svm", tab="lessons", threshold=0.2).click("lesson-make")
    fill(page.click("maker-before"), tab="threshold").click("maker-after")
    assert scenes(page) == ({}, {"tab": "threshold", "threshold": 0.2})
    page.click("maker-preview").click("lesson-edit").set(c=10).click("maker-after")
    assert scenes(page)[1] == {"tab": "threshold", "threshold": 0.2, "c": 10}


def test_a_lesson_names_the_columns_that_the_page_chose_so_that_its_file_may_grow(visit):
    page = visit("ridge_lasso", tab="lessons").upload((RELEASED / "harvest.csv").read_bytes())
    page.click("lesson-make").click("maker-before").click("maker-after")
    assert scenes(page) == ({"y": "crop", "x": ["rain", "sun", "wind"]},) * 2
