"""From a claim to its evidence, and back."""

from playwright.sync_api import expect

from scripts.browser import arrive, settle


def test_back_from_a_claims_scene_returns_to_the_paper_and_the_place(page, server):
    arrive(page, f"{server}/claims")
    page.locator(".rl-claim-list li > span > .rl-term").filter(has_text="PCA").hover()
    expect(page.locator(".rl-definition")).to_contain_text("Principal component")
    page.mouse.move(0, 0)
    page.get_by_role("button", name="Traffic prediction").click()
    link = page.get_by_role("link", name="Try it").nth(3)
    link.wait_for()
    settle(page)
    link.scroll_into_view_if_needed()
    place = link.bounding_box()["y"]
    link.click()
    notice = page.locator("[data-claim=pca]")
    expect(notice).to_contain_text("higher than without PCA", timeout=90_000)
    settle(page)
    expect(notice).to_be_in_viewport(ratio=1)
    page.go_back()
    link.wait_for()
    settle(page)
    assert page.url == f"{server}/claims?paper=traffic_boosting"
    assert abs(link.bounding_box()["y"] - place) < 5
