import io
import re
import zipfile
from collections import Counter
from unittest import mock

import numpy as np
import pytest
import streamlit as st
from PIL import Image
from scipy.special import softmax

from pages.kit.server import work
from pages.kit.server.shared_cache import SharedCache
from pages.kit.server.work import Progress
from pages.methods import BY_STEM
from pages.methods.linear_decoder import pipeline
from regcore import LinearDecoder, TwoStageImageClassifier, read_pictures
from regcore.images import experiments
from regcore.images.convolution import pooled_maps
from regcore.images.datasets import drawings, shapes
from regcore.images.descriptors import describe
from regcore.images.experiments import split
from regcore.images.pictures import resized

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
PAGE = "linear_decoder"
TABS = [
    "training",
    "pooling",
    "changes",
    "confusion",
    "rivals",
    "classify",
    "tune",
    "lessons",
    "maths",
    "downloads",
]
QUICK = {"hidden": 16, "steps": 30, "size": 32}


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def album(names=("disc", "ring", "square"), each=6, seed=0):
    pictures, file = shapes(per_class=each, side=40, tinted=True, seed=seed).pictures, io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("__MACOSX/._junk", "x")
        for row in range(len(names) * each):
            archive.writestr(f"{names[row // each]}/{row}.png", png(pictures[row]))
    return file.getvalue()


def scores(page):
    keys = ("two_stages", "softmax", "nearest", "joint")
    return [page.results[f"accuracy.{key}"] for key in keys]


def filters(page):
    return page.charts["fit"]["layout"]["images"][-1]["source"]


def every_tab(page):
    for tab in TABS:
        assert page.set(tab=tab).frame(candidates=1)
        assert " nan" not in page.text.lower() and "rl-problem" not in page.markup


@pytest.fixture
def calls(monkeypatch):
    """How often each slow stage runs."""
    counted = Counter()

    def count(owner, name, stage):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a: counted.update([stage]) or real(*a))

    count(LinearDecoder, "_train", "decoder")
    count(pipeline, "pooled_maps", "convolution")
    count(pipeline, "descriptions", "hand-made")
    count(pipeline.Softmax, "fit", "softmax")
    count(pipeline.Neighbours, "fit", "neighbours")
    return counted


def test_every_tab_of_the_drawings(visit):
    page = visit(PAGE, **QUICK)
    every_tab(page)
    bars = page.set(tab="rivals").charts["rivals"]["data"]
    assert len(bars) == 9 and all(bar["x"][0] > 25 for bar in bars)


@pytest.mark.parametrize(("key", "change"), [("features", 25), ("dense", -25), ("pooling", -15)])
def test_softmax_moves_as_each_lesson_says(visit, key, change):
    lesson = next(lesson for lesson in BY_STEM[PAGE].lessons if lesson.key == key)
    before, after = (scores(visit(PAGE, **scene))[1] for scene in (lesson.before, lesson.settings))
    assert (after - before) / change > 1


def test_the_joint_softmax_is_the_librarys(visit):
    X, y = resized(drawings().pictures, 32), drawings().labels
    train, test = split(y, 0)
    decoder = LinearDecoder(n_hidden=16, patch_size=5, pool_size=14, max_iter=30, random_state=0)
    model = TwoStageImageClassifier(decoder=decoder, joint=True).fit(X[train], y[train])
    shown = scores(visit(PAGE, **QUICK))[3]
    assert shown == pytest.approx(100 * model.score(X[test], y[test]), abs=0.8)


def test_a_control_recomputes_only_the_stages_after_it(visit, calls):
    page = visit(PAGE, **QUICK).upload(album(), "a.zip")
    for change, expected in [
        ({"candidates": 3, "picture": 2, "next_beta": 1}, {}),
        ({"distance": "cosine"}, {"neighbours": 1}),
        ({"blocks": ["hsv"]}, {"neighbours": 1, "softmax": 1}),
        ({"mu": 1}, {"softmax": 2}),
        ({"pool": 7}, {"softmax": 2}),
    ]:
        calls.clear()
        page.set(change)
        assert calls == expected, change
    calls.clear()
    page.click("train")
    assert calls == {"decoder": 1, "convolution": 1, "softmax": 2}


def test_a_drag_among_the_rivals_recomputes_nothing(visit, calls):
    page = visit(PAGE, **QUICK, tab="rivals").upload(album(), "a.zip")
    calls.clear()
    assert page.frame(candidates=3) and page.frame(picture=2) and not calls


def test_settings_wait_for_train_and_a_link_restores_the_trained_ones(visit, monkeypatch):
    page = visit(PAGE, **QUICK)
    before = filters(page)
    assert page.app.button(f"{PAGE}.train").disabled
    page.set(next_beta=2, next_whiten=False)
    assert filters(page) == before and "Press Train" in page.text
    assert page.query == "hidden=16&next_beta=2&next_whiten=0&size=32&steps=30"

    page.click("train")
    assert filters(page) != before and "Press Train" not in page.text
    assert page.query == "beta=2&hidden=16&size=32&steps=30&whiten=0"
    monkeypatch.setattr(work, "SLOW_RESULTS", SharedCache(10**8))
    again = visit(PAGE, **dict(pair.split("=") for pair in page.query.split("&")))
    assert filters(again) == filters(page) and again.sliders["next_beta"]["value"] == 2


