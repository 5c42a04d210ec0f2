import time

import numpy as np
import pandas as pd
import pytest

from pages.kit.server import jobs
from pages.methods import METHODS
from pages.tools.compare.entries import OWNERS, absentees
from regcore.compare.lineup import LINEUP
from regcore.compare.scoring import Failure, score_step

HOSTILE = "<b>=y</b> *[m]*"


def table(n=40):
    a, b, noise = np.random.default_rng(0).normal(size=(3, n))
    return pd.DataFrame({"secret a": a, "secret b": b, HOSTILE: 3 * a + b + noise})


def job_of(visitor):
    return visitor.app.session_state["visit"].memory["compare.comparison"]["job"]


def score(visitor, *keys):
    job = job_of(visitor)
    job.results |= {step: score_step(job.shared, step) for step in job.steps if step[0] in keys}
    return visitor.run()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def own(visit):
    visitor = visit("your_data").upload(table().to_csv(index=False)).go("compare")
    yield visitor
    job_of(visitor).stop()


def test_it_starts_on_the_visitors_table_and_keeps_its_names_as_text(own):
    score(own.set(x=["secret a"]), "mean", "least_squares", "ridge")
    assert own.query == "data=upload"
    assert "is within noise of it" in own.text
    assert "<b>=y" not in own.markup + str(own.charts["scores"])
    sheet = own.table("comparison.csv")
    assert list(sheet.method.value_counts()) == [5, 5, 5]
    means = sheet.groupby("method")["RMS error"].mean()
    assert f"so far, {means.min():#.3g}." in own.text


def test_stop_keeps_the_scores_and_a_page_switch_keeps_everything(own):
    job = job_of(own.click("start"))
    until(lambda: len(job.results) >= 5)
    job.stop()
    kept = job.results
    assert job.process.returncode is not None
    assert f"Stopped after {len(kept)} of 60" in own.run().text
    assert job_of(own.go("your_data").go("compare")).results == kept
    assert own.app.button("compare.start").label == "Continue"


@pytest.mark.parametrize(
    "leave",
    [
        lambda visitor: visitor.click("stop"),
        lambda visitor: visitor.set(folds="10"),
        lambda visitor: visitor.set(x=[]),
        lambda visitor: visitor.go("your_data"),
    ],
    ids=["stop", "another question", "no question", "another page"],
)
def test_work_that_is_no_longer_wanted_leaves_the_line(own, monkeypatch, leave):
    monkeypatch.setattr(jobs, "MAX_WORKERS", 0)
    job = job_of(own.click("start"))
    assert "You are number 1 in line" in own.app.get("progress")[0].proto.text
    assert own.run() and job.active
    leave(own)
    until(lambda: not job.active)


def test_a_failure_is_told_in_words_beside_the_other_scores(own):
    job_of(own).results = {
        ("total_least_squares", 0): Failure("The fit is vertical."),
        ("standard_svr", 0): None,
    }
    text = score(own, "mean", "least_squares").text
    assert "Total least squares could not be scored. The fit is vertical." in text
    assert "Standard SVR could not be scored. Its process ended" in text
    assert "Least squares has the lowest error so far" in text


def test_dated_rows_stay_in_order_and_undated_drift_is_flagged(visit):
    drifting = table(80).assign(y=lambda frame: frame.pop(HOSTILE).cumsum())
    visitor = visit("compare").upload(drifting.to_csv(index=False))
    assert "are shuffled" in visitor.text
    assert "as in a time series" in visitor.text
    dated = drifting.assign(day=pd.date_range("2024-01-01", periods=80))
    assert "80 rows stay in order" in visitor.upload(dated.to_csv(index=False)).text


def test_every_sample_offers_every_task_or_says_why_not(visit):
    visitor = visit("compare")
    tasks = {"penguins": "number", "concrete": "number", "sunspots": "series"}
    for sample, usual in tasks.items():
        assert job_of(visitor.set(data=sample)).shared.design.task == usual
        for task in ("number", "classes", "series"):
            visitor.set(task=task)
            started = [button for button in visitor.app.button if button.key == "compare.start"]
            assert bool(started) != ("rl-problem" in visitor.markup)


@pytest.mark.parametrize("task", ["number", "classes", "series"])
def test_each_method_takes_part_or_has_a_reason(visit, task):
    frame = table(80).assign(kind=np.resize(["a", "b"], 80))
    visitor = visit("compare").upload(frame.to_csv(index=False)).set(task=task)
    study = job_of(visitor).shared
    present = {OWNERS[key][0].title for key in study.contenders.keys() & OWNERS.keys()}
    assert sorted([*present, *absentees(study)]) == sorted(method.title for method in METHODS)
    assert all(why in visitor.text for why in absentees(study).values())


def test_every_method_of_the_librarys_line_up_is_declared_by_a_page():
    assert {entry.key for entry in LINEUP if not entry.baseline} <= OWNERS.keys()
