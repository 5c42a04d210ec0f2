import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from pages.methods.private_regression import release
from pages.methods.private_regression.ledger import Ledger

PAGE = "private_regression"
AGES = np.linspace(20, 80, 3000).round(3)
TYPED = {"low_age": 20, "high_age": 80, "low_pay": 0, "high_pay": 200}
NAMED = {"name_age": "Age", "name_pay": "Pay"}


def table(header=True, **columns):
    return pd.DataFrame(columns).to_csv(index=False, header=header)


STAFF = table(age=AGES, pay=2 * AGES)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """These presses come faster than a person's, but none is half of a double click."""
    monkeypatch.setattr(release, "_DOUBLE_CLICK", -1)


def spent(page):
    return page.written["spent.own"]


def button(page):
    return next(each for each in page.app.button if ".release-" in each.key)


def press(page):
    button(page).click()
    return page.run()


def box(page, label):
    return next(each for each in page.app.text_input if label in each.label)


def with_epsilon(page, epsilon):
    box(page, "ε").set_value(str(epsilon))
    return page.run()


def confirm(page):
    page.app.toggle[0].set_value(True)
    return page.run()


def ready(visit, text=STAFF):
    page = visit(PAGE, view="release").upload(text).set(release_x=["age"])
    return with_epsilon(confirm(page).set(TYPED | NAMED), 10)


def test_a_release_needs_chosen_inputs_a_confirmed_format_typed_bounds_and_a_press(visit):
    page = visit(PAGE, view="release").upload(STAFF)
    assert "Choose the target and the inputs" in page.text and not page.app.multiselect[0].value
    assert not any(each.value for each in page.set(release_x=["age"]).app.text_input)
    assert "confirm the format, type a number for every bound, type ε" in page.text
    assert button(with_epsilon(page.set(TYPED | NAMED), 10)).disabled
    assert not button(confirm(page)).disabled and spent(page) == "ε = 0"
    assert page.query == "data=upload&view=release"

    slope, margin = map(float, press(page).written["release1.term1"].split(" ± "))
    assert re.search("Release 1: Pay .* intercept .* Age ", page.text)
    assert abs(slope - 2) < 10 * margin < 0.5 and spent(page) == "ε = 10"
    saved = page.table("private_release_1.csv").set_index("column").loc["Age"]
    assert saved["95% margin for the noise"] == pytest.approx(margin, rel=0.05)
    assert button(with_epsilon(page.upload(table(age=AGES, pay=AGES)), 1)).disabled


@pytest.mark.parametrize("first_line", [None, "Column names"])
def test_no_cell_of_a_file_without_a_header_is_published(visit, first_line):
    text = table(False, id=[f"P{k}X" for k in range(3000)], age=AGES + 0.777, pay=AGES + 1.333)
    page, cells = visit(PAGE, view="release").upload(text), text.split()[0].split(",")
    if first_line:
        next(each for each in page.app.selectbox if each.label == "First line").set_value("names")
    page.run().app.multiselect[0].set_value(page.app.multiselect[0].options)
    for k, each in enumerate(confirm(page).app.text_input):
        each.set_value("1" if "ε" in each.label else ["0", "90", ""][k % 3])
    saved = press(page.run()).download("private_release_1.csv").decode()
    assert "column 3" in saved and ("2,999 rows" if first_line else "3,000 rows") in page.text
    assert not set(cells) & set(re.split("[,\n]", saved)) and cells[0] not in saved
    if not first_line:
        assert cells[0] not in page.text + str([each.options for each in page.app.selectbox])


def test_only_typed_names_are_published_and_they_stay_text(visit):
    page = ready(visit).set(name_age="Pay")
    assert "Two terms would be published as “Pay”" in page.text
    press(page.set(name_age="=1+<b>1", name_pay=""))
    assert page.table("private_release_1.csv")["column"].tolist()[1:] == ["'=1+<b>1", "column 2"]
    assert "<b>1" not in page.markup and page.query == "data=upload&view=release"
    assert list(page.written) == ["spent.own", "release1.term0", "release1.term1"]


@pytest.mark.parametrize("typed", ["0,5", "5", "50", "0", "one", ""])
def test_a_press_that_arrives_with_another_epsilon_spends_nothing(visit, typed):
    page = with_epsilon(ready(visit), 1)
    box(page, "ε").set_value(typed)
    assert spent(press(page)) == "ε = 0" and "it spent nothing" in page.text
    assert box(page, "ε").value == typed and button(page).disabled == (typed not in ("0,5", "5"))
    if typed == "0,5":
        assert button(page).label.endswith("ε = 0.5") and spent(press(page)) == "ε = 0.5"


def test_a_press_that_arrives_with_another_bound_spends_nothing(visit):
    page = ready(visit)
    box(page, "age").set_value("21")
    assert spent(press(page)) == "ε = 0"


def test_the_second_half_of_a_double_click_spends_nothing(visit, monkeypatch):
    monkeypatch.setattr(release, "_DOUBLE_CLICK", 1e9)
    page = ready(visit)
    box(page, "ε").set_value("5")
    assert spent(press(press(page))) == "ε = 0" and "That was a double click" in page.text
    assert spent(press(with_epsilon(page, 2))) == "ε = 2" and "Release 1 is made" in page.text


