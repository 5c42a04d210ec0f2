import re
from dataclasses import replace
from html import escape
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from regcore.claims.record import as_json, shipped_records
from regcore.claims.scenes import SCENES

RECORDS = shipped_records()
CLAIMS = {(stem, claim.key): claim for stem, record in RECORDS.items() for claim in record.claims}


def along(page, chart, key, axis="y"):
    return np.array(page.trace(key, chart)[axis], float)


def bar(page, chart, key):
    return along(page, chart, key, "x").mean()


def ratio(page, chart, key, rival):
    return along(page, chart, key) / along(page, chart, rival)


def hardest_pull(page, chart):
    dots = (t for t in page.charts[chart]["data"] if t["mode"] == "markers")
    return max(np.abs(t["y"]).max(initial=0) for t in dots)


def softmax_lead(page, rival):
    return bar(page, "rivals", "softmax") - bar(page, "rivals", rival)


def best_recorded(stem, key):
    return max(abs(figure.ours.value) for figure in CLAIMS[stem, key].figures)


def said(page, pattern):
    return [float(n.replace("−", "-")) for n in re.search(pattern, page.text).groups()]


HOLDS, PARTLY, NOT = "holds", "partly", "not reproduced"
# The verdict that each scene was chosen for, and what its page `p` and results `r` must show.
EVIDENCE = {
    ("total_least_squares", "three_points"): (
        HOLDS,
        lambda p, r: (r["intercept.total"], r["intercept.conventional"]) == approx((6, 6.74), 1e-3),
    ),
    ("total_least_squares", "closest"): (
        HOLDS,
        lambda p, r: (
            said(p, r"than least squares (\d+)% of the time")[0] > 60
            and abs(r["slope2.total"] - 2) < abs(r["slope2.conventional"] - 2)
        ),
    ),
    ("total_least_squares", "unit_weight_error"): (
        HOLDS,
        lambda p, r: min((k for k in r if "sigma0." in k), key=r.get) == "sigma0.conventional",
    ),
    ("lagrangian_svr", "simpler_dual"): (
        HOLDS,
        lambda p, r: (
            hardest_pull(p, "multipliers-method") > 20
            and hardest_pull(p, "multipliers-baseline") == approx(10)
        ),
    ),
    ("lagrangian_svr", "faster"): (
        PARTLY,
        lambda p, r: 10 * r["steps.newton"] < r["steps.lagrangian"],
    ),
    ("lagrangian_svr", "more_accurate"): (
        PARTLY,
        lambda p, r: list(ratio(p, "noise", "lagrangian", "standard") < 1) == [1, 1, 0, 0],
    ),
    ("svm_duality", "theorem_1"): (
        HOLDS,
        lambda p, r: r["threshold.a"] < 0.65 and r["difference.regression"] < 1e-6,
    ),
    ("svm_duality", "theorem_2"): (HOLDS, lambda p, r: r["difference.curves"] < 1e-6),
    ("svm_duality", "theorem_3"): (
        PARTLY,
        lambda p, r: r["difference.own"] < 1e-6 and r["difference.asked"] > 0.1,
    ),
    ("twin_svm", "uci"): (NOT, lambda p, r: abs(bar(p, "paired", "ulsptsvm")) < 0.5),
    ("twin_svm", "planes"): (
        NOT,
        lambda p, r: (
            r["accuracy.utsvm"] == approx(r["accuracy.tsvm"], abs=0.5)
            and "data-folded" not in p.markup.split("</style>")[-1]
        ),
    ),
    ("twin_svm", "ndc"): (
        NOT,
        lambda p, r: 0.5 < r["accuracy.lsptsvm"] - r["accuracy.ulsptsvm"] < 1.5,
    ),
    ("twin_svm", "faster"): (
        HOLDS,
        lambda p, r: bar(p, "times", "ulsptsvm") < bar(p, "times", "utsvm"),
    ),
    ("twin_svm", "recursion"): (
        NOT,
        lambda p, r: -1 < r["accuracy.ulsptsvm"] - r["accuracy.pinned"] <= 0,
    ),
    ("self_paced", "beats_rivals"): (
        NOT,
        lambda p, r: all(
            r["acc.paced"] - bar(p, "rivals-acc", key) < 0.01
            for key in ("csfs", "lsg21", "slrr", "rsr")
        ),
    ),
    ("self_paced", "printed_level"): (NOT, lambda p, r: r["acc.paced"] < 0.8),
    ("self_paced", "resists_outliers"): (
        PARTLY,
        lambda p, r: (
            100 * (r["acc.paced"] - r["acc.plain"])
            > best_recorded("self_paced", "resists_outliers")
        ),
    ),
    ("tensor_ridge", "beats_ridge"): (
        PARTLY,
        lambda p, r: abs(said(p, r"lead is (\S+) ±")[0]) < said(p, r"± (\S+) points over plain")[0],
    ),
    ("tensor_ridge", "beats_neighbours"): (
        PARTLY,
        lambda p, r: r["accuracy.vote"] + 20 < r["accuracy.tensor"] <= r["accuracy.nearest"],
    ),
    ("tensor_ridge", "finds_rank"): (HOLDS, lambda p, r: r["rank.tensor"] == r["rank.truth"] == 3),
    ("private_regression", "private"): (
        HOLDS,
        lambda p, r: np.less(*said(p, r"table (\S+)% of the time; ε = 1 allows (\S+)%")),
    ),
    ("private_regression", "beats_functional"): (
        PARTLY,
        lambda p, r: (
            0 < np.mean(along(p, "share", "diff_lr") < r["distance.functional"]) < 1
            and "data-folded" not in p.markup.split("</style>")[-1]
        ),
    ),
    ("private_regression", "converges"): (
        HOLDS,
        lambda p, r: along(p, "error", "diff_lr")[-1] < along(p, "error", "diff_lr")[0] / 10,
    ),
    ("traffic_boosting", "beats_linear"): (
        NOT,
        lambda p, r: ratio(p, "isnr", "boosted", "ar") == approx(1, abs=0.005),
    ),
    ("traffic_boosting", "beats_one_net"): (NOT, lambda p, r: r["mse.boosted"] >= r["mse.single"]),
    ("traffic_boosting", "adaptive_rate"): (
        NOT,
        lambda p, r: r["mse.boosted"] == approx(r["mse.pinned"], 0.01),
    ),
    ("traffic_boosting", "pca"): (NOT, lambda p, r: r["mse.boosted"] > r["mse.pinned"]),
    ("traffic_boosting", "weights_per_lag"): (NOT, lambda p, r: r["mse.boosted"] > r["mse.pinned"]),
    ("linear_decoder", "second_stage"): (
        NOT,
        lambda p, r: r["accuracy.softmax"] - r["accuracy.two_stages"] > 20,
    ),
    ("linear_decoder", "shortlist"): (
        HOLDS,
        lambda p, r: 2 < r["accuracy.two_stages"] - r["accuracy.nearest"] < 7,
    ),
    ("linear_decoder", "euclidean"): (
        PARTLY,
        lambda p, r: (
            ratio(p, "distances", "euclidean", "mahalanobis")[1:].min() > 1.05
            and ratio(p, "distances", "euclidean", "sqrt")[1:].mean() < 1.01
        ),
    ),
    ("linear_decoder", "network"): (
        NOT,
        lambda p, r: softmax_lead(p, "network_learnt") <= 0 < softmax_lead(p, "network_pixels"),
    ),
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
            expected = SCENES[stem][claim.key].link | {"claim": claim.key}
            assert dict(parse_qsl(link.proto.query_string)) == expected


def test_every_scene_is_of_a_recorded_claim():
    assert {(stem, key) for stem in SCENES for key in SCENES[stem]} == set(CLAIMS) == set(EVIDENCE)


@pytest.mark.parametrize(("stem", "key"), CLAIMS)
def test_a_link_lands_on_its_evidence(visit, stem, key):
    claim, scene, (verdict, agrees) = CLAIMS[stem, key], SCENES[stem][key], EVIDENCE[stem, key]
    page = visit(stem, **scene.link, claim=key)
    # A page would quietly put its default in place of a value that it cannot read.
    assert dict(parse_qsl(page.query)) == scene.link | {"claim": key}
    assert not page.unused_link and "rl-problem" not in page.markup
    assert claim.ruling.verdict == verdict and "seed" not in scene.link
    assert agrees(page, page.results), page.results
    remark = "This scene is an exception. " * scene.exception + scene.shows
    assert f"The paper: {claim.headline} {verdict.capitalize()} {remark}" in page.text


def test_the_notice_speaks_of_the_scene_only_while_it_is_on_show(visit):
    scene = SCENES["traffic_boosting"]["beats_one_net"]
    page = visit("traffic_boosting", **scene.link, claim="beats_one_net")
    assert page.markup.index("data-claim") < page.markup.index("data-result")
    assert "You have left its scene" in str(page.frame(hurst=0.6))
    assert "Not reproduced You have left its scene" in page.set(hurst=0.6).text
    assert scene.shows in page.set(hurst=0.8, present=True).text
    assert "data-claim" not in page.set(reset=True).markup and "claim" not in page.query
    assert "data-claim" not in visit("ridge_lasso", claim="pca").markup


def test_a_stored_run_links_to_todays_scenes_and_an_unknown_claim_to_its_own(visit):
    record = RECORDS["total_least_squares"]
    known = replace(record.claims[0], scene={"n": "7"})
    stored = replace(record, claims=[known, replace(known, key="other")])
    page = visit("claims", paper=record.paper).upload(as_json([stored]), "run.json")
    links = [link.proto.query_string for link in page.app.get("page_link")]
    assert links == ["data=three_points&claim=three_points", "n=7"]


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
