import pytest

from pages.methods import BY_STEM, METHODS
from tests.correcting import in_your_data, leave_out, upload_of

PAGE = "total_least_squares"
SPOILT = "x,y\n1,2\n2,4\n3,60\n4,8\n5,10\n6,-50\n7,14"
TWO = pytest.approx(2)
TABLES = [method.stem for method in METHODS if method.template_file.suffix == ".csv"]


def bring_back(page):
    with in_your_data(page) as app:
        app.button("your_data.all-back-table").click()
    return page


def type_rows(page, rows):
    page.app.text_input("your_data.rows-table").input(rows)
    return page.run()


def override(page, label, value):
    next(box for box in page.app.selectbox if box.label == label).select(value)
    return page.run()


def test_rows_leave_the_fit_on_every_page_and_come_back(visit):
    page = visit(PAGE).upload(SPOILT)
    spoilt = page.results["slope.total"]
    assert leave_out(page, "6; 3").results["slope.total"] == TWO != spoilt
    assert "2 of its 7 rows left out" in page.text and page.query == "data=upload"
    with in_your_data(page) as app:
        assert app.text_input("your_data.rows-table").value == "3, 6"
    assert bring_back(page).results["slope.total"] == spoilt and "left out" not in page.text


@pytest.mark.parametrize(("typed", "cause"), [("3, 8", "no row 8"), ("1-", "leave no rows")])
def test_a_slip_changes_nothing_and_stays_to_be_corrected(visit, typed, cause):
    page = type_rows(type_rows(visit("your_data").upload(SPOILT), "3, 6"), typed)
    assert cause in page.text and upload_of(page).left_out == (3, 6)
    assert page.app.text_input("your_data.rows-table").value == typed


def test_rows_stay_out_while_their_numbers_mean_the_same(visit):
    page = type_rows(visit("your_data").upload(SPOILT), "3, 6")
    assert upload_of(override(page, "Encoding", "cp1252")).left_out == (3, 6)
    assert upload_of(override(page, "Header row", 2)).left_out == ()
    assert "all were brought back" in page.text
    assert upload_of(type_rows(page, "2").upload(SPOILT)).left_out == ()


def test_a_failed_override_or_upload_changes_nothing(visit):
    page = leave_out(visit(PAGE).upload(SPOILT), "3, 6").set(ratio=2)
    with in_your_data(page):
        assert "earlier reading is still in use" in override(page, "Header row", 50).text
    page.upload(b"\x89PNG\0\0", "picture.csv")
    assert upload_of(page).overrides == {} and upload_of(page).left_out == (3, 6)
    assert page.results["slope.total"] == TWO and page.sliders["ratio"]["value"] == 2


def test_an_edit_never_lands_on_another_row(visit):
    page = visit(PAGE).upload(SPOILT).set({"edit:1": "m3_4_-90"})
    edited = page.results["slope.total"]
    assert leave_out(page, "3, 6").results["slope.total"] == TWO and "set aside" in page.text
    assert bring_back(page).results["slope.total"] == edited and "set aside" not in page.text


@pytest.mark.parametrize("stem", TABLES)
def test_what_a_left_out_row_holds_does_not_matter(visit, stem):
    lines = BY_STEM[stem].template_file.read_bytes().decode().splitlines()
    other = [*lines[:2], lines[-1], lines[-2], *lines[4:]]
    page = visit(stem, data="upload")
    cards = leave_out(page.upload("\n".join(lines)), "2-3").written
    assert cards and leave_out(page.upload("\n".join(other)), "2-3").written == cards


@pytest.mark.parametrize("stem", TABLES)
def test_downloads_number_the_rows_as_the_file_does(visit, stem):
    page = visit(stem, data="upload", tab="downloads").upload(
        BY_STEM[stem].template_file.read_bytes()
    )
    leave_out(page, "2-3")
    tables = [page.table(name) for name in page.downloads if name.endswith(".csv")]
    rows = {row for table in tables if "row" in table for row in table["row"]}
    assert rows & {1, 2, 3, 4} == {1, 4} or stem == "traffic_boosting"  # its steps go by time
    assert page.check_script()
