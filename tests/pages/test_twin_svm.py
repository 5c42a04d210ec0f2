import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer
from sklearn.neighbors import NearestCentroid

from pages.methods import BY_STEM
from regcore.base.samples import sample_frame
from regcore.svm.two_classes import best_decision, plane_classes

PAGE = "twin_svm"
QUICK_TABS = ["maps", "axes", "solver", "tune", "lessons", "maths", "downloads"]
DATA = ["crossing", "clouds", "moons", "clusters", "penguins", "breast_cancer"]
i = np.arange(40)


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def accuracy(page, who="ulsptsvm"):
    return page.results[f"accuracy.{who}"]


def points_of(page, key):
    trace = page.trace(key)
    xy = np.array([trace["x"], trace["y"]], float).T
    return xy[np.isfinite(xy).all(axis=1)]


def every_tab(page):
    for tab in QUICK_TABS:
        assert page.set(tab=tab).frame()
        assert " nan" not in page.text.lower()


@pytest.mark.parametrize("data", DATA)
def test_every_tab_of_every_data_set(visit, data):
    page = visit(PAGE, data=data)
    assert accuracy(page) > 75
    every_tab(page)
    assert "rl-problem" not in page.markup


@pytest.mark.parametrize("data", ["crossing", "penguins"])
def test_repeated_splits_pair_every_method_with_the_baseline(visit, data):
    page = visit(PAGE, data=data, tab="repeats")
    *methods, means = page.charts["paired"]["data"]
    assert [len(method["x"]) for method in methods] == [20] * 8 and not any(methods[3]["x"])
    assert means["x"] == pytest.approx([np.mean(method["x"]) for method in methods])
    assert f"in {sum(gain > 0 for gain in methods[0]['x'])} of 20 splits" in page.text
    assert min(page.charts["times"]["data"][0]["x"]) > 0 and page.frame(c=2)


def test_the_lessons_scenes_are_what_their_words_say(visit):
    scenes = {lesson.key: lesson.settings for lesson in BY_STEM[PAGE].lessons}
    page = visit(PAGE, **scenes["helps"], tab="lessons")
    placed = points_of(page, "neither")
    around = [placed + step for step in 0.1 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])]
    assert np.ptp([np.sign(best_decision("moons", xy)) for xy in around], axis=0).all()
    scores = [(accuracy(page.set(seed=seed)), accuracy(page, "lsptsvm")) for seed in range(6)]
    ours, theirs = np.transpose(scores)
    assert (ours > theirs).all() and ours.std() < theirs.std() / 2

    for key, change in (("crossing", 15), ("hurts", -10), ("axes", -10)):
        lesson = next(lesson for lesson in BY_STEM[PAGE].lessons if lesson.key == key)
        gain = accuracy(visit(PAGE, **lesson.settings)) - accuracy(visit(PAGE, **lesson.before))
        assert gain / change > 1, key

    train, test = plane_classes("clouds", 50, 0), plane_classes("clouds", 1000, 10**6)
    nearest_mean = 100 * NearestCentroid().fit(train.X, train.y).score(test.X, test.y)
    assert accuracy(visit(PAGE, **scenes["axes"])) == pytest.approx(nearest_mean, abs=0.051)


def test_midpoints_do_not_carry_the_labels_of_a_fold_into_its_fit(visit):
    noise = np.random.default_rng(0).normal(size=(60, 40))
    page = visit(PAGE, tab="tune", tied=1)
    page.upload(table(**{f"v{k}": column for k, column in enumerate(noise)}, kind=i % 2))
    curve = page.click("find").charts["validation-c"]["data"][1]
    assert max(curve["y"]) < 75


