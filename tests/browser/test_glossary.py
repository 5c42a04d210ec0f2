import pytest
from playwright.sync_api import expect

from scripts.browser import arrive, settle, slider, spot, visit

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def term(page, word):
    return page.locator(".rl-term").filter(has_text=word).first


def test_a_term_is_defined_by_pointer_and_keyboard_and_stays_marked_in_a_drag(page, server):
    visit(page, f"{server}/ridge_lasso")
    definition = page.locator(".rl-definition")
    term(page, "RMS").hover()
    expect(definition).to_contain_text("Root mean square")
    page.mouse.move(0, 0)
    expect(definition).to_have_count(0)

    term(page, "Held-out").focus()
    page.keyboard.press("Tab")
    expect(term(page, "RMS")).to_have_accessible_description(definition.inner_text())
    expect(definition).to_contain_text("Root mean square")
    page.keyboard.press("Escape")
    expect(definition).to_have_count(0)

    number = page.locator("[data-result='error.penalised']")
    before = number.inner_text()
    page.mouse.move(*spot(slider(page, "λ"), 0.2))
    page.mouse.down()
    expect(number).not_to_have_text(before, use_inner_text=True)
    assert page.locator(".rl-numbers .rl-term").filter(has_text="RMS").count() == 1
    page.mouse.up()

    page.get_by_role("button", name="Glossary").click()
    dialog = page.get_by_role("dialog", name="Glossary")
    on_screen = dialog.locator("dl").first
    expect(on_screen).to_contain_text("Lasso")
    expect(on_screen).not_to_contain_text("Universum")
    page.keyboard.type("ulsptsvm")
    expect(dialog.locator("dt")).to_have_text(["Universum twin"])
    for typed, found in (("r2", "R²"), ("standardized", "Standardised")):
        dialog.get_by_role("searchbox").fill(typed)
        expect(dialog.locator("dt").first).to_have_text(found)
    page.get_by_role("button", name="Close").click()

    page.locator(".st-key-rl-first").get_by_role("link", name="Least squares").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Least squares")
    settle(page)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_tap_defines_a_term_within_the_screen_and_another_puts_it_away(page, server):
    arrive(page, f"{server}/twin_svm")
    term(page, "Universum").tap()
    definition = page.locator(".rl-definition")
    expect(definition).to_contain_text("midway between the classes")
    expect(definition).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(5, 500)
    expect(definition).to_have_count(0)


def test_a_visitors_own_words_and_another_pages_senses_are_not_marked(page, server):
    visit(page, f"{server}/ridge_lasso")
    text = "The lasso left out “ridge”, the margin and the ar of one lasso."
    page.locator(".rl-verdict").first.evaluate("(p, text) => (p.textContent = text)", text)
    expect(page.locator(".rl-verdict").first.locator(".rl-term")).to_have_text(["lasso"])