def test_bad_link_values_fall_back_on_their_defaults(visit):
    page = visit(
        PAGE,
        **QUICK,
        beta="nan",
        rho=2,
        whiten="x",
        next_size=40,
        pool=21,
        candidates=99,
        data="no",
    )
    assert page.query == "hidden=16&size=32&steps=30"


def test_dragging_the_candidates_moves_only_coordinates(visit):
    page = visit(PAGE, **QUICK)
    one, nine = (page.frame(candidates=n)[f"main-{PAGE}-fit"]["figure"] for n in (1, 9))
    for figure, n in ((one, 1), (nine, 9)):
        marker = figure["layout"]["shapes"][0]
        assert marker.pop("x0") == marker.pop("x1") == n
    assert one["layout"] == nine["layout"] and one["data"] != nine["data"]
    for first, second in zip(one["data"], nine["data"], strict=True):
        assert first | {"x": 0, "y": 0} == second | {"x": 0, "y": 0}


def test_the_framed_class_is_the_nearest_candidate(visit):
    page = visit(PAGE, **QUICK, candidates=4)
    for picture in range(1, 12):
        traces = page.frame(picture=picture)[f"main-{PAGE}-fit"]["figure"]["data"]
        distances = [float(text) for text in traces[-4]["text"]]
        assert distances[round(np.mean(traces[-1]["x"][:4]))] == min(distances[:4])


def test_built_in_results_are_shared_and_uploads_are_not(visit, calls):
    visit(PAGE, **QUICK)
    calls.clear()
    first, second = visit(PAGE, **QUICK), visit(PAGE, **QUICK)
    assert not calls
    first.set(tab="downloads")
    shared = set(work.SLOW_RESULTS._items)
    first.upload(album(), "new.zip")
    first.set(tab="classify").upload(png(drawings().pictures[0]), "mine.png")
    first.set(data="upload").upload(album(seed=1), "a.zip")
    second.upload(album(seed=2), "a.zip")
    assert filters(first) != filters(second)
    assert set(work.SLOW_RESULTS._items) == shared
    assert filters(first.upload(album(seed=2), "a.zip")) == filters(second)


def test_the_smallest_upload_and_then_one_picture(visit):
    page = visit(PAGE, **QUICK).upload(album(("<b>x", "$ring$"), each=4), "a.zip")
    assert "Read 8 pictures in 2 classes" in page.text and "very rough" in page.text
    assert page.app.dataframe[0].value["File"].tolist() == ["__MACOSX/._junk"]
    assert "&lt;b&gt;x" in page.charts["fit"]["layout"]["xaxis2"]["ticktext"]
    every_tab(page)
    assert "<b>x" not in page.markup

    ring = shapes(per_class=1, side=200, tinted=True, seed=5).pictures[1]
    page.set(tab="classify", candidates=2).upload(png(ring), "new.png", picker=1)
    assert page.written["class.two_stages"] == "$ring$" and page.frame(candidates=1)
    assert "not a JPEG or PNG" in page.upload(b"words", "bad.jpg", picker=1).text


def test_an_npz_of_many_tiny_grey_classes(visit):
    file, random = io.BytesIO(), np.random.default_rng(0)
    np.savez(file, images=random.random((80, 8, 8)), labels=np.arange(80) % 20)
    page = visit(PAGE, **QUICK, tab="confusion").upload(file.getvalue(), "a.npz")
    two_stages, _, nearest, _ = scores(page.set(candidates=20))
    assert two_stages == nearest and len(page.charts["confusion-two_stages"]["data"][0]["z"]) == 20


def test_refusals_name_their_cause(visit):
    page = visit(PAGE, **QUICK, blocks="")
    assert "kinds of hand-made feature" in page.text
    assert "two or more classes" in page.upload(album(("disc",)), "a.zip").text


@pytest.mark.parametrize("end", ["low", "high"])
def test_every_slider_at_its_end(visit, end):
    page = visit(PAGE, **QUICK).upload(album(), "a.zip")
    ends = {key: slider["scale"][end] for key, slider in page.sliders.items()}
    page.set(ends | ({"next_steps": 30} if end == "high" else {})).click("train")
    assert page.sliders["next_hidden"]["value"] == ends["next_hidden"]
    assert np.isfinite(scores(page.set(tab="pooling"))).all()


def test_the_papers_size_drops_thirteen_rows_of_each_map(visit):
    page = visit(PAGE, data="upload", hidden=16, steps=30, size=96, tab="pooling")
    cells = page.upload(album(), "a.zip").charts["pooled"]
    assert cells["data"][0]["x"][-1] == 76 and cells["layout"]["xaxis"]["range"] == [0, 89]