def test_the_downloaded_kernel_axes_give_the_residuals_and_new_rows_their_class(visit):
    page = visit(PAGE, data="penguins", kernel="rbf", tab="downloads")
    axes, rows = page.table("axes.csv"), page.table("predictions.csv")
    inputs, (_, constant, *entries) = list(axes.columns[-2:]), axes["Adelie, axis 1"]
    widths, _, *centres = axes[inputs].to_numpy()
    offsets = (rows[inputs].to_numpy()[:, None] - centres) / widths
    positions = constant + np.exp(-(offsets**2).sum(axis=2)) @ entries
    residuals = (rows["class"] != "Adelie") - positions
    np.testing.assert_allclose(rows["residual on axis 1 of Adelie"], residuals, atol=1e-6)
    new = page.new_rows(rows[inputs].to_csv(index=False)).table("new_predictions.csv")
    assert (new["predicted species"] == rows["ULSPTSVM: class"]).mean() > 0.95


def test_every_slider_changes_the_picture_at_both_ends(visit):
    page = visit(PAGE, data="moons", universum="cluster", tab="lessons")
    for key, slider in page.sliders.items():
        ends = [page.frame({key: slider["scale"][end]}) for end in ("low", "high")]
        assert ends[0][f"main-{PAGE}-fit"] != ends[1][f"main-{PAGE}-fit"], key
        assert all("accuracy.ulsptsvm" in str(end) for end in ends), key


def test_idle_controls_say_why(visit):
    page = visit(PAGE, universum="own", tab="lessons")
    assert [key for key, s in page.sliders.items() if s["disabled"]] == ["cu", "gamma", "tau"]
    assert "the two twins are one" in page.text
    ridge = page.set(tied=True, c=4).sliders["ridge"]
    assert "Tied" in ridge["disabled"] and ridge["value"] == 4


@pytest.mark.parametrize(
    "link",
    [{}, {"data": "penguins", "unit": 1}, {"data": "clouds", "axes": 2}, {"data": "moons"}],
    ids=str,
)
def test_the_shading_covers_the_picture_and_agrees_with_the_predictions(visit, link):
    page = visit(PAGE, **link, tab="downloads")
    figure, rows = page.charts["fit"], page.table("predictions.csv")
    rows = rows[rows["part"] == "training"]
    xy, turns, area = rows.iloc[:, -2:].to_numpy() @ [1, 1j], [], 0
    for region in figure["data"][:2]:
        corners = np.array([region["x"], region["y"]], float).T @ [1, 1j]
        seen_from_rows = corners - xy[:, None]
        angles = np.angle(seen_from_rows[:, 1:] * seen_from_rows[:, :-1].conj())
        turns.append(np.nansum(angles, axis=1) / (2 * np.pi))
        area += np.nansum((corners[1:] * corners[:-1].conj()).imag) / 2
    first = rows["ULSPTSVM: score"] > 0
    np.testing.assert_allclose(turns, [first, ~first], atol=1e-6)
    width, height = (np.ptp(figure["layout"][axis]["range"]) for axis in ("xaxis", "yaxis"))
    assert area == pytest.approx(width * height, rel=1e-3)


def test_pin_keeps_the_boundary_or_the_projected_rows(visit):
    page = visit(PAGE, tab="lessons")
    before = points_of(page, "ulsptsvm").tolist()
    page.set(pin=True).set(c=4)
    assert points_of(page, "pinned").tolist() == before != points_of(page, "ulsptsvm").tolist()
    page = visit(PAGE, data="breast_cancer", tab="lessons")
    before = page.charts["strips"]["data"][0]["x"]
    ghost, _, now, *_ = page.set(pin=True).set(c=64).charts["strips"]["data"]
    assert ghost["meta"] == "pinned" and ghost["x"] == before != now["x"]


def test_points_of_each_group_can_be_added_and_a_missing_class_is_explained(visit):
    page = visit(PAGE, n=5, universum="own", points="a0_1_2~a1_2_1~a2_0.5_0.5")
    assert [len(points_of(page, key)) for key in ("a", "b", "neither")] == [6, 6, 1]
    page = visit(PAGE, n=5, points="r1~r3~r5~r7~r9")
    assert "No point of B is left" in page.text and len(points_of(page, "a")) == 5


