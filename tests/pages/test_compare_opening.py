"""On an upload, a method's page gives the score that Compare does at the same settings."""

import re

import numpy as np
import pandas as pd
import pytest

from pages.tools.compare.entries import OWNERS
from regcore.compare.scoring import FoldScore, score_step

CELLS = [f"secret {k}" for k in range(16)]
PLAIN = {"task": "number", "y": "secret y", "x": ["secret 2", "secret 0", "secret 5"]}
NUMBERS = PLAIN | {"x": [*PLAIN["x"], "secret gappy", "secret site"]}
CLASSES = {"task": "classes", "label": "kind", "class_a": "c", "class_b": "a", "x": NUMBERS["x"]}
SERIES = {"task": "series", "series": "secret 3", "order": " listed"}
BY_TIME, BY_GROUP = {"order": "secret 7"}, {"order": " by secret person", "folds": "10"}
CASES = [
    ("least_squares", NUMBERS, 0),
    ("logistic", CLASSES, 1),
    ("standard_svm", CLASSES | {"class_a": " all"}, -1),
    ("boosted_trees", NUMBERS, 1),
    ("penalised", NUMBERS, 4),
    ("penalised", NUMBERS | BY_GROUP, 9),
    ("total_least_squares", PLAIN, 1),
    ("total_least_squares", PLAIN | BY_TIME, 2),
    ("lagrangian_svr", NUMBERS, -1),
    ("lagrangian_svr", NUMBERS | BY_TIME, 0),
    ("shifted_svr", NUMBERS, 2),
    ("self_paced", NUMBERS, 0),
    ("self_paced", NUMBERS | BY_GROUP, -1),
    ("tensor_ridge", PLAIN | {"x": CELLS}, 2),
    ("tensor_ridge", PLAIN | {"x": CELLS} | BY_TIME, 1),
    ("tensor_ridge", {"task": "classes", "label": "half", "x": CELLS}, 0),
    ("projection_twin_svm", CLASSES, -1),
    ("projection_twin_svm", CLASSES | BY_GROUP, 1),
    ("twin_svm", CLASSES, 5),
    ("label_svr", CLASSES, -1),
    ("boosted_lines", SERIES, -1),
    ("boosted_steps", SERIES | {"folds": "10"}, 1),
    ("boosted_nets", SERIES, 0),
]


def table(n=200):
    rng = np.random.default_rng(0)
    Z, site = rng.normal(size=(n, 16)), rng.choice(["north", "south", "west"], n)
    signal = np.sin(2 * Z[:, 0]) + Z[:, 2] + (site == "west") + 0.5 * rng.normal(size=n)
    frame = pd.DataFrame(Z * np.linspace(2, 9, 16) + 20, columns=CELLS)
    frame["secret y"] = 300 * signal + 5000
    frame["kind"] = pd.qcut(signal, 3, labels=list("abc"))
    frame["secret gappy"] = np.where(rng.random(n) < 0.1, np.nan, rng.normal(size=n))
    frame["secret site"], frame["secret person"] = site, [f"p{k // 5}" for k in range(n)]
    return frame.assign(half=np.where(signal > 0, "high", "low"))


def open_at(visitor, key, choice):
    """Press a method's button after a run in which the grid's entry `choice` did best.

    Returns Compare's error at those settings.
    """
    visit = visitor.app.session_state["visit"]
    job = visit.memory["compare.comparison"]["job"]
    study = job.shared
    inner = np.ones(len(study.contenders[key].candidates))
    inner[choice] = 0
    study.scored.clear()
    confusion = np.eye(len(study.design.classes), dtype=int)
    other = {"made up": 1}  # settings that are not the best, so that every fold is refitted
    for fold in range(study.n_folds):
        study.scored[key, fold] = FoldScore(1 + fold, other, (*inner,), 9, 3, 0.1, 0.1, confusion)
    best = score_step(study, (key, study.n_folds))
    job.results = dict(study.scored)
    visitor.run().click(f"open-{key}")
    visitor.stem = OWNERS[key][0].stem
    assert visit.page == visitor.stem
    return best.error * (100 if study.design.classes else 1)


@pytest.fixture(scope="module")
def visitor(visit):
    return visit("compare").upload(table().to_csv(index=False))


def test_every_declared_entry_is_among_the_cases():
    assert {key for key, *_ in CASES} == OWNERS.keys()


@pytest.mark.parametrize(("key", "question", "choice"), CASES, ids=[case[0] for case in CASES])
def test_the_page_and_its_script_give_compares_score(visitor, key, question, choice):
    visitor.go("compare").set(reset=True).set({"order": " shuffled"} | question)
    expected, result = open_at(visitor, key, choice), f"validated.{OWNERS[key][1].key}"
    assert visitor.results[result] == pytest.approx(expected, rel=1e-9)
    assert "data=upload" in visitor.query
    assert not re.search("secret|kind|half", visitor.query)
    assert visitor.set(tab="downloads").check_script()[result] == pytest.approx(expected, rel=1e-9)


def test_a_sample_opens_on_any_page_but_never_replaces_the_visitors_file(visit):
    visitor = visit("compare")
    open_at(visitor, "lagrangian_svr", 0)
    assert "data=penguins" in visitor.query and "kernel=linear" in visitor.query
    expected = open_at(visitor.go("compare"), "self_paced", 0)
    assert visitor.results[f"validated.{OWNERS['self_paced'][1].key}"] == pytest.approx(expected)
    assert visitor.go("compare").query == ""
    visitor.upload(table().to_csv(index=False)).set(data="penguins")
    job = visitor.app.session_state["visit"].memory["compare.comparison"]["job"]
    job.results = {
        step: score_step(job.shared, step) for step in job.steps if step[0] == "self_paced"
    }
    assert visitor.run().app.button("compare.open-self_paced").disabled