def test_pin_keeps_the_curve_and_then_the_filters_of_another_size(visit):
    page = visit(PAGE, **QUICK, data="tinted")
    curve, sheet = page.trace("two_stages")["y"], filters(page)
    page.set(pin=True).set(next_hidden=25, next_steps=0).click("train")
    ghost, layout = page.trace("pinned"), page.charts["fit"]["layout"]
    assert ghost["y"] == curve
    assert layout["yaxis"]["range"][0] < min(curve) and max(curve) < layout["yaxis"]["range"][1]
    assert layout["images"][-1]["source"] == sheet != layout["images"][-2]["source"]


def test_good_settings_move_the_sliders_and_see_only_training_pictures(visit, monkeypatch):
    page = visit(PAGE, **QUICK, tab="tune").upload(album(each=10), "a.zip").set(mu=0.002)
    X, y, _ = read_pictures(page.files["a.zip"], side=32)
    seen, real = [], experiments.fold_accuracies
    monkeypatch.setattr(experiments, "fold_accuracies", lambda *a: seen.append(a[1]) or real(*a))
    page.click("find")
    assert len(seen) == 15 and all((rows == describe(X)[split(y, 0)[0]]).all() for rows in seen)
    best = {key: page.sliders[key]["value"] for key in ("pool", "mu", "candidates")}
    assert best["mu"] != 0.002 and f"Candidate classes = {best['candidates']}" in page.text
    assert f"q, pooling cell (pixels) = {best['pool']}" in page.text


@pytest.mark.parametrize(
    "link",
    [
        {"distance": "sqrt", "candidates": 3, "mu": 1, "blocks": "hsv,direction"},
        {"data": "tinted", "pixels": 1, "whiten": 0, "seed": 2},
    ],
    ids=["drawings", "raw pixels"],
)
def test_the_script_gives_the_numbers_on_the_cards(visit, link):
    assert len(visit(PAGE, **QUICK, **link, tab="downloads").check_script()) == 2


@pytest.mark.parametrize("names", [("=1+1", "it's"), ("a", "b", "c")])
def test_an_upload_is_taken_away_under_its_file_names(visit, names):
    page = visit(PAGE, **QUICK, data="upload", tab="downloads")
    page.upload(album(names, each=10), "my 'pics'.zip")
    assert page.set(candidates=2).check_script()
    answers = page.table("answers.csv").set_index("picture")
    assert all(name.startswith(f"{truth}/") for name, truth in answers["true class"].items())
    assert 100 * answers["right"].mean() == pytest.approx(scores(page)[0], abs=0.06)

    page.upload(album(names, each=10), "new.zip", picker=1)
    new = page.table("new_predictions.csv").set_index("picture")
    assert len(new) == 10 * len(names)
    assert new.loc[answers.index, "two stages"].equals(answers["two stages"])
    assert "not a zip file" in page.upload(b"words", "bad.zip", picker=1).text

    # The downloaded weights alone give back softmax's probabilities.
    X, y, _ = read_pictures(page.files["new.zip"], side=32)
    table, weights = page.table("filters.csv"), page.table("softmax.csv").iloc[:, 1:].to_numpy()
    learnt, biases = table.iloc[:, -2:].to_numpy(np.float32).T.reshape(2, 16, 5, 5, 3)
    cells = np.array(list(pooled_maps(X[split(y, 0)[1]], learnt, biases[:, 0, 0, 0], 14)))
    proba = softmax(cells.reshape(len(cells), -1) @ weights[1:] + weights[0], axis=1)
    np.testing.assert_allclose(proba.max(axis=1), answers["its probability"], atol=1e-3)


def test_a_stopped_training_goes_no_further_and_keeps_nothing(visit, monkeypatch):
    monkeypatch.setattr(work, "SLOW_RESULTS", SharedCache(10**8))
    page, steps, update = visit(PAGE, **QUICK), [], Progress.update

    def moving_on(bar, done):
        if bar._label == "Learning the filters":
            steps.append(done)
            st.stop()
        update(bar, done)

    kept = set(work.SLOW_RESULTS._items)
    with mock.patch.object(Progress, "update", moving_on):
        for _ in range(3):  # more than there are turns, so each must have been given back
            page.set(beta=1)
    assert len(steps) == 3 and max(steps) < 0.5 and set(work.SLOW_RESULTS._items) == kept
    assert np.isfinite(scores(page.run())).all()


def test_the_shared_results_stay_within_their_bytes(visit, monkeypatch):
    monkeypatch.setattr(work, "SLOW_RESULTS", SharedCache(500_000))
    page = visit(PAGE, **QUICK)
    assert 0 < work.SLOW_RESULTS._bytes <= 500_000 and page.frame(candidates=2)


def test_the_card_opens_with_the_method_and_one_baseline(visit):
    page = visit(PAGE)
    folded = re.findall(r"data-folded data-result='(.*?)'", page.markup)
    assert sorted(folded) == ["accuracy.joint", "accuracy.nearest"]
    assert "data-folded" not in page.set(rivals=True).markup