def test_a_moved_universum_point_stays_one_as_the_classes_grow(visit):
    page = visit(PAGE, n=5, points="m400_2_2.5", tab="lessons")
    assert [2, 2.5] in points_of(page.set(n=200), "neither").tolist()


def test_a_third_species_can_be_a_class_or_the_universum(visit):
    gentoo = sample_frame("penguins").query("species == 'Gentoo'").iloc[:, 2:4].dropna()
    page = visit(PAGE, data="penguins", universum="others")
    assert points_of(page, "neither").tolist() == gentoo.to_numpy().tolist()
    assert len(points_of(page.set(class_b="Gentoo"), "neither")) == 68


def test_the_downloaded_axes_are_in_the_users_units(visit):
    page = visit(PAGE, data="penguins", tab="downloads")
    axes = page.app.dataframe[0].value
    for k, name in enumerate(["Adelie", "Chinstrap"]):
        constant, *slopes = axes[f"{name}, axis 1"]
        assert points_of(page, "ab"[k]).mean(axis=0) @ slopes == pytest.approx(-constant)
        assert points_of(page, f"line-{k}") @ slopes == pytest.approx(-constant)


@pytest.mark.parametrize("labels", [("0", "1"), ("cat", "dog"), ("<b>x</b>", "$a$")])
def test_any_two_labels_work_with_a_duplicated_column(visit, labels):
    size = 1e6 + 1e3 * (i % 2 + 0.3 * np.sin(i))
    kind = [labels[k % 2] for k in i]
    page = visit(PAGE).upload(table(size=size, again=size, other=np.cos(3 * i), kind=kind))
    assert accuracy(page) == accuracy(page, "tsvm") == 100
    assert set(labels) <= {trace["name"] for trace in page.charts["strips"]["data"]}
    assert len(page.set(tab="downloads").check_script()) == 8
    assert "<b>x" not in page.markup and "kind" not in page.query


@pytest.mark.parametrize(
    ("columns", "sentence"),
    [
        ({"a": np.sin(i), "b": np.cos(i), "kind": ["cat"] * 40}, "only one class, “cat”"),
        ({"a": np.sin(i), "b": np.cos(i)}, "No column looks like a class"),
        ({"a": np.sin(i), "kind": ["cat"] * 39 + ["dog"]}, "at least 2 rows"),
        ({"kind": ["cat", "dog"] * 20}, "no column to predict from"),
        ({"a": [7] * 40, "kind": ["cat", "dog"] * 20}, "same mean"),
        ({"a": ["n/a", *np.sin(i[1:])], "b": np.cos(i), "kind": i % 2}, "median: 1 gap in “a”"),
        ({"a": ["n/a", *np.sin(i[1:])], "kind": i % 2}, "Left out 1 row"),
        ({"a": np.sin(i), "b": ["u", "v", "w", "w"] * 10, "kind": i % 2}, "both numbers"),
        ({"a": [1, 2, 3, 5], "kind": [0, 0, 1, 1]}, "on 2 held-out rows"),
    ],
)
def test_awkward_tables_get_a_sentence(visit, columns, sentence):
    page = visit(PAGE, tab="maps").upload(table(**columns))
    assert sentence in page.text
    if "Accuracy" in page.text:
        every_tab(page)


def three_classes():
    n = np.arange(90)
    site = np.where(n == 3, "rare", np.array(["north", "south"])[n % 2])
    return table(u=np.sin(n) + n % 3, v=np.cos(2 * n), site=site, kind=np.array([*"abc"])[n % 3])


