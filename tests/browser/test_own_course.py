"""A lecturer writes a lesson on their own table, serves it, and has a room vote on it."""

import sys
from contextlib import ExitStack

import numpy as np
from playwright.sync_api import expect

from scripts.browser import arrive, serve, settle, slider, visit

TITLE = "Rain <i>or</i> *shine*"
GUESSES = ["Both **inputs**", "None :smile: at all"]
PATIENT = {"timeout": 60_000}


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).blur()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("combobox", name=label).fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def pick(page, title, item):
    press(page, title)
    page.get_by_role("dialog", name=title).get_by_role("button", name=item).first.click()
    settle(page)


def saved(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def write_a_lesson(page, server, folder):
    rain, sun, noise = np.random.default_rng(0).normal(size=(3, 40))
    table = np.c_[rain, sun, 2 * rain + sun + 0.3 * noise]
    np.savetxt(folder / "crop.csv", table, "%.3f", ",", header="rain,sun,crop", comments="")
    visit(page, f"{server}/ridge_lasso?data=upload")
    page.locator("input[type=file]").set_input_files(folder / "crop.csv")
    page.locator("[data-result='used.penalised']").wait_for()
    press(page, "Lessons")
    press(page, "Make a lesson")
    press(page, "Use as the scene before")
    slider(page, "λ, penalty").press("End")
    page.wait_for_url("**lambda=100**")
    settle(page)
    press(page, "Use as the scene after")
    type_in(page, "Title", TITLE)
    type_in(page, "Question", "Which inputs survive a huge penalty?")
    type_in(page, "Guesses", "\n".join(GUESSES))
    choose(page, "The right guess", "None")
    explanation = page.get_by_role("textbox", name="Explanation")
    explanation.fill("Inputs left:.")
    explanation.press("ArrowLeft")
    pick(page, "Insert a live number", "Non-zero coefficients")
    pick(page, "Add a check", "Non-zero coefficients")
    explanation.press("Control+End")
    explanation.press_sequentially(" So few!")
    written = saved(page, "Download the lesson", folder).read_text("utf-8")
    assert "Inputs left: {used.penalised}. So few!" in written and "used.penalised <" in written

    press(page, "Preview")
    expect(page.get_by_role("heading", name=f"Preview: {TITLE}")).to_be_visible(**PATIENT)


def export_the_preview(page, folder):
    press(page, "Share")
    file = saved(page, "Download the file", folder)
    assert file.name == "ridge_lasso-rain_i_or_i_shine.html"
    offline = page.context.new_page()
    offline.goto(file.as_uri())
    expect(offline.get_by_role("heading", name=TITLE)).to_be_visible(**PATIENT)
    offline.get_by_role("button", name=GUESSES[1]).click()
    expect(offline.locator("body")).to_contain_text("Inputs left: 0. So few!", **PATIENT)
    slider(offline, "λ, penalty").press("Home")
    expect(offline.locator("[data-result='used.penalised'] dd")).to_have_text("2", **PATIENT)
    offline.close()


def test_a_lesson_is_written_served_and_voted_on(page, server, browser, tmp_path):
    write_a_lesson(page, server, tmp_path)
    export_the_preview(page, tmp_path)
    command = (sys.executable, "-m", "regcore._cli", "--course", str(tmp_path))
    with serve(command) as course, ExitStack() as open_phones:
        arrive(page, course)
        page.get_by_role("link", name=TITLE).click()
        press(page, "Present")
        expect(page.locator(".st-key-rl-banner")).to_contain_text("smile")
        press(page, "Ask the room")
        dialog = page.get_by_role("dialog", name="Ask the room")
        expect(dialog).to_contain_text("--server.address 0.0.0.0", **PATIENT)
        expect(dialog.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
        link, phones = dialog.get_by_role("link").get_attribute("href"), []
        for guess in (0, 1, 1):
            context = browser.new_context(viewport={"width": 390, "height": 844})
            phones.append(phone := open_phones.enter_context(context).new_page())
            phone.goto(link)
            phone.get_by_role("button", name=GUESSES[guess]).click()
            expect(phone.get_by_role("status")).to_contain_text("Counted", **PATIENT)
        phone.reload()
        phone.get_by_role("button", name=GUESSES[1], pressed=True).click()
        expect(dialog.get_by_role("status")).to_have_text("3 guesses", **PATIENT)
        assert not dialog.locator(".rl-tally").count()

        dialog.get_by_role("button", name="Reveal").click()
        for screen in (dialog, *phones):
            expect(screen.locator(".rl-tally b")).to_have_text(["1", "2"], **PATIENT)
        phones[0].get_by_role("link", name="Explore it yourself").click()
        told = f"You guessed “{GUESSES[0]}”; the answer is “{GUESSES[1]}”. Inputs left: 0"
        expect(phones[0].locator(".st-key-rl-banner")).to_contain_text(told, **PATIENT)

        dialog.get_by_role("button", name="Show why").click()
        expect(page.locator(".st-key-rl-banner")).to_contain_text("Inputs left: 0", **PATIENT)
        press(page, "Ask the room")
        dialog.get_by_role("button", name="Ask again").click()
        phone.get_by_role("button", name=GUESSES[0], pressed=False).click()
        expect(dialog.get_by_role("status")).to_have_text("1 guess", **PATIENT)

        dialog.get_by_role("button", name="Close and delete the vote").click()
        expect(dialog).to_be_hidden(**PATIENT)
        expect(phone.get_by_role("status")).to_contain_text("has been closed", **PATIENT)
        phone.reload()
        expect(phone.get_by_role("status")).to_contain_text("No vote is open", **PATIENT)