def test_the_decimal_mark_of_a_semicolon_file_must_be_chosen(visit):
    text = STAFF.replace(",", ";").replace(".", ",")
    page = visit(PAGE, view="release").upload(text).set(separator=";", release_x=["age"])
    assert "Choose the decimal mark" in page.text and page.app.toggle[0].disabled
    with_epsilon(confirm(page.set({"decimal semicolon": ","})).set(TYPED), 10)
    assert "it will publish age as “column 1”, pay as “column 2”" in page.text
    assert press(page).results["release1.term1"] == pytest.approx(2, abs=0.2)
    assert f"column 1 {page.written['release1.term1']}" in page.text


def test_two_runs_at_once_make_one_release():
    ledger, reading, finish = Ledger(), threading.Event(), threading.Event()

    def slow_release():
        reading.set()
        return finish.wait(60)

    with ThreadPoolExecutor(3) as runs:
        runs.submit(ledger.spend, 0, slow_release)
        reading.wait(60)
        runs.submit(ledger.spend, 0, lambda: "again")
        seen = runs.submit(ledger.entries)
        finish.set()
    assert ledger.entries() == seen.result() == [True]


def test_only_a_press_spends_each_needs_its_own_epsilon_and_nothing_refunds(visit):
    page = ready(visit)
    page.frame({button(page).key: True})
    assert spent(page.run()) == "ε = 0"
    slope = press(page).written["release1.term1"]
    assert button(page).disabled and box(page, "ε").value == ""
    with_epsilon(page, 0.5).frame({"spend 1": 3})
    page.set(view="simulate").set(view="release")
    assert page.written["release1.term1"] == slope and spent(page) == "ε = 10"
    assert spent(press(page)) == "ε = 10.5"
    page.set(reset=True).go("total_least_squares").go(PAGE, view="release")
    assert spent(page) == "ε = 10.5" and spent(visit(PAGE, view="release")) == "ε = 0"


def test_each_release_names_its_file_and_downloads_alone(visit):
    page = press(ready(visit))
    assert "data.csv, 3,000 rows" in page.text and "earlier" not in page.text
    press(with_epsilon(confirm(page.upload(table(age=AGES[::2], pay=AGES[::2]))), 5))
    assert "ε = 5; data.csv, 1,500 rows" in page.text
    assert "ε = 10; your earlier file data.csv, 3,000 rows" in page.text
    for number, slope in ((1, 2), (2, 1)):
        saved = page.table(f"private_release_{number}.csv")
        assert set(saved["release"]) == {number}
        assert saved["coefficient"][1] == pytest.approx(slope, abs=0.3)


def test_reset_stays_private(visit):
    page = ready(visit).set(reset=True)
    assert page.query == "data=upload&view=release" and not page.app.toggle[0].value
    assert not page.upload(STAFF).charts and not page.app.dataframe
    assert page.set(view="simulate").set(reset=True).query == "data=upload"


def test_a_slope_within_its_noise_of_zero_gets_a_warning(visit):
    page = ready(visit, table(age=AGES, pay=[100] * 3000))
    for _ in range(6):  # the noise has no seed, and each ± misses zero one time in twenty
        press(with_epsilon(page, 3))
    assert "The ± spans zero for Age: even the sign may be wrong" in page.text
    warnings = {page.table(name)["warning"][1] for name in list(page.downloads)}
    assert "the noise hides its sign" in warnings


def test_bounds_too_wide_are_warned_of_before_and_after_and_show_no_false_digits(visit):
    page = with_epsilon(ready(visit).set(low_age=-1e5, high_age=1e5), 1)
    assert "well above 12,000 for age" in page.text
    for _ in range(5):
        press(with_epsilon(page, 1))
    assert "Do not use these coefficients. The noise hides how Age varied" in page.text
    unbounded = [shown for shown in page.written.values() if "∞" in shown]
    assert all(len(re.findall("[1-9]", shown.split("e")[0])) <= 2 for shown in unbounded)
    assert "the noise will hide every coefficient" in with_epsilon(page, 0.001).text


def test_before_the_press_nothing_on_show_depends_on_the_rows_but_for_their_number(visit):
    def seen(text):
        page = ready(visit, text)
        before = page.text, json.dumps([getattr(each, "label", "") for each in page.app.main])
        assert not press(page).charts and not page.app.dataframe and not page.tabs
        assert list(page.downloads) == ["private_release_1.csv"] and not page.mounted("report")
        noisy = ["coefficient", "95% margin for the noise", "warning"]
        return before, page.table("private_release_1.csv").drop(columns=noisy)

    clean = seen(STAFF)
    messy = seen("age,pay\n" + '?,none\n999,\n"5 kg,1\n' * 999 + ",\n\n,\nTotal,1,2,3")
    assert clean[0] == messy[0] and clean[1].equals(messy[1])
    assert clean[1]["upper bound"].tolist()[1:] == [80, 200]


def test_a_private_file_never_reaches_the_simulation(visit):
    page = ready(visit).set(view="simulate")
    assert "Choose a file" in page.text and not page.charts


def test_practice_is_counted_apart_and_a_link_cannot_release(visit):
    link = {"low_0": 0, "high_0": 60, "low_9": 0, "high_9": 5, "spend": 0.5}
    page = visit(PAGE, view="release", data="rand_health", **link)
    assert "Nothing has been released" in page.text
    assert "On your files ε = 0 In practice ε = 0.5" in press(page).text
    assert "practice on RAND" in page.text
    assert set(page.table("private_release_1.csv")["data"]) == {"practice: RAND health insurance"}