@pytest.mark.parametrize("kind", ["averaged", "noise", "cluster", "others", "own"])
def test_only_a_universum_that_a_fold_can_make_is_cross_validated(visit, kind):
    page = visit(PAGE, tab="downloads").upload(three_classes())
    page.set(class_a="a", x=["u", "v"], universum=kind)
    made = kind not in ("others", "own")
    assert {"validated.tsvm", "validated.standard"} <= page.results.keys()
    assert ("validated.ulsptsvm" in page.results) == made
    assert ("its twin is not validated" in page.text) != made
    assert len(page.check_script()) == (8 if kind == "averaged" else 5)
    assert ("data.csv" in page.downloads) == (kind != "averaged")


def test_cross_validation_follows_the_clusters_place(visit):
    page = visit(PAGE, tab="lessons").upload(three_classes())
    page.set(class_a="a", universum="cluster", cu=256)
    assert page.results["validated.ulsptsvm"] < page.set(along=-1).results["validated.ulsptsvm"]


def test_other_classes_with_a_rare_category_can_be_tuned_on_and_downloaded(visit):
    page = visit(PAGE, tab="tune").upload(three_classes())
    page.set(class_a="a", x=["u", "v", "site"], universum="others", tied=True)
    assert np.isfinite(page.click("find").charts["validation-c"]["data"][1]["y"]).sum() == 9
    assert len(page.set(tab="downloads").check_script()) == 5
    assert len(page.table("universum.csv")) == 30


def test_tied_weights_are_c_whatever_their_sliders_held(visit):
    tied = visit(PAGE, tied=1, c=4, ridge=0.01, cu=0).results
    assert tied == visit(PAGE, c=4, ridge=4, cu=4).results


def test_a_large_upload_is_sampled_and_replaced_by_the_next(visit):
    data = plane_classes("blobs", 15_000, 0)
    page = visit(PAGE, tab="lessons").upload(table(u=data.X[:, 0], v=data.X[:, 1], y=data.y))
    assert "14,000 rows and holds out 6,000, a random sample of the 30,000" in page.text
    assert "Showing 600 of" in page.text
    assert accuracy(page) == pytest.approx(93.2, abs=1)
    assert len(page.set(tab="downloads").check_script()) == 8
    assert "8 held-out rows" in page.upload(table(u=np.sin(i), v=np.cos(i), y=i % 2)).text


@settings(max_examples=15)
@given(
    st.fixed_dictionaries(
        {
            "data": st.sampled_from(["crossing", "moons", "penguins"]),
            "tab": st.sampled_from(QUICK_TABS),
            "n": st.sampled_from([5, 30]),
            "universum": st.sampled_from(["averaged", "noise", "cluster", "others", "own"]),
            "c": st.sampled_from([2**-8, 256]),
            "cu": st.sampled_from([0, 256]),
            "tau": st.sampled_from([0, 1]),
            "axes": st.sampled_from([1, 2, 10]),
            "unit": st.sampled_from([0, 1]),
            "kernel": st.sampled_from(["linear", "rbf"]),
            "gamma": st.sampled_from([0.001, 10]),
            "points": st.sampled_from(["", "r0~r2~r4~r6", "a0_1e50_1", "a2_1e50_1"]),
        }
    )
)
def test_any_link_gives_numbers_or_a_sentence(visit, link):
    page = visit(PAGE, **link)
    assert "Accuracy" in page.text or "rl-notice" in page.markup
    assert " nan" not in page.text.lower()


def test_downloaded_predictions_keep_each_rows_inputs_and_class(visit):
    page = visit(PAGE, data="breast_cancer", tab="downloads")
    found, truth = page.table("predictions.csv"), load_breast_cancer()
    assert found["row"].tolist() == list(range(1, 570))
    assert (found[truth.feature_names].to_numpy() == truth.data).all()
    assert found["class"].tolist() == truth.target_names[truth.target].tolist()
    held_out = found[found["part"] == "held out"]
    right = 100 * (held_out["ULSPTSVM: class"] == held_out["class"]).mean()
    assert right == pytest.approx(accuracy(page), abs=0.051)
    assert page.table("universum.csv").shape == (199, 30)
