"""Each page, opened from Compare, shows the number that Compare's model gives on its split."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import KFold, cross_val_predict, train_test_split

from regcore.compare.lineup import contenders
from regcore.compare.scoring import FoldScore
from regcore.data.windows import split_by_time
from regcore.svm.two_classes import Labelled
from regcore.tensors.splits import Pool

CELLS = [f"secret {k}" for k in range(16)]
NUMBERS = {"task": "number", "y": "secret y", "x": ["secret 2", "secret 0", "secret 5"]}
CLASSES = {"task": "classes", "label": "kind", "class_a": "c", "class_b": "a", "x": NUMBERS["x"]}
SERIES = {"task": "series", "series": "secret 3"}


def table():
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(300, 16))
    signal = np.sin(2 * Z[:, 0]) + Z[:, 2] * Z[:, 5] + Z[:, 2] + 0.5 * rng.normal(size=300)
    frame = pd.DataFrame(Z * np.linspace(2, 9, 16) + 20, columns=CELLS)
    frame["secret y"] = 300 * signal + 5000
    frame["kind"] = pd.qcut(signal, 3, labels=list("abc"))
    return frame.assign(half=np.where(signal > 0, "high", "low"), spare=rng.normal(size=300))


def held_out_error(model, X, y):
    train, test = map(np.sort, train_test_split(np.arange(len(y)), test_size=0.25, random_state=0))
    return root_mean_squared_error(y[test], model.fit(X[train], y[train]).predict(X[test]))


def validated_error(model, X, y):
    folds = KFold(5, shuffle=True, random_state=0)
    return root_mean_squared_error(y, cross_val_predict(model, X, y, cv=folds))


def accuracy(model, X, y):
    train, test = Labelled.of(X, y).split([0.7, 0.3], 0)
    return 100 * np.mean(model.fit(train.X, train.y).predict(test.X) == test.y)


def first_slope(model, X, y):
    return model.fit(X, y).model_.coef_[0]


def forecast_error(model, X, y):
    train, test = split_by_time(np.r_[X[0], y], 150, 14, 1)
    return np.mean((model.fit(train.X, train.y).predict(test.X) - test.y) ** 2)


def tensor_error(model, X, y):
    split = Pool.of(X.reshape(-1, 4, 4), y, np.arange(len(y)), labelled=False).split(0)
    predicted = model.fit(split.X.reshape(-1, 16), split.y).predict(split.X_test.reshape(-1, 16))
    return root_mean_squared_error(split.y_test, predicted)


def tensor_accuracy(model, X, y):
    split = Pool.of(X.reshape(-1, 4, 4), -y, np.arange(len(y)), labelled=True).split(0, len(y))
    predicted = model.fit(split.X.reshape(-1, 16), split.y).predict(split.X_test.reshape(-1, 16))
    return 50 * sum(np.mean(predicted[split.y_test == k] == k) for k in (0, 1))


def open_at(visitor, key, choice):
    """Press a method's button, after a run in which the grid's entry `choice` did best."""
    visit = visitor.app.session_state["visit"]
    job = visit.memory["compare.comparison"]["job"]
    entry = next(entry for entry in contenders(job.shared) if entry.key == key)
    inner = np.ones(len(entry.grid))
    inner[choice] = 0
    job.results = {(key, k): FoldScore(1 + k, {}, tuple(inner), 9, 3, 0.1, 0.1) for k in range(5)}
    visitor.run().click(f"open-{key}")
    assert visit.page == entry.method
    visitor.stem = entry.method
    return entry.build(**entry.grid[choice]), job.shared.X, job.shared.y


def assert_shows(visitor, card, expected):
    line = next(text for name, text in visitor.cards.items() if re.fullmatch(card, name))
    shown = Decimal(re.match(r"[-\d,.]+", line.replace("−", "-"))[0].replace(",", ""))
    assert float(shown) == pytest.approx(expected, abs=0.51 * 10.0 ** shown.as_tuple().exponent)


@pytest.fixture(scope="module")
def visitor(visit):
    return visit("compare").upload(table().to_csv(index=False))


@pytest.mark.parametrize(
    ("question", "key", "choice", "card", "measure"),
    [
        (NUMBERS, "tls", 1, r"Slopes by Deming \| secret 2", first_slope),
        (NUMBERS, "lsvr", -1, r"Held-out error \| Lagrangian SVR", held_out_error),
        (NUMBERS, "lsvr", 0, r"Held-out error \| Lagrangian SVR", held_out_error),
        (NUMBERS, "shifted", 2, r"Error \| Classifier", held_out_error),
        (NUMBERS, "paced", 0, r"Error, RMSE \| Self-paced", validated_error),
        (NUMBERS, "paced", -1, r"Error, RMSE \| Self-paced", validated_error),
        (NUMBERS | {"x": CELLS}, "tensor", 2, r"Held-out error \| RoTRR", tensor_error),
        (CLASSES, "projection", -1, r"Accuracy \| ULSPTSVM", accuracy),
        (CLASSES, "planes", 5, r"Rivals \| TSVM", accuracy),
        (CLASSES, "labels", -1, r"Accuracy \| Regression", accuracy),
        (
            CLASSES | {"label": "half", "x": CELLS},
            "tensor",
            0,
            r"Accuracy \| RoTRR",
            tensor_accuracy,
        ),
        (SERIES, "linear", -1, r"Mean squared error \| Boosted lines", forecast_error),
        (SERIES, "steps", -1, r"Mean squared error \| Boosted steps", forecast_error),
        (SERIES, "net", -1, r"Mean squared error \| Boosted nets", forecast_error),
    ],
)
def test_the_page_fits_the_same_model(visitor, question, key, choice, card, measure):
    expected = measure(*open_at(visitor.go("compare").set(question), key, choice))
    assert_shows(visitor, card, expected)
    assert "data=upload" in visitor.query
    assert not re.search("secret|kind|half|spare", visitor.query)


def test_a_sample_opens_on_any_page_but_never_replaces_the_visitors_file(visit):
    visitor = visit("compare")
    for key, card, measure in [
        ("lsvr", r"Held-out error \| Lagrangian SVR", held_out_error),
        ("paced", r"Error, RMSE \| Self-paced", validated_error),
    ]:
        assert_shows(visitor, card, measure(*open_at(visitor, key, 0)))
        visitor.go("compare")
    assert visitor.query == ""
    visitor.upload(table().to_csv(index=False)).set(data="penguins")
    job = visitor.app.session_state["visit"].memory["compare.comparison"]["job"]
    job.results = {("paced", k): FoldScore(1 + k, {}, (0,), 9, 3, 0.1, 0.1) for k in range(5)}
    assert visitor.run().app.button("compare.open-paced").disabled
