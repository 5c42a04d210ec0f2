import numpy as np
import pytest

from pages import kit

PAGE = "total_least_squares"


def line(slope, rows=range(6), names="x,y"):
    return "\n".join([names, *(f"{k},{slope * k}" for k in rows)])


def points(page):
    edit = page.mounted("chart")["fit"]["edit"]
    return dict(zip(edit["ids"], zip(edit["x"], edit["y"], strict=True), strict=True))


def test_a_link_restores_the_scene(visit):
    page = visit(PAGE).set(n=20, ratio=2.5, origin=True, tab="maths").click("seed")
    page.set({"edit:1": "m3_1.5_-2", "edit:2": "a0_4_4", "edit:3": "r7"})
    assert page.query == "n=20&origin=1&points=m3_1.5_-2~a0_4_4~r7&ratio=2.5&seed=1&tab=maths"
    other = visit(PAGE, **dict(pair.split("=") for pair in page.query.split("&")))
    assert other.charts["fit"]["data"] == page.charts["fit"]["data"]
    assert other.query == page.query


@pytest.mark.parametrize(
    "bad",
    [
        {"n": 10**9},
        {"n": 7.5},
        {"ratio": "nan"},
        {"data": "unknown"},
        {"tab": "x"},
        {"seed": -1},
        {"origin": "maybe"},
        {"points": "m1_nan_1~a0_1e999_1~junk"},
    ],
)
def test_a_bad_link_value_falls_back_and_the_rest_holds(visit, bad):
    assert visit(PAGE, slope=2, **bad).query == "slope=2"


def test_reset(visit):
    page = visit(PAGE, data="penguins", ratio=3, points="r1")
    assert page.set(reset=True).query == ""
    assert page.sliders["ratio"]["value"] == 1


def test_edits_undo_in_order_and_a_drag_is_one_edit(visit):
    page = visit(PAGE, n=5)
    before = points(page)
    page.set({"edit:1": "m0_1_1"}, dragging=True).set({"edit:1": "m0_2_2"})
    page.set({"edit:2": "a0_3_3", "edit:3": "m-1_4_4", "edit:4": "r2"})
    assert points(page) == {0: (2, 2), 1: before[1], 3: before[3], 4: before[4], -1: (4, 4)}
    page.set({"edit:5": "u", "edit:6": "u"})
    assert points(page)[-1] == (3, 3) and 2 in points(page)
    assert points(page.set({"edit:7": "u", "edit:8": "u"})) == before


def test_too_many_edits_stay_out_of_the_link(visit):
    page = visit(PAGE).set({f"edit:{k}": f"a0_{k}_{k}" for k in range(61)})
    assert page.query == "" and page.mounted("link")[""]["partial"]


def test_axes_hold_still_during_a_drag_but_follow_lost_points_at_a_pause(visit):
    page = visit(PAGE)

    def span():
        return page.charts["fit"]["layout"]["yaxis"]["range"]

    before = span()
    page.set(slope=3, dragging=True)
    assert span() == before
    assert page.set(slope=1.05, dragging=True, paused=True) and span() == before
    page.set(slope=3, dragging=True, paused=True)
    assert span()[1] > max(y for _, y in points(page).values()) > before[1]


def test_a_frame_shows_what_the_rerun_will_and_changes_nothing(visit):
    page = visit(PAGE)
    frame = page.frame(slope=2)
    assert page.run().query == ""
    page.set(slope=2, dragging=True)
    assert frame[f"main-{PAGE}-fit"]["figure"] == page.charts["fit"]
    readouts = {name: html for name, html in frame.items() if isinstance(html, str)}
    assert readouts and all(
        name in page.markup and readouts[name] in page.markup for name in readouts
    )


def test_an_upload_and_its_settings_survive_a_page_switch(visit):
    page = visit(PAGE).upload("a,b,c\n1,2,9\n2,4,1\n3,6,5").set(y="b").set(x=["a"], ratio=4)
    page.go("home").go(PAGE)
    assert page.results["slope.total"] == pytest.approx(2) and page.sliders["ratio"]["value"] == 4


def test_nothing_of_an_upload_enters_the_link(visit):
    page = visit(PAGE).upload(line(2, names="secret,other")).set(y="secret", errors="typed")
    assert page.set({"sd:secret": 0.123, "edit:1": "m0_1_1"}).query == "data=upload"


def test_a_new_file_of_the_same_name_is_used(visit):
    page = visit(PAGE).upload(line(2)).set(ratio=2).set(ratio=3).upload(line(5))
    assert page.results["slope.total"] == pytest.approx(5)


def test_edits_do_not_carry_over_to_another_file(visit):
    page = visit(PAGE).upload(line(2)).set({"edit:1": "m0_9_-9"}).upload(line(5))
    assert page.results["slope.total"] == pytest.approx(5)


def test_one_corrected_cell_in_a_large_file_changes_the_result(visit):
    clean = line(2, range(60_000))
    page = visit(PAGE).upload(clean.replace("\n31234,62468", "\n31234,6246800"))
    assert (
        page.results["slope.total"] != pytest.approx(2) and "Showing 1,000 of 60,000" in page.text
    )
    assert page.upload(clean).results["slope.total"] == pytest.approx(2)


def test_two_visitors_see_and_download_only_their_own_file(visit):
    pages = [visit(PAGE, tab="downloads").upload(line(slope)) for slope in (2, -3)]
    assert [page.run().results["slope.total"] for page in pages] == pytest.approx([2, -3])
    assert [page.table("coefficients.csv")["TLS"][1] for page in pages] == pytest.approx([2, -3])


def test_a_refused_file_leaves_the_earlier_one_in_place(visit):
    page = visit(PAGE).upload(line(2)).upload("x,y\n", "empty.csv")
    assert "empty.csv was not read" in page.text and page.results["slope.total"] == pytest.approx(2)


def test_a_guess_can_be_overridden(visit):
    page = visit(PAGE).upload("x;y\n1.000;2\n2.000;4\n3.000;6")
    assert "may group thousands" in page.text and page.results["slope.total"] == pytest.approx(2)
    page.go("your_data")
    next(box for box in page.app.selectbox if box.label == "Decimal mark").select(",")
    assert page.run().go(PAGE, data="upload").results["slope.total"] == pytest.approx(0.002)


def test_a_link_to_an_upload_asks_for_the_file(visit):
    assert "Choose a file" in visit(PAGE, data="upload").text


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (-0.4805334, 0.0706, "−0.481 ± 0.071"),
        (4_000_000.12347, 0.0012, "4,000,000.1235 ± 0.0012"),
        (1234.5, 120, "1,234 ± 120"),
        (6.626e-34, 2e-37, "6.6260e−34 ± 2.0e−37"),
        (2, 0, "2.00000"),
        (np.nan, np.nan, "–"),
    ],
)
def test_estimates_are_rounded_to_their_error(value, error, text):
    assert kit.estimate(value, error) == text
