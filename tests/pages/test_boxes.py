import pytest

from pages.kit.controls.boxes import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 0.5) for text in ("0.5", "0,5", " ,5 ", "0,500", "5e-1", "+.5")),
        *((text, 12500) for text in ("12500", "12 500", "12\u202f500,0", "1,25E4")),
        ("−3", -3),
        ("1.234", 1.234),
        (" ", None),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert read_number(text, -10, 1e6) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,234", "1234 or 1.234"),
        ("500.000", "500000 or 500?"),
        *((text, "plain number") for text in ("0 5", "1,000,000", "1.2.3", "nan", "1_0", "5%")),
        ("-11", "-10 or more"),
        ("1e999", "1000000 or less"),
    ],
)
def test_anything_else_is_kept_with_its_reason(text, words):
    mistake = read_number(text, -10, 1e6)
    assert mistake.text == text and words in mistake.reason


def test_a_mistyped_box_leaves_no_earlier_value_in_use(visit):
    page = visit("total_least_squares", errors="typed")
    page.app.text_input[0].set_value("0,25")
    assert "sd%3Ax=0.25" in page.run().query and page.app.text_input[0].value == "0.25"
    page.app.text_input[0].set_value("-1")
    assert "Type 0 or more" in page.run().text and "assumes equal errors" in page.text
    assert page.set(n=30).app.text_input[0].value == "-1" and "0.25" not in page.query
    assert "Type 0 or more" in str(page.frame(n=40))
    assert "or more" not in page.set(reset=True).text
