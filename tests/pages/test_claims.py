from dataclasses import replace
from html import escape
from urllib.parse import parse_qsl

import pytest

from regcore.claims.record import as_json, shipped_records

RECORDS = shipped_records()
SCENES = {
    f"{stem}-{claim.key}": (stem, claim.scene)
    for stem, record in RECORDS.items()
    for claim in record.claims
}


def test_the_overview_has_every_verdict_and_opens_a_paper(visit):
    page = visit("claims")
    claims = [claim for record in RECORDS.values() for claim in record.claims]
    assert all(f"{c.headline} {c.ruling.verdict.capitalize()}" in page.text for c in claims)
    assert f"Holds: {sum(c.ruling.verdict == 'holds' for c in claims)}" in page.text
    assert "reconstruction" in page.text
    page.click("open-tensor_ridge")
    assert page.query == "paper=tensor_ridge"
    assert "tuned on test data" in page.text


def test_each_paper_shows_its_claims_rules_pictures_and_links(visit):
    page = visit("claims", paper="no such paper")
    for stem, record in RECORDS.items():
        page.set(paper=stem)
        assert len(page.charts) == len(record.claims)
        assert all(escape(line) in page.markup for line in record.stand_ins)
        for claim, link in zip(record.claims, page.app.get("page_link"), strict=True):
            assert escape(claim.says) in page.markup and escape(claim.ruling.rule) in page.markup
            assert link.proto.page == stem
            assert dict(parse_qsl(link.proto.query_string)) == claim.scene


@pytest.mark.parametrize(("stem", "scene"), SCENES.values(), ids=SCENES)
def test_a_scene_is_accepted_by_its_page(visit, monkeypatch, stem, scene):
    # A page would quietly put its default in place of a value that it cannot read.
    monkeypatch.setattr("pages.kit.server.run._attempt", lambda parse, raw, fallback: parse(raw))
    page = visit(stem, **scene)
    assert not page.unused_link and "rl-problem" not in page.markup
    assert dict(parse_qsl(page.query)).items() <= scene.items()


def test_a_visitor_can_see_their_own_run(visit):
    record = RECORDS["total_least_squares"]
    mine = replace(record, claims=[replace(record.claims[0], headline="<img src=x> mine")])
    page = visit("claims").upload(as_json([mine]), "run.json")
    assert "<img src=x> mine" in page.text and "<img" not in page.markup
    assert len(page.app.button) == 1 and not page.query
    assert "<img" not in page.set(paper="total_least_squares").markup and "mine" in page.text
    assert "mine" not in page.set(run="app").text


def test_a_wrong_file_leaves_the_shipped_run_on_show(visit):
    page = visit("claims").upload("{}", "run.json")
    assert "not a record of claims" in page.text and len(page.app.button) == len(RECORDS)
